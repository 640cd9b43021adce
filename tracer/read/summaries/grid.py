"""A matrix as it is typed, pasted or saved becomes its numbers and the names round them."""

import csv
import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from tracer import limits
from tracer.errors import InputError, Note
from tracer.options.source import Source
from tracer.options.typed import typed_number, without_thousands
from tracer.phrases import option, several
from tracer.read.files.formats import opened
from tracer.read.files.sheet import Typed
from tracer.read.origin import Origin
from tracer.read.values.names import is_number, spelling

MODEL = '"8,10,1;5,60,50;3,30,200"'


@dataclass
class Printout:
    """The numbers, with whatever names stood beside and above them."""

    cells: list[list[Fraction]]
    down: list[str]
    across: list[str]
    headings: list[str]  # other text, which may say what the rows are
    notes: list[Note] = field(default_factory=list)


def is_a_file(matrix: object) -> bool:
    typed = isinstance(matrix, str) and (
        re.search(r"[;\n\[]", matrix) or not re.search(r"[^\d\s,.+-]|^-$", matrix)
    )
    return not typed and (isinstance(matrix, str) or hasattr(matrix, "__fspath__"))


def read_grid(source: Source) -> tuple[Printout, Origin]:
    rows, origin = _rows(source)
    return _grid(rows), origin


def _rows(source: Source) -> tuple[list[list[Any]], Origin]:
    given = source.matrix
    if is_a_file(given):
        with opened(given, source) as (table, origin):
            if isinstance(table, Typed):
                columns = range(len(table.names))
                return [
                    table.names,
                    *map(list, (row for b in table.batches(columns) for row in zip(*b))),
                ], origin
            rows: list[list[Any]] = []
            for chunk in table.chunks:
                rows += map(list, chunk.rows)
                _check_size(len(rows) // 2)
        bracketed = any("[" in str(cell) for row in rows[:1] for cell in row)
        return _typed("\n".join(" ".join(map(str, r)) for r in rows)) if bracketed else rows, origin
    if isinstance(given, str):
        return _typed(given), Origin()
    if hasattr(given, "iloc"):  # a pandas crosstab names both sides, and says which is which
        top = [given.index.name or "", *given.columns]
        body = [[name, *row] for name, row in zip(given.index, given.to_numpy().tolist())]
        unnamed = all(type(axis).__name__ == "RangeIndex" for axis in (given.index, given.columns))
        return [row[1:] for row in body] if unnamed else [top, *body], Origin()
    try:
        return [
            [*row] for row in (np.asarray(given).tolist() if hasattr(given, "__array__") else given)
        ], Origin()
    except TypeError:
        raise InputError(f"{option('matrix')} must be rows of counts, such as {MODEL}.") from None


def _typed(text: str) -> list[list[Any]]:
    """Rows end at a semicolon, a line's end or a closing bracket."""
    if "..." in text:
        raise InputError("The matrix was pasted with '...' for some cells. Paste every cell.")
    if found := re.search(r"\[\s*\[.*\]\s*,?\s*\]", text, re.S):
        lines = [
            " ".join(row.replace(",", " ").split()) for row in re.findall(r"\[([^][]*)\]", found[0])
        ]
    else:
        by_lines = "\n" in text.strip()
        lines = text.strip("[]").splitlines() if by_lines else text.strip().strip("[]").split(";")
    separator = next(
        (mark for mark in "\t|;," if any(mark in line.rstrip("; ") for line in lines)), " "
    )
    rows = csv.reader(
        (line.strip("| ").rstrip(";") for line in lines), delimiter=separator, skipinitialspace=True
    )
    return [row for row in rows if not all(re.fullmatch(r":?-+:? *", cell) for cell in row)]


def _check_size(classes: int) -> None:
    if classes > limits.MATRIX:
        raise InputError(
            f"The matrix has more than the limit of {limits.MATRIX:,} classes. Give a row for each "
            f"pair of classes instead, with {option('weight_column')}."
        )


def _is_count(cell: str) -> bool:
    return is_number(without_thousands(cell))


def _grid(given: list[list[Any]]) -> Printout:
    rows = [[without_thousands(spelling(cell)) for cell in row] for row in given]
    rows = [row[: max(at + 1 for at, cell in enumerate(row) if cell)] for row in rows if any(row)]
    _check_size(len(rows) - 2)
    start = next(
        (at for at, row in enumerate(rows) if _is_count(row[-1]) and sum(map(_is_count, row)) > 1),
        None,
    )
    if start is None:
        raise InputError(
            "The matrix has no rows of counts. Put any names on the left and above, or "
            f"write it like {MODEL}."
        )
    above, body = rows[:start], rows[start:]
    if len(body) > 2 and _is_header(body[0], body[1:]):
        above, body = [*above, body[0]], body[1:]
    above += [row for row in body if not any(map(_is_count, row))]  # pandas names its index so
    body = [row for row in body if any(map(_is_count, row))]
    top = next((row for row in reversed(above) if len(row) > 1 and not _is_heading(row)), [])
    leads = [*map(_names_before_counts, body)]
    one_name = 1 in leads and all(leads) and all(row[0] for row in body)  # then a 2 is a bad cell
    lead = 1 if one_name else max(leads)
    if (
        not lead
        and top
        and ((not _is_count(top[0]) and _is_count(top[-1])) or len(top) < len(body[0]))
    ):
        lead = 1  # the classes are numbers
    width = len(body[0]) - lead
    for place, row in enumerate(body, 1):
        if len(row) - lead != width:
            raise InputError(
                f"The matrix is ragged: row 1 has {several(width, 'count')} but row {place} has "
                f"{len(row) - lead}. Give every row one count for each class."
            )
    cells = [
        [
            typed_number(cell, f"The count in row {a} and column {b} of the matrix", 0)
            for b, cell in enumerate(row[lead:], 1)
        ]
        for a, row in enumerate(body, 1)
    ]
    down = [row[lead - 1] for row in body] if lead else []
    beside = [cell for row in body for cell in row[: max(lead - 1, 0)]]
    below_top = [cell for row in above[above.index(top) + 1 :] for cell in row] if top else []
    across = top[-width:] if len(top) >= width else []
    headings = [*beside, *(below_top or top[:-width])]
    return Printout(cells, down, across, [text for text in headings if text])


def _is_heading(row: list[str]) -> bool:
    return sum(map(bool, row)) < 2


def _names_before_counts(row: list[str]) -> int:
    names = [at + 1 for at, cell in enumerate(row[:2]) if not _is_count(cell)]
    return max(names, default=0) if len(row) > 2 else 0


def _is_header(first: list[str], rest: list[list[str]]) -> bool:
    """Whether a first row of numbers names the classes, as pandas writes 0, 1, 2."""
    starts = [row[0] for row in rest]
    named = not _is_count(first[0]) and all(map(_is_count, starts[:2]))
    numbered = first == [*map(str, range(len(first)))] and len(rest) == len(first) == len(rest[0])
    return named or numbered or (len(first) + 1 == len(rest[0]) and first[:2] == starts[:2])


def count_as_typed(count: Fraction) -> str:
    return spelling(float(count) if count % 1 else int(count))
