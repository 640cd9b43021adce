"""The sweep's walkthrough and its player."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracer.errors import several
from tracer.explain import rows
from tracer.explain.blocks import Block, Document, Heading, Panel, Paragraph, Step
from tracer.explain.figures import two_by_two
from tracer.explain.sweep.figures import curves, strip
from tracer.explain.sweep.results import area_parts, choice_part, results_table, trade_off
from tracer.explain.sweep.steps import RATES, narrated, slices, threshold_steps
from tracer.explain.words import Sentence, joined, name, say
from tracer.explain.working import STAR, convention_fact, rates, sides_of
from tracer.measure.analysis import Sweep

_OWN_DATA = "A threshold chosen on these rows flatters them, so check it on fresh rows."


def sweep_document(analysis: Sweep) -> Document:
    table, trace = analysis.table, analysis.trace
    facts = [
        say("{}, {}", several(len(table), "row"), several(len(trace.thresholds), "distinct score")),
        say("positive class: {}", name(analysis.positive)),
        say(f"positive when score {'>=' if trace.inclusive else '>'} threshold"),
        say(convention_fact(analysis.settings.convention)),
    ]
    title = rows.title(table, "From scores to curves")
    blocks, player = _blocks(analysis), _player(analysis)
    return Document(title, facts, blocks, table.origin.story, player, cautions=rows.cautions(table))


def _goal(analysis: Sweep) -> Sentence:
    last = (
        " The curves end with one more point, below every score, where every row is positive. "
        "The areas include it."
    )
    return sides_of(analysis).say(
        "A higher score means more likely {pos}. We start above every score, then lower the "
        "threshold to each one in turn. Every stop gives one point on each curve.{}",
        "" if analysis.trace.inclusive else last,
    )


def _blocks(analysis: Sweep) -> Iterator[Block]:
    this, flag = (
        ("positive", "exclusive") if analysis.trace.inclusive else ("negative", "inclusive")
    )
    yield Heading("The input and the goal")
    yield Paragraph(joined([_goal(analysis), rows.negatives(analysis.table, analysis.positive)]))
    yield from rows.input_lists(analysis.table, predictions=False)
    yield Paragraph(
        f"A score exactly on the threshold counts as {this}. `--{flag}` moves each point to the "
        "neighbouring threshold, and changes neither area.",
        "quiet",
    )
    yield Heading("Lower the threshold")
    yield from rows.what_is_shown(analysis.selection, "threshold")
    yield threshold_steps(analysis)
    if len(analysis.selection):
        yield Paragraph(
            "At every step shown, a recount of the rows that pass gave the same counts."
        )
    if plots := curves(analysis):
        yield Heading("The curves")
        yield from (Panel(plot.title, [plot], 6) for plot in plots)
    for title, idea, sums in area_parts(analysis):
        yield from (Heading(title), Paragraph(idea), *sums)
    if analysis.trace.positives:
        yield from (Heading("The trade-off"), Paragraph(trade_off(analysis)))
    yield Heading("Choose a threshold")
    for title, idea, sums in (choice_part(analysis, choice) for choice in analysis.choices):
        yield from (Heading(title, 2), Paragraph(idea), *sums)
    yield Heading("Results", anchor="results")
    yield results_table(analysis)
    yield Paragraph(STAR if analysis.results["average_precision"].guarded else _OWN_DATA, "quiet")


def _player(analysis: Sweep) -> Iterator[Step]:
    trace, sides = analysis.trace, sides_of(analysis)
    shown = [at + trace.inclusive for at in analysis.selection]
    parts = area_parts(analysis)
    points = [0, *shown, *[None] * len(parts), *(choice.point for choice in analysis.choices)]
    scores = Panel("The scores: drag the threshold", [strip(analysis, points, len(shown) + 1)], 7)
    plots = [Panel(plot.title, [plot], 4) for plot in curves(analysis, shown)]
    uncut = Panel("The scores", [strip(analysis, [], 0)], 12 - 4 * len(plots))

    def stage(point: int, sums: Sequence[Block], lit: Sequence[str] = ()) -> list[Panel]:
        matrix = Panel("The matrix", [two_by_two(trace.counts(point), sides, lit=lit)], 4)
        return [scores, Panel("At this threshold", sums, 5), matrix, *plots]

    note = rows.coverage(analysis.selection, "threshold")
    phase, start = "Lower the threshold", stage(0, rates(analysis, RATES, trace.counts(0), skip=2))
    yield Step(phase, "Start above every score", joined([_goal(analysis), note]), start)
    for step, told in narrated(analysis):
        lit = [cell for cell, now, was in zip(("TP", "FP"), step.after, step.before) if now > was]
        sums = rates(analysis, RATES, step.after, skip=2) + slices(analysis, step)
        yield replace(told, body=stage(step.point, sums, lit))
    for title, idea, blocks in parts:
        yield Step(
            "Add up the areas", title, idea, [Panel("The working", blocks, 12), uncut, *plots]
        )
    for choice in analysis.choices:
        title, idea, blocks = choice_part(analysis, choice)
        body = [uncut, *plots] if choice.point is None else stage(choice.point, blocks)
        yield Step("Choose a threshold", title, idea, body)
    results = Panel("Results", [results_table(analysis)], 12)
    lead = trade_off(analysis) if trace.positives else STAR
    yield Step("Results", "Results", lead, [results, uncut, *plots])
