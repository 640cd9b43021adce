"""Lists that were typed as text become their items, without any header that was pasted too."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tracer.errors import InputError, Note
from tracer.options.lists import Listing, read_list
from tracer.options.source import Source
from tracer.options.typed import names_a_file
from tracer.phrases import listed, option, quoted
from tracer.read.files.words import role_by_words, usual_role
from tracer.read.values.names import TRUTH, is_absent, is_fractional, is_number, spelling


def lined_up(source: Source) -> tuple[Source, list[Note]]:
    """The source with each typed list as its items, and the rows of every list in one order."""
    given = {"labels": source.labels, "predictions": source.predictions, "scores": source.scores}
    for what, data in given.items():
        if names_a_file(data):
            raise InputError(
                f"The {what} are {quoted(data)}, which is a file's name and not a list. Give the "
                f"file of predictions as {option('file')}, and a second file of labels with "
                f"{option('truth')}."
            )
    given, notes = _read_pasted(given, False if source.verbatim else source.header)
    others = source.first, source.second, source.sample_weight, source.by
    return replace(source, **given), notes + _about_indexes([*given.values(), *others])


def _about_indexes(given: list[Any]) -> list[Note]:
    indexes = [data.index for data in given if hasattr(data, "iloc")]
    if all(index.equals(indexes[0]) for index in indexes):
        return []
    text = (
        "The pandas columns have different indexes, and were matched by position. If the index "
        "says which rows belong together, align them first, as with .loc[labels.index]."
    )
    return [Note(text, True)]


def _read_pasted(
    given: Mapping[str, Any], header: bool | None
) -> tuple[dict[str, Any], list[Note]]:
    """`given` has each list by what it holds. Those that are not text are left as they are."""
    typed = {
        what: read_list(data, what, numbers=what == "scores")
        for what, data in given.items()
        if isinstance(data, str)
    }
    notes = [Note(each.reading) for each in typed.values() if each.reading]
    filled = {what: each for what, each in typed.items() if each.items[1:]}
    headed, sure = ([*filled] if header else [], True) if header is not None else _headed(filled)
    if headed:
        firsts = listed(typed[what].items[0] for what in headed)
        text = (
            f"Took {firsts} for a header, and not for a row. {option('header', False)} counts it."
        )
        notes.append(Note(text, not sure))
    items = {what: each.items[1:] if what in headed else each.items for what, each in typed.items()}
    return {**given, **items}, notes


def _is_numeric(item: str) -> bool:
    name = spelling(item)
    return is_number(name) or is_fractional(name) or is_absent(name) or not name


def _headed(lists: Mapping[str, Listing]) -> tuple[list[str], bool]:
    """The lists whose first item is a header, and whether its words say so."""
    below = Counter(item for each in lists.values() for item in each.items[1:])
    firsts = {what: each.items[0] for what, each in lists.items()}
    lone = [
        what
        for what, first in firsts.items()
        if not (first in below or _is_numeric(first) or first.lower() in TRUTH)
    ]

    def is_evident(what: str) -> bool:
        over_numbers = lists[what].is_column and all(map(_is_numeric, lists[what].items[1:]))
        return over_numbers or bool(usual_role(firsts[what]) or role_by_words(firsts[what]))

    evident = [*filter(is_evident, lone)]
    alike = len({len(each.items) for each in lists.values()}) == 1
    if not alike:  # only some were pasted with a header
        return evident, True
    if len(lone) < len(lists) or len({*firsts.values()}) < len(lists):
        return [], True
    in_columns = all(each.is_column for each in lists.values())
    stands_out = in_columns and all(count > 1 for count in below.values())
    return (lone if evident or stands_out else []), bool(evident)
