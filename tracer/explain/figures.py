"""Figures that several walkthroughs share: the 2 by 2 matrix and the running chart."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from tracer.count.cells import CELLS, Counts, by_cell
from tracer.explain.blocks import Axis, Cell, Mark, Matrix, Plot, Point
from tracer.explain.lettering import placed
from tracer.explain.words import Sides, Words, range_text, say
from tracer.measure.results import Known
from tracer.numbers import Amount, Ranges

CELL_NAMES = {
    "TP": "true positive", "FP": "false positive", "FN": "false negative", "TN": "true negative",
}  # fmt: skip
CELL_AT = (("TP", "FN"), ("FP", "TN"))
_ERROR_TYPES = {"FP": "type I error", "FN": "type II error"}


def two_by_two(
    counts: Counts | Known,
    sides: Sides,
    tokens: Mapping[str, Sequence[int]] | None = None,
    lit: Collection[str] = (),
    inside: Collection[str] = (),
    newest: int | None = None,
    out_of: Amount = 0,
    ranges: Ranges | None = None,
) -> Matrix:
    """The matrix, with the cells that just changed lit, or those of a denominator outlined."""
    known = by_cell(counts) if isinstance(counts, Counts) else counts
    whole = out_of or sum(known.get(cell, 0) for cell in CELLS) or 1

    def cell(tag: str) -> Cell:
        state = "lit" if tag in lit else ""
        if inside:
            state = "inside" if tag in inside else "outside"
        note = ", ".join(filter(None, (CELL_NAMES[tag], _ERROR_TYPES.get(tag))))
        if ranges and tag in ranges:
            return Cell(range_text(*ranges[tag]), tag, note, state=state)
        if tag not in known:
            return Cell("?", tag, note, state="outside")
        if tokens is not None:
            return Cell(known[tag], tag, note, tokens[tag], state=state)
        return Cell(known[tag], tag, note, share=float(known[tag] / whole), state=state)

    return Matrix(
        [sides.say("{is_pos}"), sides.say("{is_neg}")],
        [sides.say("{said_pos}"), sides.say("{said_neg}")],
        [[*map(cell, row)] for row in CELL_AT],
        newest,
    )


def box(left: float, right: float, low: float, high: float) -> list[Point]:
    return [(left, low), (left, high), (right, high), (right, low)]


def unit_axis(name: Words = "", low: float = 0, high: float = 1) -> Axis:
    """A scale from 0 to 1, whose ends are at these places."""
    return Axis(name, [(low + (high - low) * value, f"{value:g}") for value in (0, 0.5, 1)])


def pointed_out(spot: Point, text: Words, *lines: Sequence[Point]) -> list[Mark]:
    """A dot with a guide to each axis, and a label that keeps off these lines."""
    x, y = spot
    guides = [(0, y), (x, y), (x, 0)]
    return [
        Mark("line", guides, "ink thin dotted"),
        Mark("dot", [spot], "ink", size=8),
        *placed([Mark("label", [spot], "ink", text=text)], *lines, guides),
    ]


def sample_points(total: int, shown: Sequence[int]) -> list[int]:
    """The steps to plot: those shown, and enough others to draw the shape between them."""
    stride = math.ceil(total / 80)
    return sorted({*shown, *range(0, total, stride), total - 1})


def running_chart(
    title: Words,
    unit: str,
    points: Sequence[int],
    series: Mapping[str, Sequence[float]],
    shown: Sequence[int],
    low: int = 0,
) -> Plot:
    """Values from `low` to 1 after each of `points`, growing as the player passes each shown step.

    Moment 0 is the empty state, so shown[k] is moment k + 1. Where a value is
    undefined (nan), it runs dotted along a lane of its own below the axis.
    """
    last = max(points[-1], 1)
    place = {at: where for where, at in enumerate(points)}
    stops = [0, *(place[at] for at in shown), len(points) - 1]
    undefined = any(math.isnan(value) for values in series.values() for value in values)
    floor = 0.2 if undefined else 0.0

    def height(value: float) -> float:
        return floor + (value - low) / (1 - low) * (1 - floor)

    def marks(tone: str, values: Sequence[float], lane: float) -> Iterator[Mark]:
        spots = [
            (at / last, lane if math.isnan(value) else height(value))
            for at, value in zip(points, values)
        ]
        for step, (start, stop) in enumerate(pairwise(stops), 1):
            for gap, run in groupby(range(start, stop + 1), lambda at: math.isnan(values[at])):
                line = [spots[at] for at in run]
                if gap:
                    yield Mark("line", line * (2 if len(line) == 1 else 1), f"{tone} gap", step)
                elif len(line) > 1:
                    yield Mark("line", line, tone, step)
            hollow = " hollow" if math.isnan(values[stop]) else ""
            until = step if step <= len(shown) else None
            yield Mark("dot", [spots[stop]], tone + hollow, step, until, glide=tone)

    tones, lanes = ("first", "second", "third"), (0.07, 0.035, 0)
    y_ticks: list[tuple[float, Words]] = [(height(y), f"{y:g}") for y in (low, (low + 1) / 2, 1)]
    return Plot(
        "running",
        title,
        [m for tone, lane, v in zip(tones, lanes, series.values()) for m in marks(tone, v, lane)],
        x=Axis(unit, [(at / last, at) for at in sorted({0, points[-1] // 2, points[-1]})]),
        y=Axis("", y_ticks + ([(0.03, "0/0")] if undefined else [])),
        legend=list(zip(tones, series)),
        alt=say("A line chart. {}, from {} 0 to {}.", title, unit, points[-1]),
        aspect=2.6,
    )


def plain_cell(count: Amount, on_the_diagonal: bool, lit: bool = False) -> Cell:
    state = "wrong" if count else "zero"
    if on_the_diagonal:
        state = "right"
    return Cell(count, state=f"{state} lit" if lit else state)


def with_doors(matrix: Matrix) -> Matrix:
    """Each cell becomes a door to its rows, with the key cell-ROW-COLUMN."""
    cells = [
        [cell._replace(door=f"cell-{a}-{b}" if cell.amount else "") for b, cell in enumerate(row)]
        for a, row in enumerate(matrix.cells)
    ]
    return replace(matrix, cells=cells)


def place_of(door: str) -> tuple[int, int] | None:
    """The row and the column of the cell that has this key, if it is a cell's."""
    kind, *place = door.split("-")
    return (int(place[0]), int(place[1])) if kind == "cell" else None


def door_of_cell(cell: str) -> str:
    """The key of TP, FP, FN or TN, where no matrix shows it."""
    row = next(at for at, cells in enumerate(CELL_AT) if cell in cells)
    return f"cell-{row}-{CELL_AT[row].index(cell)}"


def cell_at(place: tuple[int, int]) -> str:
    row, column = place
    return CELL_AT[row][column]


def cell_title(cell: str) -> str:
    return f"The {CELL_NAMES[cell]}s ({cell})"
