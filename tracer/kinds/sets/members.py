"""The evaluator of sets. After each row, TP grows by what both sets hold."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracer.count.cells import CELLS, Counts, hold
from tracer.count.selection import and_the_last
from tracer.numbers import Codes, Mask


class Member(NamedTuple):
    code: int  # of its class
    place: int  # where an entity is in its sentence; 0 for a label
    cell: str


class SetStep(NamedTuple):
    at: int
    members: list[Member]
    own: Counts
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

    @property
    def _per_row(self) -> int:
        return self.places * self.classes

    @cached_property
    def _by_cell(self) -> tuple[Codes, Codes, Codes]:
        found = _among(self.actual, self.predicted)
        extra = ~_among(self.predicted, self.actual)
        return self.actual[found], self.predicted[extra], self.actual[~found]

    @cached_property
    def by_class(self) -> Codes:
        """TP, FP and FN, a line for each."""
        each = (
            np.bincount((keys % self.classes).astype(np.intp), minlength=self.classes)
            for keys in self._by_cell
        )
        return np.array([*each])

    @cached_property
    def by_row(self) -> Codes:
        each = (
            np.bincount((keys // self._per_row).astype(np.intp), minlength=self.rows)
            for keys in self._by_cell
        )
        return np.array([*each])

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

    def steps(self, indices: Iterable[int]) -> Iterator[SetStep]:
        """Each is checked against a recount, which carries on from the step before."""
        running, recount, done = self.by_row.cumsum(axis=1), np.zeros(3, int), 0
        for at, is_shown in and_the_last(indices, self.rows):
            actual, said = (
                self._between(keys, done, at + 1) for keys in (self.actual, self.predicted)
            )
            both = len(np.intersect1d(actual, said, assume_unique=True))
            recount, done = recount + np.array([both, len(said) - both, len(actual) - both]), at + 1
            hold(running[:, at].tolist(), recount.tolist(), f"after index {at}")
            own, after = (Counts(*each[:, at].tolist()) for each in (self.by_row, running))
            if is_shown:
                yield SetStep(at, self.of_row(at), own, after)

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

        return Members(
            kept(self.actual), kept(self.predicted), len(rows), self.classes, self.places
        )


def _among(keys: Codes, others: Codes) -> Mask:
    if not len(others):
        return np.zeros(len(keys), bool)
    found: Mask = others[others.searchsorted(keys).clip(max=len(others) - 1)] == keys
    return found
