"""Columns as they arrive, before validation: classes as codes, or numbers as floats."""

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple, Self, final

import numpy as np
from numpy.typing import NDArray

from tracer.errors import Note
from tracer.numbers import Codes, Floats, Mask
from tracer.phrases import quoted
from tracer.read.origin import Origin
from tracer.read.values.names import NARROW, is_absent, spelling, unwrapped

Cells = Sequence[Any] | NDArray[Any]

_COMMA = re.compile(r"[+-]?\d+,\d+([eE][+-]?\d+)?")
_AS_A_NUMBER = "Write it like 0.75."
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True, eq=False, repr=False)
class ClassColumn:
    """The distinct values, every one of which occurs, and each row's place among them."""

    name: str
    values: Sequence[Any]
    codes: Codes
    header: str = ""
    fields: int = 0  # how many of the first values name columns, and so stay if they do not occur

    @staticmethod
    def of(cells: Cells, name: str) -> "ClassColumn":
        return ClassCollector(name).add(cells).column()

    @property
    def rows(self) -> int:
        return len(self.codes)

    def take(self, rows: Mask | Codes) -> Self:
        return self._with(self.codes[rows])

    def _with(self, codes: Codes) -> Self:
        occurs = np.arange(len(self.values)) < self.fields
        occurs[codes] = True
        values = [value for value, kept in zip(self.values, occurs) if kept]
        return replace(self, values=values, codes=recode(codes, np.cumsum(occurs) - occurs))

    def spelled(self) -> Self:
        return replace(self, values=[*map(spelling, self.values)])

    def rows_with(self, wanted: set[str]) -> Mask:
        return self.having([value in wanted for value in self.values])

    def having(self, flags: Sequence[bool]) -> Mask:
        """Each code's flag. For one flag, comparing is much faster than looking up."""
        found = self.codes == flags.index(True) if sum(flags) == 1 else np.array(flags)[self.codes]
        return np.asarray(found, bool)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ListColumn(ClassColumn):
    """Each row holds any number of values. `codes` has them all, row after row."""

    sizes: Codes
    headers: Sequence[str] = ()  # of the places in a row, where it came from a table
    is_ordered: bool = True  # a Python set is not

    @property
    def rows(self) -> int:
        return len(self.sizes)

    @cached_property
    def owners(self) -> Codes:
        """The row of each code."""
        return np.repeat(np.arange(self.rows), self.sizes)

    def take(self, rows: Mask | Codes) -> Self:
        sizes, starts = self.sizes[rows], (self.sizes.cumsum() - self.sizes)[rows]
        places = np.arange(sizes.sum()) + np.repeat(starts - sizes.cumsum() + sizes, sizes)
        return replace(self._with(self.codes[places]), sizes=sizes)

    def rows_with(self, wanted: set[str]) -> Mask:
        return np.bincount(self.owners[super().rows_with(wanted)], minlength=self.rows) > 0

    def filled(self, rows: Mask, value: object) -> Self:
        """Those of these rows that are empty get this one value."""
        empty = rows & (self.sizes == 0)
        if not empty.any():
            return self
        codes = np.insert(self.codes.astype(int), self.sizes.cumsum()[empty], len(self.values))
        return replace(self, values=[*self.values, value], codes=codes, sizes=self.sizes + empty)

    def without(self, names: set[str]) -> Self:
        kept = ~super().rows_with(names)
        fields = sum(name not in names for name in self.values[: self.fields])
        first = np.argsort([name in names for name in self.values], kind="stable")
        moved = replace(self, values=[self.values[at] for at in first], fields=fields)
        sizes = np.bincount(self.owners[kept], minlength=self.rows)
        return replace(moved._with(np.argsort(first)[self.codes[kept]]), sizes=sizes)


class Named(tuple[tuple[Any, Any], ...]):
    """A cell that was a mapping, as its items."""


class Tokens(NamedTuple):
    """Where each row stands, when a row is one token."""

    sentence: Codes
    place: Codes  # in its sentence, before any token was left out
    words: Callable[[int], list[str]] = lambda _: []  # of a sentence

    @classmethod
    def of(cls, sizes: Codes) -> Self:
        sentence = np.repeat(np.arange(len(sizes)), sizes)
        return cls(sentence, np.arange(len(sentence)) - (sizes.cumsum() - sizes)[sentence])

    def take(self, rows: Mask | Codes) -> Self:
        return self._replace(sentence=self.sentence[rows], place=self.place[rows])

    @property
    def starts(self) -> Codes:
        return np.flatnonzero(np.diff(self.sentence, prepend=-1))

    @property
    def sizes(self) -> Codes:
        return np.diff(self.starts, append=len(self.sentence))


