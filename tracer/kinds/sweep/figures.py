"""The two curves: as they grow, and cut into the slices of their areas. Only drawing is thinned."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from tracer.count.thresholds import ThresholdTrace
from tracer.explain import working
from tracer.explain.blocks import Mark, Plot, Point
from tracer.explain.figures import pointed_out, unit_axis
from tracer.explain.lettering import AREA, placed, text_width
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.scores import Threshold
from tracer.measure import areas
from tracer.measure.averages import FEW
from tracer.measure.rounding import decimal, score_text

_DRAWN = 160  # points on a curve, beside those of the steps shown
_DOTTED = 30  # thresholds, up to which each has a dot on the precision-recall curve
_UNDER = "first under"  # the tone of the area under a curve
_NAMED = "ink hollow named"  # the tone of the dot at a threshold that was named
WHOLE_AREA = "first"  # the term of an area whose slices are too many to write out


def slice_term(place: int) -> str:
    """What a slice shares with its part of the sum. Neighbours differ in colour."""
    return f"{('first', 'second')[place % 2]}-{place}"


def drawn_points(trace: ThresholdTrace, shown: Sequence[int] = (), most: int = _DRAWN) -> list[int]:
    """The points to draw: evenly spread along the ROC curve, plus each step and its eve."""
    tp, fp, _, _ = trace.columns()
    progress = tp / (tp[-1] or 1) + fp / (fp[-1] or 1)
    spread = progress.searchsorted(np.linspace(0, progress[-1], most))
    eves = (spread - 1).clip(0)  # so that a long jump, as at a tie, starts where it should
    jumps = eves[progress[spread] - progress[eves] > 4 / most]
    every = range(len(progress)) if len(progress) <= most else [*spread.tolist(), *jumps.tolist()]
    return sorted({0, len(progress) - 1, *every, *shown, *(max(point - 1, 0) for point in shown)})


def under(line: Sequence[Point]) -> list[Point]:
    return [(line[0][0], 0), *line, (line[-1][0], 0)]


class Curve(ABC):
    """What the ROC curve and the precision-recall curve share."""

    first_point = 0  # that has a place on it

    def __init__(self, analysis: Sweep) -> None:
        self.analysis, self.trace = analysis, analysis.trace

    @abstractmethod
    def spots(self, points: Sequence[int]) -> list[Point]: ...

    def path(self, points: Sequence[int]) -> list[Point]:
        return self.spots(points)

    @abstractmethod
    def widening(self) -> list[int]:
        """The points that add a slice."""

    @abstractmethod
    def plot(self, marks: list[Mark]) -> Plot: ...

    @abstractmethod
    def whole_area(self) -> str:
        """Its name and its value."""

    def dots(self, points: Sequence[int], tone: str, since: int = 0) -> list[Mark]:
        return []

    def finished(self) -> Plot:
        """The still picture, which has no working beside it to name its area."""
        plot = self.growing()
        return replace(plot, legend=[(_UNDER, f"shaded area: {self.whole_area()}"), *plot.legend])

    def growing(self, shown: Sequence[int] = (), chosen: Mapping[int, Threshold] = {}) -> Plot:
        """shown[k] is the point reached at moment k + 1. `chosen` has what to mark at others."""
        named = [each for each in self.analysis.named if each.point >= self.first_point]
        marked = [cut.point for cut in chosen.values()] + [each.point for each in named]
        drawn = drawn_points(self.trace, [*shown, *marked])
        line, marks = self.path(drawn), [*self._stretches(drawn, shown)]
        for moment, cut in chosen.items():
            if cut.point >= self.first_point:
                here = pointed_out(self.spots([cut.point])[0], f"threshold {cut.text}", line)
                marks += [mark._replace(since=moment, until=moment) for mark in here]
        if not named:
            return self.plot(marks)
        spots = self.spots([each.point for each in named])
        dots, labels = _named([*zip(spots, (each.threshold for each in named))], line)
        end = len(shown) + 1
        marks += [mark._replace(since=end) for mark in dots]
        # A step that marks a chosen threshold has its own label.
        marks += [mark._replace(since=max(chosen, default=end - 1) + 1) for mark in labels]
        plot = self.plot(marks)
        return replace(plot, legend=[*plot.legend, (_NAMED, "your thresholds")])

    def between(self, cuts: Sequence[Threshold]) -> Plot:
        """The whole curve, with some thresholds pointed out."""
        drawn = drawn_points(self.trace, [cut.point for cut in cuts])
        spots = self.spots([cut.point for cut in cuts])
        labels = [
            Mark("label", [spot], "ink", text=f"threshold {cut.text}")
            for spot, cut in zip(spots, cuts)
        ]
        marks = [*self._stretches(drawn, ()), Mark("dot", spots, "ink", size=6)]
        return self.plot([*marks, *placed(labels, self.path(drawn))])

    def _stretches(self, drawn: list[int], shown: Sequence[int]) -> Iterator[Mark]:
        """Each step's stretch of the curve and of the area under it. The newest stands out."""
        stops = [0, *np.searchsorted(drawn, shown).tolist(), len(drawn) - 1]
        for step, (start, stop) in enumerate(pairwise(stops), 1):
            if stop == start:
                continue
            line = self.path(drawn[start : stop + 1])
            if line[-1][0] > line[0][0]:
                yield Mark("area", under(line), _UNDER, step)
            yield Mark("line", line, "first", step)
            yield from self.dots(drawn[start + 1 : stop + 1], "first", step)
            if step > len(shown):
                continue
            move = self.path(drawn[stop - 1 : stop + 1])
            if move[-1][0] > move[0][0]:
                yield Mark("area", under(move), "first slice", step, step, shade=0.3)
            yield Mark("line", move, "first bold", step, step)
            yield Mark("dot", move[-1:], "first", step, step, size=7, glide="point")

    def sliced(self) -> Plot:
        """The area as the slices that its working adds up."""
        points, line = self.widening(), self.path(drawn_points(self.trace))
        marks = [Mark("area", under(line), "first", term=WHOLE_AREA, shade=0.3)]
        if len(points) <= _DRAWN:
            marks = [m for at, p in enumerate(points) for m in self._slice(at, p, len(points))]
        dots = self.dots(drawn_points(self.trace)[1:], "ink")
        plot = self.plot([*marks, Mark("line", line, "ink"), *dots])
        return replace(plot, alt=f"{plot.alt} That area is shaded.", sketch=False)

    def _slice(self, place: int, point: int, out_of: int) -> Iterator[Mark]:
        outline = under(self.path([point - 1, point]))
        if out_of > FEW:
            yield Mark("area", outline, "first", term=WHOLE_AREA, shade=(0.4, 0.22)[place % 2])
            return
        term = slice_term(place)
        colour = term.split("-")[0]
        yield Mark("area", outline, f"{colour} bar", term=term)
        (left, _), *_, (_, high), (right, _) = outline
        text = self.area_of(point)
        if text_width(text) + 4 < (right - left) * AREA and high > 0.15:
            spot = (left + right) / 2, 0.025
            yield Mark("label", [spot], f"{colour} quiet", text=text, term=term)

    @abstractmethod
    def area_of(self, point: int) -> str: ...


