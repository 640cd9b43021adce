"""The swap test: McNemar's coin, asked of any metric. It is the paired permutation test.

With one positive class, only two numbers matter: how many of the differing positive rows the first
model finds, and how many of the differing negative rows it flags. Each has binomial weights.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from tracer.count.cells import Counts, by_cell
from tracer.measure.chance import EXACT_TOSSES, chance_of
from tracer.measure.formula import NEGLIGIBLE
from tracer.measure.metric import Metric
from tracer.measure.results import Convention, along, measure
from tracer.numbers import Codes, Floats, Mask

_DEVIATIONS = 8  # of many tosses, the outcomes within so many standard deviations are added up
_LEFT_OUT = Fraction(3, 10**15)  # the most that the other outcomes can weigh
_AT_ONCE = 500_000  # outcomes


def _likely(tosses: int) -> Codes:
    reach = tosses if tosses <= EXACT_TOSSES else math.ceil(_DEVIATIONS * math.sqrt(tosses) / 2) + 1
    return np.arange(max(0, tosses // 2 - reach), min(tosses, tosses // 2 + reach) + 1)


def _chances(tosses: int, heads: Codes) -> Floats:
    return np.array([chance_of(tosses, each) for each in heads.tolist()])


@dataclass(frozen=True)
class Swaps:
    metric: Metric
    convention: Convention
    first: Counts
    real: tuple[int, int]  # of the differing positives and negatives, those that the first flags
    differing: tuple[int, int]

    def tables(self, found: Any, flagged: Any) -> list[tuple[Any, ...]]:
        """Each model's counts, if the first flags so many of the differing rows."""
        tp, fp, fn, tn = self.first
        both = (found, flagged), (self.differing[0] - found, self.differing[1] - flagged)
        more = ((a - self.real[0], b - self.real[1]) for a, b in both)
        return [(tp + a, fp + b, fn - a, tn - b) for a, b in more]

    def _exactly(self, counts: Counts) -> Fraction | None:
        try:
            return Fraction(self.metric.in_cells.evaluate(by_cell(Counts(*map(Fraction, counts)))))
        except ZeroDivisionError:
            return measure(self.metric, counts, self.convention).exact

    def change(self, found: int, flagged: int) -> Fraction | None:
        old, new = (self._exactly(Counts(*each)) for each in self.tables(found, flagged))
        return None if old is None or new is None else new - old

    @property
    def is_finite(self) -> bool:
        """A denominator is a sum of cells, so it is empty at a corner if it is anywhere."""
        corners = product(*((0, size) for size in self.differing))
        return all(self.change(*corner) is not None for corner in corners)

    @cached_property
    def observed(self) -> Fraction:
        return self.change(*self.real) or Fraction()

    def outcomes(self, found: Codes, flagged: Codes) -> tuple[Floats, Mask]:
        """Each outcome's change, and whether it is as large as the real one, either way.

        Floating point settles most. Those that it cannot tell from a tie are worked exactly.
        """
        grid = np.meshgrid(found.astype(float), flagged.astype(float), indexing="ij")
        old, new = (
            np.broadcast_to(along(self.metric, t), grid[0].shape) for t in self.tables(*grid)
        )
        size = abs(self.observed)
        with np.errstate(invalid="ignore"):
            changes = new - old
            gaps = np.abs(changes) - float(size)
            is_far = gaps >= 0
            doubtful = ~(np.abs(gaps) > 1e-11 * (1 + np.abs(old) + np.abs(new)))
        for a, b in np.argwhere(doubtful).tolist() if size else ():
            exact = self.change(int(found[a]), int(flagged[b])) or Fraction()
            changes[a, b], is_far[a, b] = exact, abs(exact) >= size - NEGLIGIBLE
        return changes, is_far if size else np.ones_like(is_far)

    @cached_property
    def p(self) -> Fraction:
        """A fraction up to 1,000 differing rows, and added in floating point beyond."""
        if abs(self.observed) <= NEGLIGIBLE:
            return Fraction(1)
        found, flagged = map(_likely, self.differing)
        if sum(self.differing) <= EXACT_TOSSES:
            ways = [
                np.array([math.comb(n, k) for k in range(n + 1)], object) for n in self.differing
            ]
            far = self.outcomes(found, flagged)[1]
            top = sum(each * ways[1][row].sum() for each, row in zip(ways[0], far))
            return Fraction(int(top), 2 ** sum(self.differing))
        across = _chances(self.differing[1], flagged)
        parts = np.array_split(found, min(len(found), len(found) * len(flagged) // _AT_ONCE + 1))
        weights = (
            _chances(self.differing[0], part) @ self.outcomes(part, flagged)[1] for part in parts
        )
        return min(
            max(Fraction(float(sum(each @ across for each in weights))), _LEFT_OUT), Fraction(1)
        )

    def sampled(self) -> tuple[Floats, Floats, Mask]:
        """The changes, chances and tails of enough outcomes to draw."""
        every = map(_likely, self.differing)
        found, flagged = (each[:: len(each) // 300 + 1] for each in every)
        chances = np.outer(*(_chances(*pair) for pair in zip(self.differing, (found, flagged))))
        changes, is_far = self.outcomes(found, flagged)
        return np.nan_to_num(changes).ravel(), chances.ravel(), is_far.ravel()
