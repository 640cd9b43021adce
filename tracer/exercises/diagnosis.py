"""Finds the fewest mistakes that, switched on in the definition, give the learner's results."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any

from tracer.exercises.calling import Outcome
from tracer.exercises.causes import DIVISIONS, LOOKUPS, Switch
from tracer.exercises.definitions import UNMODELLED, Rules, Value, Worked, work
from tracer.exercises.tasks import Case, Task

_HAZARDS = {
    **dict.fromkeys(("nan", "ZeroDivisionError", "FloatingPointError"), DIVISIONS),
    **dict.fromkeys(("KeyError", "IndexError", "ValueError"), LOOKUPS),
}


class Model:
    """The definition, under one convention for 0/0 and with some mistakes switched on."""

    def __init__(self, task: Task, convention: Rules, switches: Sequence[Switch] = ()) -> None:
        self.task, self.convention, self.switches = task, convention, switches
        changes: dict[str, Any] = {}
        for switch in switches:
            for name, value in switch.rules.items():
                if name in changes:  # two switches share it
                    value = changes[name] + value if name == "formulas" else changes[name] or value
                changes[name] = value
        self.rules = convention._replace(**changes)
        self._worked: dict[Case, Worked] = {}

    def __call__(self, case: Case) -> Worked:
        if case not in self._worked:
            self._worked[case] = work(self.task, case, self.rules)
        return self._worked[case]

    def having(self, switches: Iterable[Switch]) -> "Model":
        return Model(self.task, self.convention, [*switches])

    def differs(self, outcome: Outcome) -> list[str]:
        expected, tolerance = self(outcome.case).values, self.task.tolerance
        got = outcome.values or {}
        return [key for key in got if not _is_close(got[key], expected[key], tolerance)]

    def agrees(self, outcome: Outcome) -> bool:
        return outcome.values is not None and not self.differs(outcome)

    def contradicts(self, outcome: Outcome) -> bool:
        """Whether a number is not the model's. Where the code breaks, it says nothing."""
        got = outcome.values
        return got is not None and any(math.isfinite(got[key]) for key in self.differs(outcome))

    def breakage(self, outcome: Outcome) -> tuple[Any, ...]:
        """How the code failed to give numbers, if it did."""
        if outcome.error:
            return outcome.error.type, outcome.error.line
        if outcome.values is None:
            return "shape", outcome.misshapen
        if outcome.has_nan and any(
            not math.isfinite(outcome.values[k]) for k in self.differs(outcome)
        ):
            return ("none" if outcome.got is None else "nan"), None
        return ()

    def blame(self, outcomes: Sequence[Outcome]) -> dict[Outcome, str]:
        """The hazard behind each break. The code must break wherever that hazard is present.

        Each average has its own lines of code, so each is judged apart.
        """
        broken: dict[tuple[Any, ...], list[Outcome]] = {}
        for outcome in outcomes:
            if how := self.breakage(outcome):
                broken.setdefault(how, []).append(outcome)
        if not broken:
            return {}
        survived = {
            (name, average)
            for outcome in outcomes
            for name, average in (self.hazards(outcome) if outcome.values else ())
            if name != UNMODELLED and not (name in DIVISIONS and outcome.has_nan)
        }
        blamed: dict[Outcome, str] = {}
        for (kind, _), group in broken.items():
            fatal = {o: {name for name, _ in self.hazards(o) - survived} for o in group}
            blamed |= _cover(fatal, [*_HAZARDS.get(kind, ())])
        return blamed

    def hazards(self, outcome: Outcome) -> set[tuple[str, Any]]:
        average = self.task.setting(outcome.case).get("average")
        return {(name, average) for name in self(outcome.case).hazards}


def _is_close(got: float, expected: Value, tolerance: float) -> bool:
    if isinstance(expected, tuple):
        return not expected or any(_is_close(got, each, tolerance) for each in expected)
    return (
        got == expected
        or abs(got - expected) <= tolerance
        or (math.isnan(got) and math.isnan(expected))
    )


