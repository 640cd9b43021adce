"""A file's rows become columns: the header is found, and what is not data is left out."""

import codecs
import io
import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain, compress
from pathlib import Path
from typing import Any

import numpy as np

from tracer import limits
from tracer.errors import InputError, Note
from tracer.phrases import listed, quoted, several
from tracer.read import slips, totals
from tracer.read.columns import ClassCollector, ClassColumn, ScoreCollector, ScoreColumn
from tracer.read.formats import Chunk, Row, Sheet, open_sheet
from tracer.read.headers import Header, Plan, Wanted, class_named, first_row, plain, plan
from tracer.read.names import is_blank, is_number, spelling
from tracer.read.table import Origin
from tracer.read.validate import Rows

progress = logging.getLogger("tracer.progress")


def read_file(
    path: Path,
    wanted: Wanted,
    need_scores: bool,
    encoding: str | None = None,
    tab: str | None = None,
    has_header: bool | None = None,
) -> Rows:
    name = "standard input" if str(path) == "-" else path.name
    try:
        codec = codecs.lookup(encoding or "utf-8").name.replace("utf-8-sig", "utf-8")
        "".encode(codec)
    except LookupError:
        raise InputError(f"--encoding {quoted(encoding)} is unknown. Try cp1252.") from None
    try:
        with _open(path) as file, ExitStack() as opened:
            codec = "utf-8-sig" if codec == "utf-8" else codec
            sheet = open_sheet(file, path.suffix.lower(), codec, tab, opened)
            rows = _read(sheet, wanted, need_scores, has_header)
    except UnicodeError:
        raise InputError(
            f"{name} is not {encoding or 'UTF-8'} text. Name its encoding with --encoding, "
            "such as --encoding cp1252 or --encoding utf-16."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {quoted(path)}: {error.strerror}. Check the path.") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    rows.origin = Origin(
        name, unit=sheet.unit, paths=(Path("/dev/stdin") if str(path) == "-" else path.resolve(),)
    )
    return rows


def _open(path: Path) -> "io.BufferedReader[Any]":
    if str(path) == "-":
        return io.BufferedReader(sys.stdin.buffer)
    if path.stat().st_size > 2 * limits.ROWS and path.suffix.lower() in (".csv", ".tsv", ".txt"):
        with path.open("rb") as file:  # counting lines refuses a huge file long before parsing can
            blocks = iter(partial(file.read, 2**20), b"")
            limits.check_rows(sum(block.count(b"\n") for block in blocks) - 1)
    return path.open("rb")


def _read(sheet: Sheet, wanted: Wanted, need_scores: bool, has_header: bool | None) -> Rows:
    header, chunks = _find_header(sheet, wanted, has_header)
    chosen = plan(header, wanted, need_scores)
    classes = {
        at: ClassCollector(header.title(at))
        for at in (chosen.label, chosen.prediction)
        if at is not None
    }
    scores = {at: ScoreCollector(header.title(at)) for at in chosen.scores + chosen.maybe}
    collectors: dict[int, ClassCollector | ScoreCollector] = {**classes, **scores}
    shown: dict[int, list[Any]] = {at: [] for at in chosen.shown}
    lines, count = [], 0
    tail: list[Row] = []
    for chunk in chunks:
        numbers, data = _only_data(chunk, header, chosen.label, sheet.unit)
        for at, collector in collectors.items():
            collector.add([row[at] for row in data])
        for at, parts in shown.items():
            cells = ["" if row[at] is None else str(row[at]) for row in data]
            parts.append(np.array([c.encode(errors="replace").decode() for c in cells], "T"))
        for column in classes.values():
            slips.refuse_too_many(column.name, column.seen, limits.CLASSES, spellings=4)
        lines.append(numbers)
        tail = (tail + data)[-totals.MOST - 1 :]
        count += len(data)
        limits.check_rows(count)
        progress.debug(f"{count:,} rows read")
    if not count:
        raise InputError("There is a header but no data. Give at least one row below it.")

    rows = Rows([collector.column() for collector in classes.values()], [], [])
    taken = _scores_taken(header, chosen, rows.classes, need_scores)
    rows.scores = [replace(scores[at].column(), of_class=name) for at, name in taken.items()]
    rows.lines = np.concatenate(lines)
    rows.shown = [
        (header.names[at] or f"column {at + 1}", np.concatenate(shown[at])) for at in shown
    ]
    rows.notes.append(_what_was_taken(sheet, header, rows.classes, rows.scores))
    if footer := totals.rows_of_totals(rows.classes, tail):
        where = f"{sheet.unit} {rows.lines[-footer]}"
        rows.notes.append(Note(f"Left out {several(footer, 'row')} of totals, from {where}.", True))
        rows.keep(np.arange(count) < count - footer)
    return rows


