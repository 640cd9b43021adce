"""A set of answers on the same data, marked together so that one may follow from another."""

from collections.abc import Sequence
from typing import NamedTuple

from tracer.numbers import Data
from tracer.practice.questions.question import Question, Verdict, Wrong


class Marked(NamedTuple):
    given: str
    question: Question
    verdict: Verdict


def mark_together(questions: Sequence[Question], typed: Sequence[str]) -> list[Marked]:
    """An unreadable or blank answer is wrong, and has no cause."""
    own = {key: each for q, text in zip(questions, typed) for key, each in q.own(text).items()}
    return [
        Marked(text, q, q.mark(text, own) or Verdict(False)) for q, text in zip(questions, typed)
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
