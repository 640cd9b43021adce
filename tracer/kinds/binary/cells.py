"""What each cell of the confusion matrix opens."""

import numpy as np

from tracer.count.cells import CELLS
from tracer.explain.blocks import Grid, Panel
from tracer.explain.cell_panel import given_panel, rows_panel, table_panel
from tracer.explain.figures import cell_title
from tracer.explain.rows import RowView
from tracer.explain.words import Words, name, say
from tracer.kinds.binary.analysis import Binary
from tracer.numbers import Mask
from tracer.read.table import Table


def cell_panel(analysis: Binary, cell: str) -> Panel:
    title, trace, rows = cell_title(cell), analysis.trace, analysis.rows
    if trace is not None:
        members = trace.cells == CELLS.index(cell)
        if rows:
            view, listed = RowView(rows.table, rows.cut, heading=""), rows.selection.listed
            return table_panel(title, view, members, on_the_page=listed, options={"only": cell})
        if analysis.matrix and len(analysis.matrix.classes) > 2:
            return _of_a_larger_matrix(title, analysis.matrix, members)
    return given_panel(title, analysis.cells.get(cell))


def _of_a_larger_matrix(title: Words, matrix: Table, members: Mask) -> Panel:
    counts = matrix.weights
    assert counts  # a matrix is held as a weighted row for each of its cells

    def listing(places: list[int]) -> Grid:
        lines: list[list[Words]] = [
            [
                name(matrix.classes[matrix.labels[at]]),
                name(matrix.classes[matrix.predicted[at]]),
                counts.amount(counts.units[at]),
            ]
            for at in places
        ]
        return Grid("The cells", ["actual", "predicted", "count"], lines, "ll")

    text = "This cell is {}. It adds up these cells of the matrix that was given."
    lead = say(text, counts.total(members))
    return rows_panel(title, lead, np.flatnonzero(members & (counts.units > 0)), listing)
