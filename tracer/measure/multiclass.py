"""Each listed class against the rest, and the averages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import final

import numpy as np

from tracer.count.cells import Counts
from tracer.count.confusion import Confusion
from tracer.count.selection import Selection, select, spread
from tracer.count.thresholds import Cut
from tracer.measure import averages
from tracer.measure.analysis import Analysis
from tracer.measure.metric import Metric
from tracer.measure.options import Options
from tracer.measure.results import Convention, Result
from tracer.read.table import Table


@final
@dataclass(frozen=True)
class ClassRows:
    table: Table
    cut: Cut | None
    options: Options

    def outcome(self, at: int) -> str:
        return "TP" if self.table.labels[at] == self.table.predicted[at] else "FP + FN"

    @cached_property
    def selection(self) -> Selection:
        sides = self.table.labels, self.table.predicted
        wrong, classes = sides[0] != sides[1], len(self.table.classes)

        def key_moments() -> list[int]:
            """Some errors; with few classes, also the rows where each class's guards lift."""
            few = range(classes if classes <= averages.FEW else 0)
            firsts = [at for code in few for side in sides for at in spread(side == code, 1)]
            return firsts + spread(~wrong, 1) + spread(wrong, 6)

        only = self.options.only
        matches = np.where(wrong, "FP" in only or "FN" in only, "TP" in only) if only else None
        return select(len(wrong), self.options.steps, key_moments, matches)


@dataclass(frozen=True, kw_only=True)
class Multiclass(Analysis):
    classes: Sequence[str]
    confusion: Confusion
    listed: list[int]  # the classes to report and average
    rows: ClassRows | None = None
    matrix: Table | None = None  # if that is how the counts were given
    groups: Mapping[str, "Multiclass"] = field(default_factory=dict)

    @property
    def kinds(self) -> tuple[str, ...]:
        """The averages to work."""
        chosen = self.options.average
        return (chosen,) if chosen in averages.AVERAGES else averages.AVERAGES

    @cached_property
    def averaged(self) -> dict[str, Metric]:
        """The metrics that each class has."""
        every = {key: m for key, m in self.options.available.items() if m.averages}
        asked = self.options.chosen(every, [])
        return {key: m for key, m in every.items() if m.listed or m in asked}

    @cached_property
    def whole(self) -> dict[str, Metric]:
        """The metrics of the whole matrix."""
        return {key: m for key, m in self.options.available.items() if m.overall or m.mean_of}

    @property
    def worked(self) -> list[Metric]:
        return self.options.chosen(self.averaged, [*self.averaged.values()])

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
    def left_out(self) -> list[str]:
        """The classes that occur but are not listed."""
        listed = set(self.listed)
        return [self.classes[code] for code in self.confusion.occurring if code not in listed]

    @cached_property
    def per_class(self) -> dict[str, list[Result]]:
        convention = self.options.zero_division
        return {
            key: [*map(self.bounded, averages.per_class(metric, self.counts, convention))]
            for key, metric in self.averaged.items()
        }

    def average(self, kind: str, metric: Metric, convention: Convention) -> Result:
        parts = self.per_class[metric.key] if convention is self.options.zero_division else ()
        result = averages.average(kind, metric, self.counts, convention, parts)
        once = len(metric.reads) == 2  # pooled, a wrong row is both an FP and an FN
        return self.bounded(result) if once else result

    @cached_property
    def averages(self) -> dict[str, dict[str, Result]]:
        convention = self.options.zero_division
        return {
            kind: {key: self.average(kind, m, convention) for key, m in self.averaged.items()}
            for kind in averages.AVERAGES
        }

    @cached_property
    def results(self) -> dict[str, Result]:
        every, convention = self.confusion.counts, self.options.zero_division
        found = {key: averages.overall(m, every, convention) for key, m in self.whole.items()}
        return {key: self.bounded(result) for key, result in found.items()}
