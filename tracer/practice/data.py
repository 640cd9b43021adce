"""The JSON of a marked answer."""

from collections.abc import Sequence

from tracer.numbers import Data
from tracer.practice.marking import Marked
from tracer.practice.questions.question import Wrong
from tracer.render.data import result_data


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
        "expected": result_data(question.result) if question.result else None,
        "mistakes": wrongs_data(verdict.causes),
    }
