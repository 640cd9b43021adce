"""A quiz: its deck of questions, and the limits and words that the terminal and the page share."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, Self

from tracer.analysis import Analysis
from tracer.errors import InputError
from tracer.explain.blocks import Block, Document, Facts, Fold, Heading, Paragraph
from tracer.explain.section import title_of
from tracer.explain.words import Words, say
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.classes.matrix import has_grid
from tracer.kinds.given.analysis import from_facts
from tracer.kinds.kind import Kind
from tracer.kinds.trace.inputs import analyse_trace
from tracer.measure.averages import FEW
from tracer.options.settings import Options
from tracer.options.typed import one_of, whole_number
from tracer.phrases import option
from tracer.practice import generator
from tracer.practice.answers import parse_answer
from tracer.practice.asking import parse_asks, topic_for
from tracer.practice.case import Case, drawn
from tracer.practice.feedback import OUTCOMES
from tracer.practice.questions.question import Question
from tracer.practice.quiz.rounded import allowing_for_rounding
from tracer.practice.topics import TOPICS
from tracer.practice.wording import read_wording
from tracer.read.origin import Origin
from tracer.read.table import ask_for_positive

TRIES = 2
CAUSES = 2  # of a wrong answer, how many are shown; `check` gives them all
RETURNS = 2  # how often a missed kind of question comes back
_NUMBER = re.compile(r"-?\d+(?:,\d{3})*(?:\.\d+|/\d+)?%?")
# The terminal and the page say the same.
WORDS = {
    "progress": "Question {number} of {total}",
    "again": ", a second look",
    "otherData": ", on other data",
    "firstData": ", back on the first data",
    "count": "a whole number",
    "amount": "such as 12.5",
    "erase": "Start again? This erases your progress in this quiz.",
    "unsaved": "This browser does not let the quiz save your progress. If you reload or leave the "
    "page, the quiz starts again.",
    "ratio": "such as 5/8 or 0.63",
    **OUTCOMES,
    "retry": "Try again.",
    "answer": "Here is the answer.",
    "summary": "Summary",
    "score": "Right at the first try: {right} of {answered}.",
    "none": "No question was answered.",
    "left": "Still to answer: {left} of {total}.",
    "review": "To review: {kinds}.",
    "clean": "Nothing to review.",
}


class Card(NamedTuple):
    case: Case
    question: Question


@dataclass(frozen=True)
class Deck(Kind[Analysis]):
    topic: str
    seed: int
    cards: list[Card]
    asked: int  # the first cards are asked in turn; the rest stand by for kinds that are missed
    printed: list[Card] | None = None  # what paper asks in place of the first cards
    has_values = False

    def title(self) -> Words:
        return title_of(self.analysis.options, Origin(), f"Quiz: {self.topic}")

    def document(self, format: str = "html") -> Document:
        """The questions with folded answers, for where nothing can run."""

        def blocks() -> Iterator[Block]:
            case = None
            for number, card in enumerate(self.printed or self.cards[: self.asked], 1):
                if card.case is not case:
                    case = card.case
                    yield from (Heading(case.title), Paragraph(case.setting), case.data())
                yield Paragraph(say("Question {}. {}", number, card.question.prompt))
                yield from options_list(card.question)
                yield Fold("Answer", _answer_blocks(card.question))

        return Document(
            self.title(),
            [f"seed {self.seed}"],
            blocks(),
            notes=self.origin.notes,
            math=self.analysis.options.math,
        )

    def after(self, shown_of: Callable[[Analysis], str]) -> Self:
        """Where the lesson has printed one of its answers, paper gets fresh numbers."""
        if not self.analysis.options.source.inputs:
            return self
        asked, spare = self.cards[: self.asked], self.cards[self.asked :]
        numbers = {*_NUMBER.findall(shown_of(asked[0].case.analysis))}
        answers = [answer for text in numbers if (answer := parse_answer(text, "%" not in text))]
        results = [card.question.result for card in asked if card.question.result]
        if not any(answer.is_right(result) for answer in answers for result in results):
            return self
        return replace(self, printed=[card for card in spare if card.case is spare[0].case])

    def widget(self, depth: int) -> str:
        from tracer.practice.quiz.page import quiz_html  # which imports this module

        return quiz_html(self, depth)

    def spares(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for at, card in enumerate(self.cards[self.asked :], self.asked):
            found.setdefault(card.question.kind, []).append(at)
        return found


def deck(options: Options) -> Deck:
    """On the user's data if there is any. A kind that comes back always has fresh numbers."""
    number = whole_number(1 if options.seed is None else options.seed, option("seed"))
    dice, own, asks = generator.Dice(f"quiz {number}"), [], parse_asks(options.ask)
    topic = topic_for(asks) if options.source.ranking is None else None
    if options.topic is not None:
        topic = one_of(options.topic, option("topic"), TOPICS)
    if options.source.inputs:
        topic, case = _own_case(topic, options)
        own.append(case)
    else:
        options.refuse(("positive", "threshold"), "With no input the data is generated")
    topic = topic or "binary"
    source = "thresholds" if own and topic_for(asks) == "thresholds" else topic  # for a ranking too
    first, second, *rest = (
        [
            Card(case, allowing_for_rounding(q, case.analysis))
            for q in TOPICS[topic].quiz_on(case.analysis, dice, asks)
            if q
        ]
        for case in _cases(own, source, number, options)
    )
    asked = first + ([] if own else [card for card in second if card.question.result][:2])
    spare = [card for cards in rest[:RETURNS] for card in cards]
    if not asked:
        raise InputError("These facts determine nothing to ask about. Give more facts.", "given")
    origin = own[0].analysis.origin if own else Origin()
    return Deck(
        Analysis(options=options, origin=origin, size=None),
        topic,
        number,
        asked + spare,
        len(asked),
    )


