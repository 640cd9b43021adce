"""The public functions."""

import inspect
import warnings
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from tracer import analyse
from tracer.count.classes import ClassTrace
from tracer.count.rows import RowTrace
from tracer.errors import InputWarning
from tracer.measure import averages
from tracer.measure.analysis import Binary, Multiclass, Sweep
from tracer.measure.metrics import HEADLINE, PRECISION, RECALL
from tracer.measure.results import Convention, measure
from tracer.read.source import read_table
from tracer.read.table import Table
from tracer.read.typed import one_of
from tracer.walkthrough import Walkthrough

_Options = ParamSpec("_Options")


def _warn(table: Table | None) -> None:
    for note in table.notes if table else ():
        if note.warning:
            warnings.warn(note.text, InputWarning, stacklevel=3)


def _public(
    analysed: Callable[_Options, Binary | Multiclass | Sweep],
) -> Callable[_Options, Walkthrough]:
    """The function that a command calls, with its notes as warnings and its result wrapped."""

    @wraps(analysed, ("__name__", "__qualname__", "__doc__"))
    def function(*args: _Options.args, **kwargs: _Options.kwargs) -> Walkthrough:
        analysis = analysed(*args, **kwargs)
        _warn(analysis.table)
        return Walkthrough(analysis)

    signature = inspect.signature(analysed).replace(return_annotation=Walkthrough)
    function.__signature__ = signature  # type: ignore[attr-defined]
    return function


trace = _public(analyse.trace)
sweep = _public(analyse.sweep)


def binary_metrics(labels: object, predictions: object) -> dict[str, float]:
    """Precision and recall of the evident positive class. An empty denominator gives 0.0."""
    table = read_table(labels, predictions, None, {}, class_limit=None)
    table, positive = table.with_positive(None, "binary_metrics")
    _warn(table)
    counts = RowTrace(table.labels, table.predicted, positive).counts
    return {metric.key: measure(metric, counts).value for metric in (PRECISION, RECALL)}


def classification_metrics(
    y_true: object, y_pred: object, average: str = "micro", pos_label: object = 1
) -> dict[str, float]:
    """Accuracy, precision, recall and F1, to six decimals. An empty denominator gives 0.0.

    `average` is micro, macro, weighted, or binary for `pos_label` against the rest. Accuracy is
    always the share of rows whose prediction equals the label.
    """
    average = one_of(average, "average", (*averages.AVERAGES, "binary"))
    table = read_table(y_true, y_pred, None, {}, class_limit=None)
    if average == "binary":
        table, positive = table.with_positive(pos_label, "average='binary'")
    _warn(table)
    counts = ClassTrace(table.labels, table.predicted, len(table.classes)).counts
    results = {"accuracy": averages.accuracy(counts)}
    for metric in HEADLINE:
        results[metric.key] = (
            measure(metric, counts[positive])
            if average == "binary"
            else averages.average(average, metric, counts, Convention.ZERO)
        )
    return {key: round(result.value, 6) for key, result in results.items()}
