"""Generator 1's topic `backwards`: four facts that one table of whole numbers fits.

A seed is stored data, so nothing here may change: not a story, a range, nor the order of draws.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from tracer.practice.generator import VERSION, Dice

_STORIES = (
    ("Spam filter", "A report on a mail filter gives only these facts.", "spam"),
    ("Card payments", "A report on a bank's fraud model gives only these facts.", "fraud"),
    ("Factory line", "A report on a camera that finds faults gives only these facts.", "faulty"),
    ("Fruit picker", "A report on a robot that picks plums gives only these facts.", "ripe"),
)
_RANGES = ((12, 110), (3, 45), (3, 45), (30, 300))  # for each cell, its least and its span
# In each, one fact at a time gives the next count.
_PATTERNS = (
    ("FN", "TN", "recall", "precision"),
    ("total", "actual positives", "recall", "precision"),
    ("TP", "recall", "precision", "total"),
    ("predicted positives", "predicted negatives", "precision", "NPV"),
    ("total", "prevalence", "recall", "accuracy"),
    ("FP", "precision", "specificity", "errors"),
    ("total", "predicted positives", "precision", "accuracy"),
)


class Puzzle(NamedTuple):
    number: int
    title: str
    story: str
    given: dict[str, str]
    positive: str


def puzzles(seed: int) -> Iterator[Puzzle]:
    """Variants 1, 2, 3 and on. Each redraws until its cells differ and its rates are exact."""
    used = set()
    for number in count(1):
        dice = Dice(f"{VERSION} backwards {seed} {number}")
        pattern = _PATTERNS[dice.below(len(_PATTERNS))]
        while True:
            cells = tuple(least + dice.below(span) for least, span in _RANGES)
            every = _facts(*cells)
            tp, fp, fn, tn = cells
            apart = len({*cells, tp + fp, tp + fn, tn + fp, tn + fn, fp + fn, tp + tn}) == 10
            exact = all(100 * every[name][0] % every[name][1] == 0 for name in pattern)
            if apart and exact and cells not in used:
                break
        used.add(cells)
        title, story, positive = _STORIES[dice.below(len(_STORIES))]
        given = {name: f"{every[name][0] / every[name][1]:g}" for name in pattern}
        yield Puzzle(number, title, story, given, positive)


def _facts(tp: int, fp: int, fn: int, tn: int) -> dict[str, tuple[int, int]]:
    everyone = tp + fp + fn + tn
    counts = {
        "TP": tp, "FP": fp, "FN": fn, "TN": tn, "total": everyone, "errors": fp + fn,
        "actual positives": tp + fn, "predicted positives": tp + fp, "predicted negatives": tn + fn,
    }  # fmt: skip
    return {name: (n, 1) for name, n in counts.items()} | {
        "recall": (tp, tp + fn),
        "precision": (tp, tp + fp),
        "specificity": (tn, tn + fp),
        "NPV": (tn, tn + fn),
        "accuracy": (tp + tn, everyone),
        "prevalence": (tp + fn, everyone),
    }
