"""The values of a comparison: each model's own, who was right, and the p-values."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from tracer.explain.blocks import Block, Panel, Paragraph
from tracer.explain.p_values import p_text, p_working
from tracer.explain.roles import text_value
from tracer.explain.values import Value, Values, count_value
from tracer.explain.words import capital, say
from tracer.explain.working import shown, working
from tracer.kinds.compare import sides
from tracer.kinds.compare.analysis import ORDER, Comparison, TwoModels
from tracer.kinds.compare.verdict import apart
from tracer.kinds.sweep.values import AP, AUC, area_value
from tracer.kinds.trace.inputs import kind_of_trace
from tracer.measure.chance import BAR
from tracer.measure.keys import Key
from tracer.measure.results import Result

_MCNEMAR = Key("mcnemar")
_WHO_WAS_RIGHT = {
    "both": "rows that both got right",
    "first": "rows that only the first got right",
    "second": "rows that only the second got right",
    "neither": "rows that both got wrong",
}


def values_of_models(analysis: TwoModels) -> Values:
    """The leading keys are the first model's. The answer sets the second's beside each."""
    lines = {both[0].key: both for both in sides.all_lines(analysis)}
    doors = sides.doors_of(analysis)

    def scoped(value: Value, model: str) -> Value:
        own = replace(value, key=value.key._replace(scope=model), name=f"{model} {value.name}")
        if both := lines.get(value.key):
            return replace(
                own, opens=doors[value.key], explain=partial(both_workings, analysis, both)
            )
        return own

    of_models = [
        scoped(value, model) for at, model in enumerate(ORDER) for value in _own(analysis, at)
    ]
    first = kind_of_trace(analysis.models[0]).values() if analysis.models else Values()
    return Values(
        of_models,
        [key._replace(scope=ORDER[0]) for key in lines],
        classes=first.classes,
        roles=first.roles,
    )


def comparison_values(analysis: Comparison) -> Values:
    of_models, right = values_of_models(analysis), analysis.right._asdict().items()
    counts = [count_value(Key(key), _WHO_WAS_RIGHT[key], count) for key, count in right]
    main = [*counts, *_p_values(analysis), *of_models.main]
    return replace(
        of_models,
        main=main,
        aliases={Key("p"): [_MCNEMAR]},
        in_prose=partial(_in_prose, analysis),
    )


def _in_prose(analysis: Comparison) -> Iterator[Value]:
    """The significance is of accuracy, as the value named p is."""
    fixed, broken = analysis.right.second, analysis.right.first
    for key, count in {"fixed": fixed, "broken": broken, "changed": fixed + broken}.items():
        yield count_value(Key(key), key, count)
    if (p := analysis.mcnemar.exact) is not None:
        negation = "" if p < BAR else "not "
        yield text_value("significance", f"{negation}statistically significant")


def _own(analysis: TwoModels, at: int) -> Iterator[Value]:
    """The values that one model has by itself."""
    if not analysis.models:
        accuracy = analysis.followed[at]
        yield Value(accuracy.key, accuracy.name, accuracy.result)
        return
    yield from kind_of_trace(analysis.models[at]).values().main
    if analysis.sweeps:
        yield from (area_value(analysis.sweeps[at], key) for key in (AUC, AP))


def both_workings(analysis: TwoModels, both: sides.Both) -> Panel:
    first, second = both
    blocks: list[Block] = [
        working(say("{} of {}", each.name, model), each.result)
        for model, each in zip(sides.names_of(analysis), both)
    ]
    before, after = apart(first.result, second.result)
    if before != shown(first.result):
        blocks.append(Paragraph(f"With more decimal places, they are {before} and {after}."))
    return Panel(capital(first.name), blocks, 12)


def _p_values(analysis: Comparison) -> Iterator[Value]:
    def write(result: Result) -> str:
        return p_text(result.exact or Fraction())

    def explain(name: str, result: Result) -> Panel:
        return Panel(capital(name), [p_working(result.forms, result.exact or Fraction())], 12)

    name = "p-value of accuracy"
    yield Value(
        _MCNEMAR,
        name,
        lambda: analysis.mcnemar,
        lambda: explain(name, analysis.mcnemar),
        write=write,
    )
    if analysis.swaps:
        swapped = "p-value of the swap test"
        yield Value(
            Key("swap_p"),
            swapped,
            lambda: Result(analysis.p),
            lambda: explain(swapped, Result(analysis.p)),
            write=write,
            in_metrics=False,
        )
