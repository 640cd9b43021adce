"""JSON. It comes from the analyses and never from the blocks, so wording is free to change."""

import json
from collections.abc import Mapping
from typing import Any

from tracer.count.thresholds import Cut
from tracer.measure.accumulator import Accumulator
from tracer.measure.analysis import Binary, Choice, Multiclass, Sweep
from tracer.measure.averages import support
from tracer.measure.results import Result
from tracer.read.columns import Floats
from tracer.read.table import Table

Data = dict[str, Any]


def dumps(data: Data) -> str:
    return json.dumps(data, indent=2, allow_nan=False) + "\n"


def envelope(kind: str, **keys: object) -> Data:
    return {"schema": 1, "kind": kind, **keys}


def result_data(result: Result) -> Data:
    value = None if result.exact is None else result.value
    return {"value": value, "fraction": result.fraction, "guarded": result.guarded}


def _results(results: Mapping[str, Result]) -> Data:
    return {key: result_data(result) for key, result in results.items()}


def _row(table: Table, at: int) -> Data:
    row: Data = {"index": at, "label": table.classes[table.labels[at]]}
    if table.predictions is not None:
        row["prediction"] = table.classes[table.predictions[at]]
    if table.scores is not None:
        row["score"] = float(table.scores[at].max())
    if table.lines is not None:
        row["line"] = int(table.lines[at])
    return row | ({"show": {name: cells[at] for name, cells in table.shown}} if table.shown else {})


def _cut(cut: Cut | None) -> Data:
    return {"threshold": float(cut.threshold), "inclusive": cut.inclusive} if cut else {}


def binary_data(analysis: Binary) -> Data:
    table, trace = analysis.table, analysis.trace
    steps = []
    if table and trace:
        steps = [
            _row(table, step.at) | {"cell": step.cell, "counts": step.after._asdict()}
            for step in trace.steps(analysis.selection)
        ]
    return envelope(
        "binary",
        rows=sum(analysis.counts),
        positive=analysis.positive,
        zero_division=analysis.settings.convention.value,
        **_cut(analysis.cut),
        counts=analysis.counts._asdict(),
        metrics=_results(analysis.results),
        steps=steps,
        steps_total=analysis.selection.total,
    )


def multiclass_data(analysis: Multiclass) -> Data:
    per_class = {
        name: {
            "support": support(counts),
            "counts": counts._asdict(),
            "metrics": {key: result_data(parts[at]) for key, parts in analysis.per_class.items()},
        }
        for at, (name, counts) in enumerate(zip(analysis.names, analysis.counts))
    }
    return envelope(
        "multiclass",
        rows=len(analysis.table),
        classes=analysis.names,
        zero_division=analysis.settings.convention.value,
        **_cut(analysis.cut),
        per_class=per_class,
        averages={kind: _results(results) for kind, results in analysis.averages.items()},
        metrics=_results(analysis.results),
        steps=[_row(analysis.table, step.at) for step in analysis.trace.steps(analysis.selection)],
        steps_total=analysis.selection.total,
    )


def _operating_point(analysis: Sweep, choice: Choice) -> Data | None:
    if choice.point is None:
        return None
    threshold = analysis.threshold(choice.point)
    return {
        "threshold": None if threshold is None else float(threshold),
        "counts": analysis.trace.counts(choice.point)._asdict(),
    } | ({"cost": float(analysis.cost(choice.point))} if choice.goal == "costs" else {})


def sweep_data(analysis: Sweep) -> Data:
    return envelope(
        "sweep",
        rows=len(analysis.table),
        positive=analysis.positive,
        inclusive=analysis.trace.inclusive,
        metrics=_results(analysis.results),
        operating_points={c.goal: _operating_point(analysis, c) for c in analysis.choices},
        steps=[
            {"index": step.at, "threshold": float(step.threshold), "counts": step.after._asdict()}
            for step in analysis.trace.steps(analysis.selection)
        ],
        steps_total=analysis.selection.total,
    )


def _one_or_list(values: Floats) -> object:
    return values.item() if len(values) == 1 else values.tolist()


def stream_data(stream: Accumulator) -> Data:
    return envelope(
        "stream",
        rows=stream.rows,
        metric=stream.name,
        result=_one_or_list(stream.result()),
        steps=[
            {
                "index": step.at,
                "result": _one_or_list(stream.readout(step.state)),
                "mean_of_batches": _one_or_list(step.mean),
            }
            for step in stream.shown()
        ],
        steps_total=stream.batches,
    )
