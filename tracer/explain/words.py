"""Sentences. A sentence is a tuple of spans, so a user's text is still known to be theirs."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

from tracer.measure.formula import Expr
from tracer.measure.rounding import amount_text
from tracer.numbers import Amount
from tracer.phrases import option, printable
from tracer.read.values.names import TRUTH, is_number


class Span(NamedTuple):
    text: str
    style: str = ""  # name (a class), data (other text of the user's), code, strong, or a cell
    formula: Expr | None = None  # which each format sets in its own way


Sentence = tuple[Span, ...]
Words = Sentence | str | Amount | Expr  # a plain string is always our own wording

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
    if isinstance(words, str):
        return _spans(words)
    if isinstance(words, Expr):
        return (Span(str(words), formula=words),)
    return (Span(count_text(words)),)


def count_text(count: Amount) -> str:
    whole, point, part = amount_text(abs(Fraction(count))).partition(".")
    return f"{'-' if count < 0 else ''}{int(whole):,}{point}{part}"


def so_many(count: Amount, noun: str, plural: str = "") -> str:
    """A count, which weights can make fractional, and its noun: '1 miss', '2.5 misses'."""
    return f"{count_text(count)} {noun if count == 1 else plural or noun + 's'}"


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


def advised(key: str, value: object = None) -> Sentence:
    """An option, as this reader would write it."""
    return styled(option(key, value), "code")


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
    ours = not (first.style or first.formula)
    return (Span(first.text[0].upper() + first.text[1:]) if ours else first, *rest)


def is_are(count: Amount) -> str:
    return "is" if count == 1 else "are"


def literal(text: str, quote: bool = False) -> str:
    """A class name as Python would write it."""
    return text if is_number(text) and not quote else printable(repr(text))


class Sides(NamedTuple):
    """The two classes, ready for a sentence, and what is counted and judged."""

    pos: Sentence = ()
    neg: Sentence = ()
    row: str = "row"
    rows: str = "rows"
    model: str = "the model"

    @classmethod
    def of(cls, positive: str, negative: str | None = None, weighted: bool = False) -> "Sides":
        neg = noun(negative) if negative else say("not {}", noun(positive))
        return cls(noun(positive), neg, "row with any weight" if weighted else "row")

    def say(self, template: str, *values: Words, **named: Words) -> Sentence:
        return say(template, *values, **self._asdict(), **named)


GENERIC = Sides(say("positive"), say("negative"))
