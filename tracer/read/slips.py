"""The classic slips in an input, and what to say about each."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import islice

import numpy as np

from tracer.errors import InputError, Note
from tracer.phrases import listed, quoted
from tracer.read.columns import ClassColumn, Floats, Mask
from tracer.read.names import (
    evident_pair,
    is_absent,
    is_fractional,
    is_number,
    score_text,
    spelling,
)

_AS_SCORES = "Pass scores with --scores or --score-column, and cut them with --threshold."


def refuse_too_many(
    name: str, values: Collection[object], limit: int | None, spellings: int = 1
) -> None:
    """Raw values may have a few `spellings` per class. Only a sample of them is looked at."""
    if limit is None or len(values) <= spellings * limit:
        return
    names = set(map(spelling, islice(values, spellings * limit + 1))) - {""}
    if len(names) <= limit:
        return
    if scores := sorted(filter(is_fractional, names)):
        raise InputError(
            f"The values in {name} look like scores, such as {quoted(scores[0])}. {_AS_SCORES}"
        )
    raise InputError(
        f"There are more than the limit of {limit:,} classes in {name}. If they really are "
        "classes and not ids, classification_metrics() in Python takes any number."
    )


def refuse_scores_as_classes(columns: Sequence[ClassColumn]) -> None:
    """Numbers such as 2.5 are classes only where labels and predictions mostly share them."""
    labels, *rest = ({v for v in map(str, c.values) if is_fractional(v)} for c in columns)
    predictions = rest[0] if rest else set()
    if 2 * len(labels & predictions) >= len(predictions) > 0:
        return
    if predictions:
        raise InputError(
            f"The values in {columns[1].name} look like scores, such as "
            f"{quoted(min(predictions - labels))}, not classes. {_AS_SCORES}"
        )
    if labels:
        raise InputError(
            f"The values in {columns[0].name} look like scores, such as {quoted(min(labels))}. "
            "Labels are the true classes: check that the inputs are not swapped."
        )


def about_classes(sides: list[set[str]]) -> list[Note]:
    """Notes on the classes of the labels and, if there are any, of the predictions."""
    classes = sorted(set.union(*sides))
    notes = []
    names = [name for name in classes if not is_number(name)]
    if twins := _twins(names, str.casefold):
        text = f"Some classes differ only in letter case, such as {listed(twins)}."
        notes.append(Note(f"{text} They are kept apart; --ignore-case merges them.", True))
    if twins := _twins(names, _as_read):
        text = f"The classes {listed(twins)} look alike, but are kept apart."
        notes.append(Note(f"{text} If they are one class, spell it one way.", True))
    if len(names) == 1 and len(classes) > 2:
        text = f"Every class is a number except {listed(names)}, which is counted as a class too."
        notes.append(Note(f"{text} If it is a slip, correct it.", True))
    if absent := list(filter(is_absent, names)):
        text = f"Counted {listed(absent)} among the classes."
        notes.append(Note(f"{text} If it marks a gap, empty those cells and use --drop-missing."))
    if len(sides) == 2 and not sides[0] & sides[1] and not evident_pair(classes):
        text = (
            f"The labels ({listed(sorted(sides[0]), 3)}) and the predictions "
            f"({listed(sorted(sides[1]), 3)}) have no class in common, so no row can match. "
            "Check that both use the same names."
        )
        notes.append(Note(text, True))
    return notes


def _twins(names: list[str], key: Callable[[str], str]) -> list[str]:
    """The first names that share a key."""
    groups = defaultdict(list)
    for name in names:
        groups[key(name)].append(name)
    return next((group for group in groups.values() if len(group) > 1), [])


def _as_read(name: str) -> str:
    """A name without what the eye passes over: width, unseen characters, a full stop."""
    seen = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", name)))
    return " ".join(seen.split()).removesuffix(".")


def about_scores(scores: Floats, predicted: Mask | None, default_threshold: bool) -> list[Note]:
    """Warnings on the positive class's scores. `predicted` marks the rows predicted positive."""
    low, high = scores.min(), scores.max()
    ends = f"{score_text(low)} and {score_text(high)}"
    if low < high and (low, high) in ((0, 1), (-1, 1)) and np.isin(scores, (low, high)).all():
        text = (
            f"The scores have only two values, {ends}, so they look like hard labels. "
            "Give the scores from before the threshold, or pass these with --predictions."
        )
    elif default_threshold and (low < 0 or high > 1):
        text = (
            f"The scores lie between {ends}, outside 0 to 1, and were not rescaled. The "
            "threshold is still 0.5; if they are logits, use --threshold 0"
        )
        text += ", and if percentages, --threshold 50." if low >= 0 and high <= 100 else "."
    elif predicted is not None and low >= 0.5 and high <= 1 and _overlap(scores, predicted):
        text = (
            "Every score is at least 0.5 although both classes are predicted, so they look like "
            "confidence in the predicted class. --confidence uses 1 - score for the rows "
            "predicted negative."
        )
    else:
        return []
    return [Note(text, True)]


def _overlap(scores: Floats, predicted: Mask) -> bool:
    """Whether no threshold on these scores could have made these predictions."""
    mixed = predicted.any() and not predicted.all()
    return bool(mixed and scores[~predicted].max() >= scores[predicted].min())
