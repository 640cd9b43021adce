"""The counts of every class at once, from rows or from a matrix."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tracer.count.cells import Counts, hold, hold_each
from tracer.count.weights import Weights
from tracer.numbers import Amount, Codes, in_blocks, whole_if_possible

_SQUARE = 100  # up to this many classes, a K by K array is cheap


class ClassStep(NamedTuple):
    at: int
    label: int
    prediction: int
    weight: Amount
    tallies: Codes  # after this row


@dataclass(frozen=True)
class Confusion:
    """A right row is a TP for its class. A wrong row is an FP for one and an FN for another.

    A matrix is counted as one row for each cell, weighted by the cell's count. Tallies have the
    rows TP, FP and FN and a column per class, in the units of the weights.
    """

    labels: Codes
    predictions: Codes
    size: int  # the number of classes
    weights: Weights | None = None
    start: Codes | int = 0  # tallies that no rows stand behind, as between two models

    def take(self, rows: Any) -> "Confusion":
        weights = self.weights and self.weights.take(rows)
        return replace(
            self, labels=self.labels[rows], predictions=self.predictions[rows], weights=weights
        )

    def amount(self, units: Any) -> Amount:
        return self.weights.amount(units) if self.weights else int(units)

    def _sums(self, codes: Codes, size: int, rows: Any = slice(None)) -> Codes:
        if self.weights is None:
            blocks = in_blocks(codes[rows])
            return sum(
                (np.bincount(each, minlength=size) for each in blocks), np.zeros(size, np.int64)
            )
        sums = np.zeros(size, self.weights.units.dtype)
        np.add.at(sums, codes[rows], self.weights.units[rows])
        return sums

    def _square(self) -> Codes:
        cells = self.size**2
        pairs = self.labels.astype(np.min_scalar_type(cells), copy=False) * self.size
        np.add(pairs, self.predictions, out=pairs, casting="unsafe")
        return self._sums(pairs, cells).reshape(self.size, self.size)

    @cached_property
    def tallies(self) -> Codes:
        if self.size <= _SQUARE:  # one pass over the rows, in place of three
            square = self._square()
            tp, called, true = square.diagonal(), square.sum(axis=0), square.sum(axis=1)
        else:
            tp = self._sums(self.labels, self.size, self.labels == self.predictions)
            called, true = (self._sums(s, self.size) for s in (self.predictions, self.labels))
        tallies: Codes = np.array([tp, called - tp, true - tp]) + np.asarray(self.start)
        return tallies

    def _recount(self) -> Codes:
        right = self.labels == self.predictions
        masks = (self.labels, right), (self.predictions, ~right), (self.labels, ~right)
        return np.array([self._sums(codes, self.size, rows) for codes, rows in masks])

    def verify(self) -> None:
        """Holds the counts of every class to the labels and predictions."""
        recounted = self._recount() + np.asarray(self.start)
        hold_each(self.tallies, recounted, "after the last row")
        for code, counts in enumerate(self.counts_in(recounted, range(self.size))):
            hold(self.counts[code], counts, f"for class {code}")

    def counts_in(self, tallies: Codes, codes: Iterable[int]) -> list[Counts]:
        """These classes, each against the rest."""
        total, columns = int(tallies[0].sum() + tallies[2].sum()), tallies.T[[*codes]].tolist()
        return [Counts._make(map(self.amount, (*three, total - sum(three)))) for three in columns]

    @cached_property
    def counts(self) -> list[Counts]:
        return self.counts_in(self.tallies, range(self.size))

    @property
    def total(self) -> Amount:
        return whole_if_possible(sum(self.counts[0]))

    @property
    def right(self) -> Amount:
        return self.amount(self.tallies[0].sum())

    @cached_property
    def occurring(self) -> list[int]:
        """The classes that some row has, even a row that weighs nothing."""
        unweighted = replace(self, weights=None) if self.weights else self
        return [int(code) for code in np.flatnonzero(unweighted.tallies.any(axis=0))]

    def grid(self) -> list[list[Amount]]:
        """The K by K matrix. Only for a few classes, since it is square."""
        return [[*map(self.amount, row)] for row in self._square()]

    @cached_property
    def _filled(self) -> tuple[Codes, Codes, Codes]:
        pairs = self.labels.astype(np.int64) * self.size + self.predictions
        found, places = np.unique(pairs, return_inverse=True)
        sums = self._sums(places, len(found))
        labels, predictions = np.divmod(found[sums > 0], self.size)
        return labels, predictions, sums[sums > 0]

    def filled(self, places: Any = slice(None)) -> list[tuple[int, int, Amount]]:
        """The label, prediction and count of each cell that is not 0."""
        self._verify_filled()
        labels, predictions, sums = (each[places].tolist() for each in self._filled)
        return [*zip(labels, predictions, map(self.weights.amount if self.weights else int, sums))]

    def _verify_filled(self) -> None:
        """The cells, as weighted rows, must give the counts that the rows gave."""
        labels, predictions, sums = self._filled
        cells = Confusion(labels, predictions, self.size, Weights(sums), self.start)
        hold_each(cells.tallies, self.tallies, "in the confusion matrix")

    def commonest_mistakes(self, most: int) -> list[tuple[int, int, Amount]]:
        labels, predictions, sums = self._filled
        wrong = np.flatnonzero(labels != predictions)
        return self.filled(wrong[np.argsort(-sums[wrong], kind="stable")[:most]])

    def steps(self, indices: Iterable[int]) -> Iterator[ClassStep]:
        """The steps at rising indices, and finally the totals, each checked against a recount."""
        tallies, start = self.take(slice(0)).tallies, 0
        for at in indices:
            stretch = self.take(slice(start, at + 1))
            hold(stretch.tallies.tolist(), stretch._recount().tolist(), f"after index {at}")
            tallies, start = tallies + stretch.tallies, at + 1
            weight = self.amount(self.weights.units[at]) if self.weights else 1
            yield ClassStep(at, int(self.labels[at]), int(self.predictions[at]), weight, tallies)
        recounted = tallies + self.take(slice(start, None))._recount()
        hold(self.tallies.tolist(), recounted.tolist(), "after the last row")
