"""A matrix as it is typed, pasted or saved becomes its numbers and the names round them."""

import csv
import re
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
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
    above, body = _above_and_body(rows)
    top = next((row for row in reversed(above) if sum(map(bool, row)) > 1), [])
    lead = _columns_of_names(body, top)
    cells = _counts([row[lead:] for row in body])
    width = len(cells[0])
    beside = [cell for row in body for cell in row[: max(lead - 1, 0)]]
    below_top = [*chain(*above[above.index(top) + 1 :])] if top else []
    return Printout(
        cells,
        [row[lead - 1] for row in body] if lead else [],
        top[-width:] if len(top) >= width else [],
        [*filter(None, [*beside, *(below_top or top[:-width])])],
    )


def _above_and_body(rows: list[list[str]]) -> tuple[list[list[str]], list[list[str]]]:
    """The rows of headings, and those of counts."""
    counted = (
        at for at, row in enumerate(rows) if _is_count(row[-1]) and sum(map(_is_count, row)) > 1
    )
    if (start := next(counted, None)) is None:
        raise InputError(
            "The matrix has no rows of counts. Put any names on the left and above, or "
            f"write it like {MODEL}."
        )
    if len(rows) - start > 2 and _is_header(rows[start], rows[start + 1 :]):
        start += 1
    words = [row for row in rows[start:] if not any(map(_is_count, row))]  # as pandas's index has
    return rows[:start] + words, [row for row in rows[start:] if row not in words]


def _columns_of_names(body: list[list[str]], top: list[str]) -> int:
    leads = [*map(_names_before_counts, body)]
    if 1 in leads and all(leads) and all(row[0] for row in body):
        return 1  # so a word in the second column is a bad cell
    numbered = top and ((not _is_count(top[0]) and _is_count(top[-1])) or len(top) < len(body[0]))
    return max(leads) or int(bool(numbered))


def _counts(body: list[list[str]]) -> list[list[Fraction]]:
    for place, row in enumerate(body, 1):
        if len(row) != len(body[0]):
            raise InputError(
                f"The matrix is ragged: row 1 has {several(len(body[0]), 'count')} but row {place} "
                f"has {len(row)}. Give every row one count for each class."
            )
    where = "The count in row {} and column {} of the matrix"
    return [
        [typed_number(cell, where.format(a, b), 0) for b, cell in enumerate(row, 1)]
        for a, row in enumerate(body, 1)
    ]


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
