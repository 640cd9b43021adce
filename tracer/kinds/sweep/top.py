"""What the highest scores catch: precision, recall and lift in the top rows."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tracer.analysis import Statistic
from tracer.count.cells import Counts, gained
from tracer.count.thresholds import ThresholdTrace
from tracer.measure.averages import support
from tracer.measure.beyond_cells import LIFT, OF_RANKS
from tracer.measure.formula import Expr, number, symbol
from tracer.measure.metric import Metric, Undefined
from tracer.measure.registry import PRECISION, RECALL
from tracer.measure.results import Convention, Result, measure
from tracer.numbers import Amount, whole_if_possible


class Tie(NamedTuple):
    """Rows with one score, which are more than the places that are left for them."""

    above: Counts  # of the rows with higher scores
    rows: int
    positives: int
    places: int

    @property
    def found(self) -> Expr:
        """The positives in the top k, as a mean over every order of the tied rows."""
        return number(self.above.tp) + number(self.places) * (number(self.positives) / self.rows)


class Top(NamedTuple):
    asked: str
    wanted: int  # the rows asked for, before any tie or the end of the list
    rows: int
    point: int  # on the curves, with all the rows that are tied at the cut
    counts: Counts
    metrics: dict[str, Result]
    tie: Tie | None = None  # where tied rows share places

    @property
    def statistics(self) -> list[Statistic]:
        return [
            Statistic(OF_RANKS[key], each, top=self.asked) for key, each in self.metrics.items()
        ]


def top_of(trace: ThresholdTrace, asked: str, convention: Convention, is_a_list: bool) -> Top:
    """A share rounds up to a whole row, and rows tied at the cut all go in.

    But for a group or a ranking, a whole number is k. Precision at k divides by k, even where the
    list is shorter, and rows tied across rank k share the places that are left.
    """
    size, is_a_share = len(trace.actual), "%" in asked
    is_k = is_a_list and not is_a_share
    wanted = math.ceil(Fraction(asked[:-1]) * size / 100) if is_a_share else int(asked)
    point = int((trace.tp + trace.fp).searchsorted(min(wanted, size)))
    counts, tie = trace.counts(point), None
    if is_k and counts.tp + counts.fp > wanted:
        tie = _tie(trace, point, wanted)
        tp = whole_if_possible(tie.found.evaluate())
        fp = wanted - tp
        counts = Counts(tp, fp, trace.positives - tp, trace.negatives - fp)
    rows = int(counts.tp + counts.fp)
    metrics = {metric.key: measure(metric, counts, convention) for metric in (PRECISION, RECALL)}
    name = "precision" if rows >= wanted else "precision of the list"
    metrics["lift"] = _lift(trace, metrics["precision"], convention, name)
    if is_k:
        metrics |= at_k(counts, wanted, convention)
    return Top(asked, wanted, rows, point, counts, metrics, tie)


def _tie(trace: ThresholdTrace, point: int, k: int) -> Tie:
    above = trace.counts(point - 1)
    tied = gained(above, trace.counts(point))
    return Tie(above, int(tied.tp + tied.fp), int(tied.tp), int(k - above.tp - above.fp))


def at_k(counts: Counts, k: int, convention: Convention) -> dict[str, Result]:
    """Precision and recall of the top k, in the words of a ranking."""

    def found_over(metric: Metric, name: str, bottom: Amount) -> Result:
        result, filled = measure(metric, counts, convention), number(counts.tp) / number(bottom)
        exact = filled.evaluate() if bottom else result.exact
        return replace(result, exact=exact, forms=(symbol("found") / symbol(name), filled))

    recall = found_over(RECALL, "all relevant", support(counts))
    return {"precision": found_over(PRECISION, "k", k), "recall": recall}


def _lift(trace: ThresholdTrace, precision: Result, convention: Convention, name: str) -> Result:
    formula = LIFT.formula.substituted({"precision": symbol(name)})
    if trace.unranked:
        return Result(None, (formula,), defined=False, lacks=("the number of items in all",))
    prevalence = number(trace.positives) / len(trace.actual)
    filled = LIFT.formula.substituted({"precision": precision.forms[-1], "prevalence": prevalence})
    if not trace.positives:
        return Result(
            convention.fill(Undefined.ZERO), (formula, filled), defined=False, guarded=True
        )
    return Result(filled.evaluate(), (formula, filled))
