"""The threshold evaluator: a step per distinct score, from the highest down."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tracer.count.cells import Counts, hold
from tracer.read.columns import Codes, Floats, Mask
from tracer.read.table import Table


class Cut(NamedTuple):
    """How a score becomes a prediction."""

    positive: str
    threshold: np.floating[Any]
    inclusive: bool

    def passes(self, scores: Floats) -> Mask:
        return scores >= self.threshold if self.inclusive else scores > self.threshold


def predict_by_cut(table: Table, positive: int, cut: Cut) -> Table:
    """Predict the positive class where the score passes, and otherwise the other class."""
    negative = 1 - positive
    if len(table.classes) > 2:
        table, negative = table.including(f"not {table.classes[positive]}")
    codes = np.array([negative, positive], np.min_scalar_type(len(table.classes)))
    return replace(table, predictions=codes[cut.passes(table.scores_for(positive)).view(np.uint8)])


def predict_by_highest(table: Table, scores: Floats) -> Table:
    """Predict the class with the highest score; of tied columns, the first."""
    return replace(table, predictions=np.array(table.score_classes)[scores.argmax(axis=1)])


class ThresholdStep(NamedTuple):
    at: int
    threshold: np.floating[Any]
    point: int  # on the curves
    rows: Codes  # the indices that turn positive
    before: Counts
    after: Counts


@dataclass(frozen=True)
class ThresholdTrace:
    """The points of the curves. At point 0 nothing is positive; point k adds the k-th score."""

    actual: Mask
    scores: Floats
    thresholds: Floats  # the distinct scores, falling
    tp: Codes
    fp: Codes
    inclusive: bool

    @property
    def positives(self) -> int:
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        return int(self.fp[-1])

    def counts(self, point: int) -> Counts:
        tp, fp = int(self.tp[point]), int(self.fp[point])
        return Counts(tp, fp, self.positives - tp, self.negatives - fp)

    def columns(self, points: Any = slice(None)) -> tuple[Codes, Codes, Codes, Codes]:
        """TP, FP, FN and TN at many points at once."""
        tp, fp = self.tp[points], self.fp[points]
        return tp, fp, self.positives - tp, self.negatives - fp

    @cached_property
    def _order(self) -> Codes:
        """The rows from the highest score down. A page walks the steps twice, and sorts once."""
        return np.argsort(-self.scores, kind="stable")

    def steps(self, indices: Iterable[int]) -> Iterator[ThresholdStep]:
        """The steps at rising indices, each checked by recounting the rows that pass."""
        order = self._order
        rising = -self.scores[order]
        passed = tp = 0
        for at in indices:
            threshold, point = self.thresholds[at], at + self.inclusive
            stop = int(rising.searchsorted(-threshold, "right" if self.inclusive else "left"))
            tp += int(np.count_nonzero(self.actual[order[passed:stop]]))
            passed = stop
            before, after = self.counts(max(point - 1, 0)), self.counts(point)
            hold(after[:2], (tp, passed - tp), f"at threshold {threshold}")
            yield ThresholdStep(at, threshold, point, order[sum(before[:2]) : stop], before, after)


def trace_thresholds(actual: Mask, scores: Floats, inclusive: bool) -> ThresholdTrace:
    """Sort each class's scores and merge them: O(n log n), and quicker than one argsort."""
    both = np.concatenate([scores.compress(actual), scores.compress(~actual)])
    positives = np.count_nonzero(actual)
    both[:positives].sort()
    both[positives:].sort()
    order = both.argsort(kind="stable")  # finds the two sorted runs, so this is the merge
    ranked = both.take(order)[::-1]
    tp, passed = np.zeros(len(both) + 1, np.int64), np.arange(len(both) + 1)
    np.cumsum((order < positives)[::-1], out=tp[1:])
    last_of_tie = np.concatenate([[True], ranked[1:] != ranked[:-1], [True]])
    if not last_of_tie.all():
        ranked, tp, passed = ranked[last_of_tie[1:]], tp[last_of_tie], passed[last_of_tie]
    return ThresholdTrace(
        actual, scores, ranked, tp, np.subtract(passed, tp, out=passed), inclusive
    )
