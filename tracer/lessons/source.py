"""A lesson's text, tidied so that any Markdown reader takes it as the teacher meant it."""

import re
from typing import NamedTuple

from tracer.lessons.markup import mark_of, parser

_FRONT_MATTER = re.compile(
    r"---[ \t]*\n((?:[ \t]*\n|#[^\n]*\n)*[\w-]+:.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.S
)
_DISPLAYED = re.compile(r"^([> \t]*)\\\[((?:(?!\\\]|\n\s*\n).)+)\\\][ \t]*$", re.M | re.S)
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_FOLD = re.compile(
    r"(<details\b[^>]*>(?:\s*<summary\b.*?</summary>)?|<summary\b.*?</summary>|</details>)",
    re.S | re.I,
)


class Line(NamedTuple):
    number: int  # in the teacher's file, from 1
    text: str


def tidied(text: str) -> tuple[list[Line], str]:
    """The lines without front matter or comments, and the title that the front matter gave."""
    lines, title = [Line(*each) for each in enumerate(text.split("\n"), 1)], ""
    if found := _FRONT_MATTER.match(text):
        named = re.search(r"""^title:\s*(["']?)(.*?)\1\s*$""", found[1], re.M)
        lines, title = lines[found[0].count("\n") :], named[2] if named else ""
    lines = _with_dollars(lines)
    while (changed := _one_pass(lines)) != lines:  # a fold's body may hold another fold
        lines = changed
    return lines, title


def _with_dollars(lines: list[Line]) -> list[Line]:
    """TeX between \\[ and \\], on lines of its own and outside code, is put between $$."""
    text = "\n".join(line.text for line in lines)
    code = [
        range(*token.map)
        for token in parser().parse(text)
        if token.map and token.type in ("fence", "code_block") and mark_of(token) != "question"
    ]

    def with_dollars(found: re.Match[str]) -> str:
        line = text.count("\n", 0, found.start())
        return found[0] if any(line in each for each in code) else f"{found[1]}$${found[2]}$$"

    changed = _DISPLAYED.sub(with_dollars, text).split("\n")
    return [Line(line.number, each) for line, each in zip(lines, changed)]


def _one_pass(lines: list[Line]) -> list[Line]:
    result = [*lines]
    for token in reversed(parser().parse("\n".join(line.text for line in lines))):
        if token.type not in ("html_block", "inline") or not token.map:
            continue
        start, stop = token.map
        text = old = "\n".join(line.text for line in result[start:stop])
        for part in token.children or [token]:
            if part.type.startswith("html"):
                for comment in _COMMENT.findall(part.content):
                    text = _without(comment, text)
        if token.type == "html_block":
            text = _with_room_round_folds(text)
        if text != old:
            result[start:stop] = _renumbered(text, result[start:stop])
    return result


def _without(comment: str, text: str) -> str:
    """In a quote or a list, each later line of the comment has a margin."""
    lines = (re.escape(line.strip()) for line in comment.split("\n"))
    return re.sub(r"[ \t]*\n[> \t]*".join(lines), "", text)


def _with_room_round_folds(text: str) -> str:
    """Markdown right after a tag is not read as Markdown, unless a blank line comes between."""
    margin = re.split(r"[^>\s]", text)[0]
    if not _FOLD.match(text[len(margin) :]):
        return text
    body = re.sub(f"(?m)^{margin}", "", text)
    pieces = [piece.strip("\n") for piece in _FOLD.split(body) if piece.strip()]
    if len(pieces) == 1:
        return text
    return "\n".join(margin + line for line in "\n\n".join(pieces).split("\n"))


def _renumbered(text: str, old: list[Line]) -> list[Line]:
    """Each new line takes the number of the first old one that still holds it."""
    lines, rest = [], old
    for each in text.split("\n"):
        rest = rest[next((at for at, line in enumerate(rest) if each.strip() in line.text), 0) :]
        lines.append(Line(rest[0].number, each))
    return lines
