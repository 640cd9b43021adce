"""A result is a value with its working. Undefined comes first; the convention is applied after."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tracer.count.cells import CELLS, Counts, by_cell
from tracer.measure.formula import Expr, number
from tracer.measure.metric import Metric, Population, Undefined
from tracer.numbers import Amount, Codes, Floats

Known = Mapping[str, Amount]  # cells, rates or a matrix's totals, by their symbols


class Convention(Enum):
    """What an undefined result is reported as."""

    ZERO = "0"
    ONE = "1"
    NAN = "nan"

    def fill(self, undefined: Undefined) -> Fraction | None:
        if self is self.NAN or undefined is Undefined.NO_VALUE:
            return None
        return Fraction(self is self.ONE and undefined is Undefined.AS_CHOSEN)


def under_each_convention(work: Callable[[Convention], Result]) -> dict[str, Result]:
    """A mean as each convention gives it, by the symbol that `check` has for it."""
    return {f"under_{each.value}": work(each) for each in Convention}


class Interval(NamedTuple):
    """With no ends, one was asked for and this result cannot have it."""

    low: Fraction | None = None
    high: Fraction | None = None


@dataclass(frozen=True)
class Result:
    exact: Fraction | None  # as reported; None is no number
    forms: tuple[Expr, ...] = ()  # the working, from symbols to numbers
    defined: bool = True  # false when nothing was measured
    guarded: bool = False  # true when any part of the value is a convention
    empty: tuple[Population, ...] = ()
    parts: tuple[tuple[Metric, Result], ...] = ()
    infinite: bool = False
    lacks: tuple[str, ...] = ()  # what the input would have to give for there to be a value
    is_amount: bool = False  # a count or a cost, and not a ratio
    is_share: bool = False  # one count over another
    interval: Interval | None = None

    @property
    def value(self) -> float:
        if self.exact is None:
            return math.inf if self.infinite else math.nan
        return float(self.exact)

    @property
    def measured(self) -> Fraction | None:
        return self.exact if self.defined else None

    @property
    def ends(self) -> tuple[float, float] | None:
        """Those of its interval, if it has one."""
        low, high = self.interval or (None, None)
        return None if low is None or high is None else (float(low), float(high))

    @property
    def terms(self) -> tuple[Fraction, Fraction]:
        """The top and bottom of a result that is one number over another."""
        top, bottom = self.forms[-1].args
        return top.evaluate(), bottom.evaluate()

    @property
    def fraction(self) -> str | None:
        return str(self.forms[-1]) if self.forms and self.forms[-1].is_fraction else None


def _forms(formula: Expr, values: Mapping[str, Expr | Amount]) -> tuple[Expr, ...]:
    """Symbols, numbers, and then top and bottom worked out if they are plain numbers."""
    filled = formula.substituted(values)
    nested = any(part.op == "/" for side in formula.args for part in (side, *side.args))
    nested |= any(isinstance(values.get(name), Expr) for name in formula.symbols)
    return (formula, filled) if nested else (formula, filled, filled.tidied())


def _value(filled: Expr) -> Fraction | None:
    try:
        return Fraction(filled.evaluate())
    except ZeroDivisionError:
        return None


def inputs(known: Known, parts: Sequence[tuple[Metric, Result]]) -> dict[str, Expr | Amount]:
    """What a formula is filled with: the counts, and the results of its parts."""
    return {**known, **{part.key: found.forms[-1] for part, found in parts}}


def measure(
    metric: Metric, counts: Counts | Known, convention: Convention = Convention.ZERO
) -> Result:
    if isinstance(counts, Counts):
        return _of_counts(metric, counts, convention)
    return _of_known(metric, counts, convention)


@lru_cache(256)  # a step's sentence, its panel, the chart and the next step ask for the same
def _of_counts(metric: Metric, counts: Counts, convention: Convention) -> Result:
    return _of_known(metric, by_cell(counts), convention)


def _of_known(metric: Metric, known: Known, convention: Convention) -> Result:
    if metric.reads - known.keys():
        return _from_rates(metric, known, convention)
    parts = tuple((part, measure(part, known)) for part in metric.parts)
    values = inputs(known, parts)
    empty = tuple(p for p in metric.populations if not _value(p.size.substituted(values)))
    fallback = dict(metric.fallbacks).get(empty[0]) if len(empty) == 1 else None
    forms = _forms(fallback or metric.formula, values)
    result = Result(_value(forms[-1]), forms, guarded=bool(empty), empty=empty, parts=parts)
    result = replace(result, is_amount=metric.is_amount, is_share=metric.is_share)
    return _undefined(metric, result, convention) if empty and fallback is None else result


def _undefined(metric: Metric, result: Result, convention: Convention) -> Result:
    top, bottom = map(_value, result.forms[1].args)
    infinite = metric.undefined is Undefined.NO_VALUE and bool(top) and bottom == 0
    exact = convention.fill(metric.undefined)
    return replace(result, exact=exact, defined=False, guarded=True, infinite=infinite)


def _from_rates(metric: Metric, known: Known, convention: Convention) -> Result:
    """With a count unknown, rates may still give the value. Otherwise none is invented."""
    formula = metric.from_rates
    if formula is None or formula.symbols - known.keys():
        lacks = tuple(cell for cell in CELLS if cell in metric.reads - known.keys())
        lacks = lacks if known.keys() & {*CELLS} else ("more facts",)
        return Result(None, (metric.formula,), defined=False, lacks=lacks)
    filled = formula.substituted(known)
    result = Result(_value(filled), (formula, filled))
    if result.exact is not None:
        return result
    if metric.undefined is Undefined.NO_VALUE:
        return _undefined(metric, result, convention)
    return Result(Fraction(0), (formula, number(0)))  # precision and recall are 0, so TP is too


def along(metric: Metric, columns: Sequence[Codes | Floats] | Floats) -> Floats:
    """A metric's value for whole arrays of TP, FP, FN and TN; nan where it is undefined."""
    with np.errstate(invalid="ignore", divide="ignore"):
        values: Floats = metric.in_cells.evaluate(dict(zip(CELLS, columns)), floats=True)
    return values
