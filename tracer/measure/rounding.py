"""The one place where a number is rounded for display."""

import math
from fractions import Fraction


def rounded(value: Fraction | float, places: int = 3) -> Fraction:
    """Half up, as on paper: 5/8 is 0.63. Python's own round gives 0.62."""
    exact = Fraction(f"{value:.14f}") if isinstance(value, float) else value  # drops binary noise
    units = math.floor(abs(exact) * 10**places + Fraction(1, 2))
    return Fraction(-units if value < 0 else units, 10**places)


def decimal(value: Fraction | float | None, places: int = 3) -> str:
    if value is None:
        return "nan"
    units = int(rounded(value, places) * 10**places)
    whole, part = divmod(abs(units), 10**places)
    return f"{'-' if units < 0 else ''}{whole}.{part:0{places}}"


def trimmed(value: Fraction | float, places: int = 12) -> str:
    """Without trailing zeros: 3, 1.25."""
    return decimal(value, places).rstrip("0").rstrip(".")
