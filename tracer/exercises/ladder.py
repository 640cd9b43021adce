"""The exercises as a learner meets them: a starter, some hints and a model solution.

`LADDER` has the six, easiest first. `exercise_named` also makes one for any metric's key.
"""

import inspect
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tracer.count.cells import Counts
from tracer.exercises import solutions
from tracer.exercises.tasks import METRIC, no_such_exercise
from tracer.explain.code import guarded_division, python
from tracer.explain.words import GENERIC, plain
from tracer.measure.metric import Metric, Undefined
from tracer.measure.registry import FBETA
from tracer.measure.results import Convention, measure

_WIDTH = 72
TO_DO = "Put your code in place of this line."
_RAISE = f'raise NotImplementedError("{TO_DO}")'
_NUMPY = "import numpy as np"
_LABELS, _PREDICTIONS = [1, 1, 1, 0, 0, 1, 0, 1], [1, 0, 1, 1, 0, 0, 0, 1]
_TWO_LISTS = (
    "labels has the actual classes, and predictions has the predicted classes. They are {} of 0 "
    "and 1, of the same length. Class 1 is the positive class."
)
_SCORED = (
    "y_true is a list of 0 and 1. scores is a list of the same length. A higher score means that "
    "class 1 is more likely. Several rows may have the same score."
)


@dataclass(frozen=True)
class Exercise:
    name: str
    summary: str  # one line, for a list
    starter: str  # a whole Python file
    hints: Sequence[str]  # the gentlest first; backticks mark code
    solution: str  # a whole Python file

    @property
    def file_name(self) -> str:
        """On Windows and macOS, Precision.py is the same file as the metric's precision.py."""
        return f"{self.name}.py" if self.name.islower() else f"{self.name.lower()}_class.py"


def _file(*parts: str) -> str:
    return "\n\n\n".join(part.strip("\n") for part in parts if part) + "\n"


def _source(*names: str, imports: str = "") -> str:
    """These functions of solutions.py, each under the name that it has there."""
    found = {name: getattr(solutions, name) for name in names}
    sources = (inspect.getsource(f).replace(f.__name__, name, 1) for name, f in found.items())
    return _file(imports, *sources)


def _stub(head: str, task: Sequence[str], example: str, value: object, body: str = _RAISE) -> str:
    """A definition whose docstring has the task, and an example that doctest can run."""
    paragraphs = [textwrap.fill(paragraph, _WIDTH - 4) for paragraph in task]
    shown = [*(f">>> {line}" for line in example.splitlines()), repr(value)]
    docstring = '"""' + "\n\n".join([*paragraphs, "\n".join(shown)]) + '\n"""'
    return f"{head}:\n" + textwrap.indent(f"{docstring}\n{body}", "    ")


def _starter(head: str, *task: str, example: str, imports: str = "", body: str = _RAISE) -> str:
    """The example's value is what the model solution gives."""
    *steps, last = example.splitlines()
    names = dict(vars(solutions))
    exec("\n".join(steps), names)
    return _file(imports, _stub(head, task, example, eval(last, names), body))


