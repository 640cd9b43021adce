"""A failing input row by row, with the learner's value beside the right one, and its working."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from tracer.count import plain
from tracer.count.cells import CELLS, Counts, by_cell
from tracer.exercises.findings import Failure, Row
from tracer.exercises.quoting import quote, side_by_side
from tracer.explain.blocks import Block, Grid, Heading, Paragraph
from tracer.explain.words import Sides, Words, joined, noun, say, series
from tracer.explain.working import full_working, guard, shown, tally, working
from tracer.kinds.sweep import COMMAND as SWEEP
from tracer.measure import averages
from tracer.measure.areas import AREAS
from tracer.measure.metric import Metric
from tracer.measure.registry import ACCURACY
from tracer.measure.results import Convention, measure
from tracer.options.settings import Options

ARROW = "->"
_OWN_METRICS = {
    "counts": (),
    "binary_metrics": ("precision", "recall"),
    "classification_metrics": ("accuracy", "precision", "recall", "f1"),
    "Precision": ("precision",),
}
_OF_CLASSES = (
    "A wrong row is an FP of its predicted class, and an FN of its actual class. The counts of "
    "all the classes are added up."
)
Column = tuple[str, str, Sequence[Words]]  # a heading, an alignment and the cells


class Prefixes:
    def __init__(self, exercise: str, failure: Failure) -> None:
        self.exercise, self.failure, self.rows = exercise, failure, failure.rows
        self.setting = failure.setting
        self.positive = self.setting.get("pos_label", 1)
        self.is_whole = bool(self.rows) and self.rows[0].index == 0

    def blocks(self, level: int) -> Iterator[Block]:
        if not self.rows:
            return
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

    # The table

    @property
    def _key(self) -> str | None:
        """Of a result with several values, the one to follow: it differs where the two part."""
        parting = next((row for row in self.rows if not row.agrees), self.rows[-1])
        right, theirs = parting.expected, parting.got
        if not isinstance(right, dict):
            return None
        keys: list[str] = [*(key for key in self.failure.differs if key in right), *right]
        if isinstance(theirs, dict):
            keys.sort(key=lambda key: len({*side_by_side(theirs.get(key), right[key], False)}) == 1)
        elif by_zero := self._guarded():
            keys = by_zero
        return keys[0]

    def _guarded(self) -> list[str]:
        """The metrics that have an empty denominator."""
        if not (cells := self.rows[-1].counts):
            return []
        return [m.key for m in self._metrics() if measure(m, Counts(*cells)).guarded]

    def _lead(self) -> Words:
        at, key = self.failure.parts_at, self._key
        parts: list[Words] = [
            "Each line has the values for the rows so far.",
            "" if self.is_whole else f"The table starts at index {self.rows[0].index:,}.",
            say("The metric shown is {}.", quote(key, style="code")) if key else "",
        ]
        if at is not None and (self.is_whole or self.rows[0].agrees):
            parts.append(f"The arrow marks index {at:,}, where your code first goes wrong.")
        elif at is not None:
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
            batches = [f"{'reset, ' * row.after_reset}{row.batch + 1}" for row in self.rows]
            yield "batch", "r", batches
        has_scores = self.exercise in (*AREAS, "Precision")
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
            "0/0" if expected is None else right,
        )

    # The working

    def _metrics(self) -> list[Metric]:
        keys = _OWN_METRICS.get(self.exercise, (self.exercise,))
        wrong = [key for key in keys if key in self.failure.differs]
        available = Options(beta=Fraction(str(self.setting.get("beta", 1)))).available
        return [available[key] for key in wrong or keys if key in available]

    def _working(self) -> Iterator[Block]:
        if self.exercise in AREAS:
            yield from self._of_an_area() if self.is_whole else ()
        elif cells := self.rows[-1].counts:
            yield from self._of_counts(Counts(*cells))
        elif self.is_whole:
            yield from self._of_classes()

    def _of_an_area(self) -> Iterator[Block]:
        from tracer.kinds.sweep.areas import roc_as_pairs, step_sum

        labels, scores = zip(*((row.label, float(row.said)) for row in self.rows))
        analysis = SWEEP.run(labels=labels, scores=scores, positive=1).analysis
        section = (roc_as_pairs if self.exercise == "roc_auc" else step_sum)(analysis)
        yield Paragraph(section.lead)
        yield from section.blocks

    def _of_counts(self, counts: Counts) -> Iterator[Block]:
        sides = Sides.of(str(self.positive))
        yield Paragraph(sides.say("With {pos} as the positive class, {}.", tally(counts)))
        for metric in self._metrics():
            if metric is ACCURACY and self.exercise == "classification_metrics":
                yield from self._accuracy()
                continue
            result = measure(metric, counts)
            yield from full_working(metric, result, sides)
            if result.empty:
                yield Paragraph(guard(metric, result, by_cell(counts), sides), "guard")

    def _accuracy(self) -> Iterator[Block]:
        """It is of every class, even where one class is the positive one."""
        if self.is_whole:
            classes = [*_by_class(self.rows).values()]
            yield working("accuracy", averages.overall(ACCURACY, classes, Convention.ZERO))

    def _of_classes(self) -> Iterator[Block]:
        by_class, kind = _by_class(self.rows), self.setting.get("average", "micro")
        classes, metrics = [*by_class.values()], self._metrics()
        averaged = [metric for metric in metrics if metric.averages]
        own = [] if kind == "micro" else averaged
        lines: list[list[Words]] = [
            [str(each), *counts[:3], *(shown(measure(metric, counts)) for metric in own)]
            for each, counts in by_class.items()
        ]
        head = ["class", *CELLS[:3], *(metric.name for metric in own)]
        yield Grid("The counts of each class", head, lines, "l".ljust(len(head), "r"))
        yield from self._accuracy() if ACCURACY in metrics else ()
        for metric in averaged:
            result = averages.average(kind, metric, classes, Convention.ZERO)
            yield working(f"{kind} {metric.name}", result)
        for metric in own:
            if empty := [noun(str(c)) for c, n in by_class.items() if measure(metric, n).guarded]:
                text = "{} is 0/0 for {}. We cannot divide, so it counts as 0*, by convention."
                yield Paragraph(say(text, metric.title, series(empty)), "guard")


def _by_class(rows: Sequence[Row]) -> dict[Any, Counts]:
    classes = sorted({each for row in rows for each in (row.label, row.said)})
    tp, fp, fn = plain.count_classes([(row.label, row.said, 1) for row in rows], classes)
    return {c: Counts(tp[c], fp[c], fn[c], len(rows) - tp[c] - fp[c] - fn[c]) for c in classes}
