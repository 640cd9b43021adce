"""Each listed class against the rest, and the averages."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from operator import or_
from typing import final

import numpy as np

from tracer.analysis import Model, Statistic, about, by_key
from tracer.count.cells import Counts, hold
from tracer.count.confusion import Confusion
from tracer.count.selection import Selection, select, spread
from tracer.count.thresholds import Cut
from tracer.errors import InputError
from tracer.measure import averages
from tracer.measure.keys import Key
from tracer.measure.lazy import Lazy
from tracer.measure.metric import Metric
from tracer.measure.results import Convention, Result
from tracer.numbers import Codes, Mask
from tracer.options.settings import Options
from tracer.phrases import quoted
from tracer.read.table import Table


@final
@dataclass(frozen=True)
class ClassRows:
    table: Table
    cut: Cut | None
    options: Options

    def outcome(self, at: int) -> str:
        said = self.table.predicted[at]
        if said == self.table.labels[at]:
            return "TP"
        return "FN" if said in self.table.wrong else "FP + FN"

    @cached_property
    def selection(self) -> Selection:
        sides = self.table.labels, self.table.predicted
        wrong, classes = sides[0] != sides[1], len(self.table.classes)

        def key_moments() -> list[int]:
            """Some errors; with few classes, also the rows where each class's guards lift."""
            few = range(classes if classes <= averages.FEW else 0)
            firsts = [at for code in few for side in sides for at in spread(side == code, 1)]
            return firsts + spread(~wrong, 1) + spread(wrong, 6)

        matches = self._in_cells(wrong) if self.options.only else None
        return select(len(wrong), self.options.steps, key_moments, matches)

    def _in_cells(self, wrong: Mask) -> Mask:
        """A wrong row is an FN, and also an FP unless its prediction is no class."""
        is_a_class = ~np.isin(self.table.predicted, self.table.wrong)
        cells = {"TP": ~wrong, "FN": wrong, "FP": wrong & is_a_class}
        return reduce(or_, (rows for cell, rows in cells.items() if cell in self.options.only))


@dataclass(frozen=True, kw_only=True)
class PerClass(Model):
    """Counts for each of several classes, and their averages."""

    @property
    @abstractmethod
    def counts(self) -> list[Counts]: ...

    @property
    @abstractmethod
    def names(self) -> list[str]: ...

    @property
    @abstractmethod
    def statistics(self) -> dict[Key, Statistic]: ...

    @property
    @abstractmethod
    def leading(self) -> list[Statistic]: ...

    @property
    def nouns(self) -> tuple[str, str]:
        """What one of its classes is called, and several."""
        return "class", "classes"

    @property
    def every_average(self) -> tuple[str, ...]:
        return averages.AVERAGES

    @property
    def kinds(self) -> tuple[str, ...]:
        """The averages to work."""
        chosen = self.options.average
        return (chosen,) if chosen in self.every_average else self.every_average

    @property
    def main_average(self) -> str:
        return "macro" if len(self.kinds) > 1 else self.kinds[0]

    @cached_property
    def averaged(self) -> dict[str, Metric]:
        """The metrics that each class has."""
        every = {key: m for key, m in self.options.available.items() if m.averages}
        asked = self.options.chosen(every, [])
        return {key: m for key, m in every.items() if m.listed or m in asked}

    @property
    def worked(self) -> list[Metric]:
        return self.options.chosen(self.averaged, [*self.averaged.values()])

    @cached_property
    def per_class(self) -> Mapping[str, list[Result]]:
        metrics, counts, bounded = self.averaged, self.counts, self.bounded
        each = partial(averages.per_class, classes=counts, convention=self.options.zero_division)
        return Lazy(metrics, lambda key: [*map(bounded, each(metrics[key]))])

    def average(self, kind: str, metric: Metric, convention: Convention) -> Result:
        parts = self.per_class[metric.key] if convention is self.options.zero_division else ()
        _, many = self.nouns
        result = averages.average(kind, metric, self.counts, convention, parts, over=many)
        counts_twice = metric.reads >= {"FP", "FN"}  # pooled, a wrong row is both
        return result if counts_twice else self.bounded(result)

    @cached_property
    def averages(self) -> dict[str, Mapping[str, Result]]:
        def work(kind: str, key: str) -> Result:
            return self.average(kind, self.averaged[key], self.options.zero_division)

        return {kind: Lazy(self.averaged, partial(work, kind)) for kind in self.every_average}

    def statistics_with(
        self, whole: Iterable[Metric], results: Mapping[str, Result]
    ) -> dict[Key, Statistic]:
        """The metrics of the whole input, and then each average of each class's metrics."""
        found = [Statistic(metric, results[metric.key]) for metric in whole]
        found += [
            Statistic(metric, of_kind[key], kind)
            for kind, of_kind in self.averages.items()
            for key, metric in self.averaged.items()
        ]
        return by_key(found)