_COUNTS = Exercise(
    "counts",
    "Count the four cells of the confusion matrix.",
    _starter(
        "def counts(labels, predictions)",
        "Return the four counts as a tuple: (tp, fp, fn, tn).",
        _TWO_LISTS.format("lists"),
        "tp, fp, fn and tn are the numbers of true positives, false positives, false negatives "
        "and true negatives.",
        example="counts([1, 1, 1, 0, 1, 1], [1, 0, 1, 1, 0, 1])",
    ),
    (
        "Each row belongs to exactly one cell. Start four counts at 0, and add 1 to one of them "
        "for each row.",
        "`for label, prediction in zip(labels, predictions):` gives you one row at a time.",
        "A false positive has label 0 and prediction 1. A false negative has label 1 and "
        "prediction 0.",
    ),
    _source("count", "counts"),
)
_BINARY_METRICS = Exercise(
    "binary_metrics",
    "Work out precision and recall with NumPy.",
    _starter(
        "def binary_metrics(labels, predictions)",
        'Return a dict with the keys "precision" and "recall".',
        _TWO_LISTS.format("NumPy arrays"),
        "If a metric's denominator is 0, that metric is 0.0.",
        example="labels = np.array([1, 1, 1, 0, 1, 0])\n"
        "predictions = np.array([1, 0, 0, 0, 1, 0])\n"
        "binary_metrics(labels, predictions)",
        imports=_NUMPY,
    ),
    (
        "Count first, and divide last. Precision is TP / (TP + FP), and recall is TP / (TP + FN).",
        "`labels == 1` is a Boolean mask: an array with True or False for each row. The `.sum()` "
        "of a mask counts its True rows.",
        "You need three masks. The mask for TP is `(labels == 1) & (predictions == 1)`. Keep the "
        "brackets, and use `&`, not `and`.",
        "If no row is predicted 1, then TP + FP is 0. Check each denominator before you divide. "
        "This check is called a guard.",
    ),
    _source("divide", "binary_metrics", imports=_NUMPY),
)
_CLASSIFICATION_METRICS = Exercise(
    "classification_metrics",
    "Take micro, macro and weighted averages over many classes.",
    _starter(
        'def classification_metrics(y_true, y_pred, average="micro", pos_label=1)',
        "Return a dict of accuracy, precision, recall and F1.",
        'The keys are exactly "accuracy", "precision", "recall" and "f1". Round each value to six '
        "decimal places.",
        "y_true and y_pred are lists of integers, of the same length. They have from 1 to 100,000 "
        "rows. Every integer in either list is a class.",
        "Accuracy is always the fraction of rows where the two lists agree. For the other three "
        "metrics, average says what to do:",
        '"micro": add up the counts of all the classes, and then divide.',
        '"macro": work out the metric for each class, and take the mean.',
        '"weighted": as for "macro", but the weight of each class is its number of rows in y_true.',
        '"binary": pos_label is positive, and every other class is negative.',
        "If a denominator is 0, that division gives 0.0. Do not use a machine-learning library.",
        example='classification_metrics([0, 0, 1, 1], [0, 0, 0, 1], "macro")',
    ),
    (
        "First find the classes. A class may be only in `y_pred`, and it may be any integer, such "
        "as -1 or 70. So keep the counts in dicts.",
        "One loop over the rows is enough. A right row is a TP of its class. A wrong row is an FP "
        "of the predicted class, and an FN of the actual class.",
        "Write a helper that turns TP, FP and FN into precision, recall and F1. F1 is "
        "2 x TP / (2 x TP + FP + FN). Check all three denominators for 0.",
        "Macro F1 is the mean of each class's own F1. Do not work it out from macro precision and "
        "macro recall. Round only at the end.",
    ),
    _source("count_classes", "divide", "from_counts", "classification_metrics"),
)
_ROC_AUC = Exercise(
    "roc_auc",
    "Find the area under the ROC curve.",
    _starter(
        "def roc_auc(y_true, scores)",
        "Return the AUC, the area under the ROC curve.",
        _SCORED,
        "Both classes occur in y_true. If a positive row and a negative row have the same score, "
        "that pair counts as half right.",
        example="roc_auc([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.2])",
    ),
    (
        "You do not need to draw the curve. Pair each positive row with each negative row. The "
        "AUC is the fraction of these pairs that are in the right order.",
        "Make one list of the positive rows' scores, and one list of the negative rows' scores. "
        "Two loops, one inside the other, give every pair.",
        "Add 1 if the positive row has the higher score, and 0.5 if the scores are equal. Then "
        "divide by the number of pairs.",
    ),
    _source("fraction_of_pairs", "roc_auc"),
)
_AVERAGE_PRECISION = Exercise(
    "average_precision",
    "Find the area under the precision-recall curve.",
    _starter(
        "def average_precision(y_true, scores)",
        "Return the average precision.",
        _SCORED,
        "y_true has at least one 1. Use each different score as a threshold, from the highest to "
        "the lowest. A row is predicted 1 if its score is at least the threshold, so rows with the "
        "same score are taken together. At each threshold, multiply the rise in recall by the "
        "precision there. Return the sum.",
        example="average_precision([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.6])",
    ),
    (
        "`sorted(set(scores), reverse=True)` gives the thresholds in order, each only once.",
        "Keep TP and FP as running counts. At each threshold, add all the rows with that score "
        "before you divide.",
        "The rise in recall is the number of new positive rows, divided by the number of all "
        "positive rows. Multiply it by TP / (TP + FP).",
    ),
    _source("average_precision", imports="from collections import Counter"),
)
_METHODS = ("__init__(self, threshold=0.5)", "update_state(self, y_true, scores)")
_PRECISION = Exercise(
    "Precision",
    "Keep precision over many batches, as Keras does.",
    _starter(
        "class Precision",
        "Precision over all the batches so far.",
        "update_state adds one batch. y_true is a list of 0 and 1, and scores is a list of the "
        "same length. A row is predicted 1 if its score is above the threshold. A score that "
        "equals the threshold is predicted 0.",
        "result returns the precision over the rows of all the batches. If no row is predicted 1, "
        "it returns 0.0.",
        "reset_state forgets all the batches.",
        example="metric = Precision(threshold=0.5)\n"
        "metric.update_state([1, 0, 1], [0.9, 0.8, 0.7])\n"
        "metric.update_state([1, 0], [0.6, 0.1])\n"
        "metric.result()",
        body="".join(
            f"\ndef {method}:\n    {_RAISE}\n"
            for method in (*_METHODS, "result(self)", "reset_state(self)")
        ),
    ),
    (
        "Keep counts, not precisions. The mean of the batches' precisions is usually not the "
        "precision of all the rows.",
        "You need two counts, TP and FP. Set `self.tp` and `self.fp` to 0 in `__init__`, and "
        "again in `reset_state`.",
        "In `update_state`, add to the counts with `+=`. Compare each score with `>`, not `>=`.",
        "`result` only divides, and changes no count. Check for TP + FP = 0 before you divide.",
    ),
    _source("count", "divide", "Precision"),
)
LADDER = (
    *(_COUNTS, _BINARY_METRICS, _CLASSIFICATION_METRICS),
    *(_ROC_AUC, _AVERAGE_PRECISION, _PRECISION),
)


