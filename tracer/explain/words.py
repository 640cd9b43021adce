"""Sentences. A sentence is a tuple of spans, so a user's text is still known to be theirs."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import ceil, floor
from string import Formatter
from typing import Literal, NamedTuple

from tracer.measure.formula import Expr
from tracer.measure.rounding import amount_text
from tracer.numbers import Amount
from tracer.phrases import option, printable
from tracer.read.values.names import TRUTH, is_number


class Span(NamedTuple):
    text: str
    style: str = ""  # name (a class), data (other text of the user's), code, strong, or a cell
    formula: Expr | None = None  # which each format sets in its own way
    door: str = ""  # the key of the working that a page opens when it is pressed
    extra: bool = False  # whether the simple and the short walkthroughs leave it out
    link: str = ""  # the address of another page
    term: str = ""  # its part of a picture


Sentence = tuple[Span, ...]
Words = Sentence | str | Amount | Expr  # a plain string is always our own wording

_MARKED = re.compile(r"`([^`]+)`|\b(TP|FP|FN|TN)\b|([^`]+?)(?=`|\b(?:TP|FP|FN|TN)\b|$)")


@lru_cache(4096)
def _spans(text: str) -> Sentence:
    return tuple(
        Span(code, "code") if code else Span(cell or plain, cell.lower())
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
    """With commas between its thousands. A tiny one is written as 1e-13."""
    return re.sub(r"^-?\d{4,}", lambda whole: f"{int(whole[0]):,}", amount_text(Fraction(count)))


def range_text(low: Amount, high: Amount | None) -> str:
    """'3 to 8', or '3 or more'. An end that is not whole is rounded outwards, to two places."""
    start = count_text(Fraction(floor(low * 100), 100))
    if high is None:
        return f"{start} or more"
    return f"{start} to {count_text(Fraction(ceil(high * 100), 100))}"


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


def more(*parts: Words) -> Sentence:
    """Words that only the full walkthrough has."""
    return tuple(span._replace(extra=True) for span in joined(parts))


def gist(words: Words) -> Sentence:
    """Without the words that `more` marks, or the spaces that joined them on."""
    runs = groupby(sentence(words), lambda span: span.extra)
    return joined(_stripped(tuple(run)) for extra, run in runs if not extra)


def _stripped(spans: Sentence) -> Sentence:
    if spans[:1] == (Span(" "),):
        spans = spans[1:]
    return spans[:-1] if spans[-1:] == (Span(" "),) else spans


def door(words: Words, key: str) -> Sentence:
    """A number that leads to its working."""
    return (Span(plain(words), door=key),)


def term(words: Words, key: str) -> Sentence:
    """Words that light up with the marks, and the parts of formulas, that have this key.

    A key starts with its colour: tp, fp, fn, tn, or first to fourth. A hyphen and any letters or
    digits tell apart two terms of one colour, as in first-3.
    """
    return tuple(span._replace(term=key) for span in sentence(words))


def styled(text: str, style: str) -> Sentence:
    return (Span(printable(text), style),)


def advised(key: str, value: object = None) -> Sentence:
    """An option, as this reader would write it."""
    return styled(option(key, value), "code")


def name(text: str) -> Sentence:
    """A class name, as a table shows it."""
    return styled(text, "name")


def noun(text: str, unit: str = "class") -> Sentence:
    """A class name inside a sentence, where a bare 1 or yes would not read as one."""
    bare = is_number(text) or text.lower() in TRUTH
    return say("{} {}", unit, name(text)) if bare else name(text)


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


# What a template can say of each class. In each, {it} is the class.
_OF_ROWS = {
    "is": "actual {it}",
    "said": "predicted {it}",
    "actual": "the {rows} that are actually {it}",
    "called": "the {rows} predicted {it}",
    "are": "are actually {it}",
    "are_called": "are predicted {it}",
}
_OF_A_TEST = {
    "said": "tests {result}",
    "called": "the {rows} {who} test {result}",
    "are_called": "test {result}",
}
_OF_A_DISEASE = {
    "is": "{has} the disease",
    "actual": "the people who {have} the disease",
    "are": "{have} the disease",
}


class Sides(NamedTuple):
    """The two classes, ready for a sentence, and what is counted and judged.

    A template has {pos} and {neg}, and phrases such as {is_pos} and {called_neg}.
    """

    pos: Sentence = ()
    neg: Sentence = ()
    row: str = "row"
    rows: str = "rows"
    model: str = "the model"
    wording: Literal["rows", "cases", "people"] = "rows"

    @classmethod
    def of(cls, positive: str, negative: str | None = None, weighted: bool = False) -> "Sides":
        neg = noun(negative) if negative else say("not {}", noun(positive))
        return cls(noun(positive), neg, "row with any weight" if weighted else "row")

    @property
    def swapped(self) -> "Sides":
        return self._replace(pos=self.neg, neg=self.pos, wording="rows")

    def say(self, template: str, *values: Words, **named: Words) -> Sentence:
        return say(template, *values, **_phrases(self), **named)


@lru_cache(64)
def _phrases(sides: Sides) -> dict[str, Words]:
    tested, medical = sides.wording != "rows", sides.wording == "people"
    templates = _OF_ROWS | (_OF_A_TEST if tested else {}) | (_OF_A_DISEASE if medical else {})
    both: dict[str, dict[str, Words]] = {
        "pos": {"it": sides.pos, "result": "positive", "has": "has", "have": "have"},
        "neg": {
            "it": sides.neg,
            "result": "negative",
            "has": "does not have",
            "have": "do not have",
        },
    }
    who = "who" if medical else "that"
    return sides._asdict() | {
        f"{key}_{side}": say(text, rows=sides.rows, who=who, **words)
        for key, text in templates.items()
        for side, words in both.items()
    }


GENERIC = Sides(say("positive"), say("negative"))
