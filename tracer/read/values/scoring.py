"""One score for each row, for the positive class."""

import math
import re
from dataclasses import replace

import numpy as np

from tracer.errors import InputError, InputQuestion, choice
from tracer.numbers import Floats, Mask
from tracer.options.settings import Options
from tracer.options.source import Source
from tracer.phrases import option, quoted
from tracer.read.table import Table
from tracer.read.values.names import plain

_RANK = re.compile(r".*(rank(s|ing)?|position)")


def check_default_threshold(scores: Floats, source: Source) -> None:
    """Scores outside 0 to 1 need a threshold, unless each likely one predicts the same."""
    low, high = scores.min(), scores.max()
    if not source.guesses or (low > -1e-6 and high < 1 + 1e-6):
        return
    likely: dict[float, str] = {}
    if low >= 0 and high <= 100:
        likely[50] = "They are percentages"
    if low < 0 or high < 20:
        likely[0] = "They are logits"
    likely[0.5] = "Keep the threshold of 0.5"
    if len(likely) == 1 or ((scores >= min(likely)) & (scores <= max(likely))).any():
        raise InputQuestion(
            f"The scores lie between {low:g} and {high:g}, but the default threshold of 0.5 is "
            "for scores from 0 to 1.",
            "Which threshold do you want?",
            [choice(text, threshold=threshold) for threshold, text in likely.items()],
            f"You can give any number with {option('threshold')}.",
            "threshold",
        )


def scored(table: Table, positive: int, options: Options, default_threshold: bool = False) -> Table:
    """The table with one score per row, which is higher for the positive class."""
    scores, source = table.scores_for(positive), options.source
    if options.confidence:
        scores = _from_confidence(table, positive, scores)
        now = f"{_certainty(scores)} - score"
        table = table.noting(f"Converted confidence: rows predicted negative now score {now}.")
    elif source.assumes("ranks"):
        highest = max((options.threshold or 0, *options.at_thresholds))
        if default_threshold or options.thresholds or highest > 0:
            raise InputError(
                "Each rank gets a minus sign, so the threshold needs one too. To predict ranks 1 "
                f"to 3 as positive, give {option('threshold', -3)}.",
                "threshold",
            )
        scores = 0 - scores
        table = table.noting("Gave each rank a minus sign, so the best rank has the highest score.")
    elif source.assumes("other-class"):
        scores = _opposite(scores)
        table = table.noting("Reversed the scores, so a high score now means the positive class.")
    else:
        _check_for_ranks(table, scores, source)
        _check_for_confidence(table, positive, scores, source)
        _check_for_the_other_class(table, positive, scores, source)
    if default_threshold:
        check_default_threshold(scores, source)
    if remark := _remark(scores, table.labels == positive):
        table = table.noting(remark)
    return replace(table, scores=scores, score_classes=())


def _certainty(scores: Floats) -> int:
    """The score of a certain row: 1 for probabilities, 100 for percentages, and 0 for neither."""
    if scores.min() < 0 or scores.max() > 100:
        return 0
    return 1 if scores.max() <= 1 else 100


def _opposite(scores: Floats) -> Floats:
    """The other class's scores. Rounded so that 1 - 0.9 ties with 0.1, as it does on paper."""
    top = _certainty(scores)
    places = np.finfo(scores.dtype).precision - (2 if top == 100 else 0)
    return np.round(top - scores, places) if top else 0 - scores


def _from_confidence(table: Table, positive: int, scores: Floats) -> Floats:
    is_a_share = _certainty(scores) == 1 or (_certainty(scores) == 100 and scores.min() >= 50)
    if table.predictions is None or len(table.classes) > 2 or not is_a_share:
        raise InputError(
            f"{option('confidence', True)} needs two classes, scores from 0 to 1, and each "
            f"row's predicted class. Give {option('predictions')} or "
            f"{option('prediction_column')} beside the scores.",
            "confidence",
        )
    return np.where(table.predictions == positive, scores, _opposite(scores))


def _check_for_ranks(table: Table, scores: Floats, source: Source) -> None:
    if _RANK.fullmatch(plain(table.score_header)) and scores.min() >= 0 and scores.max() > 1:
        source.ask(
            f"The scores come from the column {quoted(table.score_header)}.",
            "Is a lower number better?",
            choice("They are ranks, so a lower number is better", assume="ranks"),
            stands=("scores", "They are scores, so a higher number is better"),
        )


def _check_for_confidence(table: Table, positive: int, scores: Floats, source: Source) -> None:
    """Confidence in the predicted class is never below an equal share for each class."""
    top, classes = _certainty(scores), len(table.real)
    if table.predictions is None or table.score_classes or not top:
        return
    predicted = table.predictions == positive
    highest = scores[~predicted].max(initial=0)
    is_named = "conf" in plain(table.score_header)
    fits = scores.min() >= top / max(classes, 2) and highest > top / 2
    no_threshold_fits = highest >= scores[predicted].min() if predicted.any() else len(scores) > 9
    if (fits and (no_threshold_fits or is_named)) or (is_named and classes > 2 and highest):
        name = quoted(table.classes[positive])
        source.ask(
            f"A row that is not predicted {name} has a score of {highest:g}, and no score is "
            f"below {scores.min():g}.",
            f"Is each score the confidence in the predicted class, and not a score for {name}?",
            choice("They are confidence in the predicted class", confidence=True),
            stands=("scores", f"They are scores for {name}"),
            more=f"Confidence cannot judge {name} alone. For that, give a column of scores for it."
            if classes > 2
            else "",
        )


def _check_for_the_other_class(table: Table, positive: int, scores: Floats, source: Source) -> None:
    name = quoted(table.classes[positive])
    if table.score_classes and positive not in table.score_classes:
        other = quoted(table.classes[table.score_classes[0]])
        evidence = f"The score column is named after {other}, but the positive class is {name}."
    elif table.predictions is not None and _are_lowest(scores, table.predictions == positive):
        evidence = f"The rows that are predicted {name} have the lowest scores."
    else:
        return
    reverse = choice("They are for the other class, so reverse them", assume="other-class")
    source.ask(
        evidence,
        "Which class are the scores for?",
        *([reverse] if len(table.real) == 2 else []),
        stands=("scores", f"They are scores for {name}"),
        more=f"To use another column, give {option('score_column')}." if table.score_header else "",
    )


def _are_lowest(scores: Floats, rows: Mask) -> bool:
    """Whether these rows score below all the others, and there are too many for it to be chance."""
    count = int(rows.sum())
    orders = math.comb(len(rows), min(count, len(rows) - count, 10))
    return orders > 200 and bool(scores[rows].max() < scores[~rows].min())


def _remark(scores: Floats, actual: Mask) -> str:
    low, high = scores.min(), scores.max()
    if (low, high) in ((0, 1), (-1, 1)) and np.isin(scores, (low, high)).all():
        return f"The scores have only two values, {low:g} and {high:g}, like predicted classes."
    if _upside_down(scores, actual):
        return (
            "Negative rows mostly score higher than positive ones. A high score was taken to mean "
            "the positive class."
        )
    return ""


def _upside_down(scores: Floats, actual: Mask) -> bool:
    """Whether under 0.3 of the pairs are in order, among up to 300 rows of each class."""
    sides = (np.flatnonzero(side) for side in (actual, ~actual))
    high, low = (scores[rows[:: len(rows) // 300 + 1]] for rows in sides)
    if min(len(high), len(low)) < 2:
        return False
    return bool(((high[:, None] > low).mean() + (high[:, None] >= low).mean()) / 2 < 0.3)
