"""What a lesson's prose can say of the classes: their names, their roles and their sizes."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from tracer.explain.values import Value, count_value
from tracer.explain.words import Words
from tracer.measure.formula import number
from tracer.measure.keys import Key
from tracer.measure.results import Result
from tracer.numbers import Amount


def by_size(sizes: Mapping[str, Amount]) -> dict[str, str]:
    """Where all are the same size, the first is the largest and the last is the smallest."""
    ranked = sorted(sizes, key=lambda name: -sizes[name])
    return {"largest class": ranked[0], "smallest class": ranked[-1]}


def two_sides(
    positive: str, negative: str | None, positives: Amount | None, negatives: Amount | None
) -> dict[str, str]:
    """None is a name or a size that the input does not give."""
    negative = negative or f"not {positive}"
    roles = {"positive": positive, "negative": negative}
    if positives is None or negatives is None:
        return roles
    return roles | by_size({negative: negatives, positive: positives})


def text_value(key: str, words: Words) -> Value:
    """A value that is no result, such as a verdict."""
    return Value(Key(key), key, Result(None), words=words)


def share_value(key: str, part: Amount, whole: Amount) -> Iterator[Value]:
    """Nothing, if the whole is empty."""
    if whole:
        result = Result(Fraction(part) / whole, (number(part) / number(whole),))
        yield Value(Key(key), key, result)


def sizes_of_sides(positives: Amount | None, negatives: Amount | None) -> Iterator[Value]:
    """The baseline is the accuracy of always predicting the larger class."""
    yield count_value(Key("actual_positives"), "actual positives", positives)
    yield count_value(Key("actual_negatives"), "actual negatives", negatives)
    if positives is not None and negatives is not None:
        yield from share_value("prevalence", positives, positives + negatives)
        yield from share_value("baseline", max(positives, negatives), positives + negatives)
