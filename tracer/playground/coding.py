"""What the tab My code offers: the ladder, and a place for a function of one's own."""

import ast

from tracer.exercises.ladder import LADDER, Exercise
from tracer.measure.registry import METRICS
from tracer.numbers import Data
from tracer.playground.form import OWN

COMPUTED = [*(each.name for each in LADDER), *(each.key for each in METRICS if each.populations)]
_SECONDS = 5  # for one call, on a slow phone


def title_of(exercise: Exercise) -> str:
    return f"{LADDER.index(exercise) + 1}. {exercise.name}: {exercise.summary.removesuffix('.')}"


def task_of(exercise: Exercise) -> list[str]:
    """The paragraphs of the starter's docstring, without its example."""
    definition = ast.parse(exercise.starter).body[-1]
    assert isinstance(definition, ast.FunctionDef | ast.ClassDef)
    return (ast.get_docstring(definition) or "").partition("\n\n>>>")[0].split("\n\n")


def settings() -> Data:
    """The page's JSON sorts its keys, so the exercises are a list of pairs."""
    starters = [*((each.name, each.starter) for each in LADDER), (OWN, "")]
    return {"starters": starters, "own": OWN, "seconds": _SECONDS}
