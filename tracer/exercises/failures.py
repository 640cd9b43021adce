"""Turns a failing input into what the report shows."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from tracer.count.cells import Counts
from tracer.exercises.calling import Caller, Outcome, shown
from tracer.exercises.definitions import Rules, cells_of, work
from tracer.exercises.diagnosis import Model
from tracer.exercises.findings import Cause, Failure, Row
from tracer.exercises.tasks import RESET, Case, Task

_ALL_ROWS, _LAST_ROWS = 12, 4
# What failing inputs can have in common, given a case and its four counts, if it has them.
Features = dict[str, Callable[[Case, Counts | None], Any]]
_FEATURES: Features = {
    "no row is predicted positive": lambda _, n: n and not n.tp + n.fp,
    "no row is actually positive": lambda _, n: n and not n.tp + n.fn,
    "there is no true positive": lambda _, n: n and not n.tp,
    "there is a true positive": lambda _, n: n and n.tp,
    "there is a false positive": lambda _, n: n and n.fp,
    "there is a false negative": lambda _, n: n and n.fn,
    "there is a true negative": lambda _, n: n and n.tn,
    "a class is negative": lambda case, _: min(case.labels + case.said, default=0) < 0,
    "there is a reset": lambda case, _: RESET in case.marks[1:],
    "there are two batches or more": lambda case, _: len(case.batches) > 1,
}
_OF_CLASSES: Features = {
    "a class is only predicted": lambda case, _: {*case.said} - {*case.labels},
    "a class is never predicted": lambda case, _: {*case.labels} - {*case.said},
    "there are three classes or more": lambda case, _: len({*case.labels, *case.said}) > 2,
}
_OF_SCORES: Features = {
    "two scores are equal": lambda case, _: len({*case.said}) < len(case),
    "a score is exactly 0 or 1": lambda case, _: {0, 1} & {*case.said},
}


def failure(
    caller: Caller,
    right: Model,
    outcome: Outcome,
    cause: Cause | None = None,
    common: str = "",
    with_rows: bool = True,
) -> Failure:
    case, task = outcome.case, caller.task
    rows = _rows(caller, right, case) if with_rows else ()
    return Failure(
        caller.arguments(case),
        caller.text(case),
        _expected(right, outcome),
        outcome.got,
        outcome.error,
        cause,
        common,
        rows,
        parts_at=next((row.index for row in rows if not row.agrees), None),
        differs=tuple(right.differs(outcome)) if len(task.outputs) > 1 else (),
        note=outcome.misshapen or outcome.changed or _on_zero(right, outcome),
        setting=task.setting(case),
    )


def is_undefined(task: Task, case: Case) -> bool:
    """Whether a denominator is 0, and the task leaves the value to the learner."""
    if task.fixes_zero or not cells_of(task, case):
        return False
    (value,) = work(task, case, Rules(zero=math.nan)).values.values()
    return isinstance(value, tuple) or math.isnan(value)


def _expected(right: Model, outcome: Outcome) -> Any:
    if outcome.values is None and is_undefined(right.task, outcome.case):
        return None
    return shown(right.task, right(outcome.case).values)


def _on_zero(right: Model, outcome: Outcome) -> str:
    if not is_undefined(right.task, outcome.case):
        return ""
    rule = "it must not stop with an error" if outcome.error else "always the same value"
    return f"A denominator is 0 here. Your code may return any value for that, but {rule}."


def _rows(caller: Caller, right: Model, case: Case) -> tuple[Row, ...]:
    rows = []
    for at in range(0 if len(case) <= _ALL_ROWS else len(case) - _LAST_ROWS, len(case)):
        prefix = case.without(at + 1, len(case))
        results: dict[str, Any] = {"allowed": False}
        if caller.task.allows(prefix):
            outcome = caller(prefix)
            results = {
                "counts": cells_of(caller.task, prefix),
                "expected": _expected(right, outcome),
                "got": outcome.got,
                "error": outcome.error,
                "agrees": right.agrees(outcome),
            }
        if case.marks:
            results["batch"] = len(prefix.batches) - 1
            results["after_reset"] = case.resets_at(at)
        rows.append(Row(at, case.labels[at], case.said[at], **results))
    return tuple(rows)


def in_common(task: Task, failing: Sequence[Outcome], tried: Sequence[Outcome]) -> str:
    """The rarest thing that is true of every failing input."""
    if all(o.values and o.got == tried[0].got for o in tried):
        return "Your code returns this same value on every input that was tried."
    if len(failing) == len(tried):
        return "This happens on every input that was tried."
    shared = []
    settings = [task.setting(outcome.case) for outcome in failing]
    for key, value in settings[0].items():
        varies = any(task.setting(outcome.case).get(key) != value for outcome in tried)
        matters = key != "pos_label" or settings[0].get("average", "binary") == "binary"
        if varies and matters and all(each.get(key) == value for each in settings):
            shared.append(f"{key} is {value!r}")

    features = dict(_FEATURES)
    if task.takes != "predictions":
        features |= _OF_SCORES
    if "average" in settings[0]:
        features |= _OF_CLASSES
    cells = {o: Counts(*n) if (n := cells_of(task, o.case)) else None for o in (*tried, *failing)}
    spread = {
        text: sum(bool(has(o.case, cells[o])) for o in tried)
        for text, has in features.items()
        if all(has(o.case, cells[o]) for o in failing)
    }
    # With few failures, or a feature that most inputs have, it could well be chance.
    telling = [text for text, n in spread.items() if (n / len(tried)) ** len(failing) < 0.01]
    shared += sorted(telling, key=spread.__getitem__)[:1]
    if not shared and (fewest := min(len(outcome.case) for outcome in failing)) > 4:
        shared.append(f"there are at least {fewest:,} rows")
    return f"In every input that fails in this way, {' and '.join(shared)}." if shared else ""
