"""The pictures of a binary trace: the harmonic mean, and accuracy as a field of dots."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from tracer.explain.blocks import Mark, Plot, Point
from tracer.explain.dots import field_of_dots
from tracer.explain.figures import UNIT_TICKS, box, two_by_two
from tracer.explain.lettering import placed
from tracer.explain.matrix_plot import matrix_plot
from tracer.explain.words import Words, joined, say
from tracer.explain.working import quotient, shown, sides_of
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.scenery import RowScenery
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, FBETA, PRECISION, RECALL
from tracer.measure.rounding import decimal

TERMS = {PRECISION.key: "first", RECALL.key: "second", F1.key: "third", FBETA.key: "fourth"}
BAR = 0.2  # the width of precision's bar, on the left, and of recall's, on the right
_TOP = 0.9  # the height of 1, which leaves room for a label
_ASPECT = 1.6
_DOTS = 200


def has_harmonic(analysis: Binary) -> bool:
    """Whether precision and recall are both above 0, as the harmonic mean needs."""
    return analysis.cells.keys() >= F1.reads and analysis.cells["TP"] > 0


def harmonic(analysis: Binary, metric: Metric = F1) -> Plot:
    """A slope joins the two bars. Their plain mean is halfway along, and F1 is further down.

    The diagonals between the bars cross at P x R / (P + R), which is half of F1.
    """
    precision, recall, score = (analysis.results[m.key] for m in (PRECISION, RECALL, metric))
    p, r, f = (result.exact or Fraction() for result in (precision, recall, score))
    tone, mean = TERMS.get(metric.key, "fourth"), (p + r) / 2
    spot, middle = _on_the_slope(p, r, f), _on_the_slope(p, r, mean)
    names = [analysis.named(each).name for each in (PRECISION, RECALL)]
    marks = [*_bars(p, r), *_pole(spot, tone), Mark("dot", [middle], "ink hollow mean", size=5)]
    for key, x, height in (("precision", BAR / 2, p), ("recall", 1 - BAR / 2, r)):
        text, term = shown(analysis.results[key]), TERMS[key]
        marks.append(Mark("label", [(x, _height(height) + 0.025)], term, text=text, term=term))
    legend: list[tuple[str, Words]] = []
    if metric.key == F1.key:
        for line in ([(BAR, _height(p)), (1 - BAR, 0)], [(BAR, 0), (1 - BAR, _height(r))]):
            marks.append(Mark("line", line, "chance"))
        marks.append(Mark("dot", [(spot[0], spot[1] / 2)], "soft", size=3.5))
        legend = [("chance", "the diagonals cross at half of F1")]
    labels = [
        Mark("label", [spot], tone, text=f"{metric.name} {shown(score)}", term=tone),
        Mark("label", [middle], "quiet", text=f"plain mean {decimal(mean)}"),
    ]
    marks += placed(labels, _ASPECT, [*_in_the_way(p, r, spot)])
    alt = say(
        "Two bars show {} {} and {} {}. On the slope between them, {} is at {}, and the plain "
        "mean is at {}.",
        *(names[0], shown(precision), names[1], shown(recall)),
        *(metric.name, shown(score), decimal(mean)),
    )
    return replace(_frame(analysis, metric, marks), legend=legend, alt=alt)


def live_harmonic(analysis: Binary, with_beta: bool) -> Plot:
    """What if moves these marks. It lists the numbers beside them."""
    level, middle = Fraction(1, 2), (0.5, _TOP / 2)
    scores = [FBETA, F1] if with_beta else [F1]
    marks = _bars(level, level)
    for metric, radius in zip(scores[::-1], (7, 4)):
        marks += _pole(middle, TERMS[metric.key], radius)
    marks.append(Mark("dot", [middle], "ink outline mean", size=5))
    legend = [(f"{TERMS[m.key]} score", m.name) for m in scores[::-1]]
    alt = "Precision and recall as two bars, with F1 and the plain mean on the slope between them."
    plot = _frame(analysis, F1, marks)
    return replace(plot, legend=[*legend, ("ink outline mean", "plain mean")], alt=alt)


def _frame(analysis: Binary, metric: Metric, marks: list[Mark]) -> Plot:
    left, right = (analysis.named(each).name for each in (PRECISION, RECALL))
    title = f"{metric.name} is between {left} and {right}"
    x_ticks = [(BAR / 2, left), (1 - BAR / 2, right)]
    y_ticks = [(at * _TOP, text) for at, text in UNIT_TICKS]
    return Plot("harmonic", title, "", x_ticks, "", y_ticks, marks, aspect=_ASPECT)


def _height(value: Fraction) -> float:
    return float(value) * _TOP


def _on_the_slope(precision: Fraction, recall: Fraction, value: Fraction) -> Point:
    along = 0.5 if precision == recall else float((value - precision) / (recall - precision))
    return BAR + along * (1 - 2 * BAR), _height(value)


def _bars(precision: Fraction, recall: Fraction) -> list[Mark]:
    left, right = _height(precision), _height(recall)
    return [
        Mark("area", box(0, BAR, 0, left), "first bar", term="first"),
        Mark("area", box(1 - BAR, 1, 0, right), "second bar", term="second"),
        Mark("line", [(BAR, left), (1 - BAR, right)], "ink thin slope"),
    ]


def _pole(top: Point, tone: str, radius: float = 7) -> list[Mark]:
    return [
        Mark("line", [(top[0], 0), top], f"{tone} solid pole", term=tone, size=radius / 2),
        Mark("dot", [top], f"{tone} score", term=tone, size=radius),
    ]


def _in_the_way(precision: Fraction, recall: Fraction, spot: Point) -> Iterator[Point]:
    """Points along the slope, the pole and the bars, which a label should keep off."""
    for step in range(21):
        part = step / 20
        yield BAR + part * (1 - 2 * BAR), _height(precision + (recall - precision) * step / 20)
        yield spot[0], part * spot[1]
        for x, value in ((BAR, precision), (1 - BAR, recall)):
            yield x, part * _height(value)
        for x, value in ((part * BAR, precision), (1 - part * BAR, recall)):
            yield x, _height(value) + 0.05


def has_dots(analysis: Binary) -> bool:
    return analysis.complete and any(analysis.counts)


def dots(analysis: Binary) -> Plot:
    accuracy = shown(analysis.results["accuracy"])
    title = joined([f"Accuracy is {accuracy}.", "The errors are hollow."])
    sides, (tp, fp, fn, tn) = sides_of(analysis), analysis.counts
    field = field_of_dots(analysis.counts, sides, title, _DOTS)
    larger = sides.pos if tp + fn > fp + tn else sides.neg
    share = Fraction(max(tp + fn, fp + tn), tp + fp + fn + tn)
    baseline = say("Always predicting {} has accuracy {}.", larger, decimal(share))
    alt = joined([title, field.alt, baseline])
    return replace(field, legend=[*field.legend, ("", baseline)], alt=alt)


def outlined(analysis: Binary, metric: Metric) -> Plot:
    """The matrix with a denominator outlined, and the fraction that it gives."""
    sides, result = sides_of(analysis), analysis.results[metric.key]
    matrix = two_by_two(analysis.cells, sides, RowScenery(analysis).tokens(), inside=metric.reads)
    plot, named = matrix_plot(matrix), analysis.named(metric)
    steps = [named.name, str(metric.formula), quotient(result), shown(result)]
    sums = " = ".join(filter(None, steps)) if result.defined else f"{named.name} is undefined"
    legend = [("", sums), ("", "The outlined cells are the denominator.")]
    alt = joined([plot.alt, say("The denominator is outlined: {}.", sums)])
    return replace(plot, name=metric.key, title=named.title, legend=legend, alt=alt)
