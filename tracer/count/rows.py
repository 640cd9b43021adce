"""The row evaluator: one class against the rest, a step per index."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracer.count.cells import CELLS, Counts, added, hold, hold_each, masks, recount, size_of
from tracer.count.weights import Weights
from tracer.numbers import Codes


class RowStep(NamedTuple):
    at: int
    cell: str
    before: Counts
    after: Counts


@dataclass(frozen=True)
class RowTrace:
    """Records the cell of every row, one byte each. The counts after any index follow from it."""

    labels: Codes
    predictions: Codes
    positive: int
    weights: Weights | None = None

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def cells(self) -> Codes:
        """Each row's place in CELLS."""
        cells: Codes = (self.predictions != self.positive).view(np.uint8)
        cells *= 2  # in place, since a new array of this size costs more than its arithmetic
        cells += (self.labels != self.positive).view(np.uint8)
        return cells

    @cached_property
    def counts(self) -> Counts:
        return self.tally(slice(None))

    def cell(self, at: int) -> str:
        return CELLS[int(self.cells[at])]

    def tally(self, rows: slice | Codes) -> Counts:
        cells, weights = self.cells[rows], self.weights and self.weights.take(rows)
        return Counts._make(size_of(cells == cell, weights) for cell in range(4))

    def recount(self, rows: slice) -> Counts:
        actual, called = self.labels[rows] == self.positive, self.predictions[rows] == self.positive
        return recount(actual, called, self.weights and self.weights.take(rows))

    def take(self, rows: Codes) -> "RowTrace":
        weights = self.weights and self.weights.take(rows)
        return RowTrace(self.labels[rows], self.predictions[rows], self.positive, weights)

    def verify(self) -> None:
        """Holds each row's cell, and the totals, to the labels and predictions."""
        actual, called = self.labels == self.positive, self.predictions == self.positive
        for code, mask in enumerate(masks(actual, called)):
            hold_each(self.cells == code, mask, f"among the {CELLS[code]}")
        hold(self.counts, recount(actual, called, self.weights), "after the last row")

    def steps(self, indices: Iterable[int]) -> Iterator[RowStep]:
        """The steps at rising indices, and finally the totals, each checked against a recount.

        Both sides carry on from the last step, so the whole walk reads each row once.
        """
        counts, start = Counts(), 0
        for at in indices:
            before = self._checked(counts, slice(start, at)) if start < at else counts
            counts, start = self._checked(before, slice(at, at + 1)), at + 1
            yield RowStep(at, self.cell(at), before, counts)
        hold(self.counts, added(counts, self.recount(slice(start, None))), "after the last row")

    def _checked(self, counts: Counts, rows: slice) -> Counts:
        more = self.tally(rows)
        hold(more, self.recount(rows), f"from index {rows.start} to {rows.stop - 1}")
        return added(counts, more)
