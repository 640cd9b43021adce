"""A threshold lowered through the scores: the two areas, and the operating points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tracer.analysis import Analysis, Grouped, Model, Statistic, TwoSided, by_key
from tracer.count.cells import hold
from tracer.count.selection import Selection, select, spread
from tracer.count.thresholds import ThresholdTrace, trace_thresholds
from tracer.kinds.sweep.top import Top, top_of
from tracer.measure import areas
from tracer.measure.areas import AREAS
from tracer.measure.averages import mean
from tracer.measure.beyond_cells import OF_RANKS
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, PRECISION, RECALL
from tracer.measure.results import Convention, Result
from tracer.numbers import Amount, Codes
from tracer.read.table import Table


class OperatingPoint(NamedTuple):
    """An operating point: what was aimed at, and the point on the curves that meets it best."""

    goal: str  # best, min_recall, min_precision or costs
    metric: Metric  # what it makes as good as it can be
    point: int | None  # None when no threshold reaches the target


class Named(NamedTuple):
    """A threshold that the user gave, and the point on the curves that it gives."""

    threshold: float
    point: int


@dataclass(frozen=True, kw_only=True)
class Ranked(Grouped):
    """Results of ranked rows, with a sweep of each fold, site or query."""

    groups: Mapping[str, "Sweep"] = field(default_factory=dict)

    @property
    def leading(self) -> list[Statistic]:
        """Average precision comes first for queries. What is unknown is left out."""
        known = [each for each in self.statistics.values() if not each.result.lacks]
        if self.are_queries:
            known.sort(key=lambda each: each.key.metric != "average_precision")
        return known

    def why_undefined(self, key: Key) -> str:
        return "there is only one class" if key.metric == "roc_auc" else "there is no positive row"

    def mean_average_precision(self, convention: Convention) -> Result:
        parts = [areas.average_precision(each.trace, convention) for each in self.groups.values()]
        return mean(parts, over="groups")


@dataclass(frozen=True, kw_only=True)
class Sweep(TwoSided, Ranked, Model):
    table: Table
    trace: ThresholdTrace
    ranked: bool = False  # whether the scores only stand for the places in a ranking
    is_a_group: bool = False  # whether it is one fold, site or query, out of a file of them

    def part(self, rows: Codes) -> "Sweep":
        whole = self.trace
        weights = whole.weights and whole.weights.take(rows)
        trace = trace_thresholds(whole.actual[rows], whole.scores[rows], whole.inclusive, weights)
        return replace(self, size=len(rows), trace=trace, is_a_group=True)

    @property
    def tabled(self) -> dict[str, Amount]:
        return {
            "relevant" if self.are_queries or self.ranked else "positives": self.trace.positives
        }

    @cached_property
    def tops(self) -> list[Top]:
        return [*map(self.top, self.options.top)]

    def top(self, asked: str) -> Top:
        is_a_list = self.ranked or self.is_a_group
        return top_of(self.trace, asked, self.options.zero_division, is_a_list)

    @cached_property
    def statistics(self) -> dict[Key, Statistic]:
        found = [Statistic(OF_RANKS[key], result) for key, result in self.results.items()]
        return by_key([*found, *(each for top in self.tops for each in top.statistics)])

    @cached_property
    def results(self) -> dict[str, Result]:
        return {
            "roc_auc": areas.roc_auc(self.trace),
            "average_precision": areas.average_precision(self.trace, self.options.zero_division),
        }

    @cached_property
    def choices(self) -> list[OperatingPoint]:
        trace, options = self.trace, self.options
        score = options.available.get("fbeta", F1)
        found = [
            OperatingPoint(
                "best", score, areas.best_score(trace, score) if trace.positives else None
            )
        ]
        if options.min_recall is not None:
            point = areas.best_precision(trace, options.min_recall)
            found.append(OperatingPoint("min_recall", PRECISION, point))
        if options.min_precision is not None:
            point = areas.best_recall(trace, options.min_precision)
            found.append(OperatingPoint("min_precision", RECALL, point))
        if cost := options.available.get("cost"):
            found.append(OperatingPoint("costs", cost, areas.least_cost(trace, cost)))
        return found

    @property
    def goals(self) -> list[OperatingPoint]:
        """The choices that were asked for. The best F-score is one only where there is a beta."""
        has_a_beta = self.options.beta is not None
        return [each for each in self.choices if each.goal != "best" or has_a_beta]

    @cached_property
    def named(self) -> list[Named]:
        return [Named(each, self.trace.point_at(each)) for each in self.options.at_thresholds]

    @property
    def asks_for_thresholds(self) -> bool:
        return bool(self.goals or self.named)

    def verify(self) -> None:
        super().verify()
        self.trace.verify()
        for named in self.named:
            self.trace.verify_at(*named)
        for top in self.tops:
            fresh = self.top(top.asked)
            hold((top.rows, top.counts), (fresh.rows, fresh.counts), f"in the top {top.asked}")
            hold(top.point, fresh.point, f"at the cut of the top {top.asked}")
            hold(top.tie, fresh.tie, f"in the rows tied at rank {top.asked}")

    def threshold(self, point: int) -> np.floating[Any] | None:
        """The score that gives this point; None for the end of the curve that no score gives."""
        at = point - self.trace.inclusive
        return self.trace.thresholds[at] if 0 <= at < len(self.trace.thresholds) else None

    @cached_property
    def selection(self) -> Selection:
        trace = self.trace

        def key_moments() -> list[int]:
            """The points spread along both axes, the first error, and the chosen thresholds."""
            rises = np.diff(trace.tp) > 0, np.diff(trace.fp) > 0
            points = [at + 1 for rise in rises for at in spread(rise, 8)]
            points += [choice.point for choice in self.choices if choice.point]
            return [min(point - trace.inclusive, len(trace.thresholds) - 1) for point in points]

        return select(len(trace.thresholds), self.options.steps, key_moments)


@dataclass(frozen=True, kw_only=True)
class Rankings(Ranked):
    """Several ranked lists. They have no scores to pool, so their results are their means."""

    are_queries: bool = True

    @cached_property
    def statistics(self) -> dict[Key, Statistic]:
        first = next(iter(self.groups.values()))
        return {
            key: replace(each, result=self.mean_of_groups(key))
            for key, each in first.statistics.items()
        }


AREA_AVERAGES = ("macro", "weighted")


@dataclass(frozen=True, kw_only=True)
class ClassSweeps(Analysis):
    """A sweep for each class against the rest, and the averages of their areas."""

    sweeps: Mapping[str, Sweep]
    absent: Sequence[str]  # classes that have scores, and that no row really is

    def verify(self) -> None:
        for sweep in self.sweeps.values():
            sweep.verify()

    @cached_property
    def averages(self) -> dict[str, dict[str, Result]]:
        sweeps = self.sweeps.values()
        votes = {"macro": None, "weighted": [sweep.trace.positives for sweep in sweeps]}
        return {
            kind: {
                key: mean([sweep.results[key] for sweep in sweeps], votes[kind]) for key in AREAS
            }
            for kind in AREA_AVERAGES
        }
