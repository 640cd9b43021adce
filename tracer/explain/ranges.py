"""Values from 0 to 1, each on a line of its own, with its confidence interval if it has one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracer.explain import sheet
from tracer.explain.blocks import Grid, Mark, Plot
from tracer.explain.lettering import text_width, wrapped
from tracer.explain.words import Words, joined, plain, say, styled

_LEFT, _RIGHT = 8, 416  # where 0 and 1 are
_ROOM, _TYPE = _RIGHT - _LEFT, 14
_LINE, _TRACK, _AXIS = 18, 24, 22  # the heights of a line of text, a track, and the ticks


class Reach(NamedTuple):
    name: Words
    text: Words
    value: float | None = None
    ends: tuple[float, float] | None = None


def _across(value: float) -> float:
    return _LEFT + _ROOM * value


def _heading(line: Reach) -> list[str]:
    """The lines of its name. The last is empty where its numbers need a line to themselves."""
    if text_width(line.name, _TYPE, True) + text_width(line.text, _TYPE) < _ROOM - 8:
        return [plain(line.name)]
    return [*wrapped(line.name, _ROOM, _TYPE, True), ""]


def _track(line: Reach, y: float) -> Iterator[Mark]:
    yield Mark("line", [(_LEFT, y), (_RIGHT, y)], "rule")
    if line.ends:
        low, high = map(_across, line.ends)
        yield Mark("area", sheet.box(low, y - 5, high - low, 10), "first bar")
    elif line.value:
        yield Mark("line", [(_LEFT, y), (_across(line.value), y)], "first bold")
    if line.value is not None:
        yield Mark("dot", [(_across(line.value), y)], "ink")


def _bar(line: Reach, room: int = 21) -> Words:
    if line.value is None:
        return ""
    low, high = (round(end * (room - 1)) for end in line.ends or (line.value, line.value))
    marks = ["=" if low <= at <= high else "." for at in range(room)]
    marks[round(line.value * (room - 1))] = "o"
    return styled("".join(marks), "code")


def ranges(name: str, title: Words, head: Sequence[Words], lines: Sequence[Reach]) -> Plot:
    """`head` goes over the names and over the texts, where they are a table."""
    marks, y = [], 0.0
    for line in lines:
        for text in _heading(line):
            y += _LINE
            marks += [sheet.label((_LEFT, y - 7), text, "start", _TYPE)] if text else []
        marks.append(sheet.label((_RIGHT, y - 7), line.text, "quiet end", _TYPE, room=_ROOM))
        marks += _track(line, y + 10)
        y += _TRACK
    for tick in (0, 0.25, 0.5, 0.75, 1):
        x = _across(tick)
        marks.append(Mark("line", [(x, y - 4), (x, y + 1)], "rule"))
        marks.append(sheet.label((x, y + 12), f"{tick:g}", "quiet", _TYPE))
    each = joined((say("{}: {}", line.name, line.text) for line in lines), "; ")
    table = [[line.name, line.text, _bar(line)] for line in lines]
    alt = say("{}, on a scale from 0 to 1. {}.", title, each)
    in_text = [Grid(title, [*head, "from 0 to 1"], table, "lll")]
    return sheet.plot(name, title, marks, y + _AXIS, alt=alt, in_text=in_text)
