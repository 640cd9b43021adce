"""The JSON of one class against the rest."""

from collections.abc import Iterator

from tracer.count.cells import as_given
from tracer.kinds.binary.analysis import Binary, BinaryRows
from tracer.numbers import Data
from tracer.render.data import analysis_data, conventions_data, groups_data, row_data, steps_data


def binary_summary(analysis: Binary) -> Data:
    return {"counts": as_given(analysis.cells), "metrics": analysis.results}


def _steps(rows: BinaryRows) -> Iterator[Data]:
    for step in rows.trace.steps(rows.selection.listed):
        yield row_data(rows.table, step.at) | {"cell": step.cell, "counts": step.after}


def binary_data(analysis: Binary) -> Data:
    rows = analysis.rows
    about = {"positive": analysis.positive, **conventions_data(analysis.options, rows and rows.cut)}
    found = binary_summary(analysis) | groups_data(analysis, binary_summary)
    steps = steps_data(_steps(rows) if rows else (), rows and rows.selection)
    return analysis_data("binary", analysis, **about, **found, **steps)
