"""Rounding for display: a result, a count that is not whole, and a score."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np

from tracer.numbers import Floats

_TYPED = 5  # a score with no more digits than this was probably typed, and is shown as it is


def _exact(value: Fraction | float) -> Fraction:
    return Fraction(f"{value:.14f}" if isinstance(value, float) else value)  # drops binary noise


def rounded(value: Fraction | float, places: int = 3) -> Fraction:
    """Half up, as on paper: 5/8 is 0.63. Python's own round gives 0.62."""
    top, bottom = _exact(value).as_integer_ratio()
    units = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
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


def amount_text(value: Fraction | int) -> str:
    """A count or a cost: exact up to eight places, and else to six places or six digits."""
    if value.denominator == 1:
        return str(value)
    if not 10**8 % value.denominator:
        return trimmed(value, 8)
    if abs(value.numerator) * 10**12 < value.denominator:
        return f"{Context(6).divide(value.numerator, value.denominator).normalize():e}"
    return trimmed(value, next(n for n in count(6) if abs(value) * 10**n >= 10**5))


class ScoreDigits:
    """Writes a score in the fewest digits, from three, that keep it apart from its neighbours.

    A threshold is rounded towards the side that leaves its counts alone, so that it can be typed
    back in: down if a score on it passes, and otherwise up.
    """

    def __init__(self, rising: Floats, rounding: str = ROUND_HALF_UP) -> None:
        self.rising, self.rounding = rising, rounding

    def __call__(self, score: np.floating[Any]) -> str:
        exact = Decimal(score_text(score))
        length = len(exact.normalize().as_tuple().digits)
        below = self.rising[: self.rising.searchsorted(score, "left")][-1:]
        above = self.rising[self.rising.searchsorted(score, "right") :][:1]
        others = [Decimal(score_text(other)) for other in (*below, *above)]
        for digits in range(max(3, exact.adjusted() + 1), length if length > _TYPED else 0):
            short = Context(digits, self.rounding).plus(exact)
            passes_for_certain = exact < 1 == short
            is_apart = all(abs(short - exact) < abs(short - other) for other in others)
            if is_apart and not passes_for_certain:
                return f"{short:f}" if abs(exact.adjusted()) < 7 else f"{short:e}"
        return score_text(score)


def score_text(score: float | np.floating) -> str:
    """The shortest digits that name this score exactly, so it can be typed as a threshold."""
    return str(score + 0).removesuffix(".0")
