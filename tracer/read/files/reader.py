"""A file or a data frame becomes columns: the header is found, and the chosen columns are read."""

import logging
from collections.abc import Iterator, Sequence
from itertools import chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer import limits
from tracer.errors import InputError, Note
from tracer.options.source import File, Source
from tracer.phrases import listed, option
from tracer.read.files import totals
from tracer.read.files.fields import Fields
from tracer.read.files.formats import opened
from tracer.read.files.headers import Header, find_header
from tracer.read.files.ledger import EMPTY, TITLE, Ledger, Sieve, is_empty
from tracer.read.files.plan import Needs
from tracer.read.files.roles import Planner
from tracer.read.files.sheet import Chunk, Row, Sheet, Typed
from tracer.read.files.typed_tables import frame
from tracer.read.origin import Origin
from tracer.read.values import slips
from tracer.read.values.arrays import one_side
from tracer.read.values.columns import Cells, ClassCollector, ClassColumn, Columns, ScoreCollector
from tracer.read.values.groups import refuse_too_many_groups
from tracer.read.values.names import is_blank, spelling

progress = logging.getLogger("tracer.progress")


def read_file(file: File, source: Source, needs: Needs) -> Columns:
    with opened(file, source) as (table, origin):
        if isinstance(table, Typed):
            return _read_typed(table, source, needs, origin)
        return _read_sheet(table, source, needs, origin)


def read_frame(source: Source, needs: Needs) -> Columns:
    return _read_typed(frame(source.labels), source, needs, Origin())


