"""The evaluator of probabilities: each row's two penalties and its bin, and their running sums."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracer.count.cells import CLOSE, hold_each
from tracer.count.selection import and_the_last
from tracer.numbers import Codes, Floats, Mask


def squared_error(given: Floats) -> Floats:
    """`given` is the probability that was given to what really happened."""
    return (1 - given) ** 2


def surprise(given: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return 0.0 - np.log(given)


class PenaltyStep(NamedTuple):
    at: int
    squares: float  # the sums so far
    logs: float
    weight: float
    rows: Floats  # in each bin so far
    positives: Floats


class ClassScores(NamedTuple):
    scores: Floats  # a column for each class
    labels: Codes  # the column of each row's actual class

    def part(self, rows: slice) -> "ClassScores":
        return ClassScores(self.scores[rows], self.labels[rows])

    @property
    def given(self) -> Floats:
        return self.scores[np.arange(len(self.labels)), self.labels].astype(float)

    @property
    def errors(self) -> Floats:
        """Each row's squared errors, added over the classes."""
        misses = self.scores.astype(float)
        misses[np.arange(len(self.labels)), self.labels] -= 1
        errors: Floats = np.einsum("ij,ij->i", misses, misses)
        return errors


@dataclass(frozen=True)
class Penalties:
    """The bins judge `scores` against `actual`. So do the penalties, unless there is `by_class`."""

    actual: Mask
    scores: Floats
    bins: int
    weights: Floats | None = None
    by_class: ClassScores | None = None

    def part(self, rows: slice) -> "Penalties":
        """These rows alone, with nothing yet worked out."""
        weights = None if self.weights is None else self.weights[rows]
        by_class = self.by_class and self.by_class.part(rows)
        return Penalties(self.actual[rows], self.scores[rows], self.bins, weights, by_class)

    @cached_property
    def given(self) -> Floats:
        if self.by_class:
            return self.by_class.given
        scores = self.scores.astype(float, copy=False)
        given: Floats = np.abs(~self.actual - scores)
        return given

    @property
    def errors(self) -> Floats:
        return self.by_class.errors if self.by_class else squared_error(self.given)

    @property
    def least(self) -> float:
        """How near scikit-learn lets a probability come to 0 or 1."""
        return float(np.finfo(self.scores.dtype).eps)

    def clipped_surprise(self, given: Floats) -> Floats:
        return surprise(given.clip(self.least, 1 - self.least))

    @cached_property
    def outcomes(self) -> Floats:
        return self.actual.astype(float)

    def weighed(self, values: Floats, rows: slice = slice(None)) -> Floats:
        """A row that weighs nothing adds nothing, even if its penalty is infinite."""
        weights = self.weights
        if weights is None:
            return values
        weighed: Floats = np.where(weights[rows], values, 0) * weights[rows]
        return weighed

    @cached_property
    def squares(self) -> Floats:
        return self.weighed(self.errors)

    @cached_property
    def logs(self) -> Floats:
        return self.weighed(surprise(self.given))

    @property
    def clipped_logs(self) -> Floats:
        return self.weighed(self.clipped_surprise(self.given))

    @property
    def total(self) -> float:
        return len(self.scores) if self.weights is None else float(self.weights.sum())

    @cached_property
    def _edges(self) -> Floats:
        """A score on an edge goes into the lower bin, however floating point wrote that edge."""
        edges = np.maximum(np.arange(self.bins + 1) / self.bins, np.linspace(0, 1, self.bins + 1))
        return edges[1:-1].astype(self.scores.dtype)

    @cached_property
    def codes(self) -> Codes:
        """Each row's bin. A guess by multiplying is quick, and is never more than one too high."""
        guess = np.minimum((self.scores * self.bins).astype(np.intp), self.bins - 1)
        codes: Codes = guess - (self.scores <= np.concatenate([[-1], self._edges])[guess])
        return codes

    def in_bins(self, values: Floats | None = None, rows: slice = slice(None)) -> Floats:
        """Each bin's sum of the values, or else its rows, by weight."""
        if values is None:
            amounts = None if self.weights is None else self.weights[rows]
        else:
            amounts = self.weighed(values[rows], rows)
        return np.bincount(self.codes[rows], amounts, self.bins).astype(float)

    def recount_bins(self) -> Floats:
        """Each bin's rows, positives and sum of scores."""
        weights = np.ones(len(self.scores)) if self.weights is None else self.weights
        amounts = weights, weights * self.actual, weights * self.scores
        return np.array([np.bincount(self.codes, each, self.bins) for each in amounts])

    def verify(self) -> None:
        """Holds each row's penalties and its bin to its label and its score."""
        scores = self.scores.astype(float, copy=False)
        given = self.by_class.given if self.by_class else np.where(self.actual, scores, 1 - scores)
        hold_each(self.given, given, "in the probability of what happened")
        hold_each(self.squares, self.weighed(self.errors), "in a squared error", CLOSE)
        hold_each(self.logs, self.weighed(surprise(given)), "in a log penalty", CLOSE)
        hold_each(self.outcomes, self.actual, "in the positives")
        hold_each(self.codes, self._edges.searchsorted(self.scores), "in the bin of a row")

    def steps(self, indices: Iterable[int]) -> Iterator[PenaltyStep]:
        """Each is checked against a recount, which carries on from the step before."""
        squares, logs = self.squares.cumsum(), self.logs.cumsum()
        rows, positives = np.zeros((2, self.bins))
        sums, in_bins, done = np.zeros(2), np.zeros((3, self.bins)), 0
        for at, is_shown in and_the_last(indices, len(self.scores)):
            new, done = slice(done, at + 1), at + 1
            rows = rows + self.in_bins(None, new)
            positives = positives + self.in_bins(self.outcomes, new)
            fresh = self.part(new)
            sums += fresh.squares.sum(), fresh.logs.sum()
            in_bins += fresh.recount_bins()
            hold_each([squares[at], logs[at]], sums, f"after index {at}", CLOSE)
            hold_each([rows, positives], in_bins[:2], f"in the bins after index {at}", CLOSE)
            if is_shown:
                so_far = float(squares[at]), float(logs[at]), float(rows.sum())
                yield PenaltyStep(at, *so_far, rows, positives)
