"""Rows with a 0 or a 1 for each label become the labels that they mark."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tracer.errors import InputError
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted
from tracer.read.values import naming
from tracer.read.values.columns import Columns, ListColumn
from tracer.read.values.names import TRUTH, is_absent, spelling
from tracer.read.values.score_classes import class_of, finder


def marks_of(side: ListColumn) -> list[str | None]:
    """Whether each value is a "0" or a "1", however it is written."""
    names = [spelling(value).lower() for value in side.values]
    return [*map(({"-1": "0", "1": "1"} if {*names} == {"-1", "1"} else TRUTH).get, names)]


def is_a_matrix(side: ListColumn) -> bool:
    is_even = side.is_ordered and side.sizes.min() == side.sizes.max() > 1
    return bool(side.fields or (is_even and all(marks_of(side))))


def repeats(side: ListColumn) -> bool:
    """Whether some row has a value twice."""
    if side.fields or side.sizes.max() > len(side.values):
        return not side.fields
    return len(np.unique(side.owners * len(side.values) + side.codes)) < len(side.codes)


def _must_be_marks(side: ListColumn) -> bool:
    """No set has 0 or 1 twice, so these are marks even if a cell or a row is faulty."""
    marks = marks_of(side)
    if side.headers or side.fields:
        return True
    return "0" in marks and repeats(side) and bool(side.having([*map(bool, marks)]).mean() > 0.5)


def as_sets(
    sides: list[ListColumn], columns: Columns, source: Source, chosen: Sequence[object]
) -> None:
    """`chosen` are the names for columns that have none, if there are as many."""
    of_scores = [len(columns.scores)] if columns.scores else []
    widths = {*(int(side.sizes[0]) for side in sides), *of_scores}
    all_are = len(widths) == 1 and all(map(is_a_matrix, sides))
    matrices = [at for at, side in enumerate(sides) if all_are or _must_be_marks(side)]
    for at in matrices:
        sides[at] = _marked(sides[at], columns, source, is_labels=at == 0)
    headers = [column.header for column in columns.scores if column.header is not None]
    counts = [sides[at].fields for at in matrices] + of_scores
    if 0 in matrices and len({*counts}) > 1:
        raise InputError(
            f"The labels have {counts[0]:,} columns, but the predictions have {counts[1]:,}. "
            "Give both a column for each label."
        )
    names = next((side.headers for side in sides if side.headers), headers)
    if not names and counts and len(chosen) == counts[0]:
        positions = {*map(str, range(counts[0]))}
        names = [] if {*map(spelling, chosen)} <= positions else [*map(spelling, chosen)]
    for at in matrices:
        own = _names_of(sides[at], names, sides)
        sides[at] = replace(sides[at], values=[*own, *sides[at].values[len(own) :]])
    columns.classes = [*sides]
    if names and not headers:
        columns.scores = [replace(c, header=name) for c, name in zip(columns.scores, names)]


def _names_of(side: ListColumn, names: Sequence[str], sides: Sequence[ListColumn]) -> list[str]:
    """What a matrix's columns are called, so that both sides agree."""
    if side.headers:
        find = finder(names if sides[0].headers else [*map(spelling, sides[0].values)])
        own = [class_of(header, find) or header for header in side.headers]
        if len({*own}) < len(own):
            raise InputError(f"Two columns of {side.name} have one name. Give each label its own.")
        if sides[0].headers and (lone := [name for name in own if name not in names]):
            raise InputError(
                f"The predictions have the columns {listed(lone, 5)}, and the labels do not. Give "
                "both the same headers."
            )
        return own
    positions = [*map(str, range(side.fields))]
    others = {spelling(value) for each in sides if not each.fields for value in each.values}
    if not names and others - {*positions, ""}:
        raise InputError(
            "One side has names, and the other has columns with no names. Name the columns, in "
            f"order, with {option('classes')}."
        )
    return [*names] or positions


def _marked(side: ListColumn, columns: Columns, source: Source, is_labels: bool) -> ListColumn:
    """A cell that is missing or ignored stays in its row as a member, to be dealt with there."""
    if side.fields:
        return side
    marks, names = marks_of(side), [*map(spelling, side.values)]
    width = len(side.headers) or int(side.sizes.max())
    ignored = source.ignore_label if is_labels else source.ignore_prediction
    allowed = {name for each in ignored for name in naming.matching(each, names, source)}
    names = ["" if is_absent(name) else name for name in names]
    odd = [at for at, name in enumerate(names) if not marks[at] and name not in {"", *allowed}]
    if odd:
        row = side.owners[(side.codes == odd[0]).argmax()]
        leave_out = f"leave such rows out with {option('ignore_label', names[odd[0]])}"
        other = leave_out if is_labels else f"give scores with {option('scores')}"
        raise InputError(
            f"Found {quoted(names[odd[0]])} at {columns.where(row, side.name)}, where each label "
            f"has a mark. Give 0 or 1, or {other}."
        )
    is_whole = side.sizes == width
    named = replace(side, values=names)
    if not is_whole.all() and (short := ~is_whole & ~named.rows_with({""})).any():
        raise InputError(
            f"There are {width} values at {columns.where(int(is_whole.argmax()))}, but "
            f"{side.sizes[short.argmax()]} at {columns.where(int(short.argmax()), side.name)}. "
            "Give every row a value for each label."
        )
    kept = np.flatnonzero(side.having([mark != "0" for mark in marks]))
    ends = side.sizes.cumsum()
    sizes = np.diff(kept.searchsorted(ends), prepend=0)
    places = kept - np.repeat(ends - side.sizes, sizes)
    is_marked = np.array([mark == "1" for mark in marks])[side.codes[kept]]
    codes = np.where(is_marked, places, side.codes[kept].astype(int) + width)
    values = [*map(str, range(width)), *names]
    return replace(side, values=values, codes=codes, sizes=sizes, fields=width).without(set())
