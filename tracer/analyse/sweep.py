"""Scores become the analysis of a threshold lowered through them."""

from dataclasses import replace

from tracer.analyse.options import refuse_unused
from tracer.count.selection import asked_for
from tracer.count.thresholds import trace_thresholds
from tracer.measure.options import Options
from tracer.measure.sweep import Sweep
from tracer.phrases import option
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
    table, code = table.with_positive(options.positive, "A sweep")
    analysis = sweep_of(scored(table, code, options.confidence), code, options)
    asked_for(options.steps, len(analysis.trace.thresholds))
    return analysis


def sweep_of(table: Table, positive: int, options: Options) -> Sweep:
    actual, scores = table.labels == positive, table.scores_for(positive)
    return Sweep(
        options=options,
        origin=table.origin,
        size=len(table),
        weighted=bool(table.weights),
        table=table,
        trace=trace_thresholds(actual, scores, options.inclusive, table.weights),
        positive=table.classes[positive],
        negative=table.negative(positive),
    )


def _of_ranking(options: Options, story: Origin | None) -> Sweep:
    for_scores = ("positive", "beta", "costs", "min_recall", "min_precision")
    unused = {key: getattr(options, key) is not None for key in for_scores}
    unused |= {"exclusive": not options.inclusive, "confidence": options.confidence}
    refuse_unused(unused, f"{option('ranking')} has no scores to choose a threshold among")
    origin = (story or Origin())._replace(notes=options.source.doubts)
    table, unranked = read_ranking(options.source, origin)
    asked_for(options.steps, len(table))
    analysis = sweep_of(table, 1, options)
    return replace(analysis, trace=replace(analysis.trace, unranked=unranked), ranked=True)
