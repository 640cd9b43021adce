"""Which rows of two files belong together: by their position, or by an id."""

from itertools import combinations, permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracer.errors import Choice, InputError, InputQuestion, choice
from tracer.numbers import Mask
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted, several
from tracer.read.files.words import is_id, words_in
from tracer.read.values.columns import Columns
from tracer.read.values.names import plain

Names = tuple[str, str]


class Key(NamedTuple):
    """One or more columns that both files have, and each row's id in them."""

    columns: tuple[str, ...]  # as an option names them
    ours: list[str]
    theirs: list[str]

    @property
    def title(self) -> str:
        return "the first column" if self.columns == ("1",) else listed(self.columns)

    @property
    def is_unique(self) -> bool:
        return all(len({*ids}) == len(ids) for ids in (self.ours, self.theirs))

    @property
    def is_reordered(self) -> bool:
        return self.ours != self.theirs and sorted(self.ours) == sorted(self.theirs)

    @property
    def may_number_rows(self) -> bool:
        """Then it may have been reset, or be a rank, unless its header calls it an id."""
        counts = {*self.ours} <= {*map(str, range(len(self.ours) + 1))}
        return counts and "id" not in words_in(self.columns[0])

    @property
    def disagrees(self) -> bool:
        """Other columns, such as a model's name or its reply, differ and mean nothing by it."""
        differ = [ours for ours, theirs in zip(self.ours, self.theirs) if ours != theirs]
        if not differ or 10 * len({*self.ours}) < 9 * len(self.ours):
            return self.is_reordered
        name, theirs = self.columns[0], {*self.theirs}
        is_named = is_id(name) or plain(name) in ("1", "unnamed0", "file", "path", "image")
        return is_named or 2 * sum(each in theirs for each in differ) > len(differ)


def match(truth: Columns, found: Columns, names: Names, source: Source) -> None:
    """Keeps the rows of each that belong together, in one order."""
    if source.on:
        ours, theirs = ([_ids(c) for _, c in s.ids[: len(source.on)]] for s in (truth, found))
        _match_by_id(truth, found, names, Key(source.on, _joined(ours), _joined(theirs)), source)
    elif not source.assumes("position") and (key := _evident_key(truth, found, names, source)):
        _match_by_id(truth, found, names, key, source)
        found.note(f"Matched the rows of the two files by {key.title}.")
    else:
        if truth.empty or found.empty:
            _settle_empty_lines(truth, found, names)
        if len(truth) != len(found):
            raise InputError(f"{_lengths(len(truth), len(found), names)} {_same_rows()}")
        found.note("Matched the two files by position.")


def _ids(cells: NDArray[Any]) -> list[str]:
    """As text, in which 7 and 7.0 are one id, and 07 is another."""
    texts = map(str.strip, cells.tolist())
    return [t[:-2] if t.endswith(".0") and t[:-2].isdecimal() else t for t in texts]


def _joined(columns: list[list[str]]) -> list[str]:
    return columns[0] if len(columns) == 1 else [*map(" / ".join, zip(*columns))]


def _is_empty(columns: Columns) -> Mask:
    lines = np.zeros(len(columns)) if columns.lines is None else columns.lines
    return np.isin(lines, columns.empty)


def _shared(truth: Columns, found: Columns) -> list[Key]:
    """The columns that both have, without their empty lines. One with no header is the first."""
    ours = {plain(name): cells for name, cells in truth.ids}
    filled = ~_is_empty(truth), ~_is_empty(found)
    return [
        Key((name or "1",), _ids(ours[plain(name)][filled[0]]), _ids(cells[filled[1]]))
        for name, cells in found.ids
        if plain(name) in ours
    ]


def _unique_pairs(keys: list[Key]) -> list[Key]:
    pairs = (
        Key(a.columns + b.columns, _joined([a.ours, b.ours]), _joined([a.theirs, b.theirs]))
        for a, b in combinations(keys, 2)
    )
    return [pair for pair in pairs if pair.is_unique]


def _evident_key(truth: Columns, found: Columns, names: Names, source: Source) -> Key | None:
    """The column that puts the rows in one order. Any other sign of two orders is a question."""
    theirs = dict(found.ids)
    same = (np.array_equal(cells, theirs[name]) for name, cells in truth.ids if name in theirs)
    shared = {plain(name) for name, _ in truth.ids} & {*map(plain, theirs)}
    if sum(same) == len(shared) and not (truth.empty or found.empty):
        return None
    keys = _shared(truth, found)
    unique = [key for key in keys if key.is_unique]
    are_tokens = truth.tokens or found.tokens  # whose order within a sentence must stay
    sure = [key for key in unique if not (key.may_number_rows or are_tokens)]
    evident = [key for key in sure if key.ours == key.theirs or key.is_reordered]
    if evident and all(_pairs_alike(evident[0], other) for other in evident[1:]):
        for columns in (truth, found):
            columns.keep(~_is_empty(columns))
        return evident[0]
    doubted = [key for key in keys if key.disagrees]
    usable = [key for key in unique or _unique_pairs(keys) if {*key.ours} & {*key.theirs}]
    choices = [*map(_matching_by, usable)]
    doubt = "Which rows belong together?"
    if choices and len(keys[0].ours) != len(keys[0].theirs):
        raise InputQuestion(_lengths(len(keys[0].ours), len(keys[0].theirs), names), doubt, choices)
    if doubted:
        key = doubted[0]
        row = next(at for at, (a, b) in enumerate(zip(key.ours, key.theirs)) if a != b)
        source.ask(
            f"The ids disagree: {names[0]} has {quoted(key.ours[row])} at "
            f"{truth.where(np.flatnonzero(~_is_empty(truth))[row])}, where {names[1]} has "
            f"{quoted(key.theirs[row])}.",
            doubt,
            *choices,
            stands=("position", "Match them by position, whatever their ids"),
            more="" if choices else f"To match them by a column, name it with {option('on')}.",
        )
    return None


