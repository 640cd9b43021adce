"""The evaluator of two models on the same rows: who was right, and each row that changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, final

import numpy as np

from tracer.count.cells import CELLS, Counts, added, by_cell, gained, hold, hold_each, size_of
from tracer.count.rows import RowTrace
from tracer.count.selection import Selection, select, spread
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.sweep.analysis import Sweep
from tracer.numbers import Amount, Codes, Mask
from tracer.options.settings import Options
from tracer.read.table import Table

Predictor = Binary | Multiclass


class Change(StrEnum):
    """The values are those of the JSON and the CSV."""

    FIXED = "fixed"
    BROKEN = "broken"
    STILL_WRONG = "wrong in another way"


# By whether the first model was right, and the second.
CHANGES = {
    (False, True): Change.FIXED,
    (True, False): Change.BROKEN,
    (False, False): Change.STILL_WRONG,
}


class Right(NamedTuple):
    """Who was right."""

    both: Amount = 0
    first: Amount = 0
    second: Amount = 0
    neither: Amount = 0

    @classmethod
    def of(cls, counts: Counts) -> "Right":
        """From a trace whose label is whether the first was right, and prediction the second."""
        return cls(both=counts.tp, first=counts.fn, second=counts.fp, neither=counts.tn)


class Switch(NamedTuple):
    rows: int
    label: str
    old: str
    new: str


class Flow(NamedTuple):
    """The rows that entered a class's TP or FP, and those that left it, by their other class."""

    entered: Counter[str]
    left: Counter[str]
    weighted: bool


class ChangeStep(NamedTuple):
    at: int  # among the rows that changed
    row: int
    change: Change
    right: Right  # over every row up to this one
    before: Predictor  # the first model, with the second's predictions on the earlier rows
    after: Predictor


def table_of(model: Predictor) -> Table:
    assert model.rows  # a model is only ever read from rows
    return model.rows.table


def as_compared(model: Predictor) -> tuple[Codes | Mask, Codes | Mask]:
    """Its labels and predictions. With one positive class, only whether each is that class."""
    if isinstance(model, Binary) and model.rows:
        trace = model.rows.trace
        return trace.labels == trace.positive, trace.predictions == trace.positive
    return table_of(model).labels, table_of(model).predicted


