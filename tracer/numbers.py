"""The kinds of number and array that every stage passes on."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Amount = int | Fraction  # a count, which weights and rates can make fractional
Ranges = Mapping[str, tuple[Amount, Amount | None]]  # the ends of counts; None is no limit
Codes = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Data = dict[str, Any]  # what is written as JSON


def whole_if_possible(value: Amount) -> Amount:
    return value.numerator if value.denominator == 1 else value


def in_blocks(array: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """Views so short that they stay in the processor's cache from one pass to the next."""
    return (array[start : start + 2**15] for start in range(0, len(array), 2**15))
