"""Text that no separator parts into columns: a CoNLL file, or a list on each line."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from tracer.options.lists import read_list
from tracer.options.source import Source
from tracer.read.files.delimited import delimited
from tracer.read.files.set_columns import (
    ends_with_tags,
    has_tags,
    heads_sets,
    holds_marks,
    is_a_mark,
)
from tracer.read.files.sheet import CHUNK, Chunk, Row, Sheet, in_chunks
from tracer.read.files.words import familiar, is_id, usual_role
from tracer.read.values.names import is_blank

_NESTED = re.compile(r"(\w+ *= *)?([\w.]+\()?\[\s*[\[({]")  # the start of a list of lists
_BOUNDARIES = {"-DOCSTART-", "-X-"}


def text_sheet(head: list[str], rest: Iterable[str], source: Source) -> Sheet:
    """`head` has the first lines, which the layout is judged by."""
    skipped, lines = source.skip or 0, chain(head, rest)
    fields = [line.split() for line in head if line.strip()]
    if source.truth is not None and (source.multilabel or source.entities) and fields:
        is_bracketed = all(row[0][0] in "[({" and row[-1][-1] in "])}" for row in fields)
        if _NESTED.match("".join(head).lstrip()) or fields[0] == ["["]:
            items = read_list("".join(lines), "rows", rows=True).items
            return Sheet(in_chunks(enumerate(([item] for item in items), 1)), "record")
        if is_bracketed or _has_a_list_on_each_line(head, fields, source):
            return Sheet(in_chunks(enumerate(map(_one_cell, lines), skipped + 1)))
    if _is_conll(head, fields, source):
        return Sheet(_conll(lines, skipped, fields))
    return delimited(head, rest, skipped, source)


def _has_a_list_on_each_line(head: list[str], fields: list[list[str]], source: Source) -> bool:
    if source.entities:
        return any(len(row) > 2 and ends_with_tags(row, len(row)) for row in fields)
    splits = ([*csv.reader(head, delimiter=mark, skipinitialspace=True)] for mark in ",;\t| ")
    return not any(is_a_table(rows, source) for rows in splits)


def is_a_table(rows: Sequence[Row], source: Source) -> bool:
    """Whether one side's file has columns: a header names one, or each has a label's marks."""
    wide = [row for row in rows if len(row) > 1 or any(map(is_a_mark, row))]
    tops = [cell for row in wide[:3] for cell in row if isinstance(cell, str)]
    has_a_title = any(len(row) == 1 and heads_sets(row[0]) for row in rows[:3])
    if has_a_title or not wide:
        return False
    if source.columns or any(map(is_id, tops)) or any(map(usual_role, tops)):
        return True
    body = wide[1:] or wide
    return len({*map(len, body)}) == 1 and sum(map(holds_marks, zip(*body))) > 1


def _one_cell(line: str) -> Row:
    """An empty line is an empty list. A spreadsheet puts quotes round a cell that has a comma."""
    text = line.strip()
    return [",".join(next(csv.reader([text]))) if text.startswith('"') else text or ()]


def with_rows_as_cells(sheet: Sheet, source: Source) -> Sheet:
    """In one of two files, a JSON array or a row of a workbook may be one list."""
    if source.truth is None or sheet.named or (sheet.tab and not source.multilabel):
        return sheet
    head = [*islice(sheet.chunks, 1)]
    rows, chunks = head[0].rows if head else [], chain(head, sheet.chunks)
    if is_a_table(rows, source) if sheet.tab else source.columns or any(map(familiar, rows[:1])):
        return replace(sheet, chunks=chunks)

    def cell(row: Row) -> object:
        filled = [each for each in row if not (sheet.tab and is_blank(each))]
        return filled[0] if len(filled) == 1 else tuple(filled)

    joined = (Chunk(each.lines, [[cell(row)] for row in each.rows]) for each in chunks)
    return replace(sheet, chunks=joined)


def _is_conll(head: list[str], fields: list[list[str]], source: Source) -> bool:
    """Most lines end with tags, and only spaces or tabs stand between their fields."""
    tagged = [row for row in fields if ends_with_tags(row, 1)]
    if 2 * len(tagged) <= len(fields) or source.verbatim:
        return False
    separated = sum(bool(re.search(r"[,;|] *[OBI]\b", line)) for line in head)
    has_cells = any(re.search(r"\t.* [OBI]\b.*\t|^\t+\S|\t\t\S", line) for line in head)
    has_columns = any(familiar(re.split("[,;|]", line.strip())) for line in head[:5])
    if 2 * separated > len(fields) or has_cells or has_columns:
        return False
    return source.entities or has_tags(tag for row in tagged for tag in row[-2:])


def _conll(lines: Iterator[str], skipped: int, sample: list[list[str]]) -> Iterator[Chunk]:
    """A quote is a token like any other. Only the first field can have a space in it."""
    tagged = [row for row in sample if ends_with_tags(row, 1) and row[0] not in _BOUNDARIES]
    width = max({*map(len, tagged)} or {1}, key=[*map(len, tagged)].count)

    def row_of(fields: list[str]) -> Row:
        if not fields or fields[0] in _BOUNDARIES:
            return []
        is_tagged = ends_with_tags(fields, 1) or (
            len(fields) == width and ends_with_tags(fields[:-1], 1)
        )
        if fields[0].startswith(("#", "```")) and not is_tagged:
            return [" ".join(fields)]
        extra = len(fields) - width
        if extra > 0:
            return [" ".join(fields[: extra + 1]), *fields[extra + 1 :]]
        return [""] * -extra + fields if ends_with_tags(fields, width - 1) else fields

    first = skipped + 1
    while part := [*map(str.split, islice(lines, CHUNK))]:
        rows = [r if len(r) == width and r[0][0] not in "#-" else row_of(r) for r in part]
        yield Chunk(np.arange(first, first + len(rows), dtype=np.uint32), rows)
        first += len(rows)
