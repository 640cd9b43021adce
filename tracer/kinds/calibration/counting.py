"""A step for each row: the probability that it gave to what happened, and what that costs."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import chain

import numpy as np

from tracer.count import plain
from tracer.count.selection import NARRATED
from tracer.explain.blocks import Block, Grid, Panel, Step, Working
from tracer.explain.moves import we_skip
from tracer.explain.narrator import Narrator
from tracer.explain.rows import RowView
from tracer.explain.section import Section, featured
from tracer.explain.words import Sentence, Sides, Words, joined, more, name, noun, say
from tracer.kinds.calibration.analysis import Bin, Calibration, exactly
from tracer.kinds.calibration.figures import penalty_plot
from tracer.kinds.calibration.naming import names_of
from tracer.kinds.calibration.penalties import ClassScores, Penalties, PenaltyStep, surprise
from tracer.measure.formula import Expr, number, squared, symbol, total
from tracer.measure.rounding import ScoreDigits, decimal, rounded, score_text, trimmed
from tracer.phrases import several

PHASE = "Add up"
_WRITTEN_OUT = 6  # classes, whose scores are each shown
_PLACES = range(4, 330)  # the last is enough for any float


def amount(value: float) -> str:
    return decimal(exactly(value)) if math.isfinite(value) else "infinite"


def most_penalty(found: Penalties) -> str:
    """The clipped log penalty of a probability of 0."""
    return amount(-math.log(found.least))


def _log_penalty(given: Fraction | float) -> str:
    return amount(float(surprise(np.array([float(given)]))[0]))


def _written(probability: Fraction) -> Expr:
    return Expr(text=f"{float(probability):.15g}", value=probability)


def edges(each: Bin) -> str:
    return f"{trimmed(each.low, 3)} to {trimmed(each.high, 3)}"


def loop_of(analysis: Calibration) -> Callable[..., object]:
    return plain.class_penalties if analysis.penalties.by_class else plain.penalties


def narrator_of(analysis: Calibration) -> "BinNarrator":
    if analysis.positive is not None:
        return OneClassNarrator(analysis, analysis.positive)
    by_class = analysis.penalties.by_class
    return EveryClassNarrator(analysis, by_class) if by_class else BinNarrator(analysis)


class BinNarrator(Narrator[PenaltyStep]):
    """Each row goes into a bin. With confidence alone, that is all that happens to it."""

    title = "Each row's bin"

    def __init__(self, analysis: Calibration) -> None:
        self.analysis, self.options, self.selection = analysis, analysis.options, analysis.selection
        self.found, table = analysis.penalties, analysis.table
        predictions = table.predictions if analysis.positive is None else None
        self.view = RowView(replace(table, predictions=predictions), heading="")

    def input(self) -> Section:
        goal = (
            "Each score is the model's confidence in its predicted class. We call it the top "
            "score. We compare the top scores with how often the prediction is correct."
        )
        rows = range(len(self.analysis.table))
        blocks: list[Block] = [self.view.listing("The rows", rows)] if len(rows) <= NARRATED else []
        return self._input("Start with empty bins", goal, blocks, [])

    def _input(self, title: str, goal: Words, blocks: list[Block], panels: list[Panel]) -> Section:
        panels = [*panels, Panel("The rows", [self.view.window(0, 0)], 6)]
        start = Step(title, joined([goal, self.coverage()]), panels, moment=0)
        return Section("input", PHASE, "The data", goal, blocks=blocks, steps=[start])

    def steps(self) -> Iterable[PenaltyStep]:
        return self.found.steps(self.selection)

    def gap(self, skipped: int, last: PenaltyStep | None, step: PenaltyStep) -> Words:
        return we_skip(several(skipped, "row"), "")

    def _bin(self, at: int) -> str:
        return edges(self.analysis.bins[self.found.codes[at]])

    def _weight(self, at: int, template: str) -> Words:
        weights = self.analysis.table.weights
        return say(template, weights.amount(weights.units[at])) if weights else ""

    def _verdict(self, at: int) -> str:
        return "correct" if self.found.actual[at] else "wrong"

    def _prediction(self, at: int) -> Words:
        table = self.analysis.table
        return say(
            "The prediction is {}, which is {}. The top score, {}, goes into the bin {}.",
            noun(table.classes[table.predicted[at]]),
            self._verdict(at),
            self.view.score(at),
            self._bin(at),
        )

    def _actual(self, at: int) -> Sentence:
        return noun(self.analysis.table.classes[self.analysis.table.labels[at]])

    def tell(self, step: PenaltyStep, after_a_gap: bool) -> Step:
        at = step.at
        lead = [
            say("This row is actually {}.", self._actual(at)),
            self._prediction(at),
            self._weight(at, "It counts by its weight, {}."),
        ]
        title = f"Index {at}: {self._verdict(at)}, with a top score of {self.view.score(at)}"
        return Step(title, joined(lead), error=not self.found.actual[at])

    def _in_its_bin(self, step: PenaltyStep) -> Sentence:
        code = self.found.codes[step.at]
        counts = (number(exactly(each[code])) for each in (step.positives, step.rows))
        return say("{} of {}", *counts)

    def _sums(self, step: PenaltyStep, *lines: list[Words]) -> Grid:
        hits = f"{names_of(self.analysis).hits} in the bin {self._bin(step.at)}"
        return Grid("The sums", ["so far", "sum"], [*lines, [hits, self._in_its_bin(step)]])

    def panels(self, step: PenaltyStep, told: Step) -> list[Panel]:
        return [
            *self.view.carried(step.at),
            Panel("The rows", [self.view.window(step.at, step.at + 1)], 6, main=True),
            Panel("Its bin", [self._sums(step)], 6),
        ]

    def table(self) -> Grid:
        lines = (
            [*self.view.cells(s.at), self._bin(s.at), self._in_its_bin(s)]
            for s in self.found.steps(self.selection.listed)
        )
        return self.view.grid(self.title, lines, "its bin", "correct so far")

    def closing(self) -> Iterator[Block]:
        yield self.invariant(what="sums and bins" if self.analysis.has_penalties else "bins")


class PenaltyNarrator(BinNarrator):
    """Each row also pays two penalties."""

    title = "Each row's penalties"

    @abstractmethod
    def about_the_scores(self) -> Words: ...

    @abstractmethod
    def worked(self, at: int) -> tuple[Words, Expr, Expr]:
        """What the row gave to what happened, in words and as a number, and its squared error.

        They have enough digits that a reader who works from them gets the penalties shown.
        """

    def _scores(self) -> list[Block]:
        return []

    def _where_it_goes(self, at: int) -> Words:
        return f"Its score goes into the bin {self._bin(at)}."

    def input(self) -> Section:
        cost = (
            "A row pays a penalty, which is larger when the model gave less probability to what "
            "really happened."
        )
        goal = joined([self.about_the_scores(), cost])
        blocks = [*self.view.lists(), *self._scores(), penalty_plot(self.analysis)]
        return self._input("Start with both sums at 0", goal, blocks, [self._plot])

    @cached_property
    def _plot(self) -> Panel:
        shown = self.selection if self.options.shows("rows") else ()
        return featured(penalty_plot(self.analysis, [float(self.found.given[at]) for at in shown]))

    def _penalties(self, at: int) -> tuple[str, str]:
        row = self.found.part(slice(at, at + 1))
        return amount(float(row.errors[0])), _log_penalty(row.given[0])

    def _gives_its_penalties(self, at: int, given: Fraction, square: Expr) -> bool:
        return (amount(float(square.evaluate())), _log_penalty(given)) == self._penalties(at)

    def tell(self, step: PenaltyStep, after_a_gap: bool) -> Step:
        at, (square, log) = step.at, self._penalties(step.at)
        text, given, squares = self.worked(at)
        is_infinite = not self.found.given[at]
        infinite = (
            "The logarithm of 0 has no value, so its log penalty is infinite. The clipped log loss "
            f"uses {most_penalty(self.found)} instead."
        )
        lead: list[Words] = [
            text,
            infinite if is_infinite else "",
            self._weight(at, "Both penalties are multiplied by its weight, {}."),
            more(self._where_it_goes(at)),
        ]
        sums = [
            Working("squared error", [squares], square),
            Working("log penalty", [symbol(f"-ln({given})")], log, guarded=is_infinite),
        ]
        return Step(
            f"Index {at}: {given} for what happened",
            joined(lead),
            sums,
            self._is_an_error(at),
        )

    def _is_an_error(self, at: int) -> bool:
        return bool(self.found.given[at] < 0.5)

    def panels(self, step: PenaltyStep, told: Step) -> list[Panel]:
        sums = self._sums(
            step, ["squared errors", amount(step.squares)], ["log penalties", amount(step.logs)]
        )
        return [
            *self.view.carried(step.at),
            self._plot,
            Panel("This row", [*told.body, sums], 6),
            Panel("The rows", [self.view.window(step.at, step.at + 1)], 6, extra=True),
        ]

    def table(self) -> Grid:
        lines = (
            [
                *self.view.cells(s.at),
                self.worked(s.at)[1],
                *self._penalties(s.at),
                amount(s.squares),
                amount(s.logs),
            ]
            for s in self.found.steps(self.selection.listed)
        )
        head = ("given", "squared", "log", "sum squared", "sum log")
        return self.view.grid("Each row's penalties, and their sums so far", lines, *head)


class OneClassNarrator(PenaltyNarrator):
    def __init__(self, analysis: Calibration, positive: str) -> None:
        super().__init__(analysis)
        self.sides = Sides.of(positive, analysis.negative)

    def about_the_scores(self) -> Words:
        return self.sides.say("Each score is the model's probability that the row is {pos}.")

    def worked(self, at: int) -> tuple[Words, Expr, Expr]:
        exact = Fraction(float(self.found.scores[at]))
        longer = (rounded(exact, places) for places in _PLACES)
        for score in chain([Fraction(self.view.score(at))], longer):
            given = _written(score if self.found.actual[at] else 1 - score)
            square = squared(1 - given)
            is_honest = score == exact or score not in (0, 1)
            if is_honest and self._gives_its_penalties(at, given.evaluate(), square):
                break
        text = "This row is actually {pos}. The model gave {pos} a probability of {given}."
        if not self.found.actual[at]:
            text = "This row is actually {neg}. The model gave {neg} a probability of "
            text += "1 - {score} = {given}."
        return self.sides.say(text, score=score_text(float(score)), given=given), given, square


class EveryClassNarrator(PenaltyNarrator):
    def __init__(self, analysis: Calibration, by_class: ClassScores) -> None:
        super().__init__(analysis)
        self.by_class = by_class

    def about_the_scores(self) -> Words:
        return "Each row has a probability for every class. We call the highest its top score."

    def _scores(self) -> list[Block]:
        table, scores = self.analysis.table, self.by_class.scores
        if len(table) > NARRATED or scores.shape[1] > _WRITTEN_OUT:
            return []
        head: list[Words] = ["index", *(name(table.classes[code]) for code in table.score_classes)]
        digits = ScoreDigits(np.unique(scores))
        lines = [[str(at), *map(digits, row)] for at, row in enumerate(scores)]
        return [Grid("Each row's scores", head, lines, "r")]

    def _where_it_goes(self, at: int) -> Words:
        return self._prediction(at)

    def _is_an_error(self, at: int) -> bool:
        return not self.found.actual[at]

    def worked(self, at: int) -> tuple[Words, Expr, Expr]:
        exact = Fraction(float(self.found.given[at]))
        others = np.delete(self.by_class.scores[at], self.by_class.labels[at]).astype(float)
        is_long = len(others) >= _WRITTEN_OUT
        parts = [*map(Fraction, [others @ others] if is_long else others)]
        for places in _PLACES:
            given = _written(rounded(exact, places))
            rest = [_written(rounded(part, places)) for part in parts]
            square = total([squared(1 - given), *(rest if is_long else map(squared, rest))])
            is_honest = given.value == exact or given.value not in (0, 1)
            if is_honest and self._gives_its_penalties(at, given.evaluate(), square):
                break
        text = "This row is actually {actual}. The model gave {actual} a probability of {given}. "
        text += "The squared error also adds the square of each other class's score."
        text += " Those squares add up to {rest}." if is_long else ""
        return say(text, actual=self._actual(at), given=given, rest=rest[0]), given, square
