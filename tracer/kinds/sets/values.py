"""The values of sets: of the whole input, of each average, and of each label or type."""

from dataclasses import replace
from functools import partial

from tracer.count.cells import CELLS
from tracer.errors import InputError
from tracer.explain.blocks import Panel, Paragraph
from tracer.explain.group_values import mean_values
from tracer.explain.values import Value, Values, count_value
from tracer.kinds.classes.values import about_each_class, average_value, of_each_class, roles_of
from tracer.kinds.sets import working
from tracer.kinds.sets.analysis import Sets
from tracer.measure.averages import pooled
from tracer.measure.beyond_cells import EXACT_MATCH
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.registry import ACCURACY, PRECISION, RECALL
from tracer.measure.results import Result, under_each_convention


def sets_values(analysis: Sets) -> Values:
    whole = [_of_the_whole(analysis, metric) for metric in analysis.whole]
    averages = [
        _average(analysis, kind, metric)
        for kind in analysis.every_average
        for metric in analysis.averaged.values()
    ]
    cells = zip(CELLS[:3], pooled(analysis.counts))
    counts = [count_value(Key(cell.lower()), cell, count) for cell, count in cells]
    aliases = {Key(key): [Key(key, kind) for kind in analysis.kinds] for key in analysis.averaged}
    return Values(
        [*whole, *averages, *counts, *mean_values(analysis)],
        [each.key for each in analysis.leading],
        more=partial(of_each_class, analysis),
        aliases=aliases | {Key(ACCURACY.key): [Key(EXACT_MATCH.key)]},
        advice=partial(_advice, analysis),
        in_prose=partial(about_each_class, analysis),
        classes=analysis.names,
        roles=partial(roles_of, analysis),
    )


def _of_the_whole(analysis: Sets, metric: Metric) -> Value:
    def explain() -> Panel:
        return Panel(metric.title, working.whole_working(analysis, metric), 12)

    result = analysis.results[metric.key]
    return Value(Key(metric.key), metric.name, result, explain, rivals=lambda: analysis.results)


def _average(analysis: Sets, kind: str, metric: Metric) -> Value:
    def by_row() -> Panel:
        blocks = [Paragraph(working.SAMPLES), *working.samples_working(analysis, [metric])]
        return Panel("Samples average", blocks, 12)

    value = average_value(analysis, kind, metric)
    value = replace(value, rivals=partial(_rivals, analysis, kind, metric))
    return replace(value, explain=by_row) if kind == "samples" else value


def _rivals(analysis: Sets, kind: str, metric: Metric) -> dict[str, Result]:
    own = analysis.averages[kind]
    others = {other: results[metric.key] for other, results in analysis.averages.items()}
    others |= {"P": own[PRECISION.key], "R": own[RECALL.key]}
    if own[metric.key].guarded:
        others |= under_each_convention(partial(analysis.average, kind, metric))
    if analysis.are_entities:
        others |= analysis.by_token(kind, metric)
    return others


def _advice(analysis: Sets, key: Key, typed: str) -> InputError | None:
    if key.metric in analysis.results:
        return None
    names = ", ".join([*analysis.averaged, *analysis.results])
    return InputError(f"These sets have no {key}. Ask for one of {names}.", "answers")
