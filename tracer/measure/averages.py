"""Metrics over several classes: the three averages, and those of the whole matrix."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from tracer.count.cells import Counts, added
from tracer.measure.formula import Expr, approximately, number, sqrt, squared, symbol, total
from tracer.measure.metrics import RECALL, Metric
from tracer.measure.results import Convention, Result, measure, worked

AVERAGES = ("micro", "macro", "weighted")
FEW = 12  # classes; beyond this, a sum is shown by its total and a matrix by its worst cells


def support(counts: Counts) -> int:
    return counts.tp + counts.fn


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
) -> Result:
    """`parts` are the classes' own results, if they are already measured."""
    if kind == "micro":
        return measure(metric, pooled(classes), convention)
    weights = [*map(support, classes)] if kind == "weighted" else None
    return mean(parts or per_class(metric, classes, convention), weights)


def mean(parts: Sequence[Result], weights: Sequence[int] | None = None) -> Result:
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
        numerator, denominator = (part.exact or 0).as_integer_ratio()
        tops[denominator] += weight * numerator
    top = Fraction(sum(Fraction(above, below) for below, above in tops.items()))
    if len(kept) > FEW:
        name = "sum over the classes" if weights is None else "sum of support x value"
        forms = (symbol(name) / votes, approximately(top) / votes)
    else:
        terms = [_term(p) if weights is None else number(w) * _term(p) for w, p in kept]
        bottom = number(votes) if weights is None else total(weight for weight, _ in kept)
        forms = (total(terms) / bottom, number(top.numerator) / (top.denominator * votes))
    legible = len(kept) > FEW or top.denominator * votes < 10**6
    return Result(top / votes, forms if legible else forms[:1], guarded=guarded)


def _term(part: Result) -> Expr:
    return part.forms[-1] if part.defined else number(part.exact or 0, "*")


def accuracy(classes: Sequence[Counts]) -> Result:
    right, rows = sum(counts.tp for counts in classes), sum(classes[0])
    return Result(Fraction(right, rows), (symbol("right") / symbol("rows"), number(right) / rows))


def balanced_accuracy(classes: Sequence[Counts]) -> Result:
    """The mean recall of the classes that really occur. One only predicted is left out."""
    result = mean(per_class(RECALL, [c for c in classes if support(c)], Convention.NAN))
    return replace(result, guarded=any(c.fp and not support(c) for c in classes))


def mcc(classes: Sequence[Counts], convention: Convention) -> Result:
    """With t and p for each class's true and predicted totals."""
    true, called = [*map(support, classes)], [counts.tp + counts.fp for counts in classes]
    values = {
        "right": sum(counts.tp for counts in classes),
        "rows": sum(true),
        "sum(t x p)": sum(t * p for t, p in zip(true, called)),
        "sum(p^2)": sum(p * p for p in called),
        "sum(t^2)": sum(t * t for t in true),
    }
    right, rows, cross, of_called, of_true = map(symbol, values)
    formula = (right * rows - cross) / sqrt((squared(rows) - of_called) * (squared(rows) - of_true))
    forms = worked(formula, formula.substituted(values))
    if values["rows"] in (max(true), max(called)):
        return Result(convention.fill(False), forms, defined=False, guarded=True)
    return Result(forms[-1].evaluate(), forms)


def harmonic_mean(p: Expr, r: Expr) -> Expr:
    return 2 * p * r / (p + r)
