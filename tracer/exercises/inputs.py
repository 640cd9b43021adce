"""The inputs that are tried: every tiny one, named edge cases, and seeded larger ones."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, groupby, product, starmap
from random import Random
from typing import Any

from tracer.exercises.tasks import NEW_BATCH, RESET, Case, Task

Options = dict[str, Any]
_SEEDED = 40
_LEVELS = (0.2, 0.4, 0.6, 0.8)
_TWO_CLASSES = {
    "every prediction is right": ("1 0 1 0 1", "1 0 1 0 1"),
    "every prediction is wrong": ("1 0 1 0 1", "0 1 0 1 0"),
    "no row is predicted 1": ("1 0 1 0 0", "0 0 0 0 0"),
    "no row is actually 1": ("0 0 0 0 0", "1 0 1 0 0"),
    "every row is 0, and is predicted 0": ("0 0 0 0 0", "0 0 0 0 0"),
    "every row is 1, and is predicted 1": ("1 1 1 1 1", "1 1 1 1 1"),
}
_MANY_CLASSES = {
    "a class that is only predicted": ("0 0 1 1 1", "0 2 1 1 0"),
    "a class that is never predicted": ("0 1 2 2 1", "0 1 1 0 1"),
    "classes that do not start at 0": ("1 2 3 3 1", "1 2 3 2 3"),
    "gaps between the classes": ("0 5 9 9", "0 5 9 5"),
    "negative classes": ("-1 1 1", "-1 1 -1"),
    "classes with large numbers": ("1 300 300", "1 300 1"),
    "twelve classes": ("0 1 2 3 4 5 6 7 8 9 10 11 11", "0 1 2 3 4 5 6 7 8 9 10 11 10"),
}
_SCORES = {
    "a perfect ranking": ("1 1 0 0 0", "0.9 0.8 0.3 0.2 0.1"),
    "the worst ranking": ("0 0 0 1 1", "0.9 0.8 0.3 0.2 0.1"),
    "every score is the same": ("1 0 0 1 0", "0.5 0.5 0.5 0.5 0.5"),
    "a tie between the classes": ("1 0 1 0 0", "0.9 0.6 0.6 0.6 0.1"),
    "scores of exactly 0 and 1": ("1 0 1 0 1", "1.0 1.0 0.5 0.0 0.0"),
    "scores that are very close": ("0 1 0 1", "0.50001 0.50002 0.50003 0.50004"),
}
_BATCHES = {
    "no batch yet": ("", "", ""),
    "no row is predicted 1": ("1 0 1", "0.1 0.2 0.0", "0 0 1"),
    "a score that equals the threshold": ("1 0 0 1", "1.0 0.5 0.3 0.51", "0 0 0 0"),
    "batches of different sizes": ("1 1 1 0 0", "0.9 0.8 0.7 0.9 0.6", "0 0 0 0 1"),
    "new batches after a reset": ("1 0 1 0 1", "0.9 0.8 0.4 0.9 0.6", "0 0 2 0 1"),
}


def small(task: Task, settings: Sequence[Options]) -> list[Case]:
    """Smallest first. They are short enough to be tried on any code."""
    random = Random(0)
    cases: list[Case] = []
    for options in settings:
        classes = class_count(task, options)
        made = [*_tiny(task, classes, options), *_edges(task, classes)]
        for _ in range(_SEEDED // len(settings) + 4):
            made.append(seeded(task, random.randint(5, 30), random.randint(2, classes), random))
        cases += [case.giving(options) for case in made if task.allows(case)]
    return sorted(cases, key=lambda case: (len(case), max(case.labels + case.said, default=0) > 1))


def few(task: Task, settings: Sequence[Options]) -> Iterator[Case]:
    """The first calls. The smallest lead, since a call that never ends cannot be shrunk.

    They are unlike each other, so that one call can be seen to disturb the next.
    """
    low, high = (0, 1) if task.takes == "predictions" else (0.2, 0.8)
    marks = (0, 0) if task.takes == "batches" else ()
    for label, one in product((0, 1), (low, high)):
        if task.allows(case := Case((label,), (one,), marks=marks[:1])):
            yield case.giving(settings[0])
    for options in settings:
        for labels, said in product(((0, 1), (1, 0)), ((low, high), (high, high))):
            yield Case(labels, said, marks=marks).giving(options)
        if class_count(task, options) > 2:
            yield Case((2, 3), (2, 3)).giving(options)


def class_count(task: Task, options: Options) -> int:
    average = (task.defaults | options).get("average", "binary")
    return 4 if average != "binary" or task.exercise == "classification_metrics" else 2


def seeded(task: Task, rows: int, classes: int, random: Random, places: int = 0) -> Case:
    labels = tuple(random.choices(range(classes), k=rows))
    if task.takes == "predictions":
        others = random.choices(range(classes), k=rows)
        return Case(labels, tuple(map(random.choice, zip(labels, others))))
    places = places or random.randint(1, 3)
    scores = tuple(round(0.8 * random.random() + 0.2 * label, places) for label in labels)
    if task.takes == "scores":
        return Case(labels, scores)
    marks = random.choices((0, NEW_BATCH, RESET), (rows, 4, 1), k=rows - 1)
    return Case(labels, scores, marks=(0, *marks))


def large(task: Task, classes: int, rows: int, biggest: int) -> Case:
    """Nearly all in one of the four cells, so that its count is too big for a small type."""
    low, high = (0, 1) if task.takes == "predictions" else (0.2, 0.8)
    kinds: list[tuple[int, Any]] = [(1, high), (0, high), (1, low), (0, low)]
    main = kinds.pop(biggest)
    if classes > 2:
        kinds += [(2, 2), (2, 0)]
    rest = [row for at, row in enumerate(kinds) for _ in range(rows // 100 + at)]
    labels, said = zip(*[main] * (rows - len(rest)), *rest)
    return Case(labels, said, marks=(0,) * rows if task.takes == "batches" else ())


def _tiny(task: Task, classes: int, options: Options) -> Iterator[Case]:
    if task.takes == "scores":
        for rows in range(1, 5):
            rankings = [r for r in product(_LEVELS, repeat=rows) if {*r} == {*_LEVELS[: len({*r})]}]
            yield from starmap(Case, product(product((0, 1), repeat=rows), rankings))
    elif task.takes == "batches":
        threshold = (task.defaults | options)["threshold"]
        kinds = [*product((0, 1), (0.1, threshold, round(threshold + 0.1, 1)))]
        for rows in (1, 2):
            later_marks = product(range(3), repeat=rows - 1)
            for each, marks in product(product(kinds, repeat=rows), later_marks):
                labels, scores = zip(*each)
                yield Case(labels, scores, marks=(0, *marks))
        for labels, marks in product(product((0, 1), repeat=3), product(range(3), repeat=2)):
            yield Case(labels, (0.9,) * 3, marks=(0, *marks))
    elif classes == 2:
        for rows in range(1, 4 if options else 5):
            yield from starmap(Case, product(product((0, 1), repeat=rows), repeat=2))
    else:
        for rows in (1, 2):
            yield from starmap(Case, product(product(range(3), repeat=rows), repeat=2))
        for three in combinations_with_replacement(product(range(3), repeat=2), 3):
            labels, said = zip(*three)
            yield Case(labels, said)


def _edges(task: Task, classes: int) -> Iterator[Case]:
    tables: dict[str, dict[str, Any]] = {
        "predictions": _TWO_CLASSES | _MANY_CLASSES if classes > 2 else _TWO_CLASSES,
        "scores": _SCORES,
        "batches": _BATCHES,
    }
    for edge, columns in tables[task.takes].items():
        labels, said, *marks = (tuple(map(json.loads, column.split())) for column in columns)
        yield Case(labels, said, marks=marks[0] if marks else (), edge=edge)


def shrunk(case: Case, still_fails: Callable[[Case], bool]) -> Case:
    """With as many rows left out as can be."""
    runs = [len([*run]) for _, run in groupby(zip(case.labels, case.said))]
    if len(case) > 10 * len(runs):  # a few long runs of equal rows: halve each in turn
        start = 0
        for run in runs:
            for step in (run, *(2**n for n in reversed(range(run.bit_length())))):
                if step <= run and still_fails(fewer := case.without(start, start + step)):
                    case, run = fewer, run - step
            start += run
        return case
    step = len(case) // 2
    while step:
        before = len(case)
        for start in reversed(range(0, len(case), step)):
            if still_fails(fewer := case.without(start, start + step)):
                case = fewer
        if step > 1 or len(case) == before:  # single rows are tried until none can go
            step //= 2
    return case
