"""The pictures of a binary trace: the harmonic mean, and accuracy as a field of dots."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from tracer.explain.blocks import Axis, Mark, Plot, Point
from tracer.explain.dots import field_of_dots
from tracer.explain.figures import box, two_by_two, unit_axis
from tracer.explain.lettering import AREA, text_width
from tracer.explain.matrix_plot import matrix_plot
from tracer.explain.words import joined, say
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
_LINE = 17 * _ASPECT / AREA  # the height of a line of text
_DOTS = 200


def has_harmonic(analysis: Binary) -> bool:
    """Whether precision and recall are both above 0, as the harmonic mean needs."""
    return analysis.cells.keys() >= F1.reads and analysis.cells["TP"] > 0


def harmonic(analysis: Binary, metric: Metric = F1) -> Plot:
    """A slope joins the two bars. Their plain mean is halfway along, and F1 is further down."""
    precision, recall, score = (analysis.results[m.key] for m in (PRECISION, RECALL, metric))
    p, r, f = (result.exact or Fraction() for result in (precision, recall, score))
    tone, mean = TERMS.get(metric.key, "fourth"), (p + r) / 2
    spot, middle = _on_the_slope(p, r, f), _on_the_slope(p, r, mean)
    names = [analysis.named(each).name for each in (PRECISION, RECALL)]
    marks = [*_bars(p, r), *_pole(spot, tone), Mark("dot", [middle], "ink hollow mean", size=5)]
    for key, x, height in (("precision", BAR / 2, p), ("recall", 1 - BAR / 2, r)):
        text, term = shown(analysis.results[key]), TERMS[key]
        marks.append(Mark("label", [(x, _height(height) + 0.025)], term, text=text, term=term))
    side = 1 if spot[0] >= middle[0] else -1  # the two labels point away from each other
    marks += _flag(p, r, spot, side, [metric.name, shown(score)], tone=tone, term=tone)
    marks += _flag(p, r, middle, -side, ["plain mean", decimal(mean)], tone="quiet")
    alt = say(
        "Two bars show {} {} and {} {}. On the slope between them, {} is at {}, and the plain "
        "mean is at {}.",
        *(names[0], shown(precision), names[1], shown(recall)),
        *(metric.name, shown(score), decimal(mean)),
    )
    plot = replace(_frame(analysis, metric, marks), alt=alt)
    if metric.key == F1.key and p != r:
        return replace(plot, title="F1 stays nearer the lower of the two")
    return plot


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
    x = Axis("", [(BAR / 2, left), (1 - BAR / 2, right)])
    return Plot("harmonic", title, marks, x=x, y=unit_axis(high=_TOP), aspect=_ASPECT)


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


def _skyline(precision: Fraction, recall: Fraction, x: float) -> float:
    """The height of what is drawn here: the slope, or a bar with its value on top."""
    left, right = _height(precision), _height(recall)
    if BAR < x < 1 - BAR:
        return left + (right - left) * (x - BAR) / (1 - 2 * BAR)
    return (left if x <= BAR else right) + _LINE


def _flag(
    p: Fraction, r: Fraction, dot: Point, side: int, lines: list[str], tone: str, term: str = ""
) -> Iterator[Mark]:
    """A label tied to its dot by a thin line, and raised over all that is drawn under it."""
    x, wide = dot[0], max(text_width(line, bold=True) for line in lines) / AREA
    foot = 0.05 + max(_skyline(p, r, x + side * wide * part / 10) for part in range(11))
    top = foot + (len(lines) - 0.35) * _LINE
    yield Mark("line", [dot, (x, top)], f"{tone} solid", term=term, size=1)
    aligned = f"{tone} {'start' if side > 0 else 'end'}"
    for at, line in enumerate(reversed(lines)):
        spot = x + side * 0.012, foot + at * _LINE
        yield Mark("label", [spot], aligned, text=line, term=term)


def has_dots(analysis: Binary) -> bool:
    return analysis.complete and any(analysis.counts)


def dots(analysis: Binary) -> Plot:
    accuracy = shown(analysis.results["accuracy"])
    title = f"Accuracy is {accuracy}"
    sides, (tp, fp, fn, tn) = sides_of(analysis), analysis.counts
    field = field_of_dots(analysis.counts, sides, title, _DOTS)
    larger = sides.pos if tp + fn > fp + tn else sides.neg
    share = Fraction(max(tp + fn, fp + tn), tp + fp + fn + tn)
    baseline = say("Always predicting {} has accuracy {}.", larger, decimal(share))
    alt = joined([f"{title}.", field.alt, baseline])
    legend = [*field.legend]
    if any(metric.key == "accuracy" for metric in analysis.listed):
        legend += [("", say("This model has accuracy {}.", accuracy)), ("", baseline)]
    return replace(field, legend=legend, alt=alt)


def outlined(analysis: Binary, metric: Metric) -> Plot:
    """The matrix with a denominator outlined, and the fraction that it gives."""
    sides, result = sides_of(analysis), analysis.results[metric.key]
    matrix = two_by_two(analysis.cells, sides, RowScenery(analysis).tokens(), inside=metric.reads)
    plot, named = matrix_plot(matrix), analysis.named(metric)
    steps = [named.name, str(metric.formula), quotient(result), shown(result)]
    sums = " = ".join(filter(None, steps)) if result.defined else f"{named.name} is undefined"
    legend = [("", sums), ("", "The outlined cells are the denominator."), *plot.legend]
    alt = joined([plot.alt, say("The denominator is outlined: {}.", sums)])
    return replace(plot, name=metric.key, title=named.title, legend=legend, alt=alt)
