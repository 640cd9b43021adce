"""Which rows of two files belong together: by their position, or by an id."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.errors import InputError, Note
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted, several
from tracer.read.values.columns import Columns
from tracer.read.values.names import plain


def match(truth: Columns, found: Columns, names: tuple[str, str], source: Source) -> None:
    """Keeps the rows of each that belong together, in one order."""
    if not source.on:
        _match_by_position(truth, found, names)
    else:
        _match_by_id(truth, found, names, source.drop_missing)


def _ids(columns: Columns) -> NDArray[Any]:
    """As text, in which 7 and 7.0 are one id, and 07 is another."""
    texts = [text.strip() for _, cells in columns.ids[:1] for text in cells.tolist()]
    return np.array(
        [t[:-2] if t.endswith(".0") and t[:-2].isdecimal() else t for t in texts], object
    )


def _settle_empty_lines(truth: Columns, found: Columns, names: tuple[str, str]) -> None:
    """An empty line is a missing value where the other file has a row in its place."""
    sides = truth, found
    if not (truth.empty or found.empty):
        return
    empty = [np.isin(np.zeros(len(s)) if s.lines is None else s.lines, s.empty) for s in sides]
    filled = [np.flatnonzero(~each) for each in empty]
    rows = max(int(each.max(initial=-1)) + 1 for each in filled)
    has_gaps = [bool(each[: places.max(initial=0)].any()) for each, places in zip(empty, filled)]
    as_many = len(filled[0]) == len(filled[1])
    if min(map(len, sides)) >= rows and not (
        as_many and len(truth) != len(found) and not all(has_gaps)
    ):
        kept = [np.flatnonzero(~(empty[0][:rows] & empty[1][:rows]))] * 2
    elif not all(has_gaps) and as_many:
        kept = filled
    else:
        side = has_gaps.index(True) if any(has_gaps) else 0
        where = (
            f" The first empty one is at {sides[side].where(int(empty[side].argmax()))} of "
            f"{names[side]}."
        )
        raise InputError(
            f"The lengths differ: {names[0]} has {several(len(filled[0]), 'row')} and {names[1]} "
            f"has {len(filled[1]):,}, without their empty lines.{where if any(has_gaps) else ''} "
            f"Give each the same rows, or match them by an id with {option('on')}."
        )
    for columns, keep, name in zip(sides, kept, names):
        if skipped := len(columns) - len(keep):
            found.notes.append(Note(f"Skipped {several(skipped, 'empty line')} of {name}."))
        columns.keep(keep)


def _match_by_position(truth: Columns, found: Columns, names: tuple[str, str]) -> None:
    _settle_empty_lines(truth, found, names)
    if len(truth) != len(found):
        raise InputError(
            f"The lengths differ: {names[0]} has {several(len(truth), 'row')} but {names[1]} has "
            f"{len(found):,}. Give each the same rows, or match them by an id with {option('on')}."
        )
    found.notes.append(Note("Matched the two files by position."))
    if not (truth.ids and found.ids and plain(truth.ids[0][0]) == plain(found.ids[0][0])):
        return
    ours, theirs = _ids(truth), _ids(found)
    if differ := np.flatnonzero(ours != theirs)[:1].tolist():
        text = (
            f"The ids disagree: {names[0]} has {quoted(ours[differ[0]])} at "
            f"{truth.where(differ[0])}, "
            f"where {names[1]} has {quoted(theirs[differ[0]])}. To match the rows by them, add "
            f"{option('on', found.ids[0][0] or 1)}."
        )
        if found.ids[0][0] and {*ours} == {*theirs}:  # a bare index may only have been reset
            raise InputError(text)
        found.warn(text)


def _places(columns: Columns, name: str) -> dict[str, int]:
    places: dict[str, int] = {}
    for row, each in enumerate(_ids(columns).tolist()):
        if places.setdefault(each, row) != row:
            raise InputError(
                f"The id {quoted(each)} is repeated in {name}, at {columns.where(places[each])} "
                "and "
                f"{columns.where(row)}. Give each row its own, or match by position."
            )
    return places


def _match_by_id(truth: Columns, found: Columns, names: tuple[str, str], drop: bool) -> None:
    """The rows keep the order of the outputs."""
    labelled, predicted = _places(truth, names[0]), _places(found, names[1])
    for ours, theirs, name, other in (
        (predicted, labelled, *names[::-1]),
        (labelled, predicted, *names),
    ):
        if lone := [each for each in ours if each not in theirs]:
            text = f"{name} has {several(len(lone), 'id')} that {other} lacks: {listed(lone, 5)}."
            if not drop or len(lone) == len(ours):
                few = 2 * len(lone) <= len(ours)
                way = f", or skip those with {option('drop_missing', True)}" if few else ""
                raise InputError(f"{text} Give both the same ids{way}.")
            found.warn(f"{text} Those rows were dropped.")
    shared = [each for each in predicted if each in labelled]
    found.keep(np.array([predicted[each] for each in shared]))
    truth.keep(np.array([labelled[each] for each in shared]))
