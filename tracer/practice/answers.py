"""Typed answers, and exact comparison with them. The quiz page's script follows the same rules."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from tracer.measure.formula import Expr, number, sqrt, squared
from tracer.measure.results import Result
from tracer.measure.rounding import rounded

FORMS = "a fraction such as 5/8 or 5/(5+3), a decimal such as 0.625, a percentage, or undefined"
_LONGEST = 400  # characters
_DECIMAL = re.compile(r"([+-]?)(\d{0,40})(?:[.,](\d{0,40}))?(%?)", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", re.ASCII)
_TOKEN = re.compile(r"[\d.,]+|sqrt|\^2|\S", re.ASCII)
_SIGNS = str.maketrans(
    {"\N{MINUS SIGN}": "-", "\N{MULTIPLICATION SIGN}": "x", "\N{DIVISION SIGN}": "/"}
    | {"*": "x", "\N{SUPERSCRIPT TWO}": "^2", "\N{SQUARE ROOT}": "sqrt"}
)


class Answer(NamedTuple):
    value: Fraction | None  # None is "undefined" or "infinite"
    places: int | None = None  # of a decimal; a fraction is exact, and so is a bare 0 or 1
    infinite: bool = False

    def distance(self, target: Fraction | None) -> Fraction | None:
        """How far off the target is, if it is within half a unit of the last place typed."""
        if self.value is None or target is None:
            return Fraction() if self.value is target and not self.infinite else None
        gap = abs(self.value - target)
        room = 0 if self.places is None else Fraction(1, 2 * 10**self.places)
        return gap if gap <= room else None

    def is_right(self, expected: Result) -> bool:
        """Exact, or rounded to two places or more. For 0/0, "undefined" or the convention."""
        if self.infinite:
            return expected.infinite
        if self.value is None or not expected.defined:
            return not expected.defined and self.value in (None, expected.exact)
        gap = self.distance(expected.exact)
        return gap == 0 or (gap is not None and (self.places or 0) >= 2)

    def near_miss(self, expected: Result) -> str:
        """How a wrong answer comes from the right value by a slip in writing it, if it does."""
        exact = expected.measured
        if expected.is_amount or exact is None or self.value is None or self.places is None:
            return ""
        if self.places == 1 and self.value == rounded(exact, 1):
            return "coarse"
        if abs(self.value) > 1 and Answer(self.value / 100, self.places + 2).is_right(expected):
            return "percent"
        cut_off = Fraction(math.trunc(exact * 10**self.places), 10**self.places)
        return "rounding" if self.places >= 2 and self.value == cut_off else ""


def parse_answer(text: str, amount: bool = False) -> Answer | None:
    """None when it is unreadable. A comma separates thousands in an amount, or inside a sum."""
    text = text.strip().lower().removesuffix("*").translate(_SIGNS)  # * marks a convention
    text = re.sub(r"\s+%", "%", text)
    if text in ("undefined", "nan"):
        return Answer(None)
    if text in ("infinite", "infinity", "inf", "\N{INFINITY}"):
        return Answer(None, infinite=True)
    if len(text) > _LONGEST or (amount and "%" in text):
        return None
    return _decimal(text, thousands=amount) or _worked(text)


def _decimal(text: str, thousands: bool) -> Answer | None:
    if thousands and _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    found = _DECIMAL.fullmatch(text)
    sign, whole, part, percent = found.groups("") if found else ("",) * 4
    if not whole + part:
        return None
    places = len(part) + 2 * len(percent)
    value = Fraction(int(sign + whole + part), 10**places)
    return Answer(value, None if not places and value in (0, 1) else places)


def _worked(text: str) -> Answer | None:
    """Arithmetic as a walkthrough prints it, such as 2 x 18 / (2 x 18 + 7 + 2)."""
    tokens = ["", *reversed(_TOKEN.findall(text))]
    try:
        formula = _sum(tokens)
        if tokens != [""]:
            return None
        if formula.op == "/" and not any(side.evaluate() for side in formula.args):
            return Answer(None)
        return Answer(formula.evaluate())
    except (ValueError, IndexError, ZeroDivisionError, RecursionError):
        return None


def _sum(tokens: list[str]) -> Expr:
    formula = _product(tokens)
    while tokens[-1] in ("+", "-"):
        formula = formula + _product(tokens) if tokens.pop() == "+" else formula - _product(tokens)
    return formula


def _product(tokens: list[str]) -> Expr:
    """Nothing may follow a division, since 1/2/3 and 1/2 x 3 can each be read in two ways."""
    formula = _factor(tokens)
    while tokens[-1] == "x":
        tokens.pop()
        formula = formula * _factor(tokens)
    return formula / _factor(tokens) if tokens[-1] == "/" and tokens.pop() else formula


def _factor(tokens: list[str]) -> Expr:
    token = tokens.pop()
    if token in ("-", "+"):
        return number(int(token + "1")) * _factor(tokens)
    if token == "sqrt":
        return sqrt(_factor(tokens))
    if token == "(":
        formula = _sum(tokens)
        if tokens.pop() != ")":
            raise ValueError(token)
    elif (typed := _decimal(token, thousands=True)) and typed.value is not None:
        formula = Expr(value=typed.value)
    else:
        raise ValueError(token)
    return squared(formula) if tokens[-1] == "^2" and tokens.pop() else formula
