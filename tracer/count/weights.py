"""Weights, kept as whole multiples of one unit so that every sum of them is exact."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from tracer.numbers import Amount, whole_if_possible


@final
@dataclass(frozen=True)
class Weights:
    units: NDArray[Any]  # int64 while the square of their sum fits in it, and else Python's ints
    unit: Amount = 1

    @classmethod
    def of(cls, values: Sequence[Amount], places: NDArray[Any] | None = None) -> "Weights":
        """The values, or the value at each of `places`."""
        scale = math.lcm(*{value.denominator for value in values})
        units = np.array([*map(int, values if scale == 1 else (v * scale for v in values))], object)
        units = units if places is None else units[places]
        small = units.sum() < 2**31
        return cls(
            units.astype(np.int64) if small else units, whole_if_possible(Fraction(1, scale))
        )

    def amount(self, units: Any) -> Amount:
        return int(units) if self.unit == 1 else whole_if_possible(int(units) * self.unit)

    def total(self, rows: Any = slice(None)) -> Amount:
        return self.amount(self.units[rows].sum())

    def take(self, rows: Any) -> "Weights":
        return Weights(self.units[rows], self.unit)

    def floats(self) -> NDArray[np.float64]:
        return np.asarray(self.units / self.unit.denominator, float)
