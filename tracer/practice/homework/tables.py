"""The marks as a spreadsheet, and as JSON."""

import re
from collections.abc import Iterator
from fractions import Fraction

from tracer.measure.rounding import amount_text
from tracer.numbers import Data
from tracer.phrases import printable
from tracer.practice.homework.marks import Marks, points
from tracer.practice.marking import answer_data
from tracer.render.data import envelope


def marks_lines(marks: Marks) -> Iterator[list[object]]:
    """The file as it came, and then the marks."""
    questions = marks.work.sheets[0].numerical
    added = [
        *(f"{question.column}_mark" for question in questions),
        "score",
        "out_of",
        "problem",
        "mistakes",
    ]
    taken = {name.casefold() for name in marks.file.header}
    header = map(_kept_as_text, marks.file.header)
    yield [*header, *(f"marked_{name}" if name in taken else name for name in added)]
    for student in marks.students:
        numbers = [*map(points, student.marked), student.score, Fraction(len(questions))]
        present = student.sheet and not student.absent
        cells = [*map(amount_text, numbers)] if present else [""] * (len(questions) + 2)
        problems = [*(["Marked as absent."] if student.absent else []), *student.problems]
        mistakes = dict.fromkeys(slip.id for slip in student.mistakes)
        typed = map(_kept_as_text, student.entry.cells)
        yield [*typed, *cells, " ".join(problems), " ".join(mistakes)]


def _kept_as_text(cell: str) -> str:
    """A spreadsheet would open 3/4 as a date, and a terminal would obey a control character."""
    cell = re.sub(r"[^\t\r\n]+", lambda found: printable(found[0]), cell)
    return f"'{cell}" if re.fullmatch(r"\d+/\d+", cell) else cell


def marks_data(marks: Marks) -> Data:
    students = [
        {
            "student": student.name,
            "variant": student.sheet.variant.number,
            "score": student.score,
            "absent": student.absent,
            "out_of": len(student.marked),
            "answers": [*map(answer_data, student.marked)],
            "slips": [
                {"id": slip.id, "sure": slip.sure, "at": slip.at, "followed": [*slip.followed]}
                for slip in student.slips
            ],
        }
        for student in marks.students
        if student.sheet
    ]
    problems = [
        {"line": s.entry.line, "student": s.name, "text": text} for s, text in marks.problems
    ]
    return envelope(
        "mark",
        topic=marks.work.topic,
        seed=marks.work.seed,
        students=students,
        mistakes=marks.mistakes,
        problems=problems,
        notes=marks.doubts,
    )