@dataclass(frozen=True, kw_only=True)
class Multiclass(PerClass):
    classes: Sequence[str]
    confusion: Confusion
    listed: list[int]  # the classes to report and average
    wrong: Sequence[int] = ()  # the predictions that are no class
    rows: ClassRows | None = None
    matrix: Table | None = None  # if that is how the counts were given

    @classmethod
    def of(
        cls, table: Table, options: Options, cut: Cut | None = None, listed: list[int] | None = None
    ) -> "Multiclass":
        if cut and len(table.real) > 2:
            raise InputError(
                f"A threshold only tells {quoted(cut.positive)} from the rest, so it gives no "
                "average over more than two classes. Give a predicted class, or a score for each "
                "class."
            )
        confusion = Confusion(table.labels, table.predicted, len(table.classes), table.weights)
        as_given = table.layout and [c for c in table.layout.order if c in confusion.occurring]
        return cls(
            **about(table, options),
            classes=table.classes,
            confusion=confusion,
            listed=listed or as_given or [c for c in confusion.occurring if c not in table.wrong],
            wrong=table.wrong,
            rows=None if table.layout else ClassRows(table, cut, options),
            matrix=table if table.layout else None,
        )

    @cached_property
    def whole(self) -> dict[str, Metric]:
        """The metrics of the whole matrix."""
        return {key: m for key, m in self.options.available.items() if m.overall or m.mean_of}

    @property
    def worked_whole(self) -> list[Metric]:
        return self.options.chosen(self.whole, [m for m in self.whole.values() if m.listed])

    @cached_property
    def counts(self) -> list[Counts]:
        return [self.confusion.counts[code] for code in self.listed]

    @cached_property
    def names(self) -> list[str]:
        return [self.classes[code] for code in self.listed]

    @cached_property
    def order(self) -> list[int]:
        """Every class, as a matrix shows them."""
        return [*dict.fromkeys([*self.listed, *range(len(self.classes))])]

    @cached_property
    def left_out(self) -> list[str]:
        """The classes that occur but are not listed."""
        listed = set(self.listed)
        return [self.classes[code] for code in self.confusion.occurring if code not in listed]

    @cached_property
    def results(self) -> dict[str, Result]:
        every, convention = self.confusion.counts, self.options.zero_division
        real = [counts for code, counts in enumerate(every) if code not in self.wrong]
        found = {
            key: averages.overall(metric, real if metric.mean_of else every, convention)
            for key, metric in self.whole.items()
        }
        return {key: self.bounded(result) for key, result in found.items()}

    @cached_property
    def statistics(self) -> dict[Key, Statistic]:
        return self.statistics_with(self.whole.values(), self.results)

    @property
    def leading_keys(self) -> list[Key]:
        keys = [Key(m.key) for m in self.options.chosen(self.whole, [self.whole["accuracy"]])]
        return keys + [Key(metric.key, self.main_average) for metric in self.worked]

    @property
    def leading(self) -> list[Statistic]:
        return [self.statistics[key] for key in self.leading_keys]

    def verify(self) -> None:
        super().verify()
        self.confusion.verify()
        for name, counts, code in zip(self.names, self.counts, self.listed, strict=True):
            hold(counts, self.confusion.counts[code], f"for {quoted(name)}")

    def part(self, rows: Codes) -> "Multiclass":
        return replace(self.counting(self.confusion.take(rows)), size=len(rows))

    def counting(self, confusion: Confusion) -> "Multiclass":
        """It averages over the classes that these counts have, as a file of their own would."""
        occurring = [code for code in confusion.occurring if code not in self.wrong]
        listed = self.listed if self.options.classes else occurring
        return replace(self, confusion=confusion, listed=listed, rows=None)
