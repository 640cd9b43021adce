"""Typed answers, and exact comparison with them. The quiz page's script follows the same rules."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from tracer.measure.results import Result

FORMS = "a fraction such as 5/8, a decimal such as 0.625, a percentage, or undefined"
_DECIMAL = re.compile(r"([+-]?)(\d{0,40})(?:[.,](\d{0,40}))?(%?)", re.ASCII)


class Answer(NamedTuple):
    value: Fraction | None  # None is "undefined"
    places: int | None = None  # of a decimal; a fraction is exact

    def distance(self, target: Fraction | None) -> Fraction | None:
        """How far off the target is, if it is within half a unit of the last place typed."""
        if self.value is None or target is None:
            return Fraction() if self.value is target else None
        gap = abs(self.value - target)
        return (
            gap if gap <= (0 if self.places is None else Fraction(1, 2 * 10**self.places)) else None
        )

    def is_right(self, expected: Result) -> bool:
        """Exact, or rounded to two places or more. For 0/0, "undefined" or the convention."""
        if self.value is None or not expected.defined:
            return not expected.defined and self.value in (None, expected.exact)
        gap = self.distance(expected.exact)
        return gap == 0 or (gap is not None and (self.places or 0) >= 2)

    def near_miss(self, expected: Result, count: bool) -> str:
        """How a wrong answer comes from the right value by a slip in writing it, if it does."""
        if count or not expected.defined or expected.exact is None:
            return ""
        if self.value is None or self.places is None:
            return ""
        if self.places == 1 and self.distance(expected.exact) is not None:
            return "coarse"
        if abs(self.value) > 1 and Answer(self.value / 100, self.places + 2).is_right(expected):
            return "percent"
        cut_off = Fraction(math.trunc(expected.exact * 10**self.places), 10**self.places)
        return "rounding" if self.places >= 2 and self.value == cut_off else ""


def parse_answer(text: str, count: bool = False) -> Answer | None:
    """None when it is unreadable. Only in a count can a comma separate thousands."""
    text = re.sub(r"\s*([/%])\s*", r"\1", text.strip().lower()).replace("\N{MINUS SIGN}", "-")
    text = text.removesuffix("*")  # the mark of a convention
    if text in ("undefined", "nan", "0/0"):
        return Answer(None)
    if count and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text):
        text = text.replace(",", "")
    if "/" not in text:
        return _decimal(text)
    top, bottom = map(_decimal, text.split("/", 1))
    if "%" in text or top is None or top.value is None or bottom is None or not bottom.value:
        return None
    return Answer(top.value / bottom.value)


def _decimal(text: str) -> Answer | None:
    found = _DECIMAL.fullmatch(text)
    sign, whole, part, percent = found.groups("") if found else ("",) * 4
    if not whole + part:
        return None
    places = len(part) + 2 * len(percent)
    return Answer(Fraction(int(sign + whole + part), 10**places), places)
