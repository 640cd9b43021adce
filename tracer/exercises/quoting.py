"""A learner's names, values and calls, made short and safe to show."""

import math
import textwrap

from tracer.explain.words import Sentence, styled
from tracer.phrases import printable, shortened

_WIDTH = 76  # what a terminal has left after a block's indent
_PLACES = 6


def quote(text: str, most: int = 60, style: str = "data") -> Sentence:
    return styled(shortened(text, most), style)


def _rounded(value: object) -> object:
    """A tiny value is kept, so that it is not taken for 0."""
    if isinstance(value, float):
        return round(value, _PLACES) or value
    if isinstance(value, dict):
        return {key: _rounded(each) for key, each in value.items()}
    return type(value)(map(_rounded, value)) if isinstance(value, list | tuple) else value


def side_by_side(got: object, expected: object, differ: bool = True) -> tuple[str, str]:
    """Both to six places, or in full if that would hide a difference."""
    is_an_object = isinstance(got, str) and got.startswith("<")
    theirs, right = str(got) if is_an_object else repr(_rounded(got)), repr(_rounded(expected))
    return (repr(got), repr(expected)) if differ and theirs == right else (theirs, right)


def strict(value: object) -> object:
    """As strict JSON can hold it."""
    if isinstance(value, dict):
        return {str(key): strict(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(strict, value)]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def pasteable(call: str) -> list[str]:
    """The lines of a call. A long line is broken inside its brackets, where Python allows it."""
    lines = []
    for line in call.splitlines():
        start, bracket, rest = printable(line).partition("(")
        if len(line) <= _WIDTH or "#" in line or not bracket:
            lines.append(start + bracket + rest)
        else:
            lines += textwrap.wrap(
                rest,
                _WIDTH,
                initial_indent=start + bracket,
                subsequent_indent="    ",
                break_long_words=False,
                break_on_hyphens=False,
            )
    return lines
