"""A step for each row: the probability that it gave to what happened, and what that costs."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, count

import numpy as np

from tracer.count import plain
from tracer.explain.blocks import Block, Grid, Panel, Step, Working
from tracer.explain.code import source_of
from tracer.explain.moves import we_skip
from tracer.explain.narrator import Narrator
from tracer.explain.rows import RowView
from tracer.explain.section import Section
from tracer.explain.words import Words, joined, more, say
from tracer.explain.working import sides_of
from tracer.kinds.calibration.analysis import Bin, Calibration, exactly
from tracer.kinds.calibration.figures import penalty_plot
from tracer.kinds.calibration.penalties import PenaltyStep, squared_error, surprise
from tracer.measure.formula import Expr, number, squared, symbol
from tracer.measure.rounding import decimal, rounded, score_text, trimmed
from tracer.phrases import several

PHASE = "Add up"


def amount(value: float) -> str:
    return decimal(exactly(value)) if math.isfinite(value) else "infinite"


def _penalties_of(given: Fraction | float) -> tuple[str, str]:
    probability = np.array([float(given)])
    return amount(float(squared_error(probability)[0])), amount(float(surprise(probability)[0]))


def edges(each: Bin) -> str:
    return f"{trimmed(each.low, 3)} to {trimmed(each.high, 3)}"


class PenaltyNarrator(Narrator[PenaltyStep]):
    def __init__(self, analysis: Calibration) -> None:
        self.analysis, self.options, self.selection = analysis, analysis.options, analysis.selection
        self.found, self.sides = analysis.penalties, sides_of(analysis)
        table = analysis.table
        self.view = RowView(replace(table, predictions=None), heading="")

    def input(self) -> Section:
        goal = self.sides.say(
            "Each score is the model's probability that the row is {pos}. A row pays a penalty, "
            "which is larger when the model gave less probability to what really happened."
        )
        panels = [self._plot, Panel("The rows", [self.view.window(0, 0)], 6)]
        start = Step(
            "Start with both sums at 0",
            joined([goal, self.coverage()]),
            panels,
            moment=0,
        )
        return Section(
            "input",
            PHASE,
            "The data",
            goal,
            blocks=[*self.view.lists(), penalty_plot()],
            steps=[start],
        )

    @cached_property
    def _plot(self) -> Panel:
        shown = self.selection if self.options.shows("rows") else ()
        return Panel(
            "The two penalties", [penalty_plot([float(self.found.given[at]) for at in shown])], 6
        )

    def steps(self) -> Iterable[PenaltyStep]:
        return self.found.steps(self.selection)

    def gap(self, skipped: int, last: PenaltyStep | None, step: PenaltyStep) -> Words:
        return we_skip(several(skipped, "row"), "")

    def _score(self, at: int) -> Fraction:
        """With enough digits that a reader who works from it gets the penalties shown."""
        exact = Fraction(float(self.found.scores[at]))
        longer = (rounded(exact, places) for places in count(4))
        return next(
            score
            for score in chain([Fraction(self.view.score(at))], longer)
            if (score == exact or score not in (0, 1))
            and _penalties_of(self._given(at, score)) == self._penalties(at)
        )

    def _given(self, at: int, score: Fraction) -> Fraction:
        return score if self.found.actual[at] else 1 - score

    def given(self, at: int) -> Expr:
        given = self._given(at, self._score(at))
        return Expr(text=f"{float(given):.15g}", value=given)

    def _penalties(self, at: int) -> tuple[str, str]:
        return _penalties_of(self.found.given[at])

    def tell(self, step: PenaltyStep, after_a_gap: bool) -> Step:
        at, given, (square, log) = step.at, self.given(step.at), self._penalties(step.at)
        is_infinite = not self.found.given[at]
        if self.found.actual[at]:
            text = self.sides.say(
                "This row is actually {pos}. The model gave {pos} a probability of {}.", given
            )
        else:
            text = self.sides.say(
                "This row is actually {neg}. The model gave {neg} a probability of 1 - {} = {}.",
                score_text(float(self._score(at))),
                given,
            )
        weights = self.analysis.table.weights
        lead: list[Words] = [
            text,
            "The logarithm of 0 has no value, so the log loss is infinite." if is_infinite else "",
            say(
                "Both penalties are multiplied by its weight, {}.",
                weights.amount(weights.units[at]),
            )
            if weights
            else "",
            more(f"Its score goes into the bin {edges(self.analysis.bins[self.found.codes[at]])}."),
        ]
        sums = [
            Working("squared error", [squared(1 - given)], square),
            Working("log penalty", [symbol(f"-ln({given})")], log, guarded=is_infinite),
        ]
        return Step(
            f"Index {at}: {given} for what happened",
            joined(lead),
            sums,
            bool(self.found.given[at] < 0.5),
        )

    def panels(self, step: PenaltyStep, told: Step) -> list[Panel]:
        code = self.found.codes[step.at]
        counts = (number(exactly(each[code])) for each in (step.positives, step.rows))
        lines: list[list[Words]] = [
            ["squared errors", amount(step.squares)],
            ["log penalties", amount(step.logs)],
            [f"positives in the bin {edges(self.analysis.bins[code])}", say("{} of {}", *counts)],
        ]
        return [
            *self.view.carried(step.at),
            self._plot,
            Panel("This row", [*told.body, Grid("The sums", ["so far", "sum"], lines, "lr")], 6),
            Panel("The rows", [self.view.window(step.at, step.at + 1)], 6, extra=True),
            Panel("The code", [source_of(plain.penalties)], 6),
        ]

    def table(self) -> Grid:
        lines = (
            [
                *self.view.cells(s.at),
                self.given(s.at),
                *self._penalties(s.at),
                amount(s.squares),
                amount(s.logs),
            ]
            for s in self.found.steps(self.selection.listed)
        )
        head = ("given", "squared", "log", "sum squared", "sum log")
        return self.view.grid("Each row's penalties, and their sums so far", lines, *head)

    def closing(self) -> Iterator[Block]:
        yield self.invariant(what="sums and bins")
