"""An analysis in any format, as a stream of text or as files."""

from collections.abc import Collection, Iterator
from itertools import chain, count
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from tracer.explain.blocks import Document, Plot
from tracer.numbers import Data
from tracer.read.origin import Origin
from tracer.render import checksum, files, saving
from tracer.render.data import dumps
from tracer.render.spreadsheet import Lines, as_csv
from tracer.render.text import text_parts


class Subject(Protocol):
    """What rendering needs of a kind."""

    @property
    def origin(self) -> Origin: ...
    def verify(self) -> None: ...
    def document(self, format: str) -> Document: ...
    def figure(self) -> Plot: ...
    def data(self) -> Data: ...
    def rows(self) -> Lines: ...


def parts(
    subject: Subject,
    format: str,
    colour: bool = False,
    in_a_file: bool = False,
) -> Iterator[str]:
    if format == "json":
        yield dumps(subject.data())
    elif format == "csv":
        subject.verify()
        yield from as_csv(subject.rows(), in_a_file)
    elif format == "text":
        yield from text_parts(subject.document(format), colour)
    elif format == "svg":
        from tracer.render import html

        yield checksum.added_to(html.figure_file(subject.figure()))
    elif format == "html":
        from tracer.render import html

        yield checksum.added_to(html.page(subject.document(format)))
    else:
        from tracer.render.markdown import markdown

        yield markdown(subject.document(format))


def save(subject: Subject, path: Path, format: str) -> list[str]:
    """Returns a warning for each old file that is moved aside."""
    inputs = subject.origin.paths
    if format == "markdown" and not files.is_a_device(path):
        return _save_with_figures(subject.document(format), path, inputs)
    text = parts(subject, format, in_a_file=not files.is_a_stream(path))
    first = next(text)  # so that an error comes before any folder is made
    if format in ("html", "svg"):
        return saving.save_page(path, first, inputs)
    return saving.save_plain(path, chain([first], text), inputs)


def _save_with_figures(document: Document, path: Path, inputs: Collection[Path]) -> list[str]:
    """Markdown's figures are written beside it, as NAME-roc.svg, NAME-roc-2.svg and so on."""
    from tracer.render import html
    from tracer.render.markdown import markdown

    figures: dict[Path, str] = {}

    def link(plot: Plot) -> str:
        drawn, stem = html.figure_file(plot), f"{path.stem}-{plot.name.replace(' ', '-')}"
        stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
        places = (path.with_name(f"{each}.svg") for each in stems)
        beside = next(place for place in places if figures.setdefault(place, drawn) == drawn)
        return quote(beside.name)

    text = markdown(document, link)
    return saving.save_markdown(path, text, figures, inputs)
