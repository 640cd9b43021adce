"""The sections after the counting: each class, the averages on one grid, and the report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tracer.explain.blocks import Block, Grid, Paragraph
from tracer.explain.section import Section, as_results, slot
from tracer.explain.weakest import which_are_listed
from tracer.explain.words import Sides, Words, joined, name, styled
from tracer.explain.working import metric_working, shown, starred, working
from tracer.kinds.classes.matrix import weakest
from tracer.kinds.classes.report import average_line, class_lines, report
from tracer.kinds.sets.analysis import Sets
from tracer.measure.beyond_cells import EXACT_MATCH, HAMMING_LOSS
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.registry import F1
from tracer.measure.results import Convention
from tracer.measure.rounding import decimal
from tracer.phrases import several

_ROWS, _LABELS = 8, 6  # that the grid has room for
SAMPLES = "Work out each row's own value from its two sets. Then take the mean of the rows."
_NO_TN = "There is no TN, because the spans that are not entities are not counted."
_BY_WEIGHT = "Each row counts by its weight. Rows with the same counts add their weights."


def each_class(analysis: Sets) -> Section:
    places, (what, many) = weakest(analysis), analysis.nouns
    cells = 3 if analysis.are_entities else 4
    values = class_lines(analysis, places, doors=True)
    lines = [
        [line[0], *analysis.counts[at][:cells], *line[1:-1]] for at, line in zip(places, values)
    ]
    head = [what, *("TP", "FP", "FN", "TN")[:cells], *(m.name for m in analysis.worked)]
    lead = joined(
        [
            f"Count each {what} by itself, and divide its own counts.",
            _NO_TN if analysis.are_entities else "",
            which_are_listed(len(analysis.names), many, "the lowest F1"),
        ]
    )
    table = Grid(f"Each {what}", head, lines, cards=True)
    star = starred(analysis.per_class[m.key][at] for m in analysis.worked for at in places)
    return Section("matrix", "Count", f"The counts of each {what}", lead, blocks=[table, *star])


def one_grid(analysis: Sets) -> Section:
    """Rows by labels, with each row's value at its end and each label's at its foot."""
    metric = F1 if F1 in analysis.worked else analysis.worked[0]
    rows = range(min(analysis.members.rows, _ROWS))
    cells = [{each.code: each.cell for each in analysis.members.of_row(at)} for at in rows]
    used = sorted(range(len(analysis.names)), key=lambda code: -sum(code in row for row in cells))
    labels = sorted(used[:_LABELS])
    more_labels = ["..."] if len(used) > _LABELS else []
    lines: list[list[Words]] = [
        [
            str(at),
            *(cells[at].get(code, "-") for code in labels),
            *more_labels,
            shown(analysis.of_row(metric, at)),
        ]
        for at in rows
    ]
    if analysis.members.rows > _ROWS:
        lines.append(["...", *[""] * len(lines[0][1:])])
    foot = [shown(analysis.per_class[metric.key][code]) for code in labels]
    lines.append([styled(f"label's {metric.name}", "strong"), *foot, *more_labels, ""])
    head: list[Words] = [
        "index",
        *(name(analysis.names[code]) for code in labels),
        *more_labels,
        f"row's {metric.name}",
    ]
    value = {kind: shown(results[metric.key]) for kind, results in analysis.averages.items()}
    lead = (
        f"Macro averages the columns, and gives {value['macro']}. Samples averages the rows, and "
        f"gives {value['samples']}. Micro adds up all the cells first, and gives {value['micro']}."
    )
    grid = Grid("Rows by labels", head, lines)
    weights = " Each cell counts by the weight of its row." if analysis.weighted else ""
    key = Paragraph(f"A dash is a TN: the label is neither actual nor predicted.{weights}", "quiet")
    return Section(
        "working",
        "Average",
        f"One grid, and three ways to average {metric.name}",
        lead,
        blocks=[grid, key],
        scenery=[replace(slot("", 12), main=True)],
    )


def samples_working(analysis: Sets, metrics: Sequence[Metric]) -> Iterator[Block]:
    results, convention = analysis.averages["samples"], analysis.options.zero_division
    if analysis.weighted:
        yield Paragraph(_BY_WEIGHT)
    yield from (working(f"samples {m.name}", results[m.key], "no row has a value") for m in metrics)
    tp, fp, fn = analysis.members.by_row
    for metric in (each for each in metrics if results[each.key].guarded):
        size = metric.populations[0].size.evaluate({"TP": tp, "FP": fp, "FN": fn}, floats=True)
        empty = np.flatnonzero(size == 0)
        lacks = {"FP": "nothing predicted", "FN": "no actual label"}
        one_side = [why for cell, why in lacks.items() if cell in metric.reads]
        why = one_side[0] if len(one_side) == 1 else "two empty sets"
        effect = "is left out" if convention is Convention.NAN else f"counts as {convention.value}*"
        yield Paragraph(
            f"{metric.title} is 0/0 in {several(len(empty), 'row')} with {why}. The first is at "
            f"index {empty[0]}. Such a row {effect}.",
            "guard",
        )


def samples_section(analysis: Sets) -> Section:
    keys = [Key(metric.key, "samples").door for metric in analysis.worked]
    blocks = [*samples_working(analysis, analysis.worked)]
    title = "Samples average: every row counts " + ("by weight" if analysis.weighted else "equally")
    return Section("working", "Average", title, SAMPLES, blocks=blocks, works=keys)


def whole_working(analysis: Sets, metric: Metric) -> list[Block]:
    weights = " Each row counts by its weight, so a number of rows is a sum of weights."
    return [
        Paragraph(metric.question + (weights if analysis.weighted else "")),
        metric_working(metric, analysis.results[metric.key], Sides()),
    ]


def accuracy_section(analysis: Sets) -> Section:
    match, loss = (analysis.results[metric.key] for metric in (EXACT_MATCH, HAMMING_LOSS))
    lead = (
        f"With sets, accuracy has two meanings. scikit-learn means exact match, here "
        f"{shown(match)}. Others mean 1 minus Hamming loss, here {decimal(1 - (loss.exact or 0))}. "
        "Say which you use."
    )
    blocks = [block for metric in analysis.whole for block in whole_working(analysis, metric)]
    keys = [metric.key for metric in analysis.whole]
    return Section(
        "working", "Average", "Exact match and Hamming loss", lead, blocks=blocks, works=keys
    )


def tokens_section(analysis: Sets) -> Section:
    metric = F1 if F1 in analysis.worked else analysis.worked[0]
    lines: list[list[Words]] = [
        [
            f"{kind} {metric.name}",
            shown(analysis.averages[kind][metric.key]),
            *map(shown, analysis.by_token(kind, metric).values()),
        ]
        for kind in analysis.kinds
    ]
    lead = (
        "Counting tokens gives credit for part of an entity, and gives a long entity more weight. "
        "Counting entities gives credit only for a whole one. Report the value by entity."
    )
    head = ["average", "by entity", "by token", "by token, without O"]
    table = Grid("Entities and tokens", head, lines)
    how = (
        "By token, every tag is a class, even O. In the last column, O is left out, and B and I "
        "of one type are one class."
    )
    return Section(
        "working", "Average", "Entities, not tokens", lead, blocks=[table, Paragraph(how, "quiet")]
    )


def report_section(analysis: Sets) -> Section:
    keys, (what, many) = [metric.key for metric in analysis.worked], analysis.nouns
    feet = [average_line(analysis, kind) for kind in analysis.averages]
    blocks = report(analysis, feet, what, many)
    blocks += starred(
        each.result for each in analysis.statistics.values() if each.metric.key in keys
    )
    return as_results(blocks)
