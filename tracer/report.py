"""A report joins an analysis to its explanation and its JSON, and gives any format."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tracer.explain.binary.document import binary_document
from tracer.explain.blocks import Document, Plot
from tracer.explain.multiclass.document import multiclass_document
from tracer.explain.stream.document import stream_document
from tracer.explain.sweep.document import sweep_document
from tracer.measure.accumulator import Accumulator
from tracer.measure.analysis import Binary, Multiclass, Sweep
from tracer.read.table import Table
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
    steps = len(analysis.selection)
    return Report(lambda: document(analysis), lambda: as_data(analysis), analysis.table, steps)
