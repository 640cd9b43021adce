"""Lists, arrays and data-frame columns become columns."""

from collections.abc import Mapping, Set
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
from tracer.read.values.columns import (
    ClassCollector,
    ClassColumn,
    Columns,
    ScoreCollector,
    ScoreColumn,
)
from tracer.read.values.names import is_fractional, is_number, spelling

_MASKS = (
    "tracer does not take image masks. Flatten both sides with .ravel() to count every pixel as a "
    "row, or use MONAI or TorchMetrics."
)


def several_labels() -> str:
    return f"Only trace and check take multilabel rows, and they need {option('multilabel', True)}."


def from_lists(source: Source, notes: list[Note], need_scores: bool) -> Columns:
    if source.labels is None:
        raise InputError(
            f"The labels (the actual classes) are missing. Give them with {option('labels')}."
        )
    if (
        source.first is not None
        and hasattr(source.labels, "columns")
        and isinstance(source.first, str)
    ):
        raise InputError(
            "With a data frame, name the two columns like "
            f"{option('model', [source.first, source.second])}.",
            "model",
        )
    if source.first is not None:
        return _two_models(source, notes, need_scores)
    if source.predictions is None and source.scores is None:
        raise InputError(
            f"There are only labels. Add {option('predictions')} or {option('scores')}."
        )
    sides = {"labels": source.labels, "predictions": source.predictions}
    classes = [class_column(data, what, notes) for what, data in sides.items() if data is not None]
    return Columns(classes, [] if source.scores is None else _score_columns(source.scores), notes)


def _two_models(source: Source, notes: list[Note], need_scores: bool) -> Columns:
    columns = Columns([class_column(source.labels, "labels", notes)], [], notes)
    labels = {*map(spelling, columns.classes[0].values)}
    for name, data in (("first", source.first), ("second", source.second)):
        if _has_a_score_for_each_class(array := as_array(data, f"{name} model's outputs")):
            raise InputError(
                f"The {name} model's outputs have shape {array.shape}. Give its predicted classes, "
                "such as scores.argmax(axis=1), or its scores for the positive class."
            )
        said = class_column(array, f"{name} model's outputs", notes)
        values = {*map(spelling, said.values[:1000])}
        asked = need_scores and all(map(is_number, values))
        gave_scores = asked or any(map(is_fractional, values - labels))
        if gave_scores:
            columns.scores.append(score_column(array, f"{name} model's scores"))
        else:
            columns.classes.append(said)
        columns.models.append((str(getattr(data, "name", None) or name), gave_scores))
    return columns


def one_side(array: NDArray[Any], is_labels: bool, need_scores: bool, origin: Origin) -> Columns:
    """An array that is all of one file: the labels, or else the predictions or the scores."""
    fractional = array.dtype.kind == "f" and bool((np.nan_to_num(array[:1000]) % 1).any())
    what = "labels" if is_labels else "scores" if need_scores or fractional else "predictions"
    notes = [Note(f"Took the array for the {what}.")]
    if what == "scores":
        return Columns([], _score_columns(array), notes, origin)
    return Columns([class_column(array, what, notes)], [], notes, origin)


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
    return int(length_hint(data) if shape is None else shape[0] if len(shape) else 0)


def class_column(data: object, what: str, notes: list[Note]) -> ClassColumn:
    array, name = as_array(data, what), f"the {what}"
    if array.ndim == 2:
        return _from_one_hot(array, what, notes)
    if len(array) and array.dtype.kind in "biuf":
        return _from_numbers(array, name)
    collector = ClassCollector(name)
    collector.add(array)
    return collector.column()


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
        whole = array if array.dtype == np.uint8 else array.astype(np.int64, copy=False)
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


def _is_one_hot(array: NDArray[Any]) -> bool:
    return bool(np.isin(array, [0, 1]).all() and (np.isin(array, [1]).sum(axis=1) == 1).all())


def _has_a_score_for_each_class(array: NDArray[Any]) -> bool:
    cells = array[:100].ravel().tolist() if array.ndim == 2 else []
    return any(isinstance(cell, float) and cell % 1 for cell in cells)


def _from_one_hot(array: NDArray[Any], what: str, notes: list[Note]) -> ClassColumn:
    if not (_is_one_hot(array[:100]) and _is_one_hot(array)):
        scores = _has_a_score_for_each_class(array)
        fix = (
            f"Pass a score for each class with {option('scores')}." if scores else several_labels()
        )
        raise InputError(f"The {what} have shape {array.shape} and are not one-hot rows. {fix}")
    notes.append(Note(f"The {what} are one-hot rows; a row's class is the position of its 1."))
    return _from_numbers(np.isin(array, [1]).argmax(axis=1), f"the {what}")


def _score_columns(data: object) -> list[ScoreColumn]:
    """One column, or one per class. A data frame's headers come along."""
    array = as_array(data, "scores")
    if array.ndim == 1:
        return [_numbers(array, "the scores")]
    headers = map(str, data.columns) if hasattr(data, "columns") else [None] * array.shape[1]
    pairs = enumerate(zip(headers, array.T))
    return [_numbers(values, f"score column {at}", header) for at, (header, values) in pairs]


def score_column(data: object, what: str) -> ScoreColumn:
    array = as_array(data, what)
    if array.ndim > 1:
        raise InputError(f"The {what} have shape {array.shape}. Give one number per row.")
    return _numbers(array, f"the {what}")


def _numbers(array: NDArray[Any], name: str, header: str | None = None) -> ScoreColumn:
    collector = ScoreCollector(name, header)
    collector.add(array)
    return collector.column()