@final
@dataclass(frozen=True, eq=False, repr=False)
class ScoreColumn:
    """Scores or weights, nan where a cell is missing or unreadable."""

    name: str
    values: Floats
    header: str | None = None
    problems: Mapping[int, str] = field(default_factory=dict)  # the first unreadable rows
    wrapped: str = ""  # a cell such as tensor(0.7), if any was
    matrix: Floats | None = None  # that `values` is a whole column of, which saves a copy

    @staticmethod
    def of(cells: Cells, name: str, header: str | None = None) -> "ScoreColumn":
        return ScoreCollector(name, header).add(cells).column()

    def take(self, rows: Mask | Codes) -> Self:
        places = np.arange(len(self.values))[rows] if self.problems else np.zeros(0, int)
        kept = np.flatnonzero(np.isin(places, [*self.problems])).tolist()
        problems = {new: self.problems[int(places[new])] for new in kept}
        return replace(self, values=self.values[rows], problems=problems, matrix=None)


def recode(codes: Codes, new: Sequence[int] | Codes) -> Codes:
    """Each code replaced by `new[code]`, in the smallest type that holds them."""
    lookup = np.asarray(new, np.min_scalar_type(max(new, default=0)))
    return codes if np.array_equal(lookup, np.arange(len(lookup))) else lookup[codes]


def _dates(moments: NDArray[Any]) -> NDArray[Any]:
    """Each is written only as finely as it needs, so midnight is just its day."""
    return np.where(np.isnat(moments), "", np.datetime_as_string(moments, "auto"))


def _frozen(cell: Any) -> object:
    """The cell in a form that can be a key. Whatever is nested deeper becomes its text."""
    cell = cell.tolist() if isinstance(cell, np.ndarray) else cell
    if isinstance(cell, dict):
        return Named((key, str(value)) for key, value in cell.items())
    if isinstance(cell, list | tuple):
        return tuple(each if each.__hash__ else str(each) for each in cell)
    if isinstance(cell, set):
        return frozenset(cell)
    return cell if cell.__hash__ else str(cell)


class ClassCollector:
    """Encodes classes a chunk at a time, so that no Python object is kept per row."""

    def __init__(self, name: str) -> None:
        self.name, self.has_lists = name, False
        self.seen: defaultdict[object, int] = defaultdict(lambda: len(self.seen))
        self.parts: list[Codes] = [np.zeros(0, np.uint8)]

    def add(self, cells: Cells) -> Self:
        if isinstance(cells, np.ndarray):  # a float32 keeps its own short spelling
            short = cells.astype(str).astype(float) if cells.dtype == "f4" else cells
            cells = (_dates(cells) if cells.dtype.kind == "M" else short).tolist()
        try:
            codes = self._encoded(cells)
        except TypeError:
            self.has_lists = True
            try:
                codes = self._encoded([tuple(c) if type(c) is list else _frozen(c) for c in cells])
            except TypeError:  # a list holds lists
                codes = self._encoded([*map(_frozen, cells)])
        self.parts.append(codes.astype(np.min_scalar_type(len(self.seen))))
        return self

    def _encoded(self, cells: Cells) -> Codes:
        """One call looks up every cell, twice as fast as a loop. It gives a lone code bare."""
        codes = itemgetter(*cells)(self.seen) if len(cells) > 1 else [self.seen[c] for c in cells]
        return np.asarray(bytearray(codes) if len(self.seen) <= 256 else array("I", codes))

    def column(self) -> ClassColumn:
        return ClassColumn(self.name, list(self.seen), np.concatenate(self.parts))


