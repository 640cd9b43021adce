"""The sections about rows, when every class is positive in turn."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from tracer.count.confusion import ClassStep
from tracer.explain.blocks import Block, Grid, Panel, Paragraph, Step
from tracer.explain.figures import running_chart, sample_points
from tracer.explain.moves import we_skip
from tracer.explain.narrator import Narrator
from tracer.explain.rows import RowView, actual_and_predicted
from tracer.explain.section import Section, advice
from tracer.explain.words import Sentence, Words, joined, more, name, noun, say, series
from tracer.kinds.classes.analysis import ClassRows, Multiclass
from tracer.kinds.classes.matrix import has_grid, square
from tracer.measure.averages import FEW
from tracer.numbers import Amount
from tracer.phrases import several

_WRONG = (
    "Index {at} is one FP and one FN",
    "{}, so the row is an FN for {a} and an FP for {b}.",
    "Every wrong row is counted twice: once for each of its two classes.",
)
_NO_CLASS = (
    "Index {at} is one FN",
    "{}, so the row is an FN for {a}.",
    "That prediction is no class, so it has no FP.",
)
_RIGHT = (
    "Index {at} is one TP",
    "{}, so the row is a TP for {a}.",
    "For every other class it is a TN.",
)


def goal(analysis: Multiclass) -> Sentence:
    names = series([*map(name, analysis.names)], FEW)
    which = "The classes to report are {}." if analysis.left_out else "The classes are {}."
    listed = say(which if len(analysis.names) > 1 else "The class is {}.", names)
    task = "We count TP, FP and FN for each class, taking that class as the positive class."
    return joined([task, more(listed, "Then we average over the classes.")])


def view_of(rows: ClassRows) -> RowView:
    return RowView(rows.table, rows.cut, rows.outcome, "adds")


class ClassNarrator(Narrator[ClassStep]):
    def __init__(self, analysis: Multiclass, rows: ClassRows) -> None:
        self.analysis, self.rows, self.view = analysis, rows, view_of(rows)
        self.confusion, self.selection = analysis.confusion, rows.selection
        self.options = analysis.options

    def input(self) -> Section:
        blocks = [*self.view.lists(), advice("For one class alone, use {}.", "positive")]
        title = "The data"
        return Section(
            "input", "Count", title, goal(self.analysis), blocks=blocks, steps=self._start()
        )

    def _start(self) -> Iterator[Step]:
        lead = joined([goal(self.analysis), self.coverage()])
        panels = self._panels(None, Paragraph("No row has been counted yet.", "quiet"))
        yield Step("Start with every count at 0", lead, panels, moment=0)

    def steps(self) -> Iterator[ClassStep]:
        return self.confusion.steps(self.selection)

    def gap(self, skipped: int, last: ClassStep | None, step: ClassStep) -> Words:
        table, rows = self.rows.table, slice(step.at - skipped, step.at)
        right = int((table.labels[rows] == table.predicted[rows]).sum())
        return we_skip(several(skipped, "row"), f"the model got {right:,} right")

    def tell(self, step: ClassStep, after_a_gap: bool) -> Step:
        wrong, classes = step.label != step.prediction, self.rows.table.classes
        a, b = classes[step.label], classes[step.prediction]
        title, text, _ = self._wording(step)
        lead: list[Words] = [
            more(self.view.comparison(step.at)),
            say(text, actual_and_predicted(a, b), a=noun(a), b=noun(b)),
            say("It adds its weight, {}.", step.weight) if self.analysis.weighted else "",
        ]
        body = [self.view.listing("This row", [step.at]), self._changes(step)]
        return Step(title.format(at=step.at), joined(lead), body, wrong)

    def aside(self, step: ClassStep) -> Words:
        return self._wording(step)[2]

    def _wording(self, step: ClassStep) -> tuple[str, str, str]:
        if step.prediction in self.analysis.wrong:
            return _NO_CLASS
        return _RIGHT if step.label == step.prediction else _WRONG

    def panels(self, step: ClassStep, told: Step) -> list[Panel]:
        return [*self.view.carried(step.at), *self._panels(step, self._changes(step))]

    @cached_property
    def _chart(self) -> Panel:
        indices = list(self.rows.selection)
        points = sample_points(len(self.rows.table), indices)
        sums = (step.tallies.sum(axis=1).tolist() for step in self.confusion.steps(points))
        right = [tp / (tp + fn) if tp + fn else float("nan") for tp, _, fn in sums]
        plot = running_chart("Accuracy so far", "index", points, {"accuracy": right}, indices)
        return Panel("After each row", [plot], 3 if has_grid(self.analysis) else 12, extra=True)

    def _panels(self, step: ClassStep | None, change: Block) -> list[Panel]:
        at, done = (step.at, step.at + 1) if step else (0, 0)
        window = self.view.window(at, done)
        if not has_grid(self.analysis):
            return [
                Panel("What changes", [change], 5, main=True),
                Panel("The rows", [window], 7),
                self._chart,
            ]
        grid = self.confusion.take(slice(done)).grid()
        matrix = square(self.analysis, grid, lit=(step.label, step.prediction) if step else None)
        return [
            Panel("Confusion matrix", [matrix], 6, main=True),
            Panel("The rows", [window], 6),
            Panel("What changes", [change], 3, extra=True),
            self._chart,
        ]

    def _changes(self, step: ClassStep) -> Grid:
        """The counts of the one or two classes that this row changes."""
        wrong = step.label != step.prediction
        changed = {step.prediction: 1, step.label: 2} if wrong else {step.label: 0}
        changed = {code: cell for code, cell in changed.items() if code not in self.analysis.wrong}
        lines: list[list[Words]] = []
        for (code, place), counts in zip(
            changed.items(), self.confusion.counts_in(step.tallies, changed)
        ):
            cells: list[Words] = [*counts[:3]]
            cells[place] = say("{} -> {}", counts[place] - step.weight, counts[place])
            lines.append([name(self.analysis.classes[code]), *cells])
        return Grid("The counts that change", ["class", "TP", "FP", "FN"], lines)

    def table(self) -> Grid:
        def sums(step: ClassStep) -> Iterator[Amount]:
            real = np.delete(step.tallies, [*self.analysis.wrong], axis=1)
            return map(self.confusion.amount, real.sum(axis=1))

        lines = (
            [*self.view.cells(step.at), *sums(step)]
            for step in self.confusion.steps(self.selection.listed)
        )
        caption = "The counts of all the classes added up, after each row"
        return self.view.grid(caption, lines, "all TP", "all FP", "all FN")

    def closing(self) -> Iterator[Block]:
        yield self.invariant("the rows so far, for every class")
        yield from self.view.advice_to_show() if self.options.only else ()
