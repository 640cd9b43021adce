"""Scores become the analysis of a threshold lowered through them."""

from tracer.count.selection import asked_for
from tracer.count.thresholds import trace_thresholds
from tracer.measure.options import Options
from tracer.measure.sweep import Sweep
from tracer.read.source import read_table, scored
from tracer.read.table import Table


def analyse_sweep(options: Options) -> Sweep:
    table = read_table(options.source, need_scores=True)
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
