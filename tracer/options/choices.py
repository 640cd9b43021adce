"""A question offers only the choices that help: each is fitted to the command, and then tried."""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from tracer.errors import Choice, InputError, InputQuestion
from tracer.options.declaration import Option, Repeated
from tracer.options.table import OPTIONS
from tracer.options.values import one_or_more

Given = Mapping[str, Any]
_BYTES, _VALUES = 2_000_000, 50_000  # a larger input is not read again for each choice


def helpful(
    question: InputQuestion, given: Given, own: Mapping[str, Option], make: Callable[[Given], Any]
) -> InputError:
    """`own` are the command's options, and `make` runs it."""
    fitted = (_fitted(each, given, own) for each in question.choices)
    choices = [each for each in fitted if each]
    if all(map(_can_be_read_again, given.values())):
        choices = [each for each in choices if _settles(question, {**given, **each.keywords}, make)]
    asked = question.offering(choices)
    return InputError(str(asked), asked.option) if given.get("verbatim") else asked


def _fitted(choice: Choice, given: Given, own: Mapping[str, Option]) -> Choice | None:
    """None if the command lacks one of its options, or already has another value for it."""
    by_flag = {each.flag: each for each in own.values()}
    added, keywords = {}, {}
    for key, value in choice.added.items():
        declared = by_flag.get(OPTIONS[key].flag)
        if declared is None:
            return None
        earlier = given.get(declared.key)
        if earlier is None or earlier is False:
            keywords[declared.key] = value
        elif declared.joins or declared.repeats:
            keywords[declared.key] = _together(declared, earlier, value)
        else:
            return None
        added[declared.key] = value
    return Choice(choice.text, keywords, added)


def _together(declared: Option, earlier: Any, value: Any) -> object:
    if declared.joins:
        earlier = declared.read(earlier, declared.key)
    if isinstance(value, Mapping):
        return {**earlier, **value}
    return Repeated((*one_or_more(earlier), *one_or_more(value)))


def _can_be_read_again(value: Any) -> bool:
    if isinstance(value, Iterator):
        return False
    if isinstance(value, str | os.PathLike) and os.path.exists(value):
        return Path(value).is_file() and Path(value).stat().st_size <= _BYTES
    if isinstance(value, str):
        return value != "-" and len(value) <= _BYTES
    shape = getattr(value, "shape", None) or [len(value) if isinstance(value, list) else 0]
    return bool(shape[0] <= _VALUES)


def _settles(question: InputQuestion, given: Given, make: Callable[[Given], Any]) -> bool:
    """It gives a result, or leads on to another question."""
    try:
        make(given)
    except InputQuestion as following:
        return following.text != question.text
    except InputError:
        return False
    return True
