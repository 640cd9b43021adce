"""JSON. It comes from the analyses and never from the blocks, so wording is free to change."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from tracer.analysis import Model
from tracer.count.cells import CELLS, Counts, by_cell
from tracer.count.selection import Selection
from tracer.count.thresholds import Cut
from tracer.measure.results import Known, Result
from tracer.numbers import Amount, Data
from tracer.read.origin import Origin
from tracer.read.table import Table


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


def cut_data(cut: Cut | None) -> Data:
    return {"threshold": float(cut.threshold), "inclusive": cut.inclusive} if cut else {}


def steps_data(steps: list[Data], selection: Selection | None) -> Data:
    if selection is None:
        return {"steps": [], "steps_total": 0}
    matches = {} if selection.matches is None else {"matches": len(selection.matches)}
    return {"steps": steps, "steps_total": selection.total, **matches}


def averages_data(averages: Mapping[str, Mapping[str, Result]]) -> Data:
    return {kind: results_data(results) for kind, results in averages.items()}


def groups_data(analysis: Model, summary: Callable[[Any], Data]) -> Data:
    """`summary` gives as much of the kind's data as one group has."""
    if not analysis.groups:
        return {}
    means = {key: analysis.mean_of_groups(key) for key in analysis.statistics}
    groups = {name: {"rows": each.size, **summary(each)} for name, each in analysis.groups.items()}
    return {"groups": groups, "mean_of_groups": results_data(means)}
