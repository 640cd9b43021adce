"""The threshold evaluator: a step per distinct score, from the highest down."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tracer.count.cells import Counts, hold, hold_each, masks, size_of
from tracer.count.weights import Weights
from tracer.numbers import Amount, Codes, Floats, Mask


class Cut(NamedTuple):
    """How a score becomes a prediction."""

    positive: str
    threshold: np.floating[Any]
    inclusive: bool

    def passes(self, scores: Floats) -> Mask:
        return scores >= self.threshold if self.inclusive else scores > self.threshold


class ThresholdStep(NamedTuple):
    at: int
    threshold: np.floating[Any]
    point: int  # on the curves
    rows: Codes  # the indices that turn positive
    before: Counts
    after: Counts


@dataclass(frozen=True)
class ThresholdTrace:
    """The points of the curves. At point 0 nothing is positive; point k adds the k-th score.

    `tp` and `fp` are in the units of the weights. A row that weighs nothing gives no threshold.
    """

    actual: Mask
    scores: Floats
    thresholds: Floats  # the distinct scores, falling
    tp: Codes
    fp: Codes
    inclusive: bool
    weights: Weights | None = None
    unranked: int = 0  # positives that a ranking never returned, and no threshold reaches

    def amount(self, units: Any) -> Amount:
        return self.weights.amount(units) if self.weights else int(units)

    @property
    def positives(self) -> Amount:
        return self.amount(self.tp[-1]) + self.unranked

    @property
    def negatives(self) -> Amount:
        return self.amount(self.fp[-1])

    def counts(self, point: int) -> Counts:
        return Counts._make(map(self.amount, self._units(point)))

    def _units(self, points: Any) -> tuple[Any, Any, Any, Any]:
        tp, fp = self.tp[points], self.fp[points]
        return tp, fp, self.tp[-1] - tp + self.unranked, self.fp[-1] - fp

    def columns(self, points: Any = slice(None)) -> list[Floats]:
        """TP, FP, FN and TN at many points at once, in floating point."""
        per_row = self.weights.unit.denominator if self.weights else 1
        return [np.asarray(units / per_row, float) for units in self._units(points)]

    def _passing(self, scores: Floats, threshold: float) -> Mask:
        """Compared in the scores' own precision, so that a float32 score of 0.7 equals 0.7."""
        with np.errstate(over="ignore"):
            return Cut("", scores.dtype.type(threshold), self.inclusive).passes(scores)

    def point_at(self, threshold: float) -> int:
        """The point that any threshold gives, whether or not it is one of the scores."""
        return int(np.count_nonzero(self._passing(self.thresholds, threshold)))

    def verify_at(self, threshold: float, point: int) -> None:
        """Holds the counts at a point to the rows that pass this threshold."""
        cells = masks(self.actual, self._passing(self.scores, threshold))
        recounted = [size_of(rows, self.weights) for rows in cells]
        hold([*self.counts(point)], recounted, f"at threshold {threshold}")

    def verify(self) -> None:
        """Holds TP and FP at every threshold to the scores. The areas rest on all of them."""
        hold_each(self.tp, self._recount(self.actual), "in TP, along the curves")
        hold_each(self.fp, self._recount(~self.actual), "in FP, along the curves")

    def _recount(self, rows: Mask) -> Codes:
        """How many of these rows pass at each point."""
        scores = self.scores[rows]
        below = np.sort(scores).searchsorted(self.thresholds[::-1])[::-1]
        passing: Codes = np.concatenate([[0], len(scores) - below])
        if self.weights:
            falling = self.weights.units[rows][np.argsort(-scores)]
            passing = np.concatenate([[0], falling.cumsum()])[passing]
        return passing

    @cached_property
    def _order(self) -> Codes:
        """The rows from the highest score down. A page walks the steps twice, and sorts once."""
        return _falling(self.scores, self.weights)

    def steps(self, indices: Iterable[int]) -> Iterator[ThresholdStep]:
        """The steps at rising indices, each checked by recounting the rows that pass."""
        order = self._order
        rising = -self.scores[order]

        def passing(point: int) -> int:
            return int(rising.searchsorted(-self.thresholds[point - 1], "right")) if point else 0

        passed = 0
        recounted: list[Amount] = [0, 0]
        for at in indices:
            threshold, point = self.thresholds[at], at + self.inclusive
            stop = int(rising.searchsorted(-threshold, "right" if self.inclusive else "left"))
            new, passed = order[passed:stop], stop
            weights = self.weights and self.weights.take(new)
            recounted[0] += size_of(self.actual[new], weights)
            recounted[1] += size_of(~self.actual[new], weights)
            eve = max(point - 1, 0)
            before, after = self.counts(eve), self.counts(point)
            hold([after.tp, after.fp], recounted, f"at threshold {threshold}")
            rows = order[passing(eve) : stop]
            yield ThresholdStep(at, threshold, point, rows, before=before, after=after)
        every_row = [size_of(side, self.weights) for side in (self.actual, ~self.actual)]
        hold([*self.counts(-1)[:2]], every_row, "below the lowest score")


def _falling(scores: Floats, weights: Weights | None) -> Codes:
    order = np.argsort(-scores, kind="stable")
    return order[weights.units[order] > 0] if weights else order


def _merged(actual: Mask, scores: Floats) -> tuple[Floats, Mask]:
    """The falling scores and their labels. Sorting each class and merging beats one argsort."""
    both = np.concatenate([scores.compress(actual), scores.compress(~actual)])
    positives = np.count_nonzero(actual)
    both[:positives].sort()
    both[positives:].sort()
    order = both.argsort(kind="stable")  # finds the two sorted runs, so this is the merge
    return both.take(order)[::-1], (order < positives)[::-1]


def trace_thresholds(
    actual: Mask, scores: Floats, inclusive: bool, weights: Weights | None = None
) -> ThresholdTrace:
    if weights:
        order = _falling(scores, weights)
        ranked, units = scores[order], weights.units[order]
        gains = np.where(actual[order], units, 0)
        passed = np.concatenate([[0], units.cumsum()])
    else:
        ranked, gains = _merged(actual, scores)
        passed = np.arange(len(ranked) + 1, dtype=np.int64)
    tp = np.zeros_like(passed)
    np.cumsum(gains, out=tp[1:])
    last_of_tie = np.concatenate([[True], ranked[1:] != ranked[:-1], [True]])
    if not last_of_tie.all():
        ranked, tp, passed = ranked[last_of_tie[1:]], tp[last_of_tie], passed[last_of_tie]
    fp = np.subtract(passed, tp, out=passed)
    return ThresholdTrace(
        actual, scores, ranked, tp=tp, fp=fp, inclusive=inclusive, weights=weights
    )
