"""The areas under the ROC and precision-recall curves, and the choice of a threshold."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tracer.count.thresholds import ThresholdTrace
from tracer.measure.averages import FEW
from tracer.measure.formula import Expr, number, symbol, total
from tracer.measure.metrics import ACTUAL_NEGATIVE, ACTUAL_POSITIVE, PRECISION, RECALL, Metric
from tracer.measure.results import Convention, Result, along
from tracer.read.columns import Floats, Mask

_EXACT = 2_000  # terms; a longer step sum is added in floating point


class Pairs(NamedTuple):
    """Of all positive-negative pairs: those where the positive scores higher, and the ties."""

    right: int
    tied: int
    every: int


def pairs(trace: ThresholdTrace) -> Pairs:
    new_negatives = np.diff(trace.fp)
    right = int(new_negatives @ trace.tp[:-1])
    tied = int(new_negatives @ trace.tp[1:]) - right
    return Pairs(right, tied, trace.positives * trace.negatives)


def roc_auc(trace: ThresholdTrace) -> Result:
    """The share of pairs ranked correctly, a tie counting half. One class gives no value."""
    right, tied, every = pairs(trace)
    values = {
        "right": right,
        "tied": tied,
        "positives": trace.positives,
        "negatives": trace.negatives,
    }
    top = symbol("right") + symbol("tied") / 2 if tied else symbol("right")
    formula = top / (symbol("positives") * symbol("negatives"))
    halves = 1 + tied % 2
    fraction = number((2 * right + tied) * halves // 2) / (halves * every)
    forms = (formula, formula.substituted(values), fraction)
    if not every:
        empty = ACTUAL_NEGATIVE if trace.positives else ACTUAL_POSITIVE
        return Result(None, forms, defined=False, guarded=True, empty=(empty,))
    return Result(fraction.evaluate(), forms)


def roc_slice(trace: ThresholdTrace, point: int) -> Expr:
    """Width times mean height of the area that a point adds under the ROC curve."""
    before, after = trace.counts(point - 1), trace.counts(point)
    height = number(after.tp) / trace.positives
    if after.tp != before.tp:
        height = (number(before.tp) / trace.positives + height) / 2
    return number(after.fp - before.fp) / trace.negatives * height


def pr_slice(trace: ThresholdTrace, point: int) -> Expr:
    """The recall gained at a point, times the precision there."""
    before, after = trace.counts(point - 1), trace.counts(point)
    return (
        number(after.tp - before.tp) / trace.positives * (number(after.tp) / (after.tp + after.fp))
    )


def roc_area(trace: ThresholdTrace) -> Fraction:
    """The area under the ROC curve, by trapezoids."""
    doubled = int(np.diff(trace.fp) @ (trace.tp[1:] + trace.tp[:-1]))
    return Fraction(doubled, 2 * trace.positives * trace.negatives)


def average_precision(trace: ThresholdTrace, convention: Convention) -> Result:
    """The step sum: no straight lines are drawn between points."""
    if not trace.positives:
        return Result(convention.fill(False), (), False, True, (ACTUAL_POSITIVE,))
    gains = np.flatnonzero(trace.tp[1:] != trace.tp[:-1]) + 1
    if len(gains) > _EXACT:
        tp = trace.tp[gains]
        weighted = np.diff(tp, prepend=0) * (tp / (tp + trace.fp[gains]))
        return Result(Fraction(weighted.sum()) / trace.positives)
    steps = total(pr_slice(trace, int(point)) for point in gains)
    return Result(steps.evaluate(), (steps,) if len(gains) <= FEW else ())


def _first_best(values: Floats) -> int | None:
    """The place of the largest value; of equals, the one with the highest threshold."""
    if np.isnan(values).all():
        return None
    best = np.nanmax(values)
    return int(np.argmax(values >= best - 1e-15 * abs(best)))


def best_score(trace: ThresholdTrace, metric: Metric, among: Mask | bool = True) -> int | None:
    """The best point at which some row is called positive."""
    values = np.where(among, along(metric, trace.columns()), np.nan)
    values[0] = np.nan
    return _first_best(values)


def best_precision(trace: ThresholdTrace, min_recall: Fraction) -> int | None:
    enough = trace.tp >= math.ceil(min_recall * trace.positives)
    return best_score(trace, PRECISION, enough) if trace.positives else None


def best_recall(trace: ThresholdTrace, min_precision: Fraction) -> int | None:
    return best_score(trace, RECALL, along(PRECISION, trace.columns()) >= float(min_precision))


def least_cost(trace: ThresholdTrace, per_fp: Fraction, per_fn: Fraction) -> int:
    """The cheapest point of the curve, which may be to call no row positive."""
    _, fp, fn, _ = trace.columns()
    return _first_best(-(fp * float(per_fp) + fn * float(per_fn))) or 0
