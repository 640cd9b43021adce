"""A verdict in words, without and with the right working."""

from collections.abc import Iterator

from tracer.explain.blocks import Block, Heading, Paragraph
from tracer.explain.words import Words, joined, say, styled
from tracer.practice.marking import Marked
from tracer.practice.questions.question import NOTES, Verdict


def diagnosis(verdict: Verdict, most: int | None = None) -> Iterator[Block]:
    """Why an answer is wrong, without giving the right one away."""
    if said := joined([verdict.feedback, *map(NOTES.__getitem__, verdict.notes)]):
        yield Paragraph(said)
    yield from verdict.follows
    for wrong in verdict.causes[:most]:
        yield from (Paragraph(wrong.explanation), wrong.working)


def feedback(marked: Marked, name: str = "") -> Iterator[Block]:
    """The verdict on one answer, under the name that the student used for it."""
    given, question, verdict = marked
    subject: Words = question.subject
    same = name.lower().replace("_", " ") in (
        question.subject.lower(),
        (question.metric or "").replace("_", " "),
    )
    if name and not same:
        subject = say("{} ({})", styled(name, "data"), subject)
    outcome = (
        "Right"
        if verdict.right
        else "Follows from your own answers"
        if verdict.follows
        else "Not right"
    )
    yield Heading(say("{}: {} = {}", outcome, subject, styled(given, "data")))
    yield from diagnosis(verdict)
    if not verdict.right:
        yield Paragraph("The right working:")
    yield from question.solution
