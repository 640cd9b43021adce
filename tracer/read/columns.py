"""A column as it arrives, before validation: classes as codes, or scores as floats."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tracer.errors import InputError
from tracer.phrases import quoted
from tracer.read.names import is_absent, spelling

Codes = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

_COMMA = re.compile(r"[+-]?\d+,\d+([eE][+-]?\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class ClassColumn:
    """The distinct values, every one of which occurs, and each row's place among them."""

    name: str
    values: Sequence[object]
    codes: Codes

    def take(self, keep: Mask) -> Self:
        codes = self.codes[keep]
        occurs = np.zeros(len(self.values), bool)
        occurs[codes] = True
        values = [value for value, kept in zip(self.values, occurs) if kept]
        return replace(self, values=values, codes=recode(codes, np.cumsum(occurs) - occurs))


@dataclass(frozen=True)
class ScoreColumn:
    """Scores, nan where a cell is missing or unreadable."""

    name: str
    values: Floats
    of_class: str | None = None
    unreadable: tuple[int, str] | None = None  # the first such row, and what is wrong with it


def recode(codes: Codes, new: Sequence[int] | Codes) -> Codes:
    """Each code replaced by `new[code]`, in the smallest type that holds them."""
    lookup = np.asarray(new, np.min_scalar_type(max(new, default=0)))
    return codes if np.array_equal(lookup, np.arange(len(lookup))) else lookup[codes]


class ClassCollector:
    """Encodes classes a chunk at a time, so that no Python object is kept per row."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.seen: defaultdict[object, int] = defaultdict(lambda: len(self.seen))
        self.parts: list[Codes] = [np.zeros(0, np.uint8)]

    def add(self, cells: Sequence[object]) -> None:
        try:
            codes = np.fromiter(map(self.seen.__getitem__, cells), np.uint32, len(cells))
        except TypeError:
            nested = next(cell for cell in cells if type(cell).__hash__ in (None, tuple.__hash__))
            raise InputError(
                f"Found {quoted(nested)} in {self.name}, where one class belongs. "
                "Give a single number or name per row."
            ) from None
        self.parts.append(codes.astype(np.min_scalar_type(len(self.seen))))

    def column(self) -> ClassColumn:
        return ClassColumn(self.name, list(self.seen), np.concatenate(self.parts))


@dataclass
class ScoreCollector:
    """Parses scores a chunk at a time. Decimal commas are read unless they could be thousands."""

    name: str
    parts: list[Floats] = field(default_factory=lambda: [np.zeros(0)])
    rows: int = 0
    unreadable: tuple[int, str] | None = None
    doubtful: tuple[int, str] | None = None
    decimal_comma: bool = False

    def add(self, cells: Sequence[Any]) -> None:
        try:
            scores = np.fromiter(map(float, cells), float, len(cells))
        except (TypeError, ValueError, OverflowError):
            scores = np.array([self._parse(row, c) for row, c in enumerate(cells, self.rows)])
        self.parts.append(scores)
        self.rows += len(cells)

    def _parse(self, row: int, cell: object) -> float:
        text = (cell if isinstance(cell, str) and "," in cell else spelling(cell)).strip()
        digits = text.removesuffix("%").rstrip().replace("\N{MINUS SIGN}", "-")
        if _THOUSANDS.fullmatch(digits):
            problem = f"{quoted(text)} may have a decimal comma or a thousands separator"
            self.doubtful = self.doubtful or (row, problem)
        elif _COMMA.fullmatch(digits):
            self.decimal_comma = True
        digits = digits.replace(",", ".") if _COMMA.fullmatch(digits) else digits
        try:
            return float(digits + "e-2" if text.endswith("%") else digits)
        except ValueError:
            if text and not is_absent(text):
                self.unreadable = self.unreadable or (row, f"{quoted(text)} is not a number")
            return math.nan

    def column(self) -> ScoreColumn:
        unreadable = self.unreadable or (None if self.decimal_comma else self.doubtful)
        return ScoreColumn(self.name, np.concatenate(self.parts), unreadable=unreadable)
