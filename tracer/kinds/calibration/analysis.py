"""The Brier score, the log loss and the bins of some probabilities."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracer.analysis import TwoSided, about
from tracer.count.cells import CLOSE, hold_each
from tracer.count.selection import Selection, asked_for, select, spread
from tracer.errors import InputError
from tracer.kinds.calibration.penalties import Penalties, squared_error, surprise
from tracer.measure.chance import at_most, with_interval
from tracer.measure.formula import Expr, approximately, number, symbol
from tracer.measure.results import Result
from tracer.measure.rounding import score_text
from tracer.numbers import Floats
from tracer.options.settings import Options
from tracer.read.examples import opened
from tracer.read.rows import read_table
from tracer.read.table import Table
from tracer.read.values.scoring import scored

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

    def lean(self, level: Fraction) -> int:
        """1 if its scores are above its whole confidence interval, and -1 if below.

        The interval is too narrow where a bin has very few of one class, so an exact test must
        agree.
        """
        if self.share.ends is None or self.mean_score is None:
            return 0
        if self.mean_score > self.share.ends[1]:
            way, scarce, promised = 1, self.positives, self.mean_score
        elif self.mean_score < self.share.ends[0]:
            way, scarce, promised = -1, self.rows - self.positives, 1 - self.mean_score
        else:
            return 0
        is_unlikely = at_most(int(scarce), int(self.rows), float(promised)) < (1 - level) / 2
        return way if is_unlikely else 0


@dataclass(frozen=True, kw_only=True)
class Calibration(TwoSided):
    table: Table
    penalties: Penalties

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
            share = Result(
                positives / rows if rows else None, forms, bool(rows), not rows, is_share=True
            )
            share = with_interval(share, self.level, self.counts_real_rows)
            edges = Fraction(at, count), Fraction(at + 1, count)
            bins.append(Bin(*edges, rows, positives, scores / rows if rows else None, share))
        return bins

    def verify(self) -> None:
        self.penalties.verify()
        sums = [(b.rows, b.positives, b.rows * (b.mean_score or 0)) for b in self.bins]
        hold_each(np.array(sums, float).T, self.penalties.recount_bins(), "in the bins", CLOSE)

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
        return {
            "brier": self.mean_of(self.penalties.squares, "sum of the squared errors"),
            "log_loss": self.mean_of(self.penalties.logs, "sum of the log penalties"),
            "ece": self.mean_of(gaps, "sum of (rows x gap)"),
        }

    def log_loss_of(self, given: Floats) -> Result:
        return self.mean_of(self.penalties.weighed(surprise(given)))

    @property
    def clipped(self) -> Result:
        """scikit-learn's log loss, which keeps each probability away from 0 and 1."""
        least = float(np.finfo(self.penalties.scores.dtype).eps)
        return self.log_loss_of(self.penalties.given.clip(least, 1 - least))

    @property
    def prevalence(self) -> Fraction:
        return Fraction(sum(b.positives for b in self.bins)) / sum(b.rows for b in self.bins)

    @property
    def baseline(self) -> dict[str, Result]:
        """What a model gets that gives every row the prevalence."""
        shares = np.array([float(p) for p in (self.prevalence, 1 - self.prevalence) if p])
        return {
            "brier": as_result(float(shares @ squared_error(shares))),
            "log_loss": as_result(float(shares @ surprise(shares))),
        }

    @cached_property
    def selection(self) -> Selection:
        logs = self.penalties.logs

        def key_moments() -> list[int]:
            """The rows that cost the most and the least, and some of each class."""
            worst = np.argpartition(logs, -3)[-3:].tolist()
            return [
                *worst,
                int(logs.argmax()),
                int(logs.argmin()),
                *spread(self.penalties.actual, 2),
            ]

        return select(len(logs), self.options.steps, key_moments)


def analyse_calibration(options: Options) -> Calibration:
    source, story = opened(options.source)
    table, code = read_table(source, True, story).with_positive(options.positive, "Calibration")
    table = scored(table, code, options)
    scores = table.scores_for(code)
    if scores.min() < 0 or scores.max() > 1:
        at = int(((scores < 0) | (scores > 1)).argmax())
        where = f"index {at}" if table.lines is None else f"{table.origin.unit} {table.lines[at]}"
        raise InputError(
            f"The score at {where} is {score_text(scores[at])}, and a probability lies from 0 to "
            "1. Put logits through a sigmoid first, or divide percentages by 100.",
            "scores",
        )
    asked_for(options.steps, len(table))
    weights = table.weights.floats() if table.weights else None
    return Calibration(
        **about(table, options),
        positive=table.classes[code],
        negative=table.negative(code),
        table=table,
        penalties=Penalties(table.labels == code, scores, options.bins, weights),
    )