def _of_a_metric(metric: Metric) -> Exercise:
    has_beta = metric is FBETA
    parameter, argument = (", beta", ", 2") if has_beta else ("", "")
    head = f"def {metric.variable}(labels, predictions{parameter})"
    example = (
        f"labels = {_LABELS}\npredictions = {_PREDICTIONS}\n"
        f"round({metric.variable}(labels, predictions{argument}), 3)"
    )
    cells = Counts(*solutions.counts(_LABELS, _PREDICTIONS))
    result = measure(FBETA.at(Fraction(2)) if has_beta and FBETA.at else metric, cells)
    no_value = "None" if metric.undefined is Undefined.NO_VALUE else "0.0"
    if_empty = f"If a denominator is 0, return a fixed value of your choice, such as {no_value}."
    question = plain(GENERIC.say(metric.question))
    task = [f"Return this metric: {metric.name}.", question, _TWO_LISTS.format("lists"), if_empty]
    sizes = dict.fromkeys(f"`{python(metric.expanded(each.size))}`" for each in metric.populations)
    hints = (
        "First count TP, FP, FN and TN, with one loop over `zip(labels, predictions)`.",
        " ".join(f"{each.title} is `{python(each.formula)}`." for each in (metric, *metric.parts)),
        f"Before you divide, check whether {' or '.join(sizes)} is 0.",
    )
    body = [
        "tp, fp, fn, tn = count(list(zip(labels, predictions)), 1)",
        *guarded_division(metric, result, Convention.ZERO)[0].lines,
        f"return {metric.variable}",
    ]
    function = f"{head}:\n" + textwrap.indent("\n".join(body), "    ")
    imports = "from math import sqrt" if "sqrt(" in function else ""
    return Exercise(
        metric.key,
        question,
        _file(_stub(head, task, example, round(result.value, 3))),
        hints,
        _file(imports, _source("count"), function),
    )


def exercise_named(name: str) -> Exercise:
    """One of the ladder, or the exercise of a metric's key."""
    for exercise in LADDER:
        if exercise.name == name:
            return exercise
    if name in METRIC:
        return _of_a_metric(METRIC[name])
    raise no_such_exercise(name)
