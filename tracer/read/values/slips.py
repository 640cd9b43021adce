"""The classic slips in an input, and what to say about each."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from tracer.errors import InputError, Note
from tracer.numbers import Codes
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted
from tracer.read import looks
from tracer.read.table import Table
from tracer.read.values.columns import ClassColumn, Columns
from tracer.read.values.names import (
    evident_pair,
    in_order,
    is_absent,
    is_fractional,
    is_number,
    spelling,
)

_PADDING = re.compile(r"-100|-99+|[\[<]?(pad|padding|ignore|ignored|void|unlabell?ed)[\]>]?", re.I)


def _as_scores() -> str:
    return (
        f"Pass scores with {option('scores')} or {option('score_column')}, and choose the "
        f"threshold with {option('threshold')}."
    )


def refuse_too_many(
    name: str,
    values: Collection[object],
    limit: int | None,
    spellings: int = 1,
    *,
    are_labels: bool = False,
) -> None:
    """Raw values may have a few `spellings` per class. Only a sample of them is looked at."""
    if limit is None or len(values) <= spellings * limit:
        return
    names = set(map(spelling, islice(values, spellings * limit + 1))) - {""}
    if len(names) <= limit:
        return
    if are_labels and looks.are_quantities(names):
        raise InputError(looks.like_regression(f"The values in {name}"))
    if scores := sorted(filter(is_fractional, names)):
        raise InputError(
            f"The values in {name} look like scores, such as {quoted(scores[0])}. {_as_scores()}"
        )
    raise InputError(
        f"There are more than the limit of {limit:,} classes in {name}. If they really are "
        "classes and not ids, classification_metrics() in Python takes any number."
    )


def refuse_scores_as_classes(columns: Sequence[ClassColumn]) -> None:
    """Numbers such as 2.5 are classes only where labels and predictions mostly share them."""
    if len(columns) > 2:
        refuse_scores_as_classes([columns[0], *columns[2:]])
    labels, *rest = ({*filter(is_fractional, column.values)} for column in columns)
    predictions = rest[0] if rest else set()
    if 2 * len(labels & predictions) >= len(predictions) > 0:
        return
    if (predictions or labels) and _are_measured(columns[0].values, bool(predictions and labels)):
        raise InputError(looks.like_regression(f"The values in {columns[0].name}"))
    if predictions:
        raise InputError(
            f"The values in {columns[1].name} look like scores, such as "
            f"{quoted(min(predictions - labels))}, not classes. {_as_scores()}"
        )
    if labels:
        raise InputError(
            f"The values in {columns[0].name} look like scores, such as {quoted(min(labels))}. "
            "Labels are the actual classes: check that the inputs are not swapped."
        )


def _are_measured(labels: Sequence[str], both_fractional: bool) -> bool:
    """Labels from 0 to 1 beside whole predictions are more likely scores in the wrong place."""
    numbers = [float(name) for name in labels if is_number(name)]
    return both_fractional or (
        looks.are_quantities(labels) and not 0 <= min(numbers) <= max(numbers) <= 1
    )


def check_before_gaps(columns: Columns, source: Source) -> None:
    """What would explain a missing value, and so is looked at first."""
    for text in _joined_labels([*dict.fromkeys(columns.names)]):
        columns.warn(text)


def check_names(columns: Columns, table: Table, name_of: Mapping[str, str], source: Source) -> None:
    """What the names alone show, so it holds for sets and tags too."""
    if looks.of_classes(table.real, table.labels, table.predictions):
        return
    labels, *rest = ({name_of[n] for n in each.values if n in name_of} for each in columns.classes)
    for text in (
        *_near_twins([name for name in name_of if not is_number(name)], name_of, labels),
        *_padding(labels, rest[0] if rest else set()),
        *dict.fromkeys(text for said in rest for text in _other_codes(labels, said) if said),
    ):
        columns.warn(text)
    if absent := [name for name in table.real if is_absent(name)]:
        text = (
            f"Counted {listed(absent)} among the classes. If it marks a missing value, empty "
            f"those cells and use {option('drop_missing', True)}."
        )
        columns.notes.append(Note(text))


def check_rows(columns: Columns, table: Table, source: Source) -> None:
    """What shows only where each row has one class."""
    if other_thing := looks.of_classes(table.real, table.labels, table.predictions):
        return columns.warn(other_thing)
    for text in [*_strays(columns, table)] or _alien_rows(columns, table):
        columns.warn(text)
    has_predictions = table.predictions is not None
    if columns.doubted_labels and has_predictions and np.array_equal(table.labels, table.predicted):
        columns.warn(
            f"The labels in {columns.classes[0].name} equal the predictions in every row. Some "
            "tools write a copy there; if so, name the actual classes with "
            f"{option('label_column')}."
        )


def _near_twins(names: list[str], name_of: Mapping[str, str], labels: set[str]) -> Iterator[str]:
    if twins := _twins(names, str.casefold, name_of.__getitem__):
        yield (
            f"Some classes differ only in letter case, such as {listed(twins[0])}. They are kept "
            f"apart; {option('ignore_case', True)} merges them."
        )
    if twins := _twins(names, as_read, str.casefold):
        side = "map_labels" if labels.issuperset(twins[0]) else "map_predictions"
        yield (
            f"The classes {listed(name for group in twins for name in group)} look alike, but are "
            f"kept apart. Spell each one way, or rename them with {option(side)}."
        )


def _twins(
    names: Iterable[str], alike: Callable[[str], str], apart: Callable[[str], str]
) -> list[list[str]]:
    groups = defaultdict(list)
    for name in sorted(names):
        groups[alike(name)].append(name)
    return [group for group in groups.values() if len({*map(apart, group)}) > 1]


def as_read(name: str) -> str:
    """A name without what the eye passes over: case, width, unseen characters, a full stop."""
    seen = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", name)))
    return " ".join(seen.casefold().split()).strip("\"'").removesuffix(".")


def _strays(columns: Columns, table: Table) -> Iterator[str]:
    """Classes that may not be data at all: a second header, a footer, a remark."""
    words = [name for name in table.real if not is_number(name)]
    if not words or len(table.real) < 3:
        return
    said = (table.predictions, *(model.predictions for model in table.models))
    sides = [side for side in (table.labels, *said) if side is not None]
    strays = _lone(words, table, sides, columns.lines is not None) if words[1:] else words
    strays = [name for name in strays if (table.labels == table.classes.index(name)).any()]
    if strays:
        first = int((table.labels == table.classes.index(strays[0])).argmax())
        odd = "is a number except" if len(words) == 1 else "recurs except"
        yield (
            f"Every class {odd} {listed(strays)} (see {columns.where(first)}), counted as classes "
            f"too. If that is not data, correct it, or leave it out with "
            f"{option('ignore_label', strays[0])}."
        )


def _lone(words: list[str], table: Table, sides: list[Codes], in_a_file: bool) -> list[str]:
    """The words that only one row has, where the other classes make a usual set."""
    rows = np.max([np.bincount(side, minlength=len(table.classes)) for side in sides], axis=0)
    lone = {table.classes[code] for code in np.flatnonzero(rows == 1)}
    usual = {*table.real} - lone
    ends = {table.classes[code] for side in sides for code in (*side[:3], *side[-3:])}
    standing_out = in_a_file and lone <= ends and rows[rows > 1].min(initial=5) >= 5
    is_a_set = len(usual) > 1 and (
        evident_pair(usual) or all(map(is_number, usual)) or standing_out
    )
    return [name for name in words if name in lone and is_a_set]


def _alien_rows(columns: Columns, table: Table) -> Iterator[str]:
    """Among a few classes, a line whose label and prediction are both found nowhere else."""
    if columns.lines is None or table.predictions is None or not 4 <= len(table.classes) <= 12:
        return
    sides = table.labels, table.predictions
    once = sum(np.bincount(side, minlength=len(table.classes)) for side in sides) == 1
    rows = np.flatnonzero(np.take(once, sides[0]) & np.take(once, sides[1]))
    if 0 < 2 * len(rows) < len(table):
        names = [table.classes[side[rows[0]]] for side in sides]
        yield (
            f"No other row has {listed(names)} (see {columns.where(int(rows[0]))}), counted as "
            f"classes too. If that is not data, leave it out with "
            f"{option('ignore_label', names[0])}."
        )


def _padding(labels: set[str], predictions: set[str]) -> Iterator[str]:
    small = {name for name in labels if name.isdecimal() and len(name) < 3}
    for name in in_order(labels - predictions):
        by_value = name in ("-1", "255") and "0" in small and len(small) == len(labels) - 1 > 1
        if by_value or _PADDING.fullmatch(name):
            yield (
                f"The label {quoted(name)} looks like padding, but was counted as a class. "
                f"{option('ignore_label', name)} leaves those rows out."
            )


def _other_codes(labels: set[str], predictions: set[str]) -> Iterator[str]:
    both = labels | predictions
    if labels == predictions or evident_pair(both):
        return
    ours, theirs = in_order(labels), in_order(predictions)
    numbered = len(ours) == len(theirs) > 1 and all(re.fullmatch(r"-?\d{1,9}", n) for n in both)
    shifts = {int(a) - int(b) for a, b in zip(ours, theirs)} if numbered else set()
    if not labels & predictions:
        problem = "have no class in common, so no row can match"
    elif numbered and (len(ours) == 2 or len(shifts) == 1):
        problem = "seem to use different codes"
    else:
        return
    yield (
        f"The labels ({listed(ours, 3)}) and the predictions ({listed(theirs, 3)}) {problem}. "
        f"{option('map_predictions', 'OLD=NEW')} renames the predictions."
    )


def _joined_labels(classes: Sequence[str]) -> Iterator[str]:
    known = set(classes)
    for name in classes:
        parts = [part.strip() for part in re.split("[|;,]", name)]
        if len(parts) > 1 and sum(part in known for part in parts) >= 2:
            yield (
                f"The class {quoted(name)} joins others, and was counted as a class of its own. "
                f"If a row can have several labels, trace it with {option('multilabel', True)}."
            )
            return
