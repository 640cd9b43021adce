"""Lists pair by position, unless their own indexes have the same keys in different orders."""

from collections.abc import Mapping
from typing import Any

from tracer.errors import Note, choice
from tracer.options.source import Source


def paired(
    given: dict[str, Any], pasted: Mapping[str, list[str]], source: Source, notes: list[Note]
) -> dict[str, Any]:
    """`given` has each list by what it holds, and `pasted` the keys of those that were text."""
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
