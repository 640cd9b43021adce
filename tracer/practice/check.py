"""`check`: marks typed answers, and names the mistakes that would give them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tracer.analysis import Analysis
from tracer.errors import InputError, InputQuestion, Note, choice
from tracer.explain.blocks import Document
from tracer.explain.section import Section, title_of
from tracer.explain.words import Words
from tracer.explain.working import tally
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.calibration.kind import calibrated
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.given.analysis import AFTER_A_TEST, from_facts
from tracer.kinds.kind import Kind, Values
from tracer.kinds.sweep.analysis import AREA_AVERAGES, Sweep
from tracer.kinds.sweep.inputs import analyse_scores
from tracer.kinds.sweep.kind import kind_of_sweep, swept
from tracer.kinds.trace.inputs import traced
from tracer.measure.areas import AREAS
from tracer.numbers import Data
from tracer.options.metrics import SCORE_NAMES, SET_NAMES
from tracer.options.settings import Options
from tracer.options.values import read_top
from tracer.phrases import option, quoted
from tracer.practice.answers import parse_answer
from tracer.practice.asking import ALSO_ASKED, Ask, area_question, averaged, parse_ask, question_on
from tracer.practice.feedback import feedback
from tracer.practice.marking import Marked, answer_data, mark_together
from tracer.practice.questions.numeric import value_question
from tracer.practice.questions.question import Question, Verdict
from tracer.read.origin import Origin
from tracer.render.data import envelope

_NAMES = {
    **ALSO_ASKED,
    **SET_NAMES,
    **SCORE_NAMES,
    "map": ("map", "mean average precision"),
    "post_test": ("post_test", "post-test probability", "posterior"),
}


class _Asked(NamedTuple):
    name: str  # as it was typed
    ask: Ask
    given: str


@dataclass(frozen=True)
class Checked(Kind[Analysis]):
    about: Kind[Any]  # what the answers are about
    names: list[str]
    marked: list[Marked]

    @property
    def all_right(self) -> bool:
        return all(each.verdict.right for each in self.marked)

    def facts(self) -> Sequence[Words]:
        facts, analysis = self.about.facts(), self.about.analysis
        return [tally(analysis.cells), *facts[1:]] if isinstance(analysis, Binary) else facts

    def document(self, format: str = "html") -> Document:
        options, right = self.analysis.options, sum(each.verdict.right for each in self.marked)
        score = f"Answers right: {right} of {len(self.marked)}"
        return Document(
            title_of(options, Origin(), "A worked answer, checked" if options.in_lesson else score),
            [fact for fact in self.facts() if fact],
            [block for pair in zip(self.marked, self.names) for block in feedback(*pair)],
            notes=self.origin.notes,
            math=options.math,
        )

    def sections(self) -> Iterable[Section]:
        return self.about.sections()

    def data(self) -> Data:
        return envelope("check", self.origin, answers=[*map(answer_data, self.marked)])

    def values(self) -> Values:
        return self.about.values()


def _with_its_population(analysis: Analysis, marked: Sequence[Marked]) -> Analysis:
    """A count that is wrong in the population that tracer chose may be right in the student's."""
    given = from_facts(analysis)
    wrong = [each for each in marked if each.question.is_amount and not each.verdict.right]
    if not (given and given.size and given.solution.chosen and wrong):
        return analysis
    text = f"Rates alone do not give the counts. tracer chose a population of {given.size:,}."
    if not analysis.options.source.guesses:
        return replace(analysis, origin=analysis.origin.noting(Note(text)))
    sizes = dict.fromkeys([*_populations_implied(wrong, given.size), given.size])
    raise InputQuestion(
        text,
        "Which population did you use?",
        [choice(f"A population of {size:,}", population=size) for size in sizes],
        f"You can give any number with {option('population')}.",
        "population",
    )


def _populations_implied(wrong: Sequence[Marked], size: int) -> Iterator[int]:
    """The round populations in which one of these counts would be right."""
    for each in wrong:
        typed, result = parse_answer(each.given), each.question.result
        right = result.exact if result else None
        if typed and typed.value and right and (implied := size * typed.value / right) % 10 == 0:
            yield int(implied)


