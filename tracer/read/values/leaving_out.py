"""The rows that are left out, or counted as wrong: by an option, or for a missing value."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tracer.errors import InputError, InputQuestion, choice, does_not_apply
from tracer.numbers import Mask
from tracer.options.source import Source
from tracer.phrases import option, quoted, ranges, several
from tracer.read.values import naming
from tracer.read.values.columns import ClassColumn, Columns, ListColumn
from tracer.read.values.names import is_absent, is_number
from tracer.read.values.score_classes import class_of, finder

EMPTY = "(empty)"  # the name of an empty prediction that counts as wrong


def _leave_out(columns: Columns, rows: Mask, why: str, warning: bool) -> None:
    places = np.flatnonzero(rows) if columns.lines is None else columns.lines[rows]
    unit = ("index", "indices") if columns.lines is None else (columns.origin.unit, "")
    if rows.all():
        raise InputError(f"No row is left once those {why} are taken out. Check the input.")
    dropped, places = several(len(places), "token" if columns.tokens else "row"), np.unique(places)
    where = ranges(places[:1000].tolist(), len(places), *unit)
    columns.note(f"Dropped {dropped} {why}: {where}.", warning)
    columns.keep(~rows)


def _named(
    key: str, columns: Columns, sides: Sequence[ClassColumn], source: Source
) -> Iterator[tuple[object, set[str]]]:
    """Each class that an option names, and its spellings in these columns."""
    for wanted in getattr(source, key):
        if not sides:
            raise does_not_apply(key, "There are no predicted classes")
        if found := naming.matching(wanted, [v for side in sides for v in side.values], source):
            yield wanted, found
        else:
            what = "label" if key == "ignore_label" else "prediction"
            text = f"{option(key)} names {quoted(wanted)}, which no row has as its {what}."
            columns.note(text, warning=True)


def leave_out_ignored(columns: Columns, source: Source) -> None:
    for what, sides in (("label", slice(1)), ("prediction", slice(1, None))):
        for wanted, found in [*_named(f"ignore_{what}", columns, columns.classes[sides], source)]:
            rows = np.logical_or.reduce([side.rows_with(found) for side in columns.classes[sides]])
            labels = columns.classes[0]
            if what == "label" and isinstance(labels, ListColumn) and _is_a_label(labels, found):
                rows &= labels.without(found).sizes == 0
                columns.classes = [_without(side, found) for side in columns.classes]
                find = finder(found)
                columns.scores = [c for c in columns.scores if not class_of(c.header or "", find)]
                columns.note(f"Took the label {quoted(wanted)} out of every set.")
                if labels.fields:  # a row of a matrix stays, though it has no mark left
                    continue
            if rows.any():
                _leave_out(columns, rows, f"with the {what} {quoted(wanted)}", False)


def _is_a_label(labels: ListColumn, names: set[str]) -> bool:
    """In a matrix it may be a cell's value, such as -100, and then its whole row is left out."""
    return not labels.fields or not names.isdisjoint(labels.values[: labels.fields])


def _without(side: ClassColumn, names: set[str]) -> ClassColumn:
    return side.without(names) if isinstance(side, ListColumn) else side


def mark_as_wrong(columns: Columns, source: Source) -> None:
    labels, *said = columns.classes
    for wanted, found in _named("wrong_prediction", columns, said, source):
        if naming.matching(wanted, labels.values, source):
            raise InputError(
                f"{quoted(wanted)} is the label of some rows, so that prediction can be right. "
                f"Give {option('wrong_prediction')} only what is no class.",
                "wrong_prediction",
            )
        columns.wrong |= found
    if source.keep_missing:
        columns.wrong |= _marks_of_a_gap(columns, source) & {v for s in said for v in s.values}
    if "" in columns.wrong:
        columns.classes[1:] = [replace(c, values=[v or EMPTY for v in c.values]) for c in said]
        columns.wrong = (columns.wrong - {""}) | {EMPTY}


def _marks_of_a_gap(columns: Columns, source: Source) -> set[str]:
    """NA is a gap among numbers, and a class among names."""
    names = {*columns.names}
    absent = set() if source.verbatim else set(filter(is_absent, names))
    real = names - absent - {""}
    numeric = real and all(is_number(n) or n.lower() in ("true", "false") for n in real)
    return {""} | (absent if numeric else set())


def settle_missing(columns: Columns, source: Source) -> None:
    """Refuse, or drop, the rows with a gap."""
    numbers = [*columns.scores, *([columns.weights] if columns.weights else [])]
    for column in numbers:
        if column.problems:
            row, problem = min(column.problems.items())
            raise InputError(f"At {columns.where(row, column.name)}, {problem}")
        if column.wrapped:
            columns.note(f"Unwrapped values such as {quoted(column.wrapped)} in {column.name}.")
    missing = _marks_of_a_gap(columns, source)
    marks = [missing | columns.wrong, *[missing] * len(columns.classes)]  # no label can be wrong
    sides = [(c, gap) for c, gap in zip(columns.classes, marks) if gap.intersection(c.values)]
    gaps = [(column.name, column.rows_with(gap)) for column, gap in sides]
    gaps += [(c.name, gap) for c in numbers if (gap := ~np.isfinite(c.values)).any()]
    if columns.groups and "" in columns.groups.values:
        gaps.append((columns.groups.name, columns.groups.rows_with({""})))
    if not gaps:
        return
    rows = np.logical_or.reduce([gap for _, gap in gaps])
    if not source.drop_missing:
        raise _missing(columns, gaps, int(rows.sum()), source)
    _leave_out(columns, rows, "with a missing value", True)


def _missing(
    columns: Columns, gaps: Sequence[tuple[str, Mask]], count: int, source: Source
) -> InputError:
    name, first = min(gaps, key=lambda gap: gap[1].argmax())
    where = columns.where(int(first.argmax()), name)
    evidence = f"The value at {where} is missing (empty, NA, NaN or infinite)."
    fix = "Check too that the right columns were read." if 2 * count > max(len(columns), 2) else ""
    if count > 1:
        evidence += f" A value is missing in {count:,} of the {several(len(columns), 'row')}."
    choices = [choice("Leave those rows out", drop_missing=True)]
    if name in (c.name for c in columns.classes if isinstance(c, ListColumn) and not c.fields):
        choices.insert(0, choice("Each is an empty set", assume="empty-sets"))
    elif name in (side.name for side in columns.classes[1:]) and not source.multilabel:
        choices.append(choice("Count a missing prediction as wrong", keep_missing=True))
    if count == len(columns) and len(choices) == 1:
        return InputError(f"{evidence} Check that the right columns were read.")
    if source.as_given:
        return InputError(f"{evidence} Skip such rows with {option('drop_missing', True)}.")
    return InputQuestion(evidence, "What should happen to such rows?", choices, fix)
