"""JSON. It comes from the analyses and never from the blocks, so wording is free to change."""

import json
from collections.abc import Mapping
from functools import singledispatch
from typing import Any

from tracer.count.cells import CELLS, Counts, by_cell
from tracer.count.selection import Selection
from tracer.count.thresholds import Cut
from tracer.errors import InputError
from tracer.measure.averages import support
from tracer.measure.binary import Binary
from tracer.measure.class_sweeps import ClassSweeps
from tracer.measure.comparison import ChangeStep, Comparison, Pair, Right, table_of
from tracer.measure.multiclass import Multiclass
from tracer.measure.results import Known, Result, measure
from tracer.measure.scores import by_group, every_score, mean_of_groups
from tracer.measure.stream import Stream
from tracer.measure.sweep import Choice, Sweep
from tracer.read.origin import Origin
from tracer.read.table import Table
from tracer.read.values.columns import Floats
from tracer.read.values.weights import Amount

Data = dict[str, Any]


def dumps(data: Data) -> str:
    return json.dumps(data, indent=2, allow_nan=False) + "\n"


def envelope(kind: str, origin: Origin | None = None, **keys: object) -> Data:
    notes = {"notes": [note._asdict() for note in origin.notes]} if origin else {}
    return {"schema": 1, "kind": kind, **keys, **notes}


def amount_data(amount: Amount | None) -> int | float | None:
    if amount is None:
        return None
    return int(amount) if amount.denominator == 1 else float(amount)


def counts_data(counts: Counts | Known) -> Data:
    known = by_cell(counts) if isinstance(counts, Counts) else counts
    return {cell.lower(): amount_data(known.get(cell)) for cell in CELLS}


def ends_of(result: Result) -> tuple[float, float] | None:
    low, high = result.interval or (None, None)
    return None if low is None or high is None else (float(low), float(high))


def result_data(result: Result) -> Data:
    value = None if result.exact is None else result.value
    ends = ends_of(result)
    interval = {} if result.interval is None else {"interval": ends and [*ends]}
    return {"value": value, "fraction": result.fraction, "guarded": result.guarded, **interval}


def results_data(results: Mapping[str, Result]) -> Data:
    return {key: result_data(result) for key, result in results.items()}


def row_data(table: Table, at: int) -> Data:
    row: Data = {"index": at, "label": table.classes[table.labels[at]]}
    if table.predictions is not None:
        row["prediction"] = table.classes[table.predictions[at]]
    if table.scores is not None:
        row["score"] = float(table.scores[at].max())
    if table.weights:
        row["weight"] = amount_data(table.weights.amount(table.weights.units[at]))
    if table.lines is not None:
        row["line"] = int(table.lines[at])
    return row | ({"show": {name: cells[at] for name, cells in table.shown}} if table.shown else {})


def _cut(cut: Cut | None) -> Data:
    return {"threshold": float(cut.threshold), "inclusive": cut.inclusive} if cut else {}


def steps_data(steps: list[Data], selection: Selection | None) -> Data:
    if selection is None:
        return {"steps": [], "steps_total": 0}
    matches = {} if selection.matches is None else {"matches": len(selection.matches)}
    return {"steps": steps, "steps_total": selection.total, **matches}


def _summary(analysis: Binary | Multiclass) -> Data:
    """As much as one model or one group has."""
    metrics = results_data(analysis.results)
    if isinstance(analysis, Binary):
        return {"counts": counts_data(analysis.known), "metrics": metrics}
    averages = {kind: results_data(results) for kind, results in analysis.averages.items()}
    return {"averages": averages, "metrics": metrics}


def _groups(analysis: Binary | Multiclass) -> Data:
    if not analysis.groups:
        return {}
    scores = by_group(analysis)
    means = {key: mean_of_groups(scores, key) for key in every_score(analysis)}
    groups = {name: {"rows": g.size, **_summary(g)} for name, g in analysis.groups.items()}
    return {"groups": groups, "mean_of_groups": results_data(means)}


@singledispatch
def data_of(subject: object) -> Data:
    raise InputError("This has no JSON form. Use text, markdown or html.")


@data_of.register
def _binary(analysis: Binary) -> Data:
    rows, steps = analysis.rows, []
    if rows:
        steps = [
            row_data(rows.table, step.at) | {"cell": step.cell, "counts": counts_data(step.after)}
            for step in rows.trace.steps(rows.selection)
        ]
    return envelope(
        "binary",
        analysis.origin,
        rows=analysis.size,
        positive=analysis.positive,
        zero_division=analysis.options.zero_division.value,
        **_cut(rows and rows.cut),
        **_summary(analysis),
        **_groups(analysis),
        **steps_data(steps, rows and rows.selection),
    )


