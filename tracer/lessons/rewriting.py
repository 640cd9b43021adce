"""A lesson built as Markdown: the teacher's own lines, with values and blocks put in."""

import re
from collections.abc import Iterable, Sequence

from markdown_it.token import Token

from tracer.explain.words import Words, plain
from tracer.lessons import markup
from tracer.lessons.values import ASKED
from tracer.render.markdown import inline


def fill_in(
    values: Iterable[tuple[int, Token, Words]], tokens: Sequence[Token], lines: list[str]
) -> None:
    """A paragraph's text moves to its first line, so that later lines keep their places."""
    by_line: dict[int, list[Words]] = {}
    for line, _, value in values:
        by_line.setdefault(line, []).append(value)
    ends = {t.map[0]: t.map[1] for t in tokens if t.type == "inline" and t.map}
    for start in by_line.keys() & ends.keys():
        stop = ends[start]
        text = _with_values("".join(lines[start:stop]), by_line[start])
        lines[start:stop] = [text, *[""] * (stop - start - 1)]


def _with_values(text: str, values: list[Words]) -> str:
    """Markdown in which each code span that asks for a value is replaced by the next one."""
    rest = iter(values)

    def filled(span: re.Match[str]) -> str:
        value = next(rest, None) if ASKED.fullmatch(span[2].strip()) else None
        if value is None:
            return span[0]
        written = inline(value)
        if text.lstrip("> \t").startswith("<"):  # a block of HTML has no backslash escapes
            return re.sub(r"\\(.)", lambda escaped: f"&#{ord(escaped[1])};", written)
        starts_its_line = re.search(r"(?:^|\n)[>\s*+-]*\Z", text[: span.start()])
        if starts_its_line and plain(value).isdigit() and text.startswith((".", ")"), span.end()):
            return written + "\\"  # or it would start a numbered list
        return written

    return markup.CODE.sub(filled, text)


def _margin(block: Token, lines: list[str]) -> str:
    return markup.margin(block, lines[block.map[0] if block.map else 0])


def inside_of(block: Token, lines: list[str]) -> str:
    start, stop = block.map or (0, 0)
    margin = f"(?m)^[> ]{{0,{len(_margin(block, lines))}}}"
    return re.sub(margin, "", "".join(lines[start + 1 : stop - 1]))


def replace(block: Token, lines: list[str], text: str) -> None:
    """The text goes in the block's first line, so that later lines keep their places."""
    (start, stop), margin = block.map or (0, 0), _margin(block, lines)
    lines[start:stop] = [""] * (stop - start)
    lines[start] = "".join((margin + line).rstrip() + "\n" for line in f"\n{text}\n".splitlines())
