"""What chance could do to a count: the Wilson interval, McNemar's test, and a random walk."""

import math
import sys
from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist

import numpy as np

from tracer.measure.formula import Expr, number, sqrt, squared, symbol
from tracer.measure.results import Interval, Result

BAR = Fraction(5, 100)  # the usual line between chance and evidence
EXACT_TOSSES = 1_000  # beyond this, the p-value is added up in floating point
_K, _N, _Z = map(symbol, "knz")
CENTRE = (_K + squared(_Z) / 2) / (_N + squared(_Z))
MARGIN = _Z * sqrt(_K * (_N - _K) / _N + squared(_Z) / 4) / (_N + squared(_Z))


def z_of(level: Fraction) -> Fraction:
    return Fraction(-NormalDist().inv_cdf(float((1 - level) / 2)))


def wilson(top: Fraction, bottom: Fraction, level: Fraction) -> Interval:
    values = {"k": top, "n": bottom, "z": z_of(level)}
    centre, margin = CENTRE.evaluate(values), MARGIN.evaluate(values)
    low = Fraction(0) if top == 0 else centre - margin
    return Interval(low, Fraction(1) if top == bottom else centre + margin)


def with_interval(result: Result, level: Fraction | None, real_rows: bool) -> Result:
    """Only a count over a count has one, and only where they count real rows."""
    if level is None or not result.is_share:
        return result
    if not (real_rows and result.defined):
        return replace(result, interval=Interval())
    return replace(result, interval=wilson(*result.terms, level))


def ways(tosses: int, most: int) -> list[int]:
    """The number of ways to toss each number of heads, from none up to `most`."""
    return [math.comb(tosses, heads) for heads in range(most + 1)]


def _log_chance(tosses: int, heads: int) -> float:
    """Of exactly so many heads, by Stirling's series, in which no large terms cancel."""
    if heads == 0:
        return -tosses * math.log(2)
    tails, lean = tosses - heads, (tosses - 2 * heads) / tosses
    surprise = heads * math.log1p(-lean) + tails * math.log1p(lean)
    excess = [1 / (12 * n) - 1 / (360 * n**3) for n in (tosses, heads, tails)]
    spread = math.log(tosses / (2 * math.pi * heads * tails)) / 2
    return spread - surprise + excess[0] - excess[1] - excess[2]


def chance_of(tosses: int, heads: int) -> float:
    if tosses <= EXACT_TOSSES:
        return float(Fraction(math.comb(tosses, heads), 2**tosses))
    return math.exp(_log_chance(tosses, min(heads, tosses - heads)))


def wanders(distance: float) -> float:
    """How often Brownian motion on [0, 1] has a range of this distance or more (Feller, 1951)."""
    if distance < 0.3:  # the series is slow here, and its sum is 1 to twenty places
        return 1.0
    terms = (-((-1) ** k) * k * math.erfc(k * distance / math.sqrt(2)) for k in range(1, 40))
    return min(1.0, max(4 * math.fsum(terms), sys.float_info.min))


def mcnemar(first: int, second: int) -> Result:
    """How often a fair coin splits the rows that just one model got right at least so unevenly."""
    tosses, fewer = first + second, min(first, second)
    if not tosses:
        return Result(Fraction(1), defined=False, guarded=True)
    if tosses <= EXACT_TOSSES:
        uneven = min(2 * sum(ways(tosses, fewer)), 2**tosses)  # an even split is in both tails
        form: Expr = number(uneven) / 2**tosses
        return Result(form.evaluate(), (form,))
    # Each term of the tail follows from the one before. Those past 6 sqrt(n) are too small to add.
    heads = fewer - np.arange(min(fewer, 6 * math.isqrt(tosses)), dtype=float)
    tail = chance_of(tosses, fewer) * (1 + np.cumprod(heads / (tosses - heads + 1)).sum())
    return Result(Fraction(min(1.0, max(2 * float(tail), sys.float_info.min))))