@data_of.register
def _multiclass(analysis: Multiclass) -> Data:
    rows, classes, steps = analysis.rows, analysis.classes, []
    if rows:
        steps = [row_data(rows.table, step.at) for step in analysis.confusion.steps(rows.selection)]
    per_class = {
        name: {
            "support": amount_data(support(counts)),
            "counts": counts_data(counts),
            "metrics": {key: result_data(parts[at]) for key, parts in analysis.per_class.items()},
        }
        for at, (name, counts) in enumerate(zip(analysis.names, analysis.counts))
    }
    return envelope(
        "multiclass",
        analysis.origin,
        rows=analysis.size,
        classes=analysis.names,
        zero_division=analysis.options.zero_division.value,
        **_cut(rows and rows.cut),
        per_class=per_class,
        **_summary(analysis),
        **_groups(analysis),
        confusions=[
            {"label": classes[label], "prediction": classes[said], "count": amount_data(count)}
            for label, said, count in analysis.confusion.filled
        ],
        **steps_data(steps, rows and rows.selection),
    )


def _point(analysis: Sweep, threshold: Any, counts: Counts) -> Data:
    """A ranking's threshold is a rank, and it has no TN while some items have no rank."""
    place = None if threshold is None else float(threshold)
    rank = {"threshold": int(-place), "rank": int(-place)} if analysis.ranked and place else {}
    cells = counts_data(counts) | ({"tn": None} if analysis.trace.unranked else {})
    return {"threshold": place, **rank, "counts": cells}


def _operating_point(analysis: Sweep, choice: Choice) -> Data | None:
    if choice.point is None:
        return None
    threshold, counts = analysis.threshold(choice.point), analysis.trace.counts(choice.point)
    cost = {"cost": measure(choice.metric, counts).value} if choice.goal == "costs" else {}
    return _point(analysis, threshold, counts) | cost


@data_of.register
def _sweep(analysis: Sweep) -> Data:
    steps = [
        {"index": step.at, **_point(analysis, step.threshold, step.after)}
        for step in analysis.trace.steps(analysis.selection)
    ]
    return envelope(
        "sweep",
        analysis.origin,
        rows=analysis.size,
        positive=analysis.positive,
        inclusive=analysis.trace.inclusive,
        metrics=results_data(analysis.results),
        operating_points={c.goal: _operating_point(analysis, c) for c in analysis.choices},
        **steps_data(steps, analysis.selection),
    )


@data_of.register
def _class_sweeps(analysis: ClassSweeps) -> Data:
    per_class = {
        name: {
            "support": amount_data(sweep.trace.positives),
            "metrics": results_data(sweep.results),
        }
        for name, sweep in analysis.sweeps.items()
    }
    return envelope(
        "sweep",
        analysis.origin,
        rows=analysis.size,
        per_class=per_class,
        averages={kind: results_data(results) for kind, results in analysis.averages.items()},
        **steps_data([], None),
    )


def _right(right: Right) -> Data:
    return {key: amount_data(count) for key, count in right._asdict().items()}


def _change(pair: Pair, step: ChangeStep) -> Data:
    first, second = (row_data(table_of(model), step.row) for model in (pair.first, pair.second))
    row = {key: value for key, value in first.items() if key not in ("prediction", "score")}
    said = {"first": first["prediction"], "second": second["prediction"]}
    cells = {"cells": pair.cells(step.row)} if isinstance(pair.first, Binary) else {}
    return row | said | cells | {"change": step.change.value, "right": _right(step.right)}


@data_of.register
def _comparison(analysis: Comparison) -> Data:
    pair = analysis.pair
    models = [{"metrics": results_data({"accuracy": each})} for each in analysis.accuracies]
    if pair:
        models = [_summary(pair.first), _summary(pair.second)]
        for model, sweep in zip(models, pair.sweeps):
            model["metrics"] |= results_data(sweep.results)
    positive = {"positive": pair.first.positive} if pair and isinstance(pair.first, Binary) else {}
    steps = [_change(pair, step) for step in pair.steps()] if pair else []
    return envelope(
        "compare",
        analysis.origin,
        rows=analysis.size,
        **positive,
        models=[{"name": name, **model} for name, model in zip(analysis.names, models)],
        right=_right(analysis.right),
        mcnemar=result_data(analysis.mcnemar),
        **steps_data(steps, pair and pair.selection),
    )


def _one_or_list(values: Floats) -> object:
    return values.item() if len(values) == 1 else values.tolist()


@data_of.register
def _stream(stream: Stream) -> Data:
    steps = [
        {
            "index": step.at,
            "result": _one_or_list(stream.readout(step.state)),
            "mean_of_batches": _one_or_list(step.mean),
        }
        for step in stream.shown()
    ]
    return envelope(
        "stream",
        stream.origin,
        rows=stream.rows,
        metric=stream.name,
        result=_one_or_list(stream.result()),
        **steps_data(steps, stream.selection),
    )
