"""A printed lesson never works the question that its quiz then asks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from markdown_it.token import Token

from tracer.analysis import Analysis
from tracer.explain.words import Words, plain
from tracer.kinds.kind import Kind
from tracer.render import html
from tracer.render.markdown import markdown

Block = tuple[Token, Kind[Any], int]  # with what it made, and the level for its title


def fair(blocks: Sequence[Block], values: Iterable[tuple[int, Token, Words]]) -> Iterator[Block]:
    """Each block, once it has been told what the lesson shows above it."""
    said = [(line, plain(value)) for line, _, value in values]
    for at, (token, made, depth) in enumerate(blocks):
        above = [each for _, each, _ in blocks[:at] if each.has_values]
        prose = [text for line, text in said if token.map and line < token.map[0]]
        yield token, made.after(partial(_shown_of, above, prose)), depth


def _shown_of(blocks: list[Kind[Any]], prose: list[str], data: Analysis) -> str:
    """Data is told by its size, since the same rows may come as an example, a file or counts."""
    same = [made for made in blocks if made.analysis.size == data.size]
    return "\n".join([*map(_text_of, same), *prose]) if same else ""


def _text_of(made: Kind[Any]) -> str:
    if made.is_a_figure:
        return re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", html.figure_file(made.figure()))
    return markdown(made.document("markdown"))
