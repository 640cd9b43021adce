"""Tries a function on many inputs, and reports each of its faults once."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, combinations
from random import Random

import numpy as np

from tracer.errors import InputQuestion
from tracer.exercises import inputs, settling
from tracer.exercises.calling import Caller, Outcome
from tracer.exercises.causes import cause, cause_of, switches
from tracer.exercises.definitions import Rules, cells_of
from tracer.exercises.diagnosis import Model, conventions, explanation
from tracer.exercises.failures import failure, in_common, is_undefined
from tracer.exercises.findings import Attempt, Cause, Failure, Finding
from tracer.exercises.growth import growth
from tracer.exercises.recognition import Subject, names_in
from tracer.exercises.tasks import Case
from tracer.phrases import listed, quoted

_HUNDREDS, _MOST_ROWS = 300, 70_000  # enough to overflow 8 bits, and 16
_OVERFLOWS = {2**7, 2**8, 2**15, 2**16}
# Right code multiplies this many counts together, and that must fit NumPy's own integers.
_FACTORS = {"mcc": 4, "kappa": 2, "roc_auc": 2, "lr_plus": 2, "lr_minus": 2}
_MOST_FAILURES = 5
Fault = tuple[Outcome, Cause | None, str]  # with what its failing inputs have in common


def examine(subject: Subject, attempt: Attempt) -> Finding:
    with np.errstate(all="ignore"):
        return _Trial(subject, attempt).finding()


class _Trial:
    def __init__(self, subject: Subject, attempt: Attempt) -> None:
        self.subject, self.task, self.call = subject, subject.task, Caller(subject, attempt)
        self.right = Model(self.task, Rules())
        self.settings = settling.settings(subject)
        self.remarks: list[str] = []
        self.outcomes: list[Outcome] = []
        self.edges: dict[str, list[Case]] = {}

    def finding(self) -> Finding:
        failures, can_go_on = self._settle()
        is_settled = not failures
        if can_go_on:
            faults = self._faults()
            failures += [failure(self.call, self.right, *each) for each in faults[:_MOST_FAILURES]]
        if not failures:
            self.remarks += self._on_the_results()
        edges = [name for name, cases in self.edges.items() if all(map(self._passes, cases))]
        return Finding(
            self.subject.name,
            self.task.exercise,
            not failures,
            len(self.call.seen) or 1,
            tuple(sorted(failures, key=_size)),
            tuple(edges) if is_settled else (),
            tuple(self.remarks),
        )

    def _passes(self, case: Case) -> bool:
        return self.right.agrees(self.call(case)) and not self.call(case).changed

    # How to call it

    def _settle(self) -> tuple[list[Failure], bool]:
        """The faults found on the way, and whether the values can be judged despite them."""
        call, task, right = self.call, self.task, self.right
        probes = [settling.ordinary(task, options) for options in self.settings]
        few = [c for c in inputs.few(task, self.settings[:2]) if not is_undefined(task, c)]
        failures, can_go_on = settling.kept_state(call, right, few + probes[0][:2])
        if not can_go_on:
            return failures, False
        if call.feed == "lists" and any(settling.needs_arrays(call, right, p) for p in probes):
            if task.feed:
                cases = [*inputs.small(task, self.settings), *chain(*probes)]
                failures += settling.on_lists(call, right, cases)
            else:
                self.remarks.append("Your code needs NumPy arrays, so it was not tried on lists.")
            call.feed, call.seen = "arrays", {}
            if not failures:
                failures, can_go_on = settling.kept_state(call, right, few + probes[0][:2])

        offered = [*settling.offered(call, self.settings)] or self.settings
        if lacking := sorted({each["average"] for each in self.settings if each not in offered}):
            self.remarks.append(
                "Your code does not seem to have these averages, so they were not tried: "
                f"{listed(lacking)}."
            )
        self.settings = offered
        return failures, can_go_on

    # What is wrong with it

    def _faults(self) -> list[Fault]:
        cases = inputs.small(self.task, self.settings)
        self.outcomes = [*map(self.call, dict.fromkeys(cases))]
        for case in (case for case in cases if case.edge):
            self.edges.setdefault(case.edge, []).append(case)
        model, overflow = self._explained(), []
        if model and (found := self._on_many_rows(model)):
            if self._overflows(found):
                overflow = [(found, cause("small_integers"), "")]
            else:
                self.outcomes.append(found)
                model = self._explained()
        if model and not self.subject.is_order_known and model.rules.swapped:
            raise _which_comes_first(self.subject)

        named: dict[str, Fault] = {}
        unnamed: list[Fault] = []
        every = [*self._changes(model), *self._values(model), *self._breaks(model or self.right)]
        for fault in sorted([*every, *overflow], key=lambda fault: len(fault[0].case)):
            if fault[1]:
                named.setdefault(fault[1].key, fault)
            else:
                unnamed.append(fault)
        return sorted([*named.values(), *unnamed], key=lambda fault: len(fault[0].case))

    def _explained(self) -> Model | None:
        rights = conventions(self.task, self.outcomes)
        has_averages = any(inputs.class_count(self.task, each) > 2 for each in self.settings)
        names = names_in(self.subject.function)
        # Code that sorts only the distinct scores does take tied rows together.
        sorts = any("sort" in name for name in names) and names.isdisjoint(("set", "groupby"))
        has_arrays = self.call.feed == "arrays" or not names.isdisjoint(("np", "numpy"))
        possible = [*switches(self.task, has_averages, sorts, has_arrays)]
        model = explanation(rights, possible, self.outcomes)
        self.right = next(r for r in rights if not model or r.convention is model.convention)
        return model

    def _smallest(self, shows: Callable[[Outcome], object]) -> Outcome | None:
        """Where any value is allowed, one call cannot look wrong, so such an input comes last."""

        def plainly(o: Outcome) -> object:
            return shows(o) and not (o.values and is_undefined(self.task, o.case))

        for test in (plainly, shows):
            if first := next(filter(test, self.outcomes), None):
                return self._shrunk(first, test)
        return None

    def _shrunk(self, outcome: Outcome, shows: Callable[[Outcome], object]) -> Outcome:
        def still_fails(case: Case) -> bool:
            return self.task.allows(case) and bool(shows(self.call(case)))

        return self.call(inputs.shrunk(outcome.case, still_fails))

    def _changes(self, model: Model | None) -> Iterator[Fault]:
        """Changing the input often spoils the result too, and then one input shows both."""
        both = None if model else self._smallest(lambda o: o.changed and not self.right.agrees(o))
        if found := both or self._smallest(lambda outcome: outcome.changed):
            yield found, cause("changed_input"), ""

    def _values(self, model: Model | None) -> Iterator[Fault]:
        if model is None:
            yield from self._unexplained(lambda o: self.right.contradicts(o) and not o.changed)
            return
        for each in dict.fromkeys(switch.cause for switch in model.switches):
            if found := self._showing(each, model):
                yield found, each, ""

    def _showing(self, fault: Cause, model: Model) -> Outcome | None:
        """The smallest input that fails because of this fault, and if it can, of no other."""
        others = model.having(switch for switch in model.switches if switch.cause != fault)

        def shows(o: Outcome) -> bool:
            return self.right.contradicts(o) and others.contradicts(o) and model.agrees(o)

        def alone(o: Outcome) -> bool:
            return shows(o) and others(o.case).values == self.right(o.case).values

        blamed = model.blame(self.outcomes)
        breaking = (o for o in blamed if blamed[o] not in others(o.case).hazards)
        first_break = min(breaking, key=lambda outcome: len(outcome.case), default=None)
        found = filter(None, (self._smallest(alone), self._smallest(shows), first_break))
        # Up to three rows, the clearest is better than the smallest.
        return min(found, key=lambda outcome: max(3, len(outcome.case)), default=None)

    def _breaks(self, model: Model) -> Iterator[Fault]:
        blamed = model.blame(self.outcomes)
        for hazard in dict.fromkeys(blamed.values()):
            broken = [outcome for outcome in blamed if blamed[outcome] == hazard]
            # Where the right definition has the hazard too, no other fault is needed to see it.
            first = min(
                broken, key=lambda o: (hazard not in self.right(o.case).hazards, len(o.case))
            )
            if not self.right.agrees(first):
                yield first, cause_of(hazard), ""
        left = (outcome for outcome in self.outcomes if outcome not in blamed)
        for how in dict.fromkeys(filter(None, map(model.breakage, left))):
            yield from self._unexplained(lambda o, how=how: model.breakage(o) == how)  # type: ignore[misc]

    def _unexplained(self, shows: Callable[[Outcome], object]) -> Iterator[Fault]:
        if found := self._smallest(lambda o: shows(o) and not self.right.agrees(o)):
            tried = [*dict.fromkeys([found, *self.outcomes])]
            failing = [*filter(shows, tried)]
            yield found, None, in_common(self.task, failing, tried)

    # Many rows

    def _on_many_rows(self, model: Model) -> Outcome | None:
        """The smallest large input that the faults found so far do not account for."""
        blamed = model.blame(self.outcomes)
        fatal = {*blamed.values()}
        unexplained = {model.breakage(o) for o in self.outcomes if o not in blamed}

        def is_new(outcome: Outcome) -> bool:
            how = model.breakage(outcome)
            is_known = how and (how in unexplained or fatal & model(outcome.case).hazards)
            return not (is_known or model.agrees(outcome) or self.right.agrees(outcome))

        if any(outcome.values for outcome in self.outcomes):
            for case in self._large():
                if self.task.allows(case) and is_new(outcome := self.call(case)):
                    return self._shrunk(outcome, is_new)
                self.edges.setdefault(f"{len(case):,} rows", []).append(case)
        return None

    def _large(self) -> Iterator[Case]:
        task, random = self.task, Random(2)
        classes = [(each, min(3, inputs.class_count(task, each))) for each in self.settings]
        # The average that does the most work is timed.
        timed, count = next((c for c in classes if c[0].get("average") == "macro"), classes[0])

        def seconds(rows: int) -> float:
            case = inputs.seeded(task, rows, count, Random(rows), places=9)
            in_one_batch = replace(case, marks=(0,) * len(case.marks))
            return self.call.afresh(in_one_batch.giving(timed)).seconds

        is_square, affordable = growth(seconds)
        if is_square:
            self.remarks.append(
                "The time that your code takes grows as the square of the rows, or faster: ten "
                "times the rows take about a hundred times as long. It was not tried on a very "
                "large input."
            )
        fits = np.iinfo(np.intp).max ** (1 / _FACTORS.get(task.exercise, 1))
        most = next(rows for rows in (_MOST_ROWS, 40_000, 200) if rows < fits)
        hundreds = min(_HUNDREDS, most)
        if affordable >= hundreds:
            for options, each in classes:
                for biggest in range(4):
                    yield inputs.large(task, each, hundreds, biggest).giving(options)
            yield inputs.seeded(task, hundreds, count, random, places=3).giving(timed)
        if affordable >= most:
            yield inputs.large(task, count, most, 0).giving(timed)

    def _overflows(self, outcome: Outcome) -> bool:
        """Whether the code first fails just where a count outgrows a type, in any order of rows."""
        case = outcome.case
        counts = [*case.tally.values()]
        sums = {sum(some) for n in range(len(counts)) for some in combinations(counts[:6], n + 1)}
        if tp := (cells_of(self.task, case) or counts)[0]:
            sums |= {total + tp for total in sums}  # F1 counts TP twice
        if len(counts) > 6 or sums.isdisjoint(_OVERFLOWS):
            return False
        turned = self.call(replace(case, labels=case.labels[::-1], said=case.said[::-1]))
        return repr((turned.got, turned.error)) == repr((outcome.got, outcome.error))

    # What is worth saying of right code

    def _on_the_results(self) -> Iterator[str]:
        values = [v for o in self.outcomes for v in (o.values or {}).values() if np.isfinite(v)]
        places = next((n for n in range(10) if all(v == round(v, n) for v in values)), None)
        if self.task.places and (places is None or places > self.task.places):
            yield (
                f"Your values are right, but the task asks you to round them to {self.task.places} "
                "decimal places."
            )
        elif places and not self.task.places:
            yield f"Your code rounds to {places} decimal places, which this task allows."
        if empty := next((o for o in self.outcomes if is_undefined(self.task, o.case)), None):
            yield (
                f"A denominator is 0 in {self.call.text(empty.case)}, and your code gives "
                f"{empty.got}. This task allows any value there."
            )


def _size(found: Failure) -> int:
    rows = next(value for value in found.arguments.values() if isinstance(value, list))
    return sum(len(each) if isinstance(each, list) else 1 for each in rows)


def _which_comes_first(subject: Subject) -> InputQuestion:
    names = listed(subject.parameters[role].name for role in ("labels", "said"))
    return InputQuestion(
        f"{quoted(subject.name)} takes {names}, and seems to take the predictions first.",
        "tracer cannot tell from those names whether you meant that.",
        otherwise="Name the two parameters y_true and y_pred, in the order that you mean.",
    )
