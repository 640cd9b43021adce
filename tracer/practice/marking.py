"""Marks a set of answers as a teacher would: one that follows from an earlier slip is said to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracer.analysis import Analysis
from tracer.explain.blocks import Block, Paragraph
from tracer.explain.words import say, series
from tracer.explain.working import full_working, sides_of
from tracer.kinds.binary.analysis import Binary
from tracer.measure.metric import Metric
from tracer.measure.results import Known, measure
from tracer.numbers import Amount, Data
from tracer.practice.answers import Answer, parse_answer
from tracer.practice.questions.question import Question, Verdict, Wrong


class Marked(NamedTuple):
    given: str
    question: Question
    verdict: Verdict


def mark_together(
    analysis: Analysis, questions: Sequence[Question], typed: Sequence[str]
) -> list[Marked]:
    """An unreadable or blank answer is wrong, and has no cause."""
    marked = [Marked(text, q, q.mark(text) or Verdict(False)) for q, text in zip(questions, typed)]
    if not isinstance(analysis, Binary):
        return marked
    answers = [parse_answer(each.given, each.question.is_amount) for each in marked]
    slips: dict[str, Amount] = {}  # by the symbol that a formula has for each
    for (_, question, verdict), answer in zip(marked, answers):
        if answer and answer.value is not None and answer.value >= 0 and not verdict.right:
            slips[str(question.metric).upper() if question.is_count else str(question.metric)] = (
                answer.value
            )

    def judged(each: Marked, answer: Answer | None) -> Marked:
        metric = analysis.options.available.get(each.question.metric or "")
        if each.verdict.right or metric is None or answer is None:
            return each
        working = next(_followed(analysis, metric, answer, slips), None)
        return each._replace(verdict=Verdict(False, follows=working)) if working else each

    return [*map(judged, marked, answers)]


def _followed(
    analysis: Binary, metric: Metric, answer: Answer, slips: Known
) -> Iterator[list[Block]]:
    """The working from the student's own counts, or own rates, if it gives their answer."""
    rates = {
        key: value
        for key, result in analysis.results.items()
        if (value := result.measured) is not None
    }
    cells = {**analysis.cells}
    if cells and not any(slips.get(cell, count) for cell, count in cells.items()):
        return  # a table of zeros is no working to follow from
    by_rates = metric.from_rates.symbols - {metric.key} if metric.from_rates else set()
    for true, used in ((cells, metric.reads), (rates, by_rates)):
        own = {key: value for key, value in slips.items() if key in used}
        result = measure(metric, true | own, analysis.options.zero_division)
        if own and not result.lacks and answer.is_right(result):
            text = (
                "That is worked correctly from your own {}. The mistake is in that earlier answer."
            )
            yield [
                Paragraph(say(text, series([*own]))),
                *full_working(metric, result, sides_of(analysis)),
            ]


def wrongs_data(wrongs: Sequence[Wrong]) -> list[Data]:
    return [
        {"id": w.mistake.id, "value": None if w.value is None else float(w.value)} for w in wrongs
    ]


def answer_data(marked: Marked) -> Data:
    given, question, verdict = marked
    return {
        "metric": question.metric,
        **question.details,
        "given": given,
        "correct": verdict.right,
        "follows": bool(verdict.follows),
        "expected": question.result,
        "mistakes": wrongs_data(verdict.causes),
    }