def _matching_by(key: Key) -> Choice:
    text, on = f"Match them by {key.title}", [*key.columns]
    if {*key.ours} == {*key.theirs}:
        return choice(text, on=on)
    return choice(f"{text}, and skip the rows that only one file has", on=on, drop_missing=True)


def _pairs_alike(key: Key, other: Key) -> bool:
    return dict(zip(key.ours, other.ours)) == dict(zip(key.theirs, other.theirs))


def _lengths(ours: int, theirs: int, names: Names) -> str:
    first, second = names
    return f"The lengths differ: {first} has {several(ours, 'row')} but {second} has {theirs:,}."


def _same_rows() -> str:
    return f"Give each the same rows, or match them by an id with {option('on')}."


def _first_gap(columns: Columns, name: str) -> str:
    """Where the first empty line is, if some row comes after it."""
    is_empty = _is_empty(columns)
    has_a_gap = (is_empty[:-1] & ~is_empty[1:]).any()
    return f"{columns.where(int(is_empty.argmax()))} of {name}" if has_a_gap else ""


def _settle_empty_lines(truth: Columns, found: Columns, names: Names) -> None:
    """An empty line is a missing value where the other file has a row in its place."""
    ours, theirs = (np.flatnonzero(~_is_empty(columns)) for columns in (truth, found))
    gaps = [*filter(None, map(_first_gap, (truth, found), names))]
    either = np.union1d(ours, theirs)  # the places where a file has a row
    are_spacing = len(ours) == len(theirs) and len(gaps) < 2
    hold_places = min(len(truth), len(found)) > either.max(initial=-1)
    if hold_places and (len(truth) == len(found) or not are_spacing):
        ours = theirs = either
    elif not are_spacing:
        text = f"{_lengths(len(ours), len(theirs), names)} Empty lines are not counted."
        first = f" The first is at {gaps[0]}." if gaps else ""
        raise InputError(f"{text}{first} {_same_rows()}")
    for columns, keep, name in zip((truth, found), (ours, theirs), names):
        if skipped := len(columns) - len(keep):
            found.note(f"Skipped {several(skipped, 'empty line')} of {name}.")
        columns.keep(keep)


def _match_by_id(truth: Columns, found: Columns, names: Names, key: Key, source: Source) -> None:
    """The rows keep the order of the outputs."""
    labelled, predicted = (dict(zip(ids, range(len(ids)))) for ids in (key.ours, key.theirs))
    if len(labelled) < len(key.ours):
        raise _repeated(key.ours, truth, names[0], _shared(truth, found), source)
    if len(predicted) < len(key.theirs):
        raise _repeated(key.theirs, found, names[1], _shared(truth, found), source)
    sides = (names[1], predicted), (names[0], labelled)
    for (name, ours), (other, theirs) in permutations(sides):
        if lone := [each for each in ours if each not in theirs]:
            text = f"{name} has {several(len(lone), 'id')} that {other} lacks: {listed(lone, 5)}."
            if len(lone) == len(ours):
                raise InputError(f"{text} Give both the same ids.")
            if not source.drop_missing:
                skip = choice("Skip the rows that only one file has", drop_missing=True)
                doubt = "Should those rows be skipped?"
                raise InputQuestion(text, doubt, [skip], "If not, give both the same ids.")
            found.note(f"{text} Those rows were dropped.", warning=True)
    shared = [each for each in predicted if each in labelled]
    found.keep(np.array([predicted[each] for each in shared]))
    truth.keep(np.array([labelled[each] for each in shared]))


def _repeated(
    ids: list[str], columns: Columns, name: str, keys: list[Key], source: Source
) -> InputError:
    first: dict[str, int] = {}
    row = next(row for row, each in enumerate(ids) if first.setdefault(each, row) != row)
    text = (
        f"The id {quoted(ids[row])} is repeated in {name}, at {columns.where(first[ids[row]])} "
        f"and {columns.where(row)}."
    )
    fix = f"Give each row its own id, or repeat {option('on')} for a key of several columns."
    pairs = [pair.columns for pair in _unique_pairs(keys) if pair.columns[0] == keys[0].columns[0]]
    choices = [choice(f"Match the rows by {listed(pair)}", on=pair[1]) for pair in pairs]
    if choices and len(source.on) == 1:
        return InputQuestion(text, "Which rows belong together?", choices, fix)
    return InputError(f"{text} {fix}")
