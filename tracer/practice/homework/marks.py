"""Each student's marks. What cannot be marked is listed, and the rest goes on."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import mean, median

from tracer import limits
from tracer.errors import InputError, Note
from tracer.phrases import listed, option, quoted, ranges
from tracer.practice.answers import parse_answer, without_exponent
from tracer.practice.homework.answers_file import AnswersFile, Entry
from tracer.practice.marking import Marked, Slip, mark_together, slips_of
from tracer.practice.questions.question import NOTES, Question
from tracer.practice.worksheet import Handout, Worksheet

_USUAL_VARIANTS = 40  # how many are tried for a better fit, beside those that the file names
_TOTALS = re.compile(r"(grand |class )?(totals?|sum|mean|average|median):?", re.I)
_DECIMAL = re.compile(r"([+-]?\d*)(?:[.,](\d*?)0*)?")
_DATE = re.compile(
    r"\d{1,4}[-/. ]\w{1,4}[-/. ]\d{1,4}( .*)?|\d+[-. ][A-Za-z]{3,4}\.?|[A-Za-z]{3}[- ]\d+|4\d{4}"
)


def points(marked: Marked) -> Fraction:
    if marked.verdict.right:
        return Fraction(1)
    return Fraction(1, 2) if marked.verdict.follows else Fraction(0)


def outcome(marked: Marked) -> str:
    if not marked.given:
        return "blank"
    if marked.verdict.right:
        return "right"
    return "follows" if marked.verdict.follows else "wrong"


@dataclass
class Student:
    entry: Entry
    name: str
    work: list[str]  # the variant and the answers, as typed
    sheet: Handout | None = None  # None where the row cannot be marked
    marked: list[Marked] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    fits_another: bool = False  # variant

    @property
    def score(self) -> Fraction:
        return sum(map(points, self.marked), Fraction())

    @property
    def absent(self) -> bool:
        return bool(self.marked) and not any(each.given for each in self.marked)

    @property
    def slips(self) -> list[Slip]:
        return slips_of(self.marked)

    @property
    def mistakes(self) -> list[Slip]:
        """The slips that count for the class: the sure ones, but not those in writing a value."""
        sure = [slip for slip in self.slips if slip.sure and slip.id not in NOTES]
        return [] if self.fits_another else sure

    @property
    def seems_another_sheet(self) -> bool:
        """Whether few answers are right. Those of 0 are left aside, since many sheets have them."""
        telling = [each for each in self.marked if each.given and each.question.exact]
        return bool(telling) and 3 * sum(each.verdict.right for each in telling) <= len(telling)


@dataclass(frozen=True)
class Marks:
    work: Worksheet
    file: AnswersFile
    students: list[Student]

    @property
    def marked(self) -> list[Student]:
        return [student for student in self.students if student.sheet and not student.absent]

    @property
    def mistakes(self) -> dict[str, int]:
        """How many students made each, the commonest first."""
        made = {(s.name.casefold() or s.entry.line, m.id) for s in self.marked for m in s.mistakes}
        return dict(Counter(sorted(id for _, id in made)).most_common())

    @property
    def problems(self) -> list[tuple[Student, str]]:
        return [(student, text) for student in self.students for text in student.problems]

    @property
    def doubts(self) -> list[Note]:
        """About the whole class."""
        wrong, sheets = sum(each.seems_another_sheet for each in self.marked), len(self.marked)
        text = (
            f"{wrong:,} of the {sheets:,} sheets are mostly wrong, so the seed or the topic may be "
            f"wrong. They were marked as {self.work.name}. Check that against a printed sheet."
        )
        return [Note(text, True)] if sheets > 1 and 4 * wrong >= 3 * sheets else []

    @property
    def warnings(self) -> list[str]:
        unit = self.file.origin.unit.capitalize()
        rows = [f"{unit} {s.entry.line} ({quoted(s.name)}): {text}" for s, text in self.problems]
        return [*(note.text for note in self.doubts), *rows]


def _variant_of(text: str) -> int | None:
    found = re.fullmatch(r"(?:variant *)?0*(\d{1,4})(?:[.,]0*)?", text, re.I)
    return int(found[1]) if found and 0 < int(found[1]) <= limits.VARIANTS else None


def _is_right(text: str, question: Question) -> bool:
    answer = parse_answer(text, question.is_amount)
    return bool(answer and question.result and answer.is_right(question.result))


def _as_typed(cell: str, question: Question) -> str:
    """Undoes what a spreadsheet does to a cell. It may pad 0.70 to 0.7000, or cut 1.00 to 1."""
    text = cell.removeprefix("'").removeprefix("=")
    text = without_exponent(text)
    if question.is_amount:
        return text
    if _DATE.fullmatch(text):
        return f"the date {text}"
    found = _DECIMAL.fullmatch(text) if any(map(str.isdigit, text)) else None
    two_places = f"{found[1]}.{(found[2] or '').ljust(2, '0')}" if found else text
    return two_places if _is_right(two_places, question) else text


def _mark(student: Student, sheet: Handout, cells: Sequence[str]) -> None:
    questions = sheet.numerical
    typed = [*map(_as_typed, cells, questions)]
    marked = mark_together(questions, typed)
    student.sheet = sheet
    student.marked = [each._replace(given=cell) for each, cell in zip(marked, cells)]
    for each, text in zip(student.marked, typed):
        if text and each.question.mark(text) is None:
            hint = " A spreadsheet may have made a date of a fraction: format the column as text."
            student.problems.append(
                f"Cannot read {quoted(each.given)} for {each.question.column}, so it scores 0."
                + (hint if _DATE.fullmatch(each.given) else "")
            )


def mark_class(file: AnswersFile, told: object, sheets: Callable[[object], Worksheet]) -> Marks:
    """Where the number of sheets is not told, the file shows it.

    Drawing hundreds is slow, so a far variant is drawn only if its row fits no near one.
    """
    if told is not None:
        return mark(sheets(told), file, True)
    named = [_variant_of(entry.cells[file.place("variant")]) or 0 for entry in file.entries]
    near = [number for number in named if number <= 2 * max(len(named), _USUAL_VARIANTS)]
    marks = mark(sheets(max([_USUAL_VARIANTS, *near])), file, False)
    highest = max(
        (_variant_of(each.work[0]) or 0 for each in marks.students if not each.fits_another),
        default=0,
    )
    return mark(sheets(highest), file, False) if highest > len(marks.work.sheets) else marks


def mark(work: Worksheet, file: AnswersFile, variants_given: bool) -> Marks:
    who, which = file.place("student"), file.place("variant")
    places = [file.place(question.column) for question in work.sheets[0].numerical]
    named = {_variant_of(entry.cells[which]) for entry in file.entries}
    first = max(len(file.entries), _USUAL_VARIANTS)
    likely = [sheet for n, sheet in enumerate(work.sheets, 1) if n <= first or n in named]
    students: list[Student] = []
    for entry in file.entries:
        name, answers = entry.cells[who], [entry.cells[at] for at in places]
        if not (name or any(answers)):
            continue  # a sheet that nobody took
        student = Student(entry, name, [entry.cells[which], *answers])
        variant = _variant_of(entry.cells[which])
        students.append(student)
        if entry.spilt:
            student.problems.append(
                "The row has more cells than the header, so it is not marked. Put quotes round "
                "a cell that holds a comma."
            )
        elif unworked := sorted(entry.unworked & {who, which, *places}):
            student.problems.append(
                f"The formula under {listed(file.header[at] for at in unworked)} has no stored "
                "value, so the row is not marked. Open the file in a spreadsheet, and save it."
            )
        elif _is_totals(student, students[:-1]):
            student.problems.append("This looks like a row of totals, so it is not marked.")
        elif not (any(answers) or entry.cells[which]):
            student.problems.append(
                "The row has no variant and no answers, so it counts as absent."
            )
        elif variant is None or variant > len(work.sheets):
            student.problems.append(
                f"There is no variant {quoted(entry.cells[which])}, so the row is not marked."
                if variants_given or variant is None
                else f"Variant {variant} seems mistyped, so the row is not marked. If it is right, "
                f"give {option('variants')}."
            )
            _note_a_better_fit(student, likely)
        else:
            _mark(student, work.sheets[variant - 1], answers)
            _note_a_better_fit(student, likely)
    if not students:
        raise InputError(f"{file.origin.title} has no answers yet. Fill in a row for each student.")
    _note_names(students, file.origin.unit)
    if not variants_given:
        _note_a_stray_variant(students, len(file.entries))
    return Marks(work, file, students)


def _is_totals(row: Student, above: Sequence[Student]) -> bool:
    """Sum and Mean are also people's names. A person has a variant and answers of their own."""
    if not _TOTALS.fullmatch(row.name):
        return False

    def sums_up(at: int) -> bool:
        cells = (parse_answer(each.work[at]) for each in above)
        values = [cell.value for cell in cells if cell and cell.value is not None]
        own = parse_answer(row.work[at])
        totals = [sum(values, Fraction()), mean(values), median(values)] if values else []
        return any(own and own.distance(total) is not None for total in totals)

    filled = [at for at, cell in enumerate(row.work) if cell]
    return _variant_of(row.work[0]) is None or (len(filled) > 1 and all(map(sums_up, filled)))


