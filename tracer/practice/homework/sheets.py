"""The pages that are printed: a sheet for each student, and its key."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from tracer.explain.blocks import Block, Document, Grid, Heading, Matrix, Paragraph, Space, Working
from tracer.explain.figures import two_by_two
from tracer.explain.rows import Outcome
from tracer.explain.words import Sentence, Sides, joined, plain, say, styled
from tracer.explain.working import shown, sides_of
from tracer.kinds.binary.analysis import Binary, BinaryRows
from tracer.kinds.given import screening
from tracer.kinds.given.algebra import workings
from tracer.kinds.given.analysis import Given, from_facts
from tracer.measure.rounding import decimal
from tracer.practice.case import listing
from tracer.practice.questions.choices import GUARD
from tracer.practice.questions.question import Question
from tracer.practice.topics import TOPICS
from tracer.practice.worksheet import Handout, Worksheet, expected

_HALF_WIDTH_NAME = 16  # the most characters, where four columns of names stand side by side


def _rows_table(data: BinaryRows, cell: Outcome | None = None) -> Grid:
    """In two halves, side by side, unless four columns of names would be too wide."""
    grid = listing(data, cell)
    if max(map(len, data.table.classes)) > _HALF_WIDTH_NAME and not data.cut:
        return grid
    rows = list(grid.rows)
    half = (len(rows) + 1) // 2
    pairs = zip_longest(rows[:half], rows[half:], fillvalue=[""] * len(grid.head))
    return Grid(
        grid.caption,
        [*grid.head, *grid.head],
        [[*a, *b] for a, b in pairs],
        grid.align[: len(grid.head)] * 2,
    )


def _blank(matrix: Matrix) -> Matrix:
    return replace(
        matrix,
        cells=[[cell._replace(amount="", share=None) for cell in row] for row in matrix.cells],
    )


def _opening(sheet: Handout, answers: bool) -> Iterator[Block]:
    """The data, and any numbered tasks that lead to the matrix."""
    analysis = sheet.case.analysis
    if not isinstance(analysis, Binary):
        yield Paragraph(
            "The table counts the rows: actual classes down the side, predicted classes across "
            "the top."
        )
        yield sheet.case.data()
    elif analysis.rows and analysis.rows.cut:
        yield _rows_table(analysis.rows)
    else:
        if rows := analysis.rows:
            yield Heading("1. Write each row's cell: TP, FP, FN or TN.")
            yield _rows_table(rows, rows.trace.cell if answers else lambda _: "_____")
            yield Heading("2. Count each cell to fill in the matrix.")
        else:
            yield sheet.case.data()
            yield Heading("1. Use these facts to fill in the matrix.")
        matrix = two_by_two(analysis.counts, sides_of(analysis))
        if answers and (given := from_facts(analysis)):
            yield from _from_the_facts(given)
        yield matrix if answers else _blank(matrix)


def _from_the_facts(analysis: Given) -> Iterator[Block]:
    if analysis.has_a_tree:
        sums = (screening.workings_for(analysis, cell) for cell in ("FN", "FP"))
        yield from {plain(each.name): each for each in chain(*sums)}.values()
        return
    for step in analysis.deductions:
        first, *_, last = workings(analysis, step)
        yield from (first, last)


def _page(sheet: Handout, answers: bool) -> Iterator[Block]:
    analysis, opening = sheet.case.analysis, [*_opening(sheet, answers)]
    sides = sides_of(analysis) if isinstance(analysis, Binary) else Sides()
    first = 1 + sum(isinstance(block, Heading) for block in opening)
    yield from opening
    questions = [question for question in sheet.asked if not question.is_count]
    for number, question in enumerate(questions, first):
        title = say("{}. {}", number, question.prompt)
        yield from _answered(title, question, sides) if answers else _asked(title, question)


def _asked(title: Sentence, question: Question) -> list[Block]:
    if not question.options:
        return [Heading(title), Space()]
    circle = say("Circle one: {}", joined((option.text for option in question.options), " / "))
    if question.kind == GUARD:  # on one line, to leave room for working
        return [Heading(joined([title, circle]))]
    return [Heading(title), Paragraph(circle)]


def _answered(title: Sentence, question: Question, sides: Sides) -> Iterator[Block]:
    yield Heading(joined([title, *question.right_options]))
    if question.kind != GUARD:  # the next answer works the guard
        yield from _with_two_places(question)
    if expected(question):
        yield Paragraph(_known(question, sides), "quiet")


def _with_two_places(question: Question) -> Iterator[Block]:
    """A sheet asks for two places, and 0.705 may round to 0.70."""
    result = question.result
    for block in question.solution:
        if (
            result
            and result.defined
            and isinstance(block, Working)
            and block.result == shown(result)
        ):
            block = replace(block, note=f"or {decimal(result.exact, 2)} to two places")
        yield block


def _known(question: Question, sides: Sides) -> Sentence:
    each = []
    for number, causes in expected(question).items():
        said = joined((sides.say(wrong.mistake.gist) for wrong in causes), ", or ")
        each.append(say("{} {}", styled(decimal(number, 2), "strong"), said))
    return say("Wrong answers to expect: {}.", joined(each, "; "))


def documents(work: Worksheet, answers: bool, math: bool = False) -> Iterator[Document]:
    """The students' sheets, or their keys."""
    notes, name = [], []
    if TOPICS[work.topic].has_guards:
        notes.append("Where a denominator is 0, the result is undefined and is reported as 0.")
    if not answers:
        name.append(Paragraph("Name: " + "_" * 36))
        if work.topic != "cells":
            notes.append("Show your working, and give fractions or two decimal places.")
    for sheet in work.sheets:
        title = say("Key: {}" if answers else "{}", sheet.case.title)
        story = joined([sheet.case.setting, *notes])
        yield Document(title, sheet.stamp, [*name, *_page(sheet, answers)], story, math=math)
