"""The order in which a person would find the cells: one fact and one unknown at a time."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import gcd
from typing import NamedTuple

from tracer.count.cells import CELLS, hold
from tracer.kinds.given.facts import COUNTS, RATES, Fact, Vector, in_whole_numbers, mixed
from tracer.kinds.given.solving import Solution
from tracer.measure.results import Known

Terms = tuple[str, ...]  # counts to add up; one may come twice


class Single(NamedTuple):
    """A rate is `top` over `bottom`. With no rate, the total `top` is the sum of `bottom`."""

    rate: Fact | None
    top: Terms
    bottom: Terms


class Together(NamedTuple):
    """Equations in the unknown cells. All but one give the other cells, to put into that one."""

    facts: Sequence[Fact]
    equations: Sequence[Vector]
    removed: Mapping[str, Vector]
    into: Vector
    last: Vector  # what is left of it


class Deduction(NamedTuple):
    key: str
    worked: Fraction | None  # what its equations give; a rounded rate gives nearly the count
    how: Single | Together | None  # None where no other value fits
    before: Known

    @property
    def uses(self) -> set[str]:
        if isinstance(self.how, Single):
            return {*self.how.top, *self.how.bottom}
        return {*CELLS, *(fact.key for fact in self.how.facts)} if self.how else set()


def deductions(solution: Solution) -> list[Deduction]:
    known = {fact.key: solution.counts[fact.key] for fact in solution.used if fact.is_count}
    rates = [fact for fact in solution.used if not fact.is_count]
    steps: list[Deduction] = []
    while cells := [cell for cell in CELLS if cell in solution.counts.keys() - known.keys()]:
        before = {**known}
        singles = (each for each in _singles(rates, before) if each.key in solution.counts)
        step = min(singles, key=_effort, default=None) or next(
            _simultaneous(rates, before, cells), Deduction(cells[0], None, None, before)
        )
        known[step.key] = solution.counts[step.key]
        if step.how and not solution.rounded:
            hold(step.worked, known[step.key], f"in the deduction of {step.key}")
        steps.append(step)
    return leading_to(steps, CELLS)


def leading_to(steps: Sequence[Deduction], cells: Sequence[str]) -> list[Deduction]:
    """Only the steps that these cells depend on."""
    wanted, kept = {*cells}, []
    for step in reversed(steps):
        if step.key in wanted:
            wanted |= step.uses
            kept.append(step)
    return kept[::-1]


def _effort(step: Deduction) -> tuple[bool, bool, int]:
    assert isinstance(step.how, Single)
    return step.key not in CELLS, bool(step.how.rate and step.how.rate.slack), len(step.uses)


@cache
def _sums(vector: Vector, among: Terms = (*COUNTS,)) -> list[Terms]:
    """Every way to write it as a sum of cells and totals."""
    if not any(vector):
        return [()]
    rests = ((at, mixed(1, vector, -1, COUNTS[key])) for at, key in enumerate(among))
    return [
        (among[at], *terms)
        for at, rest in rests
        if min(rest) >= 0
        for terms in _sums(rest, among[at:])
    ]


def _singles(rates: Sequence[Fact], known: Known) -> Iterator[Deduction]:
    ways = [Single(None, (key,), terms) for key, v in COUNTS.items() for terms in _sums(v)]
    for rate in rates:
        if rate.key in RATES:
            ways += [Single(rate, *sides) for sides in product(*map(_sums, rate.sides))]
    for way in ways:
        unknown = {*way.top, *way.bottom} - known.keys()
        if len(unknown) != 1:
            continue
        key, value = unknown.pop(), way.rate.value if way.rate else Fraction(1)
        above, below = (sum(known.get(term, 0) for term in side) for side in way[1:])
        if factor := way.top.count(key) - value * way.bottom.count(key):
            yield Deduction(key, (value * below - above) / factor, way, known)


def _simultaneous(rates: Sequence[Fact], known: Known, cells: Sequence[str]) -> Iterator[Deduction]:
    totals = [Fact(key, Fraction(n)) for key, n in known.items() if key not in CELLS]
    equations = {fact: _in_unknown_cells(fact, known) for fact in (*totals, *rates)}
    useful = [fact for fact, equation in equations.items() if any(equation[:4])]
    for size in range(1, 5):
        for facts, cell in product(combinations(useful, size), cells):
            if how := _by_substitution(facts, [equations[fact] for fact in facts], cell):
                yield Deduction(cell, Fraction(-how.last[4], sum(how.last[:4])), how, known)


def _in_unknown_cells(fact: Fact, known: Known) -> Vector:
    *factors, constant = fact.equation()
    rest = constant + sum(n * known.get(cell, 0) for n, cell in zip(factors, CELLS))
    left = (0 if cell in known else n for n, cell in zip(factors, CELLS))
    return _tidy(in_whole_numbers([*left, rest]))


def _tidy(equation: Vector) -> Vector:
    sign = -1 if next(filter(None, equation), 0) < 0 else 1
    return tuple(sign * n // (gcd(*equation) or 1) for n in equation)


def _by_substitution(
    facts: Sequence[Fact], equations: Sequence[Vector], cell: str
) -> Together | None:
    rows, wanted = dict(enumerate(equations)), CELLS.index(cell)
    waiting, gives = [*rows], {}

    def effort(choice: tuple[int, int]) -> tuple[int, bool, int]:
        row = rows[choice[0]]
        return sum(map(bool, row[:4])), bool(row[4]), abs(row[choice[1]])

    while len(waiting) > 1:
        choices = [(n, at) for n in waiting for at in range(4) if rows[n][at] and at != wanted]
        if not choices:
            return None
        chosen, at = min(choices, key=effort)
        waiting.remove(chosen)
        gives[CELLS[at]], row = chosen, rows[chosen]
        for n in rows.keys() - {chosen}:
            rows[n] = _tidy(mixed(row[at], rows[n], -rows[n][at], row))
    [left] = waiting
    if [at for at in range(4) if rows[left][at]] != [wanted]:
        return None
    removed = {name: rows[n] for name, n in gives.items()}
    return Together(facts, equations, removed, equations[left], rows[left])
