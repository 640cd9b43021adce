"""The Brier score, the log loss and the bins of some probabilities."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracer.analysis import Analysis
from tracer.count.cells import CLOSE, hold_each
from tracer.count.selection import Selection, select, spread
from tracer.kinds.calibration.penalties import Penalties, squared_error, surprise
from tracer.kinds.calibration.running_sum import RunningSum, variance
from tracer.measure.chance import with_interval
from tracer.measure.formula import Expr, approximately, number, symbol
from tracer.measure.results import Result
from tracer.numbers import Floats
from tracer.read.table import Table

INFINITE = Result(None, defined=False, guarded=True, infinite=True)


def exactly(value: float) -> Fraction:
    """Without the noise in a float's last digits, so that 0.0125 rounds as it does on paper."""
    return Fraction(f"{value:.13e}")


def as_result(value: float, *forms: Expr) -> Result:
    return Result(exactly(value), forms) if math.isfinite(value) else INFINITE


class Bin(NamedTuple):
    low: Fraction
    high: Fraction
    rows: Fraction
    positives: Fraction
    mean_score: Fraction | None
    share: Result  # the fraction of its rows that are positive

    @property
    def gap(self) -> Fraction:
        return abs((self.mean_score or Fraction()) - (self.share.exact or Fraction()))


@dataclass(frozen=True, kw_only=True)
class Calibration(Analysis):
    """With no positive class, the bins judge each row's highest score by whether it was right."""

    table: Table
    penalties: Penalties
    positive: str | None = None
    negative: str | None = None  # None when it is several classes

    @property
    def has_penalties(self) -> bool:
        """Confidence alone does not say what a wrong row gave to its actual class."""
        return self.positive is not None or self.penalties.by_class is not None

    @cached_property
    def running_sum(self) -> RunningSum:
        return RunningSum.of(self.penalties)

    @property
    def has_a_verdict(self) -> bool:
        """The test needs real rows, and enough of them whose scores leave room for chance."""
        return not self.weighted and variance(self.penalties.scores, self.penalties.weights) >= 1

    @property
    def p_value(self) -> float:
        return self.running_sum.chance_of(self.running_sum.range)

    @property
    def level(self) -> Fraction:
        return self.options.interval or Fraction(95, 100)

    @cached_property
    def bins(self) -> list[Bin]:
        found, count = self.penalties, self.penalties.bins
        sums = (found.in_bins(each) for each in (None, found.outcomes, found.scores))
        bins = []
        for at, (rows, positives, scores) in enumerate(zip(*(map(exactly, each) for each in sums))):
            forms = (number(positives) / number(rows),)
            exact = positives / rows if rows else None
            share = Result(exact, forms, defined=rows > 0, guarded=not rows, is_share=True)
            share = with_interval(share, self.level, self.counts_real_rows)
            edges = Fraction(at, count), Fraction(at + 1, count)
            bins.append(Bin(*edges, rows, positives, scores / rows if rows else None, share))
        return bins

    def verify(self) -> None:
        self.penalties.verify()
        sums = [(b.rows, b.positives, b.rows * (b.mean_score or 0)) for b in self.bins]
        hold_each(np.array(sums, float).T, self.penalties.recount_bins(), "in the bins", CLOSE)
        if not self.weighted:
            self.running_sum.verify(self.penalties)

    def mean_of(self, penalties: Floats, name: str = "sum") -> Result:
        top, total = float(penalties.sum()), self.penalties.total
        if not math.isfinite(top):
            return INFINITE
        size = symbol("total weight" if self.weighted else "rows")
        filled = approximately(exactly(top)) / number(exactly(total))
        return as_result(top / total, symbol(name) / size, filled)

    @cached_property
    def results(self) -> dict[str, Result]:
        gaps = np.array([float(each.rows * each.gap) for each in self.bins])
        size = "weight" if self.weighted else "rows"
        ece = {"ece": self.mean_of(gaps, f"sum of ({size} x gap)")}
        if not self.has_penalties:
            return ece
        found = self.penalties
        return {
            "brier": self.mean_of(found.squares, "sum of the squared errors"),
            "log_loss": self.mean_of(found.logs, "sum of the log penalties"),
            "log_loss_clipped": self.mean_of(found.clipped_logs, "sum of the clipped penalties"),
            **ece,
        }

    @property
    def prevalence(self) -> Fraction:
        return Fraction(sum(b.positives for b in self.bins)) / sum(b.rows for b in self.bins)

    @property
    def baseline(self) -> dict[str, Result]:
        """What a model gets that gives every row the prevalence of each class."""
        found = self.penalties
        if found.by_class:
            shares = np.bincount(found.by_class.labels, found.weights) / found.total
            brier = shares @ (1 - shares)
        else:
            shares = np.array([float(self.prevalence), float(1 - self.prevalence)])
            brier = shares @ squared_error(shares)
        shares = shares[shares > 0]
        log_loss = as_result(float(shares @ surprise(shares)))
        return {
            "brier": as_result(float(brier)),
            "log_loss": log_loss,
            "log_loss_clipped": log_loss,
        }

    @cached_property
    def selection(self) -> Selection:
        logs = self.penalties.logs

        def key_moments() -> list[int]:
            """The rows that cost the most and the least, and some of each class."""
            # Of equal costs the earliest are taken: argpartition chooses by the processor.
            costly = np.flatnonzero(logs >= np.partition(logs, -3)[-3])
            worst = costly[np.argsort(-logs[costly], kind="stable")[:3]]
            return [*worst.tolist(), int(logs.argmin()), *spread(self.penalties.actual, 2)]

        return select(len(logs), self.options.steps, key_moments)
