"""Columns become a table: equal lengths, no gaps, and one code for each class."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from tracer.count.weights import Weights
from tracer.errors import InputError
from tracer.measure.rounding import score_text
from tracer.numbers import Codes
from tracer.options.source import Source
from tracer.phrases import option, several
from tracer.read.table import Layout, Outputs, Table
from tracer.read.values import groups, leaving_out, naming, slips
from tracer.read.values.columns import Columns, ScoreColumn, recode
from tracer.read.values.names import in_order
from tracer.read.values.score_classes import renamed_with_their_classes, with_scores


def validated(columns: Columns, source: Source, class_limit: int | None) -> Table:
    _check_lengths(columns)
    for column in columns.classes:
        are_labels = column is columns.classes[0]
        slips.refuse_too_many(
            column.name, column.values, class_limit, spellings=4, are_labels=are_labels
        )
    textual = columns.lines is None and isinstance(columns.classes[0].values[0], str)
    as_spelled = naming.spell(columns, source)
    columns.groups = columns.groups and groups.spelled(columns.groups)
    leaving_out.leave_out_ignored(columns, source)
    as_read = columns.classes[0]
    naming.rename(columns, source)
    if source.map_labels:
        columns.scores = [*renamed_with_their_classes(columns.scores, as_read, columns.classes[0])]
    leaving_out.mark_as_wrong(columns, source)
    leaving_out.settle_missing(columns, source)
    if not source.verbatim:
        slips.refuse_scores_as_classes(columns.classes)

    name_of = naming.one_name_per_class(columns, source)
    wrong = in_order(columns.wrong.intersection(v for c in columns.classes for v in c.values))
    classes = [*in_order(set(name_of.values())), *wrong]
    slips.refuse_too_many("the input", classes, class_limit)
    code_of = {name: code for code, name in enumerate(classes)}
    labels, *predictions = (
        recode(column.codes, [code_of[name_of.get(name, name)] for name in column.values])
        for column in columns.classes
    )
    table = Table(
        tuple(classes),
        labels,
        predictions[0] if predictions else None,
        lines=columns.lines,
        shown=tuple(columns.shown),
        ignore_case=source.ignore_case,
        weights=columns.weights and _weights(columns, columns.weights),
        codes=as_spelled,
        groups=columns.groups and groups.named_groups(columns, columns.groups, source),
        models=tuple(_models(columns, predictions)),
        labelled=len({name_of[name] for name in columns.classes[0].values}),
        wrong=tuple(code_of[name] for name in wrong),
    )
    columns.notes += [*slips.about_classes(columns, table, name_of)]
    table = _tallied(table, columns) if columns.tallies and not table.weights else table
    origin = columns.origin._replace(notes=(*source.doubts, *columns.notes))
    table = replace(table, origin=origin)
    has_scores = columns.scores and not table.models
    return (
        with_scores(table, columns.scores, textual, bool(source.score_column))
        if has_scores
        else table
    )


def _models(columns: Columns, predictions: list[Codes]) -> Iterator[Outputs]:
    said, scores = iter(predictions), iter(columns.scores)
    for name, gave_scores in columns.models:
        yield (
            Outputs(name, scores=next(scores).values) if gave_scores else Outputs(name, next(said))
        )


def _check_lengths(columns: Columns) -> None:
    others = [("prediction", len(column.codes)) for column in columns.classes[1:]]
    others += [("score", len(column.values)) for column in columns.scores]
    others += [("weight", len(columns.weights.values))] if columns.weights else []
    others += [("group", len(columns.groups.codes))] if columns.groups else []
    for what, length in others:
        if length != len(columns):
            raise InputError(
                f"The lengths differ: {several(len(columns), 'label')} but "
                f"{several(length, what)}. "
                f"Give one {what} for each label."
            )
    if not len(columns):
        raise InputError("The input is empty. Give at least one row.")


def _weights(columns: Columns, column: ScoreColumn) -> Weights:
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


def _tallied(table: Table, columns: Columns) -> Table:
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
            return replace(table, weights=_weights(columns, column), layout=layout)
    if len(column.values) < 3 or (np.diff(column.values) != 1).any():  # or it numbers the rows
        columns.warn(
            f"Each row counted once, and {column.name} was not used. If it says how often a row "
            f"occurs, add {option('weight_column', column.header)}."
        )
    return table
