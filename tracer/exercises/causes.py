"""The faults that can be named: what is said of each, and the switches that model it."""

from collections.abc import Collection, Iterator
from itertools import permutations, product
from typing import Any, NamedTuple

from tracer.exercises.definitions import UNMODELLED
from tracer.exercises.findings import Cause
from tracer.exercises.tasks import CELLS, METRIC, Task
from tracer.explain.words import Sides, plain, say
from tracer.measure.averages import AVERAGES
from tracer.practice.questions.mistakes import MISTAKES, Mistake, other_metric

_CELLS = "Four cells", "01-four-cells"
_PRECISION = "Precision and recall", "02-precision-and-recall"
_EMPTY = "Empty denominators", "03-empty-denominators"
_F1 = "F1 and F-beta", "04-f1"
_THRESHOLDS = "Thresholds", "06-thresholds"
_CURVES = "ROC and PR curves", "07-curves"
_CLASSES = "Many classes", "08-many-classes"
_BATCHES = "Metrics that accumulate", "09-batches"
_FORMULAS = "Formula sheet", "12-formulas"
_MASKS = "Count with Boolean masks", "21-boolean-masks"
_GUARDS = "Guard each division", "22-guards"
_MEANS = "Code the three averages", "23-three-averages"
_SORTING = "Find the AUC by sorting", "24-auc-by-sorting"
_OBJECT = "Write a metric that accumulates", "25-metric-class"
# A teacher's course may leave out the lessons on writing code. These are on the same topics.
_INSTEAD = {
    _MASKS: _CELLS,
    _GUARDS: _EMPTY,
    _MEANS: _CLASSES,
    _SORTING: _CURVES,
    _OBJECT: _BATCHES,
}
_LESSONS = {"precision": _PRECISION, "recall": _PRECISION, "f1": _F1, "fbeta": _F1}
_SYMBOLS = {*map(str.upper, CELLS), "P", "R"}

# fmt: off
_WORDING = {
    "no_guard": (_EMPTY, "Your code divides when a denominator is 0. Check each denominator before "
        "you divide."),
    "empty_as_one": (_EMPTY, "Your code gives 1 when a denominator is 0. This task asks for 0.0."),
    "missing_brackets": (_GUARDS, "Your code has no brackets around a denominator. Python reads "
        "tp / tp + fp as (tp / tp) + fp. Write tp / (tp + fp)."),
    "swapped": (_CELLS, "Your code has FP and FN the wrong way round. Swapping the two "
        "arguments does the same. An FP is predicted positive, but is actually negative."),
    "wrong_order": (_CELLS, "Your code has the four counts in another order. The order is TP, FP, "
        "FN, TN."),
    "broadcast": (_MASKS, "Your code compares every label with every prediction. NumPy does that "
        "when one array has the shape (n, 1) and the other has the shape (n,). Keep both flat."),
    "list_as_array": (_MASKS, "Your code treats a list as a NumPy array. On a list, labels == 1 is "
        "one False, and not one answer for each row. Use a loop, or call np.asarray first."),
    "changed_input": (_CELLS, "Your code changes a list or an array that it was given. Whoever "
        "called it still needs that data. Work on a copy."),
    "state_kept": (_BATCHES, "Your code remembers its earlier calls. Look for a global variable, a "
        "class attribute, or a list or a dict as a default value."),
    "small_integers": (_CELLS, "Your code keeps a count in a small integer type, which overflows. "
        "Count with Python's int, or with np.int64."),
    "classes_from_labels": (_MEANS, "Your code takes the classes from the actual labels only. A "
        "class that is only predicted is a class too."),
    "labels_as_indices": (_MEANS, "Your code takes the classes to be 0, 1, 2 and so on. A label "
        "can be any integer. Use the classes that occur in the two lists."),
    "positive_absent": (_EMPTY, "Your code looks up the positive class when no row has that class. "
        "Its TP, FP and FN are then all 0."),
    "one_class": (_CELLS, "Your code needs two classes to occur. Every row can have the same "
        "class."),
    "accuracy_one_vs_rest": (_CLASSES, "In binary mode, your accuracy treats all the other classes "
        "as one class. A row is right only if its prediction equals its label."),
    "f1_of_means": (_MEANS, "Your code works out F1 from the average precision and the average "
        "recall. Work out each class's F1 first, and then average those."),
    "predicted_weights": (_CLASSES, "Your code weights each class by how often it is predicted. "
        "Weight it by how often it actually occurs."),
    "other_average": (_CLASSES, "Your code gives the {1} average when it is asked for {0}."),
    "option_ignored": (_THRESHOLDS, "Your code does not use the {0} that it is given."),
    "too_few_places": (_FORMULAS, "Your code rounds to too few decimal places. Keep {0} places."),
    "percent": (_FORMULAS, "Your code gives a percentage. Give a fraction, such as 0.75."),
    "ties_in_row_order": (_SORTING, "Your code takes tied scores one at a time. Rows with equal "
        "scores must be taken together, since no threshold can separate them."),
    "ties_not_half": (_CURVES, "Your code does not count a tie as half. A positive row and a "
        "negative row with equal scores are half of a correct pair."),
    "other_score": (_CURVES, "Your code ranks the lowest score first. Start from the highest."),
    "equal_widths": (_CURVES, "Your code takes every trapezoid to be equally wide. Each width is "
        "the rise in the false positive rate, which can be 0."),
    "no_origin": (_CURVES, "Your code leaves out the first step of the curve. Start from the point "
        "where no row is predicted positive."),
    "trapezoid": (_CURVES, "Your code joins the points with straight lines. Average precision adds "
        "up rectangles."),
    "hard_labels": (_CURVES, "Your code turns the scores into predictions at one threshold. Use "
        "the scores, which give every threshold."),
    "at_threshold": (_OBJECT, "Your code predicts 1 for a score that equals the threshold. The "
        "score must be above the threshold, so use > and not >=."),
    "mean_of_batches": (_BATCHES, "Your code takes the mean of each batch's own precision. Add up "
        "the counts, and divide once."),
    "last_batch_only": (_BATCHES, "Your code uses only the last batch. Add each batch to the "
        "counts, and let result leave the counts as they are."),
    "no_reset": (_BATCHES, "Your reset_state does not clear the counts. Set each count to 0."),
}
# fmt: on
_GUARD_F1 = " F1 needs a guard of its own, because precision + recall can be 0."

