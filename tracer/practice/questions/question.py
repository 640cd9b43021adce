"""The one model of a question, and how a typed answer is marked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from string import ascii_lowercase
from typing import NamedTuple

from tracer.count.cells import CELLS, Counts
from tracer.explain.blocks import Block, Paragraph, Working
from tracer.explain.words import Sentence, Sides, Words, count_text, plain, say, series
from tracer.explain.working import full_working
from tracer.measure.formula import Expr
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.results import Convention, Known, Result, measure
from tracer.measure.rounding import decimal
from tracer.practice.answers import FORMS, Answer, parse_answer
from tracer.practice.questions.mistakes import MISTAKES, Mistake
from tracer.practice.questions.quantities import Quantities
from tracer.practice.questions.ranking import Rank, is_apart, rank
from tracer.practice.questions.tables import Source

# What a verdict can say beside its causes. The quiz page's script picks by the same keys.
NOTES = {
    "none": "No known mistake gives that answer on this data.",
    "coarse": "The right answer rounds to that. Give at least two decimal places, or a fraction.",
    "percent": "That would be right with a % sign. Add the sign, or divide by 100.",
    "rounding": "The last digit is wrong by one. Round to the nearest; do not cut digits off.",
    "convention": "That is the value reported, but only by convention: the metric is undefined.",
    "rounded": "The rounded rates give that. The working uses the counts that fit all of them.",
    "loose": "Type more decimal places to be sure of the cause.",
    "follows": "That is worked correctly from your own earlier answers. The mistake is in those.",
    "doubt": "This may be the cause, but the answers do not settle it.",
    "counting": "The answers taken together point to a slip in counting, and not in a formula.",
    "misread": "That comes from reading the whole table of counts the wrong way round.",
    "several": "Several known mistakes give that answer, or round to it. The closest is first.",
}


class Wrong(NamedTuple):
    """A known mistake, worked on this data."""

    mistake: Mistake
    value: Fraction | None  # None is undefined
    explanation: Sentence
    working: Working
    rank: Rank


class Choice(NamedTuple):
    text: Words
    right: bool
    feedback: Words = ""  # why a wrong option is wrong
    short: Sequence[str] = ()  # what else may be typed for it


class Route(NamedTuple):
    """A way to the answer from values that may have been asked for earlier."""

    metric: Metric | str  # or a cell
    true: Known  # by the symbol that its formula has for each
    formula: Expr
    sides: Sides
    convention: Convention

    @property
    def guarded(self) -> Fraction | None:
        """What it gives where there is nothing to divide by."""
        if isinstance(self.metric, str):
            return None
        return measure(self.metric, dict.fromkeys(CELLS, 0), self.convention).exact

    def working(self, own: Known, answer: Answer) -> Sequence[Block]:
        """From these values, if it gives the answer. A count may be rounded to a whole number."""
        known = {**self.true, **own}
        if not isinstance(self.metric, str):
            result = measure(self.metric, known, self.convention)
            fits = not result.lacks and answer.is_right(result)
            return full_working(self.metric, result, self.sides) if fits else ()
        value = self.formula.evaluate(known)
        if value < 0 or answer.distance(value) is None:
            return ()
        text = count_text(value) if value.denominator == 1 else decimal(value)
        return [Working(self.metric, [self.formula, self.formula.substituted(known)], text)]


class Own(NamedTuple):
    """An earlier answer on the same data."""

    value: Fraction
    right: bool


class Verdict(NamedTuple):
    right: bool
    causes: Sequence[Wrong] = ()  # the closest first
    notes: Sequence[str] = ()  # keys of NOTES
    feedback: Words = ""  # on a wrong option
    follows: Sequence[Block] = ()  # the working from the student's own wrong answers, if it is that


@dataclass(frozen=True)
class Question:
    """Answered with a number when it has a `result`, and else by choosing an option."""

    kind: str  # what to review if it is missed
    prompt: Words
    solution: Sequence[Block]
    result: Result | None = None
    metric: str | None = None
    subject: str = ""  # what is asked for, such as "macro recall"
    wrongs: Sequence[Wrong] = ()  # in rank order
    options: Sequence[Choice] = ()
    also_right: Sequence[Fraction] = ()  # what rounded rates give, where they were the facts
    steps: Sequence[Words] = ()  # the start of the working, which fades as the student succeeds
    routes: Sequence[Route] = ()
    source: Source | None = None
    turn: int = len(CELLS)  # a count's place in the order in which the facts give the cells
    details: dict[str, object] = field(default_factory=dict)  # more keys for JSON

    @property
    def is_count(self) -> bool:
        return self.metric in Counts._fields

    @property
    def column(self) -> str:
        """Its header in a file of answers, such as macro_f1."""
        return str(Key(str(self.metric), self.average))

    @property
    def average(self) -> str:
        return str(self.details.get("average", ""))

    @property
    def exact(self) -> Fraction | None:
        return self.result.exact if self.result else None

    @property
    def right_options(self) -> list[Words]:
        return [option.text for option in self.options if option.right]

    @property
    def lettered(self) -> dict[str, Choice]:
        return dict(zip(ascii_lowercase, self.options))

    @property
    def is_amount(self) -> bool:
        return bool(self.result and self.result.is_amount)

    @property
    def forms(self) -> str:
        """What can be typed as an answer."""
        if self.options:
            return "the letter of an option"
        return "a number such as 18, with no % sign" if self.is_amount else FORMS

    @property
    def unreadable(self) -> str:
        return f"Cannot read that, so it is not marked. Type {self.forms}."

    @property
    def symbol(self) -> str:
        """What stands for its answer in a later formula."""
        return str(self.metric).upper() if self.is_count else self.column

    def own(self, typed: str) -> dict[str, Own]:
        """This answer, as a later one may use it."""
        answer = parse_answer(typed, self.is_amount) if self.result else None
        if not (answer and self.result):
            return {}
        is_share = not self.is_amount and abs(self.result.exact or Fraction()) <= 1
        meant = (is_share and answer.as_a_percentage) or answer
        if meant.value is None or meant.value < 0:
            return {}
        return {self.symbol: Own(meant.value, answer.is_right(self.result))}

    def mark(self, typed: str, earlier: Mapping[str, Own] = {}) -> Verdict | None:
        """The one judgement of an answer. None when it is unreadable, and so is never marked."""
        if self.result is None:
            option = self._chosen(typed.strip().lower().rstrip(".)"))
            return None if option is None else Verdict(option.right, feedback=option.feedback)
        answer = parse_answer(typed, self.is_amount)
        if answer is None:
            return None
        if (verdict := self.judged(answer)).right:
            return verdict
        ways = dict(followed(self.routes, answer, earlier))
        if () in ways:
            return Verdict(True)
        return Verdict(False, follows=next(iter(ways.values()))) if ways else verdict

    def worked_on(self, result: Result, symbols: Known) -> "Question":
        """The same question on other counts, with the mistakes that can be worked from them."""
        found = []
        for wrong in self.wrongs:
            formula = wrong.mistake.formula
            filled = formula.substituted(symbols)
            if formula.free and not filled.free and (value := _value(filled)) is not None:
                working = _working(wrong.mistake, filled, value, result)
                found.append(wrong._replace(value=value, working=working))
        return replace(self, result=result, wrongs=found)

    def _chosen(self, typed: str) -> Choice | None:
        for letter, option in self.lettered.items():
            if typed in (letter, plain(option.text).lower(), *option.short):
                return option
        return None

    def judged(self, answer: Answer) -> Verdict:
        """On its own. The plainest cause wins, so a formula is blamed only if nothing else fits."""
        result = self.result or Result(None)
        if answer.is_right(result):
            chosen = answer.value is not None and not result.defined
            return Verdict(True, notes=["convention"] if chosen else [])
        if any(answer.stands_for(value, self.is_amount) for value in self.also_right):
            return Verdict(True, notes=["rounded"])
        if slip := answer.near_miss(result):
            return Verdict(False, notes=[slip])
        causes = self._causes(answer.padded)
        if not causes and not self.is_amount and (signed := answer.as_a_percentage):
            causes = self._causes(signed)
        is_cut = answer.is_cut_from(result.exact or Fraction())
        loose = not causes and answer.places == 1 and not is_cut
        causes = self._causes(answer) if loose else causes
        notes = {"none": not causes, "several": len(causes) > 1, "loose": loose and causes}
        return Verdict(False, causes, [key for key, holds in notes.items() if holds])

    def fitting(self, answer: Answer) -> list[Wrong]:
        """The mistakes that give this answer, by rank and then the closest first."""
        fits = [wrong for wrong in self.wrongs if answer.distance(wrong.value) is not None]
        fits.sort(key=lambda wrong: (wrong.rank, answer.distance(wrong.value)))
        is_close_fraction = answer.places is None and any(w.rank is Rank.CLOSE for w in fits)
        if answer.places == 1 or is_close_fraction:  # neither is a sign of rounding too early
            fits = [wrong for wrong in fits if wrong.rank is not Rank.ROUNDING]
        return fits

    def _causes(self, answer: Answer) -> list[Wrong]:
        """The mistakes of the first rank that has any which give this answer, the closest first."""
        fits = self.fitting(answer)
        first: dict[str, Wrong] = {}
        for wrong in fits:
            if wrong.rank is fits[0].rank:
                first.setdefault(wrong.mistake.id, wrong)
        return fits[:1] if fits and fits[0].rank is Rank.RARE else [*first.values()]


def followed(
    routes: Sequence[Route], answer: Answer, earlier: Mapping[str, Own]
) -> Iterator[tuple[tuple[str, ...], list[Block]]]:
    """Each working from the student's own values that gives their answer, after the wrong ones.

    They may have used their right answers as they rounded them, or exactly. A working that has
    no wrong value makes the answer right.
    """
    if all(cell in earlier and not earlier[cell].value for cell in CELLS):
        return  # a table of zeros is no working to follow from
    for route in routes:
        used = {key: own.value for key, own in earlier.items() if key in route.formula.symbols}
        slips = {key: value for key, value in used.items() if not earlier[key].right}
        if not slips and used.keys() - route.true.keys():
            continue  # a convention stands there, and no rounded value
        for own in filter(None, (used, slips)):
            if working := route.working(own, answer):
                text = (
                    "That is worked correctly from your own {}. The mistake is in that earlier "
                    "answer."
                )
                yield (*slips,), [Paragraph(say(text, series([*slips]))), *working]


def _value(filled: Expr) -> Fraction | None:
    try:
        return Fraction(filled.evaluate())
    except ZeroDivisionError:
        return None


def wrongs(
    keys: Sequence[str],
    values: Quantities,
    right: Result,
    sides: Sides,
    more: Sequence[Mistake] = (),
) -> list[Wrong]:
    """The mistakes for these keys that do not give the right answer here, in rank order."""
    found = []
    keys = [*keys, "undefined"] if not (right.defined or right.infinite) else keys
    for mistake in (*MISTAKES, *more):
        if mistake not in more and set(keys).isdisjoint(mistake.answers.split()):
            continue
        filled = mistake.formula.substituted(values)
        if filled.free:
            continue
        value = _value(filled)
        if value is None and not (mistake.undefined != "never" and right.defined):
            continue
        if value == right.exact or (mistake.undefined == "only" and value is not None):
            continue
        said, working = sides.say(mistake.explanation), _working(mistake, filled, value, right)
        place = rank(mistake, is_apart(value, right.exact), values)
        found.append(Wrong(mistake, value, said, working, place))
    return sorted(found, key=lambda wrong: wrong.rank)


def _working(mistake: Mistake, filled: Expr, value: Fraction | None, right: Result) -> Working:
    forms = {str(form): form for form in (mistake.formula, filled)}
    if value is None:
        return Working("wrong value", [*forms.values()], note="undefined")
    text = count_text(value) if right.is_amount else decimal(value)
    forms.pop(text.replace(",", ""), None)  # a formula does not group its digits
    return Working("wrong value", [*forms.values()], text)
