"""The one rule that matches score columns to classes, for files, frames and arrays alike."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import compress, takewhile

import numpy as np
from numpy.typing import ArrayLike

from tracer.errors import InputError, choice
from tracer.numbers import Mask
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted
from tracer.read.table import Table
from tracer.read.values.columns import ClassColumn, ScoreColumn
from tracer.read.values.names import is_number, plain, spelling

_WORD = r"(?:probabilit(?:y|ies)|proba?s?|score|logit|confidence|conf|pred(?:iction)?|p)"
# Ways to hold a class's name in a header. The part before it tells groups of columns apart.
_HOLDERS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(\W*{_WORD} *\([^=()]*=) *(.+?)\)",  # P (y=1)
        rf"(\W*{_WORD}(?:[ _.:(]+|(?=\d)))(.+?)\)?",  # proba_cat, .pred_cat, confidence(1), p0
        rf"()(.+?)[ _.]+{_WORD}",  # cat_prob
    )
]
Finder = Callable[[str], str | None]
Scores = Sequence[ScoreColumn]


def held(header: str) -> tuple[str, str] | None:
    """What stands before the class in a header such as proba_cat, and the class."""
    found = next(filter(None, (holder.fullmatch(header.strip()) for holder in _HOLDERS)), None)
    return (found[1].casefold(), found[2]) if found and len(header) < 2000 else None


def finder(classes: Collection[str]) -> Finder:
    """Finds the class that some text names, whatever its case or punctuation."""
    exact, alike = set(classes), dict[str, str | None]()
    for name in classes:
        if plain(name) and not is_number(name):
            alike[plain(name)] = None if plain(name) in alike else name

    def find(text: str) -> str | None:
        spelt = next((name for name in (text, spelling(text)) if name in exact), None)
        return spelt or alike.get(plain(text))

    return find


def class_of(header: str, find: Finder) -> str | None:
    parts = held(header)
    return find(header) or (find(parts[1]) if parts else None)


def _shared_start(headers: Sequence[str]) -> str:
    """What they all begin with, up to the last space or punctuation."""
    same = takewhile(lambda letters: len({*letters}) == 1, zip(*headers))
    return re.sub(r"[^\W_]*$", "", "".join(letters[0] for letters in same)[:200])


def _readings(headers: Sequence[str], find: Finder) -> Iterator[list[str]]:
    """The class of each header: by its own form, or else by what sets it apart from the others."""
    yield [class_of(h, find) or (held(h) or ("", h))[1] for h in headers]
    start, end = _shared_start(headers), _shared_start([h[::-1] for h in headers])[::-1]
    rests = [header.removeprefix(start).removesuffix(end) for header in headers]
    yield [find(rest) or rest for rest in rests]


def with_scores(table: Table, columns: Scores, textual: bool, source: Source) -> Table:
    """Whether the labels came as text is `textual`."""
    known = finder(table.classes)

    def find(text: str) -> str | None:
        code = table.find(text)
        return known(text) if code is None else table.classes[code]

    if len(columns) == 1:
        header = columns[0].header or ""
        named = table.find(class_of(header, find))
        classes = () if named is None else (named,)
        return replace(table, scores=columns[0].values, score_classes=classes, score_header=header)
    headers = [column.header for column in columns if column.header is not None]
    readings = [*_readings(headers, find)] if headers else []
    names = next((each for each in readings if {*each} >= {*table.classes}), None)
    if names is None:
        told = readings if _own_headers(columns) else []
        _refuse_unscored(table, told, headers)
        names = _in_order(table, columns, told, textual, source)
        table = table.noting(f"Took the score columns to be for {listed(names)}, in that order.")
    if headers and not (source.score_column or source.multilabel):
        table, columns, names = _without_summaries(table, columns, names)
    table, codes = table.including(*names)
    if len({*codes}) < len(codes):
        raise InputError(
            f"Two score columns are for one class: {listed(headers)}. Give "
            f"{option('score_column')} once for each class."
        )
    scores = columns[0].matrix
    if scores is None or scores.shape[1] != len(columns):
        scores = np.column_stack([column.values for column in columns])
    return replace(table, scores=scores, score_classes=tuple(codes))


def _without_summaries(
    table: Table, columns: Scores, names: list[str]
) -> tuple[Table, Scores, list[str]]:
    """A column such as prob_top is for no class, and would take predictions from those that are."""
    real = [column.values for column, name in zip(columns, names) if table.find(name) is not None]
    if len(real) < 2 or len(real) == len(columns):
        return table, columns, names
    highest, complete = np.max(real, axis=0), np.allclose(np.sum(real, axis=0), 1, atol=0.011)

    def is_a_summary(column: ScoreColumn, name: str) -> bool:
        wins = column.values >= highest
        return table.find(name) is None and bool(wins.any() if complete else wins.all())

    kept = [not is_a_summary(column, name) for column, name in zip(columns, names)]
    if left := [column.header for column, keep in zip(columns, kept) if not keep]:
        table = table.noting(
            f"Left out {listed(left)}, which is not the score of any actual class. To choose the "
            f"columns yourself, repeat {option('score_column')}."
        )
    return table, [*compress(columns, kept)], [*compress(names, kept)]


def renamed_with_their_classes(columns: Scores, before: ClassColumn, after: ClassColumn) -> Scores:
    """Where the headers name the labels as they were, each takes its class's new name."""
    new = {old: name for old, name in zip(before.values, after.values) if old}
    olds = [class_of(column.header or "", finder(new)) for column in columns]
    if len(columns) > 1:
        by_old_names = {*olds} >= {*new}
    else:  # p1 may be for the new class 1, unless the names were only swapped
        by_old_names = {*new} == {*new.values()} or {*olds}.isdisjoint(new.values())
    return [
        replace(column, header=new[old]) if old and by_old_names else column
        for column, old in zip(columns, olds)
    ]


