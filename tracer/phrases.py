"""Pieces of a message: the user's own text, a count with its noun, and the name of an option."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby, islice
from typing import TypeVar

# Controls, line separators, direction overrides, lone surrogates and non-characters.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)

T = TypeVar("T")
Spelling = Callable[[str, object], str]  # a keyword and its value, as one interface writes them


def printable(text: str) -> str:
    """The text with anything that could drive a terminal written as its escape."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(value: object) -> str:
    return f"'{printable(shortened(str(value), 60))}'"


def _and_more(count: int) -> str:
    return f" and {count:,} more" if count > 0 else ""


def listed(values: Iterable[T], most: int = 12, written: Callable[[T], str] = quoted) -> str:
    """The first few values, and how many more there are."""
    every = list(values)
    return ", ".join(map(written, every[:most])) + _and_more(len(every) - most)


def several(count: int, noun: str, plural: str = "") -> str:
    """A count and its noun: '1 row', '1,200 rows'."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def ranges(numbers: Sequence[int], count: int, noun: str, plural: str = "") -> str:
    """'line 4', or 'lines 1 to 3, 9 and 40 more'. `numbers` rise, and are the first of `count`."""
    unbroken = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in islice(unbroken, 6)]
    parts = [f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs]
    name = noun if count == 1 else plural or noun + "s"
    return f"{name} {', '.join(parts)}" + _and_more(count - sum(map(len, runs)))


def as_keyword(key: str, value: object) -> str:
    if key == "output":  # in Python, the result writes the file
        return f".save({value!r})"
    return f"{key}={'' if value is None else repr(value)}"


_spelling: ContextVar[Spelling] = ContextVar("spelling", default=as_keyword)


def option(key: str, value: object = None) -> str:
    """An option as this user would write it: `beta=2` in Python, `--beta 2` in a command."""
    return _spelling.get()(key, value)


def spelt(keywords: Mapping[str, object]) -> str:
    """Several options, as this user would write them together."""
    between = ", " if _spelling.get() is as_keyword else " "
    return between.join(option(key, value) for key, value in keywords.items())


@contextmanager
def options_spelt(spelling: Spelling) -> Iterator[None]:
    before = _spelling.set(spelling)
    try:
        yield
    finally:
        _spelling.reset(before)
