"""What each cell of the confusion matrix opens."""

from tracer.explain.blocks import Panel
from tracer.explain.cell_panel import given_panel, table_panel
from tracer.explain.rows import RowView
from tracer.explain.words import name, say
from tracer.kinds.classes.analysis import Multiclass

_LINES = 20  # fewer than usual, since there are many cells


def cell_panel(analysis: Multiclass, place: tuple[int, int]) -> Panel:
    label, said = (analysis.order[at] for at in place)
    title = say("Actual {}, predicted {}", *(name(analysis.classes[c]) for c in (label, said)))
    if not (rows := analysis.rows):
        return given_panel(title, analysis.confusion.grid()[label][said])
    return table_panel(
        title,
        RowView(rows.table, rows.cut, heading=""),
        (rows.table.labels == label) & (rows.table.predicted == said),
        most=_LINES,
        on_the_page=rows.selection.listed,
        options={"only": "TP" if label == said else "errors"},
    )
