"""What every file format, and a data frame, is turned into."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracer.errors import Note
from tracer.numbers import Codes
from tracer.read.values.columns import Cells
from tracer.read.values.names import is_blank

Row = Sequence[Any]
CHUNK = 512  # rows; small enough that the garbage collector has little to look at


class Chunk:
    def __init__(self, lines: Codes, rows: list[Row]) -> None:
        self.lines, self.rows = lines, rows  # the line that each row starts on
        self._columns: dict[int, list[Any]] = {}

    def column(self, at: int) -> list[Any]:
        """Kept, since a column may be sampled, sieved and collected."""
        if at not in self._columns:
            self._columns[at] = [row[at] for row in self.rows]
        return self._columns[at]

    def has_width(self, width: int) -> bool:
        return {*map(len, self.rows)} <= {width}

    def last(self, count: int) -> list[Row]:
        return self.rows[-count:]


class EvenChunk(Chunk):
    """Rows of one width, in one list that has a line break after each. A column is a slice."""

    def __init__(self, lines: Codes, cells: list[str], width: int) -> None:
        self.lines, self._cells, self._width = lines, cells, width

    @cached_property
    def rows(self) -> list[Row]:  # type: ignore[override]
        return self.last(len(self.lines))

    def column(self, at: int) -> list[Any]:
        return self._cells[at :: self._width + 1]

    def has_width(self, width: int) -> bool:
        return width == self._width

    def last(self, count: int) -> list[Row]:
        starts = range(0, len(self._cells), self._width + 1)[-count:]
        return [self._cells[start : start + self._width] for start in starts]


@dataclass
class Sheet:
    """Rows of cells, among which may be titles, a header, comments and totals."""

    chunks: Iterator[Chunk]
    unit: str = "line"
    named: bool = False  # the first row is known to be the header, and the rest to be data
    tab: str = ""  # which sheet of a workbook
    notes: list[Note] = field(default_factory=list)
    text: str | None = None  # in place of chunks, for a reader that finds the cells itself
    has_formulas: Callable[[int], bool] = lambda _: False  # of a column
    unworked: Callable[[], dict[tuple[int, int], str]] = dict  # formulas with no value, by place


class Typed(NamedTuple):
    """Named columns, of which only those asked for are read."""

    names: list[str]
    sample: Callable[[int], Cells]
    batches: Callable[[Sequence[int]], Iterator[Sequence[Cells]]]
    unit: str = ""  # what its rows are numbered as, if they are
    array: NDArray[Any] | None = None  # all of it, where the columns have no names


def count_filled(row: Row) -> int:
    return len(row) - sum(map(is_blank, row))


def in_chunks(numbered: Iterable[tuple[int, Row]]) -> Iterator[Chunk]:
    rows = iter(numbered)
    while part := list(islice(rows, CHUNK)):
        yield Chunk(np.array([n for n, _ in part], np.uint32), [row for _, row in part])
