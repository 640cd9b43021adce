"""One class against the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import final

import numpy as np

from tracer.analysis import Model, Statistic, TwoSided, about, by_key
from tracer.count.cells import CELLS, Counts, by_cell, hold
from tracer.count.rows import RowTrace
from tracer.count.selection import Selection, select, spread
from tracer.count.thresholds import Cut
from tracer.measure.keys import Key
from tracer.measure.lazy import Lazy
from tracer.measure.metric import Metric
from tracer.measure.registry import ACCURACY, HEADLINE, PRECISION, RECALL
from tracer.measure.results import Known, Result, measure
from tracer.numbers import Codes, Mask, Ranges
from tracer.options.settings import Options
from tracer.read.origin import Origin
from tracer.read.table import Table
from tracer.read.values.names import evident_pair, spelling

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
class Binary(TwoSided, Model):
    cells: Known  # those that the input determines
    trace: RowTrace | None = None  # what they were counted from, unless they were given
    rows: BinaryRows | None = None
    matrix: Table | None = None  # if that is how the counts were given

    @classmethod
    def of(cls, table: Table, code: int, options: Options, cut: Cut | None = None) -> "Binary":
        trace = RowTrace(table.labels, table.predicted_for(code), code, table.weights)
        return cls(
            **about(table, options),
            cells=by_cell(trace.counts),
            trace=trace,
            positive=table.classes[code],
            negative=table.negative(code),
            rows=None if table.layout else BinaryRows(table, trace, cut, options),
            matrix=table if table.layout else None,
        )

    @classmethod
    def of_cells(
        cls, cells: Known, options: Options, origin: Origin, positive: str = "positive"
    ) -> "Binary":
        """`positive` is the class's name, unless an option or an example gives another."""
        name = spelling(options.positive) or origin.positive or positive
        pair, whole = evident_pair([name]), all(n.denominator == 1 for n in cells.values())
        return cls(
            options=options,
            origin=origin,
            size=int(sum(cells.values())) if "TN" in cells and whole else None,
            weighted=not whole,
            cells=cells,
            positive=name,
            negative=pair[0] if pair and pair[0] != name else None,
        )

    @property
    def is_a_test(self) -> bool:
        """Whether it came as sensitivity and specificity, and so is told in a clinic's words."""
        return self.counted != "rows"

    def named(self, metric: Metric) -> Metric:
        name = _IN_A_CLINIC.get(metric.key) if self.is_a_test else None
        others = (metric.name, *(alias for alias in metric.aliases if alias != name))
        return (
            replace(metric, name=name, aliases=others) if name and name != metric.name else metric
        )

    @property
    def known(self) -> Known:
        """All that a formula can be filled with."""
        return self.cells

    @property
    def ranges(self) -> Ranges:
        """The ends of each cell that the input limits but does not determine."""
        return {}

    @property
    def complete(self) -> bool:
        return self.cells.keys() >= {*CELLS}

    @property
    def counts(self) -> Counts:
        """Only of a complete table."""
        return Counts._make(self.cells[cell] for cell in CELLS)

    @cached_property
    def results(self) -> Mapping[str, Result]:
        metrics = self.options.available
        return Lazy(metrics, lambda key: self.bounded(self.measured(metrics[key])))

    def measured(self, metric: Metric) -> Result:
        return measure(metric, self.known, self.options.zero_division)

    @property
    def counts_real_rows(self) -> bool:
        return bool(self.cells) and not self.weighted

    @property
    def usual(self) -> list[Metric]:
        """The metrics to work where none is asked for."""
        return [*HEADLINE]

    @property
    def tabulated(self) -> list[Metric]:
        """Those to list where none is asked for."""
        worked = {metric.key for metric in self.worked}
        return [m for key, m in self.options.available.items() if m.listed or key in worked]

    @property
    def beside(self) -> list[Metric]:
        """Those that What if follows too, for contrast."""
        return [ACCURACY]

    @cached_property
    def worked(self) -> list[Metric]:
        """The metrics that are worked in full."""
        available = self.options.available
        asked = [m for m in available.values() if m.setting and m not in self.usual]
        return [*map(self.named, self.options.chosen(available, [*self.usual, *asked]))]

    @cached_property
    def listed(self) -> list[Metric]:
        """The metrics in the table of results."""
        return [*map(self.named, self.options.chosen(self.options.available, self.tabulated))]

    @cached_property
    def watched(self) -> list[Metric]:
        """The few metrics that are followed from row to row."""
        named = self.options.metrics is not None and "all" not in self.options.metrics
        return self.worked[:3] if named or self.is_a_test else [PRECISION, RECALL]

    @cached_property
    def statistics(self) -> dict[Key, Statistic]:
        metrics = self.options.available.values()
        return by_key(Statistic(metric, self.results[metric.key]) for metric in metrics)

    @property
    def leading(self) -> list[Statistic]:
        usual = ["accuracy"] if self.options.metrics is None else []
        return [self.statistics[Key(key)] for key in (*usual, *(m.key for m in self.worked))]

    @property
    def tabled(self) -> Known:
        return self.cells

    def part(self, rows: Codes) -> "Binary":
        assert self.rows  # only rows have groups
        trace = self.rows.trace.take(rows)
        return replace(self, size=len(rows), cells=by_cell(trace.counts), trace=trace, rows=None)

    def verify(self) -> None:
        super().verify()
        if self.trace is not None:
            self.trace.verify()
            hold(self.cells, by_cell(self.trace.counts), "in the confusion matrix")
