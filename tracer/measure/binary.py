"""One class against the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import final

import numpy as np

from tracer.count.cells import CELLS, Counts
from tracer.count.rows import RowTrace
from tracer.count.selection import Selection, select, spread
from tracer.count.thresholds import Cut
from tracer.measure.analysis import Analysis
from tracer.measure.metric import Metric
from tracer.measure.options import Options
from tracer.measure.rates import Screening
from tracer.measure.registry import F1, HEADLINE, LR_MINUS, LR_PLUS, NPV, PRECISION, RECALL
from tracer.measure.results import Known, Result, measure
from tracer.read.table import Table
from tracer.read.values.columns import Mask

_IN_A_CLINIC = {"precision": "PPV", "recall": "sensitivity"}


@final
@dataclass(frozen=True)
class BinaryRows:
    table: Table
    trace: RowTrace
    cut: Cut | None
    options: Options

    @cached_property
    def ties(self) -> Mask | None:
        """The rows whose score is exactly on the threshold."""
        scores = self.table.scores
        return None if self.cut is None or scores is None else np.equal(scores, self.cut.threshold)

    @cached_property
    def selection(self) -> Selection:
        cells, only = self.trace.cells, self.options.only

        def key_moments() -> list[int]:
            """The first row of each cell, which is where a guard lifts; some errors; a tie."""
            most = {"TP": 1, "FP": 5, "FN": 5, "TN": 1}
            found = [at for cell, n in enumerate(most.values()) for at in spread(cells == cell, n)]
            return found + ([] if self.ties is None else spread(self.ties, 2))

        matches = np.array([cell in only for cell in CELLS])[cells] if only else None
        return select(len(cells), self.options.steps, key_moments, matches)


@dataclass(frozen=True, kw_only=True)
class Binary(Analysis):
    known: Known  # the cells that the input determines; or, if there are none, its rates
    positive: str
    negative: str | None  # None when it is several classes, or has no name
    rows: BinaryRows | None = None
    matrix: Table | None = None  # if that is how the counts were given
    screening: Screening | None = None  # or if they were built from rates
    groups: Mapping[str, "Binary"] = field(default_factory=dict)

    @property
    def is_a_test(self) -> bool:
        """Whether it came as sensitivity and specificity, and so is told in a clinic's words."""
        return self.screening is not None or "specificity" in self.known

    def named(self, metric: Metric) -> Metric:
        name = _IN_A_CLINIC.get(metric.key) if self.is_a_test else None
        others = (metric.name, *(alias for alias in metric.aliases if alias != name))
        return (
            replace(metric, name=name, aliases=others) if name and name != metric.name else metric
        )

    @property
    def complete(self) -> bool:
        return self.known.keys() >= {*CELLS}

    @property
    def counts(self) -> Counts:
        """Only of a complete table."""
        return Counts._make(self.known[cell] for cell in CELLS)

    @cached_property
    def results(self) -> dict[str, Result]:
        convention = self.options.zero_division
        metrics = self.options.available.items()
        return {key: self.bounded(measure(m, self.known, convention)) for key, m in metrics}

    @property
    def counts_real_rows(self) -> bool:
        made_up = self.screening is not None and self.screening.chosen
        return "TP" in self.known and not (self.weighted or made_up)

    @cached_property
    def worked(self) -> list[Metric]:
        """The metrics that are worked in full."""
        available = self.options.available
        usual = [*HEADLINE]
        if self.screening:
            usual = [PRECISION, NPV]
        elif self.is_a_test:
            usual = [LR_PLUS, LR_MINUS]
        elif "precision" in self.known:
            usual = [F1]
        usual += [metric for key, metric in available.items() if key in ("fbeta", "cost")]
        return [*map(self.named, self.options.chosen(available, usual))]

    @cached_property
    def listed(self) -> list[Metric]:
        """The metrics in the table of results."""
        available, worked = self.options.available, {metric.key for metric in self.worked}
        usual = [metric for key, metric in available.items() if metric.listed or key in worked]
        if "TP" not in self.known:  # two rates leave most of the table unknown
            usual = [metric for metric in usual if not self.results[metric.key].lacks]
        return [*map(self.named, self.options.chosen(available, usual))]

    @cached_property
    def watched(self) -> list[Metric]:
        """The few metrics that are followed from row to row."""
        named = self.options.metrics is not None and "all" not in self.options.metrics
        return self.worked[:3] if named or self.is_a_test else [PRECISION, RECALL]
