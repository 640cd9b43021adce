"""A value that a lesson's prose asks for, as `tracer: recall`, from one of its blocks."""

import re
from collections.abc import Iterator
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from tracer.errors import InputError
from tracer.explain.values import Value, Values
from tracer.explain.words import Words, count_text, name, noun, sentence, series
from tracer.explain.working import quotient
from tracer.kinds.kind import Kind
from tracer.measure.keys import Key
from tracer.measure.rounding import decimal
from tracer.options.metrics import spelt
from tracer.phrases import quoted
from tracer.read.examples import setting_of

ASKED = re.compile(r"tracer:\s*(.*)", re.S)
_MOST_NAMED = 20  # classes in a series


class Lacking(InputError):
    """This block has no value by that name. Another may."""


def value_of(asked: str, made: Kind[Any] | None) -> Words:
    """`asked` is a name such as macro F1, perhaps followed by the word fraction or percent."""
    if made is None:
        raise Lacking(f"There is no block to take {quoted(asked)} from. Add a tracer block.")
    asked, values = " ".join(asked.split()), made.values()
    names, spelling = _names(made, values), asked.lower().replace("_", " ")
    if spelling == "story":
        return setting_of(made.analysis.options.source, made.origin)
    if spelling in names:
        return _in_the_case_of(asked, names[spelling])
    if value := _found(asked, values):
        return _written(value, "", asked)
    parts = re.fullmatch(r"(.+)[ _](fraction|percent)", asked, re.I)
    if parts and (value := _found(parts[1], values)):
        return _written(value, parts[2].lower(), asked)
    raise Lacking(_why_not(asked, values, [*names, "story"]))


def _names(made: Kind[Any], values: Values) -> dict[str, Words]:
    """What the prose can ask for that is no result."""
    roles = values.roles()
    found: dict[str, Words] = {role: noun(each) for role, each in roles.items()}
    classes = values.classes or [roles[side] for side in ("positive", "negative") if side in roles]
    if classes:
        found["classes"] = series([*map(name, classes)], _MOST_NAMED)
    if size := made.analysis.size:
        found["rows"] = count_text(size)
    return found


def _in_the_case_of(asked: str, words: Words) -> Words:
    if not asked[0].isupper():
        return words
    first, *rest = sentence(words)
    return (first._replace(text=first.text[:1].upper() + first.text[1:]), *rest)


def _qualified(values: Values) -> Iterator[tuple[Value, Key, str]]:
    """Each value, its key without any qualifier, and each way to say that qualifier."""
    roles = values.roles()
    for value in (*values.main, *values.in_prose()):
        key = value.key
        bare = Key(key.metric, key.average, key.scope)
        if key.place is not None:
            own = values.classes[key.place]
            yield from ((value, bare, f" of {role}") for role in roles if roles[role] == own)
            yield value, bare, f" of {own}"
        elif key.top or key.threshold:
            yield value, bare, f" at {key.top or key.threshold}"
        else:
            yield value, bare, ""


def _found(asked: str, values: Values) -> Value | None:
    """Letter case tells two classes apart, and otherwise does not matter."""
    words = asked.lower().replace("_", " ")
    main = Values(values.main, aliases=values.aliases)
    if value := main.written_as(words.replace(" ", "_")) or main.written_as(str(spelt(words))):
        return value
    qualified = [*_qualified(values)]
    for fold in (str, str.lower):
        for value, bare, qualifier in qualified:
            if fold(asked).endswith(fold(qualifier)):
                head = asked[: len(asked) - len(qualifier)].lower().replace("_", " ")
                if _spelling(bare) == head or bare == spelt(head):
                    return value
    return None


def _spelling(key: Key) -> str:
    return str(key).replace("_", " ")


def _written(value: Value, form: str, asked: str) -> Words:
    if value.words and not form:
        return _in_the_case_of(asked, value.words)
    result = value.result
    if result.lacks:
        raise InputError(f"The block does not determine {quoted(asked)}. Ask for another value.")
    if form == "fraction" and not result.is_amount:
        if not quotient(result):
            raise InputError(
                f"In {quoted(asked)}, the value is not one fraction. Leave that word out."
            )
        return quotient(result)
    if form == "percent" and (result.is_amount or value.words):
        raise InputError(f"In {quoted(asked)}, the value is no rate. Leave out the word percent.")
    if form == "percent" and result.exact is not None:
        hundredths = (100 * Decimal(decimal(result.exact))).normalize()
        return f"{hundredths:f}%" + ("*" if result.guarded or not result.defined else "")
    return value.text


def _why_not(asked: str, values: Values, names: list[str]) -> str:
    spellings = [(_spelling(bare), qualifier) for _, bare, qualifier in _qualified(values)]
    known = [*names, *(head + qualifier for head, qualifier in spellings)]
    alike = get_close_matches(asked.lower(), known, 1, 0.8)
    first: dict[str, str] = {}  # of the many that differ only in their qualifier
    for head, qualifier in spellings:
        first.setdefault(head + qualifier[:3], head + qualifier)
    parts = (
        f"The block has no value {quoted(asked)}.",
        f"The nearest name is {quoted(alike[0])}." if alike else "",
        values.prose_advice,
        f"Choose from {', '.join([*names, *first.values()])}.",
    )
    return " ".join(filter(None, parts))
