"""Lists, arrays and data-frame columns become columns."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from itertools import chain, islice
from operator import length_hint
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer import limits
from tracer.errors import InputError, Note
from tracer.numbers import in_blocks
from tracer.options.lists import read_list
from tracer.options.source import Source
from tracer.phrases import option
from tracer.read.origin import Origin
from tracer.read.values.cell_lists import members_of
from tracer.read.values.columns import (
    Cells,
    ClassCollector,
    ClassColumn,
    Columns,
    ListColumn,
    ScoreColumn,
)
from tracer.read.values.names import is_fractional, is_number, spelling

_MASKS = (
    "tracer does not take image masks. Flatten both sides with .ravel() to count every pixel as a "
    "row, or use MONAI or TorchMetrics."
)


def from_lists(source: Source, notes: list[Note], need_scores: bool) -> Columns:
    if source.labels is None:
        raise InputError(
            f"The labels (the actual classes) are missing. Give them with {option('labels')}."
        )
    if source.first is not None:
        return _two_models(source, notes, need_scores)
    if source.predictions is None and source.scores is None:
        raise InputError(
            f"There are only labels. Add {option('predictions')} or {option('scores')}."
        )
    sides = {"labels": source.labels, "predictions": source.predictions}
    classes = [side_column(data, what) for what, data in sides.items() if data is not None]
    return Columns(classes, [] if source.scores is None else score_columns(source.scores), notes)


def _two_models(source: Source, notes: list[Note], need_scores: bool) -> Columns:
    if hasattr(source.labels, "columns") and isinstance(source.first, str):
        both = option("model", [source.first, source.second])
        raise InputError(f"With a data frame, name the two columns like {both}.", "model")
    columns = Columns([side_column(source.labels, "labels")], [], notes)
    labels = {*map(spelling, columns.classes[0].values)}
    for name, data in (("first", source.first), ("second", source.second)):
        array = as_array(data, f"{name} model's outputs")
        if _has_a_score_for_each_class(array) or (array.ndim == 2 and array.dtype.kind == "f"):
            scores = score_columns(data if hasattr(data, "columns") else array)
            columns.scores += scores
            columns.models.append((name, len(scores)))
            continue
        said = side_column(array, f"{name} model's outputs")
        values = {*map(spelling, said.values[:1000])}
        asked = need_scores and all(map(is_number, values))
        gave_scores = asked or any(map(is_fractional, values - labels))
        if gave_scores:
            columns.scores.append(score_column(array, f"{name} model's scores"))
        else:
            columns.classes.append(said)
        columns.models.append((str(getattr(data, "name", None) or name), int(gave_scores)))
    return columns


def one_side(array: NDArray[Any], is_labels: bool, need_scores: bool, origin: Origin) -> Columns:
    """An array that is all of one file: the labels, or else the predictions or the scores."""
    fractional = array.dtype.kind == "f" and bool((np.nan_to_num(array[:1000]) % 1).any())
    if not is_labels and (need_scores or fractional):
        return Columns([], score_columns(array), [Note("Took the array for the scores.")], origin)
    what = "labels" if is_labels else "predictions"
    note = Note(f"Took the array for the {what}.")
    return Columns([side_column(array, what)], [], [note], origin)


def as_array(data: Any, what: str) -> NDArray[Any]:
    """One or two dimensions, by position. Lists keep their objects, so no integer is rounded."""
    if isinstance(data, str):
        data = read_list(data, what).items
    is_array = hasattr(data, "__array__")
    if isinstance(data, Mapping | Set | bytes) or not (is_array or hasattr(data, "__iter__")):
        raise InputError(
            f"The {what} must be a list, array or column with one value per row, "
            f"not {type(data).__name__}."
        )
    limits.check_rows(_length(data))
    try:
        if hasattr(data, "compressed"):  # a masked array; numpy.ma is slow to import
            array = np.where(np.ma.getmaskarray(data), np.array(None), np.ma.getdata(data))
        else:
            array = np.asarray(data) if is_array else _from_items([*data])
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"The {what} do not form an array ({error}). Pass a flat list.") from None
    if array.ndim not in (1, 2) or array.dtype.kind in "cV" or 0 in array.shape[1:]:
        fix = _MASKS if array.ndim > 2 else "Give one real number or name per row."
        raise InputError(f"The {what} have shape {array.shape} and type {array.dtype}. {fix}")
    return array[:, 0] if array.shape[1:] == (1,) else array


def _from_items(items: list[Any]) -> NDArray[Any]:
    """Items may be arrays or tensors themselves, as a loop over a model's outputs collects."""
    if items and hasattr(items[0], "__array__") and not isinstance(items[0], np.generic):
        arrays = [np.asarray(item) for item in items]
        if len({array.shape for array in arrays}) == 1:
            return np.array(arrays)
    if items and all(isinstance(item, np.float32) for item in items):
        return np.array(items)
    return np.array(items, object)


