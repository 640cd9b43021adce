"""The row evaluator for every class at once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracer.count.cells import Counts, hold
from tracer.read.columns import Codes

_SQUARE = 100  # up to this many classes, a K by K array is cheap


class ClassStep(NamedTuple):
    at: int
    label: int
    prediction: int
    tallies: Codes  # after this row: TP, FP and FN, each with a column per class

    def counts(self, code: int) -> Counts:
        tp, fp, fn = self.tallies[:, code].tolist()
        return Counts(tp, fp, fn, self.at + 1 - tp - fp - fn)


@dataclass(frozen=True)
class ClassTrace:
    """A right row is a TP for its class. A wrong row is an FP for one and an FN for another."""

    labels: Codes
    predictions: Codes
    size: int  # the number of classes

    def _tally(self, start: int, stop: int) -> Codes:
        if self.size <= _SQUARE:  # one pass over the rows, in place of three
            grid = self.grid(start, stop)
            tp, called, true = grid.diagonal(), grid.sum(axis=0), grid.sum(axis=1)
        else:
            labels, predictions = self.labels[start:stop], self.predictions[start:stop]
            sides = labels[labels == predictions], predictions, labels
            tp, called, true = (np.bincount(side, minlength=self.size) for side in sides)
        return np.array([tp, called - tp, true - tp])

    def _recount(self, start: int, stop: int) -> Codes:
        labels, predictions = self.labels[start:stop], self.predictions[start:stop]
        right = labels == predictions
        total = np.zeros((3, self.size), np.int64)
        for tally, rows in zip(total, (labels[right], predictions[~right], labels[~right])):
            np.add.at(tally, rows, 1)
        return total

    @cached_property
    def tallies(self) -> Codes:
        return self._tally(0, len(self.labels))

    @cached_property
    def counts(self) -> list[Counts]:
        """Each class against the rest."""
        rows = len(self.labels)
        return [Counts(tp, fp, fn, rows - tp - fp - fn) for tp, fp, fn in self.tallies.T.tolist()]

    @cached_property
    def occurring(self) -> list[int]:
        """The classes that some row has, as its label or its prediction."""
        return [int(code) for code in np.flatnonzero(self.tallies.any(axis=0))]

    def steps(self, indices: Iterable[int]) -> Iterator[ClassStep]:
        """The steps at rising indices, and finally the totals, each checked against a recount."""
        recorded = recounted = self._tally(0, 0)
        start = 0
        for at in indices:
            recorded = recorded + self._tally(start, at + 1)
            recounted = recounted + self._recount(start, at + 1)
            hold(recorded.tolist(), recounted.tolist(), f"after index {at}")
            yield ClassStep(at, int(self.labels[at]), int(self.predictions[at]), recorded)
            start = at + 1
        recounted = recounted + self._recount(start, len(self.labels))
        hold(self.tallies.tolist(), recounted.tolist(), "after the last row")

    def grid(self, start: int, stop: int) -> Codes:
        """The K by K matrix of these rows. Only for a few classes, since it is square."""
        cells = self.size**2
        labels = self.labels[start:stop].astype(np.min_scalar_type(cells), copy=False)
        pairs = labels * self.size + self.predictions[start:stop]
        return np.bincount(pairs, minlength=cells).reshape(self.size, self.size)

    @cached_property
    def confusions(self) -> list[tuple[int, int, int]]:
        """The ten commonest (label, prediction, rows) among the wrong rows."""
        wrong = self.labels != self.predictions
        pairs = self.labels[wrong].astype(np.intp) * self.size + self.predictions[wrong]
        found, rows = np.unique(pairs, return_counts=True)
        top = np.argsort(-rows, kind="stable")[:10]
        return [(*divmod(int(found[at]), self.size), int(rows[at])) for at in top]
