"""What TP, FP and FN open: the rows that have such a member, and those members."""

import numpy as np

from tracer.count.cells import CELLS
from tracer.explain.blocks import Grid, Panel
from tracer.explain.cell_panel import rows_panel
from tracer.explain.figures import cell_title
from tracer.explain.words import Words, say
from tracer.kinds.sets.analysis import Sets
from tracer.kinds.sets.naming import RowNames, identity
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

    def line(at: int) -> list[Words]:
        own = RowNames(analysis, at, members.of_row(at)).of_cells([cell])
        weight = [members.weight(at, at + 1)] if analysis.weighted else []
        return [*(value for _, _, value in identity(analysis, at)), own, *weight]

    def listing(listed: list[int]) -> Grid:
        head, align, _ = zip(*identity(analysis, 0))
        weight = ["weight"] if analysis.weighted else []
        aligned = "".join(align) + "l" + "r" * len(weight)
        lines = [*map(line, listed)]
        return Grid(
            f"The {analysis.unit}s", [*head, cell, *weight], lines, aligned, aside=len(head)
        )

    listed = analysis.selection.listed
    return rows_panel(
        cell_title(cell), lead, rows, listing, on_the_page=listed, options={"only": cell}
    )