def _own_headers(columns: Scores) -> list[str]:
    """None, if they are only the numbers that a frame gives its columns."""
    headers = [column.header for column in columns if column.header is not None]
    return [] if headers == [*map(str, range(len(headers)))] else headers


def _refuse_unscored(table: Table, readings: list[list[str]], headers: list[str]) -> None:
    """Where some headers name classes and others do not, order is no guide."""
    named = {name for names in readings for name in names} & {*table.classes}
    if named and not len(headers) == len(table.classes) == 2:
        missing = next((name for name in table.classes if name not in named), table.classes[0])
        raise InputError(
            f"The class {quoted(missing)} has no score column among {listed(headers)}. "
            f"Give {option('score_column')} once for each class."
        )


def _in_order(
    table: Table, columns: Scores, readings: list[list[str]], textual: bool, source: Source
) -> list[str]:
    """The columns follow the sorted classes, unless something speaks against it."""
    names = [*map(str, range(len(columns)))]
    if not {*table.classes} <= {*names}:
        names = [*table.classes]
    if len(names) != len(columns):
        raise InputError(
            f"Cannot match {len(columns)} score columns to the classes {listed(table.classes)}. "
            "Name each column after its class, or number the classes from 0."
        )
    if len(names) == 2 and any({*each} & {*names} for each in readings):
        if any(a == b for each in readings for a, b in zip(each, reversed(names))):
            names.reverse()  # one header names its class, and the other column has the other
    elif len(names) == 2 and source.assumes("reverse-order"):
        names.reverse()
    elif source.assumes("text-order"):
        names.sort()
    elif not _give_the_predictions(table, columns, names):
        _check_order(table, columns, names, textual, source)
    return names


def _check_order(
    table: Table, columns: Scores, names: list[str], textual: bool, source: Source
) -> None:
    are_separate = not (source.multilabel or _add_up_to_1(columns))  # though a row has one class
    stands = "column-order", f"They are for {listed(names, 4)}, in that order"
    if headers := _own_headers(columns):
        reverse = choice(f"They are for {listed(names[::-1])}", assume="reverse-order")
        source.ask(
            f"The headers of the score columns, {listed(headers, 4)}, do not name the classes.",
            "Which class is each column for?",
            *([reverse] if len(names) == 2 else []),
            stands=stands,
            more="They do not add up to 1. If they are two models' scores, use compare."
            if len(names) == 2 and are_separate
            else "For any other order, name each column after its class.",
        )
    elif textual and sorted(names) != names:
        source.ask(
            "The labels are numbers written as text, and scikit-learn sorts text by its letters.",
            "In which order are the score columns?",
            choice(f"They are for {listed(sorted(names), 4)}, as text sorts", assume="text-order"),
            stands=stands,
        )
    elif {*table.classes} == {"0", "1"} < {*names} and are_separate:
        source.ask(
            f"The labels are only 0 and 1, but there are {len(names)} score columns, and they "
            "do not add up to 1.",
            "Is each column for a class?",
            stands=stands,
            more="If each is for a different label, give only the column for this label.",
        )


def _give_the_predictions(table: Table, columns: Scores, names: list[str]) -> bool:
    """Whether each column has the highest score in just the rows that are predicted its class."""
    if table.predictions is None:
        return False
    highest = np.argmax([column.values for column in columns], axis=0)
    agree = np.array(names)[highest] == np.array(table.classes)[table.predictions]
    return bool(agree.all()) and len(np.unique(highest)) >= len(names) - 1


def _add_up_to_1(columns: Scores) -> bool:
    return bool(is_1_but_for_rounding(sum(column.values for column in columns), len(columns)).all())


def is_1_but_for_rounding(sums: ArrayLike, columns: int) -> Mask:
    """Each row's scores may have been rounded to two places."""
    return np.isclose(sums, 1, atol=0.005 * columns + 0.001)
