"""A worksheet's numerical questions as a Moodle XML question bank."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tracer.explain.words import plain
from tracer.measure.rounding import trimmed
from tracer.practice.questions.question import Question
from tracer.practice.worksheet import Worksheet
from tracer.render import html
from tracer.render.text import text_of

_TOLERANCE = Fraction(5, 1000)  # just admits an answer rounded to two places


class _Answer(NamedTuple):
    text: str
    tolerance: str
    grade: int
    feedback: str


def _answers(question: Question) -> Iterator[_Answer]:
    """Moodle takes the first match: the right answer, the mistakes, then anything else.

    Ranges must not overlap, so mistakes that lie close together share one answer's feedback.
    """
    tolerance = Fraction() if question.is_count else _TOLERANCE
    right = (question.result.exact if question.result else None) or Fraction()
    feedback: dict[Fraction, list[str]] = {}
    for wrong in question.wrongs:
        if wrong.value is not None:
            near = (value for value in feedback if abs(wrong.value - value) <= 2 * tolerance)
            feedback.setdefault(next(near, wrong.value), []).append(plain(wrong.explanation))
    yield _Answer(trimmed(right), trimmed(tolerance), 100, "Right.")
    for value, texts in feedback.items():
        yield _Answer(trimmed(value), trimmed(tolerance), 0, " Or: ".join(dict.fromkeys(texts)))
    yield _Answer("*", "0", 0, "Not right. Compare your working with the solution.")


def moodle_xml(work: Worksheet) -> str:
    """A category for each question, holding its variants, so that a quiz can draw one at random."""
    categories: dict[str, list[dict[str, object]]] = {}
    for sheet in work.sheets:
        for question in (each for each in sheet.questions if each.result):
            name = " ".join(
                filter(None, (str(question.details.get("average", "")), question.metric))
            )
            categories.setdefault(name, []).append(
                {
                    "sheet": sheet,
                    "question": question,
                    "answers": [*_answers(question)],
                    "solution": text_of(question.solution),
                }
            )
    return html.render("moodle.xml.j2", work=work, categories=categories)
