"""Scores become the analysis of a threshold lowered through them."""

from dataclasses import replace

from tracer.analysis import about
from tracer.count.selection import asked_for
from tracer.count.thresholds import trace_thresholds
from tracer.errors import InputError
from tracer.kinds.sweep.analysis import AREA_AVERAGES, ClassSweeps, Sweep
from tracer.options.settings import Options
from tracer.options.typed import one_of
from tracer.phrases import listed, option
from tracer.read.examples import opened
from tracer.read.origin import Origin
from tracer.read.rows import read_table, scored
from tracer.read.summaries.ranking import read_ranking
from tracer.read.table import Table


def analyse_sweep(options: Options) -> Sweep:
    source, story = opened(options.source)
    if source.ranking is not None:
        return _of_ranking(replace(options, source=source), story)
    table = read_table(source, True, story)
    by_class = table.scores is not None and table.scores.ndim > 1
    how = (
        f"Choose one with {option('positive')}, or take each in turn with "
        f"{option('average', 'macro')}."
    )
    table, code = table.with_positive(options.positive, "A sweep", how if by_class else "")
    analysis = sweep_of(scored(table, code, options.confidence), code, options)
    asked_for(options.steps, len(analysis.trace.thresholds))
    return analysis


def sweep_each_class(options: Options) -> ClassSweeps:
    one_of(options.average, option("average"), AREA_AVERAGES)
    for_one = ("positive", "beta", "costs", "min_recall", "min_precision", "steps")
    reason = f"{option('average', options.average)} takes each class in turn"
    options.refuse((*for_one, "confidence"), reason)
    source, story = opened(options.source)
    table = read_table(source, True, story)
    if table.scores is None or table.scores.ndim == 1:
        raise InputError(
            f"{reason}, so it needs a column of scores for each. Name them after the classes, as "
            f"p0, p1 and so on, or repeat {option('score_column')}."
        )
    every = {table.classes[c]: sweep_of(table, c, options) for c in sorted(table.score_classes)}
    sweeps = {name: sweep for name, sweep in every.items() if sweep.trace.positives}
    if absent := [name for name in every if name not in sweeps]:
        table = table.noting(
            f"Left out {listed(absent)}, which is the actual class of no row.", True
        )
    return ClassSweeps(**about(table, options), sweeps=sweeps, absent=absent)


def sweep_of(table: Table, positive: int, options: Options) -> Sweep:
    actual, scores = table.labels == positive, table.scores_for(positive)
    return Sweep(
        **about(table, options),
        table=table,
        trace=trace_thresholds(actual, scores, options.inclusive, table.weights),
        positive=table.classes[positive],
        negative=table.negative(positive),
    )


def _of_ranking(options: Options, story: Origin | None) -> Sweep:
    for_scores = ("positive", "beta", "costs", "min_recall", "min_precision")
    reason = f"{option('ranking')} has no scores to choose a threshold among"
    options.refuse((*for_scores, "inclusive", "confidence"), reason)
    origin = (story or Origin())._replace(notes=options.source.doubts)
    table, unranked = read_ranking(options.source, origin)
    asked_for(options.steps, len(table))
    analysis = sweep_of(table, 1, options)
    return replace(analysis, trace=replace(analysis.trace, unranked=unranked), ranked=True)