def _cover(fatal: dict[Outcome, set[str]], hazards: list[str]) -> dict[Outcome, str]:
    """The fewest hazards that account for all these breaks, or none."""
    blamed: dict[Outcome, str] = {}
    while left := [outcome for outcome in fatal if outcome not in blamed]:
        reach = {name: [o for o in left if name in fatal[o]] for name in hazards}
        widest = max(reach, key=lambda name: len(reach[name]), default="")
        if not reach.get(widest):
            return {}
        blamed |= dict.fromkeys(reach[widest], widest)
    return blamed


def conventions(task: Task, outcomes: Sequence[Outcome]) -> list[Model]:
    """The right definitions, with the one that is nearest to the code first."""
    if task.fixes_zero:
        return [Model(task, Rules())]
    (key,) = task.outputs
    undefined = Model(task, Rules(zero=math.nan))
    at_empty = [o for o in outcomes if undefined(o.case).hazards & DIVISIONS.keys()]
    own = [o.values[key] for o in at_empty if o.values and o.values[key] not in (0, 1)]
    is_steady = own and not any(map(Model(task, Rules(zero=own[0])).contradicts, at_empty))
    zeros = [0.0, 1.0, math.nan, *(own[:1] if is_steady else ())]
    every = [*(Rules(zero=zero) for zero in zeros), Rules(zero=math.nan, skips_nan=True)]
    models = [Model(task, rules) for rules in every]
    return sorted(models, key=lambda model: sum(not model.agrees(o) for o in at_empty))


def explanation(
    rights: Sequence[Model], switches: Sequence[Switch], outcomes: Sequence[Outcome]
) -> Model | None:
    """A model that no number from the code contradicts."""
    right = rights[0]
    # The hardest come first, so that most models are ruled out by one input.
    tests = sorted(
        (o for o in outcomes if o.values),
        key=lambda o: (right.agrees(o), len(o.case) > 5, -len(o.case)),
    )

    def fits(model: Model) -> bool:
        at = next((at for at, o in enumerate(tests) if model.contradicts(o)), None)
        if at:
            tests.insert(0, tests.pop(at))
        return at is None

    # Mistakes can cancel out to a constant, which would fit any code that ignores its rows.
    ordinary = (o for o in tests if len(o.case) > 4 and not right(o.case).hazards & {*DIVISIONS})
    is_telling = len({repr(outcome.values) for outcome in ordinary}) > 1
    models = (
        each.having(chosen) if chosen else each
        for chosen in _combinations(switches if is_telling else ())
        for each in (rights if len(chosen) < 2 else rights[:2])
    )
    if not (found := next(filter(fits, models), None)):
        return None
    # A class that no row has divides by zero, so the only sign of it can be an exception.
    numbered = [s for s in switches if "numbered" in s.rules and not found.rules.numbered]
    broken = sum(bool(found.breakage(outcome)) for outcome in outcomes)
    if broken and numbered and len(found.blame(outcomes)) < broken:
        wider = (found.having([*found.switches, switch]) for switch in numbered)
        return next((m for m in wider if fits(m) and len(m.blame(outcomes)) == broken), found)
    return found


def _combinations(switches: Sequence[Switch]) -> Iterator[tuple[Switch, ...]]:
    common = [switch for switch in switches if not switch.is_rare]
    yield ()
    for among, size in ((switches, 1), (common, 2), (switches, 2), (common, 3)):
        for chosen in combinations(among, size):
            is_tried = among is switches and size == 2 and not any(s.is_rare for s in chosen)
            if not is_tried and _go_together(chosen):
                yield chosen


def _go_together(chosen: Sequence[Switch]) -> bool:
    """A wrong formula of wrong counts can be almost any formula, so its fit shows nothing."""
    changed = {name for switch in chosen for name in switch.rules}
    is_loose = "formulas" in changed and changed & {"swapped", "broadcast"}
    return not is_loose and len({*map(_slot, chosen)}) == len(chosen)


def _slot(switch: Switch) -> str:
    """Two switches with one slot are two ways to do the same thing, so they exclude each other."""
    name, value = next(iter(switch.rules.items()))
    return value[0][0] if name == "formulas" else name