def _right_on(sheet: Handout, cells: Sequence[str]) -> int:
    return sum(_is_right(_as_typed(cell, q), q) for q, cell in zip(sheet.numerical, cells))


def _note_a_better_fit(student: Student, sheets: Sequence[Handout]) -> None:
    """A far better fit has 3 more answers right, and 3 in 4 of them; or 2 more, and all.

    Where sure mistakes explain the sheet, it also takes fewer slips, with the variant as one.
    """
    cells = student.work[1:]
    given, here = sum(map(bool, cells)), sum(each.verdict.right for each in student.marked)
    if given < 3 or given - here < 2:
        return
    right = {sheet.variant.number: _right_on(sheet, cells) for sheet in sheets}
    most = max(right.values())
    is_explained = student.slips and len(student.slips) == len(student.mistakes)
    if is_explained and len(student.slips) <= 1 + given - most:
        return
    if most == given or (most - here >= 3 and 4 * most >= 3 * given):
        student.fits_another = True
        best = " or ".join(str(number) for number in right if right[number] == most)
        student.problems.append(
            f"The answers fit variant {best}, where {most} of the {given} are right. Check the "
            "variant on the student's sheet."
        )


def _note_a_stray_variant(students: Sequence[Student], rows: int) -> None:
    """With the number of sheets unknown, one variant far above the rest may be mistyped."""
    numbered = [(each.sheet.variant.number, each) for each in students if each.sheet]
    *rest, highest = sorted({0, *(number for number, _ in numbered)})
    for number, student in numbered:
        if number == highest and len(rest) > 1 and number > 2 * max(rest[-1], rows, 15):
            student.problems.append(
                f"Variant {number} is far above the others. It was marked, but check the sheet."
            )


def _note_names(students: Sequence[Student], unit: str) -> None:
    alike: dict[str, list[Student]] = {}
    for student in students:
        alike.setdefault(" ".join(student.name.casefold().split()), []).append(student)
    for name, rows in alike.items():
        where = ranges([each.entry.line for each in rows], len(rows), unit)
        for student in rows:
            if not name:
                student.problems.append("The row names no student.")
            elif len(rows) > 1:
                student.problems.append(
                    f"This student is repeated, at {where}. Choose which row counts."
                )
