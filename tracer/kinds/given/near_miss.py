"""Why a whole number that is close to a deduced count does not fit the facts."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from tracer.kinds.given.deduction import Deduction
from tracer.kinds.given.facts import Fact, Vector
from tracer.kinds.given.solving import Solution
from tracer.kinds.given.whole import WholeTables


class NearMiss(NamedTuple):
    tried: int
    broken: Fact | None  # the rate that it cannot give; None if it makes a cell negative
    kept: Sequence[Fact] = ()  # the other rates that this depends on
    closest: Sequence[Vector] = ()  # the tables that come closest to the broken rate


def near_miss(solution: Solution, step: Deduction, worked: Fraction) -> NearMiss:
    """Of the whole number that is nearest to `worked`, apart from the one that fits."""
    around = range(max(floor(worked) - 1, 0), max(floor(worked), 0) + 3)
    others = (n for n in around if n != solution.counts[step.key])
    count = min(others, key=lambda n: abs(n - worked))
    counts = [Fact(key, Fraction(n)) for key, n in {**step.before, step.key: count}.items()]

    def fit(rates: Sequence[Fact]) -> bool:
        return WholeTables([*counts, *rates]).may_exist()

    if not fit([]):
        return NearMiss(count, None)
    rates = [fact for fact in solution.used if not fact.is_count]
    needed = next(([rate] for rate in rates if not fit([rate])), rates)
    for rate in rates:
        fewer = [other for other in needed if other is not rate]
        needed = needed if fit(fewer) else fewer
    *kept, broken = needed
    return NearMiss(count, broken, kept, WholeTables([*counts, *kept]).closest(broken))
