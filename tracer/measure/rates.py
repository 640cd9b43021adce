"""Rates such as sensitivity and prevalence, and the table of counts that they determine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tracer.count.cells import CELLS, Counts
from tracer.measure.metric import Metric
from tracer.numbers import Amount, whole_if_possible

_LARGEST = 10**7  # population that is chosen to make every count whole


class Rate(NamedTuple):
    metric: Metric
    value: Fraction
    name: str  # as it was typed
    text: str
    slack: Fraction  # half a unit of the last place typed
    denominator: int = 1  # of a rate typed as 40/100000


@dataclass(frozen=True)
class Screening:
    """A table that was built from rates."""

    given: Sequence[Rate]
    population: int
    chosen: bool  # whether tracer chose the population, so that it stands for no real sample


def _equation(rate: Rate) -> list[Fraction]:
    """top - value x bottom = 0, as a coefficient for each cell and the constant."""
    top, bottom = rate.metric.formula.args
    units = ({cell: Fraction(cell == one) for cell in CELLS} for one in CELLS)
    return [*(top.evaluate(u) - rate.value * bottom.evaluate(u) for u in units), Fraction(0)]


def solve(rates: Sequence[Rate]) -> tuple[Counts, list[Rate]] | None:
    """Each cell's share of everyone, and the first three rates that are enough to fix them.

    This is Gauss-Jordan elimination. A rate that adds nothing to those before it is passed over.
    """
    solved = {0: [Fraction(1)] * 5}  # the shares add up to 1
    used = []
    for rate in rates:
        row = _equation(rate)
        for cell, pivot in solved.items():
            row = [a - row[cell] * b for a, b in zip(row, pivot)]
        if (cell := next((at for at in range(4) if row[at]), -1)) < 0:
            continue
        row = [a / row[cell] for a in row]
        solved = {
            at: [a - each[cell] * b for a, b in zip(each, row)] for at, each in solved.items()
        }
        solved[cell] = row
        used.append(rate)
    return (Counts._make(solved[cell][4] for cell in range(4)), used) if len(solved) == 4 else None


def round_population(shares: Counts, start: int) -> int:
    """The smallest of start, 10 x start and so on that has whole people in every cell."""
    sizes = [start * 10**power for power in range(8) if 100 <= start * 10**power <= _LARGEST]
    whole = (size for size in sizes if all((size * share).denominator == 1 for share in shares))
    ill = shares.tp + shares.fn
    enough = (size for size in sizes if size >= 1000 and size * ill >= 10)
    return next(whole, None) or next(enough, max(sizes, default=start))


def scaled(shares: Counts, population: int) -> Mapping[str, Amount]:
    return {cell: whole_if_possible(share * population) for cell, share in zip(CELLS, shares)}
