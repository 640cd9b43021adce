"""Each label or type of entity against the rest, and the averages."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tracer.analysis import Statistic
from tracer.count.cells import CELLS, Counts
from tracer.count.selection import Selection, select, spread
from tracer.kinds.classes.analysis import PerClass
from tracer.kinds.sets.members import Members
from tracer.kinds.sets.rows import SetRows
from tracer.measure import averages
from tracer.measure.formula import Expr, symbol
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, FN, FP, JACCARD, ROWS, part
from tracer.measure.results import Convention, Result, measure
from tracer.numbers import Codes


def _whole(key: str, name: str, formula: Expr, idea: str) -> Metric:
    return replace(part(key, name, formula, (), idea), span=(0, 1))


EXACT_MATCH = _whole(
    "subset_accuracy",
    "exact match",
    symbol("matched", "rows that match") / ROWS,
    "Exact match, or subset accuracy, is the fraction of rows whose two sets are the same.",
)
HAMMING_LOSS = replace(
    _whole(
        "hamming_loss",
        "Hamming loss",
        (FP + FN) / (ROWS * symbol("labels")),
        "Each row makes one decision for each label. Hamming loss is the fraction that are wrong.",
    ),
    better="lower",
)


@dataclass(frozen=True, kw_only=True)
class Sets(PerClass):
    rows: SetRows
    members: Members
    kept: Codes | None = None  # the classes of a group, if it lacks some

    @property
    def are_entities(self) -> bool:
        return self.rows.tagged is not None

    @property
    def unit(self) -> str:
        return "sentence" if self.are_entities else "row"

    @property
    def _codes(self) -> list[int]:
        return [*range(self.members.classes)] if self.kept is None else self.kept.tolist()

    @cached_property
    def names(self) -> list[str]:
        return [self.rows.classes[code] for code in self._codes]

    @cached_property
    def counts(self) -> list[Counts]:
        """No metric of entities reads their TN, which does not exist."""
        found = self.members.by_class.T[self._codes].tolist()
        rows = self.members.rows
        return [
            Counts(tp, fp, fn, 0 if self.are_entities else rows - tp - fp - fn)
            for tp, fp, fn in found
        ]

    @property
    def every_average(self) -> tuple[str, ...]:
        return averages.AVERAGES if self.are_entities else (*averages.AVERAGES, "samples")

    @cached_property
    def averaged(self) -> dict[str, Metric]:
        usual = {key: m for key, m in self.options.available.items() if m.averages}
        wanted = not self.are_entities or JACCARD in self.options.chosen(usual, [])
        return {key: m for key, m in usual.items() if m.listed or wanted}

    @property
    def worked(self) -> list[Metric]:
        return self.options.chosen(self.averaged, [m for m in self.averaged.values() if m.listed])

    @cached_property
    def _alike_rows(self) -> tuple[list[Counts], list[int]]:
        """Each different set of a row's counts, and how many rows have it."""
        alike = Counter(zip(*self.members.by_row.tolist()))
        return [Counts(*each) for each in alike], [*alike.values()]

    def of_row(self, metric: Metric, at: int) -> Result:
        counts = Counts(*self.members.by_row[:, at].tolist())
        return measure(metric, counts, self.options.zero_division)

    def average(self, kind: str, metric: Metric, convention: Convention) -> Result:
        if kind != "samples":
            return super().average(kind, metric, convention)
        if self.members.rows <= averages.FEW:
            rows = [Counts(*each) for each in self.members.by_row.T.tolist()]
            return averages.mean(averages.per_class(metric, rows, convention), over="rows")
        alike, times = self._alike_rows
        return averages.mean(averages.per_class(metric, alike, convention), times, "rows")

    @property
    def whole(self) -> list[Metric]:
        return [] if self.are_entities else [EXACT_MATCH, HAMMING_LOSS]

    @cached_property
    def results(self) -> dict[str, Result]:
        _, fp, fn = self.members.by_row
        known = {"FP": int(fp.sum()), "FN": int(fn.sum()), "matched": int(np.sum(fp + fn == 0))}
        known |= {"rows": self.members.rows, "labels": len(self.names)}
        return {metric.key: measure(metric, known) for metric in self.whole}

    def by_token(self, kind: str, metric: Metric) -> dict[str, Result]:
        """The same average if each token counted by itself: under its tag, or under its type."""
        assert self.rows.tagged
        found = {"by_tag": self.rows.tagged.by_tag, "by_type": self.rows.tagged.by_type}
        counts = {
            way: [Counts(*n) for n in each.by_class.T.tolist()] for way, each in found.items()
        }
        convention = self.options.zero_division
        return {
            way: averages.average(kind, metric, each, convention) for way, each in counts.items()
        }

    @cached_property
    def statistics(self) -> dict[str, Statistic]:
        return self.statistics_with(self.whole, self.results)

    @property
    def leading(self) -> list[Statistic]:
        options = self.options
        if options.average or options.metrics or self.are_entities:
            keys = [f"{self.kinds[0]}_{metric.key}" for metric in self.worked]
            keys += [] if options.average or options.metrics else [f"macro_{F1.key}"]
        else:
            keys = [f"{kind}_{F1.key}" for kind in ("micro", "macro", "samples")]
        return [self.statistics[key] for key in (*keys, *(metric.key for metric in self.whole))]

    def part(self, rows: Codes) -> "Sets":
        """A group of sentences averages over the types that it has, as a file of its own would."""
        members = self.members.of_rows(rows)
        occur = np.flatnonzero(members.by_class.any(axis=0))
        own = self.are_entities and self.options.classes is None and len(occur)
        return replace(self, size=len(rows), members=members, kept=occur if own else None)

    @cached_property
    def selection(self) -> Selection:
        by_cell = self.members.by_row > 0
        wrong = by_cell[1] | by_cell[2]

        def key_moments() -> list[int]:
            nothing_predicted = by_cell[2] & ~(by_cell[0] | by_cell[1])
            return spread(~wrong & by_cell[0], 1) + spread(wrong, 6) + spread(nothing_predicted, 1)

        asked = [CELLS.index(cell) for cell in self.options.only]
        matches = by_cell[asked].sum(axis=0) > 0 if asked else None
        return select(len(wrong), self.options.steps, key_moments, matches)
