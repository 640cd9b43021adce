"""The one place where a number is rounded for display."""

import math
from fractions import Fraction
from itertools import count


def _exact(value: Fraction | float) -> Fraction:
    return Fraction(f"{value:.14f}") if isinstance(value, float) else value  # drops binary noise


def rounded(value: Fraction | float, places: int = 3) -> Fraction:
    """Half up, as on paper: 5/8 is 0.63. Python's own round gives 0.62."""
    units = math.floor(abs(_exact(value)) * 10**places + Fraction(1, 2))
    return Fraction(-units if value < 0 else units, 10**places)


def decimal(value: Fraction | float | None, places: int | None = None) -> str:
    """Three places by default, or as many more as keep a value from passing for 0 or 1."""
    if value is None:
        return "nan"
    if places is None:
        exact = _exact(value)
        places = next(
            n for n in count(3) if (r := rounded(exact, n)) == exact or abs(r) not in (0, 1)
        )
    units = int(rounded(value, places) * 10**places)
    whole, part = divmod(abs(units), 10**places)
    return f"{'-' if units < 0 else ''}{whole}.{part:0{places}}"


def trimmed(value: Fraction | float, places: int = 12) -> str:
    """Without trailing zeros: 3, 1.25."""
    return decimal(value, places).rstrip("0").rstrip(".")
