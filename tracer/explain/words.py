"""Sentences. A sentence is a tuple of spans, so a user's text is still known to be theirs."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

from tracer.errors import printable
from tracer.read.names import TRUTH, is_number


class Span(NamedTuple):
    text: str
    style: str = ""  # name (a class), data (other text of the user's), code, strong, or a cell


Sentence = tuple[Span, ...]
Words = Sentence | str | int  # a plain string is always our own wording

_MARKED = re.compile(r"`([^`]+)`|\b(TP|FP|FN|TN)\b|([^`]+?)(?=`|\b(?:TP|FP|FN|TN)\b|$)")


@lru_cache(4096)
def _spans(text: str) -> Sentence:
    return tuple(
        Span(code, "code") if code else Span(cell, cell.lower()) if cell else Span(plain)
        for code, cell, plain in _MARKED.findall(text)
    )


def sentence(words: Words) -> Sentence:
    """In our own wording, backticks mark code and the four cells take their colours."""
    if isinstance(words, tuple):
        return words
    return _spans(words if isinstance(words, str) else f"{words:,}")


def say(template: str, *values: Words, **named: Words) -> Sentence:
    """Like str.format, but the values stay spans."""
    given = iter(values)
    spans: list[Span] = []
    for text, field, _, _ in Formatter().parse(template):
        spans += _spans(text)
        if field is not None:
            spans += sentence(named[field] if field else next(given))
    return tuple(spans)


def joined(parts: Iterable[Words], between: str = " ") -> Sentence:
    """The parts that are not empty, one after another."""
    spans: list[Span] = []
    for part in filter(None, map(sentence, parts)):
        spans += (Span(between), *part) if spans else part
    return tuple(spans)


def series(parts: Sequence[Words], most: int = 8, last: str = "and") -> Sentence:
    """'a', 'a and b', 'a, b and c', or the first few and how many more."""
    if len(parts) > most:
        parts = [*parts[: most - 1], f"{len(parts) - most + 1:,} more"]
    return joined([joined(parts[:-1], ", "), *parts[-1:]], f" {last} ")


def styled(text: str, style: str) -> Sentence:
    return (Span(printable(text), style),)


def name(text: str) -> Sentence:
    """A class name, as a table shows it."""
    return styled(text, "name")


def noun(text: str) -> Sentence:
    """A class name inside a sentence, where a bare 1 or yes would not read as one."""
    bare = is_number(text) or text.lower() in TRUTH
    return say("class {}", name(text)) if bare else name(text)


def plain(words: Words) -> str:
    return "".join(span.text for span in sentence(words))


def capital(words: Words) -> Sentence:
    """With a capital first letter, unless that letter is the user's."""
    first, *rest = sentence(words)
    return (first if first.style else Span(first.text[0].upper() + first.text[1:]), *rest)


def is_are(count: int) -> str:
    return "is" if count == 1 else "are"


def literal(text: str, quote: bool = False) -> str:
    """A class name as Python would write it."""
    return text if is_number(text) and not quote else printable(repr(text))


class Sides(NamedTuple):
    """The positive and the negative class, ready for a sentence."""

    pos: Sentence
    neg: Sentence

    @classmethod
    def of(cls, positive: str, negative: str | None = None) -> "Sides":
        return cls(noun(positive), noun(negative) if negative else say("not {}", noun(positive)))

    def say(self, template: str, *values: Words) -> Sentence:
        return say(template, *values, pos=self.pos, neg=self.neg)
