"""The tables of whole numbers that fit the facts to the places typed.

The exact facts leave a lattice of tables. The rounded ones bound it, and the search takes one of
its directions at a time, so it never counts through the cells themselves.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, product
from math import gcd

from tracer.kinds.given.facts import COUNTS, ONE, Fact, Vector, dot, mixed

_TRIES = 4_000  # for one search; with more, it gives no answer
_APPROACHES = 60  # to the closest value of a rate
_LARGEST = 10**60
_ENDLESS = 10**45  # a count that can pass this has no limit


class _TooLongError(Exception):
    pass


class WholeTables:
    """A fact with no slack is exact, and any other is rounded."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._lattice = _lattice([fact.equation() for fact in facts if not fact.slack])
        self._bounds = _bounds(facts)

    def _one(self, *bounds: Vector) -> Vector | None:
        return _a_table(self._lattice, [*self._bounds, *bounds]) if self._lattice else None

    def may_exist(self, *bounds: Vector) -> bool:
        """False only where the search shows that there is none."""
        try:
            return self._one(*bounds) is not None
        except _TooLongError:
            return True

    def example(self) -> Vector | None:
        try:
            return self._one()
        except _TooLongError:
            return None

    def _may_reach(self, key: str, direction: int, amount: int) -> bool:
        """Whether this count can be as high as the amount, or with -1, as low."""
        return self.may_exist(mixed(direction, COUNTS[key], -direction * amount))

    def agreed(self, example: Vector) -> dict[str, int]:
        """The counts that are the same in every table."""
        found = {key: dot(vector, example) for key, vector in COUNTS.items()}
        return {
            key: n
            for key, n in found.items()
            if not (self._may_reach(key, 1, n + 1) or self._may_reach(key, -1, n - 1))
        }

    def span(self, key: str) -> tuple[int, int | None]:
        """The least and the most that a count can be. None is no limit."""
        is_endless = self._may_reach(key, 1, _ENDLESS)
        least = self._end(key, -1)
        return least, None if is_endless else self._end(key, 1)

    def _end(self, key: str, direction: int) -> int:
        """The most that a count can be, or with -1 the least, by bisection."""
        above = 1
        while above < _ENDLESS and self._is_below_the_end(key, direction, above):
            above *= 2
        below = -1
        while above - below > 1:
            middle = (above + below) // 2
            if self._is_below_the_end(key, direction, middle):
                below = middle
            else:
                above = middle
        return below if direction > 0 else above

    def _is_below_the_end(self, key: str, direction: int, amount: int) -> bool:
        if direction > 0:
            return self._may_reach(key, 1, amount)
        return not self._may_reach(key, -1, amount)

    def closest(self, rate: Fact) -> list[Vector]:
        """The tables whose rate comes closest to this one, from below and from above."""
        try:
            found = [self._closest(rate, side) for side in (-1, 1)]
        except _TooLongError:
            return []
        return [table for table in found if table]

    def _closest(self, rate: Fact, side: int) -> Vector | None:
        top, bottom = rate.sides
        on_this_side = mixed(side, rate.equation(), -1)

        def closer_than(value: Fraction) -> Vector | None:
            return self._one(on_this_side, mixed(-side, rate._replace(value=value).equation(), -1))

        best = self._one(on_this_side)
        for _ in range(_APPROACHES):
            if best is None:
                return None
            reached = Fraction(dot(top, best), dot(bottom, best))
            closer = closer_than((reached + rate.value) / 2) or closer_than(reached)
            if closer is None:
                return best
            best = closer
        raise _TooLongError


def _bounds(facts: Sequence[Fact]) -> list[Vector]:
    """Each gives 0 or more for a table that fits."""
    bounds = [*COUNTS.values(), mixed(_LARGEST, ONE, -1, COUNTS["total"])]
    for fact in facts:
        _, denominator = fact.sides
        bounds.append(mixed(1, denominator, -1, ONE))  # it is at least 1
        if fact.slack:
            bounds.append(fact.equation(-fact.slack))  # not too low
            bounds.append(mixed(-1, fact.equation(fact.slack)))  # not too high
    return bounds


def _lattice(equations: Sequence[Vector]) -> list[Vector] | None:
    """Steps, and then a start. Each whole solution is the start plus whole numbers of the steps."""
    steps, start = [*COUNTS.values()][:4], ONE
    for equation in equations:
        while len(moving := [step for step in steps if dot(equation, step)]) > 1:  # Euclid
            small, large, *_ = sorted(moving, key=lambda step: abs(dot(equation, step)))
            times = dot(equation, large) // dot(equation, small)
            steps[steps.index(large)] = mixed(1, large, -times, small)
        if moving:
            start = mixed(1, start, -(dot(equation, start) // dot(equation, moving[0])), moving[0])
            steps.remove(moving[0])
        if dot(equation, start):
            return None
    return [*steps, start]


def _a_table(lattice: Sequence[Vector], bounds: Sequence[Vector]) -> Vector | None:
    """One in which no bound is below 0."""
    levels = [_tightest([tuple(dot(bound, step) for step in lattice) for bound in bounds])]
    while len(levels) < len(lattice) - 1:
        levels.append(_without_the_first_step(levels[-1]))
    tries = count()

    def extended(chosen: Vector) -> Vector | None:
        if len(chosen) == len(lattice):
            return chosen if all(dot(row, chosen) >= 0 for row in levels[0]) else None
        for value in _allowed(levels[-len(chosen)], chosen):
            if next(tries) > _TRIES:
                raise _TooLongError
            if found := extended((value, *chosen)):
                return found
        return None

    amounts = extended((1,))
    return tuple(dot(amounts, column) for column in zip(*lattice)) if amounts else None


def _without_the_first_step(bounds: Sequence[Vector]) -> list[Vector]:
    """Fourier-Motzkin: each lower bound on that step, with each upper one, bounds the others."""
    lower = [bound for bound in bounds if bound[0] > 0]
    upper = [bound for bound in bounds if bound[0] < 0]
    pairs = [mixed(-high[0], low, low[0], high) for low, high in product(lower, upper)]
    neither = [bound for bound in bounds if bound[0] == 0]
    return _tightest([bound[1:] for bound in (*pairs, *neither)])


def _tightest(rows: Sequence[Vector]) -> list[Vector]:
    least: dict[Vector, int] = {}
    for *factors, constant in rows:
        shared = gcd(*factors) or 1
        key = tuple(factor // shared for factor in factors)
        least[key] = min(constant // shared, least.get(key, constant // shared))
    return [(*factors, constant) for factors, constant in least.items()]


def _allowed(rows: Sequence[Vector], chosen: Vector) -> Iterator[int]:
    """The values of the next step, from the middle outwards, since most tables lie there."""
    rests = [(row[0], dot(row[1:], chosen)) for row in rows]
    if any(not factor and rest < 0 for factor, rest in rests):
        return
    low = max((-(rest // factor) for factor, rest in rests if factor > 0), default=0)
    high = min((rest // -factor for factor, rest in rests if factor < 0), default=0)
    middle = (low + high) // 2
    for at in range(high - low + 1):
        distance = (at + 1) // 2
        yield middle + distance if at % 2 else middle - distance
