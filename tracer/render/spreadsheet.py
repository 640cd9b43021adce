"""CSV that is safe to open in a spreadsheet, and an analysis's rows in it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from tracer.measure.rounding import amount_text, score_text
from tracer.numbers import Codes
from tracer.phrases import printable
from tracer.read.table import Table
from tracer.read.values.names import is_number

Lines = Iterator[Sequence[object]]
Column = tuple[str, Callable[[int], object]]  # a header, and the cell at an index
_RISKY = re.compile(r"(?:^|[;\t\n]) *[-=+@\t\r\n\0\uff1d\uff0b\uff0d\uff20]")
_OF_A_CELL = re.compile(r"[^\t\r\n -~]+|\r(?!\n)")


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless a quote comes first.

    Where semicolons or tabs part the cells, what follows one of those starts a cell too.
    """
    if not isinstance(cell, str) or not _RISKY.search(cell):
        return cell
    parts = re.split(r"(?<=[;\t\n])(?!\Z)", cell)
    return "".join(
        f"'{part}"
        if _RISKY.match(part) and part not in ("+", "-") and not is_number(part)
        else part
        for part in parts
    )


def as_csv(lines: Iterable[Sequence[object]], in_a_file: bool = True) -> Iterator[str]:
    """A part at a time. A file starts with the mark that tells Excel that it is UTF-8.

    Anything else may reach a terminal, so its control characters are written as escapes.
    """
    rows, mark = iter(lines), "\ufeff" if in_a_file else ""
    while part := list(islice(rows, 10_000)):
        text = io.StringIO()
        csv.writer(text).writerows([*map(_inert, row)] for row in part)
        whole = mark + text.getvalue()
        yield whole if in_a_file else _OF_A_CELL.sub(lambda found: printable(found[0]), whole)
        mark = ""


def _carried(table: Table, taken: set[str]) -> Iterator[Column]:
    """The input's own columns. One whose header is taken has "input_" before it."""
    own: list[Column] = [(title, cells.__getitem__) for title, cells in table.shown]
    if (groups := table.groups) and groups.header not in dict(own):
        own.append((groups.header, lambda at: groups.values[groups.codes[at]]))
    for title, cell in own:
        while title in taken:
            title = f"input_{title}"
        taken.add(title)
        yield title, cell


def table_lines(table: Table, indices: Codes | None, more: Iterable[Column]) -> Lines:
    """The header and the rows at these indices, or all, with some more columns."""
    lines, scores, said, weights = table.lines, table.scores, table.predictions, table.weights
    columns: list[Column] = [("index", int)]
    columns += [] if lines is None else [("line", lambda at: int(lines[at]))]
    start = len(columns)
    columns.append(("label", lambda at: table.classes[table.labels[at]]))
    columns += [] if scores is None else [("score", lambda at: score_text(scores[at].max()))]
    columns += [] if said is None else [("prediction", lambda at: table.classes[said[at]])]
    columns += (
        [("weight", lambda at: amount_text(weights.amount(weights.units[at])))] if weights else []
    )
    columns += more
    columns[start:start] = _carried(table, {title for title, _ in columns})
    titles, values = zip(*columns)
    yield titles
    for at in range(len(table)) if indices is None else np.asarray(indices).tolist():
        yield [value(at) for value in values]
