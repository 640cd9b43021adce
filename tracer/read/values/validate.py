"""Columns become a table: equal lengths, no gaps, and one code for each class."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from tracer.errors import InputError
from tracer.numbers import Codes
from tracer.options.source import Source
from tracer.phrases import quoted, several
from tracer.read.table import Outputs, Table
from tracer.read.values import groups, holding, leaving_out, naming, slips, tags
from tracer.read.values.columns import Columns, ListColumn, recode
from tracer.read.values.names import in_order
from tracer.read.values.score_classes import renamed_with_their_classes, with_scores
from tracer.read.values.weighing import exact_weights, tallied


def validated(
    columns: Columns, source: Source, class_limit: int | None, sets: Sequence[object] | None = None
) -> Table:
    """The rows may be sets or tags only with `sets`: the names, if any, for unnamed columns."""
    _check_lengths(columns)
    source = holding.decided(columns, source, sets)
    one_each = not (source.multilabel or source.entities)
    for at, column in enumerate(columns.classes):
        slips.refuse_too_many(column.name, column.values, class_limit, are_labels=at == 0)
    are_listed = columns.lines is None and not columns.classes[0].fields  # in no file or matrix
    textual = are_listed and isinstance(next(iter(columns.classes[0].values), 0), str)
    as_spelled = naming.spell(columns, source)
    columns.groups = columns.groups and groups.spelled(columns.groups)
    leaving_out.leave_out_ignored(columns, source)
    as_read = columns.classes[0]
    naming.rename(columns, source)
    if source.map_labels:
        columns.scores = [*renamed_with_their_classes(columns.scores, as_read, columns.classes[0])]
    leaving_out.mark_as_wrong(columns, source)
    if one_each:
        slips.check_before_gaps(columns, source)
    leaving_out.settle_missing(columns, source)
    if not source.verbatim:
        slips.refuse_scores_as_classes(columns.classes)

    if source.entities:
        tags.check(columns, source)

    name_of = naming.one_name_per_class(columns, source)
    wrong = in_order(columns.wrong.intersection(v for c in columns.classes for v in c.values))
    real = dict.fromkeys(name_of.values())
    classes = [*(real if columns.classes[0].fields else in_order(real)), *wrong]
    slips.refuse_too_many("the input", classes, class_limit, are_labels=False, spellings=1)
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
        weights=columns.weights and exact_weights(columns, columns.weights),
        codes=as_spelled,
        groups=columns.groups and groups.named_groups(columns, columns.groups, source),
        models=tuple(_models(columns, predictions)),
        labelled=len({name_of[name] for name in columns.classes[0].values}),
        wrong=tuple(code_of[name] for name in wrong),
        sizes=tuple(side.sizes for side in columns.classes if isinstance(side, ListColumn)),
        tokens=columns.tokens if source.entities else None,
    )
    if not (source.entities or columns.classes[0].fields):
        slips.check_names(columns, table, name_of, source)
    if one_each:
        slips.check_rows(columns, table, source)
    table = tallied(table, columns, source) if columns.tallies and not table.weights else table
    table = replace(table, origin=columns.origin._replace(notes=tuple(columns.notes)))
    if table.models:
        return _with_models_scores(table, columns, textual, source)
    return with_scores(table, columns.scores, textual, source) if columns.scores else table


def _models(columns: Columns, predictions: list[Codes]) -> Iterator[Outputs]:
    said = iter(predictions)
    for name, score_columns in columns.models:
        yield Outputs(name) if score_columns else Outputs(name, next(said))


def _with_models_scores(table: Table, columns: Columns, textual: bool, source: Source) -> Table:
    """A model's columns are matched to the actual classes, whatever the other model predicts."""
    remaining, models = iter(columns.scores), []
    for model, (_, count) in zip(table.models, columns.models):
        own = [*islice(remaining, count)]
        if count == 1:
            model = model._replace(scores=own[0].values)
        elif count > 1:
            actual = tuple(table.classes[code] for code in np.unique(table.labels))
            alone = Table(actual, table.labels, ignore_case=table.ignore_case)
            whose = f"For {quoted(model.name)}"
            try:
                alone = with_scores(alone, own, textual, source)
            except InputError as error:
                raise error.within(whose) from None
            for note in alone.origin.notes:
                table = table.noting(f"{whose}: {note.text}")
            table, codes = table.including(*(alone.classes[code] for code in alone.score_classes))
            model = model._replace(scores=alone.scores, score_classes=tuple(codes))
        models.append(model)
    return replace(table, models=tuple(models))


def _check_lengths(columns: Columns) -> None:
    others = [("prediction", column.rows) for column in columns.classes[1:]]
    others += [("score", len(column.values)) for column in columns.scores]
    if columns.weights:
        others.append(("weight", len(columns.weights.values)))
    if columns.groups:
        others.append(("group", columns.groups.rows))
    for what, length in others:
        if length != len(columns):
            raise InputError(
                f"The lengths differ: {several(len(columns), 'label')} but "
                f"{several(length, what)}. Give one {what} for each label."
            )
    if not len(columns):
        raise InputError("The input is empty. Give at least one row.")
