"""A worksheet's numerical questions as a Moodle XML question bank."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tracer.explain.words import plain
from tracer.measure.rounding import trimmed
from tracer.practice.question import NO_DIAGNOSIS, Question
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
    """Moodle takes the first match: the right answer, each mistake that is clear of those
    before it, then anything else."""
    tolerance = Fraction() if question.is_count else _TOLERANCE
    taken = [(question.result.exact if question.result else None) or Fraction()]
    yield _Answer(trimmed(taken[0]), trimmed(tolerance), 100, "Right.")
    for wrong in question.wrongs:
        if wrong.value is not None and all(abs(wrong.value - v) > 2 * tolerance for v in taken):
            taken.append(wrong.value)
            yield _Answer(trimmed(wrong.value), trimmed(tolerance), 0, plain(wrong.explanation))
    yield _Answer("*", "0", 0, NO_DIAGNOSIS)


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
