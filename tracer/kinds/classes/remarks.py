"""Remarks on multiclass results. Each is checked on the data, and made only when true."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from tracer.explain.words import Sentence, capital, is_are, joined, more, noun, say, series
from tracer.explain.working import shown
from tracer.kinds.classes.analysis import Multiclass
from tracer.measure.averages import support
from tracer.measure.formula import number
from tracer.measure.registry import HEADLINE, RECALL, harmonic_mean
from tracer.measure.results import Result
from tracer.measure.rounding import decimal, rounded


def general_remarks(analysis: Multiclass) -> Iterator[Sentence]:
    """What is true of the averages of any data."""
    if {*HEADLINE} <= {*analysis.worked}:
        yield from map(more, _on_averages(analysis))


def remarks(analysis: Multiclass) -> Iterator[Sentence]:
    """Each is made only of metrics that are in the report."""
    if {*HEADLINE} <= {*analysis.worked}:
        yield from _on_one_sided_classes(analysis)
    if RECALL in analysis.worked and not analysis.weighted:
        yield from _on_hidden_failure(analysis)


def _on_one_sided_classes(analysis: Multiclass) -> Iterator[Sentence]:
    classes = list(zip(analysis.names, analysis.counts))
    if never := [noun(name) for name, c in classes if c.fn and not c.tp + c.fp]:
        yield say(
            "The model never predicted {}. For such a class, precision is undefined, and recall "
            "and F1 are 0.",
            series(never),
        )
    no_vote = " With a support of 0, such a class does not count in the weighted average."
    voting = all(  # where no class has support to vote with, the votes are equal instead
        any(support(c) and part.exact is not None for c, part in zip(analysis.counts, parts))
        for parts in analysis.per_class.values()
    )
    if only := [noun(name) for name, c in classes if c.fp and not support(c)]:
        yield say(
            "{} {} predicted, but never the actual class. For such a class, recall is undefined.{}",
            capital(series(only)),
            is_are(len(only)),
            no_vote if voting else "",
        )


def _three(results: Mapping[str, Result]) -> list[Fraction]:
    """Precision, recall and F1, or nothing if one has no value."""
    values = [results[key].exact for key in ("precision", "recall", "f1") if results[key].defined]
    return [value for value in values if value is not None] if len(values) == 3 else []


def _on_averages(analysis: Multiclass) -> Iterator[Sentence]:
    accuracy = analysis.results["accuracy"]
    micro, macro, weighted = (analysis.averages[kind] for kind in ("micro", "macro", "weighted"))
    if not analysis.left_out and set(_three(micro)) == {accuracy.exact}:
        yield say(
            f"Micro precision, recall and F1 all equal accuracy, {shown(accuracy)}. Each wrong row "
            "adds one FP and one FN, so both denominators equal the number of rows."
        )
    if not analysis.left_out and weighted["recall"].exact == accuracy.exact:
        yield say(
            f"Weighted recall equals accuracy, {shown(accuracy)}. Multiplying each recall by its "
            "support cancels its denominator. What is left is the correct rows divided by all the "
            "rows."
        )
    if values := _three(weighted):
        p, r, f1 = map(rounded, values)
        if not min(p, r) <= f1 <= max(p, r):
            yield say(
                "Weighted F1 ({}) is not between weighted precision ({}) and weighted recall "
                "({}). It is an average of the classes' own F1 values. It is not worked out from "
                "those two numbers.",
                *(shown(weighted[key]) for key in ("f1", "precision", "recall")),
            )
    if (values := _three(macro)) and any(values[:2]):
        rival = harmonic_mean(*map(number, values[:2])).evaluate()
        if rounded(rival) != rounded(values[2]):
            yield say(
                f"Macro F1 ({shown(macro['f1'])}) is not the harmonic mean of macro precision and "
                f"macro recall ({decimal(rival)}). It is the mean of the classes' own F1 values. "
                "Books use both definitions, so say which one you use."
            )


def _on_hidden_failure(analysis: Multiclass) -> Iterator[Sentence]:
    """A class with most of the rows does well, while one a quarter its size mostly fails."""
    rows, accuracy = analysis.confusion.total, analysis.results["accuracy"]
    classes = list(zip(analysis.names, analysis.counts))
    big, most = max(classes, key=lambda pair: support(pair[1]))
    failing = [(name, c) for name, c in classes if c.tp < c.fn and 4 * support(c) <= support(most)]
    if failing and 2 * support(most) > rows and most.tp >= 4 * most.fn and accuracy.value >= 0.75:
        rare, counts = min(failing, key=lambda pair: pair[1].tp / support(pair[1]))
        macro = analysis.averages["macro"]["recall"]
        lower = macro.value <= accuracy.value - 0.05
        text = "Class imbalance hides a problem. Accuracy is {} because {} has {} of the {} rows."
        cause = say(text, shown(accuracy), noun(big), support(most), rows)
        failure = say(
            "But for {}, the model finds {} of {}.", noun(rare), counts.tp, support(counts)
        )
        yield joined(
            [cause, failure, f"Macro recall, {shown(macro)}, shows the problem." if lower else ""]
        )
