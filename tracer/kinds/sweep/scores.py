"""The picture of the scores: a lane for each actual class, and the threshold that cuts both."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tracer.count.cells import gained
from tracer.count.selection import NARRATED
from tracer.explain.blocks import Axis, Mark, Plot, Point
from tracer.explain.figures import box
from tracer.explain.lettering import AREA, shortened, text_width
from tracer.explain.words import Words, joined, say
from tracer.explain.working import sides_of, tally
from tracer.kinds.sweep.analysis import Sweep
from tracer.measure.rounding import ScoreDigits

_BINS = 40
_LANE = 0.34  # its height, whose top third is kept for the counts
_PILE = 0.22  # the height of the tallest bar, or pile of dots
_REACH = 0.9  # of the threshold's line
_TEXT = 0.075  # the height of a label
_LEFT, _RIGHT = 0.01, 0.99  # where a threshold stands that is beyond every score


class _Lane(NamedTuple):
    actual: bool
    floor: float
    name: str
    left: str  # the cell on each side of the threshold
    right: str


_LANES = (_Lane(True, 0.46, "{is_pos}", "fn", "tp"), _Lane(False, 0, "{is_neg}", "tn", "fp"))


class Threshold(NamedTuple):
    """A threshold: its point on the curves, and how it is written."""

    point: int
    text: str
    score: float | None = None  # where it stands, if the user named it


# Where What if draws the threshold: across each lane, and so through no name.
ACROSS_THE_LANES = [(lane.floor, lane.floor + _LANE) for lane in _LANES]


def threshold_marks(x: float, pieces: Iterable[tuple[float, float]], tone: str) -> list[Mark]:
    lines = [
        Mark("line", [(x, low), (x, high)], tone, glide=f"cut-{at}")
        for at, (low, high) in enumerate(pieces)
    ]
    return [*lines, Mark("dot", [(x, 0)], tone, size=7, glide="handle")]


def _clear_of(labels: Iterable[Mark], x: float) -> Iterator[tuple[float, float]]:
    """The pieces of the threshold's line, which has a gap for each label in its way."""
    low = 0.0
    for label in sorted(labels, key=lambda label: label.points[0][1]):
        [(start, foot)], wide = label.points, text_width(label.text, bold=True) / AREA
        left = start - wide if "end" in label.tone.split() else start
        if left - 0.01 < x < left + wide:
            if foot - low > _TEXT:
                yield low, foot - 0.03
            low = foot + _TEXT
    if low < _REACH - _TEXT:
        yield low, _REACH


