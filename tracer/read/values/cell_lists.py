"""Cells that hold several values: lists, names that are joined, or a mark for each label."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, product
from typing import Any

import numpy as np

from tracer.errors import InputError, choice
from tracer.options.lists import read_list
from tracer.options.source import Source
from tracer.phrases import listed, quoted
from tracer.read.values.columns import ClassColumn, ListColumn, Named
from tracer.read.values.names import is_absent, spelling, unwrapped

_BRACKETED = re.compile(
    r"\[.*\]|\[[\d'\"].*|\(.*\)|\{.*\}|([\w.]*(array|tensor|set)|c)\(.*\)", re.S
)
_ITEM = r"""(?:[-+]?\.?\d[\d.]*(?:e[-+]?\d+)?|True|False|'[^']*'|"[^"]*")"""
_ITEMS = rf" *(?:{_ITEM}(?:[,\s]+{_ITEM})*)?[, ]*"
_LIST = re.compile(rf"\[{_ITEMS}\]|{{{_ITEMS}}}|\((?=['\")]){_ITEMS}\)|set\(\)")
_SEVERAL_TAGS = re.compile(r"(^|[\s,;|])O[\s,;|]|[\s,;|](O$|[BIESLU][-_]\w)", re.I)
_ANY_MARK, _NO_SPACE = r"[\s|;,]+", r"\s*[|;,]\s*"


def members_of(cell: Any, mark: str = _ANY_MARK) -> Sequence[Any]:
    """Empty text has none. Any other cell that is no list is its own only member."""
    if isinstance(cell, (tuple, list, frozenset, np.ndarray)):
        return tuple(cell)
    if not isinstance(cell, str):
        return [cell]
    if _LIST.fullmatch(text := cell.strip()) and "\\" not in text:  # the usual form, and quick
        return [item[1:-1] if item[0] in "'\"" else item for item in re.findall(_ITEM, text)]
    if text in ("character(0)", "frozenset()"):
        return []
    if _BRACKETED.fullmatch(text):
        return read_list(text, "cells").items
    return [*filter(None, map(str.strip, re.split(mark, text)))]


def in_lists(columns: Sequence[ClassColumn], source: Source) -> list[ClassColumn]:
    """Each column that holds lists becomes a `ListColumn`. For sets, every column does."""
    if source.multilabel:
        return [*as_joined(columns, source)]
    return [as_lists(c) if _holds_lists(c, source) else c for c in columns]


def _holds_lists(column: ClassColumn, source: Source) -> bool:
    if isinstance(column, ListColumn):
        return False
    kinds = {*map(type, column.values)}
    if Named in kinds:
        cell = dict(next(value for value in column.values if isinstance(value, Named)))
        raise InputError(
            f"Found {quoted(cell)} in {column.name}, where one class belongs. Name a field inside "
            f"it, as in COLUMN.{next(iter(cell), 'NAME')}."
        )
    if kinds & {tuple, frozenset}:
        return True
    texts = [v.strip() for v in column.values if isinstance(v, str) and not is_absent(v)]
    if source.entities:
        return any(_LIST.fullmatch(text) or _SEVERAL_TAGS.search(text) for text in texts)
    filled = [*filter(None, texts)]
    return source.guesses and all(map(_LIST.fullmatch, filled)) and not all(map(unwrapped, filled))


def as_joined(columns: Sequence[ClassColumn], source: Source) -> list[ListColumn]:
    """In each column, the first of | ; and , that any cell has joins the names in every cell."""
    plain = [_plain_texts(column) for column in columns]
    marks = [next((m for m in "|;," if any(m in text for text in each)), "") for each in plain]
    barred = {n.strip() for text in chain(*plain) if "|" in text for n in text.split("|")}
    opened = []
    for column, texts, mark in zip(columns, plain, marks):
        is_one_name = mark != "|" and barred.issuperset(text for text in texts if mark in text)
        pattern = re.escape(mark if mark and not is_one_name else "|")
        are_numbers = all(re.fullmatch(r"[-\d\s.]*", text) for text in texts)
        if source.assumes("commas"):
            pattern = _NO_SPACE
        if source.assumes("spaces") or are_numbers:
            pattern = _ANY_MARK
        opened.append(as_lists(column, pattern))
    if any(plain):
        names = [name for column in opened for name in column.values if isinstance(name, str)]
        _ask_about_joined(names, any(marks), source)
    return opened


def _plain_texts(column: ClassColumn) -> list[str]:
    cells = [] if isinstance(column, ListColumn) else column.values
    return [c.strip() for c in cells if isinstance(c, str) and not _BRACKETED.fullmatch(c.strip())]


def _ask_about_joined(names: list[str], has_a_mark: bool, source: Source) -> None:
    """A name may be made of other labels. With no mark at all, sharing a word is enough."""
    known = {*names}
    uses = Counter(word for name in known for word in {*re.split(_ANY_MARK, name)})
    for name, (reading, mark) in product(names, [("commas", _NO_SPACE), ("spaces", _ANY_MARK)]):
        parts = re.split(mark, name)
        is_joined = known.issuperset(parts) if has_a_mark else any(uses[p] > 1 for p in parts)
        if len(parts) > 1 and is_joined:
            return source.ask(
                f"The cell {quoted(name)} has words that other cells have too.",
                "Is it one label, or several?",
                choice(f"Several: {listed(parts)}", assume=reading),
                stands=("one-label", "It is one label"),
            )


def as_lists(column: ClassColumn, mark: str = _ANY_MARK) -> ListColumn:
    """Each different cell is taken apart only once."""
    if isinstance(column, ListColumn):
        return column
    keys = [*dict.fromkeys(k for v in column.values if isinstance(v, Named) for k, _ in v)]
    lists = [
        [dict(cell).get(key, 0) for key in keys]
        if isinstance(cell, Named)
        else members_of(cell, mark)
        for cell in column.values
    ]
    flat = ClassColumn.of([*chain.from_iterable(lists)], column.name)
    sizes, headers = np.fromiter(map(len, lists), int, len(lists)), [*map(spelling, keys)]
    found = ListColumn(column.name, flat.values, flat.codes, sizes=sizes, headers=headers)
    is_unordered = any(isinstance(cell, frozenset) for cell in column.values)
    return replace(found, is_ordered=not is_unordered).take(column.codes)


def side_by_side(columns: Sequence[ClassColumn], name: str, headers: Sequence[str]) -> ListColumn:
    """A column for each label becomes one column of rows."""
    starts = np.cumsum([0, *(len(column.values) for column in columns)])
    kind = np.min_scalar_type(starts[-1]).type
    codes = np.array([c.codes.astype(kind) + kind(at) for c, at in zip(columns, starts)]).T.ravel()
    values = [value for column in columns for value in column.values]
    sizes = np.full(columns[0].rows, len(columns))
    return ListColumn(name, values, codes, sizes=sizes, headers=headers)


def names_in(columns: Sequence[ClassColumn], source: Source) -> set[str]:
    """The classes that the cells hold, or that their columns are named after."""
    sides = in_lists(columns, replace(source, as_given=True))
    return {spelling(n) for side in sides for n in getattr(side, "headers", ()) or side.values}
