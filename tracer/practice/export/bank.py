"""What every question bank needs of a question: its prompt, its data, and the answers to expect."""

import hashlib
import html
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from tracer.explain.blocks import Facts, Grid, Matrix, Working
from tracer.explain.words import plain
from tracer.measure.rounding import rounded, trimmed
from tracer.practice.questions.question import Question
from tracer.practice.worksheet import Handout, Worksheet, expected
from tracer.render.html import render
from tracer.render.tables import matrix_table
from tracer.render.text import text_of

_TOLERANCE = Fraction(5, 1000)  # just admits an answer rounded to two places
_PLACES = 4  # a platform shows the right answer with every digit that it is given
_LAST_PLACE = Fraction(1, 10**_PLACES)


class Range(NamedTuple):
    low: Fraction
    high: Fraction
    feedback: str

    @property
    def centre(self) -> str:
        return trimmed((self.low + self.high) / 2)

    @property
    def tolerance(self) -> str:
        return trimmed((self.high - self.low) / 2)

    @property
    def ends(self) -> tuple[str, str]:
        return trimmed(self.low), trimmed(self.high)


class Item(NamedTuple):
    name: str
    prompt: str
    right: Range
    mistakes: list[Range]
    solution: str


def bank_name(work: Worksheet) -> str:
    """The same numbers in other words make another bank, so that a platform keeps them apart."""
    if work.wording is None:
        return work.name
    return f"{work.name} words {hashlib.sha256(ascii(work.wording.typed).encode()).hexdigest()[:6]}"


def as_entities(signs: str, text: str) -> str:
    return re.sub(f"[{re.escape(signs)}]", lambda sign: f"&#{ord(sign[0])};", text)


def inert(text: str) -> Markup:
    """As HTML, without the signs that Moodle would take for a gap, an answer box or TeX."""
    return Markup(as_entities("{}_$\\", html.escape(text, quote=False)))


def _round(value: Fraction, question: Question, feedback: str) -> Range:
    is_whole = question.is_count and value.denominator == 1
    centre, room = rounded(value, _PLACES), Fraction() if is_whole else _TOLERANCE
    return Range(centre - room, centre + room, feedback)


def _tops(question: Question) -> set[Fraction | int]:
    """Moodle reads the right answer 3/4 as 3, which must then not be taken for a mistake."""
    result = question.result
    if result is None or result.is_amount or not result.exact:
        return set()
    return (
        {result.exact.numerator, result.terms[0]} if result.fraction else {result.exact.numerator}
    )


def _mistakes(question: Question) -> list[Range]:
    """A range for each number on the key. Two that would meet end where rounding parts them."""
    found: list[Range] = []
    for number, causes in expected(question).items():
        said = " Or: ".join(plain(wrong.explanation) for wrong in causes)
        ranges = [_round(w.value, question, said) for w in causes if w.value is not None]
        low, high = min(each.low for each in ranges), max(each.high for each in ranges)
        if any(low <= top <= high for top in _tops(question)):
            continue
        if found and low <= found[-1].high:
            parting = number - _TOLERANCE
            found[-1] = found[-1]._replace(high=min(found[-1].high, parting - _LAST_PLACE))
            low = max(low, parting)
        found.append(Range(low, high, said))
    return found


def items(sheet: Handout) -> Iterator[Item]:
    for question in sheet.asked:
        if question.exact is None:
            continue
        prompt = plain(question.prompt)
        if not question.is_count:
            prompt += " Give a decimal with at least two places."
            prompt += " If the denominator is 0, give 0." if sheet.topic.has_guards else ""
        name = question.column.replace("_", " ", 1) if question.average else question.column
        right = _round(question.exact, question, "Right.")
        yield Item(name, prompt, right, _mistakes(question), text_of(question.solution))


def by_question(work: Worksheet) -> dict[str, list[tuple[Handout, Item]]]:
    found: dict[str, list[tuple[Handout, Item]]] = {}
    for sheet in work.sheets:
        for item in items(sheet):
            found.setdefault(item.name, []).append((sheet, item))
    return found


def _data_table(sheet: Handout) -> Grid:
    data = sheet.case.data()
    if isinstance(data, Facts):
        rates = [[name, rate] for name, rate in data.items if not isinstance(rate, Working)]
        return Grid("The facts", ["fact", "value"], rates, "lr")
    assert isinstance(data, Grid | Matrix)
    return matrix_table(data) if isinstance(data, Matrix) else data


def as_xml(template: str, work: Worksheet, **more: object) -> str:
    shared = {"work": work, "bank": bank_name(work), "table": _data_table, "inert": inert}
    return render(f"banks/{template}.xml.j2", **shared, **more)
