"""The public functions. Each keyword is written out, so that an editor can complete it."""

import inspect
import warnings
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, Literal, Never

from tracer.api.subjects import SUBJECTS
from tracer.api.walkthrough import Figure, Walkthrough
from tracer.count.cells import Counts
from tracer.count.confusion import Confusion
from tracer.count.rows import RowTrace
from tracer.errors import InputWarning
from tracer.measure import averages
from tracer.measure.registry import ACCURACY, HEADLINE, PRECISION, RECALL
from tracer.measure.results import Convention, measure
from tracer.options.guesses import instead_of
from tracer.options.not_offered import not_offered_here
from tracer.options.source import File, Source
from tracer.options.typed import one_of
from tracer.phrases import as_keyword, option, options_spelt
from tracer.read.origin import Origin
from tracer.read.rows import read_table
from tracer.read.table import Table
from tracer.read.values.names import is_number, spelling

Names = str | Sequence[object] | None
Column = str | int  # a header, or a position from 1
Number = float | str
Steps = Literal["all", "none"] | str | int | slice | range | None
Average = Literal["binary", "micro", "macro", "weighted"]
ZeroDivision = Literal[0, 1, "nan"] | float


def _warn(origin: Origin, depth: int = 3) -> None:
    for note in origin.notes:
        if note.warning:
            warnings.warn(note.text, InputWarning, stacklevel=depth)


def _no_such_keyword(name: str, guess: str, keywords: list[str]) -> TypeError:
    if line := not_offered_here(name, guess):
        return TypeError(f"{name}() has no {guess}=: {line}")
    meant, _ = instead_of(guess) or ("", "")
    likely = [meant] if meant in keywords else get_close_matches(guess, keywords, 1, 0.75)
    hint = f" Did you mean {likely[0]}=?" if likely else ""
    return TypeError(f"{name}() got an unexpected keyword argument {guess!r}.{hint}")


def _run(name: str, given: dict[str, Any]) -> Walkthrough:
    """`given` is the public function's own locals()."""
    if unknown := [*given.pop("unknown")]:
        raise _no_such_keyword(name, unknown[0], [*given])
    made = SUBJECTS[name].run(**given)
    _warn(made.origin, depth=4)
    return Figure(made) if made.is_a_figure else Walkthrough(made)


def trace(
    labels: object = None,
    predictions: object = None,
    *,
    scores: object = None,
    sample_weight: object = None,
    counts: str | Mapping[str, float | None] | Counts | None = None,
    given: str | Mapping[str, Number] | None = None,
    matrix: object = None,
    matrix_rows: Literal["actual", "predicted"] | None = None,
    rates: str | Mapping[str, Number] | None = None,
    population: int | None = None,
    file: File | None = None,
    example: str | None = None,
    multilabel: bool = False,
    entities: bool = False,
    sentence: Column | None = None,
    positive: object = None,
    average: Average | Literal["samples"] | None = None,
    classes: Names = None,
    beta: Number | None = None,
    costs: str | Mapping[str, float] | None = None,
    zero_division: ZeroDivision = 0,
    interval: Number | None = None,
    by: object = None,
    threshold: Number | None = None,
    inclusive: bool = True,
    confidence: bool = False,
    metrics: Names = None,
    steps: Steps = None,
    only: Names = None,
    sections: Names = None,
    brief: bool = False,
    simple: bool = False,
    figure: str | None = None,
    title: str | None = None,
    math: bool = False,
    label_column: Column | Sequence[Column] | None = None,
    prediction_column: Column | Sequence[Column] | None = None,
    score_column: Column | Sequence[Column] | None = None,
    show: Column | Sequence[Column] | None = None,
    weight_column: Column | None = None,
    truth: File | None = None,
    on: Column | Sequence[Column] | None = None,
    header: bool | None = None,
    skip: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    drop_missing: bool = False,
    ignore_case: bool = False,
    ignore_label: object = None,
    ignore_prediction: object = None,
    wrong_prediction: object = None,
    keep_missing: bool = False,
    map_labels: str | Mapping[Any, object] | None = None,
    map_predictions: str | Mapping[Any, object] | None = None,
    verbatim: bool = False,
    assume: Names = None,
    **unknown: Never,
) -> Walkthrough:
    """Walk through predictions row by row. The keywords are the options of `tracer trace`.

    Give labels with predictions or scores, or a data frame; or else `file=`, `counts=`,
    `given=`, `matrix=`, `rates=` or `example=`.
    """
    return _run("trace", dict(locals()))


