"""The column that --by names becomes each row's group."""

from collections.abc import Callable
from unicodedata import normalize

from tracer import limits
from tracer.errors import InputError, choice
from tracer.options.source import Source
from tracer.phrases import listed, option
from tracer.read.values.columns import ClassColumn, Columns, recode
from tracer.read.values.names import alike, as_read, first_spellings, in_order, spelling


def refuse_too_many_groups(name: str, count: int) -> None:
    if count > limits.GROUPS:
        raise InputError(
            f"There are more than the limit of {limits.GROUPS:,} groups in {name}. Give "
            f"{option('by')} a column such as a site or a fold, and not an id.",
            "by",
        )


def spelled(column: ClassColumn) -> ClassColumn:
    """Text stays as it is written, since 01 and 1 may well be two sites."""
    names = [
        normalize("NFC", value.strip()) if isinstance(value, str) else spelling(value)
        for value in column.values
    ]
    return ClassColumn(column.name, names, column.codes)


def _look(name: str) -> str:
    return as_read(spelling(name))


def named_groups(columns: Columns, column: ClassColumn, source: Source) -> ClassColumn:
    """One value for each group, in order."""
    key: Callable[[str], str] = str.casefold if source.ignore_case else str
    name_of = first_spellings(column.values, _look if source.assumes("alike") else key)
    ordered = in_order({*name_of.values()})
    refuse_too_many_groups(column.name, len(ordered))
    if twins := alike(ordered, _look):
        source.ask(
            f"The groups {listed(twins[0], 4)} are written nearly alike.",
            "Are they one group?",
            choice("They are one group", assume="alike"),
            stands=("distinct", "They are different groups"),
        )
    code_of = {name: code for code, name in enumerate(ordered)}
    codes = recode(column.codes, [code_of[name_of[name]] for name in column.values])
    return ClassColumn(column.name, ordered, codes, source.group_column or "group")
