"""Predictions that are never a label: how many rows have them, and what they did to the result."""

from collections.abc import Sequence

import numpy as np

from tracer.count.cells import by_cell
from tracer.count.confusion import Confusion
from tracer.count.rows import RowTrace
from tracer.measure import averages
from tracer.measure.registry import F1
from tracer.measure.results import Convention
from tracer.measure.rounding import decimal
from tracer.numbers import Codes
from tracer.options.lists import as_typed_list
from tracer.phrases import option, quoted, several
from tracer.read import looks
from tracer.read.table import Table
from tracer.read.values.names import evident_pair

_NAMED = 5


def with_unlabelled_named(
    table: Table,
    positive: int | None,
    listed: Sequence[int] | None = None,
    convention: Convention = Convention.ZERO,
    advises: bool = True,
) -> Table:
    """`positive` is None where every class is positive in turn, or each one that is `listed`."""
    size = len(table.classes)
    is_plain = table.labelled == size or (size == 2 and evident_pair(table.classes))
    if is_plain or table.layout or table.origin.example or looks.are_quantities(table.real):
        return table
    actual, said = (
        Confusion(side, side, size).tallies[0] for side in (table.labels, table.predicted)
    )
    if wrong := [code for code in table.wrong if said[code]]:
        table = table.noting(f"Counted as wrong: {_with_counts(table, wrong, said)}.")
    never = np.flatnonzero((actual == 0) & (said > 0)).tolist()
    codes = [c for c in never if c not in table.wrong and table.classes[c] != table.rest]
    if not codes:
        return table
    codes.sort(key=lambda code: -said[code])
    if positive is None:
        effect, matters = _on_the_averages(table, codes, listed, convention, advises)
    else:
        effect, matters = _on_the_cells(table, codes, positive)
    subject = "These predictions are" if codes[1:] else "This prediction is"
    text = f"{subject} never a label: {_with_counts(table, codes, said)}. {effect}"
    others = [code for code in codes if code != positive]
    if advises and others and table.scores is None:
        first = table.classes[others[0]]
        text += (
            f" If {quoted(first)} is no class, {option('wrong_prediction', first)} counts its rows "
            f"as wrong, and {option('ignore_prediction', first)} leaves them out."
        )
    return table.noting(text, matters)


def _with_counts(table: Table, codes: Sequence[int], rows: Codes) -> str:
    each = [f"{quoted(table.classes[code])} ({several(rows[code], 'row')})" for code in codes]
    rest = f" and {len(each) - _NAMED:,} more" if each[_NAMED:] else ""
    return ", ".join(each[:_NAMED]) + rest


def _on_the_cells(table: Table, codes: Sequence[int], positive: int) -> tuple[str, bool]:
    rows = np.isin(table.predicted, codes)
    counts = by_cell(RowTrace(table.labels[rows], table.predicted[rows], positive).counts)
    cells = " and ".join(f"{count:,} as {cell}" for cell, count in counts.items() if count)
    right = " A TN counts as a right answer." if counts["TN"] else ""
    return f"Of those rows, tracer counted {cells}.{right}", bool(right)


def _on_the_averages(
    table: Table,
    codes: Sequence[int],
    listed: Sequence[int] | None,
    convention: Convention,
    advises: bool,
) -> tuple[str, bool]:
    confusion = Confusion(table.labels, table.predicted, len(table.classes), table.weights)
    every = [code for code in listed or confusion.occurring if code not in table.wrong]
    real = sorted({*every} - {*codes})
    if len(real) in (0, len(every)):
        return "Those rows count as wrong.", False
    with_them, without = (
        decimal(
            averages.average("macro", F1, [confusion.counts[c] for c in each], convention).exact
        )
        for each in (every, real)
    )
    if with_them == without:
        return "Those rows count as wrong.", False
    text = (
        "Each counts as a class, with an F1 of 0. "
        f"Macro F1 is {with_them}, but over the actual classes it is {without}."
    )
    names = as_typed_list(table.classes[code] for code in real) if len(real) <= 12 else None
    advice = f" {option('classes', names)} averages over only those." if advises else ""
    return text + advice, True
