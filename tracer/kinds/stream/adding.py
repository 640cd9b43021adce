"""The sections about batches: the rule, and a step for what each batch adds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from tracer.count.cells import CELLS
from tracer.explain.blocks import Block, Grid, Mark, Panel, Paragraph, Step
from tracer.explain.figures import running_chart
from tracer.explain.moves import we_skip
from tracer.explain.narrator import Narrator, coverage
from tracer.explain.section import Section
from tracer.explain.words import Sentence, Words, joined, more, name, noun, say, series
from tracer.kinds.stream.analysis import ROWS_KEPT, WORKED, BatchStep
from tracer.kinds.stream.decisions import decisions
from tracer.kinds.stream.reading import Reading, counts_at, means
from tracer.kinds.stream.readouts import Tally
from tracer.options.settings import Options
from tracer.phrases import several

PHASE = "Accumulate"
_ROWS_ON_STAGE = 8
_IDEA = "Each batch adds to the running counts, and the result is worked out from those counts."


class BatchNarrator(Narrator[BatchStep]):
    unit, units = "batch", "batches"

    def __init__(self, reading: Reading, options: Options) -> None:
        self.reading, self.stream, self.options = reading, reading.stream, options
        self.selection = reading.stream.selection

    def input(self) -> Section:
        lead = joined([_IDEA, more("Scores are compared in float32, as in Keras.")])
        blocks = [Paragraph(self._rule())]
        return Section("input", PHASE, "The data", lead, blocks=blocks, steps=self._start())

    def _rule(self) -> Sentence:
        """How a score becomes a positive prediction."""
        stream, rule, tests = self.stream, self.stream.rule, []
        if rule.top_k is not None:
            tests.append(
                f"is among the top {rule.top_k} of its {'batch' if stream.flat else 'row'}"
            )
        if np.isfinite(rule.thresholds[0]):
            which = "the threshold" if len(rule.thresholds) > 1 else self.reading.threshold(0)
            tests.append(f"is {'at or above' if rule.inclusive else 'above'} {which}")
        parts: list[Words] = [f"A score counts as positive when it {' and '.join(tests)}."]
        if rule.logits:
            parts.insert(
                0,
                "Each logit goes through a sigmoid first. The steps show the score that it gives.",
            )
        if len(rule.thresholds) > 1:
            parts.append(
                f"Each of the {len(rule.thresholds):,} thresholds keeps its own four counts."
            )
        if stream.on_a_grid:
            parts.append("The steps show one of them.")
        elif len(rule.thresholds) > WORKED:
            parts.append(f"The steps show the first {WORKED}.")
        if len(stream.names) > 1:
            columns = series([*map(name, stream.names)])
            parts.append(say("The labels are one-hot encoded, a column each for {}.", columns))
        if rule.class_id is not None:
            column = noun(stream.names[rule.class_id] if stream.names else str(rule.class_id))
            parts.append(say("Only the column of {} is counted.", column))
        elif stream.steps and stream.steps[0].head.scores.shape[1] > 1:
            parts.append(
                "Every column of every row is one prediction, and they are all counted together."
            )
        return joined(parts)

    @cached_property
    def chart(self) -> list[Panel]:
        stream, steps = self.stream, self.stream.shown()
        if isinstance(stream.readout, Tally) or not steps:
            return []
        points = [step.at for step in steps]
        values = {
            "all rows so far": [float(stream.readout(step.state)[0]) for step in steps],
            "mean of batches": [float(step.mean[0]) for step in steps],
        }
        plot = running_chart("The result after each batch", "batch", points, values, points)
        places = (at / max(points[-1], 1) for at in points[:60])
        dividers = [Mark("line", [(x, 0), (x, 1)], "rule") for x in places]
        caption = "After each batch" + ("" if stream.on_a_grid else self.reading.where(0))
        pooled, mean = (
            series(each[:1])
            for each in (self.reading.results(steps[-1].state), means(steps[-1].mean))
        )
        text = (
            "Two lines, batch by batch. After batch {}, the result for all the rows so far is {}, "
            "and the mean of the batches' own results is {}."
        )
        plot = replace(
            plot, marks=[*dividers, *plot.marks], alt=say(text, points[-1], pooled, mean)
        )
        return [Panel(caption, [plot], 6, main=True)]

    def _start(self) -> Iterator[Step]:
        note = coverage(self.stream.selection, "batch", "batches")
        panels = [
            Panel("The rule", [Paragraph(joined([self._rule(), note]))], 6),
            Panel("The result", self.reading.workings(np.zeros_like(self.stream.state)), 6),
        ]
        yield Step("Start with every count at 0", _IDEA, panels, moment=0)

    def steps(self) -> list[BatchStep]:
        return self.stream.shown()

    def closing(self) -> Iterator[Block]:
        if not self.stream.batches:
            yield Paragraph("No batch has been added yet, so every count is 0.")

    def table(self) -> Grid:
        averaged = not isinstance(self.stream.readout, Tally)

        def lines() -> Iterator[list[Words]]:
            for step in self.stream.shown():
                values = [*map(self.reading.results, (step.added, step.state))]
                values += [means(step.mean)] if averaged else []
                yield [str(step.at), step.rows, *map(", ".join, values)]

        head = ["batch", "rows", "batch alone", "so far"]
        head += ["mean of batches"] if averaged else []
        return Grid("The result after each batch", head, lines(), "r")

    def tell(self, step: BatchStep, after_a_gap: bool) -> Step:
        last = step.first_row + step.rows - 1
        span = f"indices {step.first_row} to {last}" if step.rows > 1 else f"index {last}"
        lead = joined([self._lead(step), self.reading.scope])
        return Step(f"Add batch {step.at} ({span})", lead, self._panels(step, ROWS_KEPT))

    def panels(self, step: BatchStep, told: Step) -> list[Panel]:
        batch, counts, result = self._panels(step, _ROWS_ON_STAGE)
        if not self.chart or self.stream.batches == 1:
            return [replace(batch, main=True), counts, result]
        return [*self.chart, counts, result, batch]

    def _panels(self, step: BatchStep, most_rows: int) -> list[Panel]:
        decided: list[Block] = [decisions(self.reading, step, most_rows)]
        if hidden := step.rows - min(len(step.head.scores), most_rows):
            decided.append(Paragraph(f"And {several(hidden, 'more row')}, all counted.", "quiet"))
        return [
            Panel("This batch", decided, 7),
            Panel("The counts", [self._counts(step)], 5),
            Panel("The running result", self.reading.workings(step.state), 6),
        ]

    def _counts(self, step: BatchStep) -> Grid:
        lines: list[list[Words]] = [
            [what + self.reading.where(at), *counts_at(state, at)]
            for at in self.stream.places(step.state)
            for what, state in (("batch adds", step.added), ("running", step.state))
        ]
        return Grid("The counts", ["counts", *CELLS], lines)

    def gap(self, skipped: int, last: BatchStep | None, step: BatchStep) -> Sentence:
        reached = say("the result reached {}", series(self.reading.results(step.before)))
        return we_skip(several(skipped, "batch", "batches"), reached)

    def _lead(self, step: BatchStep) -> Sentence:
        alone, running = (series(self.reading.results(state)) for state in (step.added, step.state))
        if isinstance(readout := self.stream.readout, Tally):
            return say("This batch adds {}, which brings {} to {}.", alone, readout.cell, running)
        if not step.at:
            return say(
                "This is the first batch, so the running counts are its own counts. They give {}.",
                running,
            )
        text = "For this batch alone, it is {}. The mean of the {} batches' own results is {}."
        others = say(text, alone, step.at + 1, series(means(step.mean)))
        return joined([say("The result for all the rows so far is {}.", running), more(others)])