def check(options: Options) -> Checked:
    answers = options.answers
    pairs = answers.items() if isinstance(answers, Mapping) else map(_split, answers)
    asked = [_Asked(str(name).strip(), _ask(name), str(given).strip()) for name, given in pairs]
    if not asked:
        raise InputError(f"{option('answers')} has no answer. Give one, such as precision=0.75.")
    tops = [each.ask.key.partition("@")[2] for each in asked if "@" in each.ask.key]
    options = replace(options, top=read_top(tops, option("answers")) if tops else ())
    makers = [_maker(each.ask) for each in asked]
    if len({*makers}) > 1 and options.source.file == "-":
        raise InputError("Standard input can be read only once. Check these one at a time.")
    kinds = {make: make(options) for make in dict.fromkeys(makers)}
    questions = [_question(kinds[make], each) for make, each in zip(makers, asked)]
    for each, question in zip(asked, questions):
        if question.mark(each.given) is None:
            raise InputError(
                f"Cannot read {quoted(each.given)} as the answer for {each.ask}. "
                f"Type {question.forms}."
            )
    about = kinds.get(traced) or kinds[makers[0]]
    marked = mark_together(questions, [each.given for each in asked])
    return Checked(
        _with_its_population(about.analysis, marked), about, [each.name for each in asked], marked
    )


def _ask(name: object) -> Ask:
    at_k = re.fullmatch(r"(p|r|precision|recall) ?(?:@|[ _]at[ _]) ?(.+)", str(name).strip(), re.I)
    if at_k:
        return Ask(f"{'precision' if at_k[1][0] in 'pP' else 'recall'}@{at_k[2]}")
    return parse_ask(name, option("answers"), _NAMES)


def _swept(options: Options) -> Kind[Any]:
    return kind_of_sweep(analyse_scores(replace(options, steps=None)))


def _each_class_swept(options: Options) -> Kind[Any]:
    """The kind has both averages, whichever one the options name."""
    return swept(replace(options, average="macro", steps=None))


def _maker(ask: Ask) -> Callable[[Options], Kind[Any]]:
    """What makes the walkthrough that has this value."""
    if ask.key in SCORE_NAMES:
        return calibrated
    if ask.key in AREAS and ask.average in AREA_AVERAGES:
        return _each_class_swept
    return _swept if ask.key in AREAS or ask.key == "map" or "@" in ask.key else traced


def _question(kind: Kind[Any], asked: _Asked) -> Question:
    """Where no average is named, it is the one that the answer fits best."""

    def misfit(question: Question) -> tuple[bool, bool]:
        verdict = question.mark(asked.given) or Verdict(False)
        return not verdict.right, not {"coarse", "percent", "rounding"} & {*verdict.notes}

    own = [*map(value_question, kind.to_mark(*asked.ask))]
    question = min(own or _questions(kind.analysis, asked), key=misfit)
    key, average = asked.ask
    is_pooled = average == "micro" and key == "accuracy"
    if average and not (is_pooled or "average" in question.details):
        raise InputError(
            f"There is no {average} average of {question.subject} here. Ask for {key} alone.",
            "answers",
        )
    return question


def _questions(analysis: Binary | Multiclass | Sweep, asked: _Asked) -> list[Question]:
    key, average = asked.ask
    if isinstance(analysis, Sweep):
        return [area_question(analysis, key)]
    if key in SET_NAMES or average == "samples":
        raise InputError(
            f"{quoted(asked.name)} is for rows that hold a set of labels. If these do, add "
            f"{option('multilabel', True)}."
        )
    if key == "post_test":
        ratios = given.ratios if (given := from_facts(analysis)) else []
        key = AFTER_A_TEST[ratios[0].key].key if len(ratios) == 1 else "precision"
    metric = analysis.options.available.get(key)
    if average and isinstance(analysis, Binary):
        raise InputError(
            f"{quoted(asked.name)} uses every class. Add {option('average', average)}."
        )
    if isinstance(analysis, Binary) or not (metric and metric.averages):
        return [question_on(analysis, key)]
    kinds = [average] if average else sorted(analysis.kinds, key=lambda kind: kind == "micro")
    return [question_on(averaged(analysis, kind), key) for kind in kinds]


def _split(text: str) -> tuple[str, str]:
    if comparison := re.search("[<>!~]=|=[<>]|[<>]", text):
        raise InputError(
            f"The answer {quoted(text)} has {quoted(comparison[0])}, and only a value can be "
            "marked. Write it like precision=0.75."
        )
    metric, equals, given = text.partition("=")
    if not equals:
        raise InputError(f"The answer {quoted(text)} has no '='. Write it like precision=0.75.")
    return metric, given
