"""Rows of labels become two sets each: the actual labels, and the predicted ones."""

import numpy as np

from tracer.count.thresholds import Cut
from tracer.errors import InputError
from tracer.kinds.sets.members import Members
from tracer.kinds.sets.rows import SetRows, reported
from tracer.numbers import Codes
from tracer.options.settings import Options
from tracer.phrases import option
from tracer.read.table import Table
from tracer.read.values.scoring import check_default_threshold

Side = tuple[Codes, Codes]  # each member's row, and its class


def of_labels(table: Table, options: Options) -> SetRows:
    owners = [np.repeat(np.arange(len(table), dtype=np.int64), sizes) for sizes in table.sizes]
    actual, cut = (owners[0], table.labels), None
    if table.scores is not None and (table.predictions is None or options.threshold is not None):
        said, cut = _above_the_threshold(table, options)
    else:
        options.refuse(["threshold"], "The predictions are sets, and not scores")
        said = _without_wrong_rows(table, (owners[1], table.predicted))
    table, classes, places = reported(table, options.classes)

    def keys(rows: Codes, codes: Codes) -> Codes:
        every = (rows * len(classes) + places[codes])[places[codes] >= 0]
        return every if (np.diff(every) > 0).all() else np.unique(every)

    members = Members(keys(*actual), keys(*said), len(table), len(classes), weights=table.weights)
    return SetRows(classes, members, table, cut)


def _above_the_threshold(table: Table, options: Options) -> tuple[Side, Cut]:
    assert table.scores is not None  # the caller has looked
    scores = table.scores.reshape(len(table), -1)
    if len(table.score_classes) < max(len(table.real), 1):
        raise InputError(
            f"Sets need a score for each label. Name each column after its label, or repeat "
            f"{option('score_column')}.",
            "scores",
        )
    if options.threshold is None:
        check_default_threshold(scores, options.source)
    threshold = scores.dtype.type(0.5 if options.threshold is None else options.threshold)
    cut = Cut("", threshold, options.inclusive)
    rows, columns = np.divmod(np.flatnonzero(cut.passes(scores)), scores.shape[1])
    return (rows.astype(np.int64), np.array(table.score_classes)[columns]), cut


def _without_wrong_rows(table: Table, said: Side) -> Side:
    """A row that counts as wrong predicts nothing, so each of its labels is an FN."""
    if not table.wrong:
        return said
    rows, codes = said
    wrong = rows[np.isin(codes, table.wrong)]
    if not table.sizes[0][wrong].all():
        raise InputError(
            "A row that should count as wrong has no actual label, so it has no FN to count. "
            f"Leave such rows out with {option('ignore_prediction')}.",
            "wrong_prediction",
        )
    kept = ~np.isin(rows, wrong)
    return rows[kept], codes[kept]
