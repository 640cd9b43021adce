"""Columns become a table: equal lengths, no gaps, and one code for each class."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.errors import InputError, Note
from tracer.phrases import listed, quoted, several
from tracer.read import slips
from tracer.read.columns import ClassColumn, Codes, Mask, ScoreColumn, recode
from tracer.read.names import TRUTH, identity, in_order, is_absent, is_number, spelling
from tracer.read.table import Origin, Table


@dataclass
class Rows:
    """Columns as they were read."""

    classes: list[ClassColumn]  # the labels, then the predictions if there are any
    scores: list[ScoreColumn]
    notes: list[Note]
    lines: Codes | None = None
    shown: list[tuple[str, NDArray[Any]]] = field(default_factory=list)
    origin: Origin = field(default_factory=Origin)

    def where(self, row: int, column: str) -> str:
        if self.lines is None:
            return f"index {row} of {column}"
        return f"{self.origin.unit} {self.lines[row]}, {column}"

    def keep(self, mask: Mask) -> None:
        self.classes = [column.take(mask) for column in self.classes]
        self.scores = [replace(column, values=column.values[mask]) for column in self.scores]
        self.shown = [(name, cells[mask]) for name, cells in self.shown]
        self.lines = None if self.lines is None else self.lines[mask]


def validated(rows: Rows, drop_missing: bool, ignore_case: bool, class_limit: int | None) -> Table:
    _check_lengths(rows)
    for column in rows.classes:
        slips.refuse_too_many(column.name, column.values, class_limit, spellings=4)
    rows.classes = [replace(c, values=[*map(spelling, c.values)]) for c in rows.classes]
    _settle_missing(rows, drop_missing)
    spelt = [[str(value) for value in column.values] for column in rows.classes]
    slips.refuse_scores_as_classes(rows.classes)

    name_of = _one_name_per_class(spelt, ignore_case, rows.notes)
    classes = in_order(set(name_of.values()))
    slips.refuse_too_many("the input", classes, class_limit)
    code_of = {name: code for code, name in enumerate(classes)}
    labels, *predictions = (
        recode(column.codes, [code_of[name_of[name]] for name in names])
        for column, names in zip(rows.classes, spelt)
    )
    rows.notes += slips.about_classes([{name_of[name] for name in names} for names in spelt])
    table = Table(
        tuple(classes),
        labels,
        predictions[0] if predictions else None,
        lines=rows.lines,
        shown=tuple(rows.shown),
        origin=rows.origin._replace(notes=tuple(rows.notes)),
        ignore_case=ignore_case,
    )
    return _with_scores(table, rows.scores) if rows.scores else table


def _check_lengths(rows: Rows) -> None:
    labels = len(rows.classes[0].codes)
    others = [("prediction", len(column.codes)) for column in rows.classes[1:]]
    for what, length in others + [("score", len(column.values)) for column in rows.scores]:
        if length != labels:
            raise InputError(
                f"The lengths differ: {several(labels, 'label')} but {several(length, what)}. "
                f"Give one {what} for each label."
            )
    if not labels:
        raise InputError("The input is empty. Give at least one row.")


def _settle_missing(rows: Rows, drop: bool) -> None:
    """Refuse, or drop, the rows with a gap. NA is a gap among numbers and a class among names."""
    for scores in rows.scores:
        if scores.unreadable and scores.unreadable[0] < len(scores.values):
            row, problem = scores.unreadable
            raise InputError(
                f"At {rows.where(row, scores.name)}, {problem}. Write scores like 0.75."
            )
    names = {str(value) for column in rows.classes for value in column.values}
    absent = set(filter(is_absent, names))
    real = names - absent - {""}
    numeric = real and all(is_number(n) or n.lower() in ("true", "false") for n in real)
    missing = {""} | (absent if numeric else set())
    gaps = [
        (column.name, np.array([value in missing for value in column.values])[column.codes])
        for column in rows.classes
        if missing.intersection(column.values)
    ] + [(column.name, ~np.isfinite(column.values)) for column in rows.scores]
    gaps = [(name, gap) for name, gap in gaps if gap.any()]
    if not gaps:
        return
    name, first = min(gaps, key=lambda gap: gap[1].argmax())
    where = rows.where(int(first.argmax()), name)
    if not drop:
        raise InputError(
            f"The value at {where} is missing (empty, NA, NaN or infinite). "
            "Fill it in, or skip such rows with --drop-missing."
        )
    dropped = np.logical_or.reduce([gap for _, gap in gaps])
    if dropped.all():
        raise InputError(f"Every row has a missing value, first at {where}. Fill them in.")
    count = several(int(dropped.sum()), "row")
    rows.notes.append(Note(f"Dropped {count} with a missing value, the first at {where}.", True))
    rows.keep(~dropped)


def _one_name_per_class(
    spelt: list[list[str]], ignore_case: bool, notes: list[Note]
) -> dict[str, str]:
    """Each spelling's class, named by its first spelling among the labels."""
    keys = {name: identity(name, ignore_case) for names in spelt for name in names}
    kinds = set(keys.values())
    if kinds <= TRUTH.keys() or all(is_number(k) or k in ("true", "false") for k in kinds):
        if kinds & {"yes", "no"} and kinds - {"yes", "no"}:
            notes.append(Note("Read yes, true and 1 as one class, and no, false and 0 as another."))
        keys = {name: TRUTH.get(key, key) for name, key in keys.items()}
        if {"0", "1"} & kinds and not kinds & {"yes", "no"}:
            return keys
    first: dict[str, str] = {}
    return {name: first.setdefault(key, name) for name, key in keys.items()}


def _with_scores(table: Table, columns: Sequence[ScoreColumn]) -> Table:
    """Attach the scores, and settle which class each column is for."""
    if len(columns) == 1:
        named = table.find(columns[0].of_class)
        return replace(
            table, scores=columns[0].values, score_classes=() if named is None else (named,)
        )
    names: list[object] = [column.of_class for column in columns]
    if None in names or all(table.find(name) is None for name in names):
        if set(table.classes) <= {str(at) for at in range(len(columns))}:
            names = [*range(len(columns))]
        elif len(table.classes) == len(columns):
            names = [*table.classes]
        else:
            raise InputError(
                f"Cannot match {len(columns)} score columns to the classes "
                f"{listed(table.classes)}. "
                "Name each column after its class, or number the classes from 0."
            )
        table = table.noting(f"Took the score columns to be for {listed(names)}, in that order.")
    known = table.classes
    for name in names:
        table, _ = table.including(name)
    codes = tuple(table.including(name)[1] for name in names)
    if len(set(codes)) < len(codes):
        raise InputError(f"Two score columns are for one class: {listed(names)}. Give one each.")
    if unscored := set(range(len(known))) - set(codes):
        raise InputError(
            f"The class {quoted(known[min(unscored)])} has no score column. "
            "Give --score-column once for each class."
        )
    scores = np.column_stack([column.values for column in columns])
    return replace(table, scores=scores, score_classes=codes)
