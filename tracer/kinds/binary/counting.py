"""The sections about rows: the input, and a step for each row as it lands in its cell."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from tracer.count.cells import CELLS, Counts, recount
from tracer.count.rows import RowStep
from tracer.explain import moves
from tracer.explain.blocks import Block, Facts, Grid, Panel, Paragraph, Step
from tracer.explain.code import mask
from tracer.explain.figures import CELL_NAMES, two_by_two
from tracer.explain.narrator import Narrator
from tracer.explain.rows import RowView, actual_and_predicted, negatives, on_threshold, other_rule
from tracer.explain.section import Section
from tracer.explain.words import (
    Sentence,
    Words,
    capital,
    joined,
    literal,
    more,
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

_ERRORS = {"FP": "An FP is also called a false alarm.", "FN": "An FN is also called a miss."}
_NEVER = {1: "{} does not use {}.", 2: "neither {} uses {}.", 3: "none of {} uses {}."}


class RowNarrator(Narrator[RowStep]):
    def __init__(self, analysis: Binary, rows: BinaryRows, scenery: RowScenery) -> None:
        self.analysis, self.rows, self.scenery = analysis, rows, scenery
        self.sides, self.view = sides_of(analysis), RowView(rows.table, rows.cut, rows.trace.cell)
        self.selection, self.watched = rows.selection, analysis.watched
        self.options = analysis.options

    def input(self) -> Section:
        goal = series([metric.name for metric in self.analysis.worked], 20)
        then = more(say("Then we work out {} from the four counts.", goal))
        lead = joined([self._task(), then])
        return Section(
            "input", "Count", "The data", lead, blocks=self.view.lists(), steps=self._start()
        )

    def _task(self) -> Sentence:
        text = (
            "We put each row into one cell of the confusion matrix, with {pos} as the positive "
            "class."
        )
        weights = "A row adds its weight to its cell." if self.analysis.weighted else ""
        return joined(
            [self.sides.say(text), negatives(self.rows.table, self.analysis.positive), weights]
        )

    def _start(self) -> Iterator[Step]:
        dots = (
            "Each row will appear in its cell as a numbered dot." if self.scenery.tokens() else ""
        )
        lead = joined([self._task(), more(dots), self.coverage()])
        check = "The prefix invariant: after each row, these counts must equal a fresh count."
        yield Step("Start with four empty cells", lead, self._panels(None, check), moment=0)

    def steps(self) -> Iterator[RowStep]:
        return self.rows.trace.steps(self.selection)

    def gap(self, skipped: int, last: RowStep | None, step: RowStep) -> Words:
        seen = last.after if last else Counts()
        return moves.over_a_gap(several(skipped, "row"), self.watched, seen, step.before)

    def tell(self, step: RowStep, after_a_gap: bool) -> Step:
        facts: list[tuple[Words, Words]] = [
            ("before", tally(step.before)),
            ("after", tally(step.after)),
        ]
        if self.rows.table.predicted[step.at] not in self.rows.table.wrong:  # no mask selects those
            test = mask(step.cell, literal(self.analysis.positive))
            facts.insert(0, (more("mask"), styled(test, "code")))
        body: list[Block] = [
            self.view.listing("This row", [step.at]),
            Facts(facts),
            *rates(self.analysis, self.watched, step.after),
        ]
        effect = _effect(step, self.watched, after_a_gap)
        lead = joined([more(self.view.comparison(step.at)), self._verdict(step), more(effect)])
        return Step(
            f"Index {step.at} is a {CELL_NAMES[step.cell]}", lead, body, step.cell in _ERRORS
        )

    def aside(self, step: RowStep) -> Words:
        return self._asides[step.cell]

    @cached_property
    def _asides(self) -> dict[str, Sentence]:
        return {cell: _first_time(cell, self.watched) for cell in CELLS}

    def panels(self, step: RowStep, told: Step) -> list[Panel]:
        check = (
            f"The invariant holds: counting again from index 0 to {step.at} also gives "
            f"{tally(step.after)}."
        )
        return self._panels(step, check)

    def _panels(self, step: RowStep | None, check: str) -> list[Panel]:
        at, done, cell = (step.at, step.at + 1, step.cell) if step else (0, 0, None)
        counts, whole = step.after if step else Counts(), sum(self.analysis.counts)
        tokens = self.scenery.tokens(done)
        matrix = two_by_two(counts, self.sides, tokens, [cell or ""], newest=at, out_of=whole)
        return [
            *(self.view.carried(at) if step else []),
            Panel("Confusion matrix", [matrix], 5, main=True),
            Panel("The rows", [self.view.window(at, done)], 4),
            Panel("Metrics so far", rates(self.analysis, self.watched, counts), 3, extra=True),
            Panel("The code", [self.scenery.loop(cell), Paragraph(check, "quiet")], 5, extra=True),
            *self.scenery.chart,
        ]

    def table(self) -> Grid:
        return self._table(self.watched)

    def short_table(self) -> Grid:
        return self._table([])

    def _table(self, metrics: Sequence[Metric]) -> Grid:
        def line(step: RowStep) -> list[Words]:
            values = (
                shown(measure(each, step.after, self.options.zero_division)) for each in metrics
            )
            return [*self.view.cells(step.at), *step.after, *values]

        lines = map(line, self.rows.trace.steps(self.selection.listed))
        return self.view.grid(
            "The counts after each row", lines, *CELLS, *(m.name for m in metrics)
        )

    def closing(self) -> Iterator[Block]:
        yield self.invariant(ends=tally(self.analysis.counts))
        yield from self._ties()
        yield from self.view.advice_to_show() if self.options.only else ()

    def _verdict(self, step: RowStep) -> Sentence:
        table = self.rows.table
        label, said = (table.classes[side[step.at]] for side in (table.labels, table.predicted))
        text = "{}, so the row counts as {}."
        if table.predicted[step.at] in table.wrong:
            text = "{}. That prediction always counts as wrong, so the row counts as {}."
        elif step.cell == "TN" and label != said:
            text = "{}; neither is {pos}, so the row counts as {}."
        return self.sides.say(text, actual_and_predicted(label, said), step.cell)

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
        return say("Its weight is 0, so no count changes.")
    found = moves.moves([m for m in watched if step.cell in m.reads], step.before, step.after)
    effect = say(": {}", moves.in_one_step(found, after_a_gap)) if found else ""
    return say("{} goes from {} to {}{}.", step.cell, was, now, effect)


def _first_time(cell: str, watched: Sequence[Metric]) -> Sentence:
    """Where this cell stands in each watched metric."""
    places: dict[str, list[str]] = {}
    for metric in (metric for metric in watched if cell in metric.reads):
        place = "{} is in the formula of {}."
        if metric.is_share:
            on_top = cell in metric.formula.args[0].symbols
            place = f"{{}} is in the {'numerator and the ' if on_top else ''}denominator of {{}}."
        places.setdefault(place, []).append(metric.name)
    said = [say(place, cell, series(names)) for place, names in places.items()]
    if blind := [metric.name for metric in watched if cell not in metric.reads]:
        names = series(blind, last="nor" if len(blind) == 2 else "and")
        said.append(capital(say(_NEVER[len(blind)], names, cell)))
    return joined([_ERRORS.get(cell, ""), *said])
