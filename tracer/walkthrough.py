"""What `trace`, `sweep` and `explain` return: a thin object that renders on request."""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any
from urllib.parse import quote

from tracer.count.cells import Counts
from tracer.count.classes import ClassTrace
from tracer.errors import InputError, listed, quoted
from tracer.explain.binary import binary_document
from tracer.explain.blocks import Document, Plot
from tracer.explain.multiclass import multiclass_document
from tracer.explain.stream import stream_document
from tracer.explain.sweep import sweep_document
from tracer.measure.accumulator import Accumulator
from tracer.measure.analysis import Binary, Multiclass, Sweep
from tracer.measure.results import Result
from tracer.read.table import Table
from tracer.read.typed import one_of, whole_number
from tracer.render import data, files, html
from tracer.render.markdown import Link, markdown
from tracer.render.text import text_parts

Analysis = Binary | Multiclass | Sweep | Accumulator
FORMATS = ("text", "markdown", "html", "json")

_VIEWS: dict[type, tuple[Callable[[Any], Document], Callable[[Any], data.Data]]] = {
    Binary: (binary_document, data.binary_data),
    Multiclass: (multiclass_document, data.multiclass_data),
    Sweep: (sweep_document, data.sweep_data),
    Accumulator: (stream_document, data.stream_data),
}


class Report:
    """A document and its data, in any format. Commands print these."""

    def __init__(
        self,
        document: Callable[[], Document],
        as_data: Callable[[], data.Data],
        table: Table | None = None,
        steps: int = 0,
    ) -> None:
        self.document, self.as_data, self.table, self.steps = document, as_data, table, steps

    def parts(self, format: str, colour: bool = False, link: Link | None = None) -> Iterator[str]:
        if format == "text":
            yield from text_parts(self.document(), colour)
        elif format == "html":
            html.check_length(self.steps)
            yield html.page(self.document())
        else:
            yield (
                data.dumps(self.as_data()) if format == "json" else markdown(self.document(), link)
            )

    def save(self, path: Path, format: str | None = None) -> None:
        """Markdown's figures are written beside it, as NAME-roc.svg and so on."""
        written: dict[Path, str] = {}

        def link(plot: Plot) -> str:
            beside = path.with_name(f"{path.stem}-{plot.name}.svg")
            written[beside] = html.figure_file(plot)
            return quote(beside.name)

        written[path] = "".join(self.parts(format or files.format_of(path), link=link))
        source = self.table.origin.path if self.table else None
        files.write(written, [source] if source else [])


def report_of(analysis: Analysis) -> Report:
    document, as_data = _VIEWS[type(analysis)]
    steps = len(analysis.shown() if isinstance(analysis, Accumulator) else analysis.selection)
    return Report(lambda: document(analysis), lambda: as_data(analysis), analysis.table, steps)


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
        return MappingProxyType(analysis.results)

    @property
    def averages(self) -> Mapping[str, Mapping[str, Result]]:
        """Precision, recall and the F-scores under micro, macro and weighted averaging."""
        analysis = self._analysis
        if isinstance(analysis, Binary) and analysis.table and (rows := analysis.trace):
            trace = ClassTrace(rows.labels, rows.predictions, len(analysis.table.classes))
            seen = [code for code, counts in enumerate(trace.counts) if any(counts[:3])]
            analysis = Multiclass(analysis.table, trace, seen, analysis.settings)
        if not isinstance(analysis, Multiclass):
            raise InputError("Averages need rows of labels and predictions. Pass them to trace().")
        return MappingProxyType(analysis.averages)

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
        super().__init__(analysis.results)
        self.classes = analysis.table.classes

    def __missing__(self, key: str) -> Result:
        raise InputError(
            f"{quoted(key)} needs one positive class, and the classes are {listed(self.classes)}. "
            "Choose one with --positive, or read .averages."
        )
