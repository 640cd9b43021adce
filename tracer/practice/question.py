"""The one model of a question, and how a typed answer is marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from tracer.explain.blocks import Block, Working
from tracer.explain.words import Sentence, Sides, Words, plain
from tracer.measure.formula import number
from tracer.measure.results import Result
from tracer.measure.rounding import decimal
from tracer.practice.answers import Answer, parse_answer
from tracer.practice.mistakes import MISTAKES, Mistake
from tracer.practice.quantities import Values

NO_DIAGNOSIS = "No known mistake gives that answer on this data."
TOO_COARSE = "That is close, but too coarse to be sure of. Give a fraction, or two decimal places."
BY_CONVENTION = (
    "That is the value reported, but only by convention: the metric itself is undefined."
)


class Wrong(NamedTuple):
    """A known mistake, worked on this data."""

    mistake: Mistake
    value: Fraction | None  # None is undefined
    explanation: Sentence
    working: Working


class Option(NamedTuple):
    text: Words
    right: bool
    feedback: Words = ""  # why a wrong option is wrong


class Verdict(NamedTuple):
    right: bool
    causes: Sequence[Wrong] = ()  # the closest first
    note: Words = ""


@dataclass(frozen=True)
class Question:
    """Answered with a number when it has a `result`, and else by choosing an option."""

    kind: str  # what to review if it is missed
    prompt: Words
    solution: Sequence[Block]
    result: Result | None = None
    metric: str | None = None
    wrongs: Sequence[Wrong] = ()
    options: Sequence[Option] = ()
    steps: Sequence[Words] = ()  # the start of the working, which fades as the student succeeds
    details: dict[str, object] = field(default_factory=dict)  # more keys for JSON

    @property
    def is_count(self) -> bool:
        return self.metric in ("tp", "fp", "fn", "tn")

    def mark(self, typed: str) -> Verdict | None:
        """None when the answer is unreadable, which is never marked."""
        if self.result is None:
            option = self._chosen(typed.strip().lower().rstrip(".)"))
            return None if option is None else Verdict(option.right, note=option.feedback)
        answer = parse_answer(typed, self.is_count)
        return None if answer is None else self._verdict(answer, self.result)

    def _chosen(self, typed: str) -> Option | None:
        """By its letter, or by its words up to any colon."""
        for letter, option in zip("abcdefgh", self.options):
            if typed in (letter, plain(option.text).lower().partition(":")[0]):
                return option
        return None

    def _verdict(self, answer: Answer, result: Result) -> Verdict:
        if answer.is_right(result):
            return Verdict(
                True, note=BY_CONVENTION * (answer.value is not None and not result.defined)
            )
        gaps = [(answer.distance(wrong.value), at) for at, wrong in enumerate(self.wrongs)]
        closest: dict[str, Wrong] = {}
        for _, at in sorted((gap, at) for gap, at in gaps if gap is not None):
            closest.setdefault(self.wrongs[at].mistake.id, self.wrongs[at])
        coarse = answer.places == 1 and result.defined and answer.distance(result.exact) is not None
        note = TOO_COARSE if coarse else "" if closest else NO_DIAGNOSIS
        return Verdict(False, list(closest.values()), note)


def wrongs(keys: Sequence[str], values: Values, right: Result, sides: Sides) -> Iterator[Wrong]:
    """The mistakes for these keys that give something other than the right answer here."""
    keys = [*keys, "undefined"] if not right.defined else keys
    for mistake in MISTAKES:
        if set(keys).isdisjoint(mistake.answers.split()):
            continue
        filled = mistake.formula.substituted(values)
        if filled.free:
            continue
        try:
            value = filled.evaluate()
        except ZeroDivisionError:
            value = None
        if value is None and not (mistake.if_undefined and right.defined):
            continue
        if value == right.exact or (mistake.id == "undefined-spreads" and value is not None):
            continue
        text = (
            ""
            if value is None
            else str(number(value))
            if not right.forms and value.denominator == 1
            else decimal(value)
        )
        forms = [
            form
            for form in {str(f): f for f in (mistake.formula, filled)}.values()
            if str(form) != text
        ]
        working = Working("wrong", forms, text, "undefined" * (value is None))
        yield Wrong(mistake, value, sides.say(mistake.explanation), working)
