"""The kinds of number and array that every stage passes on."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Amount = int | Fraction  # a count, which weights and rates can make fractional
Codes = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Data = dict[str, Any]  # what is written as JSON


def whole_if_possible(value: Amount) -> Amount:
    return value.numerator if value.denominator == 1 else value
