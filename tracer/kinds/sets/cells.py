"""What TP, FP and FN open: the rows that have such a member, and those members."""

from functools import partial

import numpy as np

from tracer.count.cells import CELLS
from tracer.explain.blocks import Panel
from tracer.explain.cell_panel import rows_panel
from tracer.explain.figures import cell_title
from tracer.explain.words import say
from tracer.kinds.sets.analysis import Sets
from tracer.kinds.sets.naming import view_of
from tracer.phrases import several


def cell_panel(analysis: Sets, cell: str) -> Panel:
    members, place = analysis.members, CELLS.index(cell)
    rows, count = np.flatnonzero(members.by_row[place]), int(members.by_row[place].sum())
    nouns = ("entity", "entities") if analysis.are_entities else ("label", "labels")
    found = f"{several(count, *nouns)} in {several(len(rows), analysis.unit)}"
    lead = say("{} counts {}.", cell, found)
    if analysis.weighted:
        total = members.added(0, members.rows)[place]
        lead = say("{} is {}, the total weight of {}.", cell, total, found)

    listing = partial(view_of(analysis, {cell: [cell]}).listing, f"The {analysis.unit}s")
    listed = analysis.selection.listed
    return rows_panel(
        cell_title(cell), lead, rows, listing, on_the_page=listed, options={"only": cell}
    )
