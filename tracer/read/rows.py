"""The one way in for rows: whichever input was given becomes a table."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from tracer import limits
from tracer.errors import InputError
from tracer.options.source import SUMMARIES, Source
from tracer.phrases import option
from tracer.read.files.reader import read_file, read_frame
from tracer.read.files.roles import Needs
from tracer.read.files.truth import with_truth
from tracer.read.origin import Origin
from tracer.read.summaries.mistaken import what_it_holds
from tracer.read.table import Table
from tracer.read.values import slips
from tracer.read.values.arrays import class_column, from_lists, score_column
from tracer.read.values.columns import Columns
from tracer.read.values.validate import validated

_FEW = 100  # rows; a file with more is no printout


def read_table(
    source: Source,
    need_scores: bool = False,
    story: Origin | None = None,
    class_limit: int | None = limits.CLASSES,
) -> Table:
    """`story` is what a built-in example says of itself, in place of its file's name and lines."""
    if source.inputs[0] in SUMMARIES:
        raise InputError(
            f"This needs rows with scores, and {option(source.inputs[0])} has none. "
            f"Give a file, or {option('labels')} and {option('scores')}."
        )
    try:
        table = _read(source, need_scores, story, class_limit)
    except InputError as error:
        if error.option != "encoding" and (summary := what_it_holds(source)):
            raise InputError(f"{Path(source.file or '').name}: {summary}") from None
        raise
    if len(table) <= _FEW and not (story or source.verbatim) and (summary := what_it_holds(source)):
        return table.noting(summary, True)
    return table


def _read(
    source: Source, need_scores: bool, story: Origin | None, class_limit: int | None
) -> Table:
    if source.file is None and not source.is_frame:
        columns = from_lists(source, need_scores)
    elif source.truth is not None:
        columns = with_truth(source, lambda needs: _columns(source, needs), need_scores)
    else:
        columns = _columns(source, Needs(scores=need_scores))
    if source.sample_weight is not None:
        columns.weights = score_column(source.sample_weight, "weights")
    if source.by is not None and source.group_column is None:
        columns.groups = class_column(source.by, "groups", columns.notes)
    if story:
        columns.origin, columns.notes, columns.lines = story, [], None
    return validated(columns, source, class_limit)


def _columns(source: Source, needs: Needs) -> Columns:
    return (
        read_frame(source, needs) if source.file is None else read_file(source.file, source, needs)
    )


def scored(table: Table, positive: int, confidence: bool, default_threshold: bool = False) -> Table:
    """The table with one score per row, for the positive class, and warnings of any slip."""
    scores = table.scores_for(positive)
    predicted = None if table.predictions is None else table.predictions == positive
    if confidence:
        if predicted is None or len(table.classes) > 2 or scores.min() < 0 or scores.max() > 1:
            raise InputError(
                f"{option('confidence', True)} needs two classes, scores from 0 to 1, and each "
                f"row's predicted class. Give {option('predictions')} or "
                f"{option('prediction_column')} beside the scores.",
                "confidence",
            )
        # Rounded so that 1 - 0.9 ties with 0.1, as it does on paper.
        flipped = np.round(1 - scores, np.finfo(scores.dtype).precision)
        scores, predicted = np.where(predicted, scores, flipped), None
        table = table.noting("Converted confidence: rows predicted negative now score 1 - score.")
    if table.score_classes and positive not in table.score_classes:
        table = table.noting(
            "The score column is named after a class that is not the positive one, so high "
            f"scores may mean negative. Check {option('positive')} and {option('score_column')}.",
            True,
        )
    actual, compared = table.labels == positive, bool(table.models)
    for note in slips.about_scores(scores, actual, predicted, default_threshold, compared):
        table = table.noting(*note)
    return replace(table, scores=scores, score_classes=())
