"""Calls the learner's code on one input, and reads what comes back."""

import math
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sized
from dataclasses import dataclass
from itertools import groupby
from numbers import Integral
from typing import Any

import numpy as np

from tracer.exercises.definitions import Rules, Value, work
from tracer.exercises.findings import Attempt, Call, Raised
from tracer.exercises.growth import clock
from tracer.exercises.recognition import Parameter, Subject
from tracer.exercises.tasks import Case, Feed, Task

_LONG = 40  # rows


@dataclass(frozen=True, eq=False)
class Outcome:
    case: Case
    got: Any = None
    error: Raised | None = None
    values: dict[str, float] | None = None  # unless it raised, or gave the wrong kind of thing
    misshapen: str = ""  # what kind of thing it should have given
    changed: str = ""  # what became of its input
    seconds: float = 0.0

    @property
    def has_nan(self) -> bool:
        return not all(map(math.isfinite, (self.values or {}).values()))


class Caller:
    def __init__(self, subject: Subject, attempt: Attempt) -> None:
        self.subject, self.task, self.attempt = subject, subject.task, attempt
        self.feed: Feed = subject.task.feed or "lists"
        self.before: Callable[[], None] = lambda: None  # what to do before each call
        self.seen: dict[Case, Outcome] = {}

    def __call__(self, case: Case) -> Outcome:
        if case not in self.seen:
            self.seen[case] = self.afresh(case)
        return self.seen[case]

    def afresh(self, case: Case, feed: Feed | None = None) -> Outcome:
        feed = feed or self.feed
        self.before()
        expected = shown(self.task, work(self.task, case, Rules()).values)
        about = self.subject.name, self.task.exercise, len(self.seen) + 1
        call = Call(*about, self.arguments(case), self.text(case, feed), expected)
        outcome = self.attempt(lambda: self._run(case, feed), call)
        return Outcome(case, error=outcome) if isinstance(outcome, Raised) else outcome

    def _run(self, case: Case, feed: Feed) -> Outcome:
        """Reading a result can run the learner's code too, so that is done here."""
        parts = case.batches if self.task.takes == "batches" else [slice(None)]
        originals = [self._columns(case, part) for part in parts]
        passed = [{role: _fed(rows, feed) for role, rows in each.items()} for each in originals]
        start = clock()
        if self.task.takes == "batches":
            result = self._through_batches(case, passed)
        else:
            positional, keywords = self._placed(passed[0] | dict(case.given))
            result = self.subject.function(*positional, **keywords)
        seconds, got = clock() - start, _plain(result)
        changes = (
            f"After the call, {self._name(role)} is {reprlib.repr(after)}."
            for before, now in zip(originals, passed)
            for role in before
            if (after := now[role].tolist() if feed == "arrays" else now[role]) != before[role]
        )
        values = _values(self.task, got)
        misshapen = "" if values else _wanted(self.task, got)
        return Outcome(case, got, None, values, misshapen, next(changes, ""), seconds)

    def _through_batches(self, case: Case, batches: list[dict[str, Any]]) -> Any:
        positional, keywords = self._placed(dict(case.given))
        metric = self.subject.function(*positional, **keywords)
        result = None if batches else metric.result()
        for rows, batch in zip(case.batches, batches):
            if case.resets_at(rows.start):
                metric.reset_state()
            metric.update_state(*batch.values())
            result = metric.result()
        return result

    def _columns(self, case: Case, rows: slice) -> dict[str, list[Any]]:
        columns = {"labels": case.labels, "said": case.said}
        return {role: [*columns[role][rows]] for role in self.subject.parameters if role in columns}

    def _name(self, role: str) -> str:
        return self.subject.parameters[role].name if role in self.subject.parameters else role

    def _placed(self, values: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        """The two lists go by position where they can, and the options by name."""
        positional: list[Any] = []
        rest, is_leading = dict(values), True
        for role, parameter in self.subject.parameters.items():
            if role not in rest:
                continue
            is_leading &= parameter.kind is not Parameter.KEYWORD_ONLY
            is_early = not {"labels", "said"}.isdisjoint(rest)
            if parameter.kind is Parameter.POSITIONAL_ONLY or (is_leading and is_early):
                positional.append(rest.pop(role))
        return positional, {self._name(role): value for role, value in rest.items()}

    def arguments(self, case: Case) -> dict[str, Any]:
        values: dict[str, Any] = self._columns(case, slice(None))
        if self.task.takes == "batches":
            values = {role: [rows[part] for part in case.batches] for role, rows in values.items()}
            resets = [at for at, part in enumerate(case.batches) if case.resets_at(part.start)]
            if resets:
                values["reset_before_batch"] = resets
        return {self._name(role): value for role, value in (values | dict(case.given)).items()}

    def text(self, case: Case, feed: Feed | None = None) -> str:
        """The call, as Python to paste."""

        def written(rows: slice) -> dict[str, str]:
            form = "np.array({})" if (feed or self.feed) == "arrays" else "{}"
            return {role: form.format(_listed(c)) for role, c in self._columns(case, rows).items()}

        def call(values: dict[str, str]) -> str:
            positional, keywords = self._placed(values | {k: repr(v) for k, v in case.given})
            every = [*positional, *(f"{name}={value}" for name, value in keywords.items())]
            return f"{self.subject.name}({', '.join(every)})"

        def steps() -> Iterator[str]:
            yield f"metric = {call({})}"
            for rows in case.batches:
                if case.resets_at(rows.start):
                    yield "metric.reset_state()"
                yield f"metric.update_state({', '.join(written(rows).values())})"
                yield "metric.result()"
            if not case.labels:
                yield "metric.result()"

        return "\n".join(steps()) if self.task.takes == "batches" else call(written(slice(None)))


def shown(task: Task, values: Mapping[str, Value]) -> Any:
    """Values of the definition, in the form in which the task gives them."""
    plain = {key: None if isinstance(v, tuple) else v for key, v in values.items()}
    if task.places:
        plain = {key: v and round(v, task.places) for key, v in plain.items()}
    if task.gives == "number":
        return plain[task.outputs[0]]
    return tuple(plain.values()) if task.exercise == "counts" else plain


def _fed(rows: list[Any], feed: Feed) -> Any:
    """NumPy's own integers are used, since np.bincount refuses 64 bits in a browser."""
    return rows.copy() if feed == "lists" else np.array(rows)


def _listed(rows: list[Any]) -> str:
    if len(rows) > _LONG:
        runs = [(value, len([*run])) for value, run in groupby(rows)]
        if len(runs) < _LONG // 4:
            return " + ".join(f"[{value}] * {n}" if n > 1 else f"[{value}]" for value, n in runs)
    return str(rows)


def _plain(result: Any, depth: int = 0) -> Any:
    """In built-in values only."""
    if isinstance(result, np.ndarray | np.generic):
        result = result.tolist()
    if result is None or type(result) in (bool, int, float):
        return result if not isinstance(result, int) or abs(result) < 1e300 else math.inf
    if isinstance(result, Mapping) and depth < 3 and len(result) <= _LONG:
        return {str(key): _plain(value, depth + 1) for key, value in result.items()}
    if isinstance(result, list | tuple) and depth < 3 and len(result) <= _LONG:
        items = [_plain(each, depth + 1) for each in result]
        return items if isinstance(result, list) else tuple(items)
    if isinstance(result, Integral):
        return int(result)
    if hasattr(result, "__float__") and not isinstance(result, complex):
        return float(result)
    if isinstance(result, str):
        return str(result)[:200]
    return reprlib.repr(result) if isinstance(result, Sized) else f"<{type(result).__name__}>"


def _values(task: Task, got: Any) -> dict[str, float] | None:
    if task.gives == "number":
        if got is None and not task.fixes_zero:
            got = math.nan  # one way to say that 0/0 has no value
        found = {task.outputs[0]: got[0] if isinstance(got, list) and len(got) == 1 else got}
    elif isinstance(got, dict) and task.gives != "tuple":
        found = {key.lower(): v for key, v in got.items()} if task.gives == "either" else got
    elif isinstance(got, list | tuple) and task.gives in ("tuple", "either"):
        found = dict(zip(task.outputs, got)) if len(got) == len(task.outputs) else {}
    else:
        return None
    has_extra = task.gives == "exact dict" and len(found) > len(task.outputs)
    if has_extra or not all(isinstance(found.get(key), int | float) for key in task.outputs):
        return None
    return {key: found[key] for key in task.outputs}


def _wanted(task: Task, got: Any) -> str:
    names = ", ".join(task.outputs)
    wanted = {
        "number": "one number",
        "tuple": f"a tuple of four numbers: ({names})",
        "dict": f"a dict with a number for each of these keys: {names}",
        "exact dict": f"a dict with a number for each of these keys, and no other key: {names}",
        "either": f"a tuple or a dict of these numbers: {names}",
    }
    advice = " Printing a value does not return it." if got is None else ""
    return f"Your code must return {wanted[task.gives]}.{advice}"
