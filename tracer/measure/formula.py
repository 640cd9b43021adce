"""A tiny expression tree. One formula gives the symbols, the substitution and the value."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from typing import Any

from tracer.measure.rounding import amount_text, decimal

NEGLIGIBLE = Fraction(1, 10**30)  # a square root is worked to 40 digits


def _root(square: Fraction) -> Fraction:
    """Exact for a perfect square, and otherwise good to 40 digits."""
    top, bottom = square.as_integer_ratio()
    return Fraction(math.isqrt(top * bottom * 10**80), bottom * 10**40)


_BINDING = {"+": 1, "-": 1, "x": 2, "/": 2}
_APPLY: dict[str, Callable[..., Any]] = {
    "+": lambda *terms: reduce(operator.add, terms),
    "-": operator.sub,
    "x": lambda *factors: reduce(operator.mul, factors),
    "/": operator.truediv,
    "squared": lambda base: base * base,
    "sqrt": lambda square: _root(square) if isinstance(square, Fraction) else square**0.5,
}


@dataclass(frozen=True)
class Expr:
    """An operator with its operands, or a leaf: a symbol, or a number with its text."""

    op: str = ""
    args: tuple[Expr, ...] = ()
    text: str = ""
    value: Fraction | None = None
    symbol: str = ""  # kept through substitution, so that a count keeps its cell's colour
    term: str = ""  # its part of a picture: see `words.term`

    def termed(self, term: str) -> Expr:
        return replace(self, term=term)

    def with_terms(self, terms: Mapping[str, str]) -> Expr:
        """Each of these symbols, or the number that stands for it, gets its term."""
        if self.symbol in terms:
            return self.termed(terms[self.symbol])
        return replace(self, args=tuple(arg.with_terms(terms) for arg in self.args))

    def _chain(self, op: str, other: Expr | int) -> Expr:
        left = self.args if self.op == op and op in "+x" and not self.term else (self,)
        return Expr(op, (*left, number(other)))

    def __add__(self, other: Expr | int) -> Expr:
        return self._chain("+", other)

    def __sub__(self, other: Expr | int) -> Expr:
        return self._chain("-", other)

    def __mul__(self, other: Expr | int) -> Expr:
        return self._chain("x", other)

    def __truediv__(self, other: Expr | int) -> Expr:
        return self._chain("/", other)

    def __rsub__(self, other: int) -> Expr:
        return number(other) - self

    def __rmul__(self, other: int) -> Expr:
        return number(other) * self

    def substituted(self, values: Mapping[str, Expr | Fraction | int]) -> Expr:
        if self.op:
            return Expr(
                self.op, tuple(arg.substituted(values) for arg in self.args), term=self.term
            )
        if self.value is None and self.symbol in values:
            filled = _standing_for(self.symbol, values[self.symbol])
            return filled.termed(self.term) if self.term else filled
        return self

    def evaluate(self, values: Mapping[str, Any] = {}, floats: bool = False) -> Any:
        """Exact by default, when an empty denominator raises. With `floats`, arrays work too."""
        if self.op:
            return _APPLY[self.op](*(arg.evaluate(values, floats) for arg in self.args))
        if self.value is None:
            return values[self.symbol]
        return float(self.value) if floats else self.value

    def tidied(self) -> Expr:
        """A quotient with its top and bottom worked out, but not reduced: 6/8 stays 6/8."""
        if self.op != "/":
            return self
        top, bottom = (
            sqrt(number(side.args[0].evaluate())) if side.op == "sqrt" else number(side.evaluate())
            for side in self.args
        )
        return top / bottom

    @cached_property
    def symbols(self) -> frozenset[str]:
        own = frozenset({self.symbol} - {""})
        return own.union(*(arg.symbols for arg in self.args))

    @property
    def free(self) -> bool:
        """Whether any symbol still lacks a value."""
        return any(arg.free for arg in self.args) if self.op else self.value is None

    @property
    def is_quotient(self) -> bool:
        """Whether this is one plain number over another."""
        return self.op == "/" and all(arg.value is not None for arg in self.args)

    @property
    def is_fraction(self) -> bool:
        """Whether this is one whole number over another."""
        return self.op == "/" and all(arg.text.isdecimal() for arg in self.args)

    def brackets(self, place: int, stacked: bool = False) -> bool:
        """Whether an operand needs brackets. A fraction set on two lines needs none."""
        arg = self.args[place]
        if self.op == "sqrt" or (stacked and "/" in (self.op, arg.op)):
            return False
        if arg.op not in _BINDING:
            return arg.text.startswith("-") and (place > 0 or self.op == "squared")
        if self.op == "squared" or (arg.op == "/" and self.op in "x/"):
            return True
        inner, outer = _BINDING[arg.op], _BINDING[self.op]
        return inner < outer or (inner == outer and place > 0 and self.op in "-/")

    def __str__(self) -> str:
        parts = [f"({a})" if self.brackets(at) else str(a) for at, a in enumerate(self.args)]
        if self.op in ("sqrt", "squared"):
            return f"sqrt({parts[0]})" if self.op == "sqrt" else f"{parts[0]}^2"
        return ("/" if self.is_fraction else f" {self.op} ").join(parts) or self.text


def symbol(key: str, text: str = "") -> Expr:
    """Values are found by its key, so its text is free to change."""
    return Expr(text=text or key, symbol=key)


def number(value: Expr | Fraction | int, mark: str = "") -> Expr:
    """A decimal where that is short and exact, or else a small fraction, or else a long decimal.

    However it is written, it evaluates exactly.
    """
    if isinstance(value, Expr):
        return value
    if 10**8 % value.denominator and value.denominator < 10**6:
        return number(value.numerator) / value.denominator
    return Expr(text=amount_text(value) + mark, value=Fraction(value))


@lru_cache(256, typed=True)  # every metric is filled with the same four counts
def _standing_for(symbol: str, value: Expr | Fraction | int) -> Expr:
    new = number(value)
    return new if new.free else replace(new, symbol=symbol)


def approximately(value: Fraction) -> Expr:
    """Written to six places, unless fewer are exact. It still evaluates exactly."""
    return Expr(text=decimal(value, 6), value=value) if 10**6 % value.denominator else number(value)


def sqrt(square: Expr) -> Expr:
    return Expr("sqrt", (square,))


def squared(base: Expr) -> Expr:
    return Expr("squared", (base,))


def total(terms: Iterable[Expr | int]) -> Expr:
    every = tuple(map(number, terms))
    return every[0] if len(every) == 1 else Expr("+", every)
