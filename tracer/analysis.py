"""An analysis is counts, options and, where there are any, rows. Explanations and JSON read it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from tracer.measure.averages import mean, standard_deviation
from tracer.measure.chance import with_interval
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


class Statistic(NamedTuple):
    """One result, as it stands beside those of other groups or models."""

    key: str  # such as f1, or macro_f1
    name: str
    metric: Metric
    result: Result
    average: str = ""

    @property
    def divides_once(self) -> bool:
        """Whether it is one sum of counts over another."""
        metric = self.metric
        return (metric.is_share or metric.averages) and self.average in ("", "micro")


@dataclass(frozen=True, kw_only=True)
class Model(Analysis, ABC):
    """What one model did on some rows, which may be split into groups."""

    groups: Mapping[str, "Model"] = field(default_factory=dict)

    @property
    @abstractmethod
    def statistics(self) -> Mapping[str, Statistic]:
        """Every result, by its key."""

    @property
    @abstractmethod
    def leading(self) -> Sequence[Statistic]:
        """The few that stand for it."""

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

    def spread_of_groups(self, key: str) -> float | None:
        return standard_deviation([group.statistics[key].result for group in self.groups.values()])

    def mean_of_groups(self, key: str) -> Result:
        """A guarded group enters by the convention, as a guarded class enters a macro average."""
        parts = [group.statistics[key].result for group in self.groups.values()]
        return replace(mean(parts, over="groups"), is_amount=parts[0].is_amount)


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
