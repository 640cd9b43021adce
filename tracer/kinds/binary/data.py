"""The JSON of one class against the rest."""

from tracer.kinds.binary.analysis import Binary
from tracer.numbers import Data
from tracer.render.data import (
    counts_data,
    cut_data,
    envelope,
    groups_data,
    results_data,
    row_data,
    steps_data,
)


def binary_summary(analysis: Binary) -> Data:
    return {"counts": counts_data(analysis.cells), "metrics": results_data(analysis.results)}


def binary_data(analysis: Binary) -> Data:
    rows, steps = analysis.rows, []
    if rows:
        steps = [
            row_data(rows.table, step.at) | {"cell": step.cell, "counts": counts_data(step.after)}
            for step in rows.trace.steps(rows.selection)
        ]
    return envelope(
        "binary",
        analysis.origin,
        rows=analysis.size,
        positive=analysis.positive,
        zero_division=analysis.options.zero_division.value,
        **cut_data(rows and rows.cut),
        **binary_summary(analysis),
        **groups_data(analysis, binary_summary),
        **steps_data(steps, rows and rows.selection),
    )