# The fault that each hazard points to. Of two that fit equally well, the earlier is named.
DIVISIONS = {
    "unbracketed": "missing_brackets",
    **{f"empty {key}": "no_guard" for key in METRIC},
    "harmonic": "no_guard",
    "harmonic of means": "no_guard",
    UNMODELLED: "labels_as_indices",
}
LOOKUPS = {
    "only predicted": "classes_from_labels",
    "above the labels": "classes_from_labels",
    "negative": "labels_as_indices",
    "beyond the count": "labels_as_indices",
    "not an index": "labels_as_indices",
    "beyond the labels' count": "labels_as_indices",
    "positive not a label": "classes_from_labels",
    "positive above all": "labels_as_indices",
    "positive above the labels": "labels_as_indices",
    "positive beyond the count": "labels_as_indices",
    "positive absent": "positive_absent",
    "one class": "one_class",
    UNMODELLED: "labels_as_indices",
}


class Switch(NamedTuple):
    cause: Cause
    rules: dict[str, Any]
    is_rare: bool = False  # so it is not looked for together with two others


def cause(key: str, *details: object) -> Cause:
    lesson, sentence = _WORDING[key]
    return Cause(key, sentence.format(*details), *lesson)


def lesson_for(cause: Cause, pages: Collection[str]) -> tuple[str, str]:
    """The title and page to read, in a course that has these pages."""
    own = cause.lesson, cause.page
    return next((each for each in (own, _INSTEAD.get(own, own)) if each[1] in pages), own)


def cause_of(hazard: str) -> Cause:
    found = cause((DIVISIONS | LOOKUPS)[hazard])
    more = _GUARD_F1 if hazard.startswith("harmonic") else ""
    return Cause(found.key, found.sentence + more, found.lesson, found.page)


def _ways(key: str, *details: object, rare: bool = False, **ways: Any) -> Iterator[Switch]:
    """A switch for each way of making the mistake."""
    for values in product(*ways.values()):
        yield Switch(cause(key, *details), dict(zip(ways, values)), rare)


