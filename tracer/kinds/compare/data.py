"""The JSON of a comparison."""

from collections.abc import Iterable

from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.data import binary_summary
from tracer.kinds.classes.data import classes_summary, each_class
from tracer.kinds.compare.analysis import Comparison, TwoModels, Unpaired
from tracer.kinds.compare.pair import ChangeStep, Pair, Predictor, table_of
from tracer.numbers import Data
from tracer.render.data import analysis_data, row_data, steps_data


def _summary(model: Predictor) -> Data:
    if isinstance(model, Binary):
        return binary_summary(model)
    return classes_summary(model) | {"per_class": dict(each_class(model))}


def _change(pair: Pair, step: ChangeStep) -> Data:
    first, second = (row_data(table_of(model), step.row) for model in (pair.first, pair.second))
    row = {key: value for key, value in first.items() if key not in ("prediction", "score")}
    said = {"first": first["prediction"], "second": second["prediction"]}
    cells = {"cells": pair.cells(step.row)} if isinstance(pair.first, Binary) else {}
    return row | said | cells | {"change": step.change.value, "right": step.right}


def _models(analysis: TwoModels, summaries: Iterable[Data]) -> Data:
    named = [{"name": name, **each} for name, each in zip(analysis.names, summaries)]
    return ({"positive": analysis.positive} if analysis.positive else {}) | {"models": named}


def comparison_data(analysis: Comparison) -> Data:
    pair = analysis.pair
    models = [{"metrics": {"accuracy": each}} for each in analysis.accuracies]
    if pair:
        models = [*map(_summary, analysis.models)]
        for model, sweep in zip(models, pair.sweeps):
            model["metrics"] = {**model["metrics"], **sweep.results}
    found = _models(analysis, models) | {"right": analysis.right, "mcnemar": analysis.mcnemar}
    found["swap_test"] = None
    if analysis.swaps:
        found["swap_test"] = {
            "metric": str(analysis.followed[0].key),
            "value": float(analysis.p or 0),
        }
    steps = (_change(pair, step) for step in pair.steps(pair.selection.listed)) if pair else ()
    return analysis_data("compare", analysis, **found, **steps_data(steps, pair and pair.selection))


def unpaired_data(analysis: Unpaired) -> Data:
    found = _models(analysis, map(_summary, analysis.models))
    found |= dict.fromkeys(("right", "mcnemar", "swap_test"))
    return analysis_data("compare", analysis, **found, **steps_data((), None))
