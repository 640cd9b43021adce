"""One score for each row, for the positive class."""

from dataclasses import replace

import numpy as np

from tracer.errors import InputError
from tracer.phrases import option
from tracer.read.table import Table
from tracer.read.values import slips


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
