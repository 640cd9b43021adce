"""Predictions, or counts of them, become the analysis of one class or of every class."""

from dataclasses import replace
from typing import Any

import numpy as np

from tracer.analyse.groups import with_groups
from tracer.analyse.options import refuse_unused
from tracer.analyse.rates import from_rates, rate_doubts
from tracer.count.cells import CELLS, by_cell
from tracer.count.confusion import Confusion
from tracer.count.rows import RowTrace
from tracer.count.selection import EVERY_STEP, NO_STEP, asked_for
from tracer.count.thresholds import Cut
from tracer.errors import InputError
from tracer.measure.averages import AVERAGES
from tracer.measure.binary import Binary, BinaryRows
from tracer.measure.multiclass import ClassRows, Multiclass
from tracer.measure.options import Options
from tracer.phrases import listed as listed_names
from tracer.phrases import option, quoted
from tracer.read.examples import opened
from tracer.read.origin import Origin
from tracer.read.rows import read_table, scored
from tracer.read.source import SUMMARIES
from tracer.read.summaries.counts import read_counts
from tracer.read.summaries.matrix import read_matrix
from tracer.read.summaries.ranking import read_ranking
from tracer.read.table import Table, ask_for_positive
from tracer.read.values.names import evident_pair, spelling


def analyse_trace(options: Options, need_scores: bool = False) -> Binary | Multiclass:
    source, story = opened(options.source)
    options = replace(options, source=source)
    by_score = need_scores or options.threshold is not None or options.confidence
    if options.average in AVERAGES and options.positive is not None:
        needless = source.scores is None and options.threshold is None
        refuse_unused(
            {"positive": needless}, f"{option('average', options.average)} uses every class"
        )
    if source.inputs[0] in SUMMARIES:
        return _of_summary(options, story, need_scores)
    if source.model:
        raise InputError(
            "This example has two models. Give it to compare, or choose one of "
            f"{listed_names(source.model)} with {option('prediction_column')}."
        )
    table, cut = predictions_of(read_table(source, by_score, story), options, by_score)
    if table.layout:
        _refuse_rows_options(options, "A table of counts")
    else:
        asked_for(options.steps, len(table))
    analysis = by_class(table, options, cut)
    return with_groups(analysis, table) if table.groups else analysis


def _refuse_rows_options(options: Options, what: str) -> None:
    for_rows = {
        "only": options.only,
        "threshold": options.threshold is not None,
        "confidence": options.confidence,
        "steps": options.steps not in (None, EVERY_STEP, NO_STEP),
    }
    refuse_unused(for_rows, f"{what} has no rows")


def _of_summary(options: Options, story: Origin | None, need_scores: bool) -> Binary | Multiclass:
    source, kind = options.source, option(options.source.inputs[0])
    if need_scores:
        raise InputError(
            f"This needs rows with scores, and {kind} has none. Give {option('scores')}."
        )
    _refuse_rows_options(options, kind)
    if source.matrix is not None:
        table, named_them = read_matrix(source, options.classes, story)
        return by_class(table, replace(options, classes=None) if named_them else options)
    by_classes = {"average": options.average in AVERAGES, "classes": options.classes}
    refuse_unused(by_classes, f"{kind} has one positive class")
    origin = (story or Origin())._replace(notes=source.doubts)
    default, screening = "positive", None
    if source.rates is not None:
        known, screening = from_rates(source)
        origin = origin._replace(notes=(*origin.notes, *rate_doubts(source)))
        default = "ill" if screening or "specificity" in known else default
    elif source.ranking is not None:  # everything that was returned was called relevant
        table, unranked = read_ranking(source, origin)
        found, default, origin = int(table.labels.sum()), "relevant", table.origin
        known = {"TP": found, "FP": len(table) - found, "FN": unranked}
    else:
        known = read_counts(source.counts)
    name = spelling(options.positive) or origin.positive or default
    pair = ("well", "ill") if name in ("ill", "sick") and source.rates else evident_pair([name])
    whole = all(known.get(cell, 0).denominator == 1 for cell in CELLS)
    return Binary(
        options=options,
        origin=origin,
        size=int(sum(known.values())) if "TN" in known and (whole or screening) else None,
        weighted=not (whole or screening),
        known=known,
        positive=name,
        negative=pair[0] if pair and pair[0] != name else None,
        screening=screening,
    )


