"""A row's actual and predicted labels, as two sets that overlap."""

import math
from collections.abc import Iterator, Sequence

from tracer.explain import sheet
from tracer.explain.blocks import Mark, Plot, Point
from tracer.explain.lettering import shortened, wrapped
from tracer.explain.words import Words, say
from tracer.kinds.sets.naming import RowNames
from tracer.phrases import several

_HEIGHT = 280
_MIDDLE, _APART = (212, 138), 66  # each ellipse's centre is this far from the middle
_ACROSS, _DOWN = 144, 112  # their radii
_CROSSING = math.acos(_APART / _ACROSS)  # the angle at which they meet
_PLACES = {"FN": 73, "TP": 212, "FP": 351}
_LINES, _ROOM = 5, 116  # of each region


def _arc(side: int, is_inner: bool) -> list[Point]:
    """From top to bottom, the part of one ellipse that is inside the other, or outside it."""
    turn, count = (-2 * _CROSSING, 12) if is_inner else (2 * (math.pi - _CROSSING), 24)
    angles = (_CROSSING + turn * at / count for at in range(count + 1))
    x, y = _MIDDLE
    return [(x + side * (_APART - _ACROSS * math.cos(a)), y - _DOWN * math.sin(a)) for a in angles]


def _regions() -> Iterator[Mark]:
    edges = {
        "FN": (_arc(-1, False), _arc(1, True)),
        "TP": (_arc(1, True), _arc(-1, True)),
        "FP": (_arc(-1, True), _arc(1, False)),
    }
    for cell, (left, right) in edges.items():
        yield Mark("area", [*left, *reversed(right)], f"{cell.lower()} bar", term=cell.lower())


def _lines(labels: Sequence[Words]) -> list[str]:
    if len(labels) > _LINES:
        return [*_lines(labels[: _LINES - 1]), f"{len(labels) - _LINES + 1:,} more"]
    if len(labels) == 1:
        return wrapped(labels[0], _ROOM, most=3)
    return [shortened(each, _ROOM) for each in labels]


def overlap(names: RowNames) -> Plot:
    marks = [*_regions()]
    for cell, x in _PLACES.items():
        labels = [names.of(each) for each in names.members if each.cell == cell]
        count, tone = f"{cell} = {len(labels):,}", cell.lower()
        inwards = (212 - x) / 7  # a crescent leans towards the middle at its top
        marks.append(sheet.label((x + inwards, 72), count, tone, 17, room=84, term=tone))
        lines = _lines(labels)
        for at, line in enumerate(lines):
            marks.append(
                sheet.label((x, 142 + 21 * (at - (len(lines) - 1) / 2)), line, "ink quiet")
            )
    rest = several(len(names.analysis.names) - len(names.members), "label")
    marks += [
        sheet.label((122, 12), "actual labels"),
        sheet.label((302, 12), "predicted labels"),
        sheet.label((212, 268), f"TN: {rest} in neither set", "quiet", term="tn"),
    ]
    alt = say(
        "Two sets that overlap. In both: {}. Only predicted: {}. Only actual: {}.",
        *(names.of_cells([cell]) for cell in ("TP", "FP", "FN")),
    )
    return sheet.plot("sets", f"The two sets of index {names.at}", marks, _HEIGHT, alt=alt)