def _find_header(
    sheet: Sheet, wanted: Wanted, has_header: bool | None
) -> tuple[Header, Iterator[Chunk]]:
    """The header, and the chunks below it."""
    for chunk in sheet.chunks:
        filled = [not all(map(is_blank, row)) for row in chunk.rows]
        if any(filled):
            break
    else:
        raise InputError("The file is empty. Give a header and at least one row.")
    lines, rows = chunk.lines[filled], list(compress(chunk.rows, filled))
    at, present = (0, True) if sheet.named else first_row(rows, wanted)
    present = present if has_header is None or sheet.named else has_header
    names = [*map(spelling, rows[at])] if present else [""] * max(map(len, rows[at:]))
    if present and len(names) > 1 and names[0] == "#" and len(rows[-1]) < len(names):
        names.pop(0)  # NumPy's savetxt writes the header as a comment
    below = Chunk(lines[at + present :], rows[at + present :])
    return Header(names, below.rows, [*rows[at][-len(names) :]] if present else None), chain(
        [below], sheet.chunks
    )


def _only_data(chunk: Chunk, header: Header, label: int, unit: str) -> Chunk:
    """The chunk without empty rows, comments and repeats of the header, every row full width."""
    width, top = len(header.names), header.cells_as_read
    repeat = top[label] if top else None
    try:
        if set(map(len, chunk.rows)) == {width}:
            labels = {row[label] for row in chunk.rows}
            if repeat not in labels and not any(map(is_blank, labels)):
                return chunk
    except TypeError:
        pass  # a list where a class belongs, which the collector reports
    kept, rows = [], list[Row]()
    for line, row in zip(chunk.lines, chunk.rows):
        if not all(map(is_blank, row[width:])):
            raise InputError(
                f"There are {len(row)} cells on {unit} {line} but {width} in the header. "
                "Give every column a header, and put quotes round a cell that holds the separator."
            )
        comment = len(row) == 1 and str(row[0]).startswith(("#", "```"))
        row = [*row[:width], *[None] * (width - len(row))]
        if not (comment or row == top or all(map(is_blank, row))):
            kept.append(line)
            rows.append(row)
    return Chunk(np.array(kept, np.uint32), rows)


def _scores_taken(
    header: Header, chosen: Plan, columns: list[ClassColumn], need_scores: bool
) -> dict[int, str | None]:
    """The score columns, each with the class that it is named after."""
    classes = {spelling(value) for column in columns for value in column.values}

    def class_of(name: str | None) -> str | None:
        alike = [c for c in classes if plain(c) == plain(name) != "" and not is_number(c)]
        name = spelling(name)
        return name if name and name in classes else alike[0] if len(alike) == 1 else None

    suffix = {at: class_named(header.names[at]) for at in chosen.scores + chosen.maybe}
    named = {at: class_of(header.names[at]) or class_of(suffix[at]) for at in suffix}
    if chosen.scores:
        return {at: named[at] or suffix[at] for at in chosen.scores}
    prefixed = any(named[at] and suffix[at] for at in suffix)
    taken = {at: named[at] or suffix[at] for at in suffix if named[at] or (prefixed and suffix[at])}
    if not taken and (need_scores or chosen.prediction is None):
        header.only("score" if need_scores else "prediction", [])
    return taken


def _what_was_taken(
    sheet: Sheet, header: Header, classes: list[ClassColumn], scores: list[ScoreColumn]
) -> Note:
    parts = [f"{what} from {c.name}" for what, c in zip(("labels", "predictions"), classes)]
    if scores:
        more = f" and {len(scores) - 6} more" if len(scores) > 6 else ""
        parts.append(f"scores from {', '.join(column.name for column in scores[:6])}{more}")
    tab = f" of sheet {listed([sheet.tab])}" if sheet.tab else ""
    bare = "" if header.cells_as_read else " There is no header, so the first row is data."
    return Note(f"Took {', '.join(parts[:-1])} and {parts[-1]}{tab}.{bare}")
