"""The binary walkthrough, as it is read from top to bottom."""

from collections.abc import Iterable, Iterator

from tracer.count.cells import recount
from tracer.errors import several
from tracer.explain import rows
from tracer.explain.binary.close import close
from tracer.explain.binary.player import player
from tracer.explain.binary.results import harmonic, matrix_text, remarks, results_table
from tracer.explain.binary.steps import row_steps, so_far
from tracer.explain.blocks import Block, Document, Heading, Paragraph
from tracer.explain.figures import two_by_two
from tracer.explain.words import Words, joined, name, say, series
from tracer.explain.working import STAR, convention_fact, metric_section, sides_of, tally
from tracer.measure.analysis import Binary
from tracer.measure.metrics import F1


def binary_document(analysis: Binary) -> Document:
    table, trace = analysis.table, analysis.trace
    facts: list[Words] = [
        several(sum(analysis.counts), "row"),
        say("positive class: {}", name(analysis.positive)),
        *rows.cut_facts(analysis.cut),
        convention_fact(analysis.settings.convention),
    ]
    recap: Iterable[Block] = ()
    if table and trace:
        recap = rows.matches(table, analysis.selection, trace.cell, "cell")
    return Document(
        rows.title(table, "Precision and recall, step by step"),
        facts,
        _blocks(analysis),
        table.origin.story if table else "",
        player(analysis),
        close(analysis),
        recap,
        rows.cautions(table),
    )


def _blocks(analysis: Binary) -> Iterator[Block]:
    table, trace, counts = analysis.table, analysis.trace, analysis.counts
    sides = sides_of(analysis)
    worked = analysis.worked
    goal = series([metric.name for metric in worked], 12)
    yield Heading("The input and the goal")
    if table and trace:
        what = sides.say(
            "Each row has a label, which is the truth, and the model's prediction. The positive "
            "class is {pos}; anything else is negative."
        )
        how = say("We sort the rows into four cells, then divide the counts to get {}.", goal)
        yield Paragraph(joined([what, rows.negatives(table, analysis.positive), how]))
        yield from rows.input_lists(table, predictions=analysis.cut is None)
        yield Heading("Count the rows")
        yield from rows.what_is_shown(analysis.selection, "row")
        yield row_steps(analysis, table, trace)
        yield Paragraph(
            f"The invariant holds: {rows.where_recounted(analysis.selection)}, a separate "
            f"recount with the four masks gave the same counts. It ends at {tally(counts)}."
        )
        yield from _ties(analysis)
    else:
        text = "The rows are already counted: {}. We divide these counts to get {}."
        yield Paragraph(say(text, tally(counts), goal))

    yield Heading("The confusion matrix")
    yield two_by_two(counts, sides)
    yield Paragraph(matrix_text(analysis))
    yield Paragraph(
        "The truth is in rows and the positive class comes first. For labels 0 and 1, "
        "scikit-learn prints `[[TN, FP], [FN, TP]]` instead.",
        "quiet",
    )
    for metric in worked:
        yield from metric_section(metric, analysis.results[metric.key], counts, sides)
        if metric is F1:
            text, working = harmonic(analysis)
            yield Paragraph(text)
            yield from working

    yield Heading("Results", anchor="results")
    yield results_table(analysis)
    if any(result.guarded for result in analysis.results.values()):
        yield Paragraph(STAR, "quiet")
    yield from (Paragraph(remark, "remark") for remark in remarks(analysis))
    if len(worked) < len(analysis.metrics):
        yield Paragraph("`--metrics all` works every one of these in full.", "quiet")


def _ties(analysis: Binary) -> Iterator[Block]:
    """The rows exactly on the threshold, and what the other rule would give."""
    ties, trace, cut = analysis.ties, analysis.trace, analysis.cut
    if ties is None or trace is None or cut is None or not ties.any():
        return
    other = recount(trace.labels == trace.positive, (trace.predictions == trace.positive) ^ ties)
    precision, recall = (each.result or "undefined" for each in so_far(analysis, other))
    results = f"precision would be {precision} and recall {recall}"
    where = ties.nonzero()[0][:50].tolist()
    yield Paragraph(rows.on_threshold(int(ties.sum()), where, cut.inclusive, results), "remark")
