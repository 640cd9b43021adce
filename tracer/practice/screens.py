"""Generator 1's topic `screening`: a test's rates, and a population that keeps the counts whole.

A seed is stored data, so nothing here may change: not a story, a range, nor the order of draws.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from tracer.practice.generator import VERSION, Dice

_APART = 0.0201  # no wrong formula may come this close to PPV
_STORIES = (
    ("Clinic screening", "A quick blood test looks for an infection.", "ill"),
    ("Workplace check", "A swab test looks for a virus.", "ill"),
    ("Factory scan", "An X-ray looks for cracks in castings.", "cracked"),
    ("Customs check", "A scanner looks for parcels with banned goods.", "banned"),
)


class Screen(NamedTuple):
    number: int
    title: str
    story: str
    rates: dict[str, str]
    population: int
    positive: str


def screens(seed: int) -> Iterator[Screen]:
    """Variants 1, 2, 3 and on. Each redraws until its rates are diagnostic and new."""
    used = set()
    for number in count(1):
        dice = Dice(f"{VERSION} screening {seed} {number}")
        while True:
            drawn = 70 + dice.below(30), 70 + dice.below(29), 1 + dice.below(20)
            if drawn not in used and _is_diagnostic(*(percent / 100 for percent in drawn)):
                break
        used.add(drawn)
        title, story, positive = _STORIES[dice.below(len(_STORIES))]
        names = "sensitivity", "specificity", "prevalence"
        rates = {name: f"{percent}%" for name, percent in zip(names, drawn)}
        yield Screen(number, title, story, rates, 10_000, positive)


def _is_diagnostic(found: float, cleared: float, ill: float) -> bool:
    tp, fp, tn = ill * found, (1 - ill) * (1 - cleared), (1 - ill) * cleared
    ppv, npv = tp / (tp + fp), tn / (tn + ill - tp)
    wrong = found, cleared, found / (found + 1 - cleared), tp, 1 - ppv, tp + tn, npv
    return found != cleared and all(abs(ppv - value) > _APART for value in wrong)
