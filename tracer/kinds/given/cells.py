"""What each cell of a matrix that was worked out from facts opens."""

from tracer.explain.blocks import Panel
from tracer.explain.cell_panel import given_panel
from tracer.explain.figures import cell_title
from tracer.explain.section import as_panel
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.screening import workings_for
from tracer.kinds.given.working import backwards


def cell_panel(analysis: Given, cell: str) -> Panel:
    if analysis.has_a_tree:
        return Panel(cell_title(cell), workings_for(analysis, cell), 12)
    if not analysis.is_only_cells and any(step.key == cell for step in analysis.deductions):
        return as_panel([backwards(analysis)], cell)
    return given_panel(cell_title(cell), analysis.cells.get(cell))
