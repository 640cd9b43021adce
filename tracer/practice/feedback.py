"""A verdict in words, without and with the right working."""

from collections.abc import Iterator

from tracer.explain.blocks import Block, Heading, Paragraph
from tracer.explain.words import Words, joined, say, styled
from tracer.practice.marking import Marked
from tracer.practice.questions.question import NOTES, Verdict

OUTCOMES = {"right": "Right", "follows": "Follows from your own answers", "wrong": "Not right"}


def diagnosis(verdict: Verdict, most: int | None = None) -> Iterator[Block]:
    """Why an answer is wrong, without giving the right one away."""
    if said := joined([verdict.feedback, *map(NOTES.__getitem__, verdict.notes)]):
        yield Paragraph(said)
    yield from verdict.follows
    for wrong in verdict.causes[:most]:
        yield from (Paragraph(wrong.explanation), wrong.working)


def _is_a_convention(verdict: Verdict) -> bool:
    return bool(verdict.causes) and verdict.causes[0].mistake.is_a_convention


def outcome(verdict: Verdict) -> str:
    if verdict.right:
        return OUTCOMES["right"]
    return OUTCOMES["follows" if verdict.follows else "wrong"]


def feedback(marked: Marked, name: str = "") -> Iterator[Block]:
    """The verdict on one answer, under the name that the student used for it."""
    given, question, verdict, _ = marked
    subject: Words = question.subject
    same = name.lower().replace("_", " ") in (
        question.subject.lower(),
        (question.metric or "").replace("_", " "),
    )
    if name and not same:
        subject = say("{} ({})", styled(name, "data"), subject)
    said = "Another convention" if _is_a_convention(verdict) else outcome(verdict)
    yield Heading(say("{}: {} = {}", said, subject, styled(given, "data")))
    yield from diagnosis(verdict)
    if not verdict.right:
        yield Paragraph("tracer's working:" if _is_a_convention(verdict) else "The right working:")
    yield from question.solution
