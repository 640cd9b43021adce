"""An analysis: a trace, its settings and its results. Explanations and JSON only read it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracer.count.cells import CELLS, Counts
from tracer.count.classes import ClassTrace
from tracer.count.rows import RowTrace
from tracer.count.selection import Selection, select, spread
from tracer.count.thresholds import Cut, ThresholdTrace
from tracer.measure import areas, averages
from tracer.measure.metrics import F1, HEADLINE, METRICS, Metric, f_beta, with_beta
from tracer.measure.results import Convention, Result, measure
from tracer.read.columns import Mask
from tracer.read.table import Table


@dataclass(frozen=True)
class Settings:
    convention: Convention = Convention.ZERO
    beta: Fraction | float | None = None
    worked: tuple[str, ...] = ("precision", "recall", "f1", "fbeta")  # shown in full
    steps: object = None
    only: frozenset[str] = frozenset()  # cells


@dataclass(frozen=True)
class Binary:
    """One class against the rest. With --counts there is no table."""

    counts: Counts
    positive: str
    negative: str | None  # None when it is several classes
    settings: Settings
    table: Table | None = None
    trace: RowTrace | None = None
    cut: Cut | None = None

    @cached_property
    def metrics(self) -> tuple[Metric, ...]:
        return with_beta(METRICS, self.settings.beta)

    @property
    def worked(self) -> list[Metric]:
        return [metric for metric in self.metrics if metric.key in self.settings.worked]

    @cached_property
    def results(self) -> dict[str, Result]:
        return {m.key: measure(m, self.counts, self.settings.convention) for m in self.metrics}

    @cached_property
    def ties(self) -> Mask | None:
        """The rows whose score is exactly on the threshold."""
        if self.cut is None or self.table is None or self.table.scores is None:
            return None
        on_threshold: Mask = self.table.scores == self.cut.threshold
        return on_threshold

    @cached_property
    def selection(self) -> Selection:
        if self.trace is None:
            return Selection(range(0), 0, "all")
        trace, only = self.trace, self.settings.only

        def key_moments() -> list[int]:
            """The first row of each cell, which is where a guard lifts; some errors; a tie."""
            most = Counts(tp=1, fp=5, fn=5, tn=1)
            found = [at for cell, n in enumerate(most) for at in spread(trace.cells == cell, n)]
            return found + ([] if self.ties is None else spread(self.ties, 2))

        matches = np.array([cell in only for cell in CELLS])[trace.cells] if only else None
        return select(len(trace.labels), self.settings.steps, key_moments, matches)


@dataclass(frozen=True)
class Multiclass:
    """Each listed class against the rest, and the averages."""

    table: Table
    trace: ClassTrace
    listed: list[int]
    settings: Settings
    kinds: tuple[str, ...] = averages.AVERAGES  # the averages to work
    cut: Cut | None = None

    @cached_property
    def metrics(self) -> tuple[Metric, ...]:
        return with_beta(HEADLINE, self.settings.beta)

    @property
    def worked(self) -> list[Metric]:
        return [metric for metric in self.metrics if metric.key in self.settings.worked]

    @cached_property
    def counts(self) -> list[Counts]:
        return [self.trace.counts[code] for code in self.listed]

    @cached_property
    def names(self) -> list[str]:
        return [self.table.classes[code] for code in self.listed]

    @cached_property
    def left_out(self) -> list[str]:
        """The classes that occur but are not listed."""
        listed = set(self.listed)
        return [self.table.classes[code] for code in self.trace.occurring if code not in listed]

    @cached_property
    def per_class(self) -> dict[str, list[Result]]:
        convention = self.settings.convention
        return {m.key: averages.per_class(m, self.counts, convention) for m in self.metrics}

    def average(self, kind: str, metric: Metric, convention: Convention) -> Result:
        parts = self.per_class[metric.key] if convention is self.settings.convention else ()
        return averages.average(kind, metric, self.counts, convention, parts)

    @cached_property
    def averages(self) -> dict[str, dict[str, Result]]:
        return {
            kind: {m.key: self.average(kind, m, self.settings.convention) for m in self.metrics}
            for kind in averages.AVERAGES
        }

    @cached_property
    def results(self) -> dict[str, Result]:
        every = self.trace.counts
        return {
            "accuracy": averages.accuracy(every),
            "balanced_accuracy": averages.balanced_accuracy(every),
            "mcc": averages.mcc(every, self.settings.convention),
        }

    @cached_property
    def selection(self) -> Selection:
        wrong = self.trace.labels != self.trace.predictions

        def key_moments() -> list[int]:
            """Some errors; with few classes, also the rows where each class's guards lift."""
            few = self.listed if len(self.listed) <= averages.FEW else []
            sides = (self.trace.labels, self.trace.predictions)
            firsts = [at for code in few for side in sides for at in spread(side == code, 1)]
            return firsts + spread(~wrong, 1) + spread(wrong, 6)

        only = self.settings.only
        matches = np.where(wrong, "FP" in only or "FN" in only, "TP" in only) if only else None
        return select(len(wrong), self.settings.steps, key_moments, matches)


class Choice(NamedTuple):
    """An operating point: what was aimed at, and the point on the curves that meets it best."""

    goal: str  # best, min_recall, min_precision or costs
    point: int | None  # None when no threshold reaches the target


@dataclass(frozen=True)
class Sweep:
    table: Table
    trace: ThresholdTrace
    positive: str
    negative: str | None
    settings: Settings
    min_recall: Fraction | None = None
    min_precision: Fraction | None = None
    costs: tuple[Fraction, Fraction] | None = None  # of one FP and of one FN

    @cached_property
    def results(self) -> dict[str, Result]:
        return {
            "roc_auc": areas.roc_auc(self.trace),
            "average_precision": areas.average_precision(self.trace, self.settings.convention),
        }

    @property
    def f_score(self) -> Metric:
        return F1 if self.settings.beta is None else f_beta(self.settings.beta)

    @cached_property
    def choices(self) -> list[Choice]:
        trace = self.trace
        points = {"best": areas.best_score(trace, self.f_score) if trace.positives else None}
        if self.min_recall is not None:
            points["min_recall"] = areas.best_precision(trace, self.min_recall)
        if self.min_precision is not None:
            points["min_precision"] = areas.best_recall(trace, self.min_precision)
        if self.costs:
            points["costs"] = areas.least_cost(trace, *self.costs)
        return [Choice(goal, point) for goal, point in points.items()]

    def threshold(self, point: int) -> float | None:
        """The score that gives this point; None for the end of the curve that no score gives."""
        at = point - self.trace.inclusive
        return self.trace.thresholds[at] if 0 <= at < len(self.trace.thresholds) else None

    def cost(self, point: int) -> Fraction:
        counts, (per_fp, per_fn) = self.trace.counts(point), self.costs or (Fraction(), Fraction())
        return per_fp * counts.fp + per_fn * counts.fn

    @cached_property
    def selection(self) -> Selection:
        trace = self.trace

        def key_moments() -> list[int]:
            """The points spread along both axes, the first error, and the chosen thresholds."""
            rises = np.diff(trace.tp) > 0, np.diff(trace.fp) > 0
            points = [at + 1 for rise in rises for at in spread(rise, 8)]
            points += [choice.point for choice in self.choices if choice.point]
            return [min(point - trace.inclusive, len(trace.thresholds) - 1) for point in points]

        return select(len(trace.thresholds), self.settings.steps, key_moments)
