"""The classic slips in an input: each is refused, or asked about."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

import numpy as np

from tracer.errors import InputError, choice
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted
from tracer.read import looks
from tracer.read.table import Table
from tracer.read.values import names
from tracer.read.values.codes import check_codes
from tracer.read.values.columns import ClassColumn, Columns
from tracer.read.values.names import evident_pair, in_order, is_fractional, is_number, spelling

PADDING = re.compile(r"-100|-99+|[\[<](pad|padding|ignored?|void|unlabell?ed)[\]>]", re.I)


def _as_scores() -> str:
    return (
        f"Pass scores with {option('scores')} or {option('score_column')}, and choose the "
        f"threshold with {option('threshold')}."
    )


def refuse_too_many(
    name: str, values: Collection[object], limit: int | None, are_labels: bool, spellings: int = 4
) -> None:
    """Raw values may have a few `spellings` per class. Only a sample of them is looked at."""
    if limit is None or len(values) <= spellings * limit:
        return
    sample = set(map(spelling, islice(values, spellings * limit + 1))) - {""}
    if len(sample) <= limit:
        return
    if are_labels and looks.are_quantities(sample):
        raise InputError(looks.like_regression(f"The values in {name}"))
    if scores := sorted(filter(is_fractional, sample)):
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
    if (predictions and labels) or ((predictions or labels) and _are_measured(columns[0].values)):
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


def _are_measured(labels: Sequence[str]) -> bool:
    """Labels from 0 to 1 beside whole predictions are more likely scores in the wrong place."""
    return looks.are_quantities(labels) and not all(0 <= float(name) <= 1 for name in labels)


def check_before_gaps(columns: Columns, source: Source) -> None:
    """Cells that join labels come first, since an empty cell is then an empty set."""
    if source.assumes("one-label"):
        return
    parts_of = {name: {part.strip() for part in re.split("[|;,]", name)} for name in columns.names}
    uses = Counter(part for parts in parts_of.values() for part in parts)
    joined = [
        name
        for name, parts in parts_of.items()
        if len(parts) > 1
        and any(part in parts_of for part in parts if part)
        and ("|" in name or sum(uses[part] > 1 for part in parts) > 1)
    ]
    decimals = [name for name in parts_of if is_fractional(name)]  # such as a score of 0,35
    if joined and {*decimals} <= {*joined}:
        source.ask(
            f"The value {quoted(joined[0])} seems to join several labels.",
            "Can a row have several labels?",
            choice("Each row has a set of labels", multilabel=True),
            stands=("one-label", "Each value is the name of one class"),
        )


def check_names(columns: Columns, table: Table, name_of: Mapping[str, str], source: Source) -> None:
    """What the names alone show, so it holds for sets and tags too."""
    absent = [name for name in table.real if names.is_absent(name)]
    if absent and not evident_pair(table.real):
        columns.note(
            f"Counted {listed(absent)} among the classes. If it marks a missing value, empty "
            f"those cells and use {option('drop_missing', True)}."
        )
    if not source.guesses:
        return
    labels, *rest = (
        dict.fromkeys(name_of[name] for name in column.values if name in name_of)
        for column in columns.classes
    )
    _check_twins(columns, labels, source)
    if padding := _padding({*labels}, {name for said in rest for name in said}):
        _ask_if_data(f"The label {quoted(padding[0])} looks like padding.", padding[0], source)
    for said in rest:
        check_codes(labels, said, len(columns), source)


def check_rows(columns: Columns, table: Table, source: Source) -> None:
    """What shows only where each row has one class."""
    if not source.guesses:
        return
    if looks.are_tags(table.real):
        return source.ask(
            f"The classes look like the tags of named entities: {listed(table.real, 4)}.",
            "Do you want to score whole entities?",
            choice("Score whole entities", entities=True),
            stands=("items", "Score each tag by itself"),
        )
    _check_that_they_are_classes(table, source)
    if (row := _stray_row(columns, table)) is not None:
        name = table.classes[table.labels[row]]
        evidence = f"The label {quoted(name)} at {columns.where(row)} is unlike the other labels."
        _ask_if_data(evidence, name, source)
    if table.predictions is None:
        return
    if len(table) < 100:  # with more rows, the names alone are enough
        codes = zip(table.labels, table.predicted)
        pairs = {(table.classes[label], table.classes[said]) for label, said in codes}
        labels, said = ({*side} for side in zip(*pairs))
        is_one_to_one = len(pairs) == len(labels) == len(said) and 2 * len(pairs) <= len(table)
        if is_one_to_one and not table.wrong:
            check_codes(labels, said, len(table), source, paired=True)
    if columns.doubted_labels and len(table) >= 20 and (table.labels == table.predicted).all():
        used = " ".join(column.name for column in columns.classes)
        others = [name for name in columns.origin.headers if name and quoted(name) not in used]
        source.ask(
            f"The labels in {columns.classes[0].name} equal the predictions in every row. Some "
            "tools write a copy of the predictions there.",
            "Which column has the actual classes?",
            *(choice(f"The column {quoted(name)}", label_column=name) for name in others[:6]),
            stands=("labels", "This column, and every prediction is right"),
            more=f"You can name any column with {option('label_column')}.",
        )


def _check_twins(columns: Columns, labels: Collection[str], source: Source) -> None:
    """Single letters, such as C and c, are different classes."""
    twins = names.alike(labels)
    words = [group for group in twins if max(map(len, group)) > 1]
    if words:
        merged = {name: first for first, *others in words for name in others}
        by_case = all(old.casefold() == new.casefold() for old, new in merged.items())
        how = {"ignore_case": True} if by_case else {"map_labels": merged}
        source.ask(
            f"The labels {listed(words[0])} differ only in letter case, spacing or punctuation.",
            "Are they one class?",
            choice("They are one class", **how),
            stands=("distinct", "They are different classes"),
        )
    elif twins:
        text = f"Kept apart the classes that differ only in case, such as {listed(twins[0])}."
        columns.note(f"{text} {option('ignore_case', True)} merges them.")


def _padding(labels: set[str], predictions: set[str]) -> list[str]:
    """-1, 0 and 1 are a usual scale, and a model that never predicts -1 is only a bad one."""

    def is_padding(name: str) -> bool:
        if name not in ("-1", "255"):
            return name not in predictions and bool(PADDING.fullmatch(f"<{name}>"))
        others = labels - {name}
        if name in predictions or not all(n.isdecimal() and len(n) < 3 for n in others):
            return False
        if name == "255":
            return len(others) > 1 and max(map(int, others)) <= 2 * len(others)
        return len(others) > 2 and "0" in others and predictions <= others

    return in_order(name for name in labels if PADDING.fullmatch(name) or is_padding(name))


def _ask_if_data(evidence: str, label: str, source: Source) -> None:
    source.ask(
        evidence,
        "Is it a real class?",
        choice("Leave out the rows with this label", ignore_label=label),
        stands=("labels", "It is a real class"),
    )


def _check_that_they_are_classes(table: Table, source: Source) -> None:
    said = table.predictions
    if looks.are_cells(table.real):
        evidence = f"The values {listed(table.real)} name the cells of a confusion matrix."
        more = f"If not, count each, and give the counts with {option('counts')}."
    elif said is not None and looks.are_estimates(table.classes, table.labels, said):
        evidence, more = looks.like_regression("The values"), ""
    else:
        return
    stands = "labels", "Each different value is a class"
    source.ask(evidence, "Are these values classes?", stands=stands, more=more)


def _stray_row(columns: Columns, table: Table) -> int | None:
    """A row that may not be data at all: a second header, a footer, a remark."""
    if len(table.classes) < 3 or all(map(is_number, table.classes)):
        return None
    said = [table.predictions, *(model.predictions for model in table.models)]
    sides = [side for side in (table.labels, *said) if side is not None]
    actual, *predicted = (np.bincount(side, minlength=len(table.classes)) for side in sides)
    words = [at for at, name in enumerate(table.classes) if actual[at] and not is_number(name)]
    if 0 < len(words) <= 2 <= table.labelled - len(words) and 4 * actual[words].sum() <= len(table):
        odd = [at for at in words if actual[at] == 1 or not any(rows[at] for rows in predicted)]
        return int((table.labels == odd[0]).argmax()) if odd else None
    uses = actual + sum(predicted)
    if columns.lines is None or not predicted or 1 not in uses:
        return None
    rows = np.flatnonzero(np.logical_and.reduce([(uses == 1)[side] for side in sides]))
    if not 0 < 3 * len(rows) <= len(table):
        return None
    alien = {table.classes[side[rows[0]]] for side in sides}  # no other row has these
    kinds, usual = {*map(is_number, alien)}, {*table.classes} - alien
    is_unlike = len(kinds) > 1 or (evident_pair(usual) and not any(kinds))
    is_at_an_end = len(table) >= 20 and rows[0] in (0, len(table) - 1)
    stands_out = is_at_an_end and not any(kinds) and np.sum(uses < 6) == len(alien)
    return int(rows[0]) if is_unlike or stands_out else None
