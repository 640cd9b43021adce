"""An analysis in any format, as a stream of text or as files."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from tracer.explain.blocks import Document, Plot
from tracer.numbers import Data
from tracer.read.origin import Origin
from tracer.render import files, html
from tracer.render.data import dumps
from tracer.render.markdown import Link, markdown
from tracer.render.spreadsheet import Lines, as_csv
from tracer.render.text import text_parts

_FIGURE = rb'^\s*<svg xmlns="http://www.w3.org/2000/svg" class="plot" width="400"'


class Subject(Protocol):
    """What rendering needs of a kind."""

    @property
    def origin(self) -> Origin: ...
    def document(self, format: str) -> Document: ...
    def data(self) -> Data: ...
    def rows(self) -> Lines: ...


def parts(
    subject: Subject,
    format: str,
    colour: bool = False,
    link: Link | None = None,
    in_a_file: bool = False,
) -> Iterator[str]:
    if format == "json":
        yield dumps(subject.data())
    elif format == "csv":
        yield from as_csv(subject.rows(), in_a_file)
    elif format == "text":
        yield from text_parts(subject.document(format), colour)
    elif format == "html":
        yield html.page(subject.document(format))
    else:
        yield markdown(subject.document(format), link)


def save(subject: Subject, path: Path, format: str) -> None:
    """Markdown's figures are written beside it, as NAME-roc.svg and so on."""
    written: dict[Path, files.Content] = {}

    def link(plot: Plot) -> str:
        beside = path.with_name(f"{path.stem}-{plot.name.replace(' ', '-')}.svg")
        files.refuse_unless_ours(beside, _FIGURE)
        written[beside] = html.figure_file(plot)
        return quote(beside.name)

    text = parts(subject, format, link=link, in_a_file=not files.is_a_stream(path))
    written[path] = chain([next(text)], text)  # Markdown is one part, so its figures are now known
    files.write(written, subject.origin.paths)
