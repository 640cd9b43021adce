"""What the scores are: one class's probabilities, every class's, or confidence in a prediction."""

from dataclasses import replace

import numpy as np

from tracer.analysis import about
from tracer.count.selection import asked_for
from tracer.errors import InputError, choice
from tracer.kinds.calibration.analysis import Calibration
from tracer.kinds.calibration.penalties import ClassScores, Penalties
from tracer.measure.rounding import score_text
from tracer.numbers import Floats, Mask
from tracer.options.settings import Options
from tracer.phrases import option, quoted, several
from tracer.read.examples import opened
from tracer.read.rows import read_table
from tracer.read.table import Table, ask_for_positive
from tracer.read.values.score_classes import is_1_but_for_rounding
from tracer.read.values.scoring import scored


def analyse_calibration(options: Options) -> Calibration:
    source, story = opened(options.source)
    table = read_table(source, True, story)
    asked_for(options.steps, len(table))
    if len(table.real) > 2 and table.scores is not None:
        has_no_positive = options.positive is None and table.evident_positive is None
        if table.scores.ndim > 1 and (has_no_positive or options.confidence):
            return _of_every_class(table, table.scores, options)
        if options.confidence:
            return _of_confidence(table, table.scores, options)
        if has_no_positive and table.predictions is not None:
            no_class = choice("The scores are confidence in the predicted class", confidence=True)
            raise ask_for_positive("A single column of scores", table.real, others=[no_class])
    return _of_one_class(table, options)


def _of_one_class(table: Table, options: Options) -> Calibration:
    positive = options.positive
    if positive is None and table.evident_positive is None and len(table.score_classes) == 2:
        positive = table.classes[table.score_classes[-1]]
        table = table.noting(
            f"Took {quoted(positive)}, the class of the second score column, as positive. Either "
            f"class gives the same log loss and Brier score. To choose, give {option('positive')}."
        )
    table, code = table.with_positive(positive, "Calibration")
    table = scored(table, code, options)
    scores = table.scores_for(code)
    _refuse_what_is_no_probability(table, scores)
    return Calibration(
        **about(table, options),
        positive=table.classes[code],
        negative=table.negative(code),
        table=table,
        penalties=_penalties(table, table.labels == code, scores, options),
    )


def _of_every_class(table: Table, scores: Floats, options: Options) -> Calibration:
    _refuse_what_is_no_probability(table, scores)
    classes = np.array(table.score_classes)
    predictions, highest = classes[scores.argmax(axis=1)], scores.max(axis=1)
    if table.predictions is not None and (other := int((table.predictions != predictions).sum())):
        table = table.noting(
            "Took the class with the highest score as each row's prediction. The given prediction "
            f"differs in {several(other, 'row')}."
        )
    table = replace(table, predictions=predictions)
    if options.confidence:
        return _of_confidence(replace(table, scores=highest, score_classes=()), highest, options)
    _ask_unless_they_add_up(table, scores, options)
    column_of = np.zeros(len(table.classes), np.intp)
    column_of[classes] = range(len(classes))
    found = _penalties(table, table.labels == predictions, highest, options)
    found = replace(found, by_class=ClassScores(scores, column_of[table.labels]))
    return Calibration(**about(table, options), table=table, penalties=found)


def _of_confidence(table: Table, scores: Floats, options: Options) -> Calibration:
    if table.predictions is None:
        raise InputError(
            f"{option('confidence', True)} needs each row's predicted class. Give "
            f"{option('predictions')} or {option('prediction_column')} beside the scores.",
            "confidence",
        )
    _refuse_what_is_no_probability(table, scores)
    if options.positive is not None:
        table = table.noting(
            f"Did not use {option('positive')}. With three or more classes, confidence is judged "
            "over all the classes together."
        )
    found = _penalties(table, table.labels == table.predictions, scores, options)
    return Calibration(**about(table, options), table=table, penalties=found)


def _penalties(table: Table, actual: Mask, scores: Floats, options: Options) -> Penalties:
    weights = table.weights.floats() if table.weights else None
    return Penalties(actual, scores, options.bins, weights)


def _place(table: Table, at: int) -> str:
    return f"index {at}" if table.lines is None else f"{table.origin.unit} {table.lines[at]}"


def _refuse_what_is_no_probability(table: Table, scores: Floats) -> None:
    if scores.min() < 0 or scores.max() > 1:
        first = tuple(np.argwhere((scores < 0) | (scores > 1))[0])
        cure = "softmax" if scores.ndim > 1 else "a sigmoid"
        raise InputError(
            f"The score at {_place(table, first[0])} is {score_text(scores[first])}, and a "
            f"probability lies from 0 to 1. Put logits through {cure} first, or divide "
            "percentages by 100.",
            "scores",
        )


def _ask_unless_they_add_up(table: Table, scores: Floats, options: Options) -> None:
    sums = scores.sum(axis=1)
    fits = is_1_but_for_rounding(sums, scores.shape[1])
    if not fits.all():
        at = int(fits.argmin())
        options.source.ask(
            f"The scores at {_place(table, at)} add up to {sums[at]:.4g}, but the probabilities "
            "of all the classes add up to 1.",
            "Are these scores the probabilities of the classes?",
            stands=("scores", "Use the scores as they are"),
            more="If not, divide each row's scores by their sum. Or judge one class at a time, "
            f"with {option('positive')}.",
        )
