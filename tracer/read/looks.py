"""What an input looks like, when that is not rows of classes."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from tracer.numbers import Codes
from tracer.options.metrics import CELL_ALIASES
from tracer.options.not_offered import NOT_OFFERED
from tracer.phrases import option
from tracer.read.values.names import is_fractional, is_number, plain, spelling

_CELLS = {plain(name): cell for cell, names in CELL_ALIASES.items() for name in names}
_TAG = re.compile(r"O|[BIESLU][-_].+")


def of_summary(rows: Sequence[Sequence[object]]) -> str:
    """What to say of a table whose first row or first column names results or counts."""
    firsts = [row[0] for row in rows if row]
    for names in (*rows[:40], firsts):
        words = {plain(name) for name in names[:40]}
        if {"precision", "recall"} <= words and words & {"f1", "f1score", "support"}:
            return (
                "This looks like a classification report. Its results are rounded, so they do not "
                f"give the counts. Give the confusion matrix with {option('matrix')}, or the rows."
            )
        if {"tp", "fp", "fn"} <= {_CELLS.get(word) for word in words}:
            return (
                "This looks like counts of TP, FP, FN and TN. Give them like "
                f"{option('counts', _counts_in(rows) or 'tp=18,fp=7,fn=2,tn=73')}."
            )
    return ""


def _counts_in(rows: Sequence[Sequence[object]]) -> str:
    """The counts as they would be typed, if there is just one of each."""
    filled = [row for row in rows if row]
    pairs = zip(*filled) if len(filled) == 2 else (row[:2] for row in filled if len(row) > 1)
    found = [(_CELLS.get(plain(name)), spelling(count)) for name, count in pairs]
    counts = [f"{cell}={count}" for cell, count in found if cell and is_number(count)]
    return ",".join(counts) if len(counts) in (3, 4) and len({*map(len, filled)}) == 1 else ""


def are_quantities(names: Collection[str]) -> bool:
    """Whether there are many numbers that are not the codes 0, 1, 2 and so on."""
    if len(names) < 6 or not all(map(is_number, names)):
        return False
    numbers = [*map(float, names)]
    return any(map(is_fractional, names)) or max(numbers) - min(numbers) > 2 * len(numbers)


def like_regression(what: str) -> str:
    return (
        f"{what} look like measured numbers, as in regression, and not like classes. "
        f"{NOT_OFFERED['regression']}"
    )


def are_tags(classes: Collection[str]) -> bool:
    tags = len(classes) > 1 and all(map(_TAG.fullmatch, classes))
    return tags and any(name[0] in "BI" for name in classes)


def are_cells(classes: Collection[str]) -> bool:
    return len(classes) > 2 and all(plain(name) in _CELLS for name in classes)


def are_estimates(classes: Sequence[str], labels: Codes, predictions: Codes) -> bool:
    """Whether the predictions are numbers that mostly miss the labels, but come close to them."""
    if not all(map(is_number, classes)) or not (len(classes) > 20 or are_quantities(classes)):
        return False
    step = len(labels) // 5000 + 1
    rows = np.array(classes, float)[np.array([labels[::step], predictions[::step]])]
    actual, said = rows[:, rows[0] != rows[1]]
    with np.errstate(all="ignore"):
        is_large = rows.min() >= 100  # so hardly the code of a class
        if 2 * len(actual) <= len(rows[0]) or len({*(actual - said)}) < (3 if is_large else 5):
            return False
        beyond_chance = 0 if is_large else np.tanh(4 / np.sqrt(len(actual) - 3))  # Fisher's z of 4
        return bool(np.corrcoef(actual, said)[0, 1] > max(0.7, beyond_chance))
