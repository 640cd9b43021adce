"""Each label or type of entity against the rest, and the averages."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from tracer.analysis import Statistic
from tracer.count.cells import CELLS, Counts, hold, size_of
from tracer.count.selection import Selection, select, spread
from tracer.kinds.classes.analysis import PerClass
from tracer.kinds.sets.members import Members
from tracer.kinds.sets.rows import SetRows
from tracer.measure import averages
from tracer.measure.beyond_cells import OF_SETS
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, JACCARD
from tracer.measure.results import Convention, Result, measure
from tracer.numbers import Amount, Codes, Mask, whole_if_possible
from tracer.phrases import quoted


@dataclass(frozen=True, kw_only=True)
class Sets(PerClass):
    rows: SetRows
    members: Members
    kept: Codes | None = None  # the classes of a group, if it lacks some
    is_a_group: bool = False  # a group is not counted by token

    @property
    def are_entities(self) -> bool:
        return self.rows.tagged is not None

    @property
    def unit(self) -> str:
        return "sentence" if self.are_entities else "row"

    @property
    def nouns(self) -> tuple[str, str]:
        return ("type", "types") if self.are_entities else ("label", "labels")

    @property
    def _codes(self) -> list[int]:
        return [*range(self.members.classes)] if self.kept is None else self.kept.tolist()

    @cached_property
    def names(self) -> list[str]:
        return [self.rows.classes[code] for code in self._codes]

    @cached_property
    def counts(self) -> list[Counts]:
        """No metric of entities reads their TN, which does not exist."""
        found = [self.members.by_class[code] for code in self._codes]
        total = self.members.weight(0, self.members.rows)
        with_tn = [each._replace(tn=whole_if_possible(total - sum(each))) for each in found]
        return found if self.are_entities else with_tn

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
    def _alike_rows(self) -> tuple[list[Counts], list[Amount]]:
        """Each different set of a row's counts, and the number or the weight of those rows."""
        rows, weights = zip(*self.members.by_row.tolist()), self.members.weights
        alike = Counter[tuple[int, ...]]()
        if weights:
            for each, units in compress(zip(rows, weights.units.tolist()), weights.units):
                alike[each] += units
        else:
            alike.update(rows)
        amounts = map(weights.amount if weights else int, alike.values())
        return [Counts(*each) for each in alike], [*amounts]

    def of_row(self, metric: Metric, at: int) -> Result:
        counts = Counts(*self.members.by_row[:, at].tolist())
        return measure(metric, counts, self.options.zero_division)

    def average(self, kind: str, metric: Metric, convention: Convention) -> Result:
        if kind != "samples":
            return super().average(kind, metric, convention)
        if self.members.rows <= averages.FEW and not self.weighted:
            rows = [Counts(*each) for each in self.members.by_row.T.tolist()]
            return averages.mean(averages.per_class(metric, rows, convention), over="rows")
        alike, times = self._alike_rows
        over = "rows of weight x value" if self.weighted else "rows"
        return averages.mean(averages.per_class(metric, alike, convention), times, over)

    @property
    def whole(self) -> list[Metric]:
        return [] if self.are_entities else [*OF_SETS.values()]

    @cached_property
    def results(self) -> dict[str, Result]:
        _, fp, fn, _ = averages.pooled(self.counts)
        matched = size_of(self.members.by_row[1:].sum(axis=0) == 0, self.members.weights)
        known = {"FP": fp, "FN": fn, "matched": matched, "labels": self.members.classes}
        known |= {"rows": self.members.weight(0, self.members.rows)}
        return {metric.key: measure(metric, known) for metric in self.whole}

    @cached_property
    def _tokens(self) -> dict[str, Members]:
        """Each token has the weight of its sentence."""
        tagged, weights = self.rows.tagged, self.members.weights
        assert tagged
        if weights:
            lengths = [len(tagged.tokens(at)) for at in range(self.members.rows)]
            weights = weights.take(np.repeat(np.arange(len(lengths)), lengths))
        found = {"by_tag": tagged.by_tag, "by_type": tagged.by_type}
        return {way: replace(each, weights=weights) for way, each in found.items()}

    def by_token(self, kind: str, metric: Metric) -> dict[str, Result]:
        """The same average if each token counted by itself: under its tag, or under its type."""
        return {
            way: averages.average(kind, metric, each.by_class, self.options.zero_division)
            for way, each in self._tokens.items()
        }

    @cached_property
    def statistics(self) -> dict[Key, Statistic]:
        return self.statistics_with(self.whole, self.results)

    @property
    def leading(self) -> list[Statistic]:
        options = self.options
        of_first_average = [Key(metric.key, self.kinds[0]) for metric in self.worked]
        if options.average or options.metrics:
            keys = of_first_average
        elif self.are_entities:
            keys = [*of_first_average, Key(F1.key, "macro")]
        else:
            scores = [F1, *(metric for metric in self.worked if metric.setting)]
            keys = [Key(m.key, kind) for m in scores for kind in ("micro", "macro", "samples")]
        keys = [*keys, *(Key(metric.key) for metric in self.whole)]
        return [self.statistics[key] for key in keys]

    def verify(self) -> None:
        super().verify()
        members = self.members
        members.verify()
        total = members.weight(0, members.rows)
        for name, counts, code in zip(self.names, self.counts, self._codes, strict=True):
            hold(counts[:3], members.by_class[code][:3], f"for {quoted(name)}")
            if not self.are_entities:
                hold(sum(counts), total, f"for {quoted(name)}")
        if not self.are_entities:
            self._verify_alike_rows()
        elif not self.is_a_group:
            for tokens in self._tokens.values():
                tokens.verify_classes()

    def _verify_alike_rows(self) -> None:
        alike, times = self._alike_rows
        hold(sum(times), self.members.weight(0, self.members.rows), "in the number of rows")
        added = [Counts._make(n * count for count in each) for each, n in zip(alike, times)]
        hold(
            averages.pooled([Counts(), *added]),
            averages.pooled(self.members.by_class),
            "over the rows",
        )

    def part(self, rows: Codes) -> "Sets":
        """A group averages over its own labels or types. Its Hamming loss is over every label."""
        members = self.members.of_rows(rows)
        occur = np.unique(np.append(members.actual, members.predicted) % members.classes)
        own = self.options.classes is None and len(occur)
        kept = occur if own else None
        return replace(self, size=len(rows), members=members, kept=kept, is_a_group=True)

    @property
    def wrong(self) -> Mask:
        """The rows that have an FP or an FN."""
        _, fp, fn = self.members.by_row
        return np.asarray(fp + fn > 0)

    @cached_property
    def selection(self) -> Selection:
        by_cell, wrong = self.members.by_row > 0, self.wrong

        def key_moments() -> list[int]:
            nothing_predicted = by_cell[2] & ~(by_cell[0] | by_cell[1])
            return spread(~wrong & by_cell[0], 1) + spread(wrong, 6) + spread(nothing_predicted, 1)

        asked = [CELLS.index(cell) for cell in self.options.only]
        matches = by_cell[asked].sum(axis=0) > 0 if asked else None
        return select(len(wrong), self.options.steps, key_moments, matches)
