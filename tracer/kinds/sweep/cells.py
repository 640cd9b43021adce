"""What each cell of the answer's matrix opens. Its threshold is the last that was asked for."""

from dataclasses import replace

import numpy as np

from tracer.count.cells import CELLS, masks
from tracer.count.thresholds import Cut
from tracer.explain.blocks import Panel
from tracer.explain.cell_panel import table_panel
from tracer.explain.figures import cell_title
from tracer.explain.rows import RowView
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.scenery import digits


def cell_panel(analysis: Sweep, cell: str) -> Panel:
    trace, point = analysis.trace, analysis.choices[-1].point or 0
    passing = trace.scores >= (trace.thresholds[point - 1] if point else np.inf)
    cut, options = None, {}
    if (threshold := analysis.threshold(point)) is not None:
        # The reader compares each score with the threshold as it is printed.
        printed = digits(analysis)(threshold)
        cut = Cut(analysis.positive, trace.scores.dtype.type(printed), trace.inclusive)
        rule = {} if trace.inclusive else {"inclusive": False}
        options = {"threshold": printed, **rule, "only": cell}
    view = RowView(replace(analysis.table, scores=trace.scores, predictions=None), cut, heading="")
    members = masks(trace.actual, passing)[CELLS.index(cell)]
    if trace.weights:  # a row that weighs nothing gives no threshold, so it may lie on either side
        members &= trace.weights.units > 0
    return table_panel(cell_title(cell), view, members, options=options, command="trace")
