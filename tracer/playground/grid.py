"""The grid of a confusion matrix: its cells as they were typed, and a matrix as its cells."""

import json
import re

from tracer.errors import InputError
from tracer.kinds.kind import Form
from tracer.measure.rounding import amount_text
from tracer.numbers import Data
from tracer.phrases import quoted
from tracer.read.table import Table
from tracer.read.values.names import is_number, spelling

MOST = 30  # classes
BLANK = "?"  # a cell that is still empty
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,\s]\d{3})+(\.\d*)?")


def with_cells_read(form: Form) -> Form:
    """Where some cell is more than plain digits, the field has each cell's text, as JSON."""
    if form.get("kind") != "matrix" or not form.get("matrix", "").startswith('[["'):
        return form
    try:
        rows = [[*map(str, row)] for row in json.loads(form["matrix"])]
    except (ValueError, TypeError):
        return form
    lines = (
        " ".join(_count(cell.strip(), row, column) for column, cell in enumerate(cells, 1))
        for row, cells in enumerate(rows, 1)
    )
    return form | {"matrix": "\n".join(lines)}


def _count(cell: str, row: int, column: int) -> str:
    """9,405 has a mark for thousands, and 7,5 has a decimal comma."""
    if cell in ("", BLANK):
        return BLANK
    digits = re.sub(r"[,\s]", "", cell) if _THOUSANDS.fullmatch(cell) else cell.replace(",", ".")
    count = spelling(digits)
    if not is_number(count) or count.startswith("-"):
        raise InputError(
            f"Row {row}, column {column} of the matrix has {quoted(cell)}, which is not a count. "
            "Type a number that is 0 or more."
        )
    return count


def grid_of(table: Table) -> Data:
    """A matrix that was read from text, the same way round as it was written."""
    assert table.layout and table.weights
    sides = [table.labels.tolist(), table.predicted.tolist()]
    down, across = sides if table.layout.truth_in_rows else sides[::-1]
    cells = zip(down, across, table.weights.units)
    counts = {(a, b): amount_text(table.weights.amount(units)) for a, b, units in cells}
    order = table.layout.order
    return {
        "names": [table.classes[code] for code in order],
        "rows": [[counts.get((a, b), "0") for b in order] for a in order],
        "matrix_rows": "" if table.layout.truth_in_rows else "predicted",
    }
