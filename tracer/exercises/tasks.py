"""What each exercise asks for, and one input to it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from tracer.errors import InputError
from tracer.measure.registry import METRICS
from tracer.phrases import quoted

Feed = Literal["lists", "arrays"]
NEW_BATCH, RESET = 1, 2
# A total cost has no denominator, and no value without the user's own prices.
METRIC = {metric.key: metric for metric in METRICS if metric.populations}
CELLS = ("tp", "fp", "fn", "tn")


@dataclass(frozen=True)
class Case:
    """One input. For a class, `marks` says which rows start a batch, or follow a reset."""

    labels: tuple[int, ...]
    said: tuple[Any, ...]  # predictions or scores
    given: tuple[tuple[str, Any], ...] = ()  # the options that are passed
    marks: tuple[int, ...] = ()
    edge: str = field(default="", compare=False)

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def tally(self) -> Counter[tuple[int, Any]]:
        return Counter(zip(self.labels, self.said))

    @property
    def batches(self) -> list[slice]:
        starts = [at for at, mark in enumerate(self.marks) if mark or not at]
        return [slice(*ends) for ends in zip(starts, [*starts[1:], len(self)])]

    def resets_at(self, row: int) -> bool:
        return row > 0 and self.marks[row] == RESET

    def without(self, start: int, stop: int) -> "Case":
        labels, said, marks = (
            column[:start] + column[stop:] for column in (self.labels, self.said, self.marks)
        )
        return Case(labels, said, self.given, marks)

    def giving(self, options: dict[str, Any]) -> "Case":
        return replace(self, given=tuple(options.items()))


@dataclass(frozen=True)
class Task:
    exercise: str
    takes: Literal["predictions", "scores", "batches"]
    outputs: tuple[str, ...]
    feed: Feed | None = None  # None where either will do
    gives: Literal["number", "tuple", "dict", "exact dict", "either"] = "number"
    fixes_zero: bool = True  # whether an empty denominator must give 0.0
    places: int | None = None  # to which the results must be rounded
    defaults: dict[str, Any] = field(default_factory=dict)  # of the options

    @property
    def tolerance(self) -> float:
        """Unless the task says otherwise, three places are enough."""
        return 0.5e-3 + 1e-6 if self.places is None else 0.5 / 10**self.places + 1e-10

    def setting(self, case: Case) -> dict[str, Any]:
        return {**self.defaults, **dict(case.given)}

    def allows(self, case: Case) -> bool:
        if self.exercise == "roc_auc":
            return {*case.labels} == {0, 1}
        if self.exercise == "average_precision":
            return 1 in case.labels
        return bool(case.labels) or self.takes == "batches"

    def loosened(self) -> "Task":
        """For a function with a name of its own, which was not written to our starter."""
        gives = self.gives if self.gives in ("number", "exact dict") else "either"
        return replace(self, feed=None, gives=gives)


_SIX = (
    Task("counts", "predictions", CELLS, "lists", "tuple"),
    Task("binary_metrics", "predictions", ("precision", "recall"), "arrays", "dict"),
    Task(
        "classification_metrics",
        "predictions",
        ("accuracy", "precision", "recall", "f1"),
        "lists",
        "exact dict",
        places=6,
        defaults={"average": "micro", "pos_label": 1},
    ),
    Task("roc_auc", "scores", ("roc_auc",), "lists"),
    Task("average_precision", "scores", ("average_precision",), "lists"),
    Task("Precision", "batches", ("precision",), "lists", defaults={"threshold": 0.5}),
)
SIX = {task.exercise: task for task in _SIX}
TASKS = SIX | {key: Task(key, "predictions", (key,), fixes_zero=False) for key in METRIC}


def no_such_exercise(name: str) -> InputError:
    return InputError(
        f"There is no exercise {quoted(name)}. Choose one of {', '.join(SIX)}, or a metric's key, "
        "such as recall or f1.",
        "exercise",
    )
