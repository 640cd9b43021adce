"""The means of the groups that a sweep's answer gives."""

from tracer.explain.groups import mean_door, mean_name
from tracer.explain.words import Words
from tracer.kinds.sweep.analysis import Ranked
from tracer.measure.results import Result

AP = "average_precision"


def means_of(analysis: Ranked) -> list[tuple[str, Words, Result]]:
    """The door, the name and the result of each mean that an answer gives."""
    given = (each for each in analysis.leading if not each.key.startswith("lift"))
    return [
        (mean_door(each.key), mean_name(analysis, each), analysis.mean_of_groups(each.key))
        for each in given
    ]
