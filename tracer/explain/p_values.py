"""How a p-value is written."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count

from tracer.explain.blocks import Working
from tracer.measure.chance import BAR
from tracer.measure.formula import Expr
from tracer.measure.rounding import decimal, rounded

SMALLEST = "0.0001"  # p-value that is written out


def p_digits(p: Fraction) -> str | None:
    """Never rounded onto the line that it is judged by. None where it is below the smallest."""
    if p < Fraction(SMALLEST):
        return None
    return decimal(
        p, next(n for n in count(4) if rounded(p, n) == p or rounded(p, n) not in (BAR, 1))
    )


def p_text(p: Fraction) -> str:
    return p_digits(p) or f"below {SMALLEST}"


def p_working(forms: Sequence[Expr], p: Fraction) -> Working:
    digits = p_digits(p)
    return Working("p-value", forms, digits or "", "" if digits else p_text(p))
