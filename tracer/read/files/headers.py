"""A table's header: which row it is, and how a column is found in it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tracer import limits
from tracer.errors import InputError, InputQuestion, choice
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted
from tracer.read.files.sheet import Row, Typed, count_filled
from tracer.read.files.words import role_by_words, role_of, usual_role
from tracer.read.values.columns import Cells
from tracer.read.values.names import (
    identity,
    is_blank,
    is_fractional,
    is_number,
    is_numeric,
    plain,
    spelling,
)

_SEARCHED = 100  # rows that may stand above the header
# What stands round the numbers of a list: keys, calls such as np.float32(, and brackets.
_DRESS = re.compile(r"""(?:'[^']*'|"[^"]*"|\b\w+):|(?<![\w.])[\w.]+\(|dtype=\w+|[][(){},]""")


def _key(cell: object) -> str:
    return identity(spelling(cell))


def _lists_scores(text: str) -> bool:
    """Whether a cell's text is a list, an array or a dict of numbers, some of them fractional."""
    if not text.endswith(("]", ")", "}")) or len(text) > 50_000:
        return False
    items = _DRESS.sub(" ", text).split()
    return all(map(is_number, items)) and any(is_fractional(spelling(item)) for item in items)


def _recurs(rows: Sequence[Row], at: int, column: int) -> bool:
    """Whether a cell's value is elsewhere in its column, other than in a copy of its whole row."""
    value, others = _key(rows[at][column]), (row for row in rows if row != rows[at])
    return bool(value) and any(column < len(r) and _key(r[column]) == value for r in others)


def find_header(rows: Sequence[Row], source: Source) -> tuple[int, bool]:
    """Where the table starts among rows that are not empty, and whether that row is a header.

    It is the first row that names the columns. If none does, it is the first that is as full as
    the rest, which is a header unless it reads as data.
    """
    if source.verbatim:
        return 0, source.header is not False
    sides = *source.label_column, *source.prediction_column, *source.score_column
    given = [*sides, *source.on, *source.model]
    places = [int(c) - 1 for c in given if c.isdecimal() and len(c) < 9 and int(c)]
    names = {plain(name) for name in given if not name.isdecimal()}
    start, wide = _where_it_fills(rows[: 2 * _SEARCHED], places)
    if source.header is False:
        return start, False
    for at in wide:
        marks = _marks(rows, at, names)
        if marks > 1 or (marks and at <= start and not _is_data(rows, at, places)):
            return at, True
    if source.header or "0" in given:  # no position is 0, so it is a header
        return start, True
    is_alone = source.truth is None and source.other_file is None  # or the lengths tell
    if places and is_alone and _may_be_either(rows[start:], places):
        raise InputQuestion(
            f"The first row is {listed(rows[start], 6)}.",
            "Is it a header, or data?",
            [choice("It is a header", header=True), choice("It is data", header=False)],
            "If it is a header, name each column as it does.",
        )
    return start, not _is_data(rows, start, places)


def _may_be_either(rows: Sequence[Row], places: list[int]) -> bool:
    """pandas heads unnamed columns 0, 1, 2. And among many classes, a new name proves nothing."""
    top = [*map(_key, rows[0])]
    below = [[_key(row[at]) for row in rows[1:] if at < len(row)] for at in range(len(top))]
    chosen = [cell for at in places if at < len(top) for cell in below[at]]
    numbered = top[1:] if top[0] == "" else top
    if len(top) > 1 and numbered == [*map(str, range(len(numbered)))]:
        return top[0] == "" or any(cells and not any(map(str.isdecimal, cells)) for cells in below)
    heads_numbers = (not is_numeric(a) and any(map(is_numeric, b)) for a, b in zip(top, below))
    is_named = any(role_of(cell) for cell in top)
    if is_named or any(heads_numbers) or _is_data(rows, 0, places):
        return False
    return 4 * [*Counter(chosen).values()].count(1) > len(chosen)


def _where_it_fills(rows: Sequence[Row], places: list[int]) -> tuple[int, list[int]]:
    """The first row that is as full as the rest, and those with cells enough to be a header."""
    filled = [*map(count_filled, rows)]
    usual = Counter(filled).most_common(1)[0][0]
    if usual == len(rows[0]) == 2 and is_blank(rows[0][0]):
        filled[0] = 2  # pandas leaves the corner above its index empty
    full = next(at for at, count in enumerate(filled) if count >= max(usual - 1, min(2, usual)))
    start = next((at for at in range(full) if places and _has_data(rows, at, places)), full)
    return start, [at for at, count in enumerate(filled[:_SEARCHED]) if count >= min(2, usual)]


def _marks(rows: Sequence[Row], at: int, names: set[str]) -> int:
    """One for each role that the row has a usual header for, and two for each name given."""
    found = {}
    for column, cell in enumerate(rows[at]):
        if isinstance(cell, str) and (names or not cell[-1:].isdecimal()):
            role = plain(cell) if plain(cell) in names else usual_role(cell)
            is_new = role not in found and role not in ("weight", "tally")
            if role and is_new and not (at and _recurs(rows, at, column)):
                found[role] = 2 if role in names else 1
    return sum(found.values())


