"""Predictions that are never a label: how many rows have them, and what they did to the result."""

import re
from collections.abc import Sequence

import numpy as np

from tracer.count.cells import by_cell
from tracer.count.confusion import Confusion
from tracer.count.rows import RowTrace
from tracer.errors import choice
from tracer.measure import averages
from tracer.measure.registry import F1
from tracer.measure.results import Convention
from tracer.measure.rounding import decimal
from tracer.numbers import Codes
from tracer.options.lists import as_typed_list
from tracer.options.settings import Options
from tracer.phrases import listed, option, quoted, several
from tracer.read import looks
from tracer.read.table import Table
from tracer.read.values.names import evident_pair, is_absent, is_number

_NAMED = 5
_NO_ANSWER = re.compile(
    r"invalid|error|unknown|un(sure|clear|certain|decided|pars)|refus|abst[ae]|time.?out|fail"
    r"|maybe|sorry|cannot|can't|don't|no.?(answer|response)",
    re.I,
)


def with_unlabelled_named(
    table: Table, positive: int | None, options: Options, reported: Sequence[int] | None = None
) -> Table:
    """`positive` is None where every class is positive in turn, or each one that is `reported`."""
    size = len(table.classes)
    is_plain = table.labelled == size or (size == 2 and evident_pair(table.classes))
    if is_plain or table.layout or table.origin.example or looks.are_quantities(table.real):
        return table
    actual, said = (
        Confusion(side, side, size).tallies[0] for side in (table.labels, table.predicted)
    )
    if wrong := [code for code in table.wrong if said[code]]:
        table = table.noting(f"Counted as wrong: {_with_counts(table, wrong, said)}.")
    never = np.flatnonzero((actual == 0) & (said > 0)).tolist()
    codes = [c for c in never if c not in table.wrong and table.classes[c] != table.rest]
    if not codes:
        return table
    codes.sort(key=lambda code: -said[code])
    subject = "These predictions are" if len(codes) > 1 else "This prediction is"
    text = f"{subject} never a label: {_with_counts(table, codes, said)}."
    others = [table.classes[code] for code in codes if code != positive]
    labels = [table.classes[code] for code in np.flatnonzero(actual)]
    can_be_no_class = bool(others) and table.scores is None
    if can_be_no_class and options.classes is None and _are_no_answers(others, labels):
        options.source.ask(
            f"{text} The labels are only {' and '.join(map(quoted, labels))}.",
            "How should those rows count?",
            choice("Count them as wrong", wrong_prediction=others),
            choice("Leave them out", ignore_prediction=others),
            stands=("predictions", "Each prediction is a real class"),
        )
    if positive is None:
        text += " " + _on_the_averages(table, codes, reported, options.zero_division)
    else:
        text += " " + _on_the_cells(table, codes, positive)
    if can_be_no_class:
        text += (
            f" If {quoted(others[0])} is no class, {option('wrong_prediction', others[0])} counts "
            f"its rows as wrong, and {option('ignore_prediction', others[0])} leaves them out."
        )
    return table.noting(text)


def _are_no_answers(names: Sequence[str], labels: Sequence[str]) -> bool:
    """Beside two classes, whether some name is unlike them, and so is not just a rare third."""
    is_a_pair = evident_pair(labels) is not None
    most_words = max(len(label.split()) for label in labels)

    def is_unlike(name: str) -> bool:
        if is_a_pair:
            on_the_scale = evident_pair([*labels, name]) or name.casefold() == "neutral"
            return not (on_the_scale or (is_number(name) and is_number(labels[0])))
        shouts = len(name) > 3 and name.isupper() and not any(map(str.isupper, labels))
        is_a_sentence = len(name.split()) > most_words + 2
        return shouts or is_a_sentence or is_absent(name) or bool(_NO_ANSWER.search(name))

    return (is_a_pair or len(labels) == 2) and any(map(is_unlike, names))


def _with_counts(table: Table, codes: Sequence[int], rows: Codes) -> str:
    each = (f"{quoted(table.classes[code])} ({several(rows[code], 'row')})" for code in codes)
    return listed(each, _NAMED, str)


def _on_the_cells(table: Table, codes: Sequence[int], positive: int) -> str:
    rows = np.isin(table.predicted, codes)
    counts = by_cell(RowTrace(table.labels[rows], table.predicted[rows], positive).counts)
    cells = " and ".join(f"{count:,} as {cell}" for cell, count in counts.items() if count)
    right = " A TN counts as a right answer." if counts["TN"] else ""
    return f"Of those rows, tracer counted {cells}.{right}"


def _on_the_averages(
    table: Table, codes: Sequence[int], reported: Sequence[int] | None, convention: Convention
) -> str:
    confusion = Confusion(table.labels, table.predicted, len(table.classes), table.weights)
    every = [code for code in reported or confusion.occurring if code not in table.wrong]
    real = sorted({*every} - {*codes})

    def macro_f1(classes: Sequence[int]) -> str:
        counts = [confusion.counts[code] for code in classes]
        return decimal(averages.average("macro", F1, counts, convention).exact)

    if not real or (with_them := macro_f1(every)) == (without := macro_f1(real)):
        return "Those rows count as wrong."
    names = as_typed_list(table.classes[code] for code in real) if len(real) <= 12 else None
    return (
        f"Each counts as a class, with an F1 of 0. Macro F1 is {with_them}, but over the actual "
        f"classes it is {without}. {option('classes', names)} averages over only those."
    )
