"""What tracer raises and warns of, and how a message quotes the user's own text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# Controls, line separators, direction overrides, lone surrogates and non-characters.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


class InputError(ValueError):
    """Bad input. The message is one line: what is wrong, where, and how to fix it."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))
        if flag := re.search(r" --([a-z][a-z-]+)", message):
            keyword = flag[1].replace("-", "_")
            self.add_note(f"In Python, give options to trace() or sweep(), as in {keyword}=...")


class InputWarning(UserWarning):
    """Input that can be read, but is probably not what was meant."""


class InvariantError(RuntimeError):
    """A trace disagrees with its recount. This is a fault in tracer, never in the input."""


class Note(NamedTuple):
    """Something the user should know about how the input was read."""

    text: str
    warning: bool = False


def printable(text: str) -> str:
    """The text with anything that could drive a terminal written as its escape."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(value: object) -> str:
    return f"'{printable(shortened(str(value), 60))}'"


def listed(values: Iterable[object], most: int = 12) -> str:
    """The first few values in quotes, and how many more there are."""
    every = list(values)
    more = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(map(quoted, every[:most])) + more


def several(count: int, noun: str, plural: str = "") -> str:
    """A count and its noun: '1 row', '1,200 rows'."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