def _has_data(rows: Sequence[Row], at: int, places: list[int]) -> bool:
    """Whether a row with few cells has, all the same, data in each of the chosen columns."""
    row = rows[at]
    return all(p < len(row) and (is_numeric(row[p]) or _recurs(rows, at, p)) for p in places)


def _is_data(rows: Sequence[Row], at: int, places: list[int]) -> bool:
    """Whether a row's chosen cells are numbers, equal, or classes that recur below."""
    row, later = rows[at], rows[at + 1 :]
    if len(row) == 1 and not role_by_words(str(row[0])) and not usual_role(row[0]):
        heads_numbers = bool(later) and all(is_numeric(each[0]) for each in later)
        return is_numeric(row[0]) or not heads_numbers
    if chosen := [place for place in places if place < len(row)]:
        cells = [_key(row[place]) for place in chosen]
        below = {_key(each[p]) for each in later for p in chosen if p < len(each)} - {""}
        return any(is_numeric(c) or c in below for c in cells) or len({*cells}) < len(cells)

    def is_below(cell: object) -> bool:
        return not is_blank(cell) and any(cell in each for each in later if each != row)

    return all(is_numeric(c) or _recurs(rows, at, p) or is_below(c) for p, c in enumerate(row))


@dataclass
class Header:
    names: list[str]
    sample: Callable[[int], Cells]  # a column's first cells
    present: bool = True

    def __post_init__(self) -> None:
        if len(self.names) > limits.COLUMNS:
            raise InputError(
                f"There are {len(self.names):,} columns, and the limit is {limits.COLUMNS:,}. "
                "Save only those that are needed, with a row for each example."
            )

    @staticmethod
    def of(table: Typed) -> "Header":
        return Header(table.names, table.sample, any(table.names))

    def name(self, at: int) -> str:
        return self.names[at] or f"column {at + 1}"

    def title(self, at: int) -> str:
        return f"column {quoted(self.names[at]) if self.names[at] else at + 1}"

    def spelt(self, at: int) -> str:
        """For an option: its header, unless that is absent, repeated, or may be a row of data."""
        name = self.names[at]
        is_sure = self.named(name) == [at] and not is_numeric(name) and name not in self.values(at)
        return name if name and is_sure else str(at + 1)

    def values(self, at: int, most: int | None = None) -> list[str]:
        """The first values that are not blank, as class names."""
        cells: Any = self.sample(at)[:most]
        return [*filter(None, map(spelling, cells))]

    def holds_scores(self, at: int) -> bool:
        names = map(spelling, self.sample(at))
        return any(map(is_fractional, names)) or self.holds_lists_of_scores(at)

    def holds_numbers(self, at: int) -> bool:
        return any(map(is_numeric, self.sample(at)[:3])) or self.holds_lists_of_scores(at)

    def holds_lists_of_scores(self, at: int) -> bool:
        return any(_lists_scores(str(cell).strip()) for cell in self.sample(at)[:20])

    def listing(self, role: str = "") -> str:
        """The columns, with the likeliest for a role first."""
        if not self.present:
            return f"The file has no header, so give positions from 1 to {len(self.names)}."
        if len(self.names) <= 8:
            return f"The columns are {listed(self.names)}."

        def unlikeliness(at: int) -> tuple[bool, bool, bool, int]:
            word = role_of(self.names[at])
            few = len({*self.values(at, 20)}) <= 5 if len(self.names) <= 2000 else False
            return word != role, word is None, few == (role == "score"), -at  # outputs come last

        likeliest = [self.names[at] for at in sorted(range(len(self.names)), key=unlikeliness)]
        return f"The columns, the likeliest first, are {listed(likeliest, 30)}."

    @cached_property
    def _places(self) -> dict[tuple[bool, str], list[int]]:
        places: dict[tuple[bool, str], list[int]] = {}
        for at, name in enumerate(self.names):
            for key in ((True, name), (False, plain(name))):
                places.setdefault(key, []).append(at)
        return places

    def named(self, given: str) -> list[int]:
        """The columns with this header, as it is spelled or else as it reads."""
        alike = self._places.get((False, plain(given)), []) if plain(given) else []
        return self._places.get((True, spelling(given))) or alike

    def locate(self, given: str, key: str) -> int:
        """The column with this header, or else at this position."""
        found = self.named(given)
        if len(found) == 1:
            return found[0]
        if not found and given.isdecimal() and len(given) < 9 and 0 < int(given) <= len(self.names):
            return int(given) - 1
        problem = "fits several columns; give a position from 1" if found else "fits no column"
        repeat = " For several, repeat the option." if "," in given else ""
        columns = self.listing(key.removesuffix("_column"))
        raise InputError(f"{option(key)} {quoted(given)} {problem}. {columns}{repeat}", key)