def _cases(own: list[Case], topic: str, seed: int, options: Options) -> list[Case]:
    """The user's data, if any, then generated data. The user's words go on both."""
    variants = islice(drawn(topic, seed), 4)
    wording = read_wording(topic, None if own else options.classes, options.story)
    if wording is None:
        return own + [Case.of(variant, options) for variant in variants]
    if own:
        wording = wording.named_after(own[0].analysis)
    generated = [replace(wording.case(each, options), title="The data") for each in variants]
    return [*map(wording.told_of, own), *generated]


def _topic_of(analysis: Analysis) -> str:
    given = from_facts(analysis)
    are_rates = analysis.options.source.rates is not None
    if given and (given.has_a_tree or (given.complete and are_rates)):
        return "screening"
    if given and given.deductions and not are_rates:
        return "backwards"
    return "averages" if isinstance(analysis, Multiclass) else "binary"


def _own_case(topic: str | None, options: Options) -> tuple[str, Case]:
    if topic == "averages" and options.positive is None:
        options = replace(options, average="macro")
    analysis = analyse_trace(options, need_scores=topic == "thresholds")
    if topic is None:
        topic = _topic_of(analysis)
    if not isinstance(analysis, TOPICS[topic].takes):
        if isinstance(analysis, Multiclass):
            raise ask_for_positive(f"The topic {topic}", analysis.classes)
        raise InputError(f"The topic {topic} uses every class, so leave out {option('positive')}.")
    if options.in_lesson:  # where the quiz has no heading of its own, and the data is the teacher's
        title = title_of(options, analysis.origin, "The data")
    else:
        title = title_of(Options(), analysis.origin, "Your data")
    # An example's story is about its walkthrough. It may give an answer, or tell of another view.
    case = Case(title, "", analysis)
    if isinstance(analysis, Multiclass) and not has_grid(analysis):
        raise InputError(
            f"A quiz takes at most {FEW} classes. Choose one with {option('positive')}."
        )
    return topic, case


def options_list(question: Question) -> list[Block]:
    items = [(f"{letter})", option.text) for letter, option in question.lettered.items()]
    return [Facts(items)] if items else []


def _answer_blocks(question: Question) -> list[Block]:
    right = [Paragraph(say("{}.", text)) for text in question.right_options]
    return [*right, *question.solution]
