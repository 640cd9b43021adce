"""The table of a batch's rows: how each score is decided, and what it adds."""

from collections.abc import Iterator

import numpy as np

from tracer.count.batches import Decisions
from tracer.count.cells import CELLS, Counts, recount
from tracer.explain.blocks import Grid
from tracer.explain.rows import actual_column, which_row
from tracer.explain.words import Words, name, series
from tracer.kinds.stream.analysis import BatchStep, Stream
from tracer.kinds.stream.reading import Reading
from tracer.numbers import Mask

Column = tuple[Words, list[Words]]


def decisions(reading: Reading, step: BatchStep, most: int) -> Grid:
    head = Decisions._make(array[:most] for array in step.head)
    columns = [*_given(reading, head, step.first_row), *_decided(reading, head, step)]
    headings, cells = zip(*columns)
    return Grid(
        "The prediction for each row", headings, list(zip(*cells)), "r" + "l" * len(columns)
    )


def _given(reading: Reading, head: Decisions, first_row: int) -> Iterator[Column]:
    stream = reading.stream
    indices, width = range(first_row, first_row + len(head.scores)), head.scores.shape[1]
    if stream.table:
        for column in (*which_row(stream.table), actual_column(stream.table)):
            yield column.head, [*map(column.cell, indices)]
    else:
        yield "index", [*map(str, indices)]
        yield "actual", [_classes(stream, r) if width > 1 else int(r[0]) for r in head.actual]
    if width <= 6:
        plain = "score" if width == 1 else "scores"
        title = "sigmoid" if stream.rule.logits else plain
        yield title, [" ".join(map(reading.digits, row)) for row in head.scores]
    if (head.weights != 1).any():
        yield "weight", [" ".join(dict.fromkeys(f"{w:g}" for w in row)) for row in head.weights]


def _decided(reading: Reading, head: Decisions, step: BatchStep) -> Iterator[Column]:
    stream = reading.stream
    rule, places, single = stream.rule, stream.places(step.state), head.scores.shape[1] == 1
    if single and rule.top_k is not None:
        yield f"in top {rule.top_k}", _yes_or_no(head.eligible)
    for at in places:
        called, where = rule.predicted(head, at), reading.where(at)
        if not single:
            yield "predicted" + where, [_classes(stream, row) for row in called]
        elif len(places) == 1 and np.isfinite(rule.thresholds[at]):
            test = f"{'>=' if rule.inclusive else '>'} {reading.threshold(at)}"
            yield test, _yes_or_no(rule.passes(head.scores, at))
        adds: list[Words] = [_cells(recount(*row)) for row in zip(head.actual, called)]
        yield ("cell" if single else "adds") + where, adds


def _yes_or_no(column: Mask) -> list[Words]:
    return ["yes" if each else "no" for each in column[:, 0]]


def _classes(stream: Stream, chosen: Mask) -> Words:
    names = [name(stream.names[at] if stream.names else str(at)) for at in chosen.nonzero()[0]]
    return series(names, 5) or "none"


def _cells(counts: Counts) -> str:
    return ", ".join(f"{n} {cell}" if n > 1 else cell for cell, n in zip(CELLS, counts) if n)
