"""The tables of whole numbers that fit the facts to the places typed.

The exact facts leave a lattice of tables. The rounded ones bound it, and the search takes one of
its directions at a time, so it never counts through the cells themselves.
"""

from collections.abc import Iterator, Sequence
from itertools import count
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
    bounds = [*COUNTS.values(), mixed(_LARGEST, ONE, -1, COUNTS["total"])]
    for fact in facts:
        bounds.append(mixed(1, fact.sides[1], -1, ONE))
        if fact.slack:
            bounds += [fact.equation(-fact.slack), mixed(-1, fact.equation(fact.slack))]
    try:
        first = _a_table(lattice, bounds)
    except _TooLongError:
        return None
    if first is None:
        return None
    found = {key: dot(vector, first) for key, vector in COUNTS.items()}
    for key, vector in COUNTS.items():
        for sign in (1, -1):
            if key not in found:
                break
            try:
                other = _a_table(lattice, [*bounds, mixed(sign, vector, -sign * found[key] - 1)])
            except _TooLongError:
                del found[key]
            else:
                found = {k: n for k, n in found.items() if not other or dot(COUNTS[k], other) == n}
    return found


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
    for _ in lattice[2:]:  # Fourier-Motzkin: the bounds that are left without the first step
        rows = levels[-1]
        pairs = (mixed(-b[0], a, a[0], b) for a in rows if a[0] > 0 for b in rows if b[0] < 0)
        levels.append(_tightest([row[1:] for row in (*pairs, *(r for r in rows if not r[0]))]))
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
    return amounts and tuple(dot(amounts, column) for column in zip(*lattice))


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
        yield middle + (at + 1) // 2 * (1 if at % 2 else -1)
