"""Rows of totals at the bottom of a file, which are not data."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from tracer.read.columns import ClassColumn
from tracer.read.names import is_fractional, is_number, spelling

MOST = 4  # rows of totals that are looked for
_TOTAL = r"(grand |sub)?(totals?|sum)"
_SUMMARY = re.compile(rf"({_TOTAL}|average|mean|count|accuracy)\b.{{0,12}}", re.I)


def rows_of_totals(columns: Sequence[ClassColumn], last_rows: Sequence[Sequence[Any]]) -> int:
    """How many of the last rows are totals. `columns` are the labels and predictions."""
    count = 0
    for row in reversed(last_rows[1:]):
        if not _is_summary(row, columns, len(columns[0].codes) - 1 - count):
            break
        count += 1
    return count or int(_ends_with_sums(columns))


def _above(columns: Sequence[ClassColumn], at: int) -> list[ClassColumn]:
    return [column.take(np.arange(len(column.codes)) < at) for column in columns]


def _classes_at(columns: Sequence[ClassColumn], at: int) -> list[str]:
    return [spelling(column.values[column.codes[at]]) for column in columns]


def _is_summary(row: Sequence[Any], columns: Sequence[ClassColumn], at: int) -> bool:
    """Whether a row starts with a word such as Total, and cannot pass for an ordinary one."""
    first, *rest = [cell for cell in map(spelling, row) if cell] or [""]
    if not _SUMMARY.fullmatch(first):
        return False
    classes = _classes_at(columns, at)
    known = {spelling(value) for column in _above(columns, at) for value in column.values}
    if known.issuperset(classes):  # small sums look like classes, so a plain Total decides
        return first not in classes and bool(re.fullmatch(rf"{_TOTAL}:?", first, re.I))
    names = [name for name in classes if name and not (is_number(name) or is_fractional(name))]
    return len(names) < len(classes) or all(is_number(c) or is_fractional(c) for c in rest)


def _ends_with_sums(columns: Sequence[ClassColumn]) -> bool:
    """Whether the last row holds the sums of columns of 0 and 1, too large to be a next class."""
    last = _classes_at(columns, -1)
    if not all(map(str.isdecimal, last)) or max(map(float, last)) <= 2:
        return False
    above = _above(columns, len(columns[0].codes) - 1)
    if any(spelling(value) not in ("0", "1") for column in above for value in column.values):
        return False
    ones = (np.array([spelling(v) == "1" for v in c.values], bool)[c.codes] for c in above)
    return last == [str(np.count_nonzero(column)) for column in ones]
