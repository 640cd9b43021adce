"""Fitting text into a terminal's columns: widths, wrapping, tables and character plots."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from tracer.explain.blocks import Plot
from tracer.explain.words import plain

_INKS = {"first": "*", "second": "o", "chance": ".", "dotted": ".", "tail": "#", "named": "@"}
_STYLE = re.compile("\x1b\\[[0-9;]*m")


def width(text: str) -> int:
    bare = _STYLE.sub("", text) if "\x1b" in text else text
    if bare.isascii():
        return len(bare)
    import wcwidth  # slow to import, and plain ASCII never needs it

    return int(wcwidth.width(bare))


def wrap(text: str, room: int) -> list[str]:
    if width(text) <= room:
        return [text]
    if text.isascii() and "\x1b" not in text:
        return textwrap.wrap(text, room, break_on_hyphens=False)
    import wcwidth

    return list(wcwidth.wrap(text, room, break_on_hyphens=False))


def pad(text: str, room: int, align: str = "l") -> str:
    space = " " * (room - width(text))
    return space + text if align == "r" else text + space


def table(rows: Sequence[Sequence[str]], align: str, room: int) -> Iterator[str]:
    """A header and rows. Wide columns wrap; if that is not enough, the table is cut in parts."""
    widths = [max(map(width, column)) for column in zip(*rows)]
    while sum(widths) + 2 * len(widths) - 2 > room and max(widths) > 18:
        widths[widths.index(max(widths))] = min(max(widths) - 1, room)
    parts = [[0]]
    for at in range(1, len(widths)):
        if sum(widths[each] + 2 for each in parts[-1]) + widths[at] > room:
            parts.append([0])
        parts[-1].append(at)
    for part in parts:
        if part is not parts[0]:
            yield ""
        for row in (rows[0], ["-" * size for size in widths], *rows[1:]):
            for line in zip_longest(*(wrap(row[at], widths[at]) for at in part), fillvalue=""):
                cells = (pad(text, widths[at], align[at]) for text, at in zip(line, part))
                yield "  ".join(cells).rstrip()


def sketch(plot: Plot, across: int = 41, down: int = 11) -> Iterator[str]:
    """The plot's lines in characters: * a curve, o a second, . chance, and @ a named point."""
    canvas = [[" "] * across for _ in range(down)]
    for mark in plot.marks:
        for (x0, y0), (x1, y1) in pairwise(mark.points if mark.shape == "line" else ()):
            for part in (step / across for step in range(across + 1)):
                x, y = x0 + (x1 - x0) * part, y0 + (y1 - y0) * part
                ink = _INKS.get(mark.tone.split()[-1], "*")
                canvas[round((1 - y) * (down - 1))][round(x * (across - 1))] = ink
        if mark.tone.endswith("named"):
            [(x, y)] = mark.points
            canvas[round((1 - y) * (down - 1))][round(x * (across - 1))] = _INKS["named"]
    ticks = {round((1 - y) * (down - 1)): plain(text) for y, text in plot.y.ticks}
    for at, row in enumerate(canvas):
        yield f"{ticks.get(at, ''):>3} |{''.join(row)}".rstrip()
    yield "    +" + "-" * across
    below = ""
    for x, text in plot.x.ticks:
        below = below.ljust(5 + round(x * (across - 1)) - len(plain(text)) // 2) + plain(text) + " "
    yield below.rstrip()
    if keys := [f"{_INKS.get(tone.split()[-1], '*')} {plain(text)}" for tone, text in plot.legend]:
        yield "     " + "   ".join(keys)
