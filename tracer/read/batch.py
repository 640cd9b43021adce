"""One batch for a Keras-style metric. What Keras would silently misread is refused."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tracer.count.batches import Batch
from tracer.errors import InputError
from tracer.numbers import Floats, Mask


def read_batch(y_true: object, y_pred: object, sample_weight: object = None) -> Batch:
    labels, scores = _numbers(y_true, "y_true"), _numbers(y_pred, "y_pred")
    if labels.shape == (*scores.shape, 1) or scores.shape == (*labels.shape, 1):
        shape = max(labels.shape, scores.shape, key=len)
        labels, scores = labels.reshape(shape), scores.reshape(shape)
    if labels.shape != scores.shape:
        fix = "One-hot encode y_true." if labels.ndim < scores.ndim else "Give a score per label."
        raise InputError(f"y_true has shape {labels.shape} but y_pred has {scores.shape}. {fix}")
    refuse(labels, (labels != 0) & (labels != 1), "y_true", "Labels must be 0 or 1.")
    fits = np.abs(scores) <= np.finfo(np.float32).max
    refuse(scores, ~fits, "y_pred", "Scores must be finite numbers.")
    return Batch(labels == 1, scores.astype(np.float32), _weights(sample_weight, labels.shape))


def refuse(values: Floats, bad: Mask, name: str, rule: str) -> None:
    if bad.any():
        place = np.argwhere(bad)[0].tolist()
        raise InputError(f"{name}{place} is {values[tuple(place)]:g}. {rule}")


def _numbers(data: Any, name: str) -> Floats:
    try:
        array = np.ma.asarray(list(data) if isinstance(data, Iterator) else data)
        if array.dtype.kind == "c":
            raise TypeError("they are complex")
        numbers: Floats = np.atleast_1d(np.asarray(np.ma.filled(array.astype(float), np.nan)))
    except (TypeError, ValueError, OverflowError, RuntimeError) as error:
        raise InputError(f"{name} must hold numbers, in rows of one length: {error}.") from None
    return numbers


def _weights(sample_weight: object, shape: tuple[int, ...]) -> Floats:
    if sample_weight is None:
        return np.ones(shape)
    weights = _numbers(sample_weight, "sample_weight")
    usable = np.isfinite(weights) & (weights >= 0)
    refuse(weights, ~usable, "sample_weight", "Weights must be finite and 0 or more.")
    try:
        by_row = weights.reshape(weights.shape + (1,) * (len(shape) - weights.ndim))
        return np.broadcast_to(by_row, shape)
    except ValueError:
        raise InputError(
            f"sample_weight has shape {weights.shape}, which does not fit {shape}. "
            "Give one weight in all, one per row, or one per cell."
        ) from None
