"""What every kind of What if hands to its script: formulas as trees, and sentences to pick from."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from tracer.count.cells import CELLS
from tracer.explain.blocks import Live
from tracer.explain.words import Sides, say
from tracer.explain.working import shown
from tracer.measure.formula import Expr
from tracer.measure.metric import Metric, Undefined
from tracer.measure.results import Result, measure
from tracer.numbers import Amount, Data
from tracer.options.settings import Options
from tracer.options.table import as_flag, written

_WORDS = {
    "up": "rose from {was}",
    "down": "fell from {was}",
    "same": "did not change",
    "unseen": "changed, by too little to show",
    "other": "was {was}",
    "unknown": shown(Result(None, lacks=("TN",))),
    "infinite": shown(Result(None, infinite=True)),
    "nan": shown(Result(None)),
    "outcomes": {
        "convention": "The value shown is a convention, not a measurement.",
        "infinite": "The numerator is not 0, so the value is infinite.",
        "fallback": "By convention, only the other class counts.",
    },
    "unreadable": "Type a number that is 0 or more. Until then, the last number is used.",
    "summary": "{name} {value}",
}


def ratio(value: Amount) -> str:
    """As text, since a JSON number would lose the digits of a large count."""
    return str(Fraction(value))


def tree(formula: Expr) -> list[Any]:
    if formula.op:
        return [formula.op, *map(tree, formula.args)]
    return ["symbol", formula.symbol] if formula.value is None else ["number", ratio(formula.value)]


def metric_data(metric: Metric, options: Options) -> Data:
    """The same definition that `measure` reads."""
    fill = options.zero_division.fill(metric.undefined)
    sample = measure(metric, dict.fromkeys((*CELLS, "beta"), 1))
    fallbacks = dict(metric.fallbacks)
    return {
        "key": metric.key,
        "name": metric.name,
        "formula": tree(metric.formula),
        "reads": sorted(metric.reads),
        "parts": [metric_data(part, options) for part in metric.parts],
        "populations": [tree(population.size) for population in metric.populations],
        "fallbacks": [tree(fallbacks[p]) if p in fallbacks else None for p in metric.populations],
        "fill": None if fill is None else ratio(fill),
        "unbounded": metric.undefined is Undefined.NO_VALUE,
        "amount": sample.is_amount,
        "quotient": metric.formula.op == "/" and len(sample.forms) > 2,
    }


def live(metric: Metric, sides: Sequence[Sides]) -> Live:
    guards = [
        [say("We cannot divide: {}, so {} is 0.", each.say(p.empty), p.size) for each in sides]
        for p in metric.populations
    ]
    return Live(metric.name, metric.formula, [live(part, sides) for part in metric.parts], guards)


def script_data(metrics: Sequence[Metric], options: Options, words: Data, **more: Any) -> Data:
    known = [metric_data(metric, options) for metric in metrics]
    data = {"metrics": known, "words": _WORDS | words, "cells": CELLS, **more}
    return data | {"command": None} if options.in_lesson else data


def carried_flags(options: Options) -> list[str]:
    """The options that carry over to the command for the edited data."""
    given = written(options, "metrics beta costs zero_division")
    return [as_flag(key, text) for key, text in given.items()]
