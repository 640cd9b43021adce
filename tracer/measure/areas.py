"""The areas under the ROC and precision-recall curves, and the choice of a threshold."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tracer.count.cells import gained
from tracer.count.thresholds import ThresholdTrace
from tracer.measure.averages import FEW
from tracer.measure.beyond_cells import AVERAGE_PRECISION, ROC_AUC
from tracer.measure.formula import Expr, number, symbol, total
from tracer.measure.metric import Metric, Undefined
from tracer.measure.registry import ACTUAL_NEGATIVE, ACTUAL_POSITIVE, PRECISION, RECALL
from tracer.measure.results import Convention, Result, along, measure
from tracer.numbers import Amount, Floats, Mask, whole_if_possible

AREAS = {metric.key: metric.name for metric in (ROC_AUC, AVERAGE_PRECISION)}
_EXACT = 2_000  # terms; a longer step sum is added in floating point


class Pairs(NamedTuple):
    """Of all positive-negative pairs: those where the positive scores higher, and the ties."""

    right: Amount
    tied: Amount
    every: Amount


def pairs(trace: ThresholdTrace) -> Pairs:
    """With weights, a pair counts as the product of its two."""
    new_negatives = np.diff(trace.fp)
    right = int(new_negatives @ trace.tp[:-1])
    tied = int(new_negatives @ trace.tp[1:]) - right
    every = int(trace.tp[-1]) * int(trace.fp[-1])
    return Pairs._make(whole_if_possible(n * trace.amount(1) ** 2) for n in (right, tied, every))


def roc_auc(trace: ThresholdTrace) -> Result:
    """The share of pairs ranked correctly, a tie counting half. One class gives no value."""
    if trace.unranked:
        return Result(None, defined=False, lacks=("the ranks of the items never returned",))
    right, tied, every = pairs(trace)
    values = {
        "right": right,
        "tied": tied,
        "positives": trace.positives,
        "negatives": trace.negatives,
    }
    top = symbol("right") + symbol("tied") / 2 if tied else symbol("right")
    formula = top / (symbol("positives") * symbol("negatives"))
    halves = 2 if tied % 2 == 1 else 1
    fraction = number((right + Fraction(tied, 2)) * halves) / number(halves * every)
    forms = (formula, formula.substituted(values), fraction)
    if not every:
        empty = ACTUAL_NEGATIVE if trace.positives else ACTUAL_POSITIVE
        return Result(None, forms, defined=False, guarded=True, empty=(empty,))
    return Result(fraction.evaluate(), forms)


def roc_slice(trace: ThresholdTrace, point: int) -> Expr:
    """Width times mean height of the area that a point adds under the ROC curve."""
    before, after = trace.counts(point - 1), trace.counts(point)
    height = number(after.tp) / number(trace.positives)
    if after.tp != before.tp:
        height = (number(before.tp) / number(trace.positives) + height) / 2
    return number(after.fp - before.fp) / number(trace.negatives) * height


def pr_slice(trace: ThresholdTrace, point: int) -> Expr:
    """The recall gained at a point, times the precision there."""
    after = trace.counts(point)
    recall_gained = number(gained(trace.counts(point - 1), after).tp) / number(trace.positives)
    return recall_gained * (number(after.tp) / number(after.tp + after.fp))


def roc_area(trace: ThresholdTrace) -> Fraction:
    """The area under the ROC curve, by trapezoids."""
    doubled = int(np.diff(trace.fp) @ (trace.tp[1:] + trace.tp[:-1]))
    return Fraction(doubled, 2 * int(trace.tp[-1]) * int(trace.fp[-1]))


def average_precision(trace: ThresholdTrace, convention: Convention) -> Result:
    """The step sum: no straight lines are drawn between points."""
    if not trace.positives:
        fill = convention.fill(Undefined.ZERO)
        return Result(fill, defined=False, guarded=True, empty=(ACTUAL_POSITIVE,))
    gains = np.flatnonzero(trace.tp[1:] != trace.tp[:-1]) + 1
    if len(gains) > (FEW if trace.weights else _EXACT):
        tp, fp = trace.tp[gains], trace.fp[gains]
        recall_gained = np.diff(tp, prepend=0) / (tp[-1] + trace.unranked)
        return Result(Fraction(float((recall_gained * (tp / (tp + fp))).sum())))
    if len(gains) > FEW:
        tp, called = trace.tp[gains], (trace.tp + trace.fp)[gains].tolist()
        shared, tops = math.lcm(*called), (np.diff(tp, prepend=0) * tp).tolist()
        top = sum(each * (shared // size) for each, size in zip(tops, called))
        return Result(Fraction(top, shared) / trace.positives)
    steps = total([pr_slice(trace, int(point)) for point in gains] or [0])
    return Result(steps.evaluate(), (steps,))


def _first_best(values: Floats, exactly: Callable[[int], Fraction]) -> int | None:
    """The place of the largest value; of equals, the one with the highest threshold.

    Floating point finds the few that could be largest, and exact arithmetic decides among them.
    """
    if np.isnan(values).all():
        return None
    near = values >= np.nanmax(values) - 1e-12 * np.nanmax(np.abs(values))
    return int(max(np.flatnonzero(near)[:100].tolist(), key=exactly))


def best_score(trace: ThresholdTrace, metric: Metric, among: Mask | bool = True) -> int | None:
    """The best point at which some row is called positive."""
    values = np.where(among, along(metric, trace.columns()), np.nan)
    values[0] = np.nan
    return _first_best(values, lambda at: measure(metric, trace.counts(at)).exact or Fraction())


def best_precision(trace: ThresholdTrace, min_recall: Fraction) -> int | None:
    enough = trace.tp >= math.ceil(min_recall * (int(trace.tp[-1]) + trace.unranked))
    return best_score(trace, PRECISION, enough) if trace.positives else None


def best_recall(trace: ThresholdTrace, min_precision: Fraction) -> int | None:
    called = np.maximum(trace.tp + trace.fp, 1)
    return best_score(trace, RECALL, np.asarray(trace.tp / called >= float(min_precision)))


def as_precise(trace: ThresholdTrace, point: int) -> int:
    """The last point whose precision is no lower than this one's, and so has the most recall."""
    tp, fp = trace.tp[point], trace.fp[point]
    return int(np.flatnonzero(trace.tp * fp >= trace.fp * tp)[-1])


def least_cost(trace: ThresholdTrace, cost: Metric) -> int:
    """The cheapest point of the curve, which may be to call no row positive."""
    savings = np.broadcast_to(-along(cost, trace.columns()), len(trace.tp))
    return (
        _first_best(savings, lambda at: -(measure(cost, trace.counts(at)).exact or Fraction())) or 0
    )
