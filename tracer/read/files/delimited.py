"""Delimited text: its separator, and its rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice, tee

import numpy as np

from tracer.errors import InputError, Note, choice
from tracer.options.source import Source
from tracer.read.files.sheet import CHUNK, Chunk, EvenChunk, Row, Sheet, in_chunks
from tracer.read.files.words import familiar

_LINE_BREAK = re.compile(r"\r\n?|\n")


@contextmanager
def _long_cells() -> Iterator[None]:
    """The limit belongs to the whole process, so it is put back."""
    before = csv.field_size_limit(2**31 - 1)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def delimited(head: list[str], rest: Iterable[str], skipped: int, source: Source) -> Sheet:
    with _long_cells():
        separator = max("\t;,| ", key=lambda mark: _fit(head, mark))
    trims = not source.verbatim or separator == " "
    # Many programs write tab-separated text with no quoting, so a quote may be only a character.
    may_be_bare = source.assumes("unquoted") or (separator == "\t" and source.guesses)
    text, notes = chain(head, rest), list[Note]()

    def chunks() -> Iterator[Chunk]:
        first = skipped + 1
        while part := [*islice(text, CHUNK)]:
            if even := _evenly_split(part, separator, first):
                yield even
                first += len(part)
                continue
            ahead, unread = tee(chain(part, text))  # a quoted cell may run on past the part
            reader = csv.reader(ahead, delimiter=separator, skipinitialspace=trims, strict=True)
            rows: list[Row] = []
            try:
                with _long_cells():
                    rows.extend(islice(reader, CHUNK))
            except csv.Error as error:
                if may_be_bare:
                    break
                raise InputError(
                    f"The row on line {first + sum(map(_height, rows))} has a stray quote "
                    f'({error}). Close the quote, and write a quote inside a cell as "".'
                ) from None
            lines = np.arange(first, first + len(rows), dtype=np.uint32)
            if reader.line_num > len(rows):
                lines[1:] = first + np.cumsum([*map(_height, rows)])[:-1]
                if joined := _swallowed(Chunk(lines, rows), separator):
                    if may_be_bare:
                        break
                    source.ask(
                        f"A quote joins {joined} into one row, though each looks like a row.",
                        "Are they separate rows?",
                        choice("Yes, the quote is part of the text", assume="unquoted"),
                        stands=("quoted", "No, one cell runs over those lines"),
                    )
            yield Chunk(lines, rows)
            first += reader.line_num
        else:
            return
        notes.append(Note("Some quotes are not CSV quoting, so each line was read as one row."))
        yield from in_chunks(enumerate((_bare(line, separator) for line in unread), first))

    return Sheet(chunks(), notes=notes)


def _evenly_split(lines: list[str], separator: str, first: int) -> Chunk | None:
    """Lines of one width, with no quote and no space to skip, are split in one call."""
    text, width = "".join(lines), lines[0].count(separator) + 1
    if width == 1 or '"' in text:
        return None
    text = text.replace("\r", "") if "\r" in text else text
    text = text.replace("\n", f"{separator}\n{separator}")
    if " " in text and f"{separator} " in separator + text:
        return None
    cells = text.split(separator)
    if cells.pop() or cells[width :: width + 1] != ["\n"] * len(lines):
        return None
    return EvenChunk(np.arange(first, first + len(lines), dtype=np.uint32), cells, width)


def _bare(line: str, separator: str) -> Row:
    """Only the quotes round a whole cell are taken off."""
    cells = map(str.strip, line.split(separator))
    return [cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell for cell in cells]


def _height(row: Row) -> int:
    return 1 + len(_LINE_BREAK.findall(",".join(row)))


def _swallowed(chunk: Chunk, separator: str) -> str:
    """The lines of a quoted cell, if each has a row's width, and a value that other rows have."""
    known = {*chain.from_iterable(chunk.rows)} - {""}
    for line, row in zip(chunk.lines, chunk.rows):
        parts = _LINE_BREAK.split(separator.join(row))
        inner = [part.split(separator) for part in parts if part]
        is_table = len(inner) > 1 and all(len(cells) == len(row) > 1 for cells in inner)
        if is_table and (separator == "\t" or any({*cells} <= known for cells in zip(*inner))):
            return f"line {line} to line {line + len(parts) - 1}"
    return ""


def _fit(head: list[str], separator: str) -> tuple[int, bool, int]:
    """How well a separator splits the first rows: usual headers, then rows of one width."""
    rows = [row for row in csv.reader(head, delimiter=separator, skipinitialspace=True) if row]
    alike = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    headers = max(map(familiar, rows[:30]), default=0)
    if separator == " ":  # spaces split a title or a name too, so they must split most rows
        most = 2 * alike > len(rows)
        return (min(headers, 1), False, alike) if most else (0, False, -1)
    return headers, 2 * alike >= len(rows), alike
