"""Markdown that builds, but not into what the teacher meant."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from tracer.lessons import markup

Slip = tuple[int, str]  # a line, from 0, and what to do about it
_BRACKETED_TEX = re.compile(r"\\\(.+?\\\)")


def in_any_format(tokens: Sequence[Token]) -> Iterator[Slip]:
    for token in tokens:
        mark = markup.mark_of(token)
        is_command = mark == "" and token.content.startswith("tracer ")
        if token.map and (is_command or mark in ("trace", "sweep", "quiz")):
            yield token.map[0], "This block is shown as code. To run it, open it with ```tracer."
    for line, token in markup.inlines(tokens):
        if token.type.startswith("math") and "tracer:" in token.content:
            yield line, "A tracer: value inside TeX is not filled in. Put it after the TeX."
    yield from _in_folds(tokens)


def _in_folds(tokens: Sequence[Token]) -> Iterator[Slip]:
    opened: list[int] = []
    for block in tokens:
        line = block.map[0] if block.map else 0
        if block.type == "code_block" and opened:
            yield line, "Indented text in <details> is shown as code. Remove the indent."
        for token in block.children or ():
            tag = markup.allowed(token.content) if token.type == "html_inline" else None
            if tag and tag.name == "details":
                opened = opened[:-1] if tag.closes else [*opened, line]
    for line in opened:
        yield line, "This <details> hides the rest of the lesson. End it with </details>."


def on_a_page(tokens: Sequence[Token]) -> Iterator[Slip]:
    for line, token in markup.inlines(tokens):
        if token.type == "text" and re.search(r"\[\^\w+\]", token.content):
            yield line, "A footnote is shown as text. Put its words in the sentence."
    for block in tokens:  # its source, since parsing drops the backslashes
        prose = markup.CODE.sub("", block.content) if block.type == "inline" else ""
        if block.map and _BRACKETED_TEX.search(prose):
            yield block.map[0], "TeX between \\( and \\) is not set. Put it between dollars."