class Collector:
    """Gathers the columns that the plan chose, a batch at a time."""

    def __init__(self, header: Header, source: Source, needs: Needs, origin: Origin) -> None:
        self.header, self.needs, self.origin = header, needs, origin
        self.planner = Planner(header, source, needs)
        plan = self.plan = self.planner.choose()
        hard, soft = (
            [at for at in plan.models if plan.models[at] is kind] for kind in (False, True)
        )
        sides = [at for at in (plan.label, plan.prediction, *hard) if at is not None]
        scores = (*plan.scores, *plan.maybe, *soft)
        numbers = [at for at in (*scores, plan.weight, plan.tally) if at is not None]
        self.groups = {
            at: ClassCollector(header.title(at)) for at in [plan.group] if at is not None
        }
        self.classes = {at: ClassCollector(header.title(at)) for at in sides}
        self.numbers = {at: ScoreCollector(header.title(at), header.names[at]) for at in numbers}
        self.texts: dict[int, list[NDArray[Any]]] = {at: [] for at in (*plan.shown, *plan.ids)}
        self.places = [*dict.fromkeys([*self.classes, *self.numbers, *self.texts, *self.groups])]
        self.rows = 0
        if not (self.classes or self.numbers):
            self.planner.only("prediction", [])

    def add(self, batch: Sequence[Cells]) -> None:
        for at, cells in zip(self.places, batch):
            if classes := self.classes.get(at):
                classes.add(cells)
                slips.refuse_too_many(
                    classes.name,
                    classes.seen,
                    limits.CLASSES,
                    spellings=4,
                    are_labels=at == self.plan.label,
                )
            if numbers := self.numbers.get(at):
                numbers.add(cells)
            if groups := self.groups.get(at):
                groups.add(cells)
                refuse_too_many_groups(groups.name, len(groups.seen) // 4)
            if at in self.texts:
                texts = ("" if cell is None else str(cell) for cell in cells)
                self.texts[at].append(
                    np.array([t.encode(errors="replace").decode() for t in texts], "T")
                )
        self.rows += len(batch[0])
        limits.check_rows(self.rows)
        progress.debug(f"{self.rows:,} rows read")

    def columns(self, tab: str = "") -> Columns:
        if not self.rows:
            raise InputError("There is a header but no data. Give at least one row below it.")
        plan, header = self.plan, self.header
        classes = [collector.column() for collector in self.classes.values()]
        scores, origin = self._scores(classes), self.origin._replace(headers=(*header.names,))
        found = Columns(classes, [self.numbers[at].column() for at in scores], [], origin)
        found.weights, found.tallies = (
            None if at is None else self.numbers[at].column() for at in (plan.weight, plan.tally)
        )
        texts = {at: np.concatenate(parts) for at, parts in self.texts.items()}
        found.shown = [(header.names[at] or f"column {at + 1}", texts[at]) for at in plan.shown]
        found.ids = [(header.names[at], texts[at]) for at in plan.ids]
        found.groups = next((collector.column() for collector in self.groups.values()), None)
        found.models = [
            (header.names[at] or f"column {at + 1}", s) for at, s in plan.models.items()
        ]
        found.doubted_labels = plan.doubted_labels
        found.notes += [self._what_was_taken(scores, tab), *self.planner.notes]
        return found

    def _scores(self, classes: Sequence[ClassColumn]) -> list[int]:
        plan = self.plan
        scores = plan.scores + [at for at, is_score in plan.models.items() if is_score]
        wanted = self.needs.outputs and (self.needs.scores or plan.prediction is None)
        if scores or plan.models or not wanted:
            return scores
        names = {spelling(value) for column in classes for value in column.values}
        return self.planner.scores_among({*names, *self.needs.classes})

    def _what_was_taken(self, scores: list[int], tab: str) -> Note:
        plan, title = self.plan, self.header.title
        single = {"labels": plan.label, "predictions": plan.prediction, "weights": plan.weight}
        parts = [f"{what} from {title(at)}" for what, at in single.items() if at is not None]
        parts += [f"predictions from {title(at)}" for at in plan.models if at not in scores]
        parts += [f"groups from {title(at)}" for at in self.groups]
        if scores:
            more = f" and {len(scores) - 6:,} more" if len(scores) > 6 else ""
            parts.append(f"scores from {', '.join(map(title, scores[:6]))}{more}")
        taken = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
        sheet = f" of sheet {listed([tab])}" if tab else ""
        bare = "" if self.header.present else " There is no header, so the first row is data."
        return Note(f"Took {taken}{sheet}.{bare}")


def _read_typed(table: Typed, source: Source, needs: Needs, origin: Origin) -> Columns:
    chosen = (
        source.label_column
        if needs.labels
        else source.prediction_column or source.score_column or source.model
    )
    if table.array is not None and source.truth is not None and not chosen:
        columns = one_side(table.array, needs.labels, needs.scores, origin)
    else:
        fields = Fields(Header(table.names, table.sample, any(table.names)), source)
        collector = Collector(fields.header, source, needs, origin)
        parents = [*dict.fromkeys(map(fields.parent, collector.places))]
        for batch in table.batches(parents):
            read = dict(zip(parents, batch))
            collector.add([fields.cells(at, read.__getitem__) for at in collector.places])
        columns = collector.columns()
    if table.unit:
        columns.lines = np.arange(1, len(columns) + 1, dtype=np.uint32)
    return columns


def _read_sheet(sheet: Sheet, source: Source, needs: Needs, origin: Origin) -> Columns:
    ledger = Ledger(sheet.unit)
    ledger.skip(range(1, min(source.skip or 0, limits.ROWS) + 1), f"by {option('skip')}")
    header, top, chunks = _below_the_header(sheet, source, ledger)
    fields = Fields(header, source)
    collector = Collector(fields.header, source, needs, origin)
    _check_formulas(sheet, header, [*map(fields.parent, collector.plan.taken)])
    watched = [*collector.classes] or collector.places[:1]
    sieve = Sieve(ledger, top, len(header.names), [*map(fields.parent, watched)], source)
    lines, last_rows = [], list[Row]()
    for chunk in map(sieve, chunks):
        collector.add([fields.cells(at, chunk.column) for at in collector.places])
        lines.append(chunk.lines)
        last_rows = (last_rows + chunk.rows[-totals.MOST - 1 :])[-totals.MOST - 1 :]
    columns = collector.columns(sheet.tab)
    columns.lines, columns.empty = np.concatenate(lines), sieve.empty
    if not (source.verbatim or sheet.named or columns.lines[-1] in sieve.empty):
        totals.leave_out_totals(columns, last_rows, ledger)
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
    at, present = (0, True) if sheet.named else find_header(rows, source)
    top = [*rows[at]] if present else []
    if top[:1] == ["#"] and len(rows[-1]) < len(top):
        top.pop(0)  # NumPy's savetxt writes the header as a comment
    ledger.skip(chunk.lines[: places[at]][~filled[: places[at]]], EMPTY)
    for row, place in zip(rows[:at], places):
        as_full = sum(not is_blank(cell) for cell in row) >= sum(
            not is_blank(cell) for cell in rows[-1]
        )
        ledger.skip([chunk.lines[place]], TITLE, doubtful=as_full)
    data, start = rows[at + present :], places[at] + present
    names = [*map(spelling, top)] if present else [""] * max(map(len, data))

    def sample(column: int) -> list[Any]:
        return [row[column] for row in data if column < len(row)]

    below = Chunk(chunk.lines[start:], chunk.rows[start:])
    return Header(names, sample, present), top, chain([below], sheet.chunks)


def _check_formulas(sheet: Sheet, header: Header, used: list[int]) -> None:
    """A program that writes a workbook's formulas does not work them out."""
    for at in used:
        if {*header.values(at)} <= {"0"} and sheet.has_formulas(at):
            text = (
                f"The formulas in {header.title(at)} have stored values that are all 0 or absent, "
                "so they may never have been calculated. Open the workbook, recalculate and "
                "save it."
            )
            if not header.values(at):
                raise InputError(text)
            sheet.notes.append(Note(text, True))


def header_of(file: File, source: Source) -> Header:
    """For a door that offers the columns to choose from."""
    with opened(file, source) as (table, _):
        if isinstance(table, Typed):
            return Header(table.names, table.sample, any(table.names))
        return _below_the_header(table, source, Ledger(table.unit))[0]