def _length(data: Any) -> int:
    shape = getattr(data, "shape", None)
    return length_hint(data) if shape is None else int(next(iter(shape), 0))


def side_column(data: Any, what: str) -> ClassColumn:
    """The labels or the predictions. A row may hold several values."""
    name = f"the {what}"
    if hasattr(data, "tocsr"):
        return _from_sparse(data, what)
    if isinstance(data, list | tuple) and data and isinstance(data[0], list | tuple | Set):
        limits.check_rows(len(data))
        return _from_rows(data, name)
    array = as_array(data, what)
    if _has_a_score_for_each_class(array):
        raise InputError(
            f"The {what} have shape {array.shape}, and hold fractions. Pass a score for each "
            f"class with {option('scores')}."
        )
    flat = class_column(array.ravel(), what)
    if array.ndim == 1:
        return flat
    headers = [*map(spelling, getattr(data, "columns", ()))]
    sizes = np.full(len(array), array.shape[1])
    return ListColumn(name, flat.values, flat.codes, sizes=sizes, headers=headers)


def _from_rows(rows: Sequence[Any], name: str) -> ClassColumn:
    """Lists of plain values are taken apart at once. Any other row is a cell, to be read later."""
    if {*map(type, rows)} <= {list, tuple}:
        flat = ClassCollector(name).add([*chain.from_iterable(rows)])
        if not flat.has_lists:
            items, sizes = flat.column(), np.fromiter(map(len, rows), int, len(rows))
            return ListColumn(name, items.values, items.codes, sizes=sizes)
    return ClassColumn.of(rows, name)


def _from_sparse(data: Any, what: str) -> ClassColumn:
    rows = data.tocsr()
    if not (rows.data == 1).all():
        return side_column(rows.toarray(), what)
    width, sizes = rows.shape[1], np.diff(rows.indptr).astype(int)
    return ListColumn(f"the {what}", [*range(width)], rows.indices, fields=width, sizes=sizes)


def class_column(data: object, what: str) -> ClassColumn:
    array = as_array(data, what)
    if array.ndim > 1:
        raise InputError(f"The {what} have shape {array.shape}. Give one name per row.")
    if len(array) and array.dtype.kind in "biuf":
        return _from_numbers(array, f"the {what}")
    return ClassColumn.of(array, f"the {what}")


def _narrowed(array: NDArray[Any]) -> NDArray[Any]:
    """Integers from 0 to 255 become bytes, so that each later pass reads far less memory."""
    if array.dtype.kind not in "iu":
        return array
    narrow = np.empty(len(array), np.uint8)
    for wide, block in zip(in_blocks(array), in_blocks(narrow)):
        if not 0 <= np.bitwise_or.reduce(wide).item() <= 255:
            return array
        block[:] = wide
    return narrow


