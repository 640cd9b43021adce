"""The one model of a question, and how a typed answer is marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from tracer.count.cells import Counts
from tracer.explain.blocks import Block, Working
from tracer.explain.words import Sentence, Sides, Words, count_text, plain
from tracer.measure.formula import Expr
from tracer.measure.results import Result
from tracer.measure.rounding import decimal
from tracer.practice.answers import FORMS, Answer, parse_answer
from tracer.practice.questions.mistakes import MISTAKES, Mistake
from tracer.practice.questions.quantities import Quantities

# What a verdict can say beside its causes. The quiz page's script picks by the same keys.
NOTES = {
    "none": "No known mistake gives that answer on this data.",
    "coarse": "The right answer rounds to that. Give at least two decimal places, or a fraction.",
    "percent": "That is right as a percentage. Add the % sign.",
    "rounding": "The last digit is wrong by one. Round to the nearest; do not cut digits off.",
    "convention": "That is the value reported, but only by convention: the metric is undefined.",
    "loose": "Type more decimal places to be sure of the cause.",
    "several": "Several known mistakes give that answer, or round to it. The closest is first.",
}


class Wrong(NamedTuple):
    """A known mistake, worked on this data."""

    mistake: Mistake
    value: Fraction | None  # None is undefined
    explanation: Sentence
    working: Working


class Choice(NamedTuple):
    text: Words
    right: bool
    feedback: Words = ""  # why a wrong option is wrong
    short: Sequence[str] = ()  # what else may be typed for it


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
    wrongs: Sequence[Wrong] = ()
    options: Sequence[Choice] = ()
    steps: Sequence[Words] = ()  # the start of the working, which fades as the student succeeds
    details: dict[str, object] = field(default_factory=dict)  # more keys for JSON

    @property
    def is_count(self) -> bool:
        return self.metric in Counts._fields

    @property
    def column(self) -> str:
        """Its header in a file of answers, such as macro_f1."""
        return f"{self.details.get('average', '')}_{self.metric}".lstrip("_")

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

    def mark(self, typed: str) -> Verdict | None:
        """None when the answer is unreadable, which is never marked."""
        if self.result is None:
            option = self._chosen(typed.strip().lower().rstrip(".)"))
            return None if option is None else Verdict(option.right, feedback=option.feedback)
        answer = parse_answer(typed, self.is_amount)
        return None if answer is None else self._verdict(answer, self.result)

    def _chosen(self, typed: str) -> Choice | None:
        for letter, option in zip("abcdefgh", self.options):
            if typed in (letter, plain(option.text).lower(), *option.short):
                return option
        return None

    def _verdict(self, answer: Answer, result: Result) -> Verdict:
        if answer.is_right(result):
            chosen = answer.value is not None and not result.defined
            return Verdict(True, notes=["convention"] if chosen else [])
        coarse = answer.places is not None and answer.places < 2
        gaps = [
            (answer.distance(wrong.value), at)
            for at, wrong in enumerate(self.wrongs)
            if not (coarse and wrong.mistake.kind == "rounding")  # too small a slip to show there
        ]
        closest: dict[str, Wrong] = {}
        for _, at in sorted((gap, at) for gap, at in gaps if gap is not None):
            wrong = self.wrongs[at]
            closest.setdefault(wrong.mistake.id, wrong)
        common = {id: w for id, w in closest.items() if w.mistake.kind != "rare"}
        closest = common or dict([*closest.items()][:1])
        notes = [] if closest else ["none"]
        if slip := answer.near_miss(result):
            notes = [slip]
            closest = common
        causes = [*closest.values()]
        if len(causes) > 1:
            notes.append("several")
        if coarse and causes and causes[0].value != answer.value:
            notes.append("loose")
        return Verdict(False, causes, notes)


def wrongs(
    keys: Sequence[str],
    values: Quantities,
    right: Result,
    sides: Sides,
    more: Sequence[Mistake] = (),
) -> Iterator[Wrong]:
    """The mistakes for these keys that give something other than the right answer here.

    The common ones come first, so that of two that are equally close, a common one is named.
    """
    keys = [*keys, "undefined"] if not (right.defined or right.infinite) else keys
    for mistake in sorted((*MISTAKES, *more), key=lambda mistake: mistake.kind == "rare"):
        if mistake not in more and set(keys).isdisjoint(mistake.answers.split()):
            continue
        filled = mistake.formula.substituted(values)
        if filled.free:
            continue
        try:
            value = filled.evaluate()
        except ZeroDivisionError:
            value = None
        if value is None and not (mistake.undefined != "never" and right.defined):
            continue
        if value == right.exact or (mistake.undefined == "only" and value is not None):
            continue
        yield Wrong(
            mistake, value, sides.say(mistake.explanation), _working(mistake, filled, value, right)
        )


def _working(mistake: Mistake, filled: Expr, value: Fraction | None, right: Result) -> Working:
    forms = {str(form): form for form in (mistake.formula, filled)}
    if value is None:
        return Working("wrong value", [*forms.values()], note="undefined")
    text = count_text(value) if right.is_amount else decimal(value)
    forms.pop(text, None)
    return Working("wrong value", [*forms.values()], text)
