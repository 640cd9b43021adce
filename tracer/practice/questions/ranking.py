"""The one order of causes, which keys, `mark`, `check`, quizzes and question banks all follow."""

from collections.abc import Collection
from enum import IntEnum
from fractions import Fraction

from tracer.practice.questions.mistakes import Mistake

_APART = Fraction(2, 100)  # an answer closer than this to the right one may be only rounding


class Rank(IntEnum):
    """Of the mistakes that give an answer, only those of the first rank are named."""

    OWN = 0  # the mistake that the topic is about
    COMMON = 1
    ROUNDING = 2
    CLOSE = 3  # common, but so close to the right answer that rounding is likelier
    RARE = 4


def is_apart(value: Fraction | None, right: Fraction | None) -> bool:
    """Whether two decimal places on paper can tell this from the right answer."""
    return value is None or abs(value - (right or 0)) > _APART


def rank(mistake: Mistake, is_far: bool, known: Collection[str]) -> Rank:
    """What the question knows shows its topic, so `check` ranks as a worksheet does."""
    if mistake.own_with and all(name in known for name in mistake.own_with):
        return Rank.OWN
    if mistake.kind == "common":
        return Rank.COMMON if is_far else Rank.CLOSE
    return Rank.ROUNDING if mistake.kind == "rounding" else Rank.RARE
