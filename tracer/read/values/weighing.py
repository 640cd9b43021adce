"""How much each row counts: by a column of weights, or in a table of counts."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from tracer.count.weights import Weights
from tracer.errors import InputError, Note, choice
from tracer.measure.rounding import score_text
from tracer.options.source import Source
from tracer.phrases import option, quoted
from tracer.read.files.words import surely_weighs
from tracer.read.table import Layout, Table
from tracer.read.values.columns import Columns, ScoreColumn

_NARROW = 6  # columns; a file with more has features, and `weight` may be one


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
    are_counts = not (column.values % 1).any() and column.values.any()
    is_small = not (table.models or table.groups) and len(table) <= len(table.classes) ** 2
    may_be_a_matrix = are_counts and is_small and not source.assumes("unweighted")
    if may_be_a_matrix and table.predictions is not None:
        pairs = set(zip(table.labels.tolist(), table.predictions.tolist()))
        if len(pairs) == len(table):
            columns.note(
                f"Each pair of label and prediction occurs once, beside {column.name}, so the file "
                f"was read as a matrix of counts. {option('assume', 'unweighted')} counts each "
                "line once."
            )
            layout = Layout(tuple(range(len(table.classes))), True, "counts")
            return replace(table, weights=exact_weights(columns, column), layout=layout)
    name, headers = column.header or "", columns.origin.headers
    columns.notes.append(unused_weights(name, column.values, headers, source))
    return table


def unused_weights(name: str, values: ArrayLike, headers: Sequence[str], source: Source) -> Note:
    """Asks, unless the column may be a feature, numbers the rows, or has only one value."""
    numbers = np.asarray(values)
    steps = np.diff(numbers)
    may_count = steps.any() and numbers.min() >= 0 and (len(numbers) < 3 or (steps != 1).any())
    if (may_count and len(headers) <= _NARROW) or (steps.any() and surely_weighs(name)):
        source.ask(
            f"There is a column {quoted(name)}, which may say how much each row counts.",
            "Should the rows be weighted by it?",
            choice("Yes, weight the rows", weight_column=name),
            stands=("unweighted", "No, each row counts once"),
        )
    return Note(
        f"Each row counted once, and column {quoted(name)} was not used. To weight the rows by "
        f"it, add {option('weight_column', name)}."
    )
