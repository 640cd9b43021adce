"""Predictions, or counts of them, become the analysis of one class or of every class.

Every kind but the binary one loads only where it is chosen, to start quickly.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from tracer.count.selection import EVERY_STEP, NO_STEP, asked_for
from tracer.count.thresholds import Cut
from tracer.errors import InputError, does_not_apply
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.kind import BinaryKind
from tracer.kinds.kind import Kind
from tracer.measure.averages import AVERAGES
from tracer.options.settings import Options
from tracer.options.source import SUMMARIES
from tracer.phrases import listed as listed_names
from tracer.phrases import option
from tracer.read.examples import opened
from tracer.read.origin import Origin
from tracer.read.rows import read_table
from tracer.read.table import Table, ask_for_positive
from tracer.read.values.scoring import scored
from tracer.read.values.unlabelled import with_unlabelled_named

if TYPE_CHECKING:
    from tracer.kinds.classes.analysis import Multiclass
    from tracer.kinds.classes.kind import ClassesKind


def traced(options: Options) -> Kind[Any]:
    source, story = opened(options.source)
    options = replace(options, source=source)
    if source.inputs[0] in SUMMARIES:
        return kind_of_trace(_of_summary(options, story, need_scores=False))
    by_score = not source.entities and (options.threshold is not None or options.confidence)
    table = _read(options, story, by_score, options.classes or ())
    if table.holds_sets:
        from tracer.kinds.sets.inputs import of_sets

        return of_sets(table, options)
    return kind_of_trace(_of_rows(table, options, by_score))


def kind_of_trace(analysis: Binary | Multiclass) -> BinaryKind | ClassesKind:
    if type(analysis) is Binary:
        return BinaryKind(analysis)
    if isinstance(analysis, Binary):
        from tracer.kinds.given.analysis import Given
        from tracer.kinds.given.kind import GivenKind

        assert isinstance(analysis, Given)  # the one subclass
        return GivenKind(analysis)
    from tracer.kinds.classes.kind import ClassesKind

    return ClassesKind(analysis)


def analyse_trace(options: Options, need_scores: bool = False) -> Binary | Multiclass:
    source, story = opened(options.source)
    options = replace(options, source=source)
    if source.multilabel or source.entities:
        raise InputError("Each row of this example holds a set. Give it to trace or check.")
    if source.inputs[0] in SUMMARIES:
        return _of_summary(options, story, need_scores)
    by_score = need_scores or options.threshold is not None or options.confidence
    return _of_rows(_read(options, story, by_score), options, by_score)


def _read(
    options: Options, story: Origin | None, by_score: bool, sets: Sequence[object] | None = None
) -> Table:
    if models := options.source.model:
        raise InputError(
            "This example has two models. Give it to compare, or choose one of "
            f"{listed_names(models)} with {option('prediction_column')}."
        )
    return read_table(options.source, by_score, story, sets=sets)


def _of_rows(table: Table, options: Options, by_score: bool) -> Binary | Multiclass:
    _refuse_averages_that_do_not_apply(options)
    table, cut = predictions_of(table, options, by_score)
    if table.layout:
        _refuse_rows_options(options, "A table of counts")
    else:
        asked_for(options.steps, len(table))
    analysis = by_class(table, options, cut)
    return analysis.split(table.groups.values, table.groups.codes) if table.groups else analysis


def _refuse_averages_that_do_not_apply(options: Options) -> None:
    if options.average == "samples":
        raise InputError(
            "The samples average is for rows that hold a set of labels. If these do, add "
            f"{option('multilabel', True)}.",
            "average",
        )
    if options.average in AVERAGES and options.source.scores is None and options.threshold is None:
        options.refuse(["positive"], f"{option('average', options.average)} uses every class")


def _refuse_rows_options(options: Options, what: str) -> None:
    options.refuse(("only", "threshold", "confidence"), f"{what} has no rows")
    if options.steps not in (None, EVERY_STEP, NO_STEP):
        raise does_not_apply("steps", f"{what} has no rows")


def _of_summary(options: Options, story: Origin | None, need_scores: bool) -> Binary | Multiclass:
    from tracer.kinds.given.analysis import of_facts
    from tracer.read.summaries.matrix import read_matrix
    from tracer.read.summaries.ranking import read_ranking

    source, kind = options.source, option(options.source.inputs[0])
    if need_scores:
        raise InputError(
            f"This needs rows with scores, and {kind} has none. Give {option('scores')}."
        )
    _refuse_averages_that_do_not_apply(options)
    _refuse_rows_options(options, kind)
    if source.matrix is not None:
        table, named_them = read_matrix(source, options.classes, story)
        return by_class(table, replace(options, classes=None) if named_them else options)
    if options.average in AVERAGES:
        options.refuse(["average"], f"{kind} has one positive class")
    origin = story or Origin()
    if source.ranking is None:
        return of_facts(options, origin)
    options.refuse(["classes"], f"{kind} has one positive class")
    table, unranked = read_ranking(source, origin)  # all that was returned was called relevant
    found = int(table.labels.sum())
    cells = {"TP": found, "FP": len(table) - found, "FN": unranked}
    return Binary.of_cells(cells, options, table.origin, "relevant")


def predictions_of(table: Table, options: Options, by_score: bool) -> tuple[Table, Cut | None]:
    """The table with a prediction for each row: its own, or else made from the scores."""
    if table.predictions is not None and not (by_score or options.source.score_column):
        if options.source.scores is not None:
            text = (
                "Used the predictions. To predict from the scores instead, add "
                f"{option('threshold')}."
            )
            table = table.noting(text)
        return replace(table, scores=None), None
    if table.scores is not None and table.scores.ndim > 1 and not by_score:
        highest = np.array(table.score_classes)[table.scores.argmax(axis=1)]  # of ties, the first
        return replace(table, predictions=highest), None

    stated = table.predictions
    table, code = table.with_positive(options.positive, "A threshold on scores")
    table = scored(table, code, options, default_threshold=options.threshold is None)
    scores = table.scores_for(code)
    threshold = scores.dtype.type(0.5 if options.threshold is None else options.threshold)
    cut = Cut(table.classes[code], threshold, options.inclusive)
    called = cut.passes(scores)
    if options.confidence and options.threshold is None and (called != (stated == code)).any():
        return replace(table, scores=None), None  # at a confidence of a half, its own word stands
    table, negative = table.with_negative(code)
    codes = np.array([negative, code], np.min_scalar_type(len(table.classes)))
    return replace(table, predictions=codes[called.view(np.uint8)]), cut


def by_class(table: Table, options: Options, cut: Cut | None = None) -> Binary | Multiclass:
    """One class against the rest when one is chosen or evident, and else every class in turn."""
    listed = None
    if options.classes is not None:
        table, listed = table.with_classes(options.classes)
    positive = cut.positive if cut else options.positive
    whole = listed is None or len(listed) >= len(table.real)
    evident = positive is not None or (whole and table.evident_positive is not None)
    if options.average == "binary" or (options.average is None and evident):
        table, code = table.with_positive(positive, option("average", "binary"))
        if listed and not {*listed} >= {*np.unique(table.labels).tolist()}:
            raise InputError(
                f"{option('classes')} leaves out a class, but with one positive class every other "
                f"is negative. Drop it, or choose an {option('average')} over them."
            )
        return Binary.of(
            table if cut else with_unlabelled_named(table, code, options), code, options, cut
        )

    from tracer.kinds.classes.analysis import Multiclass

    if "TN" in options.only:
        raise does_not_apply("only", "Every class is positive in turn and has its own TN")
    if len({"FP", "FN"} & options.only) == 1:
        table = table.noting(
            "With every class positive in turn, a wrong row is an FN of its actual class and an FP "
            f"of its predicted class. For one class's errors, choose it with {option('positive')}."
        )
    table = table if cut else with_unlabelled_named(table, None, options, listed)
    analysis = Multiclass.of(table, options, cut, listed)
    if binary_only := {*(options.metrics or ())} - {"all", *analysis.averaged, *analysis.whole}:
        raise ask_for_positive(f"The metric {min(binary_only)}", table.classes)
    return analysis
