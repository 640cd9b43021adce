"""Two models: their analyses and, where they share rows, the rows on which they part."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, final

import numpy as np

from tracer.analysis import Analysis, Statistic
from tracer.count.cells import (
    CELLS,
    Counts,
    added,
    by_cell,
    gained,
    hold,
    hold_each,
    recount,
    size_of,
)
from tracer.count.rows import RowTrace
from tracer.count.selection import Selection, select, spread
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.compare.swaps import Swaps
from tracer.kinds.sweep.analysis import Sweep
from tracer.measure.chance import mcnemar
from tracer.measure.formula import number
from tracer.measure.keys import Key
from tracer.measure.registry import ACCURACY, ERROR_RATE
from tracer.measure.results import Result
from tracer.numbers import Amount, Codes, Mask
from tracer.options.settings import Options
from tracer.read.table import Table

Predictor = Binary | Multiclass
ORDER = ("first", "second")


class Change(StrEnum):
    """The values are those of the JSON and the CSV."""

    FIXED = "fixed"
    BROKEN = "broken"
    STILL_WRONG = "wrong in another way"


# By whether the first model was right, and the second.
_CHANGES = {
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


def _as_compared(model: Predictor) -> tuple[Codes | Mask, Codes | Mask]:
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
            return [(cells == 0) | (cells == 3) for cells in self._said]
        return [said == table_of(self.first).labels for said in self._said]

    @cached_property
    def trace(self) -> RowTrace:
        first, second = (right.view(np.uint8) for right in self._right)
        return RowTrace(first, second, 1, table_of(self.first).weights)

    @cached_property
    def changed(self) -> Codes:
        return np.flatnonzero(self._said[0] != self._said[1])

    def change(self, row: int) -> Change:
        return _CHANGES[bool(self._right[0][row]), bool(self._right[1][row])]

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

        own, entered, left = (
            labels == code,
            (old != code) & (new == code),
            (old == code) & (new != code),
        )
        return (
            Flow(split(own & entered, old), split(own & left, new), bool(table.weights)),
            Flow(split(~own & entered, labels), split(~own & left, labels), bool(table.weights)),
        )

    @cached_property
    def ties(self) -> list[int]:
        """The row of each score that is exactly on the threshold, in either model."""
        found: list[int] = []
        for model in (self.first, self.second):
            if model.rows and model.rows.cut and model.rows.table.scores is not None:
                found += np.flatnonzero(
                    model.rows.table.scores == model.rows.cut.threshold
                ).tolist()
        return sorted(found)

    def among(self, old: str, new: str) -> Amount:
        """The rows that moved from one cell to another. Only with one positive class."""
        first, second = self._said
        rows = (first == CELLS.index(old)) & (second == CELLS.index(new))
        return size_of(rows, table_of(self.first).weights)

    def _marked(self) -> dict[Change, Mask]:
        first, second = (right[self.changed] for right in self._right)
        return {name: (first == a) & (second == b) for (a, b), name in _CHANGES.items()}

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
        labels, old = _as_compared(self.first)
        _, new = _as_compared(self.second)
        hold_each(self.trace.labels, old == labels, "where the first model is right")
        hold_each(self.trace.predictions, new == labels, "where the second model is right")
        hold_each(self.changed, np.flatnonzero(old != new), "among the changed rows")
        for (was_right, is_right), change in _CHANGES.items():
            rows = (old != new) & ((old == labels) == was_right) & ((new == labels) == is_right)
            hold(self.sizes[change], size_of(rows, None), f"among the rows that are {change}")

    def steps(self, places: list[int]) -> Iterator[ChangeStep]:
        """The paired counts of each step shown are checked against a recount."""
        model, done = self.first, 0
        for step, at in zip(self.trace.steps(self.changed[places].tolist()), places):
            before = self._switched(model, self.changed[done:at])
            model, done = self._switched(before, self.changed[at : at + 1]), at + 1
            yield ChangeStep(at, step.at, self.change(step.at), Right.of(step.after), before, model)


@dataclass(frozen=True, kw_only=True)
class TwoModels(Analysis, ABC):
    names: Sequence[str]

    @property
    @abstractmethod
    def models(self) -> Sequence[Predictor]:
        """Both, or neither where nothing is known but who was right."""

    @property
    def sweeps(self) -> Sequence[Sweep]:
        return ()

    @property
    def followed(self) -> tuple[Statistic, Statistic]:
        """The metric that the verdict is about, in each model."""
        options, (first, second) = self.options, self.models
        named = [key for key in options.metrics or () if key != "all"]
        key = [*named, *(key for key in ("cost", "fbeta", "f1") if key in options.available)][0]
        followed = Key(key)
        if isinstance(first, Multiclass) and key not in first.whole:
            followed = Key(key if key in first.averaged else "f1", first.main_average)
        return first.statistics[followed], second.statistics[followed]


@dataclass(frozen=True, kw_only=True)
class Unpaired(TwoModels):
    """Two confusion matrices. Nothing says which rows of one are which rows of the other."""

    first: Predictor
    second: Predictor

    @property
    def models(self) -> Sequence[Predictor]:
        return self.first, self.second

    def verify(self) -> None:
        for model in self.models:
            model.verify()

    @property
    def totals_differ(self) -> bool:
        """Whether some actual class is known to have more rows in one matrix."""
        first, second = map(_actual_totals, self.models)
        return any(first[name] != second[name] for name in first.keys() & second.keys())


def _actual_totals(model: Predictor) -> dict[str, Amount]:
    if isinstance(model, Multiclass):
        return {name: c.tp + c.fn for name, c in zip(model.classes, model.confusion.counts)}
    sides = {"positive": ("TP", "FN"), "negative": ("FP", "TN")}
    return {
        side: model.cells[right] + model.cells[wrong]
        for side, (right, wrong) in sides.items()
        if right in model.cells and wrong in model.cells
    }


@dataclass(frozen=True, kw_only=True)
class Comparison(TwoModels):
    right: Right
    pair: Pair | None = None  # None when only the four counts were given
    by_other_rule: "Comparison | None" = None  # with the scores on the threshold on its other side

    @property
    def models(self) -> Sequence[Predictor]:
        return (self.pair.first, self.pair.second) if self.pair else ()

    @property
    def sweeps(self) -> Sequence[Sweep]:
        return self.pair.sweeps if self.pair else ()

    def verify(self) -> None:
        if self.by_other_rule:
            self.by_other_rule.verify()
        if not (pair := self.pair):
            return
        pair.verify()
        hold(self.right, Right.of(pair.trace.counts), "in who was right")
        if swaps := self.swaps:
            actual, old = (side.astype(bool) for side in _as_compared(pair.first))
            differ = old != _as_compared(pair.second)[1]
            tp, fp, fn, tn = recount(actual[differ], old[differ])
            hold(swaps.first, recount(actual, old), "in the swap test")
            hold((swaps.real, swaps.differing), ((tp, fp), (tp + fn, fp + tn)), "in the swap test")

    @cached_property
    def mcnemar(self) -> Result:
        if self.weighted:
            return Result(None, defined=False, lacks=("rows that each count once",))
        return mcnemar(int(self.right.first), int(self.right.second))

    @cached_property
    def followed(self) -> tuple[Statistic, Statistic]:
        if self.pair:
            return super().followed
        old, new = (
            Statistic(Key(ACCURACY.key), ACCURACY.name, ACCURACY, r) for r in self.accuracies
        )
        return old, new

    @cached_property
    def swaps(self) -> Swaps | None:
        """None with many classes, weights or only counts, or if some swap has no finite value."""
        pair = self.pair
        if not (pair and isinstance(pair.first, Binary)) or self.weighted:
            return None
        lost, gained = pair.among("TP", "FN"), pair.among("FN", "TP")
        removed, added = pair.among("FP", "TN"), pair.among("TN", "FP")
        swaps = Swaps(
            self.followed[0].metric,
            self.options.zero_division,
            pair.first.counts,
            (int(lost), int(removed)),
            (int(lost + gained), int(removed + added)),
        )
        return swaps if swaps.is_finite else None

    @property
    def tests_accuracy(self) -> bool:
        """Whether McNemar's test is the test of the metric that is followed."""
        return self.followed[0].key.metric in (ACCURACY.key, ERROR_RATE.key)

    @property
    def p(self) -> Fraction | None:
        """The p-value of the metric that is followed, if it can be tested."""
        if self.tests_accuracy:
            return self.mcnemar.exact
        return self.swaps.p if self.swaps else None

    @cached_property
    def accuracies(self) -> list[Result]:
        both, first, second, _ = self.right
        shares = (number(both + alone) / number(sum(self.right)) for alone in (first, second))
        return [self.bounded(Result(each.evaluate(), (each,), is_share=True)) for each in shares]
