"""Generator 1: the data of worksheets and quizzes, from a topic, a seed and a variant's number.

A seed is stored data, so nothing here may change: not a story, a formula, nor the order of draws.
That is why the formulas to reject are written out here, and not taken from `mistakes.py`. A
different generator goes beside this one, under the next version.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple, TypeVar

VERSION = 1
_APART = 0.0201  # no wrong formula may come this close to the right one

_TWO = (
    ("Spam filter", "A mail filter sorted {n} messages into spam and ham.", "spam", "ham"),
    ("Screening test", "A quick test called each of {n} patients sick or well.", "sick", "well"),
    (
        "Card payments",
        "A bank's model marked {n} payments as fraud or genuine.",
        "fraud",
        "genuine",
    ),
    ("Factory line", "A camera judged {n} parts to be faulty or sound.", "faulty", "sound"),
    ("Fruit picker", "A robot judged {n} plums to be ripe or unripe.", "ripe", "unripe"),
    ("Weather app", "An app forecast {n} days as wet or dry.", "wet", "dry"),
    ("Field guide", "A phone app called {n} mushrooms toxic or edible.", "toxic", "edible"),
)
_THREE = (
    ("Pet photos", "An app named the animal in {n} photos.", "cat", "dog", "rabbit"),
    ("Help desk", "A model routed {n} tickets to three teams.", "billing", "login", "shipping"),
    ("Recycling line", "A sorter judged {n} items by their material.", "glass", "metal", "paper"),
    ("Bird songs", "A recorder named the bird in {n} clips.", "finch", "robin", "wren"),
)

_T = TypeVar("_T")
Pairs = list[tuple[int, int]]  # each row's label and prediction, as places among the classes


class Variant(NamedTuple):
    number: int
    title: str
    story: str
    labels: list[str]
    predictions: list[str]
    positive: str | None
    scores: list[float] | None = None  # at a threshold of 0.5, they give the predictions


class Dice:
    """Every draw comes from random(), the one sequence that Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def below(self, size: int) -> int:
        return int(self._random() * size)

    def shuffled(self, items: Sequence[_T]) -> list[_T]:
        return sorted(items, key=lambda _: self._random())


def variants(topic: str, seed: int) -> Iterator[Variant]:
    """Variants 1, 2, 3 and on. Each redraws until its counts are diagnostic and new."""
    used: set[tuple[tuple[int, int], ...]] = set()
    for number in count(1):
        dice = Dice(f"{VERSION} {topic} {seed} {number}")
        # Diagnostic tables are scarce, so later variants are larger and may show a poor model.
        early = number <= 110
        rows = 14 + (number - 1) % 11 if early else (20, 21, 22, 22, 23, 23, 24, 24)[number % 8]
        while True:
            pairs = _DRAWS[topic](dice, rows)
            table, right = tuple(sorted(pairs)), sum(label == said for label, said in pairs)
            if pairs and table not in used and (2 * right >= rows or not early):
                break
        used.add(table)
        stories = _THREE if topic == "averages" else _TWO
        title, story, *classes = stories[dice.below(len(stories))]
        scores = _scores(dice, pairs) if topic == "thresholds" else None
        pairs = pairs if scores else dice.shuffled(pairs)
        labels, predictions = ([classes[code] for code in side] for side in zip(*pairs))
        positive = None if topic == "averages" else classes[0]
        yield Variant(number, title, story.format(n=rows), labels, predictions, positive, scores)


def _apart(right: float, *wrong: float) -> bool:
    return all(abs(right - value) > _APART for value in wrong)


def _pairs(tp: int, fp: int, fn: int, tn: int) -> Pairs:
    return [(0, 0)] * tp + [(1, 0)] * fp + [(0, 1)] * fn + [(1, 1)] * tn


