"""The grid of pairs. The highest scores are at the bottom left, so its filled part is the AUC."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tracer.count.thresholds import ThresholdTrace
from tracer.explain.blocks import Axis, Mark, Plot, Point
from tracer.explain.figures import box
from tracer.explain.lettering import AREA, TYPE, text_width
from tracer.explain.words import Words, say, so_many
from tracer.explain.working import shown, sides_of
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.figures import Roc, drawn_points, under
from tracer.kinds.sweep.scenery import digits
from tracer.measure import areas

RIGHT, TIED = "first", "second"  # terms, and tones
_RULED = 40  # rows of one class, up to which each has its own line of cells
_EXACT = 400  # distinct scores, up to which nothing is thinned


class _Band(NamedTuple):
    """A row or a column of the grid, as wide as its weight."""

    point: int  # on the curves, so a lower one is a higher score
    start: float
    stop: float


def _bands(trace: ThresholdTrace, actual: bool) -> list[_Band]:
    """One for each row of a class if it has few, and else one for each of its scores."""
    rows = np.flatnonzero(trace.actual == actual)
    if len(rows) <= _RULED:
        rows = rows[np.argsort(-trace.scores[rows], kind="stable")]
        units = trace.weights.units[rows] if trace.weights else np.ones(len(rows))
        points = (-trace.thresholds).searchsorted(-trace.scores[rows]) + 1
    else:
        units = np.diff(trace.tp if actual else trace.fp)
        points = np.arange(len(units)) + 1
    edges = (np.concatenate([[0], units.cumsum()]) / units.sum()).tolist()
    return [_Band(int(points[at]), edges[at], edges[at + 1]) for at in np.flatnonzero(units)]


def _cells(trace: ThresholdTrace) -> Iterator[Mark]:
    rows, columns = _bands(trace, True), _bands(trace, False)
    stairs: list[Point] = []
    for column in columns:
        height = float(trace.tp[column.point - 1] / trace.tp[-1])
        stairs += [(column.start, height), (column.stop, height)]
        for row in (row for row in rows if row.point == column.point):
            half = [(column.start, row.start), (column.stop, row.stop), (column.stop, row.start)]
            yield Mark("area", half, f"{TIED} bar", term=TIED, shade=0.5)
    yield Mark("area", under(stairs), RIGHT, term=RIGHT, shade=0.5)
    if np.count_nonzero(trace.actual) <= _RULED:
        yield from (_rule((0, row.stop), (1, row.stop)) for row in rows[:-1])
    if np.count_nonzero(~trace.actual) <= _RULED:
        yield from (_rule((column.stop, 0), (column.stop, 1)) for column in columns[:-1])


def _rule(*ends: Point) -> Mark:
    return Mark("line", ends, "soft", size=0.7)


def _ticks(analysis: Sweep, actual: bool) -> list[tuple[float, Words]]:
    """The score of each row or column, as far as there is room."""
    trace = analysis.trace
    places: Sequence[tuple[float, int]]
    if np.count_nonzero(trace.actual == actual) <= _RULED:
        places = [((band.start + band.stop) / 2, band.point) for band in _bands(trace, actual)]
    else:
        passed = trace.tp if actual else trace.fp
        places = [(x, int(passed.searchsorted(x * passed[-1]))) for x in (0.1, 0.3, 0.5, 0.7, 0.9)]
    write, end = digits(analysis), -1.0
    ticks: list[tuple[float, Words]] = []
    for place, point in places:
        text = str(point) if analysis.ranked else write(trace.thresholds[point - 1])
        half = (TYPE if actual else text_width(text)) / AREA / 2
        if place - half >= end:
            ticks.append((place, text))
            end = place + half + 0.01
    return ticks


def pairs_picture(analysis: Sweep) -> Plot:
    trace, sides = analysis.trace, sides_of(analysis)
    if len(trace.thresholds) <= _EXACT:
        marks = [*_cells(trace)]
    else:
        line = Roc(analysis).path(drawn_points(trace, most=_EXACT))
        marks = [Mark("area", under(line), RIGHT, term=RIGHT, shade=0.5)]
    right, tied, every = areas.pairs(trace)
    auc = shown(analysis.results["roc_auc"])
    rule = "the relevant item is first" if analysis.ranked else "the positive scores higher"
    legend: list[tuple[str, Words]] = [(RIGHT, say("right order ({}): {}", rule, right))]
    if any(mark.term == TIED for mark in marks):
        legend.append((f"{TIED} bar", say("tied, half filled: {}", tied)))
    legend.append(("soft outline", say("wrong order: {}", every - right - tied)))
    legend.append(("", f"The filled fraction is the AUC, {auc}."))
    across, up = sides.say("scores of {is_neg}"), sides.say("scores of {is_pos}")
    if analysis.ranked:
        across, up = say("ranks that are not relevant"), say("ranks that are relevant")
    alt = say(
        "A grid of {}, each of one positive and one negative row. A pair in the right order is "
        "filled, and a tie is half filled. The filled fraction is {}.",
        so_many(every, "pair"),
        auc,
    )
    frame = Mark("area", box(0, 1, 0, 1), "soft outline")
    paper = Mark("area", box(0, 1, 0, 1), "card", shade=1)  # hides the rules of the axes
    x, y = Axis(across, _ticks(analysis, False)), Axis(up, _ticks(analysis, True))
    marks = [paper, *marks, frame]
    return Plot("pairs", "The grid of pairs", marks, x=x, y=y, legend=legend, alt=alt, aspect=1)
