"""One definition of every exercise. With no switch on it is right, and each switch is a mistake."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, permutations
from typing import Any, NamedTuple

from tracer.count import plain
from tracer.exercises.tasks import CELLS, METRIC, RESET, Case, Task
from tracer.measure.formula import Expr
from tracer.measure.metric import Undefined

Value = float | tuple[float, ...]  # a tuple has the values that would do, and if empty any will
Cells = tuple[int, ...]
ANY: Value = ()
UNMODELLED = "negative index"  # it counts from the end, is left out, or raises
_PAIRS_AFFORDED = 100  # different rows; with more, the area comes from the curve
_SIDES = {"precision": 1, "recall": 2}  # the cell that joins TP in the denominator


class Rules(NamedTuple):
    zero: float = 0.0  # what 0/0 gives
    skips_nan: bool = False  # whether an average leaves such a class out
    swapped: str = ""  # cells, cells and support, or arguments
    broadcast: str = ""  # all, tp, or accuracy
    from_labels: bool = False
    numbered: str = ""  # the classes are 0 to the largest, or as many as their count
    narrows: int = 0  # 1 if the micro average has only those classes too, and 2 if all results do
    accuracy_of_one: bool = False
    f1_of_means: tuple[str, ...] = ()  # in these averages
    f1_from_counts: bool = False  # and not from a mistaken precision or recall
    by_predicted: bool = False
    average: tuple[str, str] = ("", "")  # one average, taken for another
    ignores: str = ""  # an option
    unbracketed: tuple[str, ...] = ()
    formulas: tuple[tuple[str, Expr], ...] = ()
    order: tuple[int, ...] = ()
    places: int | None = None
    scale: int = 1
    ties: str = ""  # forwards, backwards, best, worst or any
    upside_down: bool = False
    widths: str = ""  # what the heights of the trapezoids are divided by
    no_origin: bool = False
    trapezoids: bool = False
    hard_labels: bool = False
    at_threshold: bool = False
    batches: str = ""  # mean or last
    never_resets: bool = False


class Worked(NamedTuple):
    values: dict[str, Value]
    hazards: frozenset[str] = frozenset()  # what could make careless code raise, or give nan


def work(task: Task, case: Case, rules: Rules) -> Worked:
    setting = task.setting(case)
    if rules.ignores in setting:
        setting[rules.ignores] = {"pos_label": 1, "threshold": 0.5}[rules.ignores]
    if task.takes == "scores":
        values, hazards = {task.exercise: _area(task.exercise, case, rules)}, frozenset[str]()
    elif task.takes == "batches":
        values, hazards = _of_batches(case, setting["threshold"], rules)
    else:
        values, hazards = _of_classes(task, case, setting, rules)
    if rules.order:
        values = {cell: values[CELLS[at]] for cell, at in zip(CELLS, rules.order)}
    if rules.places is not None or rules.scale != 1:
        values = {key: _finished(value, rules) for key, value in values.items()}
    return Worked(values, hazards)


def _finished(value: Value, rules: Rules) -> Value:
    if isinstance(value, tuple):
        return value
    if rules.places is None:
        return value * rules.scale
    return tuple(round(value + nudge, rules.places) for nudge in (-1e-9, 1e-9))


# From predictions


def cells_of(task: Task, case: Case) -> Cells:
    """The four counts, if one class is the positive one."""
    setting = task.setting(case)
    if task.takes == "batches":
        return _counted(case, _since_reset(case), setting["threshold"], Rules())
    if task.takes == "scores" or setting.get("average", "binary") != "binary":
        return ()
    return plain.weigh(_weighted(case), setting.get("pos_label", 1))


def _weighted(case: Case) -> list[tuple[int, Any, int]]:
    return [(label, said, weight) for (label, said), weight in case.tally.items()]


def _of_classes(task: Task, case: Case, setting: dict[str, Any], rules: Rules) -> Worked:
    average, positive = setting.get("average", "binary"), setting.get("pos_label", 1)
    average = rules.average[1] if average == rules.average[0] else average
    rows = _weighted(case)
    if rules.swapped == "arguments":
        rows = [(said, label, weight) for label, said, weight in rows]
    actual, predicted = {row[0] for row in rows}, {row[1] for row in rows}
    every = actual | predicted
    looked_up = positive if average == "binary" else None
    hazards = {*_lookups({label for label, _ in case.tally}, every, looked_up)}
    if rules.numbered and min(every) < 0:
        return Worked(dict.fromkeys(task.outputs, ANY), frozenset({*hazards, UNMODELLED}))

    crossed = [(a, b, v * w) for a, _, v in rows for _, b, w in rows] if rules.broadcast else rows
    classes = _classes(actual, every, rules)
    chosen = {"binary": [positive], "micro": classes if rules.narrows else every}
    cells = [_cells(rows, crossed, each, rules) for each in chosen.get(average, classes)]
    if average == "binary" and rules.narrows == 2 and positive not in classes:
        cells = [(0, 0, 0, len(case))]
    if average == "micro":
        cells = [tuple(map(sum, zip(*cells)))]
    weights = [1] * len(cells)
    if average == "weighted":
        is_turned = rules.by_predicted != (rules.swapped == "cells")
        weights = [tp + (fp if is_turned else fn) for tp, fp, fn, _ in cells]

    parts = [_of_cells(task.outputs, each, setting.get("beta", 1), rules) for each in cells]
    hazards.update(*(part.hazards for part in parts))
    values = {
        key: _mean([part.values[key] for part in parts], weights, rules) for key in task.outputs
    }
    if average in rules.f1_of_means:
        sides = [_of_cells(tuple(_SIDES), each, 1, rules).values for each in cells]
        p, r = (_mean([side[key] for side in sides], weights, rules) for key in _SIDES)
        values["f1"] = _harmonic(p, r)
        if not values["f1"]:
            hazards.add("harmonic of means")
    is_of_one = len(values) == 1 or (rules.accuracy_of_one and average == "binary")
    if "accuracy" in values and not is_of_one:
        pairs = rows if rules.broadcast == "tp" else crossed
        right = sum(w for a, b, w in pairs if a == b and (rules.narrows < 2 or a in classes))
        values["accuracy"] = right / sum(w for *_, w in pairs)
    return Worked(values, frozenset(hazards))


def _lookups(actual: set[int], every: set[int], positive: int | None) -> Iterator[str]:
    """The ways in which a class can be missing from a list or a dict."""
    ways = {
        "only predicted": every != actual,
        "above the labels": max(every) > max(actual),
        "not an index": every != {*range(len(every))},
        "beyond the count": max(every) >= len(every) or min(every) < -len(every),
        "beyond the labels' count": max(every) >= len(actual) or min(every) < -len(actual),
        "negative": min(every) < 0,
        "positive absent": positive is not None and positive not in every,
        "positive not a label": positive is not None and positive not in actual,
        "positive above all": positive is not None and positive > max(every),
        "positive above the labels": positive is not None and positive > max(actual),
        "positive beyond the count": positive is not None and positive >= len(every),
        "one class": len(every) == 1,
    }
    return (name for name, applies in ways.items() if applies)


def _classes(actual: set[int], every: set[int], rules: Rules) -> Collection[int]:
    seen = actual if rules.from_labels else every
    if rules.numbered:
        return range(max(seen) + 1 if rules.numbered == "largest" else len(seen))
    return seen


def _cells(rows: list[Any], crossed: list[Any], positive: Any, rules: Rules) -> Cells:
    tp, fp, fn, tn = plain.weigh(crossed if rules.broadcast == "all" else rows, positive)
    if rules.broadcast == "tp":
        more = plain.weigh(crossed, positive)[0] - tp
        tp, fp, fn = tp + more, fp - more, fn - more
    return (tp, fn, fp, tn) if rules.swapped.startswith("cells") else (tp, fp, fn, tn)


@lru_cache(4096)
def _of_cells(outputs: tuple[str, ...], cells: Cells, beta: float, rules: Rules) -> Worked:
    if outputs == CELLS:
        return Worked(dict(zip(CELLS, cells)))
    known: dict[str, Any] = {**dict(zip(map(str.upper, CELLS), cells)), "beta": beta}
    formulas, hazards = dict(rules.formulas), set()

    def value(key: str) -> Value:
        metric = METRIC[key]
        try:
            if key in rules.unbracketed and sum(known[cell] for cell in metric.reads):
                return float(cells[0] / cells[0] + cells[_SIDES[key]])
            return float(formulas.get(key, metric.in_cells).evaluate(known, floats=True))
        except ZeroDivisionError:
            if key in rules.unbracketed and cells[_SIDES[key]]:
                hazards.add("unbracketed")
                return ANY
            hazards.add(f"empty {key}")
            has_no_convention = metric.fallbacks or metric.undefined is Undefined.NO_VALUE
            return ANY if has_no_convention else rules.zero
        except TypeError:  # it rests on a value that could be anything
            return ANY

    has_mean = not {"f1", "fbeta"}.isdisjoint(outputs)
    if has_mean or formulas:
        known["P"], known["R"] = map(value, _SIDES)
    values = {key: value(key) for key in outputs}
    if has_mean and not cells[0]:
        hazards.add("harmonic")
    is_derived = "f1" in values and not rules.f1_from_counts and "f1" not in formulas
    if is_derived and (formulas or rules.unbracketed):
        values["f1"] = _harmonic(known["P"], known["R"])
    return Worked(values, frozenset(hazards))


def _harmonic(p: Value, r: Value) -> Value:
    if isinstance(p, tuple) or isinstance(r, tuple):
        return ANY
    return 2 * p * r / (p + r) if p + r else 0.0


def _mean(values: list[Any], weights: list[int], rules: Rules) -> Value:
    if len(values) == 1 and weights == [1]:
        return values[0]  # type: ignore[no-any-return]
    if ANY in values:
        return ANY
    pairs = [(v, w) for v, w in zip(values, weights) if not (rules.skips_nan and math.isnan(v))]
    total = sum(weight for _, weight in pairs)
    return sum(value * weight for value, weight in pairs) / total if total else ANY


# From batches


def _since_reset(case: Case) -> slice:
    resets = [at for at, mark in enumerate(case.marks) if mark == RESET]
    return slice(max(resets, default=0), len(case))


def _counted(case: Case, rows: slice, threshold: float, rules: Rules) -> Cells:
    called = [
        (label, int(score >= threshold if rules.at_threshold else score > threshold), weight)
        for (label, score), weight in Counter(zip(case.labels[rows], case.said[rows])).items()
    ]
    return _cells(called, called, 1, rules)


def _of_batches(case: Case, threshold: float, rules: Rules) -> Worked:
    def precision(start: int, stop: int) -> Worked:
        cells = _counted(case, slice(start, stop), threshold, rules)
        return _of_cells(("precision",), cells, 1, rules)

    # The result is asked for after every batch, and any of those calls can raise.
    start, own, results = 0, list[Value](), []
    for batch in case.batches or [slice(0, 0)]:
        if case.marks and case.marks[batch.start] == RESET and not rules.never_resets:
            start, own = batch.start, []
        results.append(precision(batch.start if rules.batches else start, batch.stop))
        own.append(results[-1].values["precision"])
    value = _mean(own, [1] * len(own), rules) if rules.batches == "mean" else own[-1]
    return Worked({"precision": value}, frozenset().union(*(each.hazards for each in results)))


# From scores


def _area(exercise: str, case: Case, rules: Rules) -> Value:
    if exercise == "roc_auc" and rules == Rules() and len(case.tally) <= _PAIRS_AFFORDED:
        by_label = ([(s, w) for y, s, w in _weighted(case) if y == label] for label in (1, 0))
        return plain.roc_auc(*by_label)
    scores = [float(s >= 0.5) for s in case.said] if rules.hard_labels else case.said
    rows = [(s if rules.upside_down else -s, label) for s, label in zip(scores, case.labels)]

    def area(ordered: Sequence[tuple[float, int]]) -> float:
        ranked = sorted(ordered, key=lambda row: row[0])
        groups = ([label for _, label in run] for _, run in groupby(ranked, lambda row: row[0]))
        steps = [[label] for _, label in ranked] if rules.ties else groups
        points = [(0, 0)]
        for labels in steps:
            tp, fp = points[-1]
            points.append((tp + sum(labels), fp + len(labels) - sum(labels)))
        return (_under_roc if exercise == "roc_auc" else _under_pr)(points, rules)

    if rules.ties == "any" and len({*scores}) < len(rows):  # a sort that is not stable
        return tuple(map(area, permutations(rows))) if len(rows) <= 4 else ANY
    if rules.ties in ("best", "worst"):
        rows.sort()
    return area(rows[::-1] if rules.ties in ("backwards", "best") else rows)


def _under_roc(points: list[tuple[int, int]], rules: Rules) -> float:
    positives, negatives = points[-1]
    points = points[1:] if rules.no_origin else points
    strips = [((a + b) / 2 / positives, y - x) for (a, x), (b, y) in pairwise(points)]
    if not rules.widths:
        return sum(height * width for height, width in strips) / negatives
    divisors = {
        "strips": len(strips),
        "points": len(points),
        "rows": positives + negatives,
        "negatives": negatives,
        "one": 1,
    }
    return sum(height for height, _ in strips) / (divisors[rules.widths] or 1)


def _under_pr(points: list[tuple[int, int]], rules: Rules) -> float:
    heights = [1.0, *(tp / (tp + fp) for tp, fp in points[1:])]
    if rules.trapezoids:
        heights[1:] = [(left + right) / 2 for left, right in pairwise(heights)]
    rises = [after[0] - before[0] for before, after in pairwise(points)]
    strips = [rise * height for rise, height in zip(rises, heights[1:])]
    return sum(strips[1:] if rules.no_origin else strips) / points[-1][0]
