"""Sets in two files: columns of 0 and 1, a column of sets, or a list on each line."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tracer.count.thresholds import Cut
from tracer.errors import InputError
from tracer.kinds.sets.cells import CellTable, Loaded, is_bracketed, load, table_of, unbracketed
from tracer.kinds.sets.rows import Extras
from tracer.kinds.sets.sides import Side, of_cells, of_columns
from tracer.options.settings import Options
from tracer.options.source import Source
from tracer.read.files.matching import match
from tracer.read.files.plan import Needs
from tracer.read.files.roles import Planner
from tracer.read.files.words import is_id, role_by_words, usual_role
from tracer.read.values.columns import Cells, Columns, ScoreColumn
from tracer.read.values.names import TRUTH, is_fractional, is_number, spelling


def of_two_files(options: Options, cut: Cut) -> tuple[Side, Side, Extras]:
    source = options.source
    if str(source.truth) == "-" == str(source.file):
        raise InputError("Standard input can be read only once. Put one of the two in a file.")
    truth = _one_side(load(source.truth, replace(source, skip=None, sheet=None)), "label")
    outputs = _one_side(load(source.file, source), "prediction")
    (first, _), (second, _) = truth, outputs
    ours, theirs = _numbered(first, source), _numbered(second, source)
    match(ours, theirs, (first.origin.title, second.origin.title or "the frame"), source)
    orders = [each.scores[0].values.astype(int).tolist() for each in (ours, theirs)]

    def side(
        table: CellTable, used: list[int], order: list[int], what: str, cut: Cut | None
    ) -> Side:
        in_order = order == [*range(len(table))]
        columns = [table.columns[at] for at in used]
        columns = columns if in_order else [[cells[n] for n in order] for cells in columns]
        if not used[1:]:
            return of_cells(columns[0], what, lambda row: table.where(order[row]), cut)
        names = [table.header.names[at] for at in used] if table.header.present else None
        return of_columns(names, columns, what, lambda row: table.where(order[row]), cut)

    asked = [*source.show, *filter(None, [source.group_column])]
    holder = int(all(second.header.named(name) or name.isdecimal() for name in asked))
    extras = Extras.of((first, second)[holder], options).taken(orders[holder])
    extras.lines = second.lines and [second.lines[at] for at in orders[1]]
    paths = first.origin.paths + second.origin.paths
    extras.origin = second.origin._replace(paths=paths).noting(*second.notes, *theirs.notes)
    return (
        side(*truth, orders[0], "labels", None),
        side(*outputs, orders[1], "predictions", cut),
        extras,
    )


def _id_of(table: CellTable, source: Source) -> int | None:
    names = table.header.names
    if source.on:
        return table.header.locate(source.on[0], "on")
    if table.header.present:
        return next((at for at, name in enumerate(names) if is_id(name) or not (at or name)), None)
    return 0 if names[1:] and not _holds_marks(table.columns[0]) else None


def _numbered(table: CellTable, source: Source) -> Columns:
    """Its row numbers and ids, for matching."""
    columns = Columns([], [ScoreColumn("", np.arange(len(table), dtype=float))], [], table.origin)
    columns.lines = None if table.lines is None else np.array(table.lines)
    if (at := _id_of(table, source)) is not None:
        columns.ids = [(table.header.names[at], np.array([*map(str, table.columns[at])], object))]
    return columns


def _is_a_mark(cell: object) -> bool:
    return spelling(cell).lower() in TRUTH or (
        is_number(spelling(cell)) and is_fractional(spelling(cell))
    )


def _holds_marks(cells: Cells) -> bool:
    """Whether a column is mostly 0, 1 or scores. One that counts the rows is not."""
    sample = [*map(spelling, cells[:50])]
    counts = any(sample == [*map(str, range(n, n + len(sample)))] for n in (0, 1)) and sample[2:]
    return not counts and 2 * sum(map(_is_a_mark, sample)) > len(sample)


def _one_side(file: Loaded, role: str) -> tuple[CellTable, list[int]]:
    """A file that holds one side, and its column of sets or its columns of 0 and 1."""
    source, lines = file.source, file.text_lines
    filled = [(line, text.strip()) for line, text in lines if text.strip()]
    if filled and filled[0][1].startswith("[") and not all(is_bracketed(t) for _, t in filled):
        return table_of([""], [unbracketed(str(file.text).strip())], file.origin), [0]
    if len(filled) == 1 and filled[0][1].startswith("[["):
        return table_of([""], [unbracketed(filled[0][1])], file.origin), [0]
    if filled and all(is_bracketed(text) for _, text in filled):
        return _of_lines(file, filled), [0]
    if found := _as_a_matrix(file) or _as_a_column(file, role):
        return found
    if file.text is not None:
        return _of_lines(file, lines[bool(source.header) :]), [0]
    return _of_lines(file, file.rows), [0]


def _of_lines(file: Loaded, lines: Sequence[tuple[int, Any]]) -> CellTable:
    return table_of([""], [[cell for _, cell in lines]], file.origin, lines=[n for n, _ in lines])


def _as_a_matrix(file: Loaded) -> tuple[CellTable, list[int]] | None:
    rows = [row for _, row in file.rows[:60] if any(map(spelling, row))]
    top = None
    if not (file.typed or file.named):
        width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
        at = next((at for at, row in enumerate(rows) if len(row) == width), 0)
        if width < 2 or not any(map(_is_a_mark, rows[-1])):
            return None
        is_header = not all(map(_is_a_mark, rows[at][1:]))
        top = at, is_header if file.source.header is None else file.source.header
        body = [cell for row in rows[at + top[1] :] for cell in row[-1:]]
        if not (body and _holds_marks(body)) and not is_header:
            return None
        if not is_header and any(len(row) != width for row in rows):
            return None
    table = file.table(top)
    others = {
        table.header.named(name)[0] for name in file.source.columns if table.header.named(name)
    }
    others |= {at for at in [_id_of(table, file.source)] if at is not None}
    used = [
        at for at, cells in enumerate(table.columns) if at not in others and _holds_marks(cells)
    ]
    if not table.header.present and len(used) + len(others) < len(table.columns):
        return None
    return (table, used) if used[1:] else None


def _as_a_column(file: Loaded, role: str) -> tuple[CellTable, list[int]] | None:
    source = file.source
    named = source.label_column if role == "label" else source.prediction_column
    firsts = [cell for _, row in file.rows[:5] for cell in row if isinstance(cell, str)]
    has_header = any(
        usual_role(cell) or is_id(cell) or role_by_words(cell) == role for cell in firsts
    )
    if not (file.typed or file.named or named or source.on or has_header):
        return None
    if file.text is not None and max(len(row) for _, row in file.rows[:1]) == 1:
        table = _of_lines(file, file.text_lines[1:])
        return table, [0]
    table = file.table()
    is_label = role == "label"
    planner = Planner(table.header, source, Needs(labels=is_label, outputs=not is_label))
    plan = planner.choose()
    found = [at for at in (plan.label, plan.prediction, *plan.scores) if at is not None]
    return table, found[:1] or [planner.only(role, [])]
