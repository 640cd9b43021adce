"""Which fields the form offers: those that the data calls for, and those that a message names."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tracer.kinds.kind import Kind
from tracer.playground.filling import Given
from tracer.playground.form import TICKS
from tracer.read.table import Table

_OF_SPARE_COLUMNS = ("weight_column", "by", "show")
_OF_A_FILE = ("skip", "encoding")
_OF_ODD_CLASSES = (
    "ignore_label", "ignore_prediction", "wrong_prediction", "map_labels", "map_predictions",
)  # fmt: skip
_ONLY_WHEN_NAMED = ("drop_missing", "keep_missing", "verbatim", "assume", "class_list")
# Each of these is hidden, unless it has a value, the data calls for it, or a message names it.
RARE = (
    *_OF_SPARE_COLUMNS, *_OF_A_FILE, *_OF_ODD_CLASSES, *_ONLY_WHEN_NAMED,
    "positive", "threshold", "average", "header", "from_logits", "confidence", "ignore_case",
)  # fmt: skip


def called_for(given: Given, table: Table | None, columns: int) -> list[str]:
    """`table` is None where the data could not be read as rows or as one matrix."""
    has_sets = "multilabel" in given or "entities" in given
    calls = {
        ("positive",): table is not None or "matrix" in given or "model" in given,
        ("threshold",): "scores" in given or (("model" in given or has_sets) and columns > 2),
        ("header",): columns > 0,
        _OF_SPARE_COLUMNS: columns > 2,
        _OF_A_FILE: "file" in given and table is None,
        ("average", *_OF_ODD_CLASSES): has_sets,
        ("average",): table is None and ("matrix" in given or "model" in given),
    }
    keys = [key for group, is_called in calls.items() if is_called for key in group]
    return [*dict.fromkeys([*keys, *(_of_the_rows(table) if table else ())])]


def _of_the_rows(table: Table) -> Iterator[str]:
    if len(table.classes) > 2:
        yield "average"
    if table.layout:
        return
    if table.scores is not None:
        yield "threshold"
        if table.scores.min() < 0 or table.scores.max() > 1:
            yield "from_logits"
        if table.predictions is not None:
            yield "confidence"
    if len({name.casefold() for name in table.classes}) < len(table.classes):
        yield "ignore_case"
    is_one_sided = table.predictions is not None and np.setxor1d(table.labels, table.predicted).size
    if len(table.classes) > 2 and is_one_sided:
        yield from _OF_ODD_CLASSES
    elif len(table.classes) > 2:
        yield "ignore_label"


def ticks(made: Kind[Any]) -> list[str]:
    """The metrics that the answer has, so that ticking another adds to them."""
    shown = {key.metric for key in made.values().leading}
    return [key for key in TICKS if key in shown]
