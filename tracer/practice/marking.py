"""A set of answers on the same data, marked together so that one may follow from another."""

from collections.abc import Sequence
from typing import NamedTuple

from tracer.explain.blocks import Block
from tracer.explain.words import Words
from tracer.numbers import Data
from tracer.practice.questions.question import NOTES, Question, Verdict, Wrong


class Slip(NamedTuple):
    """One step that went wrong. Answers are named by their places on the sheet."""

    id: str  # a mistake's, a key of NOTES, "misplaced-row", "miscount" or "unexplained"
    sentence: Words  # whole; it starts "This may be" unless the slip is sure
    working: Sequence[Block]
    sure: bool  # whether no rival explains the sheet as well; never so for "unexplained"
    at: int  # the first answer that it made wrong
    followed: Sequence[int] = ()  # the later wrong answers that it explains, whatever they earn
    wrong: Wrong | None = None  # if it is a known mistake


class Marked(NamedTuple):
    given: str
    question: Question
    verdict: Verdict
    slip: Slip | None = None  # what explains it, if it is readable and wrong


def slips_of(marked: Sequence[Marked]) -> list[Slip]:
    """The explanation of a sheet: each slip once, in the order of the answers."""
    return [each.slip for at, each in enumerate(marked) if each.slip and each.slip.at == at]


def mark_together(questions: Sequence[Question], typed: Sequence[str]) -> list[Marked]:
    """An unreadable or blank answer is wrong, and has no cause."""
    own = {key: each for q, text in zip(questions, typed) for key, each in q.own(text).items()}
    verdicts = [q.mark(text, own) or Verdict(False) for q, text in zip(questions, typed)]
    return [*map(Marked, typed, questions, verdicts, map(_slip, verdicts, range(len(typed))))]


def _slip(verdict: Verdict, at: int) -> Slip | None:
    for wrong in verdict.causes:
        sure = not verdict.notes
        return Slip(wrong.mistake.id, wrong.explanation, [wrong.working], sure, at, (), wrong)
    for note in () if verdict.right else verdict.notes:
        return Slip("unexplained" if note == "none" else note, NOTES[note], [], note != "none", at)
    return None


def wrongs_data(wrongs: Sequence[Wrong]) -> list[Data]:
    return [
        {"id": w.mistake.id, "value": None if w.value is None else float(w.value)} for w in wrongs
    ]


def answer_data(marked: Marked) -> Data:
    given, question, verdict, _ = marked
    return {
        "metric": question.metric,
        **question.details,
        "given": given,
        "correct": verdict.right,
        "follows": bool(verdict.follows),
        "expected": question.result,
        "mistakes": wrongs_data(verdict.causes),
    }
