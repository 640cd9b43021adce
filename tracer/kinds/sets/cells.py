"""A file or a frame as columns of cells that are left as they are, since a cell may be a set."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from tracer import limits
from tracer.errors import InputError, Note
from tracer.options.source import File, Source
from tracer.phrases import ranges, several
from tracer.read.files.delimited import delimited
from tracer.read.files.fields import Fields
from tracer.read.files.formats import opened
from tracer.read.files.headers import Header, find_header
from tracer.read.files.sheet import CHUNK, Row, Sheet, Typed
from tracer.read.files.typed_tables import frame
from tracer.read.origin import Origin
from tracer.read.values.columns import Cells
from tracer.read.values.names import is_blank, spelling

_BRACKETED = re.compile(r"\[.*\]|\(.*\)|\{.*\}|set\(\)", re.S)


def is_bracketed(text: str) -> bool:
    return bool(_BRACKETED.fullmatch(text))


def is_a_set(cell: object) -> bool:
    return isinstance(cell, list | tuple | set | frozenset) or getattr(cell, "ndim", 0) == 1


def unbracketed(text: str) -> Any:
    """A list as JSON, Python or NumPy writes it, or with bare names."""
    if not re.search(r"""['"] +['"]""", text):  # Python would join NumPy's ['a' 'b'] into one
        for parse in (json.loads, ast.literal_eval):
            try:
                found = parse(text)
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
            return found if isinstance(found, dict) or is_a_set(found) else [found]
    quoted = [a or b for a, b in re.findall(r"""'([^']*)'|"([^"]*)" """.strip(), text)]
    return quoted or (text[1:-1].split(",") if "," in text else text[1:-1].split())


@dataclass
class CellTable:
    """Columns with a header. `breaks` are the rows that follow an empty line."""

    header: Header
    columns: Sequence[Cells]
    origin: Origin
    lines: Sequence[int] | None = None
    breaks: Sequence[int] = ()
    notes: list[Note] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.columns[0])

    def where(self, row: int) -> str:
        place = f"index {row}" if self.lines is None else f"{self.origin.unit} {self.lines[row]}"
        return f"{place} of {self.origin.title}" if self.origin.title else place

    def with_fields(self, source: Source) -> "CellTable":
        fields = Fields(self.header, source)
        places = range(len(fields.header.names))
        self.columns = [fields.cells(at, self.columns.__getitem__) for at in places]
        self.header = fields.header
        return self


def table_of(names: list[str], columns: Sequence[Cells], origin: Origin, **more: Any) -> CellTable:
    if not (columns and len(columns[0])):
        raise InputError(f"{origin.title or 'The input'} has no rows. Give at least one.")
    return CellTable(
        Header(names, lambda at: columns[at][:CHUNK], any(names)), columns, origin, **more
    )


@dataclass
class Loaded:
    """A file's text, if it is text, or else its rows or its columns."""

    origin: Origin
    source: Source
    text: str | None = None
    sheet_rows: list[tuple[int, Row]] = field(default_factory=list)
    named: bool = False  # whether the first row is known to be the header
    typed: CellTable | None = None

    @property
    def text_lines(self) -> list[tuple[int, str]]:
        lines = re.split(r"\r\n?|\n", (self.text or "").removesuffix("\n").removesuffix("\r"))
        return [*enumerate(lines, 1 + (self.source.skip or 0))] if self.text else []

    @cached_property
    def rows(self) -> list[tuple[int, Row]]:
        if self.text is None:
            return self.sheet_rows
        lines = [line + "\n" for _, line in self.text_lines]
        try:
            return _numbered(delimited(lines[:200], lines[200:], self.source.skip or 0, False))
        except InputError as error:
            raise InputError(f"{self.origin.title}: {error}") from None

    def table(self, top: tuple[int, bool] | None = None) -> CellTable:
        """`top` is the row where the table starts, and whether it is a header, if that is known."""
        if self.typed:
            return self.typed.with_fields(self.source)
        filled = [(line, row) for line, row in self.rows if len(row)]
        if not filled:
            raise InputError(f"{self.origin.title} is empty. Give at least one row.")
        first = [row for _, row in filled[:CHUNK] if not all(map(is_blank, row))] or [[""]]
        at, has_header = (0, True) if self.named else top or find_header(first, self.source)
        at = next((n for n, (_, row) in enumerate(filled) if row is first[at]), 0)
        width = len(filled[at][1])
        below = filled[at + has_header :]
        blank = {line for line, row in below if all(map(is_blank, row))}
        # With only two columns, two empty cells are two empty sets.
        bare = [line for line, row in below if line in blank and len(row) == width <= 2]
        blank -= {*bare}
        body = [(line, row) for line, row in below if line not in blank]
        short = [line for line, row in body if len(row) < width and self.text is not None]
        for line, row in body:
            if not all(map(is_blank, row[width:])):
                raise InputError(
                    f"{self.origin.title}: Line {line} has {len(row)} cells, and the header has "
                    f"{width}. Put quotes round a cell that holds a comma, or join names with |."
                )
        padded = (row if len(row) == width else [*row, *[""] * width][:width] for _, row in body)
        lines, kept = [line for line, _ in body], {line for line, _ in filled[:at] + body}
        empty = [
            line + 1 for line, row in self.rows if line not in kept and all(map(is_blank, row))
        ]
        return table_of(
            [*map(spelling, filled[at][1])] if has_header else [""] * width,
            [*zip(*padded)],
            self.origin,
            lines=lines,
            breaks=np.searchsorted(lines, empty).tolist(),
            notes=[*_notes(at, sorted(bare + short) if width > 1 else [])],
        ).with_fields(self.source)


def _notes(skipped: int, doubted: Sequence[int]) -> Iterator[Note]:
    if skipped:
        yield Note(f"Skipped {several(skipped, 'line')} above the header.")
    if doubted:
        where = ranges(doubted, len(doubted), "line")
        text = f"The cells at {where} are empty or absent, and were read as empty sets."
        yield Note(f"{text} Delete any line that is not a row.", True)


def _numbered(sheet: Sheet) -> list[tuple[int, Row]]:
    return [*chain.from_iterable(zip(each.lines.tolist(), each.rows) for each in sheet.chunks)]


def _whole(typed: Typed, origin: Origin) -> CellTable:
    batches = [*typed.batches(range(len(typed.names)))]
    columns = batches[0] if len(batches) == 1 else [[*chain(*parts)] for parts in zip(*batches)]
    return table_of(typed.names, columns, origin)


def load(file: File | None, source: Source) -> Loaded:
    """With no file, it is the frame that was given as the labels."""
    if file is None:
        return Loaded(Origin(), source, typed=_whole(frame(source.labels), Origin()))
    with opened(file, source, as_text=limits.SETS) as (found, origin):
        if isinstance(found, Typed):
            return Loaded(origin, source, typed=_whole(found, origin))
        return Loaded(origin, source, found.text, _numbered(found), found.named)