@dataclass(eq=False, repr=False)
class ScoreCollector:
    """Parses numbers a chunk at a time. Decimal commas are read unless they could be thousands."""

    name: str
    header: str | None = None
    parts: list[Floats] = field(default_factory=list)
    rows: int = 0
    problems: dict[int, str] = field(default_factory=dict)
    doubtful: dict[int, str] = field(default_factory=dict)
    decimal_comma: bool = False
    wrapped: str = ""

    def add(self, cells: Cells) -> Self:
        if isinstance(cells, np.ndarray) and cells.dtype.kind in "biuf":
            # float32 stays float32, so that a score of 0.7 still equals a threshold of 0.7.
            scores = cells.astype(np.float32 if cells.dtype == "f4" else float)
        else:
            try:
                scores = np.fromiter(map(float, cells), float, len(cells))
            except (TypeError, ValueError, OverflowError):
                scores = np.array([self._parse(row, c) for row, c in enumerate(cells, self.rows)])
        self.parts.append(scores)
        self.rows += len(cells)
        return self

    def _parse(self, row: int, cell: object) -> float:
        text = (cell if isinstance(cell, str) else spelling(cell)).strip()
        if inside := unwrapped(text):
            self.wrapped, text = text, inside[1]
        narrow = text if text.isascii() else text.translate(NARROW)
        digits = narrow.removesuffix("%").rstrip()
        if _THOUSANDS.fullmatch(digits) and len(self.doubtful) < 100:
            doubt = "may have a decimal comma or a thousands separator"
            self.doubtful[row] = f"{quoted(text)} {doubt}. {_AS_A_NUMBER}"
        if _COMMA.fullmatch(digits):
            self.decimal_comma |= not _THOUSANDS.fullmatch(digits)
            digits = digits.replace(",", ".")
        try:
            return float(digits + "e-2" if narrow.endswith("%") else digits)
        except ValueError:
            if text and not is_absent(text) and len(self.problems) < 100:
                self.problems[row] = f"{quoted(text)} is not a number. {_AS_A_NUMBER}"
            return math.nan

    def column(self) -> ScoreColumn:
        problems = self.problems if self.decimal_comma else self.doubtful | self.problems
        values = self.parts[0] if len(self.parts) == 1 else np.concatenate(self.parts)
        return ScoreColumn(self.name, values, self.header, problems, self.wrapped)


@dataclass(eq=False, repr=False)
class Columns:
    """An input's columns, and what was noted while they were read."""

    classes: list[ClassColumn]  # the labels, then the predictions if there are any
    scores: list[ScoreColumn]
    notes: list[Note]
    origin: Origin = field(default_factory=Origin)
    weights: ScoreColumn | None = None
    tallies: ScoreColumn | None = None  # a column such as Freq, which may count the rows
    groups: ClassColumn | None = None
    models: list[tuple[str, int]] = field(default_factory=list)  # a name; how many score columns
    lines: Codes | None = None
    shown: list[tuple[str, NDArray[Any]]] = field(default_factory=list)
    empty: Sequence[int] = ()  # the lines that were kept though they hold nothing
    ids: list[tuple[str, NDArray[Any]]] = field(default_factory=list)  # headers, and their cells
    wrong: set[str] = field(default_factory=set)  # predictions that are no class
    doubted_labels: bool = False  # whether only a word in its header chose the label column
    tokens: Tokens | None = None

    def __len__(self) -> int:
        return self.classes[0].rows if self.classes else len(self.scores[0].values)

    @property
    def names(self) -> list[str]:
        """The spellings of the classes, once each value is a name. Those of labels come first."""
        return [name for each in self.classes for name in each.values if name not in self.wrong]

    def where(self, row: int, column: str = "") -> str:
        if self.lines is None:
            place = f"index {row}"
            if self.tokens:
                place = f"token {self.tokens.place[row]} of sentence {self.tokens.sentence[row]}"
            return f"{place} of {column}" if column else place
        return ", ".join(filter(None, [f"{self.origin.unit} {self.lines[row]}", column]))

    def keep(self, rows: Mask | Codes) -> None:
        self.classes = [column.take(rows) for column in self.classes]
        self.scores = [column.take(rows) for column in self.scores]
        self.weights, self.tallies = (c and c.take(rows) for c in (self.weights, self.tallies))
        self.tokens = self.tokens and self.tokens.take(rows)
        self.groups = self.groups and self.groups.take(rows)
        self.shown = [(name, cells[rows]) for name, cells in self.shown]
        self.lines = None if self.lines is None else self.lines[rows]
        self.ids = [(name, cells[rows]) for name, cells in self.ids]

    def item_by_item(self, lists: Sequence[ListColumn]) -> None:
        """Each item of these sides becomes a row, with the line, weight and group of its list."""
        self.classes = []
        self.keep(lists[0].owners)
        self.classes = [ClassColumn(side.name, side.values, side.codes) for side in lists]

    def note(self, text: str, warning: bool = False) -> None:
        self.notes.append(Note(text, warning))
