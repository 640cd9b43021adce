"""The one test of calibration: a prefix sum of outcome minus score, in the order of the scores."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from tracer.count.cells import CLOSE, hold_each
from tracer.kinds.calibration.penalties import Penalties
from tracer.measure.chance import BAR, wanders
from tracer.numbers import Floats

_AT_THE_BAR = 2.497672161  # the test statistic whose p-value is BAR


def variance(scores: Floats, rows: Floats | None) -> float:
    """The sum of p(1 - p), without the noise in a float's last digits."""
    p = scores.astype(float, copy=False)
    return round(float((p if rows is None else rows * p) @ (1 - p)), 12)


class Stretch(NamedTuple):
    """Neighbouring scores over which the sum rises or falls."""

    first: int  # places among the distinct scores
    last: int
    rows: float
    positives: float
    expected: float  # the sum of the scores

    @property
    def move(self) -> float:
        return self.positives - self.expected


@dataclass(frozen=True)
class RunningSum:
    """Each array has an entry for each distinct score, so rows that tie are added together."""

    scores: Floats  # rising
    rows: Floats
    positives: Floats
    sums: Floats  # it starts at 0, and so has one more

    @classmethod
    def of(cls, found: Penalties) -> Self:
        scores, places = np.unique(found.scores, return_inverse=True)
        rows = np.bincount(places, found.weights).astype(float)
        positives = np.bincount(places, found.weighed(found.outcomes)).astype(float)
        return cls(scores, rows, positives, _from_0(positives - rows * scores))

    def verify(self, found: Penalties) -> None:
        """Holds the sum after each score to the rows whose scores are no higher."""
        order = found.scores.argsort()
        ends = found.scores[order].searchsorted(self.scores, "right")
        rows, positives, expected = (
            found.weighed(each)[order].cumsum()[ends - 1]
            for each in (np.ones(len(order)), found.outcomes, found.scores.astype(float))
        )
        hold_each(self.rows.cumsum(), rows, "in the rows up to a score", CLOSE)
        hold_each(self.positives.cumsum(), positives, "in the positives up to a score", CLOSE)
        # A sum near 0 has no size of its own to be close by, so both sides are raised by 1.
        recorded, recounted = self.sums + np.r_[0, expected] + 1, np.r_[0, positives] + 1
        hold_each(recorded, recounted, "in the running sum", CLOSE)

    @property
    def range(self) -> float:
        return float(np.ptp(self.sums))

    @property
    def variance(self) -> float:
        return variance(self.scores, self.rows)

    @property
    def allowed_range(self) -> float:
        """The largest range that passes the test."""
        return _AT_THE_BAR * math.sqrt(self.variance)

    def chance_of(self, move: float) -> float:
        """How often the sum of calibrated scores moves so far."""
        return wanders(abs(move) / math.sqrt(self.variance))

    def _farthest(self, way: int) -> Stretch:
        """The largest rise, or with a way of -1 the largest fall."""
        heights = way * self.sums
        stop = int((heights - np.minimum.accumulate(heights)).argmax())
        start = stop - int(heights[stop::-1].argmin())
        rows, positives = self.rows[start:stop], self.positives[start:stop]
        expected = float(rows @ self.scores[start:stop].astype(float))
        return Stretch(start, stop - 1, float(rows.sum()), float(positives.sum()), expected)

    def stretches(self) -> list[Stretch]:
        """The largest rise and the largest fall, each only if it alone fails the test."""
        both = sorted(map(self._farthest, (1, -1)))
        return [each for each in both if self.chance_of(each.move) < BAR]


def _from_0(terms: Floats) -> Floats:
    return np.concatenate([[0], terms.cumsum()])
