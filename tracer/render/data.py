"""JSON. It comes from the analyses and never from the blocks, so wording is free to change."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from tracer import limits
from tracer.analysis import Analysis, Grouped
from tracer.count.selection import Selection
from tracer.count.thresholds import Cut
from tracer.errors import Note
from tracer.measure.results import Result
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.phrases import option
from tracer.read.origin import Origin
from tracer.read.table import Table


class Records(list[Data]):
    """Records that JSON can hold as they are. There may be a million."""


def as_json(result: Result) -> Data:
    value = None if result.exact is None else result.value
    interval = {} if result.interval is None else {"interval": plain_data(result.ends)}
    return {"value": value, "fraction": result.fraction, "guarded": result.guarded, **interval}


def plain_data(data: Any, result: Callable[[Result], object] = as_json) -> Any:
    """A kind's data holds results, exact numbers and generators. This is what JSON can hold."""
    if isinstance(data, Records):
        return [*data]
    if isinstance(data, Result):
        return result(data)
    if isinstance(data, Fraction):
        return int(data) if data.denominator == 1 else float(data)
    if hasattr(data, "_asdict"):
        data = data._asdict()
    if isinstance(data, Mapping):
        return {key: plain_data(value, result) for key, value in data.items()}
    is_list = isinstance(data, list | tuple | Iterator)
    return [plain_data(each, result) for each in data] if is_list else data


def dumps(data: Data) -> str:
    """Python indents JSON slowly, so a huge document stays on one line."""
    huge = any(isinstance(each, Records) and len(each) > 50_000 for each in data.values())
    return json.dumps(plain_data(data), indent=None if huge else 2, allow_nan=False) + "\n"


def envelope(kind: str, origin: Origin | None = None, **keys: Any) -> Data:
    """Any `notes` among the keys follow those about the input."""
    if origin:
        keys["notes"] = (*origin.notes, *keys.pop("notes", ()))
    return {"schema": 1, "kind": kind, **keys}


def row_data(table: Table, at: int) -> Data:
    row: Data = {"index": at, "label": table.classes[table.labels[at]]}
    if table.predictions is not None:
        row["prediction"] = table.classes[table.predictions[at]]
    if table.scores is not None:
        row["score"] = float(table.scores[at].max())
    if table.weights:
        row["weight"] = table.weights.amount(table.weights.units[at])
    return row | source_data(table, at)


def source_data(table: Table, at: int) -> Data:
    """A row's line in its file, and its --show columns."""
    found: Data = {} if table.lines is None else {"line": int(table.lines[at])}
    if table.shown:
        found["show"] = {name: cells[at] for name, cells in table.shown}
    return found


def conventions_data(options: Options, cut: Cut | None) -> Data:
    cutting = {"threshold": float(cut.threshold), "inclusive": cut.inclusive} if cut else {}
    return {"zero_division": options.zero_division.value, **cutting}


def steps_data(steps: Iterable[Data], selection: Selection | None) -> Data:
    if selection is None:
        return {"steps": [], "steps_total": 0}
    data: Data = {"steps": steps, "steps_total": selection.total}
    if selection.matches is None:
        return data
    data["matches"] = matching = len(selection.matches)
    if selection.reason == "first matches" and matching > limits.TABLE_ROWS:
        text = (
            f"Of the {matching:,} rows that match, only the first {limits.TABLE_ROWS:,} are "
            f"listed. {option('steps', 'all')} lists them all."
        )
        data["notes"] = [Note(text)]
    return data


def groups_data(analysis: Grouped, summary: Callable[[Any], Data]) -> Data:
    """`summary` gives as much of the kind's data as one group has."""
    if not analysis.groups:
        return {}
    means = {str(key): analysis.mean_of_groups(key) for key in analysis.statistics}
    groups = {name: {"rows": each.size, **summary(each)} for name, each in analysis.groups.items()}
    spreads = {str(key): analysis.spread_of_groups(key) for key in analysis.statistics}
    return {"groups": groups, "mean_of_groups": means, "spread_of_groups": spreads}


def analysis_data(kind: str, analysis: Analysis, **keys: object) -> Data:
    analysis.verify()
    return envelope(kind, analysis.origin, rows=analysis.size, **keys)
