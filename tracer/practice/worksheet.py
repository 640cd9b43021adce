"""Worksheets: the questions of each variant, and the wrong answers to expect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice

from tracer import limits
from tracer.errors import InputError
from tracer.explain.words import plain
from tracer.kinds.given.analysis import from_facts
from tracer.measure.keys import Key
from tracer.measure.metric import Undefined
from tracer.measure.registry import METRICS
from tracer.measure.results import Result
from tracer.measure.rounding import decimal, rounded
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.options.typed import one_of, whole_number
from tracer.phrases import option, several
from tracer.practice.asking import ALSO_ASKED, parse_asks
from tracer.practice.case import Case, Drawn, drawn, input_of
from tracer.practice.generator import VERSION
from tracer.practice.marking import wrongs_data
from tracer.practice.questions.question import Question, Wrong
from tracer.practice.questions.ranking import Rank, is_apart
from tracer.practice.topics import TOPICS, Topic
from tracer.practice.wording import Wording, read_wording
from tracer.render.data import as_json, envelope

# The most characters in a class's name, and in a story, for which the usual layout has room.
_SHORT_NAME, _SHORT_STORY = 10, 80


@dataclass(frozen=True)
class Handout:
    variant: Drawn
    topic: Topic
    asks: Sequence[Key]
    stamp: list[str]  # all that is needed to mark it
    wording: Wording | None

    @cached_property
    def case(self) -> Case:
        return self.wording.case(self.variant) if self.wording else Case.of(self.variant)

    @cached_property
    def asked(self) -> list[Question]:
        """With every known mistake, for marking."""
        return self.topic.sheet_on(self.case.analysis, self.asks)

    @cached_property
    def questions(self) -> list[Question]:
        return [*map(_telling, self.asked)]

    @property
    def numerical(self) -> list[Question]:
        return [question for question in self.asked if question.result]

    @property
    def given_away(self) -> list[Question]:
        """Those whose answer is one of the facts. Copying a count into the matrix is a task."""
        given = from_facts(self.case.analysis)
        facts = given.typed if given else {}
        return [q for q in self.numerical if q.metric in facts and not q.is_count]


@dataclass(frozen=True)
class Worksheet:
    topic: str
    seed: int
    ask: str  # as it would be typed
    sheets: list[Handout]
    wording: Wording | None

    @property
    def name(self) -> str:
        """Tells it from any other set of questions."""
        name = f"{self.topic} seed {self.seed}"
        return f"{name} ask {self.ask.replace(',', ' ')}" if self.ask else name

    @property
    def is_crowded(self) -> bool:
        """Whether the teacher's words take more room on paper than the built-in ones."""
        if self.wording is None:
            return False
        longest_name = max(map(len, self.wording.classes))
        return longest_name > _SHORT_NAME or len(self.wording.story) > _SHORT_STORY

    @property
    def marking(self) -> dict[str, object]:
        """The options that mark it, in the same words."""
        options = {"topic": self.topic, "seed": self.seed, "variants": len(self.sheets)}
        if self.ask:
            options["ask"] = self.ask
        return options | (self.wording.typed if self.wording else {})

    @property
    def warnings(self) -> list[str]:
        """The questions stay, since a seed gives the same sheets in every release."""
        names = dict.fromkeys(q.subject for sheet in self.sheets for q in sheet.given_away)
        spoilt = sum(bool(sheet.given_away) for sheet in self.sheets)
        text = (
            f"The answer for {' or '.join(names)} is printed among the facts on {spoilt:,} of "
            f"{several(len(self.sheets), 'sheet')}. Name other metrics in {option('ask')}, or use "
            f"{option('topic', 'binary')}."
        )
        return [text] if spoilt else []


def worksheet(
    topic: str,
    variants: object,
    seed: object,
    generator: object,
    ask: object = None,
    classes: object = None,
    story: object = None,
) -> Worksheet:
    topic, number = one_of(topic, option("topic"), TOPICS), whole_number(seed, option("seed"))
    one_of(generator, option("generator"), [str(VERSION)])
    asks, wording = parse_asks(ask), read_wording(topic, classes, story)
    _refuse_what_needs_a_setting(asks)
    count = whole_number(variants, option("variants"), 1, limits.VARIANTS)
    if TOPICS[topic].has_guards:
        _refuse_other_conventions(asks)
    asked = ",".join(map(str, asks))
    stamp = [f"topic {topic}", f"seed {number}", f"generator version {generator}"]
    if asked:
        stamp.append(f"ask {asked}")
    sheets = [
        Handout(variant, TOPICS[topic], asks, [f"variant {variant.number}", *stamp], wording)
        for variant in islice(drawn(topic, number), count)
    ]
    return Worksheet(topic, number, asked, sheets, wording)


def _refuse_what_needs_a_setting(asks: Sequence[Key]) -> None:
    askable = {*Options().available, *ALSO_ASKED}
    if needy := [each.metric for each in asks if each.metric not in askable]:
        raise InputError(
            f"A sheet cannot ask for {needy[0]}, which needs a setting. Ask it in a quiz."
        )


def _refuse_other_conventions(asks: Sequence[Key]) -> None:
    for metric in METRICS:
        if Key(metric.key) in asks and (metric.fallbacks or metric.undefined is Undefined.NO_VALUE):
            raise InputError(
                f"A guards sheet says to report an empty denominator as 0, and {metric.name} is "
                f"not reported so. Ask for it with {option('topic', 'binary')}."
            )


def _telling(question: Question) -> Question:
    """With only the likely mistakes that an answer on paper can tell from the right one."""
    wrongs = [
        w
        for w in question.wrongs
        if w.value is not None and w.rank <= Rank.COMMON and is_apart(w.value, question.exact)
    ]
    return replace(question, wrongs=wrongs)


def expected(question: Question) -> dict[Fraction, Sequence[Wrong]]:
    """The wrong answers to expect, from the lowest, to two places, and what the marker says."""
    numbers = {rounded(w.value, 2) for w in _telling(question).wrongs if w.value is not None}
    verdicts = {number: question.mark(decimal(number, 2)) for number in sorted(numbers)}
    return {number: each.causes for number, each in verdicts.items() if each and each.causes}


def _question_data(question: Question) -> Data:
    chosen = [*map(plain, question.right_options)]
    return {
        "metric": question.metric,
        **question.details,
        "prompt": plain(question.prompt),
        "answer": as_json(question.result or Result(None))
        | ({"text": chosen[0]} if chosen else {}),
        "mistakes": wrongs_data(question.wrongs),
    }


def worksheet_data(work: Worksheet) -> Data:
    def variant_data(sheet: Handout) -> Data:
        variant = work.wording.variant(sheet.variant) if work.wording else sheet.variant
        return {
            "variant": variant.number,
            "story": variant.story,
            **input_of(variant),
            "positive": variant.positive,
            "questions": [*map(_question_data, sheet.questions)],
        }

    return envelope(
        "worksheet",
        topic=work.topic,
        seed=work.seed,
        generator=VERSION,
        variants=[*map(variant_data, work.sheets)],
    )
