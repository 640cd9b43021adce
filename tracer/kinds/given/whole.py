"""The tables of whole numbers that fit the facts to the places typed.

The exact facts leave a lattice of tables. The rounded ones bound it, and the search takes one of
its directions at a time, so it never counts through the cells themselves.
"""

from collections.abc import Iterator, Sequence
from itertools import count, product
from math import gcd

from tracer.kinds.given.facts import COUNTS, ONE, Fact, Vector, dot, mixed

_TRIES = 4_000  # for one search; with more, it gives no answer
_LARGEST = 10**60


class _TooLongError(Exception):
    pass


def agreed(facts: Sequence[Fact]) -> dict[str, int] | None:
    """The counts that are the same in every whole table that fits. None if no table was found."""
    lattice = _lattice([fact.equation() for fact in facts if not fact.slack])
    if lattice is None:
        return None
    bounds = _bounds(facts)
    try:
        first = _a_table(lattice, bounds)
    except _TooLongError:
        return None
    if first is None:
        return None
    found = {key: dot(vector, first) for key, vector in COUNTS.items()}
    for key, direction in product(COUNTS, (1, -1)):
        if key not in found:
            continue
        past_it = mixed(direction, COUNTS[key], -direction * found[key] - 1)
        try:
            other = _a_table(lattice, [*bounds, past_it])
        except _TooLongError:
            del found[key]
            continue
        if other:
            found = {name: n for name, n in found.items() if dot(COUNTS[name], other) == n}
    return found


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
