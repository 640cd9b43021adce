"""Typed answers, and exact comparison with them. The quiz page's script follows the same rules."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tracer.measure.formula import Expr, number, sqrt, squared
from tracer.measure.results import Result
from tracer.measure.rounding import rounded

FORMS = "a fraction such as 5/8 or 5/(5+3), a decimal such as 0.625, a percentage, or undefined"
NEAR_MISSES = {"coarse", "percent", "rounding"}  # what `near_miss` can give
_LONGEST = 400  # characters
_PASTED = 7  # decimal places
_FLOAT32 = Fraction(1, 2**21)  # a few of its last units, as a fraction of the value
_WRAPPED = re.compile(r"(?:np\.float\d+|tensor)\(([^,()]+)(?:,.*)?\)")
_EXPONENT = re.compile(r"(-?\d(?:[.,]\d+)?)e([+-]\d\d)", re.I)
_DECIMAL = re.compile(r"([+-]?)(\d{0,40})(?:[.,](\d{0,40}))?(%?)", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", re.ASCII)
_TOKEN = re.compile(r"[\d.,]+|sqrt|\^2|\S", re.ASCII)
_SIGNS = str.maketrans(
    {"\N{MINUS SIGN}": "-", "\N{MULTIPLICATION SIGN}": "x", "\N{DIVISION SIGN}": "/"}
    | {"\N{ALMOST EQUAL TO}": "=", "*": "x", "\N{SUPERSCRIPT TWO}": "^2", "\N{SQUARE ROOT}": "sqrt"}
)


class Answer(NamedTuple):
    value: Fraction | None  # None is "undefined" or "infinite"
    places: int | None = None  # of a decimal; a fraction is exact, and so is a bare 0 or 1
    infinite: bool = False

    def distance(self, target: Fraction | None) -> Fraction | None:
        """How far off the target is, if it is within half a unit of the last place typed.

        A long decimal came from a program, so it need agree only as far as float32 can.
        """
        if self.value is None or target is None:
            return Fraction() if self.value is target and not self.infinite else None
        gap = abs(self.value - target)
        room = 0 if self.places is None else Fraction(1, 2 * 10**self.places)
        pasted = (self.places or 0) >= _PASTED and gap <= abs(target) * _FLOAT32
        return gap if gap <= room or pasted else None

    @property
    def padded(self) -> "Answer":
        """People and spreadsheets write 0.70 as 0.7."""
        return Answer(self.value, 2) if self.places == 1 else self

    @property
    def as_a_percentage(self) -> "Answer | None":
        """What it would be with a % sign, if it is too large to be a fraction of anything."""
        if self.value is None or self.places is None or abs(self.value) <= 1:
            return None
        return Answer(self.value / 100, self.places + 2)

    def is_right(self, expected: Result) -> bool:
        """Exact, or rounded to two places or more. For 0/0, "undefined" or the convention."""
        if self.infinite:
            return expected.infinite
        if self.value is None or not expected.defined:
            return not expected.defined and self.value in (None, expected.exact)
        gap = self.padded.distance(expected.exact)
        return gap == 0 or (gap is not None and bool(self.places))

    def stands_for(self, value: Fraction, is_amount: bool) -> bool:
        """A count may be rounded to any place, and a rate to two places or more."""
        return self.distance(value) is not None if is_amount else self.is_right(Result(value))

    def is_cut_from(self, exact: Fraction) -> bool:
        scale = 10 ** (self.places or 0)
        return bool(self.places) and self.value == Fraction(math.trunc(exact * scale), scale)

    def near_miss(self, expected: Result) -> str:
        """How a wrong answer comes from the right value by a slip in writing it, if it does."""
        exact = expected.measured
        if expected.is_amount or exact is None:
            return ""
        if self.places == 1 and self.value == rounded(exact, 1):
            return "coarse"
        if (signed := self.as_a_percentage) and signed.is_right(expected):
            return "percent"
        return "rounding" if self.places != 1 and self.is_cut_from(exact) else ""


def parse_answer(text: str, amount: bool = False) -> Answer | None:
    """None when it is unreadable. Of `1/3 = 0.33`, the last part counts.

    But an exact part stands for a last part that is only its rounding.
    """
    text = text.strip().lower().removesuffix("*").translate(_SIGNS)  # * marks a convention
    text = re.sub(r"^(\d+/\d+) *\((.+)\)$", r"\1=\2", re.sub(r"\s+%", "%", text))
    if len(text) > _LONGEST:
        return None
    *earlier, last = (_one(part.strip(), amount) for part in text.split("="))
    if last is None:
        return None
    exact = (each for each in reversed(earlier) if each and each.places is None)
    return next((each for each in exact if last.distance(each.value) is not None), last)


def without_exponent(text: str) -> str:
    found = _EXPONENT.fullmatch(text)
    return f"{Decimal(found[1].replace(',', '.')).scaleb(int(found[2])):f}" if found else text


def _one(text: str, amount: bool) -> Answer | None:
    """A comma separates thousands in an amount, or inside a sum."""
    text = without_exponent(_WRAPPED.sub(r"\1", text))
    if text in ("undefined", "nan"):
        return Answer(None)
    if text in ("infinite", "infinity", "inf", "\N{INFINITY}"):
        return Answer(None, infinite=True)
    return None if amount and "%" in text else _decimal(text, thousands=amount) or _worked(text)


def _decimal(text: str, thousands: bool) -> Answer | None:
    if thousands and _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    found = _DECIMAL.fullmatch(text)
    if found is None:
        return None
    sign, whole, part, percent = found.groups("")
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


def _take(tokens: list[str], wanted: str) -> bool:
    """Removes the next token, if it is this one."""
    if tokens[-1] != wanted:
        return False
    tokens.pop()
    return True


def _sum(tokens: list[str]) -> Expr:
    formula = _product(tokens)
    while tokens[-1] in ("+", "-"):
        sign, term = tokens.pop(), _product(tokens)
        formula = formula + term if sign == "+" else formula - term
    return formula


def _product(tokens: list[str]) -> Expr:
    """Nothing may follow a division, since 1/2/3 and 1/2 x 3 can each be read in two ways."""
    formula = _factor(tokens)
    while _take(tokens, "x"):
        formula = formula * _factor(tokens)
    return formula / _factor(tokens) if _take(tokens, "/") else formula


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
    return squared(formula) if _take(tokens, "^2") else formula