def _from_numbers(array: NDArray[Any], name: str) -> ClassColumn:
    """Small whole numbers are their own codes, which saves a sort."""
    array = _narrowed(array)
    low, high = array.min().item(), array.max().item()
    if -(2**31) < low <= high < 2**31 and high - low < 2**16:
        whole = array.astype(np.uint8 if 0 <= low <= high < 256 else np.int64, copy=False)
        if array.dtype.kind != "f" or np.array_equal(whole, array):
            span = int(high - low) + 1
            offsets = whole - int(low) if low else whole
            values = np.arange(int(low), int(high) + 1).astype(array.dtype).tolist()
            column = ClassColumn(name, values, offsets.astype(np.min_scalar_type(span), copy=False))
            if span <= 2 or np.bincount(offsets[:4096], minlength=span).all():  # none is unused
                return column
            return column.take(np.ones(len(array), bool))
    distinct, codes = np.unique(array, return_inverse=True)
    return ClassColumn(name, list(distinct), codes)


def _has_a_score_for_each_class(array: NDArray[Any]) -> bool:
    cells = array[:100].ravel().tolist() if array.ndim == 2 else []
    return any(isinstance(cell, float) and cell % 1 for cell in cells)


def score_columns(data: Any, name: str = "the scores") -> list[ScoreColumn]:
    """One column, or one per class. A data frame's headers come along, as do a mapping's keys."""
    array = as_array(data.toarray() if hasattr(data, "tocsr") else data, "scores")
    if array.ndim == 1:
        return _of_vectors(array, name) if are_vectors(array) else [ScoreColumn.of(array, name)]
    headers = map(str, data.columns) if hasattr(data, "columns") else [None] * array.shape[1]
    named = [(f"score column {at}", header) for at, header in enumerate(headers)]
    if array.dtype not in (np.float32, np.float64):
        return [ScoreColumn.of(cells, *names) for cells, names in zip(array.T, named)]
    matrix = array.copy("F")
    return [
        ScoreColumn(title, values, header, matrix=matrix)
        for values, (title, header) in zip(matrix.T, named)
    ]


def are_vectors(cells: Cells) -> bool:
    """Whether a cell has a score for each class."""
    first = next(filter(spelling, cells[:50]), None)
    if isinstance(first, str):
        return bool(re.fullmatch(r"\s*[\[{]\s*[^\s,]+[\s,]+[^\s\]].*", first, re.S))
    return isinstance(first, Mapping | list | tuple | np.ndarray) and len(first) > 1


def _of_vectors(cells: Cells, name: str) -> list[ScoreColumn]:
    """A row with too few or too many scores is unreadable, and an empty one is missing."""
    rows = [_vector(cell) for cell in cells]
    first = next(row for row in rows if row)
    is_named = isinstance(first, Mapping)
    shape = type(first), len(first)
    odd = (at for at, row in enumerate(rows) if row and (type(row), len(row)) != shape)
    problem = f"the scores are unlike the {len(first)} in the first row. Give one for each class."
    problems = dict.fromkeys(islice(odd, 1), problem)
    tables = [row if isinstance(row, Mapping) else dict(enumerate(row)) for row in rows]
    columns = []
    for key in first if is_named else range(len(first)):
        scores = _from_items([row.get(key) for row in tables])
        columns.append(ScoreColumn.of(scores, name, str(key) if is_named else None))
    return [replace(column, problems={**column.problems, **problems}) for column in columns]


def _vector(cell: Any) -> Any:
    if isinstance(cell, str) and cell.lstrip().startswith("{"):
        cell = read_list(f"[{cell}]", "scores").items[0]
    if isinstance(cell, Mapping):
        return dict(cell)
    return members_of(cell if spelling(cell) else "")


def score_column(data: object, what: str) -> ScoreColumn:
    array = as_array(data, what)
    if array.ndim > 1:
        raise InputError(f"The {what} have shape {array.shape}. Give one number per row.")
    return ScoreColumn.of(array, f"the {what}")
