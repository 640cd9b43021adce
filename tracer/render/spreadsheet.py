"""CSV that is safe to open in a spreadsheet, and an analysis's rows in it."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from tracer.measure.rounding import amount_text, score_text
from tracer.numbers import Codes
from tracer.read.table import Table
from tracer.read.values.names import is_number

Lines = Iterator[Sequence[object]]
Column = tuple[str, Callable[[int], object]]  # a header, and the cell at an index


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless a quote comes first."""
    risky = isinstance(cell, str) and cell.lstrip(" ").startswith((*"=+-@\t\r\n\0",))
    return f"'{cell}" if risky and cell not in ("+", "-") and not is_number(str(cell)) else cell


def as_csv(lines: Iterable[Sequence[object]]) -> Iterator[str]:
    """A part at a time. The mark at the start tells Excel that it is UTF-8."""
    rows, mark = iter(lines), "\ufeff"
    while part := list(islice(rows, 10_000)):
        text = io.StringIO()
        csv.writer(text).writerows([*map(_inert, row)] for row in part)
        yield mark + text.getvalue()
        mark = ""


def table_lines(table: Table, indices: Codes | None, more: Iterable[Column]) -> Lines:
    """The header and the rows at these indices, or all, with some more columns."""
    lines, scores, said, weights = table.lines, table.scores, table.predictions, table.weights
    columns: list[Column] = [("index", int)]
    columns += [] if lines is None else [("line", lambda at: int(lines[at]))]
    columns += [(title, cells.__getitem__) for title, cells in table.shown]
    columns.append(("label", lambda at: table.classes[table.labels[at]]))
    columns += [] if scores is None else [("score", lambda at: score_text(scores[at].max()))]
    columns += [] if said is None else [("prediction", lambda at: table.classes[said[at]])]
    columns += (
        [("weight", lambda at: amount_text(weights.amount(weights.units[at])))] if weights else []
    )
    titles, values = zip(*columns, *more)
    yield titles
    for at in range(len(table)) if indices is None else np.asarray(indices).tolist():
        yield [value(at) for value in values]
