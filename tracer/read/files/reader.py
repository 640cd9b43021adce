"""A file or a data frame becomes columns: the header is found, and the chosen columns are read."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, compress
from typing import Any

import numpy as np

from tracer import limits
from tracer.errors import InputError
from tracer.options.source import File, Source
from tracer.phrases import option
from tracer.read.files import totals
from tracer.read.files.collector import Collector
from tracer.read.files.fields import Fields
from tracer.read.files.formats import opened
from tracer.read.files.headers import Header, find_header
from tracer.read.files.ledger import EMPTY, TITLE, Ledger, Sieve, is_empty
from tracer.read.files.plan import Needs
from tracer.read.files.set_columns import top_of
from tracer.read.files.sheet import Chunk, Row, Sheet, Typed, count_filled
from tracer.read.files.typed_tables import frame
from tracer.read.origin import Origin
from tracer.read.values.arrays import one_side
from tracer.read.values.columns import Columns
from tracer.read.values.names import spelling
from tracer.read.values.tags import sentences_by_breaks


def read_file(file: File, source: Source, needs: Needs) -> Columns:
    with opened(file, source) as (table, origin):
        if isinstance(table, Typed):
            return _read_typed(table, source, needs, origin)
        return _read_sheet(table, source, needs, origin)


def read_file_or_frame(source: Source, needs: Needs) -> Columns:
    if source.file is not None:
        return read_file(source.file, source, needs)
    return _read_typed(frame(source.labels), source, needs, Origin())


def _read_typed(table: Typed, source: Source, needs: Needs, origin: Origin) -> Columns:
    outputs = source.prediction_column or source.score_column or source.model
    chosen = source.label_column if needs.labels else outputs
    if table.array is not None and source.truth is not None and not chosen:
        columns = one_side(table.array, needs.labels, needs.scores, origin)
    else:
        fields = Fields(Header.of(table), source)
        collector = Collector(fields.header, source, needs, origin)
        parents = [*dict.fromkeys(map(fields.parent, collector.places))]
        for batch in table.batches(parents):
            read = dict(zip(parents, batch))
            collector.add([fields.cells(at, read.__getitem__) for at in collector.places])
        columns = collector.columns()
        columns.classes = collector.joined(columns.classes)
    if table.unit:
        columns.lines = np.arange(1, len(columns) + 1, dtype=np.uint32)
    return columns


def _read_sheet(sheet: Sheet, source: Source, needs: Needs, origin: Origin) -> Columns:
    ledger = Ledger(sheet.unit)
    ledger.skip(range(1, min(source.skip or 0, limits.ROWS) + 1), f"by {option('skip')}")
    header, top, chunks = _below_the_header(sheet, source, ledger)
    fields = Fields(header, source)
    collector = Collector(fields.header, source, needs, origin)
    _check_formulas(sheet, header, [*map(fields.parent, collector.plan.taken)], source)
    watched = [*collector.classes] or collector.places[:1]
    sieve = Sieve(ledger, top, len(header.names), [*map(fields.parent, watched)], source)
    lines, last_rows = [], list[Row]()
    for chunk in map(sieve, chunks):
        collector.add([fields.cells(at, chunk.column) for at in collector.places])
        lines.append(chunk.lines)
        last_rows = (last_rows + chunk.last(totals.MOST + 1))[-totals.MOST - 1 :]
    columns = collector.columns(sheet.tab)
    columns.lines, columns.empty = np.concatenate(lines), sieve.empty
    if source.entities and columns.tokens is None:
        columns.tokens = sentences_by_breaks(columns.lines, sieve.breaks, source)
    if not (source.verbatim or sheet.named or columns.lines[-1] in sieve.empty):
        totals.leave_out_totals(columns, last_rows, ledger)
    if sheet.tab and source.multilabel:  # a workbook has no other way to write an empty set
        columns.classes = [
            replace(c, values=["" if v is None else v for v in c.values]) for c in columns.classes
        ]
    columns.classes = collector.joined(columns.classes)
    columns.notes[1:1] = [*ledger.notes(), *sheet.notes]
    return columns


def _below_the_header(
    sheet: Sheet, source: Source, ledger: Ledger
) -> tuple[Header, Row, Iterator[Chunk]]:
    """The header, its cells as they were read, and the chunks below it."""
    for chunk in sheet.chunks:
        filled = np.array([not is_empty(row) for row in chunk.rows])
        if filled.any():
            break
        ledger.skip(chunk.lines, EMPTY)
    else:
        raise InputError("The file is empty. Give a header and at least one row.")
    rows, places = [*compress(chunk.rows, filled)], np.flatnonzero(filled)
    at, present = (0, True) if sheet.named else top_of(rows, source) or find_header(rows, source)
    top = [*rows[at]] if present else []
    if top[:1] == ["#"] and len(rows[-1]) < len(top):
        top.pop(0)  # NumPy's savetxt writes the header as a comment
    ledger.skip(chunk.lines[: places[at]][~filled[: places[at]]], EMPTY)
    for row, place in zip(rows[:at], places):
        as_full = count_filled(row) >= count_filled(rows[-1])
        ledger.skip([chunk.lines[place]], TITLE, doubtful=as_full)
    height = 1 if present else 0  # of the header
    data, start = rows[at + height :], places[at] + height
    names = [*map(spelling, top)] if present else [""] * max(map(len, data))

    below = Chunk(chunk.lines[start:], chunk.rows[start:])
    is_regular = len(data) == len(below.rows) and below.has_width(len(names))

    def sample(at: int) -> list[Any]:
        return below.column(at) if is_regular else [row[at] for row in data if at < len(row)]

    return Header(names, sample, present), top, chain([below], sheet.chunks)


def _check_formulas(sheet: Sheet, header: Header, used: list[int], source: Source) -> None:
    """A program that writes a workbook's formulas does not work them out."""
    for at in used:
        if {*header.values(at)} <= {"0"} and sheet.has_formulas(at):
            column = header.title(at)
            evidence = f"The formulas in {column} have stored values that are all 0 or absent."
            fix = "Open the workbook, recalculate it and save it."
            if not header.values(at):
                raise InputError(f"{evidence} {fix}")
            stands = "rows", "Yes: every value is 0"
            source.ask(evidence, "Were they calculated?", stands=stands, more=f"If not: {fix}")


def header_of(file: File, source: Source) -> Header:
    """For an interface that offers the columns to choose from."""
    with opened(file, source) as (table, _):
        if isinstance(table, Typed):
            return Header.of(table)
        return _below_the_header(table, source, Ledger(table.unit))[0]
