"""Delimited text: its separator, and its rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from tracer.errors import InputError, Note
from tracer.read.files.sheet import CHUNK, Chunk, Row, Sheet
from tracer.read.files.words import familiar

_LINE_BREAK = re.compile(r"\r\n?|\n")


def delimited(head: list[str], rest: Iterable[str], skipped: int, verbatim: bool) -> Sheet:
    csv.field_size_limit(2**31 - 1)
    fits = {mark: _fit(head, mark) for mark in "\t;,| "}
    separator = max(fits, key=fits.__getitem__)
    trims = not verbatim or separator == " "
    reader = csv.reader(chain(head, rest), delimiter=separator, skipinitialspace=trims, strict=True)
    notes: list[Note] = []

    def chunks() -> Iterator[Chunk]:
        while True:
            first = skipped + reader.line_num + 1
            rows: list[Row] = []
            try:
                rows.extend(islice(reader, CHUNK))
            except csv.Error as error:
                raise InputError(
                    f"The row on line {first + sum(map(_height, rows))} has a stray quote "
                    f'({error}). Close the quote, and write a quote inside a cell as "".'
                ) from None
            if not rows:
                return
            lines = np.arange(first, first + len(rows), dtype=np.uint32)
            if skipped + reader.line_num - first >= len(rows):
                lines[1:] = first + np.cumsum([*map(_height, rows)])[:-1]
                notes.extend(() if notes else _swallowed(Chunk(lines, rows), separator))
            yield Chunk(lines, rows)

    return Sheet(chunks(), notes=notes)


def _height(row: Row) -> int:
    return 1 + len(_LINE_BREAK.findall(",".join(row)))


def _swallowed(chunk: Chunk, separator: str) -> list[Note]:
    """A quoted cell may run over several lines. If each of them looks like a row, say so."""
    for line, row in zip(chunk.lines, chunk.rows):
        parts = _LINE_BREAK.split(separator.join(row))
        if len(parts) > 1 and all(part.count(separator) == len(row) - 1 for part in parts if part):
            text = (
                f"A quote joins line {line} to line {line + len(parts) - 1} into one row, though "
                'each looks like a row. If they are rows, write that quote as "" inside quotes.'
            )
            return [Note(text, True)]
    return []


def _fit(head: list[str], separator: str) -> tuple[int, bool, int]:
    """How well a separator splits the first rows: usual headers, then rows of one width."""
    rows = [row for row in csv.reader(head, delimiter=separator, skipinitialspace=True) if row]
    alike = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    headers = max(map(familiar, rows[:30]), default=0)
    if separator == " ":  # spaces split a title or a name too, so they must split most rows
        most = 2 * alike > len(rows)
        return min(headers, 1) * most, False, alike if most else -1
    return headers, 2 * alike >= len(rows), alike
