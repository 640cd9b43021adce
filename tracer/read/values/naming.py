"""Each value of the label and prediction columns gets the name of its class."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tracer import limits
from tracer.errors import InputError, Note, choice, does_not_apply
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted
from tracer.read.values import names
from tracer.read.values.columns import ClassColumn, Columns
from tracer.read.values.names import TRUTH, identity, is_number, spelling, unwrapped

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
    changed = [old for old, new in zip(columns.classes, bare) if new is not old]
    gone = {value for column in changed for value in column.values if unwrapped(str(value))}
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
    cells = [str(value) for value in column.values if isinstance(value, str | tuple)]
    texts = [cell.strip() for cell in cells if cell.strip() and not names.is_absent(cell)]
    if not texts or not re.search(r"""[\])}'"]$""", texts[0]):
        return column
    inside = dict(zip(texts, map(unwrapped, texts)))
    if len({found and found[0] for found in inside.values()}) == 1 and (first := inside[texts[0]]):
        example = f"{quoted(texts[0])} is {quoted(first[1])}"
        notes.append(Note(f"Unwrapped the values in {column.name}: {example}."))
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


def _is_exact(value: object, source: Source) -> bool:
    """Whether an option's value is meant just as it is spelled."""
    return isinstance(value, str) and bool(source.verbatim or _PADDED.fullmatch(value))


def matching(wanted: object, known: Sequence[str], source: Source) -> set[str]:
    """The names that the user means by this value."""
    if _is_exact(wanted, source) and wanted in known:
        return {str(wanted)}
    key = identity(spelling(wanted), source.ignore_case)
    return {name for name in known if identity(name, source.ignore_case) == key}


def rename(columns: Columns, source: Source) -> None:
    """--map-labels and --map-predictions, each all at once."""
    if source.map_labels:
        columns.classes[0] = _renamed(columns.classes[0], "map_labels", columns, source)
    if source.map_predictions:
        said = columns.classes[1:]  # there may be two models
        if not said:
            raise does_not_apply("map_predictions", "There are no predicted classes")
        columns.classes[1:] = [_renamed(side, "map_predictions", columns, source) for side in said]


def _renamed(column: ClassColumn, key: str, columns: Columns, source: Source) -> ClassColumn:
    new_names: dict[str, str] = {}
    for old, new in getattr(source, key).items():
        found = matching(old, column.values, source)
        new_names |= dict.fromkeys(found, new if _is_exact(new, source) else spelling(new))
        if not found:
            text = f"{option(key)} renames {quoted(old)}, which is not in {column.name}."
            columns.note(text, warning=True)
    return replace(column, values=[new_names.get(name, name) for name in column.values])


def one_name_per_class(columns: Columns, source: Source) -> dict[str, str]:
    """Each spelling's class, named by its first spelling among the labels."""
    if source.verbatim:
        return names.first_spellings(columns.names, str.casefold if source.ignore_case else str)
    meant = _labels_meant(columns, source) if source.guesses else {}
    keys = {name: identity(meant.get(name, name), source.ignore_case) for name in columns.names}
    kinds = set(keys.values())
    if kinds <= TRUTH.keys() or all(is_number(k) or k in ("true", "false") for k in kinds):
        if kinds & {"yes", "no"} and kinds - {"yes", "no"}:
            columns.note("Read yes, true and 1 as one class, and no, false and 0 as another.")
        keys = {name: TRUTH.get(key, key) for name, key in keys.items()}
        if {"0", "1"} & kinds and not kinds & {"yes", "no"}:
            return keys
    return names.first_spellings(keys, keys.__getitem__)


def _labels_meant(columns: Columns, source: Source) -> dict[str, str]:
    """A prediction that looks like a label is that label, unless labels differ only so."""
    labels = {identity(name, source.ignore_case): name for name in columns.classes[0].values}
    others = [name for name in columns.names if identity(name, source.ignore_case) not in labels]
    if not others or names.alike(labels):
        return {}
    by_look = {names.as_read(name): name for name in labels.values()}
    meant = {name: by_look[look] for name in others if (look := names.as_read(name)) in by_look}
    if meant:
        text = f"Read predictions spelled {listed(meant, 4)} as {listed(meant.values(), 4)}."
        columns.note(f"{text} To keep them apart, add {option('verbatim', True)}.")
    return meant
