"""An analysis is counts, options and, where there are any, rows. Explanations and JSON read it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, Self

import numpy as np

from tracer.measure.areas import AREAS
from tracer.measure.averages import mean, standard_deviation
from tracer.measure.chance import with_interval
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.results import Result
from tracer.numbers import Amount, Codes
from tracer.options.settings import Options
from tracer.read.origin import Origin
from tracer.read.table import Table


@dataclass(frozen=True, kw_only=True)
class Analysis:
    options: Options
    origin: Origin
    size: int | None  # the number of rows, which weights keep apart from the counts
    weighted: bool = False

    def verify(self) -> None:
        """Holds every count that a result rests on to a fresh count of the input.

        Counts that were given, and not counted, have nothing to be held to.
        """

    @property
    def counts_real_rows(self) -> bool:
        return not self.weighted

    @property
    def bounded(self) -> Callable[[Result], Result]:
        """Gives a result its interval, if one is asked for."""
        return partial(with_interval, level=self.options.interval, real_rows=self.counts_real_rows)


@dataclass(frozen=True, kw_only=True)
class TwoSided(Analysis):
    """One class against the rest."""

    positive: str
    negative: str | None  # None when it is several classes, or has no name
    counted: Literal["rows", "cases", "people"] = "rows"  # a test has cases, or people


@dataclass(frozen=True)
class Statistic:
    """A metric's result, to set beside those of other groups or models. A `Value` explains it."""

    metric: Metric
    result: Result
    average: str = ""  # over the classes
    top: str = ""  # the top rows that it is counted on

    @property
    def key(self) -> Key:
        return Key(self.metric.key, self.average, top=self.top)

    @property
    def name(self) -> str:
        name = f"{self.average} {self.metric.name}" if self.average else self.metric.name
        return f"{name} at {self.top}" if self.top else name

    @property
    def is_of_ranks(self) -> bool:
        """Whether it depends on the order of the rows, and not only on their counts."""
        return bool(self.top) or self.metric.key in AREAS

    @property
    def divides_once(self) -> bool:
        """Whether it is one sum of counts over another."""
        if self.is_of_ranks or self.average not in ("", "micro"):
            return False
        return self.metric.is_share or self.metric.averages


def by_key(statistics: Iterable[Statistic]) -> dict[Key, Statistic]:
    return {each.key: each for each in statistics}


@dataclass(frozen=True, kw_only=True)
class Grouped(Analysis, ABC):
    """Results that each of some groups may have too: folds, sites or queries."""

    groups: Mapping[str, "Model"] = field(default_factory=dict)
    are_queries: bool = False  # whether each group is the results of one search

    def verify(self) -> None:
        for group in self.groups.values():
            group.verify()

    @property
    @abstractmethod
    def statistics(self) -> Mapping[Key, Statistic]:
        """Every result, by its key."""

    @property
    @abstractmethod
    def leading(self) -> Sequence[Statistic]:
        """The few that stand for it."""

    def why_undefined(self, key: Key) -> str:
        """What is true of a group that has no value for this key."""
        return "the denominator is 0"

    def of_each_group(self, key: Key) -> dict[str, Result]:
        return {name: group.statistics[key].result for name, group in self.groups.items()}

    def spread_of_groups(self, key: Key) -> float | None:
        parts = [*self.of_each_group(key).values()]
        return None if any(part.lacks for part in parts) else standard_deviation(parts)

    def mean_of_groups(self, key: Key) -> Result:
        """A guarded group enters by the convention, as a guarded class enters a macro average.

        The mean is unknown if any of its parts is.
        """
        parts = [*self.of_each_group(key).values()]
        if unknown := [part for part in parts if part.lacks]:
            return unknown[0]
        over = "queries" if self.are_queries else "groups"
        return replace(mean(parts, over=over), is_amount=parts[0].is_amount)


@dataclass(frozen=True, kw_only=True)
class Model(Grouped):
    """What one model did on some rows. Where they are split into groups, it is their pool."""

    @abstractmethod
    def part(self, rows: Codes) -> "Model":
        """The same analysis of only these rows."""

    @property
    def tabled(self) -> Mapping[str, Amount]:
        """The counts that a table of groups has room for."""
        return {}

    def split(self, names: Sequence[str], codes: Codes) -> Self:
        return replace(
            self, groups=dict(zip(names, map(self.part, rows_of_groups(codes, len(names)))))
        )


def about(table: Table, options: Options) -> dict[str, Any]:
    """The fields of an analysis of this table.

    A matrix of whole numbers stands for real rows, though it is held as weighted ones.
    """
    size: int | None = len(table)
    weighted = bool(table.weights)
    if table.layout and table.weights:
        weighted = table.weights.unit != 1
        size = None if weighted else int(table.weights.total())
    return {"options": options, "origin": table.origin, "size": size, "weighted": weighted}


def rows_of_groups(codes: Codes, count: int) -> list[Codes]:
    order = np.argsort(codes, kind="stable")
    return np.split(order, codes[order].searchsorted(np.arange(1, count)))
