"""One page for each student: the marks, and then each slip once."""

from collections.abc import Iterator, Sequence

from tracer.explain.blocks import Block, Document, Grid, Heading, Paragraph
from tracer.explain.words import Words, count_text, say, series, styled
from tracer.explain.working import shown
from tracer.practice.homework.marks import Marks, Student, outcome, points
from tracer.practice.marking import Marked, Slip

_WORKED = 3  # how many answers a page has room to work in full


def _right_answer(marked: Marked) -> Words:
    result = marked.question.result
    assert result
    if not result.defined and result.exact is not None:
        return f"undefined, reported as {count_text(result.exact)}"
    return count_text(result.exact) if result.is_amount and result.exact else shown(result)


def _table(sheet: Sequence[Marked]) -> Grid:
    lines: list[list[Words]] = [
        [each.question.subject, styled(each.given, "data"), _right_answer(each), points(each)]
        for each in sheet
    ]
    head = ["question", "your answer", "right answer", "mark"]
    return Grid("Your answers", head, lines, "lllr")


def _followed(slip: Slip, sheet: Sequence[Marked]) -> Iterator[Block]:
    if later := [sheet[at].question.subject for at in slip.followed]:
        verb = "also explains" if slip.sure else "would also explain"
        answers = "answers" if len(later) > 1 else "answer"
        text = f"The same slip {verb} your {answers} for {{}}."
        if slip.id == "unexplained":
            text = f"This wrong answer led to your {answers} for {{}}."
        yield Paragraph(say(text, series(later, len(later))))


def _right_working(marked: Marked, printed: list[Block]) -> Iterator[Block]:
    """Counts that are found from facts share steps. `printed` gathers those on the page."""
    solution = marked.question.solution
    new = [block for block in solution if block not in printed]
    printed += new
    uses = ", which uses the steps above" if len(new) < len(solution) else ""
    yield Paragraph(f"The right working{uses}:", "quiet")
    yield from new


def _page(student: Student) -> Iterator[Block]:
    """The slips have the first claim on the room for working, and then the missing answers."""
    sheet = student.marked
    yield _table(sheet)
    if any(outcome(each) == "follows" for each in sheet):
        yield Paragraph("Half a mark is for correct working from your own wrong answers.", "quiet")
    if student.fits_another:
        yield Paragraph(
            "Your answers fit another variant better. If your sheet has another number, tell your "
            "teacher, and do not read on."
        )
    slips = [slip.at for slip in student.slips]
    missing = [at for at, m in enumerate(sheet) if outcome(m) in ("blank", "wrong") and not m.slip]
    in_full = [*slips, *missing][:_WORKED]
    printed: list[Block] = []
    for at in sorted([*slips, *missing]):
        marked, slip = sheet[at], sheet[at].slip
        if marked.given:
            yield Heading(
                say("{}: you gave {}", marked.question.subject, styled(marked.given, "data"))
            )
            yield Paragraph(slip.sentence if slip else "That could not be read as a number.")
        elif at in in_full:
            yield Heading(say("{}: no answer", marked.question.subject))
        if at in in_full:
            if slip:
                yield from slip.working
            yield from _right_working(marked, printed)
        if slip:
            yield from _followed(slip, sheet)
    if len(slips) + len(missing) > _WORKED:
        yield Paragraph("Your teacher's key has the working for the other answers.", "quiet")


def feedback_pages(marks: Marks) -> Iterator[Document]:
    for student in marks.marked:
        if sheet := student.sheet:
            who = styled(student.name, "data") if student.name else "No name"
            title = say("{}: {} out of {}", who, student.score, len(student.marked))
            yield Document(title, sheet.stamp, _page(student), sheet.case.setting)
