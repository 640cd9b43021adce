"""Every table with no negative cell that fits some facts, and what they all agree on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import gcd

from tracer.count.cells import Counts
from tracer.kinds.given.facts import COUNTS, ONE, Fact, Vector, dot, mixed
from tracer.numbers import Amount, whole_if_possible

_FREE = (*[*COUNTS.values()][:4], ONE)
# Arbitrary weights. A formula that is equal at each of these mixtures is equal at every one.
_MIXTURES = ((1, 1, 1, 1, 1, 1), (101, 7, 53, 3, 29, 17), (5, 89, 13, 61, 2, 37))


def _filled(vector: Vector) -> frozenset[int]:
    return frozenset(at for at, each in enumerate(vector) if each)


@dataclass(frozen=True)
class Tables:
    """The tables are the positive mixtures of `corners`, each divided by its last number."""

    facts: tuple[Fact, ...] = ()
    corners: tuple[Vector, ...] = _FREE

    @classmethod
    def of(cls, facts: Sequence[Fact]) -> "Tables":
        tables = cls()
        for fact in facts:
            tables = tables.narrowed(fact)
        return tables

    def narrowed(self, fact: Fact) -> "Tables":
        """A corner that is too high and one that is too low mix into one that fits."""
        equation = fact.equation()
        gaps = [(dot(equation, corner), corner) for corner in self.corners]
        found = [corner for gap, corner in gaps if not gap]
        found += [mixed(-b, high, a, low) for a, high in gaps for b, low in gaps if a > 0 > b]
        each = {_filled(c): tuple(n // gcd(*c) for n in c) for c in found}
        corners = (c for cells, c in each.items() if not any(other < cells for other in each))
        return Tables((*self.facts, fact), tuple(corners))

    @cached_property
    def samples(self) -> list[Vector]:
        """A few for each choice of empty cells. A rate that was given needs its denominator."""
        needed = [COUNTS["total"], ONE, *(fact.sides[1] for fact in self.facts)]
        return [each for each in {*self._mixtures()} if all(dot(side, each) for side in needed)]

    def _mixtures(self) -> Iterator[Vector]:
        size = max((max(corner) for corner in self.corners), default=1)
        alike = [mixed(size // max(corner), corner) for corner in self.corners]
        empties = ({*cells} for count in range(4) for cells in combinations(range(4), count))
        for face in {tuple(c for c in alike if not empty & _filled(c)) for empty in empties}:
            for weights in _MIXTURES if face else ():
                yield tuple(dot(weights, column) for column in zip(*face))

    def examples(self) -> list[Counts]:
        return [Counts(*(Fraction(n, per) for n in cells)) for *cells, per in self.samples]

    def values(self, fact: Fact) -> set[Fraction | None]:
        """What this fact's quantity is in the samples. None is undefined."""
        top, bottom = fact.sides
        pairs = ((dot(top, each), dot(bottom, each)) for each in self.samples)
        return {Fraction(a, b) if b else None for a, b in pairs}

    def value(self, key: str) -> Fraction | None:
        """That of a count or a rate, if it is the same in every table."""
        found = self.values(Fact(key, Fraction()))
        return found.pop() if len(found) == 1 else None

    @property
    def counts(self) -> dict[str, Amount]:
        found = {key: self.value(key) for key in COUNTS}
        return {key: whole_if_possible(n) for key, n in found.items() if n is not None}

    def span(self, fact: Fact) -> tuple[Fraction, Fraction | None]:
        """The least and the most that its quantity can be. None is no limit."""
        top, bottom = fact.sides
        pairs = [(dot(top, corner), dot(bottom, corner)) for corner in self.corners]
        ends = [Fraction(a, b) for a, b in pairs if b] or [Fraction()]
        return min(ends), None if any(a and not b for a, b in pairs) else max(ends)

    def still_needed(self, among: Sequence[str]) -> list[str]:
        """As few of these quantities as would fix the table, the first ones for choice."""
        for key in among:
            asked = Fact(key, Fraction())
            values = sorted(each for each in self.values(asked) if each is not None)
            if len(values) > 1:
                middle = asked._replace(value=(values[0] + values[-1]) / 2)
                return [key, *self.narrowed(middle).still_needed(among)]
        return []
