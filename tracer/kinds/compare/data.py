"""The JSON of a comparison."""

from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.data import binary_summary
from tracer.kinds.classes.data import classes_summary, each_class
from tracer.kinds.compare.analysis import (
    ChangeStep,
    Comparison,
    Pair,
    Predictor,
    Unpaired,
    table_of,
)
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


def comparison_data(analysis: Comparison) -> Data:
    pair = analysis.pair
    models = [{"metrics": {"accuracy": each}} for each in analysis.accuracies]
    if pair:
        models = [_summary(pair.first), _summary(pair.second)]
        for model, sweep in zip(models, pair.sweeps):
            model["metrics"] = {**model["metrics"], **sweep.results}
    found: Data = (
        {"positive": pair.first.positive} if pair and isinstance(pair.first, Binary) else {}
    )
    found["models"] = [{"name": name, **model} for name, model in zip(analysis.names, models)]
    found |= {"right": analysis.right, "mcnemar": analysis.mcnemar}
    tested = analysis.swaps and {
        "metric": str(analysis.followed[0].key),
        "value": float(analysis.p or 0),
    }
    found["swap_test"] = tested
    steps = (_change(pair, step) for step in pair.steps(pair.selection.listed)) if pair else ()
    return analysis_data("compare", analysis, **found, **steps_data(steps, pair and pair.selection))


def unpaired_data(analysis: Unpaired) -> Data:
    first = analysis.first
    found: Data = {"positive": first.positive} if isinstance(first, Binary) else {}
    found["models"] = [
        {"name": name, **_summary(model)} for name, model in zip(analysis.names, analysis.models)
    ]
    found |= dict.fromkeys(("right", "mcnemar", "swap_test"))
    return analysis_data("compare", analysis, **found, **steps_data((), None))
