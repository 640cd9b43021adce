"""What each cell of who was right opens."""

import numpy as np

from tracer.explain.blocks import Panel
from tracer.explain.cell_panel import given_panel, rows_panel, size_of_a_cell
from tracer.explain.words import say
from tracer.kinds.compare import sides
from tracer.kinds.compare.analysis import Comparison
from tracer.kinds.compare.changes import ChangeNarrator
from tracer.kinds.compare.pair import CHANGES


def cell_panel(analysis: Comparison, place: tuple[int, int]) -> Panel:
    row, column = place
    was_right, is_right = row == 0, column == 0
    first, second = sides.names_of(analysis)
    title = say("{} {}, {} {}", first, _verdict(was_right), second, _verdict(is_right))
    if not (pair := analysis.pair):
        return given_panel(title, analysis.right[2 * row + column])
    rows = np.flatnonzero((pair.trace.labels == was_right) & (pair.trace.predictions == is_right))
    narrator = ChangeNarrator(analysis, pair)
    return rows_panel(
        title,
        size_of_a_cell(rows, pair.trace.weights),
        rows,
        narrator.predictions,
        on_the_page=narrator.rows_on_the_page,
        options={"only": CHANGES[was_right, is_right].value} if was_right != is_right else None,
    )


def _verdict(is_right: bool) -> str:
    return "right" if is_right else "wrong"
