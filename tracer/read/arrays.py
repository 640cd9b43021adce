"""Lists, arrays and data-frame columns become columns."""

from collections.abc import Mapping, Set
from dataclasses import replace
from operator import length_hint
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer import limits
from tracer.errors import InputError, Note
from tracer.read.columns import ClassCollector, ClassColumn, ScoreCollector, ScoreColumn
from tracer.read.typed import typed_list


def as_array(data: Any, what: str) -> NDArray[Any]:
    """One or two dimensions, by position. Lists keep their objects, so no integer is rounded."""
    if isinstance(data, str):
        data = typed_list(data, what)
    if isinstance(data, Mapping | Set | bytes) or not hasattr(data, "__iter__"):
        raise InputError(
            f"The {what} must be a list, array or column with one value per row, "
            f"not {type(data).__name__}."
        )
    limits.check_rows(_length(data))
    try:
        if hasattr(data, "compressed"):  # a masked array; numpy.ma is slow to import
            array = np.where(np.ma.getmaskarray(data), np.array(None), np.ma.getdata(data))
        else:
            array = np.asarray(data) if hasattr(data, "__array__") else np.array([*data], object)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"The {what} do not form an array ({error}). Pass a flat list.") from None
    if array.ndim not in (1, 2) or array.dtype.kind in "cV" or 0 in array.shape[1:]:
        raise InputError(
            f"The {what} have shape {array.shape} and type {array.dtype}. "
            "Give one real number or name per row."
        )
    return array[:, 0] if array.shape[1:] == (1,) else array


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
    collector.add(array.tolist())
    return collector.column()


def _from_numbers(array: NDArray[Any], name: str) -> ClassColumn:
    """Small whole numbers are their own codes, which saves a sort."""
    low, high = array.min().item(), array.max().item()
    if -(2**31) < low <= high < 2**31 and high - low < 2**16:
        whole = array.astype(np.int64, copy=False)
        if array.dtype.kind != "f" or np.array_equal(whole, array):
            span = int(high - low) + 1
            offsets = whole - int(low) if low else whole
            values = np.arange(int(low), int(high) + 1).astype(array.dtype).tolist()
            column = ClassColumn(name, values, offsets.astype(np.min_scalar_type(span)))
            if span <= 2 or np.bincount(offsets[:4096], minlength=span).all():  # none is unused
                return column
            return column.take(np.ones(len(array), bool))
    distinct, codes = np.unique(array, return_inverse=True)
    return ClassColumn(name, list(distinct), codes)


def _from_one_hot(array: NDArray[Any], what: str, notes: list[Note]) -> ClassColumn:
    hot = np.isin(array, [1])
    if not (np.isin(array, [0, 1]).all() and (hot.sum(axis=1) == 1).all()):
        raise InputError(
            f"The {what} have shape {array.shape} and are not one-hot rows. Give one class per "
            "row, or pass a score for each class with --scores."
        )
    notes.append(Note(f"The {what} are one-hot rows; a row's class is the position of its 1."))
    return _from_numbers(hot.argmax(axis=1), f"the {what}")


def score_columns(data: object) -> list[ScoreColumn]:
    """One column, or one per class. A data frame's column names come along."""
    array = as_array(data, "scores")
    if array.ndim == 1:
        return [_score_column(array, "the scores")]
    names = getattr(data, "columns", [None] * array.shape[1])
    return [
        replace(_score_column(values, f"score column {at}"), of_class=name)
        for at, (name, values) in enumerate(zip(names, array.T))
    ]


def _score_column(array: NDArray[Any], name: str) -> ScoreColumn:
    if array.dtype.kind in "biuf":
        # float32 stays float32, so that a score of 0.7 still equals a threshold of 0.7.
        return ScoreColumn(name, array.astype(np.float32 if array.dtype == "float32" else float))
    collector = ScoreCollector(name)
    collector.add(array.tolist())
    return collector.column()