@final
@dataclass(frozen=True)
class Pair:
    first: Predictor
    second: Predictor
    options: Options
    sweeps: Sequence[Sweep] = ()  # where both gave scores

    @cached_property
    def _said(self) -> list[Codes]:
        """With one positive class, a row has changed only if its cell has."""
        return [
            model.rows.trace.cells
            if isinstance(model, Binary) and model.rows
            else table_of(model).predicted
            for model in (self.first, self.second)
        ]

    @cached_property
    def _right(self) -> list[Mask]:
        if isinstance(self.first, Binary):
            tp, tn = map(CELLS.index, ("TP", "TN"))
            return [(cells == tp) | (cells == tn) for cells in self._said]
        return [said == table_of(self.first).labels for said in self._said]

    @cached_property
    def trace(self) -> RowTrace:
        first, second = (right.view(np.uint8) for right in self._right)
        return RowTrace(first, second, 1, table_of(self.first).weights)

    @cached_property
    def changed(self) -> Codes:
        return np.flatnonzero(self._said[0] != self._said[1])

    def change(self, row: int) -> Change:
        return CHANGES[bool(self._right[0][row]), bool(self._right[1][row])]

    def cells(self, row: int) -> list[str]:
        """Only with one positive class."""
        return [CELLS[int(cells[row])] for cells in self._said]

    def moves(self, most: int | None = None) -> list[Switch]:
        """The commonest ways in which a row's prediction changed."""
        old, new = table_of(self.first), table_of(self.second)
        sides = (side[self.changed].tolist() for side in (old.labels, old.predicted, new.predicted))
        found = Counter(zip(*sides)).most_common(most)
        return [Switch(size, *(old.classes[code] for code in codes)) for codes, size in found]

    def flows(self, code: int) -> tuple[Flow, Flow]:
        """Of one class's TP, by the wrong prediction; and of its FP, by the actual class."""
        table = table_of(self.first)
        labels, old, new = table.labels, table.predicted, table_of(self.second).predicted

        def split(rows: Mask, by: Codes) -> Counter[str]:
            sizes = {
                table.classes[other]: size_of(rows & (by == other), table.weights)
                for other in np.unique(by[rows])
            }
            return +Counter(sizes)

        own = labels == code
        entered, left = (old != code) & (new == code), (old == code) & (new != code)
        return (
            Flow(split(own & entered, old), split(own & left, new), bool(table.weights)),
            Flow(split(~own & entered, labels), split(~own & left, labels), bool(table.weights)),
        )

    @cached_property
    def ties(self) -> list[int]:
        """The row of each score that is exactly on the threshold, in either model."""
        cut = (model.rows for model in (self.first, self.second) if model.rows)
        on_it = (rows.table.scores == rows.cut.threshold for rows in cut if rows.cut)
        return sorted(int(row) for each in on_it for row in np.flatnonzero(each))

    def among(self, old: str, new: str) -> Amount:
        """The rows that moved from one cell to another. Only with one positive class."""
        first, second = self._said
        rows = (first == CELLS.index(old)) & (second == CELLS.index(new))
        return size_of(rows, table_of(self.first).weights)

    def _marked(self) -> dict[Change, Mask]:
        first, second = (right[self.changed] for right in self._right)
        return {name: (first == a) & (second == b) for (a, b), name in CHANGES.items()}

    @cached_property
    def sizes(self) -> dict[Change, int]:
        """The number of rows with each kind of change."""
        return {name: int(np.count_nonzero(rows)) for name, rows in self._marked().items()}

    @cached_property
    def selection(self) -> Selection:
        def key_moments() -> list[int]:
            return [at for rows in self._marked().values() for at in spread(rows, 5)]

        only = next((self._marked()[Change(name)] for name in self.options.only), None)
        return select(len(self.changed), self.options.steps, key_moments, only)

    def _switched(self, model: Predictor, rows: Codes) -> Predictor:
        """With the second model's predictions in place of the first's, on these rows too."""
        first, second = self.first, self.second
        if isinstance(model, Binary) and isinstance(first, Binary) and isinstance(second, Binary):
            old, new = (each.rows.trace.tally(rows) for each in (first, second) if each.rows)
            cells = by_cell(added(model.counts, gained(old, new)))
            return replace(model, cells=cells, trace=None, rows=None)
        assert isinstance(model, Multiclass) and isinstance(first, Multiclass)
        assert isinstance(second, Multiclass)
        left, entered = (each.confusion.take(rows).tallies for each in (first, second))
        tallies = model.confusion.tallies - left + entered
        return first.counting(replace(first.confusion.take(slice(0)), start=tallies))

    def verify(self) -> None:
        """Holds both models, and who was right in each row, to the labels and predictions."""
        for model in (self.first, self.second, *self.sweeps):
            model.verify()
        self.trace.verify()
        labels, old = as_compared(self.first)
        _, new = as_compared(self.second)
        hold_each(self.trace.labels, old == labels, "where the first model is right")
        hold_each(self.trace.predictions, new == labels, "where the second model is right")
        hold_each(self.changed, np.flatnonzero(old != new), "among the changed rows")
        for (was_right, is_right), change in CHANGES.items():
            rows = (old != new) & ((old == labels) == was_right) & ((new == labels) == is_right)
            hold(self.sizes[change], size_of(rows, None), f"among the rows that are {change}")

    def steps(self, places: list[int]) -> Iterator[ChangeStep]:
        """The paired counts of each step shown are checked against a recount."""
        model, done = self.first, 0
        for step, at in zip(self.trace.steps(self.changed[places].tolist()), places):
            before = self._switched(model, self.changed[done:at])
            model, done = self._switched(before, self.changed[at : at + 1]), at + 1
            change, right = self.change(step.at), Right.of(step.after)
            yield ChangeStep(
                at, row=step.at, change=change, right=right, before=before, after=model
            )
