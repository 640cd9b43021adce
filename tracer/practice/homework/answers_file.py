"""The file of a class's answers: an empty one, and a filled one as a spreadsheet saves it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from tracer import limits
from tracer.errors import InputError
from tracer.options.metrics import spelt
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted
from tracer.practice.worksheet import Worksheet
from tracer.read.files.formats import opened
from tracer.read.files.ledger import is_empty
from tracer.read.files.sheet import Row, Sheet
from tracer.read.origin import Origin
from tracer.read.values.names import plain

NAME = "answers.csv"
EMPTY = rb"\Astudent,variant[\w,]*\r?\n(,\d+,*\r?\n)*\Z"  # any that `empty_file` gives
_WHO = ("student", "variant")
Formulas = dict[tuple[int, int], str]  # by line and column


def empty_file(work: Worksheet) -> str:
    columns = [question.column for question in work.sheets[0].numerical]
    lines = [f",{sheet.variant.number}{',' * len(columns)}" for sheet in work.sheets]
    return "\r\n".join([",".join([*_WHO, *columns]), *lines, ""])


@dataclass(frozen=True)
class Entry:
    line: int
    cells: list[str]  # one for each header
    spilt: bool  # whether it has more cells than there are headers
    unworked: set[int]  # where it has a formula with no stored value


@dataclass(frozen=True)
class AnswersFile:
    origin: Origin
    header: list[str]
    entries: list[Entry]

    def place(self, column: str) -> int:
        """A class list may have a column Student beside ours, so an exact name wins."""
        found = [at for at, name in enumerate(self.header) if name == column] or [
            at for at, name in enumerate(self.header) if _meaning(name) == _meaning(column)
        ]
        if len(found) == 1:
            return found[0]
        problem = "is there more than once" if found else "is missing"
        raise InputError(
            f"{self.origin.title}: The column {quoted(column)} {problem}. The columns are "
            f"{listed(self.header)}. Give the {option('topic')} and {option('ask')} that the "
            "sheets were made with, or correct the header."
        )


def _meaning(header: str) -> str:
    return plain(str(spelt(header)))


def _text(cell: object) -> str:
    """A workbook holds 1/3 as a float, of which a spreadsheet shows 15 digits at most."""
    if isinstance(cell, float):
        return f"{Decimal(f'{cell:.15g}'):f}"
    return "" if cell is None else str(cell).strip()


def _rows(sheet: Sheet, unworked: Formulas) -> Iterator[tuple[int, Row]]:
    pairs = (pair for chunk in sheet.chunks for pair in zip(chunk.lines.tolist(), chunk.rows))
    for line, row in pairs:
        cells = [unworked.get((line, at), cell) for at, cell in enumerate(row)]
        if not is_empty(cells):
            yield line, cells


def _entries(
    rows: Iterator[tuple[int, Row]], header: Sequence[str], unworked: Formulas
) -> Iterator[Entry]:
    for count, (line, row) in enumerate(rows):
        if count == limits.STUDENTS:
            raise InputError(
                f"There are more than the limit of {limits.STUDENTS:,} rows. Split the file."
            )
        cells = [*map(_text, row)] + [""] * (len(header) - len(row))
        if cells[: len(header)] != header:
            formulas = {at for at in range(len(header)) if (line, at) in unworked}
            yield Entry(line, cells[: len(header)], any(cells[len(header) :]), formulas)


def read_answers(file: str, source: Source) -> AnswersFile:
    with opened(file, source) as (sheet, origin):
        if not isinstance(sheet, Sheet):
            raise InputError("Answers are read from CSV or xlsx. Save the file as one of those.")
        unworked = sheet.unworked()
        rows = _rows(sheet, unworked)
        top = next((row for _, row in rows if {*_WHO} <= {plain(_text(c)) for c in row}), None)
        if top is None:
            raise InputError(
                f"No row has the headers student and variant. Start from the {NAME} that "
                "worksheet writes."
            )
        header = [*map(_text, top)]
        while not header[-1]:
            header.pop()
        return AnswersFile(origin, header, [*_entries(rows, header, unworked)])
