"""What the highest scores catch: precision, recall and lift in the top rows."""

import math
from fractions import Fraction
from typing import NamedTuple

from tracer.count.cells import Counts
from tracer.count.thresholds import ThresholdTrace
from tracer.measure.beyond_cells import LIFT
from tracer.measure.formula import number, symbol
from tracer.measure.metric import Undefined
from tracer.measure.registry import PRECISION, RECALL
from tracer.measure.results import Convention, Result, measure


class Top(NamedTuple):
    asked: str
    wanted: int  # the rows asked for, before any tie or the end of the list
    rows: int
    counts: Counts
    metrics: dict[str, Result]


def top_of(trace: ThresholdTrace, asked: str, convention: Convention, at_k: bool) -> Top:
    """A share rounds up to a whole row, and rows tied at the cut all go in.

    Precision `at_k` divides by the rows asked for, even where the list is shorter.
    """
    size = len(trace.actual)
    wanted = math.ceil(Fraction(asked[:-1]) * size / 100) if "%" in asked else int(asked)
    counts = trace.counts(int((trace.tp + trace.fp).searchsorted(min(wanted, size))))
    rows = int(counts.tp + counts.fp)
    precision, recall = (measure(metric, counts, convention) for metric in (PRECISION, RECALL))
    lift = _lift(
        trace, precision, convention, "precision" if rows >= wanted else "precision of the list"
    )
    if at_k and rows <= wanted:
        over_k = number(counts.tp) / wanted
        precision = Result(over_k.evaluate(), (symbol("found") / symbol("k"), over_k))
    metrics = {"precision": precision, "recall": recall, "lift": lift}
    return Top(asked, wanted, rows, counts, metrics)


def _lift(trace: ThresholdTrace, precision: Result, convention: Convention, name: str) -> Result:
    formula = LIFT.formula.substituted({"precision": symbol(name)})
    if trace.unranked:
        return Result(None, (formula,), defined=False, lacks=("the number of items in all",))
    prevalence = number(trace.positives) / len(trace.actual)
    filled = LIFT.formula.substituted({"precision": precision.forms[-1], "prevalence": prevalence})
    if not trace.positives:
        return Result(convention.fill(Undefined.ZERO), (formula, filled), False, True)
    return Result(filled.evaluate(), (formula, filled))
