"""The four cells, and the recount that every trace is held to."""

from collections.abc import Mapping
from typing import NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from tracer.count.weights import Weights
from tracer.errors import InvariantError
from tracer.numbers import Amount, Mask, whole_if_possible

CELLS = ("TP", "FP", "FN", "TN")
CLOSE = 1e-7  # how far two sums of the same floats may differ, as a fraction of their size


class Counts(NamedTuple):
    """True positives, false positives, false negatives and true negatives."""

    tp: Amount = 0
    fp: Amount = 0
    fn: Amount = 0
    tn: Amount = 0


def by_cell(counts: Counts) -> dict[str, Amount]:
    return dict(zip(CELLS, counts))


def added(a: Counts, b: Counts) -> Counts:
    return Counts._make(whole_if_possible(x + y) for x, y in zip(a, b))


def gained(before: Counts, after: Counts) -> Counts:
    return Counts._make(whole_if_possible(now - was) for was, now in zip(before, after))


def size_of(rows: Mask, weights: Weights | None) -> Amount:
    return weights.total(rows) if weights else int(np.count_nonzero(rows))


def masks(actual: Mask, predicted: Mask) -> tuple[Mask, Mask, Mask, Mask]:
    """The rows of each cell are one Boolean conjunction."""
    return actual & predicted, ~actual & predicted, actual & ~predicted, ~actual & ~predicted


def recount(actual: Mask, predicted: Mask, weights: Weights | None = None) -> Counts:
    return Counts._make(size_of(rows, weights) for rows in masks(actual, predicted))


def hold(recorded: object, recounted: object, where: str) -> None:
    if recorded != recounted:
        _fail(recorded, recounted, where)


def hold_each(recorded: ArrayLike, recounted: ArrayLike, where: str, within: float = 0) -> None:
    """For arrays. Sums of floats need only agree `within` a fraction of their size."""
    ours, fresh = np.asarray(recorded), np.asarray(recounted)
    hold(ours.shape, fresh.shape, where)
    differ = ours != fresh
    if within and differ.any():
        differ = ~np.isclose(ours, fresh, within, 0)
    if differ.any():
        _fail(ours[differ][0], fresh[differ][0], where)


def _fail(recorded: object, recounted: object, where: str) -> NoReturn:
    raise InvariantError(
        f"The invariant fails {where}: the trace has {recorded}, the recount {recounted}."
    )


def as_given(cells: Mapping[str, Amount]) -> Counts:
    """For those who read the counts, and do not work with them: an unknown cell is None."""
    return Counts._make(map(cells.get, CELLS))
