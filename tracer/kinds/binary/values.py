"""The values of one class against the rest."""

from collections.abc import Iterator
from functools import partial

from tracer.count.cells import CELLS
from tracer.errors import InputError
from tracer.explain.blocks import Panel, Paragraph
from tracer.explain.group_values import mean_values
from tracer.explain.roles import sizes_of_sides, two_sides
from tracer.explain.values import Value, Values, count_value
from tracer.explain.working import full_working, sides_of
from tracer.kinds.binary.analysis import Binary
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.registry import ACCURACY, PRECISION
from tracer.numbers import Amount
from tracer.phrases import option, quoted

_TOTALS = {
    "predicted_positives": ("TP", "FP"),
    "predicted_negatives": ("FN", "TN"),
    "correct": ("TP", "TN"),
    "errors": ("FP", "FN"),
}


def binary_values(analysis: Binary) -> Values:
    leading = [Key(metric.key) for metric in analysis.worked]
    if analysis.options.metrics is None and analysis.complete:
        leading.append(Key(ACCURACY.key))
    return Values(
        [*of_the_cells(analysis), *mean_values(analysis)],
        leading,
        aliases={Key("post_test"): [Key(PRECISION.key)]},
        advice=_advice,
        in_prose=partial(totals_of, analysis),
        roles=lambda: two_sides(analysis.positive, analysis.negative, *_actual(analysis)),
    )


def _sum(analysis: Binary, *cells: str) -> Amount | None:
    known = analysis.cells
    return sum(known[cell] for cell in cells) if known.keys() >= {*cells} else None


def _actual(analysis: Binary) -> tuple[Amount | None, Amount | None]:
    return _sum(analysis, "TP", "FN"), _sum(analysis, "FP", "TN")


def totals_of(analysis: Binary) -> Iterator[Value]:
    yield from sizes_of_sides(*_actual(analysis))
    for key, cells in _TOTALS.items():
        yield count_value(Key(key), key.replace("_", " "), _sum(analysis, *cells))


def of_the_cells(analysis: Binary) -> Iterator[Value]:
    """Each metric, and then each count."""
    for metric in map(analysis.named, analysis.options.available.values()):
        found = partial(analysis.results.__getitem__, metric.key)
        explain = partial(_working, analysis, metric)
        yield Value(Key(metric.key), metric.name, found, explain, sort="metric", about=analysis)
    for cell in CELLS:
        count = analysis.cells.get(cell)
        yield count_value(Key(cell.lower()), cell, count, sort="count", about=analysis)


def _working(analysis: Binary, metric: Metric) -> Panel:
    sides = sides_of(analysis)
    sums = full_working(metric, analysis.results[metric.key], sides)
    return Panel(metric.title, [Paragraph(sides.say(metric.question)), *sums], 12)


def _advice(key: Key, typed: str) -> InputError | None:
    from tracer.kinds.classes.values import only_for_sets

    if advice := only_for_sets(key, typed):
        return advice
    if key.average:
        return InputError(
            f"{quoted(typed)} uses every class. Add {option('average', key.average)}."
        )
    return None
