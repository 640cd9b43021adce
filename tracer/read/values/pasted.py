"""Typed lists become their items, without any header, and the rows of all the lists are paired."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tracer.errors import InputError, InputQuestion, Note, choice
from tracer.options.lists import Listing, read_list
from tracer.options.literals import leaves
from tracer.options.source import Source
from tracer.options.typed import names_a_file
from tracer.phrases import listed, option, quoted
from tracer.read.files.words import role_of
from tracer.read.values.names import TRUTH, is_absent, is_number, is_numeric, spelling

_LISTS = {
    "labels": "labels", "predictions": "predictions", "scores": "scores",
    "first": "first model's outputs", "second": "second model's outputs",
    "sample_weight": "weights", "by": "groups",
}  # fmt: skip


def lined_up(source: Source) -> tuple[Source, list[Note]]:
    """The source with each typed list as its items, and the rows of every list in one order."""
    given = {what: getattr(source, key) for key, what in _LISTS.items()}
    typed, rows = {}, source.multilabel or source.entities
    for what, data in given.items():
        if names_a_file(data):
            raise InputError(
                f"The {what} are {quoted(data)}, which is a file's name and not a list. Give the "
                f"file of predictions as {option('file')}, and a second file of labels with "
                f"{option('truth')}."
            )
        names_a_column = hasattr(source.labels, "columns") and what not in ("predictions", "scores")
        if isinstance(data, str) and not names_a_column:
            typed[what] = read_list(data, what, what == "scores", rows and what != "groups")
    notes = [Note(each.reading) for each in typed.values() if each.reading]
    headed = _headed({what: each for what, each in typed.items() if len(each.items) > 1}, source)
    if headed:
        firsts = listed(typed[what].items[0] for what in headed)
        notes.append(Note(f"Took {firsts} for a header, and not for a row."))
    for what, each in typed.items():
        items = each.items[1:] if what in headed else each.items
        given[what] = items if rows and what != "scores" else [*map(_as_in_python, items)]
    given = _paired(given, {what: e.keys for what, e in typed.items() if e.keys}, source, notes)
    return replace(source, **{key: given[what] for key, what in _LISTS.items()}), notes


def _as_in_python(item: Any) -> Any:
    """An inner list of numbers is a one-hot row, or has a score for each class."""
    is_numbers = isinstance(item, list) and all(isinstance(x, str) and is_number(x) for x in item)
    return [float(x) for x in item] if is_numbers and len(item) > 1 else item


def _is_numeric_or_missing(item: str) -> bool:
    return is_numeric(item) or not (name := spelling(item)) or is_absent(name)


def _headed(lists: Mapping[str, Listing], source: Source) -> list[str]:
    """The lists whose first item is a header."""
    firsts = {what: each.items[0] for what, each in lists.items() if each.keys is None}
    if source.header is not None or source.assumes("rows"):
        return [*firsts] if source.header else []
    mark = r"[|,;\s]+" if source.multilabel or source.entities else "\n"
    names = {what: [*leaves(each.items[1:])] for what, each in lists.items()}
    below = Counter(x for each in names.values() for name in each for x in re.split(mark, name))
    tops = {what: first for what, first in firsts.items() if isinstance(first, str)}
    unlike = {w for w in tops if lists[w].is_column and all(map(_is_numeric_or_missing, names[w]))}
    lone = {
        what: top
        for what, top in tops.items()
        if below.keys().isdisjoint(re.split(mark, top)) and not _is_numeric_or_missing(top)
        if what in unlike or top.lower() not in TRUTH
        if mark == "\n" or not re.search(r"[|,;]|^[BIESLU][-_]|^O\b", top)
    }
    roles = {what: role_of(top) for what, top in lone.items()}
    if len({len(each.items) for each in lists.values()}) > 1:  # only some have a header
        return [what for what in lone if roles[what] or what in unlike]
    if not lone or len(lone) < len(lists):
        return []
    differ, in_columns = len({*lone.values()}) > 1, all(e.is_column for e in lists.values())
    if unlike or (differ and {*roles.values()} & {"prediction", "score"}):
        return [*lone]
    has_a_word = any(roles.values()) and (differ or in_columns)
    few_are_lone = 5 * [*below.values()].count(1) <= below.total()
    stands_out = few_are_lone if differ else below.total() >= 60 and len(below) <= 2
    if has_a_word or (in_columns and stands_out):
        raise InputQuestion(
            f"The lists start with {listed(dict.fromkeys(lone.values()))}, found in no later row.",
            "Is the first row a header?",
            [choice("It is a header", header=True), choice("It is a row of data", header=False)],
        )
    return []


def _paired(
    given: dict[str, Any], pasted: Mapping[str, list[str]], source: Source, notes: list[Note]
) -> dict[str, Any]:
    """Lists pair by position, unless their own indexes have the same keys in different orders.

    `given` has each list by what it holds, and `pasted` the keys of those that were text.
    """
    real = {what: data.index for what, data in given.items() if hasattr(data, "iloc")}
    agree = not pasted and all(index.equals(next(iter(real.values()))) for index in real.values())
    if agree or source.assumes("position"):
        return given
    keys = {w: pasted.get(w) or [*map(str, real[w])] for w in given if w in pasted or w in real}
    size = len(next(iter(keys.values())))
    defaults = [[*map(str, range(start, start + size))] for start in ((0, 1) if pasted else (0,))]
    first = next((what for what in keys if keys[what] not in defaults), None)
    if first is None or any(len(each) != size for each in keys.values()):
        return given
    known = {*keys[first]}
    keyed = [w for w in keys if keys[w] not in defaults or {*keys[w]} == known]
    order = keys[keyed[0]]
    moved = [w for w in keyed if keys[w] != order and not known.isdisjoint(keys[w])]
    if not moved:
        return given
    evidence = f"The {keyed[0]} and the {moved[0]} have indexes"
    doubt, stands = "Which rows belong together?", ("position", "Rows in the same position")
    if len(known) < size or any({*keys[what]} != known for what in keyed):
        more = "To match by index, first give each list the same keys, each key once."
        source.ask(f"{evidence} that only partly agree.", doubt, stands=stands, more=more)
    matched = {what: _in_order(given[what], keys[what], order) for what in moved}
    evidence += " with the same keys in different orders."
    own = [what for what in keyed if keys[what] not in defaults]
    loose = [what for what, data in given.items() if data is not None and what not in own]
    changes = any(_values(matched[what]) != _values(given[what]) for what in moved)
    if loose and changes and not source.assumes("index"):
        by_key = choice(f"Rows with the same key, in the order of the {keyed[0]}", assume="index")
        evidence += f" But the {loose[0]} are only numbered by position."
        source.ask(evidence, doubt, by_key, stands=stands)
    notes.append(Note(f"{evidence} Matched their rows by key."))
    return given | matched


def _in_order(data: Any, keys: list[str], order: list[str]) -> Any:
    place = {key: at for at, key in enumerate(keys)}
    places = [place[key] for key in order]
    return data.iloc[places] if hasattr(data, "iloc") else [data[at] for at in places]


def _values(data: Any) -> list[str]:
    return [*map(str, data.to_numpy().tolist() if hasattr(data, "iloc") else data)]
