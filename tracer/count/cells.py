"""The four cells, and the recount that every trace is held to."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tracer.count.weights import Weights
from tracer.errors import InvariantError
from tracer.numbers import Amount, Mask, whole_if_possible

CELLS = ("TP", "FP", "FN", "TN")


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


def recount(actual: Mask, predicted: Mask, weights: Weights | None = None) -> Counts:
    """Each count is the size of one Boolean conjunction."""
    return Counts(
        tp=size_of(actual & predicted, weights),
        fp=size_of(~actual & predicted, weights),
        fn=size_of(actual & ~predicted, weights),
        tn=size_of(~actual & ~predicted, weights),
    )


def hold(recorded: object, recounted: object, where: str) -> None:
    if recorded != recounted:
        raise InvariantError(
            f"The invariant fails {where}: the trace has {recorded}, the recount {recounted}."
        )


def as_given(cells: Mapping[str, Amount]) -> Counts:
    """For those who read the counts, and do not work with them: an unknown cell is None."""
    return Counts._make(map(cells.get, CELLS))
