"""What the bins and the test call their scores and their outcomes."""

from typing import NamedTuple

from tracer.explain.words import Sentence, noun, say
from tracer.kinds.calibration.analysis import Calibration


class Names(NamedTuple):
    score: str
    hit: str  # a row whose outcome is 1
    hits: str
    are: Sentence  # what those rows are


def names_of(analysis: Calibration) -> Names:
    if analysis.positive is None:
        return Names("top score", "correct", "correct", say("predicted correctly"))
    return Names("score", "positive", "positives", noun(analysis.positive))
