"""`check`: marks typed answers, and names the mistakes that would give them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tracer.analysis import Analysis
from tracer.errors import InputError, InputQuestion, Note, choice
from tracer.explain.blocks import Document
from tracer.explain.section import Section, title_of
from tracer.explain.values import Values
from tracer.explain.words import Words
from tracer.explain.working import tally
from tracer.kinds.calibration.kind import calibrated
from tracer.kinds.given.analysis import from_facts
from tracer.kinds.kind import Kind
from tracer.kinds.sweep.analysis import AREA_AVERAGES
from tracer.kinds.sweep.inputs import analyse_scores
from tracer.kinds.sweep.kind import kind_of_sweep, swept
from tracer.kinds.trace.inputs import traced
from tracer.measure.areas import AREAS
from tracer.measure.beyond_cells import OF_PROBABILITIES
from tracer.measure.keys import Key
from tracer.numbers import Data
from tracer.options.metrics import VALUE_NAMES, spelt, value_key
from tracer.options.settings import Options
from tracer.options.values import read_top
from tracer.phrases import option, quoted
from tracer.practice.answers import NEAR_MISSES, parse_answer
from tracer.practice.asking import questions_on
from tracer.practice.feedback import feedback
from tracer.practice.marking import Marked, answer_data, mark_together
from tracer.practice.questions.question import Question, Verdict
from tracer.read.origin import Origin
from tracer.render.data import envelope


class _Asked(NamedTuple):
    name: str  # as it was typed
    key: Key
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
        """Where the answers are about one confusion matrix, its cells stand for its size."""
        facts, analysis = self.about.facts(), self.about.analysis
        cells = [v for v in self.values().main if v.sort == "count" and v.about is analysis]
        if not cells:
            return facts
        known = {cell.name: cell.result.exact for cell in cells if cell.result.exact is not None}
        return [tally(known), *facts[1:]]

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
        typed, right = parse_answer(each.given), each.question.exact
        if typed and typed.value and right and (implied := size * typed.value / right) % 10 == 0:
            yield int(implied)


def check(options: Options) -> Checked:
    answers = options.answers
    pairs = answers.items() if isinstance(answers, Mapping) else map(_split, answers)
    asked = [_Asked(str(name).strip(), _key(name), str(given).strip()) for name, given in pairs]
    if not asked:
        raise InputError(f"{option('answers')} has no answer. Give one, such as precision=0.75.")
    tops = [each.key.top for each in asked if each.key.top]
    options = replace(options, top=read_top(tops, option("answers")) if tops else ())
    makers = [_maker(each.key) for each in asked]
    if len({*makers}) > 1 and options.source.file == "-":
        raise InputError("Standard input can be read only once. Check these one at a time.")
    kinds = {make: make(options) for make in dict.fromkeys(makers)}
    questions = [_question(kinds[make], each) for make, each in zip(makers, asked)]
    for each, question in zip(asked, questions):
        if question.mark(each.given) is None:
            raise InputError(
                f"Cannot read {quoted(each.given)} as the answer for {each.key}. "
                f"Type {question.forms}."
            )
    about = kinds.get(traced) or kinds[makers[0]]
    marked = mark_together(questions, [each.given for each in asked])
    return Checked(
        _with_its_population(about.analysis, marked), about, [each.name for each in asked], marked
    )


def _key(name: object) -> Key:
    key = spelt(name)
    is_of_the_top = key.top and not (key.average or key.scope)
    return key if is_of_the_top else value_key(name, option("answers"), VALUE_NAMES)


def _swept(options: Options) -> Kind[Any]:
    return kind_of_sweep(analyse_scores(replace(options, steps=None)))


def _each_class_swept(options: Options) -> Kind[Any]:
    """The kind has both averages, whichever one the options name."""
    return swept(replace(options, average="macro", steps=None))


def _maker(key: Key) -> Callable[[Options], Kind[Any]]:
    """What makes the walkthrough that has this value."""
    if key.metric in (*OF_PROBABILITIES, "calibration_test"):
        return calibrated
    if key.metric in AREAS and key.average in AREA_AVERAGES:
        return _each_class_swept
    if key.top or key.metric in (*AREAS, "map"):
        return _swept
    return traced


def _question(kind: Kind[Any], asked: _Asked) -> Question:
    """Where no average is named, it is the one that the answer fits best."""

    def misfit(question: Question) -> tuple[bool, bool]:
        verdict = question.mark(asked.given) or Verdict(False)
        return not verdict.right, NEAR_MISSES.isdisjoint(verdict.notes)

    return min(questions_on(kind, asked.key, asked.name), key=misfit)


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
