"""The sections about rows: the input, and a step for each row as it lands in its cell."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from tracer.count.cells import CELLS, Counts, recount
from tracer.count.rows import RowStep
from tracer.explain import moves
from tracer.explain.blocks import Block, Facts, Grid, Panel, Paragraph, Step
from tracer.explain.code import mask
from tracer.explain.figures import CELL_NAMES, two_by_two
from tracer.explain.narrator import Narrator, coverage, table_caption, tabled
from tracer.explain.rows import RowView, negatives, on_threshold, other_rule
from tracer.explain.section import Section
from tracer.explain.words import (
    Sentence,
    Words,
    capital,
    joined,
    literal,
    noun,
    say,
    series,
    styled,
)
from tracer.explain.working import rates, shown, sides_of, tally
from tracer.kinds.binary.analysis import Binary, BinaryRows
from tracer.kinds.binary.scenery import RowScenery
from tracer.measure.metric import Metric
from tracer.measure.results import measure
from tracer.phrases import several

_MEANS = {"FP": "An FP is a false alarm.", "FN": "An FN is a miss."}
_NEVER = {1: "{} never reads {}.", 2: "neither {} ever reads {}.", 3: "none of {} ever reads {}."}


class RowNarrator(Narrator[RowStep]):
    def __init__(self, analysis: Binary, rows: BinaryRows, scenery: RowScenery) -> None:
        self.analysis, self.rows, self.scenery = analysis, rows, scenery
        self.sides, self.view = sides_of(analysis), RowView(rows.table, rows.cut, rows.trace.cell)
        self.selection, self.watched = rows.selection, analysis.watched

    def input(self) -> Section:
        what = self.sides.say(
            "Each row has a label, which is the truth, and the model's prediction. The positive "
            "class is {pos}; anything else is negative."
        )
        goal = series([metric.name for metric in self.analysis.worked], 20)
        how = say("We sort the rows into four cells, and work from their counts to {}.", goal)
        lead = joined([what, negatives(self.rows.table, self.analysis.positive), how])
        title = "The input and the goal"
        return Section("input", "Count", title, lead, self.view.lists(), steps=self._start())

    def _start(self) -> Iterator[Step]:
        lead = self.sides.say(
            "We read {}, asking two questions of each: is it {pos}, and did the model say so? "
            "The two answers pick one of four cells.",
            several(len(self.rows.table), "row"),
        )
        notes = [
            "A row adds its weight to that cell." if self.analysis.weighted else "",
            coverage(self.selection, "row"),
            "Each row will land as a token that bears its index." if self.scenery.tokens() else "",
        ]
        panels = self._panels(None, "No row has been read, so every count is 0.")
        yield Step("Start with four empty cells", joined([lead, *notes]), panels, moment=0)

    def steps(self) -> Iterator[RowStep]:
        return self.rows.trace.steps(self.selection)

    def gap(self, skipped: int, last: RowStep | None, step: RowStep) -> Words:
        seen = last.after if last else Counts()
        return moves.over_a_gap(several(skipped, "row"), self.watched, seen, step.before)

    def tell(self, step: RowStep, after_a_gap: bool) -> Step:
        effect = _effect(step, self.watched, after_a_gap)
        facts = {
            "mask": styled(mask(step.cell, literal(self.analysis.positive)), "code"),
            "before": say(tally(step.before)),
            "after": say(tally(step.after)),
        }
        body: list[Block] = [
            self.view.listing("This row", [step.at]),
            Facts([*facts.items()]),
            *rates(self.analysis, self.watched, step.after),
        ]
        title = f"Classify index {step.at} as {CELL_NAMES[step.cell]}"
        lead = joined([self.view.comparison(step.at), self._verdict(step), effect])
        return Step(title, lead, body, step.cell in _MEANS)

    def aside(self, step: RowStep) -> Words:
        return self._asides[step.cell]

    @cached_property
    def _asides(self) -> dict[str, Sentence]:
        return {cell: _first_time(cell, self.watched) for cell in CELLS}

    def panels(self, step: RowStep, told: Step) -> list[Panel]:
        check = f"Invariant holds. Recount to index {step.at}: {tally(step.after)}."
        return self._panels(step, check)

    def _panels(self, step: RowStep | None, check: str) -> list[Panel]:
        at, done, cell = (step.at, step.at + 1, step.cell) if step else (0, 0, None)
        counts, whole = step.after if step else Counts(), sum(self.analysis.counts)
        tokens = self.scenery.tokens(done)
        matrix = two_by_two(counts, self.sides, tokens, [cell or ""], newest=at, out_of=whole)
        return [
            *(self.view.carried(at) if step else []),
            Panel("The matrix", [matrix], 5),
            Panel("The rows", [self.view.window(at, done)], 4),
            Panel("So far", rates(self.analysis, self.watched, counts), 3),
            Panel("The code", [self.scenery.loop(cell), Paragraph(check, "quiet")], 5),
            *self.scenery.chart,
        ]

    def table(self) -> Grid:
        convention = self.analysis.options.zero_division

        def lines() -> Iterator[list[Words]]:
            for step in self.rows.trace.steps(tabled(self.selection)):
                values = (shown(measure(metric, step.after, convention)) for metric in self.watched)
                yield [*self.view.cells(step.at), *step.after, *values]

        caption = table_caption(self.selection, "The trace, with the counts after each row")
        return self.view.grid(caption, lines(), *CELLS, *(metric.name for metric in self.watched))

    def closing(self) -> Iterator[Block]:
        yield Paragraph(
            f"The invariant holds: {self.recounted()} It ends at {tally(self.analysis.counts)}."
        )
        yield from self._ties()

    def _verdict(self, step: RowStep) -> Sentence:
        table = self.rows.table
        label, said = (noun(table.classes[s[step.at]]) for s in (table.labels, table.predicted))
        text = "It is {label} and the model said {said}."
        if step.cell in _MEANS:
            text = "It is {label}, but the model said {said}."
        elif label != said:
            text = "It is {label} and the model said {said}; neither is {pos}."
        return self.sides.say(text, label=label, said=said)

    def _ties(self) -> Iterator[Block]:
        """The rows exactly on the threshold, and what the other rule would give."""
        ties, trace, cut = self.rows.ties, self.rows.trace, self.rows.cut
        if ties is None or cut is None or not ties.any():
            return
        called = (trace.predictions == trace.positive) ^ ties
        other = recount(trace.labels == trace.positive, called, trace.weights)
        values = [
            say("{} would be {}", each.name, each.result or "undefined")
            for each in rates(self.analysis, self.watched, other)
        ]
        where = ties.nonzero()[0][:50].tolist()
        yield Paragraph(
            on_threshold(int(ties.sum()), where, cut.inclusive, series(values)), "remark"
        )
        yield other_rule(cut.inclusive)


def _effect(step: RowStep, watched: Sequence[Metric], after_a_gap: bool) -> Sentence:
    was, now = (counts[CELLS.index(step.cell)] for counts in (step.before, step.after))
    if was == now:
        return say("It weighs nothing, so no count changes.")
    found = moves.moves([m for m in watched if step.cell in m.reads], step.before, step.after)
    effect = say(": {}", moves.in_one_step(found, after_a_gap)) if found else ""
    return say("{} goes from {} to {}{}.", step.cell, was, now, effect)


def _first_time(cell: str, watched: Sequence[Metric]) -> Sentence:
    """Where this cell stands in each watched metric."""
    places: dict[str, list[str]] = {}
    for metric in (metric for metric in watched if cell in metric.reads):
        place = "{} enters {}."
        if metric.is_share:
            on_top = cell in metric.formula.args[0].symbols
            place = (
                f"{{}} counts in the {'top and the bottom' if on_top else 'denominator'} of {{}}."
            )
        places.setdefault(place, []).append(metric.name)
    said = [say(place, cell, series(names)) for place, names in places.items()]
    if blind := [metric.name for metric in watched if cell not in metric.reads]:
        names = series(blind, last="nor" if len(blind) == 2 else "and")
        said.append(capital(say(_NEVER[len(blind)], names, cell)))
    return joined([_MEANS.get(cell, ""), *said])
