"""A result is a value with its working. Undefined comes first; the convention is applied after."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

import numpy as np

from tracer.count.cells import CELLS, Counts
from tracer.measure.formula import Expr
from tracer.measure.metrics import Metric, Population
from tracer.read.columns import Codes, Floats


class Convention(Enum):
    """What an undefined result is reported as."""

    ZERO = "0"
    ONE = "1"
    NAN = "nan"

    def fill(self, takes_one: bool) -> Fraction | None:
        return None if self is self.NAN else Fraction(self is self.ONE and takes_one)


@dataclass(frozen=True, repr=False)
class Result:
    """A metric's `value`, its unreduced `fraction`, and whether it is `guarded`."""

    exact: Fraction | None  # as reported; None is nan
    forms: tuple[Expr, ...] = ()  # the working, from symbols to numbers
    defined: bool = True  # false when the value is the convention and nothing else
    guarded: bool = False  # true when any part of the value is a convention
    empty: tuple[Population, ...] = ()

    @property
    def value(self) -> float:
        return math.nan if self.exact is None else float(self.exact)

    @property
    def fraction(self) -> str | None:
        return str(self.forms[-1]) if self.forms and self.forms[-1].is_fraction else None

    def __repr__(self) -> str:
        return f"Result(value={self.value}, fraction={self.fraction!r}, guarded={self.guarded})"


def cell_values(counts: Counts) -> dict[str, Fraction]:
    return dict(zip(CELLS, map(Fraction, counts)))


def worked(*forms: Expr) -> tuple[Expr, ...]:
    """The forms, then the last with its top and bottom worked out if they are plain numbers."""
    last = forms[-1]
    nested = any(part.op == "/" for side in last.args for part in (side, *side.args))
    return forms if nested else (*forms, last.tidied())


def measure(metric: Metric, counts: Counts, convention: Convention = Convention.ZERO) -> Result:
    values = cell_values(counts)
    empty = tuple(p for p in metric.populations if p.size.evaluate(values) == 0)
    fallback = dict(metric.fallbacks).get(empty[0]) if len(empty) == 1 else None
    formula = fallback or metric.formula
    forms = worked(formula, formula.substituted(values))
    defined = not empty or fallback is not None
    exact = formula.evaluate(values) if defined else convention.fill(metric.takes_one)
    return Result(exact, forms, defined, bool(empty), empty)


def along(metric: Metric, columns: Sequence[Codes | Floats] | Floats) -> Floats:
    """A ratio's value for whole arrays of TP, FP, FN and TN; nan where it is undefined."""
    with np.errstate(invalid="ignore", divide="ignore"):
        values: Floats = metric.formula.evaluate(dict(zip(CELLS, columns)), floats=True)
    return values
