"""Each value of the label and prediction columns gets the name of its class."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tracer import limits
from tracer.errors import InputError, Note, choice, does_not_apply
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted
from tracer.read.values.columns import ClassColumn, Columns
from tracer.read.values.names import (
    TRUTH,
    alike,
    as_read,
    identity,
    is_absent,
    is_number,
    spelling,
    unwrapped,
)

# A number with zeros that a code needs and a quantity does not: 01, or 1.10.
_PADDED = re.compile(r"0\d+(\.\d+)?|\d+\.\d*[1-9]0+", re.ASCII)


def spell(columns: Columns, source: Source) -> bool:
    """Writes every value as a name. Returns whether numbers were kept as they are spelled."""
    for column in columns.classes:
        _refuse_long_names(column)
    if source.verbatim:
        columns.classes = [_as_spelled(column) for column in columns.classes]
        return True
    notes: list[Note] = []
    bare = [_unwrap(column, notes) for column in columns.classes]
    gone = {
        v
        for old, new in zip(columns.classes, bare)
        if new is not old
        for v in old.values
        if unwrapped(str(v))
    }
    if gone.isdisjoint(value for column in bare for value in column.values):  # or they are names
        columns.classes = bare
        columns.notes += notes
    twins = _kept_apart(columns, source)

    def name(value: object) -> str:
        code = twins and isinstance(value, str) and _PADDED.fullmatch(value.strip())
        return str(value).strip() if code else spelling(value)

    columns.classes = [replace(c, values=[*map(name, c.values)]) for c in columns.classes]
    return twins


def _kept_apart(columns: Columns, source: Source) -> bool:
    """Whether numbers such as 01 and 1 are codes for different classes."""
    twins = next(filter(None, map(_codes, columns.classes)), [])
    if not twins or source.assumes("alike"):
        return False
    if {*twins}.isdisjoint([*(source.map_labels or ()), *(source.map_predictions or ())]):
        source.ask(
            f"One column has both {listed(twins)}.",
            "Are they one class?",
            choice("They are one number", assume="alike"),
            stands=("distinct", "They are codes for different classes"),
        )
    return True


def _as_spelled(column: ClassColumn) -> ClassColumn:
    return replace(column, values=[v if isinstance(v, str) else spelling(v) for v in column.values])


def _refuse_long_names(column: ClassColumn) -> None:
    for value in column.values:
        if isinstance(value, str | bytes) and len(value) > limits.NAME:
            raise InputError(
                f"The value {quoted(value)} in {column.name} is longer than the limit of "
                f"{limits.NAME:,} characters for a class. Check that this is the right column."
            )


def _unwrap(column: ClassColumn, notes: list[Note]) -> ClassColumn:
    """Only where every value is wrapped alike."""
    filled = [value for value in column.values if not isinstance(value, str) or value.strip()]
    texts = [str(v).strip() for v in filled if isinstance(v, str | tuple) and not is_absent(str(v))]
    if not texts or not re.search(r"""[\])}'"]$""", texts[0]):
        return column
    inside = dict(zip(texts, map(unwrapped, texts)))
    if len({found and found[0] for found in inside.values()}) == 1 and (first := inside[texts[0]]):
        notes.append(
            Note(
                f"Unwrapped the values in {column.name}: {quoted(texts[0])} is {quoted(first[1])}."
            )
        )
        values = [(inside.get(str(value).strip()) or ("", value))[1] for value in column.values]
        return replace(column, values=values)
    return column


def _codes(column: ClassColumn) -> list[str]:
    """Two spellings of one number, such as 01 and 1 or 1.1 and 1.10. 1 and 1.0 are not."""
    texts = [value.strip() for value in column.values if isinstance(value, str)]
    if not any(map(_PADDED.fullmatch, texts)):
        return []
    spellings = defaultdict(set)
    for text in texts:
        spellings[spelling(text)].add(text if _PADDED.fullmatch(text) else spelling(text))
    return next((sorted(group) for group in spellings.values() if len(group) > 1), [])


def matching(wanted: object, names: Sequence[str], source: Source) -> set[str]:
    """The names that the user means by this value."""
    if (
        isinstance(wanted, str)
        and wanted in names
        and (source.verbatim or _PADDED.fullmatch(wanted))
    ):
        return {wanted}
    key = identity(spelling(wanted), source.ignore_case)
    return {name for name in names if identity(name, source.ignore_case) == key}


def rename(columns: Columns, source: Source) -> None:
    """--map-labels and --map-predictions, each all at once."""
    maps = {"map_labels": source.map_labels, "map_predictions": source.map_predictions}
    for place, (key, renames) in enumerate(maps.items()):
        if renames and place >= len(columns.classes):
            raise does_not_apply(key, "There are no predicted classes")
        places = range(1, len(columns.classes)) if place else [0]  # there may be two models
        for at in places if renames else ():
            columns.classes[at] = _renamed(columns, at, renames or {}, key, source)


def _renamed(
    columns: Columns, place: int, renames: Mapping[object, object], key: str, source: Source
) -> ClassColumn:
    column, new_names = columns.classes[place], dict[str, str]()
    for old, new in renames.items():
        found = matching(old, column.values, source)
        kept = isinstance(new, str) and (source.verbatim or _PADDED.fullmatch(new))
        new_names |= dict.fromkeys(found, str(new) if kept else spelling(new))
        if not found:
            columns.warn(f"{option(key)} renames {quoted(old)}, which is not in {column.name}.")
    return replace(column, values=[new_names.get(name, name) for name in column.values])


def one_name_per_class(columns: Columns, source: Source) -> dict[str, str]:
    """Each spelling's class, named by its first spelling among the labels."""
    names = columns.names
    if source.verbatim:
        keys = {name: name.casefold() if source.ignore_case else name for name in names}
    else:
        meant = _labels_meant(columns, source) if source.guesses else {}
        keys = {name: identity(meant.get(name, name), source.ignore_case) for name in names}
        kinds = set(keys.values())
        if kinds <= TRUTH.keys() or all(is_number(k) or k in ("true", "false") for k in kinds):
            if kinds & {"yes", "no"} and kinds - {"yes", "no"}:
                text = "Read yes, true and 1 as one class, and no, false and 0 as another."
                columns.notes.append(Note(text))
            keys = {name: TRUTH.get(key, key) for name, key in keys.items()}
            if {"0", "1"} & kinds and not kinds & {"yes", "no"}:
                return keys
    first: dict[str, str] = {}
    return {name: first.setdefault(key, name) for name, key in keys.items()}


def _labels_meant(columns: Columns, source: Source) -> dict[str, str]:
    """A prediction that looks like a label is that label, unless labels differ only so."""
    labels = {identity(name, source.ignore_case): name for name in columns.classes[0].values}
    others = [name for name in columns.names if identity(name, source.ignore_case) not in labels]
    if not others or alike(labels):
        return {}
    by_look = {as_read(name): name for name in labels.values()}
    meant = {name: by_look[as_read(name)] for name in others if as_read(name) in by_look}
    if meant:
        text = f"Read predictions spelled {listed(meant, 4)} as {listed(meant.values(), 4)}."
        columns.notes.append(Note(f"{text} To keep them apart, add {option('verbatim', True)}."))
    return meant
