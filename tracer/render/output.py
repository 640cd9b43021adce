"""An analysis in any format, as a stream of text or as files."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from tracer.explain.blocks import Plot
from tracer.explain.documents import document_of
from tracer.read.origin import Origin
from tracer.render import files, html
from tracer.render.markdown import Link, markdown
from tracer.render.text import text_parts

FORMATS = ("text", "markdown", "html", "json", "csv")
_FIGURE = rb'^\s*<svg xmlns="http://www.w3.org/2000/svg" class="plot" width="400"'


class Subject(Protocol):
    """Whatever `document_of` can explain."""

    @property
    def origin(self) -> Origin: ...


def parts(
    subject: Subject, format: str, colour: bool = False, link: Link | None = None
) -> Iterator[str]:
    if format == "json":
        from tracer.render import data  # it imports every kind of analysis, as spreadsheet does

        yield data.dumps(data.data_of(subject))
    elif format == "csv":
        from tracer.render.spreadsheet import as_csv, rows_of

        yield from as_csv(rows_of(subject))
    elif format == "text":
        yield from text_parts(document_of(subject), colour)
    elif format == "html":
        yield html.page(document_of(subject))
    else:
        yield markdown(document_of(subject), link)


def save(subject: Subject, path: Path, format: str) -> None:
    """Markdown's figures are written beside it, as NAME-roc.svg and so on."""
    written: dict[Path, files.Content] = {}

    def link(plot: Plot) -> str:
        beside = path.with_name(f"{path.stem}-{plot.name.replace(' ', '-')}.svg")
        files.refuse_unless_ours(beside, _FIGURE)
        written[beside] = html.figure_file(plot)
        return quote(beside.name)

    text = parts(subject, format, link=link)
    written[path] = chain([next(text)], text)  # Markdown is one part, so its figures are now known
    files.write(written, subject.origin.paths)