def switches(task: Task, has_averages: bool, sorts: bool, has_arrays: bool) -> Iterator[Switch]:
    """The mistakes that could be made in this task. Of two that fit, the earlier is named."""
    if task.takes == "scores":
        yield from _of_areas(task, sorts)
    else:
        yield from _ways("swapped", swapped=["cells"])
    if task.takes == "batches":
        yield from _ways("at_threshold", at_threshold=[True])
        yield from _ways("mean_of_batches", batches=["mean"])
        yield from _ways("last_batch_only", batches=["last"])
        yield from _ways("no_reset", never_resets=[True])
        yield from _ways("option_ignored", "threshold", ignores=["threshold"])
    if task.takes == "predictions":
        if has_arrays:
            yield from _ways("broadcast", rare=True, broadcast=["all", "tp", "accuracy"])
        yield from _ways("option_ignored", "pos_label", rare=True, ignores=["pos_label"])
    if has_averages:
        yield from _of_averages(task)
    if task.outputs == CELLS:
        yield from _ways("wrong_order", rare=True, order=[*permutations(range(4))][1:])
        return
    if task.takes != "scores":
        yield from _of_formulas(task)
    few = range(task.places or 3)
    yield from _ways("too_few_places", task.places or "at least 3", rare=True, places=few)
    yield from _ways("percent", rare=True, scale=[100])


def _of_areas(task: Task, sorts: bool) -> Iterator[Switch]:
    # Comparing pairs with > or >= gives the same areas as sorting tied rows by their labels.
    by_label = "ties_not_half" if task.exercise == "roc_auc" and not sorts else "ties_in_row_order"
    yield from _ways("ties_in_row_order", ties=["forwards", "backwards"])
    yield from _ways(by_label, ties=["best", "worst"])
    yield from _ways("ties_in_row_order", rare=True, ties=["any"])
    yield from _ways("other_score", upside_down=[True])
    yield from _ways("no_origin", no_origin=[True])
    yield from _ways("hard_labels", hard_labels=[True])
    if task.exercise == "roc_auc":
        yield from _ways("equal_widths", widths=["strips", "points", "rows", "negatives", "one"])
    else:
        yield from _ways("trapezoid", trapezoids=[True])


def _of_averages(task: Task) -> Iterator[Switch]:
    yield from _ways("swapped", swapped=["arguments", "cells and support"])
    yield from _ways("classes_from_labels", from_labels=[True], narrows=[0, 1])
    yield from _ways("labels_as_indices", numbered=["largest", "count"], narrows=[0, 1, 2])
    if "f1" in task.outputs:
        yield from _ways("f1_of_means", f1_of_means=[AVERAGES[1:], ("macro",), ("weighted",)])
    if "accuracy" in task.outputs:
        yield from _ways("accuracy_one_vs_rest", accuracy_of_one=[True])
    yield from _ways("predicted_weights", by_predicted=[True])
    for pair in permutations(AVERAGES, 2):
        yield from _ways("other_average", *pair, rare=True, average=[pair])


def _of_formulas(task: Task) -> Iterator[Switch]:
    if task.fixes_zero:
        yield from _ways("empty_as_one", zero=[1.0])
    has_f1 = [False, True] if "f1" in task.outputs else [False]
    sides = [side for side in ("precision", "recall") if {side, "f1"} & {*task.outputs}]
    subsets = dict.fromkeys([*((side,) for side in sides), tuple(sides)] if sides else ())
    yield from _ways("missing_brackets", unbracketed=subsets, f1_from_counts=has_f1)
    for key in task.outputs:
        if key == "accuracy" and len(task.outputs) > 1:
            continue
        for mistake in _mistakes(key, with_other_metrics=len(task.outputs) == 1):
            text = f"Your {METRIC[key].name} {mistake.gist}. {mistake.more}".strip()
            sentence = plain(Sides(say("positive"), say("negative")).say(text))
            found = Cause(mistake.id.replace("-", "_"), sentence, *_LESSONS.get(key, _FORMULAS))
            for from_counts in has_f1 if key != "f1" else [False]:
                rules = {"formulas": ((key, mistake.formula),), "f1_from_counts": from_counts}
                yield Switch(found, rules, is_rare=True)


def _mistakes(key: str, with_other_metrics: bool) -> Iterator[Mistake]:
    """The known mistakes whose formulas need only the four counts."""
    for mistake in MISTAKES:
        fits = key in mistake.answers.split() and mistake.formula.symbols <= _SYMBOLS | {"beta"}
        if fits and mistake.undefined != "only":
            yield mistake
    for metric in METRIC.values():
        if with_other_metrics and metric.key not in (key, "fbeta"):
            yield other_metric(metric.name, metric.in_cells)
