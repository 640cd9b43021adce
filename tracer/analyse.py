"""From input and options to an analysis. The commands and the Python API both come here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from tracer.count.cells import Counts
from tracer.count.classes import ClassTrace
from tracer.count.rows import RowTrace
from tracer.count.thresholds import Cut, predict_by_cut, predict_by_highest, trace_thresholds
from tracer.errors import InputError, quoted
from tracer.measure.analysis import Binary, Multiclass, Settings, Sweep
from tracer.measure.averages import AVERAGES
from tracer.read.names import evident_pair, spelling
from tracer.read.source import Source, read_counts, read_table, scored
from tracer.read.table import Table
from tracer.read.typed import one_of, typed_names, typed_number, typed_pairs
from tracer.settings import read_settings

Names = str | Sequence[object] | None


def trace(
    labels: object = None,
    predictions: object = None,
    *,
    scores: object = None,
    counts: str | Mapping[str, int] | Counts | None = None,
    positive: object = None,
    average: str | None = None,
    classes: Names = None,
    beta: float | str | None = None,
    zero_division: float | str = 0,
    threshold: float | str | None = None,
    inclusive: bool = True,
    confidence: bool = False,
    metrics: Names = None,
    steps: str | int | slice | range | None = None,
    only: Names = None,
    **source: Unpack[Source],
) -> Binary | Multiclass:
    """Walk through predictions row by row. The keywords are the options of `tracer trace`.

    Give labels with predictions or scores, or else `counts=`, `file=` or `example=`.
    """
    settings = read_settings(zero_division, beta, metrics, steps, only)
    average = None if average is None else one_of(average, "--average", ("binary", *AVERAGES))
    if average in AVERAGES and positive is not None and scores is None and threshold is None:
        raise InputError(
            f"--average {average} uses every class, so --positive has no effect. Drop one."
        )
    if counts is not None:
        cells = Counts(*read_counts(counts, source, labels, predictions, scores))
        for_rows = {"--average": average in AVERAGES, "--classes": classes, "--only": only}
        for_scores = {"--threshold": threshold is not None, "--confidence": confidence}
        some_steps = {"--steps": steps not in (None, "all", "none")}
        refuse_unused(for_rows | for_scores | some_steps, "--counts has no rows")
        name = "positive" if positive is None else spelling(positive)
        pair = evident_pair([name])
        return Binary(cells, name, pair[0] if pair and pair[1] == name else None, settings)

    by_score = threshold is not None or confidence
    table = read_table(labels, predictions, scores, source, by_score)
    cut = None
    if table.predictions is not None and not (by_score or source.get("score_column")):
        if scores is not None:
            table = table.noting(
                "Used the predictions. To cut the scores instead, add --threshold."
            )
        table = replace(table, scores=None)
    elif table.scores is not None and table.scores.ndim > 1 and not by_score:
        table = predict_by_highest(table, table.scores)
    else:
        table, code = table.with_positive(positive, "A threshold on scores")
        table = scored(table, code, confidence, default_threshold=threshold is None)
        value = float(typed_number(0.5 if threshold is None else threshold, "--threshold"))
        cut = Cut(table.classes[code], table.scores_for(code).dtype.type(value), inclusive)
        table, positive = predict_by_cut(table, code, cut), table.classes[code]
    return _by_class(table, positive, average, classes, settings, cut)


def refuse_unused(given: Mapping[str, object], reason: str) -> None:
    for option, value in given.items():
        if value:
            raise InputError(f"{reason}, so {option} does not apply. Leave it out.")


def _by_class(
    table: Table,
    positive: object,
    average: str | None,
    classes: Names,
    settings: Settings,
    cut: Cut | None,
) -> Binary | Multiclass:
    """One class against the rest when one is chosen or evident, and else every class in turn."""
    predictions = table.predicted
    listed = None
    if classes is not None:
        table, listed = table.with_classes(typed_names(classes))
    evident = table.evident_positive is not None and len(listed or table.classes) == len(
        table.classes
    )
    if average == "binary" or (average is None and (positive is not None or evident)):
        table, code = table.with_positive(positive, "--average binary")
        if listed and not {*listed} >= {*np.unique(table.labels).tolist()}:
            raise InputError(
                "--classes leaves out a class, but with one positive class every other is "
                "negative. Drop --classes, or choose an --average over them."
            )
        rows = RowTrace(table.labels, predictions, code)
        negative = table.negative(code)
        return Binary(rows.counts, table.classes[code], negative, settings, table, rows, cut)

    refuse_unused({"--only TN": "TN" in settings.only}, "Every class is positive in turn")
    if len({"FP", "FN"}.intersection(settings.only)) == 1:
        table = table.noting(
            "With every class positive in turn, each wrong row is both an FP and an FN, so --only "
            "shows them all. For one class's errors, choose it with --positive."
        )
    analysis = every_class(table, settings, cut, listed, (average,) if average else AVERAGES)
    offered = {"fbeta", *(metric.key for metric in analysis.metrics), *analysis.results}
    if "all" not in settings.worked and (binary_only := set(settings.worked) - offered):
        raise table.ask_for_positive(f"--metrics {min(binary_only)}")
    return analysis


def every_class(
    table: Table,
    settings: Settings,
    cut: Cut | None,
    listed: list[int] | None = None,
    kinds: tuple[str, ...] = AVERAGES,
) -> Multiclass:
    if cut and len(table.classes) > 2:
        raise InputError(
            f"A threshold only tells {quoted(cut.positive)} from the rest, so it gives no average "
            "over more than two classes. Give a predicted class, or a score for each class."
        )
    rows = ClassTrace(table.labels, table.predicted, len(table.classes))
    return Multiclass(table, rows, listed or rows.occurring, settings, kinds, cut)


def sweep(
    labels: object = None,
    scores: object = None,
    *,
    predictions: object = None,
    positive: object = None,
    beta: float | str | None = None,
    zero_division: float | str = 0,
    min_recall: float | str | None = None,
    min_precision: float | str | None = None,
    costs: str | Mapping[str, float] | None = None,
    inclusive: bool = True,
    confidence: bool = False,
    steps: str | int | slice | range | None = None,
    **source: Unpack[Source],
) -> Sweep:
    """Lower a threshold through the scores. The keywords are the options of `tracer sweep`."""
    settings = read_settings(zero_division, beta, None, steps, None)
    recall, precision = (
        None if target is None else typed_number(target, option, 0, 1)
        for target, option in ((min_recall, "--min-recall"), (min_precision, "--min-precision"))
    )
    prices = None
    if costs is not None:
        given = typed_pairs(costs, "--costs", ("fp", "fn"))
        prices = (
            typed_number(given["fp"], "fp in --costs", 0),
            typed_number(given["fn"], "fn in --costs", 0),
        )
    table = read_table(labels, predictions, scores, source, need_scores=True)
    table, code = table.with_positive(positive, "A sweep")
    table = scored(table, code, confidence, default_threshold=False)
    swept = trace_thresholds(table.labels == code, table.scores_for(code), inclusive)
    negative = table.negative(code)
    return Sweep(table, swept, table.classes[code], negative, settings, recall, precision, prices)
