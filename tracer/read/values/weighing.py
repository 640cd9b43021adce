"""How much each row counts: by a column of weights, or in a table of counts."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from tracer.count.weights import Weights
from tracer.errors import InputError
from tracer.measure.rounding import score_text
from tracer.options.source import Source
from tracer.phrases import option
from tracer.read.table import Layout, Table
from tracer.read.values.columns import Columns, ScoreColumn


def exact_weights(columns: Columns, column: ScoreColumn) -> Weights:
    """Each weight is the decimal that it prints as, so that 0.1 is one tenth."""
    if column.values.min() < 0:
        row = int((column.values < 0).argmax())
        raise InputError(
            f"The weight at {columns.where(row, column.name)} is {score_text(column.values[row])}, "
            "which is negative. Give weights of 0 or more."
        )
    if not column.values.any():
        raise InputError(
            f"Every weight in {column.name} is 0, so nothing counts. Give some above 0."
        )
    if float(column.values.max()) > 1e100 or float(column.values[column.values > 0].min()) < 1e-100:
        raise InputError(
            f"The weights in {column.name} pass the limits of 1e-100 and 1e100. Rescale them."
        )
    distinct, places = np.unique(column.values, return_inverse=True)
    return Weights.of([Fraction(score_text(value)) for value in distinct], places)


def tallied(table: Table, columns: Columns, source: Source) -> Table:
    """A table of counts is a matrix: it has each pair of label and prediction at most once."""
    column = columns.tallies
    if column is None or not (np.isfinite(column.values) & (column.values >= 0)).all():
        return table
    is_matrix = (
        table.predictions is not None and not (column.values % 1).any() and column.values.any()
    )
    if is_matrix and not (table.models or table.groups) and len(table) <= len(table.classes) ** 2:
        pairs = set(zip(table.labels.tolist(), table.predicted.tolist()))
        if len(pairs) == len(table):
            columns.warn(
                f"Each pair of label and prediction occurs once, beside {column.name}, so the file "
                f"was read as a matrix of counts. {option('verbatim', True)} counts each line once."
            )
            layout = Layout(tuple(range(len(table.classes))), True, "counts")
            return replace(table, weights=exact_weights(columns, column), layout=layout)
    if len(column.values) < 3 or (np.diff(column.values) != 1).any():  # or it numbers the rows
        columns.warn(
            f"Each row counted once, and {column.name} was not used. If it says how often a row "
            f"occurs, add {option('weight_column', column.header)}."
        )
    return table
