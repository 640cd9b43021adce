"""What each cell of a matrix that was worked out from facts opens."""

from tracer.explain.blocks import Panel, Paragraph
from tracer.explain.cell_panel import given_panel
from tracer.explain.figures import cell_title
from tracer.explain.section import as_panel
from tracer.explain.words import range_text, say
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.screening import workings_for
from tracer.kinds.given.working import backwards, what_is_open


def cell_panel(analysis: Given, cell: str) -> Panel:
    if analysis.has_a_tree:
        return Panel(cell_title(cell), workings_for(analysis, cell), 12)
    if not analysis.is_only_cells and any(step.key == cell for step in analysis.deductions):
        return as_panel([backwards(analysis)], cell)
    if cell in analysis.ranges:
        text = say("The facts allow {}.", range_text(*analysis.ranges[cell]))
        return Panel(cell_title(cell), [Paragraph(text), Paragraph(what_is_open(analysis))], 12)
    return given_panel(cell_title(cell), analysis.cells.get(cell))