def _binary(dice: Dice, rows: int) -> Pairs:
    tp, fp, fn = (1 + dice.below(2 * rows // 3) for _ in range(3))
    tn = rows - tp - fp - fn
    if tn < 1 or tp == tn or fp == fn:
        return []
    p, r, f1 = tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)
    accuracy, specificity = (tp + tn) / rows, tn / (tn + fp)
    good = (
        _apart(p, r, tn / (tn + fn), specificity, tp / rows, tp / fp, 1 - p, accuracy)
        and _apart(r, specificity, tp / rows, tp / (tp + tn), tp / fn, 1 - r, accuracy)
        and _apart(f1, 2 * tn / (2 * tn + fp + fn), accuracy, (p + r) / 2, f1 / 2)
    )
    return _pairs(tp, fp, fn, tn) if good else []


def _cells(dice: Dice, rows: int) -> Pairs:
    tp, fp, fn = (1 + dice.below(2 * rows // 3) for _ in range(3))
    tn = rows - tp - fp - fn
    return _pairs(tp, fp, fn, tn) if tn > 0 and tp != tn and fp != fn else []


def _guards(dice: Dice, rows: int) -> Pairs:
    """No TP: nothing called positive, nothing really positive, or every alarm false."""
    fp, fn = 1 + dice.below(rows - 2), 1 + dice.below(rows - 2)
    fp, fn = ((0, fn), (0, fn), (fp, 0), (fp, fn))[dice.below(4)]
    return _pairs(0, fp, fn, rows - fp - fn) if fp + fn < rows and fp != fn else []


def _averages(dice: Dice, rows: int) -> Pairs:
    sizes = [2 + dice.below(rows // 2) for _ in range(2)]
    sizes.append(rows - sum(sizes))
    if sizes[2] < 2:
        return []
    pairs = []
    for label, size in enumerate(sizes):
        right = 1 + dice.below(size)
        first = dice.below(size - right + 1)
        for shift, times in enumerate((right, first, size - right - first)):
            pairs += [(label, (label + shift) % 3)] * times
    tp = [pairs.count((code, code)) for code in range(3)]
    called = [sum(prediction == code for _, prediction in pairs) for code in range(3)]
    each = [(t / c, t / s, 2 * t / (c + s)) for t, c, s in zip(tp, called, sizes)]
    p, r, f1 = ((a + b + c) / 3 for a, b, c in zip(*each))
    wp, _, wf1 = ((a * sizes[0] + b * sizes[1] + c * sizes[2]) / rows for a, b, c in zip(*each))
    micro = sum(tp) / rows
    good = (
        _apart(micro, f1, wf1, r)
        and _apart(r, p)
        and _apart(f1, wf1, 2 * p * r / (p + r), (p + r) / 2)
        and _apart(wp, micro, p)
    )
    return pairs if good else []


def _ranked(dice: Dice, rows: int) -> Pairs:
    """The rows from the highest score down, in an order whose ROC AUC is diagnostic too."""
    pairs = _binary(dice, rows)
    if not pairs:
        return []
    ranked = sorted(dice.shuffled(pairs), key=lambda pair: pair[1])
    positives = sum(label == 0 for label, _ in pairs)
    negatives = rows - positives
    found, right, ap = 0, 0, 0.0
    for place, (label, _) in enumerate(ranked, 1):
        found += label == 0
        right += found * label
        ap += (label == 0) * found / place / positives
    auc = right / (positives * negatives)
    hard = (pairs.count((0, 0)) / positives + pairs.count((1, 1)) / negatives) / 2
    return ranked if _apart(auc, hard, 1 - auc, ap) else []


def _scores(dice: Dice, ranked: Pairs) -> list[float]:
    """Distinct and falling, and above 0.5 for just the rows that are called positive."""
    above = sum(said == 0 for _, said in ranked)
    scores = dice.shuffled(range(51, 100))[:above]
    scores += dice.shuffled(range(1, 50))[: len(ranked) - above]
    return [score / 100 for score in sorted(scores, reverse=True)]


_DRAWS: dict[str, Callable[[Dice, int], Pairs]] = {
    "cells": _cells,
    "binary": _binary,
    "guards": _guards,
    "averages": _averages,
    "thresholds": _ranked,
}
