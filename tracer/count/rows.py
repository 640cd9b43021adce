"""The row evaluator: one class against the rest, a step per index."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracer.count.cells import CELLS, Counts, added, hold, recount
from tracer.read.columns import Codes


class RowStep(NamedTuple):
    at: int
    cell: str
    before: Counts
    after: Counts


def _tally(cells: Codes) -> Counts:
    return Counts(*(int(np.count_nonzero(cells == cell)) for cell in range(4)))


@dataclass(frozen=True)
class RowTrace:
    """Records the cell of every row, one byte each. The counts after any index follow from it."""

    labels: Codes
    predictions: Codes
    positive: int

    @cached_property
    def cells(self) -> Codes:
        """Each row's place in CELLS."""
        negative = (self.labels != self.positive).view(np.uint8)
        called_negative = (self.predictions != self.positive).view(np.uint8)
        cells: Codes = negative + 2 * called_negative
        return cells

    @cached_property
    def counts(self) -> Counts:
        return _tally(self.cells)

    def cell(self, at: int) -> str:
        return CELLS[int(self.cells[at])]

    def counts_at(self, rows: int) -> Counts:
        return _tally(self.cells[:rows])

    def steps(self, indices: Iterable[int]) -> Iterator[RowStep]:
        """The steps at rising indices, and finally the totals, each checked against a recount.

        Both sides carry on from the last step, so the whole walk reads each row once.
        """
        recorded = recounted = Counts()
        start = 0
        for at in indices:
            recorded = added(recorded, _tally(self.cells[start : at + 1]))
            recounted = added(recounted, self._recount(start, at + 1))
            hold(recorded, recounted, f"after index {at}")
            cell = int(self.cells[at])
            hold(self._recount(at, at + 1)[cell], 1, f"at index {at}")
            before = Counts(*(count - (place == cell) for place, count in enumerate(recorded)))
            yield RowStep(at, CELLS[cell], before, recorded)
            start = at + 1
        hold(self.counts, added(recounted, self._recount(start, None)), "after the last row")

    def _recount(self, start: int, stop: int | None) -> Counts:
        labels, predictions = self.labels[start:stop], self.predictions[start:stop]
        return recount(labels == self.positive, predictions == self.positive)
