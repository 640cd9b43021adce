"""What must be settled before the values are judged: how the code is called, and its memory."""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from tracer.exercises.calling import Caller, Outcome
from tracer.exercises.causes import cause
from tracer.exercises.definitions import Rules
from tracer.exercises.diagnosis import Model
from tracer.exercises.failures import failure
from tracer.exercises.findings import Failure
from tracer.exercises.inputs import Options, class_count, seeded
from tracer.exercises.memory import forgetting
from tracer.exercises.recognition import Parameter, Subject
from tracer.exercises.tasks import METRIC, Case, Task
from tracer.measure.averages import AVERAGES

_EVERY_AVERAGE = (*AVERAGES, "binary")


def settings(subject: Subject) -> list[Options]:
    """The options to try. One with a default is also left out, to try that default."""
    task, parameters = subject.task, subject.parameters
    required = {key for key, each in parameters.items() if each.default is Parameter.empty}
    usual = {"average": "micro", "pos_label": 1, "beta": 1, "threshold": 0.5}
    base = {key: value for key, value in usual.items() if key in required}
    every: list[Options] = [{}]
    if task.takes == "batches":
        every += [{"threshold": 0.3}, {"threshold": 0.0}]
    elif task.exercise == "classification_metrics":
        every += [{"average": each} for each in _EVERY_AVERAGE[1:]]
        every += [{"average": "binary", "pos_label": 0}, {"average": "micro"}]
    elif task.exercise in METRIC:
        every = _of_a_metric(task, parameters)
    return [base | each for each in every]


def _of_a_metric(task: Task, parameters: dict[str, Parameter]) -> list[Options]:
    every: list[Options] = [{}]
    if "average" in parameters and METRIC[task.exercise].averages and not task.defaults:
        every = [{"average": each} for each in ("binary", *AVERAGES)]
    if "pos_label" in parameters and not task.defaults:
        every = [every[0] | {"pos_label": 1}, *every[1:], every[0] | {"pos_label": 0}]
    if task.exercise == "fbeta":
        every = [each | {"beta": 2} for each in every] + [every[0] | {"beta": b} for b in (0.5, 1)]
    return every


def ordinary(task: Task, options: Options) -> list[Case]:
    """Inputs with every class and no empty cell, so that no way of dividing meets a 0."""
    classes, random = min(3, class_count(task, options)), Random(1)
    cases = []
    for _ in range(6):
        case = seeded(task, 7, classes, random, places=3)
        labels = (*range(classes), 0, 1, *case.labels)
        said = (*range(classes), 1, 0) if task.takes == "predictions" else (0.1, 0.9, 0.8, 0.2)
        marks = (0,) * len(labels) if case.marks else ()
        cases.append(Case(labels, said + case.said, marks=marks).giving(options))
    return cases


def offered(caller: Caller, every: list[Options]) -> Iterator[Options]:
    """Nothing says which averages a lone metric has. It lacks one that it takes for another."""
    task, parameter = caller.task, caller.subject.parameters.get("average")
    for options in every:
        average = options.get("average")
        if task.exercise not in METRIC or not parameter or average in (None, parameter.default):
            yield options
            continue
        outcomes = [caller.afresh(case) for case in ordinary(task, options)]
        others = (
            Model(task, Rules(average=(str(average), other)))
            for other in _EVERY_AVERAGE
            if other != average
        )
        is_right = all(map(Model(task, Rules()).agrees, outcomes))
        is_another = any(all(map(other.agrees, outcomes)) for other in others)
        if is_right or not (is_another or all(o.values is None or o.has_nan for o in outcomes)):
            yield options


def _same(first: Outcome, second: Outcome) -> bool:
    if first.values is None or second.values is None:
        return first.values is second.values
    pairs = zip(first.values.values(), second.values.values())
    return all(
        math.isclose(a, b, abs_tol=1e-6) or (math.isnan(a) and math.isnan(b)) for a, b in pairs
    )


def kept_state(caller: Caller, right: Model, cases: list[Case]) -> tuple[list[Failure], bool]:
    """A call that depends on the one before it, and whether the rest can be judged even so."""
    forget = forgetting(caller.subject.function)
    history = [caller.afresh(case) for case in (*cases, *cases)]
    if all(map(right.agrees, history)):
        return [], True

    def after(*calls: Case) -> Outcome:
        forget()
        *_, last = map(caller.afresh, calls)
        return last

    def reported(calls: list[Case], alone: Outcome, later: Outcome, is_sure: bool) -> Failure:
        found = failure(caller, right, later, cause("state_kept") if is_sure else None, "", False)
        before: Any = alone.error.type if alone.error else alone.got
        note = f"The last call does not always give the same result. At first it gave {before}."
        return replace(found, call="\n".join(map(caller.text, calls)), note=note)

    alone = {case: after(case) for case in cases}
    if not all(_same(alone[case], after(case)) for case in cases):  # it cannot be made to forget
        for at, (first, again) in enumerate(zip(history, history[len(cases) :]), len(cases)):
            if not _same(first, again):
                return [reported([o.case for o in history[: at + 1]], first, again, False)], False
    for case in cases:
        for earlier in cases:
            if not _same(alone[case], later := after(earlier, case)):
                caller.before = forget
                return [reported([earlier, case], alone[case], later, True)], True
    return [], True


def needs_arrays(caller: Caller, right: Model, cases: list[Case]) -> bool:
    """Whether arrays put the code right, or make a result depend on the rows at all."""

    def varying(outcomes: list[Outcome]) -> set[str]:
        numbers = [o.values for o in outcomes if o.values and not o.has_nan]
        return {key for key in caller.task.outputs if len({each[key] for each in numbers}) > 1}

    lists = [caller.afresh(case, "lists") for case in cases]
    if all(map(right.agrees, lists)):
        return False
    arrays = [caller.afresh(case, "arrays") for case in cases]
    return all(map(right.agrees, arrays)) or varying(arrays) > varying(lists)


def on_lists(caller: Caller, right: Model, cases: list[Case]) -> Iterator[Failure]:
    """The smallest input on which a list, which the task gives, does worse than an array."""
    for case in cases:
        outcome, other = caller(case), caller.afresh(case, "arrays")
        if not (right.agrees(outcome) or _same(outcome, other) or other.has_nan):
            yield failure(caller, right, outcome, cause("list_as_array"))
            return
