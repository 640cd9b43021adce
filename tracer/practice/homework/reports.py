"""The pages that marking gives: one for each student, and one for the teacher."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from tracer.explain.blocks import Block, Document, Grid, Heading, Paragraph
from tracer.explain.words import GENERIC, Words, count_text, plain, say, series, styled
from tracer.measure.rounding import decimal, trimmed
from tracer.phrases import several
from tracer.practice.feedback import diagnosis
from tracer.practice.homework.marks import Marks, Student, points, sure_causes
from tracer.practice.marking import Marked
from tracer.practice.questions.question import Wrong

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
_OUTCOMES = {
    "right": "right",
    "follows": "follows from your own answers",
    "wrong": "wrong",
    "blank": "blank",
}
_SLIPS = {
    "coarse": "with too few places",
    "percent": "with no % sign",
    "rounding": "cut off and not rounded",
}
_LESSON_OF = {key: title for title, keys in LESSONS.items() for key in keys.split()}


def _outcome(marked: Marked) -> str:
    if not marked.given:
        return "blank"
    return "right" if marked.verdict.right else "follows" if marked.verdict.follows else "wrong"


def _lesson(marked: Marked, wrong: Wrong) -> str:
    question = marked.question
    asked = str(question.details.get("average") or question.metric)
    return _OWN_LESSONS.get(wrong.mistake.id) or _LESSON_OF[asked]


def _feedback(student: Student) -> Iterator[Block]:
    lines: list[list[Words]] = [
        [each.question.subject, styled(each.given, "data"), _OUTCOMES[_outcome(each)], points(each)]
        for each in student.marked
    ]
    yield Grid("Your answers", ["question", "your answer", "verdict", "mark"], lines, "lllr")
    for marked in student.marked:
        if not marked.verdict.right:
            given = say(": you gave {}", styled(marked.given, "data")) if marked.given else ""
            yield Heading(say("{}{}", marked.question.subject, given))
            unread = marked.given and not any(marked.verdict[1:])
            yield from [Paragraph("That could not be read as a number.")] if unread else ()
            yield from diagnosis(
                marked.verdict._replace(notes=[n for n in marked.verdict.notes if n != "several"])
            )
            yield Paragraph("The right working:", "quiet")
            yield from marked.question.solution


def feedback_pages(marks: Marks) -> Iterator[Document]:
    for student in marks.marked:
        if sheet := student.sheet:
            who = styled(student.name, "data") if student.name else "No name"
            title = say("{}: {} out of {}", who, student.score, len(student.marked))
            yield Document(title, sheet.stamp, _feedback(student), sheet.case.setting)


def _questions(marks: Marks) -> Grid:
    lines: list[tuple[Fraction, list[Words]]] = []
    for answers in zip(*(student.marked for student in marks.marked)):
        outcomes = Counter(map(_outcome, answers))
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
        for marked in student.marked:
            for wrong in sure_causes(marked):
                gist = plain(GENERIC.say("Their answer " + wrong.mistake.gist))
                key = marked.question.subject, wrong.mistake.id, gist, _lesson(marked, wrong)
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
    unexplained = notes["none"] + notes["loose"]
    yield Paragraph(
        f"{several(unexplained, 'wrong answer')} matched no known mistake. An answer that fits "
        "several is counted under each. The lessons are those of tracer's own course.",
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
