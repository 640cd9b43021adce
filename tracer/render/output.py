"""An analysis in any format, as a stream of text or as files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from tracer.explain.blocks import Plot
from tracer.explain.documents import document_of
from tracer.read.table import Origin
from tracer.render import data, files, html
from tracer.render.markdown import Link, markdown
from tracer.render.text import text_parts

FORMATS = ("text", "markdown", "html", "json")


class Subject(Protocol):
    """Whatever `document_of` can explain."""

    @property
    def origin(self) -> Origin: ...


def parts(
    subject: Subject, format: str, colour: bool = False, link: Link | None = None
) -> Iterator[str]:
    if format == "json":
        yield data.dumps(data.data_of(subject))
    elif format == "text":
        yield from text_parts(document_of(subject), colour)
    elif format == "html":
        yield html.page(document_of(subject))
    else:
        yield markdown(document_of(subject), link)


def save(subject: Subject, path: Path, format: str) -> None:
    """Markdown's figures are written beside it, as NAME-roc.svg and so on."""
    written: dict[Path, str] = {}

    def link(plot: Plot) -> str:
        beside = path.with_name(f"{path.stem}-{plot.name}.svg")
        written[beside] = html.figure_file(plot)
        return quote(beside.name)

    written[path] = "".join(parts(subject, format, link=link))
    files.write(written, subject.origin.paths)
