"""A failing input row by row, with the learner's value beside the right one, and its working."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from tracer.count import plain
from tracer.count.cells import CELLS, Counts, by_cell
from tracer.exercises.findings import Failure, Row
from tracer.exercises.quoting import quote, side_by_side
from tracer.exercises.tasks import TASKS
from tracer.explain.blocks import Block, Grid, Heading, Paragraph
from tracer.explain.words import Sides, Words, joined, noun, say, series
from tracer.explain.working import full_working, guard, shown, tally, working
from tracer.kinds.table import KINDS
from tracer.measure import averages
from tracer.measure.areas import AREAS
from tracer.measure.metric import Metric
from tracer.measure.registry import ACCURACY
from tracer.measure.results import Convention, Result, measure
from tracer.options.settings import Options

ARROW = "->"
_OF_CLASSES = (
    "A wrong row is an FP of its predicted class, and an FN of its actual class. The counts of "
    "all the classes are added up."
)
_ANY_VALUE = "This task also accepts any other fixed value here, such as 0.0 or None."
Column = tuple[str, str, Sequence[Words]]  # a heading, an alignment and the cells


class Prefixes:
    def __init__(self, exercise: str, failure: Failure) -> None:
        self.exercise, self.failure, self.rows = exercise, failure, failure.rows
        self.setting = failure.setting
        self.positive = self.setting.get("pos_label", 1)
        self.is_whole = self.rows[0].index == 0

    def blocks(self, level: int) -> Iterator[Block]:
        yield Heading("Row by row", level)
        yield Paragraph(self._lead())
        yield self._table()
        if not (self.rows[-1].counts or self.exercise in AREAS):
            yield Paragraph(_OF_CLASSES, "quiet")
        if not all(row.allowed for row in self.rows):
            text = "A line has no values if the rows so far are not a valid input for the task."
            yield Paragraph(text, "quiet")
        if sums := [*self._working()]:
            yield Heading("How to get the right value", level)
            yield from sums
            if self.failure.expected is None:
                yield Paragraph(_ANY_VALUE)

    # The table

    @cached_property
    def _key(self) -> str | None:
        """Of several values, the one to follow. It is wrong where the two part, or is 0/0."""
        parting = next((row for row in self.rows if not row.agrees), self.rows[-1])
        right, theirs = parting.expected, parting.got
        if not isinstance(right, dict):
            return None
        if isinstance(theirs, dict):
            keys = (k for k in (*self.failure.differs, *right) if theirs.get(k) != right[k])
        else:
            keys = (m.key for m in self._metrics if (r := self._result(m)) and r.guarded)
        return str(next(keys, next(iter(right))))

    def _lead(self) -> Words:
        at, key = self.failure.parts_at, self._key
        parts: list[Words] = [
            "Each line has the values for the rows so far.",
            "" if self.is_whole else f"The table starts at index {self.rows[0].index:,}.",
            say("The metric shown is {}.", quote(key, style="code")) if key else "",
        ]
        if self.is_whole or self.rows[0].agrees:
            parts.append(f"The arrow marks index {at:,}, where your code first goes wrong.")
        else:
            parts.append("The arrow marks the first wrong value in the table.")
        return joined(parts)

    def _table(self) -> Grid:
        at = self.failure.parts_at
        indices = [f"{ARROW} {r.index}" if r.index == at else str(r.index) for r in self.rows]
        theirs, right = zip(*map(self._values, self.rows))
        columns = [
            ("index", "r", indices),
            *self._inputs(),
            *self._counts(),
            ("your value", "r", theirs),
            ("right value", "r", right),
        ]
        head, align, cells = zip(*columns)
        current = next((place for place, row in enumerate(self.rows) if row.index == at), None)
        caption = "Your value and the right value after each row"
        return Grid(caption, head, [*zip(*cells)], "".join(align), current, cards=True, wide=True)

    def _inputs(self) -> Iterator[Column]:
        if self.exercise == "Precision":
            batches = [("reset, " if r.after_reset else "") + str(r.batch + 1) for r in self.rows]
            yield "batch", "r", batches
        has_scores = TASKS[self.exercise].takes != "predictions"
        yield "actual", "l", [str(row.label) for row in self.rows]
        yield "score" if has_scores else "predicted", "l", [str(row.said) for row in self.rows]

    def _counts(self) -> Iterator[Column]:
        if self.rows[-1].counts:
            yield "cell", "l", [*map(self._cell, self.rows)]
            for at, cell in enumerate(CELLS):
                yield cell, "r", [row.counts[at] for row in self.rows]
        elif self.exercise not in AREAS:
            yield "cell", "l", ["TP" if row.label == row.said else "FP and FN" for row in self.rows]
            if self.is_whole:
                so_far = [
                    averages.pooled([*_by_class(self.rows[: row.index + 1]).values()])
                    for row in self.rows
                ]
                for at, cell in enumerate(CELLS[:3]):
                    yield cell, "r", [counts[at] for counts in so_far]

    def _cell(self, row: Row) -> str:
        said = row.said
        if self.exercise == "Precision":
            said = int(said > self.setting.get("threshold", 0.5))
        return CELLS[plain.count([(row.label, said)], self.positive).index(1)]

    def _values(self, row: Row) -> tuple[Words, Words]:
        if not row.allowed:
            return "", ""
        got, expected, key = row.got, row.expected, self._key
        if key and isinstance(expected, dict):
            expected = expected[key]
            got = got.get(key, got) if isinstance(got, dict) else got
        theirs, right = side_by_side(got, expected, row.index == self.failure.parts_at)
        return (
            quote(row.error.type if row.error else theirs, 24),
            "any value" if expected is None else right,
        )

    # The working

    @cached_property
    def _metrics(self) -> list[Metric]:
        """Those that are wrong, or else all that the task asks for."""
        keys = TASKS[self.exercise].outputs
        wrong = [key for key in keys if key in self.failure.differs]
        available = Options(beta=Fraction(str(self.setting.get("beta", 1)))).available
        return [available[key] for key in wrong or keys if key in available]

    def _is_of_one_class(self, metric: Metric) -> bool:
        """Where the task has averages, accuracy is of every class even if one is the positive."""
        return bool(self.rows[-1].counts) and not (metric is ACCURACY and "average" in self.setting)

    def _under(self, metric: Metric, convention: Convention) -> Result | None:
        if self._is_of_one_class(metric):
            return measure(metric, Counts(*self.rows[-1].counts), convention)
        if not self.is_whole:
            return None
        classes = [*_by_class(self.rows).values()]
        if metric.averages:
            return averages.average(self._average, metric, classes, convention)
        return averages.overall(metric, classes, convention)

    def _convention(self, metric: Metric) -> Convention | None:
        """The one that gives the right value, since some tasks leave 0/0 to the learner."""
        expected = self.failure.expected
        right = expected.get(metric.key) if isinstance(expected, dict) else expected
        if not isinstance(right, int | float):
            return Convention.ZERO
        results = ((each, self._under(metric, each)) for each in Convention)
        return next(
            (c for c, r in results if r and np.isclose(r.value, right, 0, 1e-6, equal_nan=True)),
            None,
        )

    def _result(self, metric: Metric) -> Result | None:
        convention = self._convention(metric)
        return convention and self._under(metric, convention)

    @property
    def _average(self) -> str:
        return str(self.setting.get("average", "micro"))

    def _working(self) -> Iterator[Block]:
        if self.exercise in AREAS:
            if self.is_whole:
                yield from self._of_an_area()
            return
        counts, sides = Counts(*self.rows[-1].counts), Sides.of(str(self.positive))
        if self.rows[-1].counts:
            yield Paragraph(sides.say("With {pos} as the positive class, {}.", tally(counts)))
        elif self.is_whole:
            yield self._each_class()
        for metric in self._metrics:
            if not (result := self._result(metric)):
                continue
            if self._is_of_one_class(metric):
                yield from full_working(metric, result, sides)
                if result.empty:
                    yield Paragraph(guard(metric, result, by_cell(counts), sides), "guard")
            else:
                yield from self._over_the_classes(metric, result)

    def _of_an_area(self) -> Iterator[Block]:
        labels, scores = zip(*((row.label, float(row.said)) for row in self.rows))
        sweep = KINDS["sweep"].run(labels=labels, scores=scores, positive=1)
        yield from sweep.behind(self.exercise).blocks

    def _own_results(self, metric: Metric) -> dict[Any, Result]:
        """Each class's result, if the average is made of those."""
        convention = self._convention(metric)
        if not (convention and metric.averages) or self._average == "micro":
            return {}
        return {c: measure(metric, n, convention) for c, n in _by_class(self.rows).items()}

    def _each_class(self) -> Grid:
        columns = {m.name: own for m in self._metrics if (own := self._own_results(m))}
        lines: list[list[Words]] = [
            [str(each), *counts[:3], *(shown(own[each]) for own in columns.values())]
            for each, counts in _by_class(self.rows).items()
        ]
        head = ["class", *CELLS[:3], *columns]
        return Grid("The counts of each class", head, lines, "l".ljust(len(head), "r"))

    def _over_the_classes(self, metric: Metric, result: Result) -> Iterator[Block]:
        yield working(f"{self._average} {metric.name}" if metric.averages else metric.name, result)
        if empty := {c: own for c, own in self._own_results(metric).items() if own.guarded}:
            text = "We cannot divide: {} is 0/0 for {}. The {} in its place is a convention."
            names = series([noun(str(each)) for each in empty])
            stand_in = shown(next(iter(empty.values())))
            yield Paragraph(say(text, metric.name, names, stand_in), "guard")


def _by_class(rows: Sequence[Row]) -> dict[Any, Counts]:
    classes = sorted({each for row in rows for each in (row.label, row.said)})
    tp, fp, fn = plain.count_classes([(row.label, row.said, 1) for row in rows], classes)
    return {c: Counts(tp[c], fp[c], fn[c], len(rows) - tp[c] - fp[c] - fn[c]) for c in classes}
