"""What each cell of the answer's matrix opens: its rows, or what each batch added to it."""

from dataclasses import replace

import numpy as np

from tracer.count.cells import CELLS, masks
from tracer.count.thresholds import Cut
from tracer.explain.blocks import Block, Grid, Panel, Paragraph
from tracer.explain.cell_panel import LINES, table_panel
from tracer.explain.figures import cell_title
from tracer.explain.rows import RowView
from tracer.explain.words import Words, say
from tracer.kinds.stream.analysis import Stream
from tracer.kinds.stream.reading import counts_at
from tracer.phrases import several
from tracer.read.table import Table


def cell_panel(stream: Stream, cell: str) -> Panel:
    at, rule = stream.places(stream.state)[0], stream.rule
    is_one_comparison = stream.flat and rule.top_k is None and not rule.logits
    if stream.table and is_one_comparison:
        return _by_row(stream, stream.table, cell, at)
    return _by_batch(stream, cell, at)


def _by_row(stream: Stream, table: Table, cell: str, at: int) -> Panel:
    [positive] = stream.names
    code = table.classes.index(positive)
    scores = table.scores_for(code).astype(np.float32)
    cut = Cut(positive, stream.rule.thresholds[at], stream.rule.inclusive)
    view = RowView(replace(table, scores=scores, predictions=None), cut, heading="")
    members = masks(table.labels == code, cut.passes(scores))[CELLS.index(cell)]
    return table_panel(cell_title(cell), view, members)


def _by_batch(stream: Stream, cell: str, at: int) -> Panel:
    place, steps = CELLS.index(cell), stream.shown()[:LINES]
    total, batches = counts_at(stream.state, at)[place], several(stream.batches, "batch", "batches")
    blocks: list[Block] = [Paragraph(say("This cell is {}, added up over {}.", total, batches))]
    lines: list[list[Words]] = [
        [str(step.at), counts_at(step.added, at)[place], counts_at(step.state, at)[place]]
        for step in steps
    ]
    if 0 < len(steps) < stream.batches:
        blocks.append(Paragraph(f"The table lists {len(steps):,} of the batches.", "quiet"))
    if steps:
        blocks.append(Grid("Each batch", ["batch", "adds", f"{cell} so far"], lines, "r"))
    return Panel(cell_title(cell), blocks, 12)