def sweep(
    labels: object = None,
    scores: object = None,
    *,
    predictions: object = None,
    sample_weight: object = None,
    ranking: object = None,
    relevant: int | Sequence[int] | None = None,
    file: File | None = None,
    example: str | None = None,
    positive: object = None,
    average: Literal["macro", "weighted"] | None = None,
    beta: Number | None = None,
    zero_division: ZeroDivision = 0,
    threshold: Number | Sequence[Number] | None = None,
    min_recall: Number | None = None,
    min_precision: Number | None = None,
    top: int | Names = None,
    by: object = None,
    costs: str | Mapping[str, float] | None = None,
    inclusive: bool = True,
    confidence: bool = False,
    steps: Steps = None,
    sections: Names = None,
    brief: bool = False,
    simple: bool = False,
    figure: str | None = None,
    title: str | None = None,
    math: bool = False,
    label_column: Column | Sequence[Column] | None = None,
    prediction_column: Column | Sequence[Column] | None = None,
    score_column: Column | Sequence[Column] | None = None,
    show: Column | Sequence[Column] | None = None,
    weight_column: Column | None = None,
    truth: File | None = None,
    on: Column | Sequence[Column] | None = None,
    header: bool | None = None,
    skip: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    drop_missing: bool = False,
    ignore_case: bool = False,
    ignore_label: object = None,
    ignore_prediction: object = None,
    wrong_prediction: object = None,
    keep_missing: bool = False,
    map_labels: str | Mapping[Any, object] | None = None,
    map_predictions: str | Mapping[Any, object] | None = None,
    verbatim: bool = False,
    assume: Names = None,
    **unknown: Never,
) -> Walkthrough:
    """Lower a threshold through the scores. The keywords are the options of `tracer sweep`."""
    return _run("sweep", dict(locals()))


def calibration(
    labels: object = None,
    scores: object = None,
    *,
    predictions: object = None,
    sample_weight: object = None,
    file: File | None = None,
    example: str | None = None,
    positive: object = None,
    bins: int = 10,
    interval: Number | None = None,
    confidence: bool = False,
    steps: Steps = None,
    sections: Names = None,
    brief: bool = False,
    simple: bool = False,
    figure: str | None = None,
    title: str | None = None,
    math: bool = False,
    label_column: Column | Sequence[Column] | None = None,
    prediction_column: Column | Sequence[Column] | None = None,
    score_column: Column | Sequence[Column] | None = None,
    show: Column | Sequence[Column] | None = None,
    weight_column: Column | None = None,
    truth: File | None = None,
    on: Column | Sequence[Column] | None = None,
    header: bool | None = None,
    skip: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    drop_missing: bool = False,
    ignore_case: bool = False,
    ignore_label: object = None,
    ignore_prediction: object = None,
    wrong_prediction: object = None,
    keep_missing: bool = False,
    map_labels: str | Mapping[Any, object] | None = None,
    map_predictions: str | Mapping[Any, object] | None = None,
    verbatim: bool = False,
    assume: Names = None,
    **unknown: Never,
) -> Walkthrough:
    """Judge scores as probabilities. The keywords are the options of `tracer calibration`."""
    return _run("calibration", dict(locals()))


