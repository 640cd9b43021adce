"""What the binary counts add up to: the table of results, and the remarks that the data earns."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tracer.errors import several
from tracer.explain.blocks import Grid, Working
from tracer.explain.words import Sentence, Words, joined, say, series
from tracer.explain.working import measured, shown, sides_of, why_empty
from tracer.measure.analysis import Binary
from tracer.measure.averages import harmonic_mean
from tracer.measure.formula import symbol
from tracer.measure.metrics import HEADLINE, Metric
from tracer.measure.rounding import decimal


def matrix_text(analysis: Binary) -> Sentence:
    counts = analysis.counts
    right = f"{counts.tp + counts.tn:,} of {several(sum(counts), 'row')} right"
    errors = (
        f"It made {several(counts.fp, 'false alarm')} (FP, type I error) and "
        f"{several(counts.fn, 'miss', 'misses')} (FN, type II error)."
    )
    if analysis.negative is not None or analysis.table is None:
        return say(f"The model got {right}. {errors}")
    return sides_of(analysis).say(
        "Asked only whether a row is {pos}, the model got {}. {} A mix-up between two other "
        "classes is a TN here.",
        right,
        errors,
    )


def headline(analysis: Binary, metrics: Sequence[Metric] = HEADLINE) -> Sentence:
    return series([f"{m.name} {shown(analysis.results[m.key])}" for m in metrics], 12)


def harmonic(analysis: Binary) -> tuple[str, list[Working]]:
    """F1 again, from precision and recall, where that route exists."""
    precision, recall, f1 = (analysis.results[metric.key] for metric in HEADLINE)
    if not analysis.counts.tp:
        cause = "both are 0" if precision.defined and recall.defined else "it needs both defined"
        rescue = " The counts still give a measured 0." if f1.defined else ""
        return (
            f"The harmonic mean of precision and recall has no value here: {cause}.{rescue}",
            [],
        )
    formula = harmonic_mean(symbol("P"), symbol("R"))
    filled = formula.substituted({"P": precision.forms[-1], "R": recall.forms[-1]})
    return (
        "The same number is the harmonic mean of precision (P) and recall (R).",
        [Working("F1", [formula, filled], decimal(filled.evaluate()))],
    )


def results_table(analysis: Binary) -> Grid:
    sides = sides_of(analysis)
    rows: list[list[Words]] = []
    for metric in analysis.metrics:
        result = analysis.results[metric.key]
        guard = say("Guarded: {}.", why_empty(result, sides)) if result.guarded else ""
        question = joined([sides.say(metric.question), guard])
        rows.append([metric.name, result.fraction or "", shown(result), question])
    head = ["metric", "fraction", "value", "the question it answers"]
    return Grid("Results", head, rows, "lrrl", prose=True)


def remarks(analysis: Binary) -> Iterator[Sentence]:
    sides = sides_of(analysis)
    tp, fp, fn, tn = analysis.counts
    rows, right, majority = tp + fp + fn + tn, tp + tn, max(tp + fn, fp + tn)
    if majority < rows and right >= Fraction(4, 5) * rows and right <= majority:
        yield say(
            "An accuracy of {} sounds good, but always saying {} would {} {}, with no model at "
            "all. Judge each class by itself: recall is {}, and specificity, its twin for the "
            "negatives, is {}.",
            shown(analysis.results["accuracy"]),
            sides.pos if tp + fn > fp + tn else sides.neg,
            "also get" if right == majority else "do better and get",
            f"{majority:,} of the {rows:,} rows right",
            shown(analysis.results["recall"]),
            shown(analysis.results["specificity"]),
        )
    (low, smaller), (high, _) = sorted(
        (measured(analysis.results[key]) or 0, key) for key in ("precision", "recall")
    )
    if low > 0 and high >= 3 * low and high - low >= Fraction(3, 10):
        yield say(
            "Precision ({}) and recall ({}) are far apart, so F1 ({}) sits near the smaller, {}. "
            "Their plain mean, {}, would hide the weak side.",
            *(shown(analysis.results[metric.key]) for metric in HEADLINE),
            smaller,
            decimal((low + high) / 2),
        )
