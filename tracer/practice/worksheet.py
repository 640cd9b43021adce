"""Worksheets: a sheet for each variant, a worked key for each, and the same as data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice, zip_longest

from tracer import limits
from tracer.errors import InputError
from tracer.explain.blocks import Block, Document, Grid, Heading, Matrix, Paragraph, Space, Working
from tracer.explain.figures import two_by_two
from tracer.explain.rows import Outcome
from tracer.explain.words import Sentence, Sides, joined, plain, say, styled
from tracer.explain.working import shown, sides_of
from tracer.kinds.binary.analysis import Binary, BinaryRows
from tracer.kinds.given import screening
from tracer.kinds.given.algebra import workings
from tracer.kinds.given.analysis import Given, from_facts
from tracer.measure.keys import Key
from tracer.measure.metric import Undefined
from tracer.measure.registry import METRICS
from tracer.measure.results import Result
from tracer.measure.rounding import decimal, rounded
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.options.typed import one_of, whole_number
from tracer.phrases import option, several
from tracer.practice.asking import ALSO_ASKED, parse_asks
from tracer.practice.case import Case, Drawn, drawn, input_of, listing
from tracer.practice.generator import VERSION
from tracer.practice.marking import wrongs_data
from tracer.practice.questions.choices import GUARD
from tracer.practice.questions.question import Question, Wrong
from tracer.practice.questions.ranking import Rank, is_apart
from tracer.practice.topics import TOPICS, Topic
from tracer.practice.wording import Wording, read_wording
from tracer.render.data import as_json, envelope

# The most characters in a class's name, and in a story, for which the usual layout has room.
_SHORT_NAME, _SHORT_STORY = 10, 80
_HALF_WIDTH_NAME = 16  # the most in a name, where four columns of them stand side by side


@dataclass(frozen=True)
class Handout:
    variant: Drawn
    topic: Topic
    asks: Sequence[Key]
    stamp: list[str]  # all that is needed to mark it
    wording: Wording | None

    @cached_property
    def case(self) -> Case:
        return self.wording.case(self.variant) if self.wording else Case.of(self.variant)

    @cached_property
    def asked(self) -> list[Question]:
        """With every known mistake, for marking."""
        return self.topic.sheet_on(self.case.analysis, self.asks)

    @cached_property
    def questions(self) -> list[Question]:
        return [*map(_telling, self.asked)]

    @property
    def numerical(self) -> list[Question]:
        return [question for question in self.asked if question.result]

    @property
    def given_away(self) -> list[Question]:
        """Those whose answer is one of the facts. Copying a count into the matrix is a task."""
        given = from_facts(self.case.analysis)
        facts = given.typed if given else {}
        return [q for q in self.numerical if q.metric in facts and not q.is_count]


@dataclass(frozen=True)
class Worksheet:
    topic: str
    seed: int
    sheets: list[Handout]
    wording: Wording | None

    @property
    def name(self) -> str:
        """Tells it from any other set of questions."""
        asks = self.sheets[0].asks
        return f"{self.topic} seed {self.seed}" + (
            f" ask {' '.join(map(str, asks))}" if asks else ""
        )

    @property
    def is_crowded(self) -> bool:
        """Whether the teacher's words take more room on paper than the built-in ones."""
        if self.wording is None:
            return False
        longest_name = max(map(len, self.wording.classes))
        return longest_name > _SHORT_NAME or len(self.wording.story) > _SHORT_STORY

    @property
    def marking(self) -> dict[str, object]:
        """The options that mark it, in the same words."""
        options = {"topic": self.topic, "seed": self.seed, "variants": len(self.sheets)}
        if asks := self.sheets[0].asks:
            options["ask"] = ",".join(map(str, asks))
        return options | (self.wording.typed if self.wording else {})

    @property
    def warnings(self) -> list[str]:
        """The questions stay, since a seed gives the same sheets in every release."""
        names = dict.fromkeys(q.subject for sheet in self.sheets for q in sheet.given_away)
        spoilt = sum(bool(sheet.given_away) for sheet in self.sheets)
        text = (
            f"The answer for {' or '.join(names)} is printed among the facts on {spoilt:,} of "
            f"{several(len(self.sheets), 'sheet')}. Name other metrics in {option('ask')}, or use "
            f"{option('topic', 'binary')}."
        )
        return [text] if spoilt else []


