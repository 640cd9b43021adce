"""Metrics over several classes: the three averages, and those of the whole matrix."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from tracer.count.cells import Counts, added
from tracer.measure.formula import Expr, approximately, number, symbol, total
from tracer.measure.metric import Metric
from tracer.measure.registry import CALLED, CROSS, RIGHT, ROWS, TRUE
from tracer.measure.results import Convention, Result, measure
from tracer.numbers import Amount, whole_if_possible

AVERAGES = ("micro", "macro", "weighted")
FEW = 12  # classes; beyond this, a sum is shown by its total and a matrix by its worst cells


def support(counts: Counts) -> Amount:
    return whole_if_possible(counts.tp + counts.fn)


def pooled(classes: Sequence[Counts]) -> Counts:
    return reduce(added, classes)


def per_class(metric: Metric, classes: Sequence[Counts], convention: Convention) -> list[Result]:
    """Each class's result. Classes with equal counts share one, which keeps 100,000 quick."""
    results = {counts: measure(metric, counts, convention) for counts in set(classes)}
    return [results[counts] for counts in classes]


def average(
    kind: str,
    metric: Metric,
    classes: Sequence[Counts],
    convention: Convention,
    parts: Sequence[Result] = (),
    over: str = "classes",
) -> Result:
    """`parts` are the classes' own results, if they are already measured."""
    if kind == "micro":
        return measure(metric, pooled(classes), convention)
    parts = parts or per_class(metric, classes, convention)
    if kind == "weighted":
        return mean(parts, [*map(support, classes)])
    return mean(parts, over=over)


def mean(
    parts: Sequence[Result], weights: Sequence[Amount] | None = None, over: str = "classes"
) -> Result:
    """As scikit-learn: a nan part leaves with its weight, and weights that sum to 0 are equal."""
    guarded = any(part.guarded for part in parts)
    kept = [(w, p) for w, p in zip(weights or [1] * len(parts), parts) if p.exact is not None]
    if not kept:
        return Result(None, defined=False, guarded=True)
    if not any(weight for weight, _ in kept):
        return replace(mean(parts), guarded=True)
    votes = sum(weight for weight, _ in kept)
    tops = Counter[int]()  # by denominator, so that few fractions need adding
    for weight, part in kept:
        numerator, denominator = (part.exact or Fraction()).as_integer_ratio()
        tops[denominator * weight.denominator] += weight.numerator * numerator
    top = Fraction(sum(Fraction(above, below) for below, above in tops.items()))
    if len(kept) > FEW:
        name = f"sum over the {over}"
        name = "sum of support x value" if weights and over == "classes" else name
        forms = [symbol(name) / number(votes), approximately(top) / number(votes)]
    else:
        terms = [_term(p) if weights is None else number(w) * _term(p) for w, p in kept]
        bottom = number(votes) if weights is None else total(number(w) for w, _ in kept)
        forms = [total(terms) / bottom]
        if votes.denominator == 1 and top.denominator * votes < 10**6:
            forms.append(number(top.numerator) / number(top.denominator * votes))
    return Result(top / votes, tuple(forms), guarded=guarded)


def standard_deviation(parts: Sequence[Result]) -> float | None:
    """That of a sample, over the parts that their mean uses."""
    values = [part.value for part in parts if part.exact is not None]
    return statistics.stdev(values) if len(values) > 1 else None


def _term(part: Result) -> Expr:
    if not part.defined:
        return number(part.exact or 0, "*")
    plain = part.forms and part.forms[-1].is_quotient
    return part.forms[-1] if plain else approximately(part.exact or Fraction())


def overall(metric: Metric, classes: Sequence[Counts], convention: Convention) -> Result:
    """A metric of the whole matrix. A mean leaves out any class that is only predicted."""
    if metric.mean_of:
        result = mean(per_class(metric.mean_of, [*filter(support, classes)], Convention.NAN))
        return replace(result, guarded=any(c.fp and not support(c) for c in classes))
    true, called = [*map(support, classes)], [counts.tp + counts.fp for counts in classes]
    totals = {
        RIGHT.symbol: sum(counts.tp for counts in classes),
        ROWS.symbol: sum(true),
        CROSS.symbol: sum(t * p for t, p in zip(true, called)),
        CALLED.symbol: sum(p * p for p in called),
        TRUE.symbol: sum(t * t for t in true),
    }
    return measure(metric.overall or metric, totals, convention)
