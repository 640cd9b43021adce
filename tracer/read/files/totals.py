"""Rows of totals at the bottom of a file, which are not data."""

import re
from collections.abc import Sequence

import numpy as np

from tracer.errors import InputError
from tracer.phrases import quoted
from tracer.read.files.ledger import Ledger
from tracer.read.files.sheet import Row
from tracer.read.values.columns import ClassColumn, Columns, ScoreColumn
from tracer.read.values.names import is_fractional, is_number, is_numeric, spelling

MOST = 4  # rows of totals that are looked for
_SUMMARY = re.compile(
    r"(?:grand |sub)?(?:totals?|sum|average|avg|mean|count|accuracy)\b:?(?P<more>.{0,12})", re.I
)


def leave_out_totals(columns: Columns, last_rows: Sequence[Row], ledger: Ledger) -> None:
    """A last row is left out for what it holds. A word such as Total is never enough alone."""
    if not columns.classes or columns.lines is None:
        return
    firsts = [next(filter(None, map(spelling, row)), "") for row in last_rows[1:]]
    words = [_SUMMARY.fullmatch(first) for first in firsts]
    footer = next((at for at, word in enumerate(reversed(words)) if not word), len(words))
    rows = len(columns)
    if rows == 1 or not (footer or _stands_out(columns.classes)):
        return
    above = [column.take(np.arange(rows) < rows - (footer or 1)) for column in columns.classes]
    keep = np.ones(rows, bool)
    for back in range(1, (footer or 1) + 1):
        values = [spelling(column.values[column.codes[-back]]) for column in columns.classes]
        line = columns.lines[-back]
        what = _summary_in(values, above, words[-back])
        if words[-back] and _has_sums(columns.scores, rows - back, rows - footer):
            what = "totals"
        if what:
            _refuse_subtotals(values, above, f"{ledger.unit} {line}")
            ledger.skip([line], what, doubtful=True)
            keep[-back] = False
        elif words[-back] and firsts[-back] not in values:
            columns.note(
                f"The row on {ledger.unit} {line} starts with {quoted(firsts[-back])}, but reads "
                "as data and was counted. Delete it if it is not."
            )
    if not keep.all():
        columns.keep(keep)


def _refuse_subtotals(totals: list[str], above: Sequence[ClassColumn], where: str) -> None:
    """A subtotal can look just like a row, but together they double the sums."""
    doubled = [str(2 * int(total)) for total in totals if total.isdecimal() and len(total) < 20]
    if {*doubled} != {"0"} and doubled == [*map(_sum, above)]:
        raise InputError(
            f"The rows add up to twice the totals on {where}, so some of them are subtotals. "
            "Remove those rows."
        )


def _stands_out(columns: Sequence[ClassColumn]) -> bool:
    """Whether the last row brings a number that no other row has."""
    last = [(column, column.codes[-1]) for column in columns]
    fresh = [c.values[code] for c, code in last if np.count_nonzero(c.codes == code) == 1]
    return any(map(is_numeric, fresh))


def _summary_in(values: list[str], above: Sequence[ClassColumn], word: re.Match[str] | None) -> str:
    """What the row's label and prediction hold, if they are not classes."""
    known = {spelling(value) for column in above for value in column.values}
    sums = [_sum(column) for column in above]
    new = [value for value in values if value not in known]
    if values == sums and (word or (known <= {"0", "1"} and max(map(float, values)) > 2)):
        return "totals"
    all_whole = all(is_number(name) and not is_fractional(name) for name in known if name)
    if all_whole and all(map(is_fractional, values)) and len(above[0].codes) > 2:
        return f"not whole numbers like the rest: {', '.join(values)}"
    if word is None:
        return ""
    figures = [v for v in new if not v or is_fractional(v) or (is_number(v) and not word["more"])]
    return "totals" if figures else ""


def _has_sums(scores: Sequence[ScoreColumn], row: int, above: int) -> bool:
    """Whether each score of this row is the sum of those above, and larger than any one of them."""
    return bool(scores) and all(
        np.isclose(each.values[row], each.values[:above].sum(), rtol=0.001)
        and each.values[row] > each.values[:above].max(initial=0)
        for each in scores
    )


def _sum(column: ClassColumn) -> str | None:
    names = [*map(spelling, column.values)]
    if not all(name.isdecimal() and len(name) < 10 for name in names):
        return None
    return str(np.array([*map(int, names)], np.int64)[column.codes].sum())
