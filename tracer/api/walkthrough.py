"""What the public functions return: a thin object that renders its analysis on request."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal

from tracer.analyse.trace import every_class
from tracer.count.cells import Counts
from tracer.errors import InputError, Note
from tracer.explain.documents import document_of
from tracer.explain.words import plain
from tracer.measure.binary import Binary
from tracer.measure.class_sweeps import ClassSweeps
from tracer.measure.comparison import Comparison
from tracer.measure.multiclass import Multiclass
from tracer.measure.registry import METRICS
from tracer.measure.results import Result
from tracer.measure.sweep import Sweep
from tracer.phrases import option, quoted
from tracer.read.table import ask_for_positive
from tracer.read.typed import one_of, whole_number
from tracer.render import data, files, html, output


@dataclass(frozen=True)
class MetricValue:
    """A metric's value, its unreduced fraction if it has one, and whether it is a convention."""

    value: float
    fraction: str | None
    guarded: bool


@dataclass(frozen=True)
class BoundedValue(MetricValue):
    """With interval=, a count over a count also has its low and high ends, or None."""

    interval: tuple[float, float] | None


def _published(found: Mapping[str, Result]) -> dict[str, MetricValue]:
    def value(result: Result) -> MetricValue:
        fields = result.value, result.fraction, result.guarded
        if result.interval is None:
            return MetricValue(*fields)
        return BoundedValue(*fields, data.ends_of(result))

    return {key: value(result) for key, result in found.items()}


class Walkthrough:
    """Results with their working. `trace` and its kin make one, as does a metric's `explain`."""

    def __init__(self, analysis: output.Subject) -> None:
        self._analysis = analysis

    @property
    def metrics(self) -> Mapping[str, MetricValue]:
        """Each metric's `.value`, `.fraction` and `.guarded`, by its key in the JSON."""
        analysis = self._analysis
        if isinstance(analysis, Multiclass):
            return MappingProxyType(_WholeMatrix(analysis))
        if isinstance(analysis, Comparison):
            return MappingProxyType(_published({"mcnemar": analysis.mcnemar}))
        if not isinstance(analysis, Binary | Sweep):
            raise InputError("This has no table of metrics. Its results are in to_dict().")
        return MappingProxyType(_published(analysis.results))

    @property
    def averages(self) -> Mapping[str, Mapping[str, MetricValue]]:
        """Precision, recall and the F-scores under micro, macro and weighted averaging."""
        analysis = self._analysis
        if isinstance(analysis, Binary) and analysis.rows:
            analysis = every_class(analysis.rows.table, analysis.options, analysis.rows.cut)
        elif isinstance(analysis, Binary) and analysis.matrix:
            analysis = every_class(analysis.matrix, analysis.options)
        if not isinstance(analysis, Multiclass | ClassSweeps):
            raise InputError("Averages need rows of labels and predictions. Pass them to trace().")
        return MappingProxyType({k: _published(each) for k, each in analysis.averages.items()})

    @property
    def counts(self) -> Counts:
        """TP, FP, FN and TN over all the rows."""
        return Counts(**data.counts_data(self._binary("counts").known))

    def counts_at(self, k: int) -> Counts:
        """TP, FP, FN and TN after the first `k` rows."""
        rows = self._binary("counts_at").rows
        if rows is None:
            raise InputError("counts_at needs rows, and this trace has only counts. Use counts.")
        first = slice(whole_number(k, "k", 0, len(rows.trace)))
        return Counts(**data.counts_data(rows.trace.tally(first)))

    @property
    def notes(self) -> Sequence[Note]:
        """What was guessed, skipped or doubted in the input, each with `.text` and `.warning`."""
        return list(self._analysis.origin.notes)

    def _binary(self, need: str) -> Binary:
        if isinstance(self._analysis, Multiclass):
            raise ask_for_positive(need, self._analysis.classes)
        if not isinstance(self._analysis, Binary):
            raise InputError(f"{need} belongs to trace(). Here the steps are in to_dict().")
        return self._analysis

    def to_text(self) -> str:
        """Plain text, 80 columns wide."""
        return "".join(output.parts(self._analysis, "text"))

    def to_markdown(self) -> str:
        return "".join(output.parts(self._analysis, "markdown"))

    def to_html(self) -> str:
        """One self-contained page with the step player."""
        return "".join(output.parts(self._analysis, "html"))

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return data.data_of(self._analysis)

    def save(
        self,
        path: str | os.PathLike[str],
        format: Literal["text", "markdown", "html", "json", "csv"] | None = None,
    ) -> None:
        """Write a file, in the format of its extension: .html, .md, .txt, .json or .csv."""
        chosen = format and one_of(format, option("format"), output.FORMATS)
        output.save(self._analysis, Path(path), chosen or files.format_of(Path(path)))

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        document = document_of(self._analysis)
        return f"<Walkthrough: {plain(document.headline or document.title)}>"

    def _repr_html_(self) -> str:
        document = document_of(self._analysis)
        return html.render("html/notebook.html.j2", page=self.to_html(), document=document)


class _WholeMatrix(dict[str, MetricValue]):
    """Multiclass results, which explain why precision and its kin are not among them."""

    def __init__(self, analysis: Multiclass) -> None:
        super().__init__(_published(analysis.results))
        self.classes = analysis.classes

    def __missing__(self, key: str) -> MetricValue:
        if key not in (metric.key for metric in METRICS):
            raise KeyError(key)
        raise InputError(f"{ask_for_positive(quoted(key), self.classes)} Or read .averages.")
