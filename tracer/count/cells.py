"""The four cells, and the recount that every trace is held to."""

from typing import NamedTuple

import numpy as np

from tracer.errors import InvariantError
from tracer.read.columns import Mask

CELLS = ("TP", "FP", "FN", "TN")


class Counts(NamedTuple):
    """True positives, false positives, false negatives and true negatives."""

    tp: int = 0
    fp: int = 0
    fn: int = 0
    tn: int = 0


def added(a: Counts, b: Counts) -> Counts:
    return Counts(a.tp + b.tp, a.fp + b.fp, a.fn + b.fn, a.tn + b.tn)


def recount(actual: Mask, predicted: Mask) -> Counts:
    """The definition of the four counts: each is the size of one Boolean conjunction."""
    return Counts(
        tp=int(np.count_nonzero(actual & predicted)),
        fp=int(np.count_nonzero(~actual & predicted)),
        fn=int(np.count_nonzero(actual & ~predicted)),
        tn=int(np.count_nonzero(~actual & ~predicted)),
    )


def hold(recorded: object, recounted: object, where: str) -> None:
    if recorded != recounted:
        raise InvariantError(
            f"The invariant fails {where}: the trace has {recorded}, the recount {recounted}."
        )
