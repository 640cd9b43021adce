"""The page that marking gives the teacher."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from tracer.explain.blocks import Block, Document, Grid, Heading, Paragraph
from tracer.explain.words import GENERIC, Words, count_text, plain, say, series, styled
from tracer.measure.rounding import decimal, trimmed
from tracer.phrases import several
from tracer.practice.homework.marks import Marks, outcome
from tracer.practice.marking import Marked, Slip

# The lesson of the built-in course that covers each question, and the mistakes that have another.
LESSONS = {
    "Four cells": "tp fp fn tn",
    "Precision and recall": "precision recall fdr",
    "F1 and F-beta": "f1 fbeta jaccard",
    "Base rates": "prevalence npv for lr_plus lr_minus",
    "Imbalance": "accuracy specificity fpr fnr error_rate balanced_accuracy mcc kappa",
    "ROC and PR curves": "roc_auc average_precision",
    "Many classes": "micro macro weighted",
    "Choosing and reporting a metric": "cost",
}
_OWN_LESSONS = {
    **dict.fromkeys(("empty-as-zero", "empty-as-one", "undefined-spreads"), "Empty denominators"),
    "prevalence-ignored": "Base rates",
}
_OUTCOMES = ("right", "follows", "wrong", "blank")
_SLIPS = {
    "coarse": "with too few places",
    "percent": "with no % sign",
    "rounding": "cut off and not rounded",
}
_IN_COUNTING = {
    "misplaced-row": "They put a row in the wrong cell",
    "miscount": "Their count is wrong",
}
_LESSON_OF = {key: title for title, keys in LESSONS.items() for key in keys.split()}


def _lesson(marked: Marked, slip: Slip) -> str:
    question = marked.question
    asked = question.average or str(question.metric)
    return _OWN_LESSONS.get(slip.id) or _LESSON_OF[asked]


def _questions(marks: Marks) -> Grid:
    lines: list[tuple[Fraction, list[Words]]] = []
    for answers in zip(*(student.marked for student in marks.marked)):
        outcomes = Counter(map(outcome, answers))
        share = Fraction(outcomes["right"], len(answers))
        counts = (outcomes[kind] for kind in _OUTCOMES)
        lines.append((share, [answers[0].question.subject, *counts, decimal(share)]))
    head = ["question", *_OUTCOMES, "fraction right"]
    return Grid(
        "The questions", head, [row for _, row in sorted(lines, key=lambda line: line[0])], "lrrrrr"
    )


def _mistakes(marks: Marks) -> Grid:
    """A line for each way in which a mistake was made, since its words depend on the question."""
    made: dict[tuple[str, str, str, str], list[str]] = {}
    for student in marks.marked:
        for slip in student.mistakes:
            marked = student.marked[slip.at]
            subject, gist = marked.question.subject, _IN_COUNTING.get(slip.id)
            if slip.wrong:
                gist = plain(GENERIC.say("Their answer " + slip.wrong.mistake.gist))
            elif slip.id == "misplaced-row":
                subject = "the matrix"
            key = (
                subject,
                slip.id,
                gist or plain(slip.sentence).removesuffix("."),
                _lesson(marked, slip),
            )
            made.setdefault(key, []).append(student.name or "no name")
    lines: list[list[Words]] = []
    for (subject, id, gist, lesson), names in sorted(made.items(), key=lambda each: -len(each[1])):
        who = series([styled(name, "data") for name in names], 6)
        lines.append(
            [subject, len(names), lesson, say("{} ({}): {}.", gist, styled(id, "code"), who)]
        )
    head = ["question", "students", "lesson", "the mistake, and who made it"]
    return Grid("The mistakes", head, lines, "lrll", prose=True)


def _summary(marks: Marks) -> Iterator[Block]:
    if marks.problems:
        yield Heading("For you to settle")
        lines: list[list[Words]] = [
            [str(s.entry.line), styled(s.name, "data"), styled(text, "data")]
            for s, text in marks.problems
        ]
        yield Grid(
            "To settle", [marks.file.origin.unit, "student", "problem"], lines, "rll", prose=True
        )
    if absent := [styled(each.name, "data") for each in marks.students if each.absent]:
        yield Heading("Absent")
        yield Paragraph(
            say(
                "There are no answers from {}. The mean leaves them out.",
                series(absent, len(absent)),
            )
        )
    if not marks.marked:
        return
    yield Heading("The questions, the most missed first")
    yield _questions(marks)
    yield Paragraph(
        "An answer that follows from the student's own earlier mistake earns half.", "quiet"
    )
    yield Heading("The mistakes, the commonest first")
    if marks.mistakes:
        yield _mistakes(marks)
    notes = Counter(note for s in marks.marked for m in s.marked for note in m.verdict.notes)
    if slips := [
        f"{several(notes[key], 'answer')} {text}" for key, text in _SLIPS.items() if notes[key]
    ]:
        yield Paragraph(say("Some had the right value and earned nothing: {}.", series(slips)))
    unsure = sum(not slip.sure for student in marks.marked for slip in student.slips)
    yield Paragraph(
        f"Each slip is counted once, at the first answer that it made wrong. Slips with no sure "
        f"cause are left out ({unsure:,} here). The lessons are those of tracer's own course.",
        "quiet",
    )


def teachers_page(marks: Marks) -> Document:
    scores = [student.score for student in marks.marked]
    story = "No row could be marked."
    if scores:
        mean = trimmed(Fraction(sum(scores), len(scores)), 1)
        story = (
            f"{several(len(scores), 'sheet')} marked. The top possible score is "
            f"{len(marks.marked[0].marked)}. The mean is {mean}, the lowest is "
            f"{count_text(min(scores))} and the highest is {count_text(max(scores))}."
        )
    return Document(
        "How the class did",
        marks.work.sheets[0].stamp[1:],
        _summary(marks),
        story,
        notes=marks.doubts,
    )