def predictions_of(table: Table, options: Options, by_score: bool) -> tuple[Table, Cut | None]:
    """The table with a prediction for each row: its own, or else made from the scores."""
    if table.predictions is not None and not (by_score or options.source.score_column):
        if options.source.scores is not None:
            text = f"Used the predictions. To cut the scores instead, add {option('threshold')}."
            table = table.noting(text)
        return replace(table, scores=None), None
    if table.scores is not None and table.scores.ndim > 1 and not by_score:
        highest = np.array(table.score_classes)[table.scores.argmax(axis=1)]  # of ties, the first
        return replace(table, predictions=highest), None

    stated = table.predictions
    table, code = table.with_positive(options.positive, "A threshold on scores")
    table = scored(table, code, options.confidence, default_threshold=options.threshold is None)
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
    whole = listed is None or len(listed) == len(table.classes)
    evident = positive is not None or (whole and table.evident_positive is not None)
    if options.average == "binary" or (options.average is None and evident):
        table, code = table.with_positive(positive, option("average", "binary"))
        if listed and not {*listed} >= {*np.unique(table.labels).tolist()}:
            raise InputError(
                f"{option('classes')} leaves out a class, but with one positive class every other "
                f"is negative. Drop it, or choose an {option('average')} over them."
            )
        return one_class(table, code, options, cut)

    refuse_unused(
        {"only": "TN" in options.only}, "Every class is positive in turn and has its own TN"
    )
    if len({"FP", "FN"} & options.only) == 1:
        table = table.noting(
            "With every class positive in turn, each wrong row is both an FP and an FN, so all "
            f"are shown. For one class's errors, choose it with {option('positive')}."
        )
    analysis = every_class(table, options, cut, listed)
    if binary_only := (options.metrics or frozenset[str]()) - {
        "all",
        *analysis.averaged,
        *analysis.whole,
    }:
        raise ask_for_positive(f"The metric {min(binary_only)}", table.classes)
    return analysis


def _shared(table: Table, options: Options) -> dict[str, Any]:
    """A matrix of whole numbers stands for real rows, though it is held as weighted ones."""
    size: int | None = len(table)
    weighted = bool(table.weights)
    if table.layout and table.weights:
        weighted = table.weights.unit != 1
        size = None if weighted else int(table.weights.total())
    matrix = table if table.layout else None
    return {
        "options": options,
        "origin": table.origin,
        "size": size,
        "weighted": weighted,
        "matrix": matrix,
    }


def one_class(table: Table, code: int, options: Options, cut: Cut | None = None) -> Binary:
    trace = RowTrace(table.labels, table.predicted, code, table.weights)
    return Binary(
        **_shared(table, options),
        known=by_cell(trace.counts),
        positive=table.classes[code],
        negative=table.negative(code),
        rows=None if table.layout else BinaryRows(table, trace, cut, options),
    )


def every_class(
    table: Table, options: Options, cut: Cut | None = None, listed: list[int] | None = None
) -> Multiclass:
    if cut and len(table.classes) > 2:
        raise InputError(
            f"A threshold only tells {quoted(cut.positive)} from the rest, so it gives no average "
            "over more than two classes. Give a predicted class, or a score for each class."
        )
    confusion = Confusion(table.labels, table.predicted, len(table.classes), table.weights)
    return Multiclass(
        **_shared(table, options),
        classes=table.classes,
        confusion=confusion,
        listed=listed or confusion.occurring,
        rows=None if table.layout else ClassRows(table, cut, options),
    )
