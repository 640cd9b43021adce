"""Values from 0 to 1, each on a line of its own, with its confidence interval if it has one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracer.explain.blocks import Grid, Mark, Plot
from tracer.explain.sheet import Sheet, wrapped
from tracer.explain.words import Words, joined, plain, say, styled

_LEFT, _RIGHT = 10, 430  # where 0 and 1 are
_LETTERS = 54  # that fit on a line
_LINE, _TRACK, _AXIS = 18, 24, 22  # the heights of a line of text, a track, and the ticks


class Reach(NamedTuple):
    name: Words
    text: Words
    value: float | None = None
    ends: tuple[float, float] | None = None
    term: str = ""


def _across(value: float) -> float:
    return _LEFT + (_RIGHT - _LEFT) * value


def _heading(line: Reach) -> list[str]:
    """The lines of its name. The last is empty where its numbers need a line to themselves."""
    if len(plain(line.name)) + len(plain(line.text)) < _LETTERS - 2:
        return [plain(line.name)]
    return [*wrapped(line.name, _LETTERS, 2), ""]


def _track(sheet: Sheet, line: Reach, y: float) -> Iterator[Mark]:
    yield Mark("line", [sheet.at(_LEFT, y), sheet.at(_RIGHT, y)], "rule")
    if line.ends:
        low, high = map(_across, line.ends)
        yield Mark("area", sheet.box(low, y - 5, high - low, 10), "reach", term=line.term)
    if line.value is not None:
        yield Mark("dot", [sheet.at(_across(line.value), y)], "spot", term=line.term)


def _bar(line: Reach, room: int = 21) -> Words:
    if line.value is None:
        return ""
    low, high = (round(end * (room - 1)) for end in line.ends or (line.value, line.value))
    marks = ["=" if low <= at <= high else "." for at in range(room)]
    marks[round(line.value * (room - 1))] = "o"
    return styled("".join(marks), "code")


def ranges(name: str, title: Words, head: Sequence[Words], lines: Sequence[Reach]) -> Plot:
    """`head` goes over the names and over the texts, where they are a table."""
    headings = [*map(_heading, lines)]
    sheet = Sheet(sum(_LINE * len(each) + _TRACK for each in headings) + _AXIS)
    marks, y = [], 0.0
    for line, heading in zip(lines, headings):
        for text in heading:
            y += _LINE
            marks += [sheet.label(_LEFT, y - 7, text, "start", 14, term=line.term)] if text else []
        marks.append(sheet.label(_RIGHT, y - 7, line.text, "quiet end", 14, _RIGHT - _LEFT))
        marks += _track(sheet, line, y + 10)
        y += _TRACK
    for tick in (0, 0.25, 0.5, 0.75, 1):
        x = _across(tick)
        marks.append(Mark("line", [sheet.at(x, y - 4), sheet.at(x, y + 1)], "rule"))
        marks.append(sheet.label(x, y + 12, f"{tick:g}", "quiet", 14))
    each = joined((say("{}: {}", line.name, line.text) for line in lines), "; ")
    table = [[line.name, line.text, _bar(line)] for line in lines]
    alt = say("{}, on a scale from 0 to 1. {}.", title, each)
    return sheet.plot(name, title, marks, alt, Grid(title, [*head, "from 0 to 1"], table, "lll"))
