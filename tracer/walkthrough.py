"""What `trace`, `sweep` and `explain` return: a thin object that renders on request."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any

from tracer import analyse
from tracer.count.cells import Counts
from tracer.errors import InputError, quoted
from tracer.measure import results
from tracer.measure.accumulator import Accumulator
from tracer.measure.analysis import Binary, Multiclass
from tracer.measure.metrics import METRICS
from tracer.read.typed import one_of, whole_number
from tracer.render import html
from tracer.report import FORMATS, Analysis, report_of


@dataclass(frozen=True)
class Result:
    """A metric's value, its unreduced fraction if it has one, and whether it is a convention."""

    value: float
    fraction: str | None
    guarded: bool


def _published(found: Mapping[str, results.Result]) -> dict[str, Result]:
    return {key: Result(each.value, each.fraction, each.guarded) for key, each in found.items()}


class Walkthrough:
    """Results with their working. Make one with `trace`, `sweep` or a metric's `explain`."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    @property
    def metrics(self) -> Mapping[str, Result]:
        """Each metric's `.value`, `.fraction` and `.guarded`, by its key in the JSON."""
        analysis = self._analysis
        if isinstance(analysis, Accumulator):
            raise InputError("A stream has one result. Call the metric's result(), or to_dict().")
        if isinstance(analysis, Multiclass):
            return MappingProxyType(_WholeMatrix(analysis))
        return MappingProxyType(_published(analysis.results))

    @property
    def averages(self) -> Mapping[str, Mapping[str, Result]]:
        """Precision, recall and the F-scores under micro, macro and weighted averaging."""
        analysis = self._analysis
        if isinstance(analysis, Binary) and analysis.table:
            analysis = analyse.every_class(analysis.table, analysis.settings, analysis.cut)
        if not isinstance(analysis, Multiclass):
            raise InputError("Averages need rows of labels and predictions. Pass them to trace().")
        return MappingProxyType({k: _published(each) for k, each in analysis.averages.items()})

    @property
    def counts(self) -> Counts:
        """TP, FP, FN and TN over all the rows."""
        return self._binary("counts").counts

    def counts_at(self, k: int) -> Counts:
        """TP, FP, FN and TN after the first `k` rows."""
        trace = self._binary("counts_at").trace
        if trace is None:
            raise InputError("counts_at needs rows, and this trace has only counts. Use counts.")
        return trace.counts_at(whole_number(k, "k", 0, len(trace.labels)))

    def _binary(self, need: str) -> Binary:
        if isinstance(self._analysis, Multiclass):
            raise self._analysis.table.ask_for_positive(need)
        if not isinstance(self._analysis, Binary):
            raise InputError(f"{need} belongs to trace(). Here the steps are in to_dict().")
        return self._analysis

    def to_text(self) -> str:
        """Plain text, 80 columns wide."""
        return "".join(report_of(self._analysis).parts("text"))

    def to_markdown(self) -> str:
        return "".join(report_of(self._analysis).parts("markdown"))

    def to_html(self) -> str:
        """One self-contained page with the step player."""
        return "".join(report_of(self._analysis).parts("html"))

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return report_of(self._analysis).as_data()

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write a file, in the format of its extension: .html, .md, .txt or .json."""
        report_of(self._analysis).save(Path(path), format and one_of(format, "format", FORMATS))

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        analysis = self._analysis
        if isinstance(analysis, Accumulator):
            return f"<Walkthrough of {analysis.name}: {analysis.result().tolist()}>"
        values = (f"{key}={result.value:.3g}" for key, result in analysis.results.items())
        return f"<Walkthrough: {', '.join(values)}>"

    def _repr_html_(self) -> str:
        document = report_of(self._analysis).document()
        return html.render("html/notebook.html.j2", page=self.to_html(), document=document)


class _WholeMatrix(dict[str, Result]):
    """Multiclass results, which explain why precision and its kin are not among them."""

    def __init__(self, analysis: Multiclass) -> None:
        super().__init__(_published(analysis.results))
        self.table = analysis.table

    def __missing__(self, key: str) -> Result:
        if key not in ("fbeta", *(metric.key for metric in METRICS)):
            raise KeyError(key)
        raise InputError(f"{self.table.ask_for_positive(quoted(key))} Or read .averages.")
