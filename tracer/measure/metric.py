"""What a metric says about itself. In its wording, the fields are those of `Sides`."""

from __future__ import annotations

import keyword
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, Literal

from tracer.count.cells import CELLS
from tracer.measure.formula import Expr, symbol


@dataclass(frozen=True)
class Population:
    """A set of rows that a metric divides by."""

    name: str  # as a variable in code
    size: Expr
    members: str
    empty: str  # what it means when there are none


class Undefined(Enum):
    """What a metric is reported as when a population is empty."""

    AS_CHOSEN = auto()  # 0, 1 or nan, by --zero-division
    ZERO = auto()  # 0, or nan if that is chosen
    NO_VALUE = auto()  # nothing under any convention; x/0 is infinite


@dataclass(frozen=True, eq=False)
class Metric:
    key: str
    name: str  # as it stands inside a sentence
    formula: Expr  # in the four cells, and its parts
    populations: tuple[Population, ...]  # the metric is undefined when one is empty
    question: str
    reading: str
    aliases: tuple[str, ...]
    _: KW_ONLY
    # Each metric must say these for itself, since no default is right for all.
    better: Literal["higher", "lower", "neither"]
    listed: bool  # whether the default table of results has it
    averages: bool  # whether each class has its own, to average
    span: tuple[int | None, int | None]  # its range; None is unbounded
    undefined: Undefined
    from_rates: Expr | None  # its formula in precision, recall and specificity, if it has one

    parts: tuple[Metric, ...] = ()  # worked first
    fallbacks: tuple[tuple[Population, Expr], ...] = ()  # what is left when that one is empty
    overall: Metric | None = None  # its form for a whole matrix of many classes
    mean_of: Metric | None = None  # or else, the metric whose mean over the true classes it is
    setting: str = ""  # an option without which it has no value
    at: Callable[[Any], Metric] | None = None  # the metric at a value of that option

    @property
    def title(self) -> str:
        return self.name[0].upper() + self.name[1:]

    @property
    def variable(self) -> str:
        """Its name in Python code."""
        return f"{self.key}_" if keyword.iskeyword(self.key) else self.key

    @property
    def is_amount(self) -> bool:
        """Whether it is a sum, such as a cost, and not a ratio."""
        return self.formula.op != "/"

    @property
    def symbol(self) -> Expr:
        return symbol(self.key, self.name)

    @cached_property
    def in_cells(self) -> Expr:
        """The formula with its parts written out."""
        return self.expanded(self.formula)

    def expanded(self, formula: Expr) -> Expr:
        return formula.substituted({part.key: part.formula for part in self.parts})

    @cached_property
    def reads(self) -> frozenset[str]:
        return self.in_cells.symbols & {*CELLS}

    @cached_property
    def is_share(self) -> bool:
        """Whether it is one count of rows over another."""
        if self.formula.op != "/":
            return False
        sums = (side.args if side.op in ("+", "-") else (side,) for side in self.formula.args)
        return all(term.symbol in (*CELLS, "right", "rows") for terms in sums for term in terms)