def compare(
    labels: object = None,
    first: object = None,
    second: object = None,
    *,
    model: Sequence[Column] | None = None,
    sample_weight: object = None,
    counts: str | Mapping[str, int] | Sequence[str | Mapping[str, float] | Counts] | None = None,
    matrix: object = None,
    matrix_rows: Literal["actual", "predicted"] | None = None,
    file: File | tuple[File, File] | list[File] | None = None,
    example: str | None = None,
    positive: object = None,
    average: Average | None = None,
    classes: Names = None,
    beta: Number | None = None,
    costs: str | Mapping[str, float] | None = None,
    zero_division: ZeroDivision = 0,
    interval: Number | None = None,
    threshold: Number | None = None,
    inclusive: bool = True,
    metrics: Names = None,
    steps: Steps = None,
    only: Literal["fixed", "broken"] | None = None,
    sections: Names = None,
    brief: bool = False,
    simple: bool = False,
    figure: str | None = None,
    title: str | None = None,
    math: bool = False,
    label_column: Column | Sequence[Column] | None = None,
    prediction_column: Column | Sequence[Column] | None = None,
    score_column: Column | Sequence[Column] | None = None,
    show: Column | Sequence[Column] | None = None,
    weight_column: Column | None = None,
    truth: File | None = None,
    on: Column | Sequence[Column] | None = None,
    header: bool | None = None,
    skip: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    drop_missing: bool = False,
    ignore_case: bool = False,
    ignore_label: object = None,
    ignore_prediction: object = None,
    wrong_prediction: object = None,
    keep_missing: bool = False,
    map_labels: str | Mapping[Any, object] | None = None,
    map_predictions: str | Mapping[Any, object] | None = None,
    verbatim: bool = False,
    assume: Names = None,
    **unknown: Never,
) -> Walkthrough:
    """Say why two models differ on the same rows. The keywords are those of `tracer compare`.

    Give the labels and each model's predictions or scores; or a frame or `file=`, with the two
    columns in `model=`; or two files in `file=`; or `counts=` of who was right; or a list of
    two confusion matrices, in `counts=` or `matrix=`.
    """
    given = dict(locals())
    if isinstance(file, tuple | list) and len(file) == 2:
        given["file"], given["other_file"] = file
    return _run("compare", given)


def check(
    labels: object = None,
    predictions: object = None,
    *,
    answers: Mapping[str, object] | Sequence[str],
    **options: Any,
) -> Walkthrough:
    """Mark answers such as {"precision": "4/5"}, and name the mistakes behind the wrong ones.

    It takes the keywords of `trace`, and also `ranking=`, `relevant=`, `bins=` and `batch_size=`.
    """
    of_trace = inspect.signature(trace).parameters
    shared = [key for key in of_trace if key not in ("unknown", "figure")]
    known = [*shared, "ranking", "relevant", "batch_size", "bins"]
    given = {key: options.pop(key, None) for key in known}
    given |= {"labels": labels, "predictions": predictions, "unknown": options}
    return _run("check", given | {"answers": [answers] if isinstance(answers, str) else answers})


def _two_lists(labels: object, predictions: object) -> Table:
    """The two plain functions take no options, so their advice names the function that does."""
    with options_spelt(lambda key, value: f"trace(..., {as_keyword(key, value)})"):
        return read_table(
            Source(labels=labels, predictions=predictions, as_given=True), class_limit=None
        )


def binary_metrics(labels: object, predictions: object) -> dict[str, float]:
    """Precision and recall of the evident positive class. An empty denominator gives 0.0."""
    table = _two_lists(labels, predictions)
    table, positive = table.with_positive(None, "binary_metrics", "Call trace() with positive=.")
    _warn(table.origin)
    counts = RowTrace(table.labels, table.predicted, positive).counts
    return {metric.key: measure(metric, counts).value for metric in (PRECISION, RECALL)}


def classification_metrics(
    y_true: object, y_pred: object, average: Average = "micro", pos_label: object = 1
) -> dict[str, float]:
    """Accuracy, precision, recall and F1, to six decimals. An empty denominator gives 0.0.

    `average` is micro, macro, weighted, or binary for `pos_label` against the rest. Accuracy is
    always the share of rows whose prediction equals the label.
    """
    kind = one_of(average, option("average"), (*averages.AVERAGES, "binary"))
    table = _two_lists(y_true, y_pred)
    if kind == "binary":
        if all(map(is_number, (spelling(pos_label), *table.classes))):
            table, _ = table.including(pos_label)  # if no row has it, each denominator is empty
        table, positive = table.with_positive(pos_label, "average='binary'", "Give pos_label=.")
    _warn(table.origin)
    counts = Confusion(table.labels, table.predicted, len(table.classes)).counts
    results = {"accuracy": averages.overall(ACCURACY, counts, Convention.ZERO)}
    for metric in HEADLINE:
        results[metric.key] = (
            measure(metric, counts[positive])
            if kind == "binary"
            else averages.average(kind, metric, counts, Convention.ZERO)
        )
    return {key: round(result.value, 6) for key, result in results.items()}
