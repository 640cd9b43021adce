"""The values of every class in turn: of the whole matrix, of each average, and of each class."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tracer.errors import InputError
from tracer.explain.blocks import Block, Panel, Paragraph
from tracer.explain.group_values import mean_values
from tracer.explain.roles import by_size, share_value
from tracer.explain.values import Value, Values, count_value
from tracer.explain.weakest import is_ranked, weakest_first
from tracer.explain.words import Sides
from tracer.explain.working import metric_working
from tracer.kinds.classes.analysis import Multiclass, PerClass
from tracer.kinds.classes.averages import chart_panel, guards, idea, title_of_average, workings
from tracer.kinds.classes.report import whole_working
from tracer.measure.averages import support
from tracer.measure.beyond_cells import OF_SETS
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.registry import ACCURACY, F1
from tracer.phrases import option, quoted
from tracer.read.table import ask_for_positive


def classes_values(analysis: Multiclass) -> Values:
    whole = [_of_the_matrix(analysis, metric) for metric in analysis.whole.values()]

    def more() -> Iterator[Value]:
        for key, metric in analysis.options.available.items():
            if metric.averages and key not in analysis.averaged:
                options = replace(analysis.options, metrics=(key,))
                groups = {n: replace(each, options=options) for n, each in analysis.groups.items()}
                yield from _averages(replace(analysis, options=options, groups=groups), [metric])
        yield from of_each_class(analysis)

    # The micro average is accuracy, so it is the last that a bare name is taken for.
    kinds = sorted(analysis.kinds, key=lambda kind: kind == "micro")
    aliases = {
        Key(key): [Key(key, kind) for kind in kinds]
        for key, metric in analysis.options.available.items()
        if metric.averages
    }
    return Values(
        [*whole, *_averages(analysis, [*analysis.averaged.values()]), *mean_values(analysis)],
        analysis.leading_keys,
        more=more,
        aliases=aliases | {Key(ACCURACY.key, "micro"): [Key(ACCURACY.key)]},
        advice=partial(_advice, analysis),
        in_prose=lambda: (*more(), *about_each_class(analysis), *_totals(analysis)),
        classes=analysis.names,
        roles=partial(roles_of, analysis),
        prose_advice=f"For one class against the rest, give the block {option('positive')}.",
    )


def roles_of(analysis: PerClass) -> dict[str, str]:
    """The weakest class has the lowest F1, and the strongest has the highest."""
    sizes = {name: support(each) for name, each in zip(analysis.names, analysis.counts)}
    if not sizes:
        return {}
    scores = dict(zip(analysis.names, analysis.per_class[F1.key]))
    order = weakest_first(scores, sizes.__getitem__)
    ranked = [name for name in order if is_ranked(scores[name])] or order
    roles = {"weakest class": ranked[0], "strongest class": ranked[-1]}
    return {"first class": analysis.names[0], **roles, **by_size(sizes)}


def about_each_class(analysis: PerClass) -> Iterator[Value]:
    """Each class's counts, and its metrics whether or not they are worked."""
    yield count_value(Key("number_of_classes"), "number of classes", len(analysis.names))
    for at, counts in enumerate(analysis.counts):
        for key, count in {**counts._asdict(), "support": support(counts)}.items():
            yield count_value(Key(key, place=at), key, count)
        for key, metric in analysis.averaged.items():
            yield Value(Key(key, place=at), metric.name, analysis.per_class[key][at])


def _totals(analysis: Multiclass) -> Iterator[Value]:
    """Of the whole matrix, with any classes that are not listed."""
    every = analysis.confusion.counts
    sizes, correct = [support(each) for each in every], sum(each.tp for each in every)
    yield count_value(Key("correct"), "correct", correct)
    yield count_value(Key("errors"), "errors", sum(sizes) - correct)
    yield from share_value("baseline", max(sizes), sum(sizes))


def _of_the_matrix(analysis: Multiclass, metric: Metric) -> Value:
    def explain() -> Panel:
        return Panel(metric.title, whole_working(analysis, metric), 12)

    result = analysis.results[metric.key]
    return Value(Key(metric.key), metric.name, result, explain, sort="matrix", about=analysis)


def _averages(analysis: Multiclass, metrics: list[Metric]) -> Iterator[Value]:
    for kind in analysis.every_average:
        for metric in metrics:
            yield replace(average_value(analysis, kind, metric), sort="average", about=analysis)


def average_value(analysis: PerClass, kind: str, metric: Metric) -> Value:
    def explain() -> Panel:
        sums = [*workings(analysis, kind, [metric]), *guards(analysis, kind, [metric])]
        chart = chart_panel(analysis, kind, metric, 12)
        blocks: list[Block] = [Paragraph(idea(analysis, kind)), *sums, chart]
        return Panel(title_of_average(analysis, kind), blocks, 12)

    found = partial(analysis.averages[kind].__getitem__, metric.key)
    return Value(Key(metric.key, kind), f"{kind} {metric.name}", found, explain)


def of_each_class(analysis: PerClass) -> Iterator[Value]:
    one, _ = analysis.nouns
    for at, name in enumerate(analysis.names):
        for metric in analysis.worked:
            yield Value(
                Key(metric.key, place=at),
                f"{metric.name} of {one} {at + 1}",
                analysis.per_class[metric.key][at],
                partial(_of_one_class, analysis, metric, at),
                sort="class",
                about=analysis,
                label=f"{metric.name} of {name}",
            )


def _of_one_class(analysis: PerClass, metric: Metric, at: int) -> Panel:
    sides = Sides.of(analysis.names[at], None, analysis.weighted)
    sums = metric_working(metric, analysis.per_class[metric.key][at], sides)
    return Panel(sides.say("{} of {pos}", metric.title), [sums], 12)


def only_for_sets(key: Key, typed: str) -> InputError | None:
    if key.metric in OF_SETS or key.average == "samples":
        return InputError(
            f"{quoted(typed)} is for rows that hold a set of labels. If these do, add "
            f"{option('multilabel', True)}."
        )
    return None


def _advice(analysis: Multiclass, key: Key, typed: str) -> InputError | None:
    if advice := only_for_sets(key, typed):
        return advice
    if key.metric in analysis.whole:
        return None
    return ask_for_positive(quoted(typed), analysis.classes)