class Roc(Curve):
    def spots(self, points: Sequence[int]) -> list[Point]:
        tp, fp, fn, tn = self.trace.columns([*points])
        return [*zip((fp / (fp + tn)).tolist(), (tp / (tp + fn)).tolist())]

    def widening(self) -> list[int]:
        return [*(np.flatnonzero(np.diff(self.trace.fp)) + 1).tolist()]

    def area_of(self, point: int) -> str:
        return decimal(areas.roc_slice(self.trace, point).evaluate())

    def whole_area(self) -> str:
        return f"AUC {working.shown(self.analysis.results['roc_auc'])}"

    def plot(self, marks: list[Mark]) -> Plot:
        auc = working.shown(self.analysis.results["roc_auc"])
        return Plot(
            "roc",
            "The ROC curve",
            [Mark("line", [(0, 0), (1, 1)], "chance"), *marks],
            x=unit_axis("false positive rate"),
            y=unit_axis("true positive rate (recall)"),
            legend=[("chance", "random guessing")],
            sketch=True,
            alt=f"The ROC curve, from (0, 0) to (1, 1). The area under the whole curve is {auc}.",
            aspect=1,
        )


class PrecisionRecall(Curve):
    first_point = 1  # point 0 has no precision, so its line starts level with point 1

    def spots(self, points: Sequence[int]) -> list[Point]:
        tp, _, fn, _ = self.trace.columns([*points])
        right, wrong, _, _ = self.trace.columns(np.maximum(points, 1))
        return [*zip((tp / (tp + fn)).tolist(), (right / (right + wrong)).tolist())]

    def path(self, points: Sequence[int]) -> list[Point]:
        spots = self.spots(points)
        line = spots[:1]
        for (x, _), spot in pairwise(spots):
            line += [(x, spot[1]), spot]
        return line

    def widening(self) -> list[int]:
        return [*(np.flatnonzero(np.diff(self.trace.tp)) + 1).tolist()]

    def area_of(self, point: int) -> str:
        return decimal(areas.pr_slice(self.trace, point).evaluate())

    def whole_area(self) -> str:
        return f"average precision {working.shown(self.analysis.results['average_precision'])}"

    def dots(self, points: Sequence[int], tone: str, since: int = 0) -> list[Mark]:
        """A fall in precision has no width, and looks like a fault unless it ends in a dot."""
        if len(self.trace.thresholds) > _DOTTED:
            return []
        return [Mark("dot", self.spots(points), f"{tone} each", since, size=4)]

    def plot(self, marks: list[Mark]) -> Plot:
        trace, area = self.trace, working.shown(self.analysis.results["average_precision"])
        plot = Plot(
            "pr",
            "The precision-recall curve",
            marks,
            x=unit_axis("recall"),
            y=unit_axis("precision"),
            sketch=True,
            alt=f"The precision-recall curve. The area under the whole curve is {area}.",
            aspect=1,
        )
        if trace.unranked:  # the number of items in all is unknown, and so is the prevalence
            return plot
        prevalence = Fraction(trace.positives) / (trace.positives + trace.negatives)
        level = Mark("line", [(0, float(prevalence)), (1, float(prevalence))], "chance")
        legend = [("chance", f"random guessing (prevalence {decimal(prevalence)})")]
        return replace(plot, marks=[level, *marks], legend=legend)


def curves_of(analysis: Sweep) -> list[Curve]:
    """The curves that exist for this data."""
    roc: list[Curve] = [Roc(analysis)] if analysis.results["roc_auc"].defined else []
    return [*roc, PrecisionRecall(analysis)] if analysis.trace.positives else roc


def curves(analysis: Sweep) -> list[Plot]:
    return [curve.growing() for curve in curves_of(analysis)]


def _named(
    places: Sequence[tuple[Point, float]], line: Sequence[Point]
) -> tuple[list[Mark], list[Mark]]:
    """A dot for each named threshold, and a label unless it is very near another that has one."""
    together: dict[Point, list[str]] = {}
    for spot, threshold in dict.fromkeys(places):
        together.setdefault(spot, []).append(score_text(threshold))
    labels: list[Mark] = []
    for spot, names in together.items():
        text = ", ".join(names) if len(names) <= 3 else f"{names[0]}, ..., {names[-1]}"
        if all(math.dist(spot, label.points[0]) > 0.06 for label in labels):
            labels.append(Mark("label", [spot], "ink", text=text))
    dots = [Mark("dot", [spot], _NAMED) for spot in together]
    return dots, placed(labels, line)
