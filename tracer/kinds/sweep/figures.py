"""The sweep's figures: the strip of scores, and the two curves. Only drawing is ever thinned."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from tracer.count.cells import CELLS
from tracer.count.selection import NARRATED
from tracer.count.thresholds import ThresholdTrace
from tracer.explain.blocks import Mark, Plot, Point
from tracer.explain.figures import box, unit_plot
from tracer.explain.words import say
from tracer.explain.working import sides_of
from tracer.kinds.sweep.analysis import Sweep
from tracer.measure.rounding import ScoreDigits, score_text
from tracer.numbers import Floats

_DRAWN = 160  # points on a curve, beside those of the steps shown
_BINS = 60
_NAMED = "score named"  # the tone of the dot at a threshold that was named
_LETTER = 0.03  # about the width of a digit, as a share of a plot


def score_range(trace: ThresholdTrace) -> tuple[float, float]:
    """The ends of the strip: 0 and 1 if the scores fill much of that, and else their own."""
    low, high = float(trace.thresholds[-1]), float(trace.thresholds[0])
    if low >= 0 and high <= 1 and (high - low >= 0.4 or high == low):
        return 0.0, 1.0
    return (low, high) if high / 2 > low / 2 else (low - abs(low), high + abs(high) or 1.0)


def _across(score: float | np.floating, low: float, high: float) -> float:
    return 0.04 + 0.92 * (float(score) / 2 - low / 2) / (high / 2 - low / 2)


def cut_at(analysis: Sweep) -> Callable[[int], float]:
    """Where on the strip the threshold stands, at a point of the curves."""
    low, high = score_range(analysis.trace)

    def place(point: int) -> float:
        threshold = analysis.threshold(point)
        return _across(threshold, low, high) if threshold is not None else 0.01 if point else 0.99

    return place


def strip(analysis: Sweep, points: Mapping[int, int], draggable: bool = False) -> Plot:
    """A lane for each true class. `points` gives the point on the curves at each moment."""
    trace, sides = analysis.trace, sides_of(analysis)
    low, high = score_range(trace)
    x, place = partial(_across, low=low, high=high), cut_at(analysis)
    marks, stops = [], []
    for step, point in points.items():
        cut = place(point) if step else 0.99
        counts = trace.counts(point)
        for cell, count, right, lane in zip(CELLS, counts, (1, 1, 0, 0), (0.5, 0) * 2):
            area = box(cut, right, lane, lane + 0.5)
            marks.append(Mark("area", area, f"zone {cell.lower()}", step, step))
            spot = [(0.992 if right else 0.008, lane + 0.35)]
            tone = "end" if right else "start"
            marks.append(Mark("label", spot, tone, step, step, say("{} {}", cell, count)))
        marks.append(Mark("line", [(cut, 0), (cut, 1)], "cut", step, step))
        marks.append(Mark("dot", [(cut, 1)], "handle", step, step))
        stops.append((cut, step))
    for lane, scores in ((0.5, trace.scores[trace.actual]), (0, trace.scores[~trace.actual])):
        if len(trace.scores) <= 2 * NARRATED:
            marks += _dots(map(x, scores), lane)
        elif len(scores):
            marks.append(_histogram(scores, low, high, lane))
    marked = np.array([low, low / 2 + high / 2, high])
    ticks = [(x(score), ScoreDigits(marked)(score)) for score in marked]
    title = sides.say("The scores of {is_pos} (top row) and {is_neg} (bottom row)")
    legend = [
        ("score", sides.say("top: {is_pos}")),
        ("score hollow", sides.say("bottom: {is_neg}")),
    ]
    return Plot("strip", title, "", ticks, "", (), marks, legend, stops if draggable else ())


def _dots(places: "map[float]", lane: float) -> Iterator[Mark]:
    """Tied scores stand on top of each other."""
    for place, rows in Counter(places).items():
        for row in range(rows):
            height = lane + 0.16 + (row - (rows - 1) / 2) * min(0.09, 0.22 / rows)
            yield Mark("dot", [(place, height)], "score" if lane else "score hollow")


def _histogram(scores: Floats, low: float, high: float, lane: float) -> Mark:
    rows, _ = np.histogram(scores / 2, _BINS, (low / 2, high / 2))
    edges = np.linspace(0.04, 0.96, _BINS + 1)
    tops = lane + np.where(rows, 0.015 + 0.29 * rows / rows.max(), 0)
    outline = [p for (a, b), top in zip(pairwise(edges), tops) for p in box(a, b, lane, top)]
    return Mark("area", outline, "score" if lane else "score hollow")


def _drawn(trace: ThresholdTrace, shown: Sequence[int]) -> list[int]:
    """The points to draw: evenly spread along the ROC curve, plus each step and its eve."""
    tp, fp, _, _ = trace.columns()
    progress = tp / (tp[-1] or 1) + fp / (fp[-1] or 1)
    spread = progress.searchsorted(np.linspace(0, progress[-1], _DRAWN))
    every = range(len(progress)) if len(progress) <= _DRAWN else spread.tolist()
    return sorted({0, len(progress) - 1, *every, *shown, *(max(point - 1, 0) for point in shown)})


def curves(
    analysis: Sweep, shown: Sequence[int] = (), chosen: Mapping[int, int] = {}
) -> list[Plot]:
    """The curves that exist for this data.

    shown[k] is the point reached at moment k + 1, and `chosen` has the point to mark at others.
    """
    trace = analysis.trace
    drawn = _drawn(trace, [*shown, *chosen.values(), *(each.point for each in analysis.named)])
    tp, fp, fn, tn = trace.columns(drawn)
    stops = [0, *np.searchsorted(drawn, shown).tolist(), len(drawn) - 1]

    def marks(spots: Sequence[Point], stepped: bool) -> list[Mark]:
        dots = [Mark("dot", [spots[drawn.index(p)]], "handle", m, m) for m, p in chosen.items()]
        # Point 0 has no precision, so it has no place on the precision-recall curve.
        named = [each for each in analysis.named if each.point or not stepped]
        places = [(spots[drawn.index(each.point)], each.threshold) for each in named]
        return [*_growing(spots, stops, stepped), *_labelled(places, len(stops) - 1), *dots]

    plots, legend = [], [(_NAMED, "your thresholds")] if analysis.named else []
    if analysis.results["roc_auc"].defined:
        roc = marks(list(zip(fp / (fp + tn), tp / (tp + fn))), False)
        chance = Mark("line", [(0, 0), (1, 1)], "chance")
        axes = "false positive rate", "true positive rate (recall)"
        plot = unit_plot("roc", "The ROC curve", *axes, [chance, *roc])
        plots.append(replace(plot, legend=[("chance", "random guessing"), *legend]))
    if trace.positives:
        spots = list(zip(tp[1:] / (tp + fn)[1:], tp[1:] / (tp + fp)[1:]))
        pr = marks([(0, spots[0][1]), *spots], True)
        plot = unit_plot("pr", "The precision-recall curve", "recall", "precision", pr)
        plots.append(replace(plot, legend=legend))
    return plots


def _labelled(places: Sequence[tuple[Point, float]], since: int) -> Iterator[Mark]:
    """A dot for each named threshold, and its number unless that would cover another."""
    together: dict[Point, list[str]] = {}
    for spot, threshold in dict.fromkeys(places):
        together.setdefault(spot, []).append(score_text(threshold))
    taken: list[tuple[float, float, float]] = []
    for (x, y), names in together.items():
        yield Mark("dot", [(x, y)], _NAMED, since)
        text = ", ".join(names) if len(names) <= 3 else f"{names[0]}, ..., {names[-1]}"
        width, level = _LETTER * len(text), y - 0.08 if y > 0.1 else y + 0.03
        tone, anchor = ("start", x + 0.02) if x + width < 0.98 else ("end", x - 0.02)
        left = anchor if tone == "start" else anchor - width
        if not any(left < b and a < left + width and abs(level - c) < 0.06 for a, b, c in taken):
            taken.append((left, left + width, level))
            yield Mark("label", [(anchor, level)], tone, since, text=text)


def _growing(spots: Sequence[Point], stops: Sequence[int], stepped: bool) -> Iterator[Mark]:
    """Each step's stretch of a curve and of the area under it, with the newest slice shaded."""

    def path(start: int, stop: int) -> list[Point]:
        line = [spots[start]]
        for (x, _), spot in pairwise(spots[start : stop + 1]):
            line += [(x, spot[1]), spot] if stepped else [spot]
        return line

    def under(line: list[Point]) -> list[Point]:
        return [(line[0][0], 0), *line, (line[-1][0], 0)]

    last = len(stops) - 1
    for step, (start, stop) in enumerate(pairwise(stops), 1):
        if stop == start:
            continue
        line = path(start, stop)
        if line[-1][0] > line[0][0]:
            yield Mark("area", under(line), "under", step)
        if step < last and spots[stop][0] > spots[stop - 1][0]:
            yield Mark("area", under(path(stop - 1, stop)), "slice", step, step)
        yield Mark("line", line, "first", step)
        if step < last:
            yield Mark("dot", [spots[stop]], "first", step, step)
