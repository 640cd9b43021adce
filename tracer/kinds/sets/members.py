"""The evaluator of sets. After each row, TP grows by what both sets hold."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracer.count.cells import CELLS, Counts, hold, hold_each
from tracer.count.selection import and_the_last
from tracer.count.weights import Weights
from tracer.numbers import Amount, Codes, Mask


class Member(NamedTuple):
    code: int  # of its class
    place: int  # where an entity is in its sentence; 0 for a label
    cell: str


class SetStep(NamedTuple):
    at: int
    members: list[Member]
    own: Counts  # how many members, whatever their weight
    weight: Amount
    seen: Amount  # the rows so far, or their weight
    after: Counts


@dataclass(frozen=True)
class Members:
    """Each member of a set is one number, (row x places + place) x classes + class, in order.

    So memory follows the members that are present, and not rows times classes.
    """

    actual: Codes
    predicted: Codes
    rows: int
    classes: int
    places: int = 1
    weights: Weights | None = None  # of each row. Every member has the weight of its row.

    @property
    def _per_row(self) -> int:
        return self.places * self.classes

    @cached_property
    def _by_cell(self) -> tuple[Codes, Codes, Codes]:
        found = _among(self.actual, self.predicted)
        extra = ~_among(self.predicted, self.actual)
        return self.actual[found], self.predicted[extra], self.actual[~found]

    def _amounts(self, units: list[int]) -> Counts:
        return Counts(*(map(self.weights.amount, units) if self.weights else units))

    def _units(self, keys: Codes) -> int:
        return self.weights.units[keys // self._per_row].sum() if self.weights else len(keys)

    def weight(self, start: int, stop: int) -> Amount:
        """The weight of these rows, or else their number."""
        return self.weights.total(slice(start, stop)) if self.weights else stop - start

    @cached_property
    def by_class(self) -> list[Counts]:
        """TP, FP and FN of each class."""
        units = np.array([*map(self._size_by_class, self._by_cell)])
        return [*map(self._amounts, units.T.tolist())]

    @cached_property
    def by_row(self) -> Codes:
        """How many members are TP, FP and FN, a line for each. Weights play no part."""
        each = (
            np.bincount((keys // self._per_row).astype(np.intp), minlength=self.rows)
            for keys in self._by_cell
        )
        return np.array([*each])

    @cached_property
    def _running(self) -> Codes:
        return (self.by_row * self.weights.units if self.weights else self.by_row).cumsum(axis=1)

    def added(self, start: int, stop: int) -> Counts:
        """What these rows add to the counts."""
        before = self._running[:, start - 1] if start else 0
        return self._amounts((self._running[:, stop - 1] - before).tolist())

    def _between(self, keys: Codes, start: int, stop: int) -> Codes:
        low, high = keys.searchsorted([start * self._per_row, stop * self._per_row])
        return keys[low:high]

    def of_row(self, at: int) -> list[Member]:
        found = [
            Member(key % self.classes, key % self._per_row // self.classes, cell)
            for cell, keys in zip(CELLS, self._by_cell)
            for key in self._between(keys, at, at + 1).tolist()
        ]
        return sorted(found, key=lambda member: (member.place, member.code))

    def verify_classes(self) -> Codes:
        """Holds the counts of every class to the two sets, and gives what both hold."""
        merged = np.sort(np.append(self.actual, self.predicted), kind="stable")
        both: Codes = merged[1:][merged[1:] == merged[:-1]]
        tp, fp, fn = self._by_cell
        hold_each(tp, both, "among the TP")
        hold_each(np.sort(np.append(tp, fp), kind="stable"), self.predicted, "among the FP")
        hold_each(np.sort(np.append(tp, fn), kind="stable"), self.actual, "among the FN")
        by_class = _three_cells(*map(self._size_by_class, (both, self.predicted, self.actual)))
        for code, units in enumerate(by_class.T.tolist()):
            hold(self.by_class[code], self._amounts(units), f"for class {code}")
        return both

    def verify(self) -> None:
        """The same, and the counts of every row too."""
        sets = self.verify_classes(), self.predicted, self.actual
        starts = np.arange(self.rows + 1, dtype=np.int64) * self._per_row
        by_row = _three_cells(*(np.diff(keys.searchsorted(starts)) for keys in sets))
        hold_each(self.by_row, by_row, "in the counts of one row")
        added = by_row * self.weights.units if self.weights else by_row
        hold_each(self._running, added.cumsum(axis=1), "in the running counts")

    def _size_by_class(self, keys: Codes) -> Codes:
        codes = (keys % self.classes).astype(np.intp)
        if not self.weights:
            return np.bincount(codes, minlength=self.classes)
        sizes = np.zeros(self.classes, self.weights.units.dtype)
        np.add.at(sizes, codes, self.weights.units[keys // self._per_row])
        return sizes

    def steps(self, indices: Iterable[int]) -> Iterator[SetStep]:
        """Each is checked against a recount, which carries on from the step before."""
        recount, done, seen = np.zeros(3, object), 0, self.weight(0, 0)
        for at, is_shown in and_the_last(indices, self.rows):
            actual, said = (
                self._between(keys, done, at + 1) for keys in (self.actual, self.predicted)
            )
            both = self._units(np.intersect1d(actual, said, assume_unique=True))
            recount += [both, self._units(said) - both, self._units(actual) - both]
            after, seen, done = self.added(0, at + 1), seen + self.weight(done, at + 1), at + 1
            hold(after, self._amounts(recount.tolist()), f"after index {at}")
            if is_shown:
                own, weight = Counts(*self.by_row[:, at].tolist()), self.weight(at, at + 1)
                yield SetStep(at, self.of_row(at), own, weight, seen=seen, after=after)

    def of_rows(self, rows: Codes) -> "Members":
        """Only these rows, which must be in order."""
        rows = rows.astype(np.int64)

        def kept(keys: Codes) -> Codes:
            starts, stops = (keys.searchsorted((rows + n) * self._per_row) for n in (0, 1))
            sizes = stops - starts
            places = np.arange(sizes.sum()) + np.repeat(starts - sizes.cumsum() + sizes, sizes)
            new_rows = np.repeat(np.arange(len(rows), dtype=np.int64), sizes)
            renumbered: Codes = new_rows * self._per_row + keys[places] % self._per_row
            return renumbered

        sides, weights = (kept(self.actual), kept(self.predicted)), self.weights
        return Members(*sides, len(rows), self.classes, self.places, weights and weights.take(rows))


def _three_cells(both: Codes, predicted: Codes, actual: Codes) -> Codes:
    """TP, FP and FN, from the sizes of the sets."""
    return np.array([both, predicted - both, actual - both])


def _among(keys: Codes, others: Codes) -> Mask:
    if not len(others):
        return np.zeros(len(keys), bool)
    found: Mask = others[others.searchsorted(keys).clip(max=len(others) - 1)] == keys
    return found
