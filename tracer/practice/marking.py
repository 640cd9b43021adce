"""A set of answers on the same data, marked together so that one may follow from another."""

from collections.abc import Sequence
from typing import NamedTuple

from tracer.explain.blocks import Block
from tracer.explain.words import Words, joined
from tracer.numbers import Data
from tracer.practice.answers import parse_answer
from tracer.practice.explaining import OF_COUNTING, Explanation, Given, Reason, Sheet, slip_key
from tracer.practice.questions.question import NOTES, Question, Verdict, Wrong
from tracer.practice.questions.tables import cells_of

_SENTENCES = {
    "misplaced-row": "A row counted in the wrong cell gives that answer.",
    "miscount": "A count is a little too high or too low. Check each count, and their total.",
    "swapped": "The actual and the predicted classes are swapped, and so are FP and FN.",
    "other-class": "The other class is taken as the positive one.",
}


class Slip(NamedTuple):
    """One step that went wrong. Answers are named by their places on the sheet."""

    id: str  # a mistake's, a key of NOTES, "misplaced-row", "miscount" or "unexplained"
    sentence: Words  # whole; it starts "This may be" unless the slip is sure
    working: Sequence[Block]
    sure: bool  # whether no rival explains the sheet as well; never so for "unexplained"
    at: int  # the first answer that it made wrong
    followed: Sequence[int] = ()  # the other wrong answers that it explains, whatever they earn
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
    own = [question.own(text) for question, text in zip(questions, typed)]
    right = {symbol: each for one in own for symbol, each in one.items() if each.right}
    marked, given = [], {}
    for at, (question, text) in enumerate(zip(questions, typed)):
        verdict = question.mark(text, right) or Verdict(False)
        marked.append(Marked(text, question, verdict))
        if question.result and (answer := parse_answer(text, question.is_amount)):
            given[at] = Given(question, answer, verdict)
            own[at] = {key: each._replace(right=verdict.right) for key, each in own[at].items()}
    sheet = Sheet(given, own)
    equals = sheet.explanations()
    for places in _by_slip(equals[0]):
        slip = _slip(sheet, equals, places)
        for at in places:
            verdict = given[at].verdict  # for a lone answer, it lists every cause that fits
            if len(given) > 1:
                verdict = _verdict(given[at], equals[0].reasons[at], slip)
            marked[at] = marked[at]._replace(verdict=verdict, slip=slip)
    return marked


def _by_slip(explanation: Explanation) -> list[list[int]]:
    """The wrong answers of each slip, starting with the one where it was made."""
    groups: dict[object, list[int]] = {}
    for at in sorted(explanation.reasons, key=lambda at: explanation.root(at) != at):
        root = explanation.root(at)
        groups.setdefault(slip_key(root, explanation.reasons[root]), []).append(at)
    return [*groups.values()]


def _slip(sheet: Sheet, equals: Sequence[Explanation], places: Sequence[int]) -> Slip:
    at, *rest = places
    reason, sure = equals[0].reasons[at], sheet.is_sure(at, equals)
    wrong = reason.wrong or _same_mistake(sheet.given[at], reason)
    if reason.id == "unexplained":
        return Slip(reason.id, NOTES["none"], [], False, at, sorted(rest))
    said: Words
    if wrong:
        said = wrong.explanation
        if reason.id == "swapped" and sheet.given[at].question.is_count and _has_swapped(sheet):
            said = joined([said, "You swapped FP and FN."])
    elif reason.id == "misplaced-row" and sheet.shows_counts:
        said = _moved(sheet, equals[0])
    else:
        said = _SENTENCES.get(reason.id) or NOTES[reason.id]
    if not sure:
        said = joined(["This may be what happened.", said])
    return Slip(reason.id, said, [wrong.working] if wrong else [], sure, at, sorted(rest), wrong)


def _same_mistake(given: Given, reason: Reason) -> Wrong | None:
    """The known mistake that a slip of the whole table is, at this answer."""
    fits = given.question.fitting(given.answer.padded)
    return next((wrong for wrong in fits if wrong.mistake.id == reason.id), None)


def _has_swapped(sheet: Sheet) -> bool:
    """Whether FP and FN each hold the other's count."""
    if not (sheet.source and sheet.shows_counts):
        return False
    true = cells_of(sheet.source.table)
    return (sheet.own["FP"].value, sheet.own["FN"].value) == (true["FN"], true["FP"])


def _moved(sheet: Sheet, explanation: Explanation) -> str:
    """Which cells lost and gained, where one row in the wrong cell is the table's only slip."""
    if sheet.source and len(explanation.reading) == 1:
        true, theirs = cells_of(sheet.source.table), cells_of(explanation.reading[0].table)
        lost, *_, gained = sorted(true, key=lambda cell: theirs[cell] - true[cell])
        return f"One row that belongs in {lost} was counted in {gained}."
    return "At least one row was counted in the wrong cell."


def _verdict(given: Given, reason: Reason, slip: Slip) -> Verdict:
    """What is said of one wrong answer, in the light of the whole sheet."""
    if reason.needs:
        return Verdict(False, follows=reason.working)
    if reason.id in OF_COUNTING:
        return Verdict(False, notes=["counting"] if slip.sure else ["counting", "doubt"])
    wrong = reason.wrong or _same_mistake(given, reason)
    if not wrong:
        notes = {"unexplained": "none", "swapped": "misread", "other-class": "misread"}
        return Verdict(False, notes=[notes.get(reason.id, reason.id)])
    if slip.sure:
        return Verdict(False, [wrong])
    if wrong in given.verdict.causes[:1] and given.verdict.notes:
        return given.verdict  # its own notes tell of the doubt
    return Verdict(False, [wrong], ["doubt"])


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
