"""The sections about rows, when every class is positive in turn."""

from collections.abc import Iterator
from functools import cached_property

from tracer.count.confusion import ClassStep
from tracer.explain.blocks import Block, Grid, Panel, Paragraph, Step
from tracer.explain.figures import running_chart, sample_points
from tracer.explain.narrator import Narrator, coverage, table_caption, tabled
from tracer.explain.rows import RowView
from tracer.explain.section import Section, advice
from tracer.explain.words import Sentence, Words, is_are, joined, name, noun, say, series
from tracer.kinds.classes.analysis import ClassRows, Multiclass
from tracer.kinds.classes.matrix import has_grid, square
from tracer.measure.averages import FEW
from tracer.phrases import several

_WRONG = (
    "Count index {at} as one FP and one FN",
    "It is {a}, but the model said {b}: a false alarm for {b} and a miss for {a}.",
    "Every wrong row is counted twice, once on each side.",
)
_RIGHT = (
    "Count index {at} as one TP",
    "It is {a} and the model said {b}: a TP for {a}.",
    "For every other class it is a TN.",
)


def goal(analysis: Multiclass) -> Sentence:
    return say(
        "The {} {}{} {}. Each class takes a turn as the positive one, with its own TP, FP and FN. "
        "Then we average.",
        "classes" if len(analysis.names) > 1 else "class",
        "to report on " if analysis.left_out else "",
        is_are(len(analysis.names)),
        series([*map(name, analysis.names)], FEW),
    )


def view_of(rows: ClassRows) -> RowView:
    return RowView(rows.table, rows.cut, rows.outcome, "adds")


class ClassNarrator(Narrator[ClassStep]):
    def __init__(self, analysis: Multiclass, rows: ClassRows) -> None:
        self.analysis, self.rows, self.view = analysis, rows, view_of(rows)
        self.confusion, self.selection = analysis.confusion, rows.selection

    def input(self) -> Section:
        blocks = [*self.view.lists(), advice("For one class alone, use {}.", "positive")]
        title = "The input and the goal"
        return Section("input", "Count", title, goal(self.analysis), blocks, steps=self._start())

    def _start(self) -> Iterator[Step]:
        lead = joined([goal(self.analysis), coverage(self.rows.selection, "row")])
        panels = self._panels(
            None, Paragraph("No row has been read, so every count is 0.", "quiet")
        )
        yield Step("Start with every count at 0", lead, panels, moment=0)

    def steps(self) -> Iterator[ClassStep]:
        return self.confusion.steps(self.selection)

    def gap(self, skipped: int, last: ClassStep | None, step: ClassStep) -> Words:
        table, rows = self.rows.table, slice(step.at - skipped, step.at)
        right = int((table.labels[rows] == table.predicted[rows]).sum())
        return f"Over the {several(skipped, 'row')} not shown, the model got {right:,} right."

    def tell(self, step: ClassStep, after_a_gap: bool) -> Step:
        wrong, classes = step.label != step.prediction, self.rows.table.classes
        title, text, _ = _WRONG if wrong else _RIGHT
        lead: list[Words] = [
            self.view.comparison(step.at),
            say(text, a=noun(classes[step.label]), b=noun(classes[step.prediction])),
            say("It adds its weight, {}.", step.weight) if self.analysis.weighted else "",
        ]
        body = [self.view.listing("This row", [step.at]), self._changes(step)]
        return Step(title.format(at=step.at), joined(lead), body, wrong)

    def aside(self, step: ClassStep) -> Words:
        return (_RIGHT if step.label == step.prediction else _WRONG)[2]

    def panels(self, step: ClassStep, told: Step) -> list[Panel]:
        return [*self.view.carried(step.at), *self._panels(step, self._changes(step))]

    @cached_property
    def _chart(self) -> Panel:
        indices = list(self.rows.selection)
        points = sample_points(len(self.rows.table), indices)
        sums = (step.tallies.sum(axis=1).tolist() for step in self.confusion.steps(points))
        right = [tp / (tp + fn) if tp + fn else float("nan") for tp, _, fn in sums]
        plot = running_chart(
            "The share right so far", "index", points, {"share right": right}, indices
        )
        return Panel("After each row", [plot], 3 if has_grid(self.analysis) else 12)

    def _panels(self, step: ClassStep | None, change: Block) -> list[Panel]:
        at, done = (step.at, step.at + 1) if step else (0, 0)
        window = self.view.window(at, done)
        if not has_grid(self.analysis):
            return [Panel("What changes", [change], 5), Panel("The rows", [window], 7), self._chart]
        grid = self.confusion.take(slice(done)).grid()
        matrix = square(self.analysis, grid, lit=(step.label, step.prediction) if step else None)
        return [
            Panel("The matrix", [matrix], 6),
            Panel("The rows", [window], 6),
            Panel("What changes", [change], 3),
            self._chart,
        ]

    def _changes(self, step: ClassStep) -> Grid:
        """The counts of the one or two classes that this row changes."""
        wrong = step.label != step.prediction
        changed = {step.prediction: 1, step.label: 2} if wrong else {step.label: 0}
        lines: list[list[Words]] = []
        for (code, place), counts in zip(
            changed.items(), self.confusion.counts_in(step.tallies, changed)
        ):
            cells: list[Words] = [*counts[:3]]
            cells[place] = say("{} -> {}", counts[place] - step.weight, counts[place])
            lines.append([name(self.analysis.classes[code]), *cells])
        return Grid("The counts that change", ["class", "TP", "FP", "FN"], lines, "lrrr")

    def table(self) -> Grid:
        lines = (
            [*self.view.cells(step.at), *map(self.confusion.amount, step.tallies.sum(axis=1))]
            for step in self.confusion.steps(tabled(self.selection))
        )
        caption = "The trace, with the counts of all classes pooled after each row"
        caption = table_caption(self.selection, caption)
        return self.view.grid(caption, lines, "all TP", "all FP", "all FN")

    def closing(self) -> Iterator[Block]:
        yield Paragraph(f"The invariant holds for every class: {self.recounted()}")
