"""Scores become the analysis of a threshold lowered through them."""

import re
from dataclasses import replace

from tracer.analysis import about, rows_of_groups
from tracer.count.selection import asked_for
from tracer.count.thresholds import trace_thresholds
from tracer.errors import InputError, InputQuestion, Note, choice, does_not_apply
from tracer.kinds.sweep.analysis import AREA_AVERAGES, ClassSweeps, Rankings, Sweep
from tracer.options.settings import Options
from tracer.options.source import Source
from tracer.options.typed import one_of
from tracer.phrases import listed, option, quoted
from tracer.read.examples import opened
from tracer.read.origin import Origin
from tracer.read.rows import read_table
from tracer.read.summaries.ranking import read_rankings
from tracer.read.table import Table, ask_for_positive
from tracer.read.values.columns import ClassColumn
from tracer.read.values.names import plain
from tracer.read.values.scoring import scored

_QUERY = re.compile(r"(search)?(query|queries|q|topic|question)(id|no|text)|(search)?query")


def analyse_sweep(options: Options) -> Sweep:
    analysis = analyse_scores(options)
    if isinstance(analysis, Rankings):
        raise InputError("This takes one ranking. Give several only to sweep.", "ranking")
    return analysis


def analyse_scores(options: Options) -> Sweep | Rankings:
    source, story = opened(options.source)
    if source.ranking is not None:
        return _of_rankings(replace(options, source=source), story)
    table = read_table(source, True, story)
    if table.weights:
        options.refuse(["top"], "Weighted rows have no number of rows to cut at")
    if options.positive is None and table.evident_positive is None:
        raise _which_is_positive(table, options)
    table, code = table.with_positive(options.positive, "A sweep")
    table = _pooled(table, source)
    analysis = sweep_of(scored(table, code, options), code, options)
    asked_for(options.steps, len(analysis.trace.thresholds))
    return _split(analysis, table.groups) if table.groups else analysis


def _which_is_positive(table: Table, options: Options) -> InputError:
    others, grades = [], table.real
    if table.scores is not None and table.scores.ndim > 1:
        if options.answers:
            how = f"Choose one with {option('positive')}, or ask for an average, such as macro_auc."
            return ask_for_positive("A sweep", table.real, how)
        others = [choice("Take each class in turn, and average", average="macro")]
    elif "0" in grades and 2 < len(grades) <= 11 and all(map(str.isdecimal, grades)):
        relevant = {grade: "1" for grade in grades if grade not in ("0", "1")}
        others = [choice("They are grades, and each above 0 is relevant", map_labels=relevant)]
    return ask_for_positive("A sweep", table.real, others=others)


def _pooled(table: Table, source: Source) -> Table:
    """Rows of several queries are one ranking only if the user says so."""
    queries = [name for name in table.origin.headers if _QUERY.fullmatch(plain(name))]
    if not queries or table.groups:
        return table
    unused = f"The column {quoted(queries[0])} was not used."
    if not source.assumes("pooled") and _holds_rankings(replace(source, by=queries[0])):
        source.ask(
            unused,
            "Does each query have its own ranking?",
            choice("Measure each query, and give MAP", by=queries[0]),
            stands=("pooled", "All the rows are one ranking"),
        )
    return table.noting(f"{unused} All the rows are one ranking.")


def _holds_rankings(by_query: Source) -> bool:
    """A column such as question_id may only number the rows. Standard input is read only once."""
    if by_query.file == "-":
        return True
    try:
        groups = read_table(by_query, True).groups
    except InputQuestion:
        return True
    except InputError:  # so the column cannot give the groups
        return False
    return groups is not None and 1 < len(groups.values) < len(groups.codes)


def _split(analysis: Sweep, column: ClassColumn) -> Sweep:
    if weights := analysis.trace.weights:
        each = zip(column.values, rows_of_groups(column.codes, len(column.values)))
        if weightless := [name for name, rows in each if not weights.take(rows).total()]:
            name = quoted(weightless[0])
            raise InputError(f"Every weight in the group {name} is 0. Leave its rows out.")
    are_queries = bool(_QUERY.fullmatch(plain(column.header)))
    return replace(analysis, are_queries=are_queries).split(column.values, column.codes)


def sweep_each_class(options: Options) -> ClassSweeps:
    one_of(options.average, option("average"), AREA_AVERAGES)
    for_one = ("positive", "beta", "costs", "min_recall", "min_precision", "steps")
    reason = f"{option('average', options.average)} takes each class in turn"
    options.refuse((*for_one, "confidence", "top"), reason)
    if options.source.by is not None:
        raise does_not_apply("by", reason)
    if options.at_thresholds:
        raise does_not_apply("threshold", reason)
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
        table = table.noting(f"Left out {listed(absent)}, which no row has as its actual class.")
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


def _of_rankings(options: Options, story: Origin | None) -> Sweep | Rankings:
    for_scores = ("positive", "beta", "costs", "min_recall", "min_precision")
    reason = f"{option('ranking')} has no scores to choose a threshold among"
    options.refuse((*for_scores, "inclusive", "confidence"), reason)
    if options.at_thresholds:
        raise does_not_apply("threshold", reason)
    origin = story or Origin()
    sweeps = {}
    for at, (table, unranked) in enumerate(read_rankings(options.source, origin), 1):
        each = sweep_of(table, 1, options)
        sweeps[str(at)] = replace(each, trace=replace(each.trace, unranked=unranked), ranked=True)
    if len(sweeps) == 1:
        asked_for(options.steps, len(sweeps["1"].table))
        return sweeps["1"]
    if options.source.relevant is None:
        text = f"Took each ranking to hold every relevant item. If not, give {option('relevant')}."
        origin = origin.noting(Note(text))
    size = sum(len(each.table) for each in sweeps.values())
    return Rankings(options=options, origin=origin, size=size, groups=sweeps)