def worksheet(
    topic: str,
    variants: object,
    seed: object,
    generator: object,
    ask: object = None,
    classes: object = None,
    story: object = None,
) -> Worksheet:
    topic, number = one_of(topic, option("topic"), TOPICS), whole_number(seed, option("seed"))
    one_of(generator, option("generator"), [str(VERSION)])
    sheets, asks = [], parse_asks(ask)
    if needy := [
        each.metric for each in asks if each.metric not in {*Options().available, *ALSO_ASKED}
    ]:
        raise InputError(
            f"A sheet cannot ask for {needy[0]}, which needs a setting. Ask it in a quiz."
        )
    count = whole_number(variants, option("variants"), 1, limits.VARIANTS)
    wording = read_wording(topic, classes, story)
    if topic == "guards":
        _refuse_other_conventions(asks)
    for variant in islice(drawn(topic, number), count):
        stamp = [
            f"variant {variant.number}",
            f"topic {topic}",
            f"seed {number}",
            f"generator version {generator}",
            *([f"ask {','.join(map(str, asks))}"] if asks else []),
        ]
        sheets.append(Handout(variant, TOPICS[topic], asks, stamp, wording))
    return Worksheet(topic, number, sheets, wording)


def _refuse_other_conventions(asks: Sequence[Key]) -> None:
    for metric in METRICS:
        if Key(metric.key) in asks and (metric.fallbacks or metric.undefined is Undefined.NO_VALUE):
            raise InputError(
                f"A guards sheet says to report an empty denominator as 0, and {metric.name} is "
                f"not reported so. Ask for it with {option('topic', 'binary')}."
            )


def _telling(question: Question) -> Question:
    """With only the likely mistakes that an answer on paper can tell from the right one."""
    right = question.result.exact if question.result else None
    wrongs = [
        w
        for w in question.wrongs
        if w.value is not None and w.rank <= Rank.COMMON and is_apart(w.value, right)
    ]
    return replace(question, wrongs=wrongs)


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
    for step in () if analysis.has_a_tree else analysis.deductions:
        first, *_, last = workings(analysis, step)
        yield from (first, last)


def _page(sheet: Handout, answers: bool) -> Iterator[Block]:
    analysis, opening = sheet.case.analysis, [*_opening(sheet, answers)]
    sides = sides_of(analysis) if isinstance(analysis, Binary) else Sides()
    number = 1 + sum(isinstance(block, Heading) for block in opening)
    yield from opening
    questions = [question for question in sheet.asked if not question.is_count]
    for at, question in enumerate(questions, number):
        chosen = [option.text for option in question.options if option.right and answers]
        circle = say("Circle one: {}", joined((o.text for o in question.options), " / "))
        short = question.kind == GUARD and not answers  # on one line, to leave room for working
        yield Heading(
            joined([say("{}. {}", at, question.prompt), *chosen, circle if short else ""])
        )
        if answers:
            repeated = question.kind == GUARD  # the next answer works the guard too
            yield from () if repeated else _with_two_places(question)
            if expected(question):
                yield Paragraph(_known(question, sides), "quiet")
        elif not short:
            yield Paragraph(circle) if question.options else Space()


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


def expected(question: Question) -> dict[Fraction, Sequence[Wrong]]:
    """The wrong answers to expect, from the lowest, to two places, and what the marker says."""
    numbers = {rounded(w.value, 2) for w in _telling(question).wrongs if w.value is not None}
    verdicts = {number: question.mark(decimal(number, 2)) for number in sorted(numbers)}
    return {number: each.causes for number, each in verdicts.items() if each and each.causes}


def _known(question: Question, sides: Sides) -> Sentence:
    each = []
    for number, causes in expected(question).items():
        said = joined((sides.say(wrong.mistake.gist) for wrong in causes), ", or ")
        each.append(say("{} {}", styled(decimal(number, 2), "strong"), said))
    return say("Wrong answers to expect: {}.", joined(each, "; "))


def documents(work: Worksheet, answers: bool, math: bool = False) -> Iterator[Document]:
    """The students' sheets, or their keys."""
    notes, name = [TOPICS[work.topic].sheet_note], []
    if not answers:
        name.append(Paragraph("Name: " + "_" * 36))
        if work.topic != "cells":
            notes.append("Show your working, and give fractions or two decimal places.")
    for sheet in work.sheets:
        title = say("Key: {}" if answers else "{}", sheet.case.title)
        story = joined([sheet.case.setting, *notes])
        yield Document(title, sheet.stamp, [*name, *_page(sheet, answers)], story, math=math)


def _question_data(question: Question) -> Data:
    chosen = [plain(option.text) for option in question.options if option.right]
    return {
        "metric": question.metric,
        **question.details,
        "prompt": plain(question.prompt),
        "answer": as_json(question.result or Result(None))
        | ({"text": chosen[0]} if chosen else {}),
        "mistakes": wrongs_data(question.wrongs),
    }


def worksheet_data(work: Worksheet) -> Data:
    def variant_data(sheet: Handout) -> Data:
        variant = work.wording.variant(sheet.variant) if work.wording else sheet.variant
        return {
            "variant": variant.number,
            "story": variant.story,
            **input_of(variant),
            "positive": variant.positive,
            "questions": [*map(_question_data, sheet.questions)],
        }

    return envelope(
        "worksheet",
        topic=work.topic,
        seed=work.seed,
        generator=VERSION,
        variants=[*map(variant_data, work.sheets)],
    )