class ScoresPicture:
    def __init__(self, analysis: Sweep) -> None:
        self.analysis, self.trace = analysis, analysis.trace
        self._has_dots = len(self.trace.scores) <= 2 * NARRATED
        self._radius = 6 if len(self.trace.scores) <= 24 else 3.5

    @cached_property
    def _range(self) -> tuple[float, float]:
        """The ends of the axis: 0 and 1 if the scores fill much of that, and else their own."""
        low, high = float(self.trace.thresholds[-1]), float(self.trace.thresholds[0])
        if low >= 0 and high <= 1 and (high - low >= 0.4 or high == low):
            return 0.0, 1.0
        return (low, high) if high / 2 > low / 2 else (low - abs(low), high + abs(high) or 1.0)

    def _across(self, score: float | np.floating) -> float:
        low, high = self._range
        x = 0.04 + 0.92 * (float(score) / 2 - low / 2) / (high / 2 - low / 2)
        return min(max(x, _LEFT), _RIGHT)

    def place(self, point: int) -> float:
        """Where the threshold stands, at a point of the curves."""
        threshold = self.analysis.threshold(point)
        if threshold is None:
            return _LEFT if point else _RIGHT
        return self._across(threshold)

    def uncut(self) -> Plot:
        lanes = [Mark("area", _zone(lane, 0, 1), "soft", shade=0.08) for lane in _LANES]
        return self._plot(lanes)

    def at(self, cut: Threshold) -> Plot:
        x = self.place(cut.point) if cut.score is None else self._across(cut.score)
        plot, counts = self._plot([*self._cut(cut, x)]), self.trace.counts(cut.point)
        split = say("The threshold is {}, which gives {}.", cut.text, tally(counts))
        return replace(plot, alt=joined([plot.alt, split]))

    def moving(self, cuts: Mapping[int, Threshold], lowered: range) -> Plot:
        """The threshold at each moment. At those that lower it, the rows that cross stand out."""
        marks, stops = [], []
        for moment, cut in cuts.items():
            x = self.place(cut.point) if moment else _RIGHT
            now = [*self._cut(cut, x), *(self._crossing(cut.point) if moment in lowered else ())]
            marks += [mark._replace(since=moment, until=moment) for mark in now]
            stops.append((x, moment))
        return replace(self._plot(marks), stops=stops if lowered else ())

    def _plot(self, marks: list[Mark]) -> Plot:
        sides, (low, high) = sides_of(self.analysis), self._range
        rows = [mark for lane in _LANES for mark in (self._name(lane), *self._rows(lane))]
        marked = np.array([low, low / 2 + high / 2, high])
        ticks = [(self._across(score), ScoreDigits(marked)(score)) for score in marked]
        title = sides.say("The scores of {is_pos} (top row) and {is_neg} (bottom row)")
        alt = joined([say("{}.", title), *map(self._extent, _LANES)])
        return Plot("scores", title, [*rows, *marks], x=Axis("score", ticks), alt=alt, aspect=1.7)

    def _name(self, lane: _Lane) -> Mark:
        name = shortened(sides_of(self.analysis).say(lane.name), AREA, bold=True)
        return Mark("label", [(0, lane.floor + _LANE + 0.025)], "ink start", text=name)

    def _extent(self, lane: _Lane) -> Words:
        scores = self.trace.scores[self.trace.actual == lane.actual]
        row = "top" if lane.actual else "bottom"
        if not len(scores):
            return f"The {row} row is empty."
        return f"The {row} row runs from {scores.min():g} to {scores.max():g}."

    def _rows(self, lane: _Lane) -> list[Mark]:
        if not self._has_dots:
            return self._histogram(lane)
        spots = [spot for _, spot in self._dots[lane]]
        tone = "ink row" if lane.actual else "ink row hollow"
        return [Mark("dot", spots, tone, size=self._radius)] if spots else []

    @cached_property
    def _dots(self) -> dict[_Lane, list[tuple[float, Point]]]:
        return {lane: self._piled(lane) for lane in _LANES}

    def _piled(self, lane: _Lane) -> list[tuple[float, Point]]:
        """Each score and its dot, which stands on top of any that it would cover."""
        scores = np.sort(self.trace.scores[self.trace.actual == lane.actual])
        width = 2 * self._radius / AREA
        last: dict[int, float] = {}  # the newest dot on each level
        places = []
        for x in map(self._across, scores):
            level = next(n for n in range(len(scores)) if x - last.get(n, -1) >= width)
            last[level] = x
            places.append((x, level))
        rise = min(2 * width, (_PILE - 0.08) / max(len(last) - 1, 1))
        spots = [(x, lane.floor + 0.09 + level * rise) for x, level in places]
        return [*zip(scores, spots)]

    def _histogram(self, lane: _Lane) -> list[Mark]:
        """Each lane has its own scale, so that a rare class can be seen."""
        trace, (low, high) = self.trace, self._range
        units = np.diff(trace.tp if lane.actual else trace.fp).astype(float)
        rows, _ = np.histogram(trace.thresholds / 2, _BINS, (low / 2, high / 2), weights=units)
        if not rows.any():
            return []
        edges = np.linspace(0.04, 0.96, _BINS + 1)
        tops = lane.floor + np.where(rows, np.maximum(_PILE * rows / rows.max(), 0.008), 0)
        bars = (box(a, b, lane.floor, top) for (a, b), top in zip(pairwise(edges), tops))
        outline = [corner for bar in bars for corner in bar]
        return [Mark("area", outline, "ink rows", shade=0.6 if lane.actual else 0.35)]

    def _cut(self, cut: Threshold, x: float) -> Iterator[Mark]:
        counts = self.trace.counts(cut.point)._asdict()
        labels = []
        for lane in _LANES:
            for cell, edge, side in ((lane.left, 0, "start"), (lane.right, 1, "end")):
                yield Mark("area", _zone(lane, x, edge), cell, term=cell, glide=cell)
                spot = [(abs(edge - 0.012), lane.floor + _LANE - 0.085)]
                count = say("{} {}", cell.upper(), counts[cell])
                labels.append(Mark("label", spot, f"{cell} {side}", text=count, term=cell))
        yield from labels
        yield from threshold_marks(x, _clear_of([*labels, *map(self._name, _LANES)], x), "ink cut")
        text = f"threshold {cut.text}"
        half = min(text_width(text, bold=True) / AREA / 2, 0.5)
        yield Mark("label", [(min(max(x, half), 1 - half), _REACH + 0.03)], "ink", text=text)

    def _crossing(self, point: int) -> Iterator[Mark]:
        if not point:
            return
        score = self.trace.thresholds[point - 1]
        gain = gained(self.trace.counts(point - 1), self.trace.counts(point))._asdict()
        for lane in (lane for lane in _LANES if gain[lane.right]):
            spots = [(self._across(score), lane.floor + 0.09)]
            if self._has_dots:
                spots = [spot for each, spot in self._dots[lane] if each == score]
            yield Mark(
                "dot", spots, f"{lane.right} crossing", term=lane.right, size=self._radius + 3.5
            )


def _zone(lane: _Lane, start: float, stop: float) -> list[Point]:
    return box(start, stop, lane.floor, lane.floor + _LANE)
