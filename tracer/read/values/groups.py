"""The column that --by names becomes each row's group."""

from collections import Counter
from unicodedata import normalize

from tracer import limits
from tracer.errors import InputError
from tracer.options.source import Source
from tracer.phrases import listed, option
from tracer.read.values.columns import ClassColumn, Columns, recode
from tracer.read.values.names import in_order, spelling
from tracer.read.values.slips import as_read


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


def named_groups(columns: Columns, column: ClassColumn, source: Source) -> ClassColumn:
    """One value for each group, in order."""
    first: dict[str, str] = {}
    names = [first.setdefault(n.casefold(), n) if source.ignore_case else n for n in column.values]
    ordered = in_order({*names})
    refuse_too_many_groups(column.name, len(ordered))
    alike = Counter(as_read(spelling(name)) for name in ordered)
    if twins := [name for name in ordered if alike[as_read(spelling(name))] > 1]:
        columns.warn(
            f"The groups {listed(twins, 4)} are written nearly alike, and were kept apart. If "
            "they are one group, write it one way."
        )
    code_of = {name: code for code, name in enumerate(ordered)}
    codes = recode(column.codes, [code_of[name] for name in names])
    return ClassColumn(column.name, ordered, codes, source.group_column or "group")
