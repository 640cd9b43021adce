"""The walkthrough of a ranked list: a step for each rank, and then average precision."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracer.count.thresholds import ThresholdStep
from tracer.explain import coverage, moves
from tracer.explain.blocks import (
    Block,
    Document,
    Facts,
    Grid,
    Panel,
    Paragraph,
    Step,
    Steps,
    Working,
)
from tracer.explain.section import Section, walkthrough
from tracer.explain.sweep import areas
from tracer.explain.sweep.choosing import headline
from tracer.explain.sweep.figures import curves
from tracer.explain.words import Words, is_are, joined, say
from tracer.explain.working import STAR, quotient, shown, working
from tracer.measure.averages import FEW
from tracer.measure.formula import number, symbol, total
from tracer.measure.registry import PRECISION, RECALL
from tracer.measure.results import measure
from tracer.measure.sweep import Sweep
from tracer.phrases import several

PHASE = "Read down the list"


def as_letters(analysis: Sweep) -> str:
    return " ".join("R" if relevant else "N" for relevant in analysis.trace.actual[:200])


def about(analysis: Sweep) -> str:
    trace = analysis.trace
    found = int(trace.positives) - trace.unranked
    lost = several(trace.unranked, "other relevant item")
    rest = (
        f"{lost} {is_are(trace.unranked)} never returned."
        if trace.unranked
        else "No other item is relevant."
    )
    return (
        f"The list has {several(len(trace.actual), 'item')}, best first, and {found:,} of them "
        f"{is_are(found)} relevant. {rest}"
    )


def _at_k(analysis: Sweep, step: ThresholdStep) -> list[Working]:
    k, found = step.at + 1, step.after.tp
    sums = []
    for metric, bottom, size in (
        (PRECISION, "k", k),
        (RECALL, "all relevant", analysis.trace.positives),
    ):
        result = measure(metric, step.after, analysis.options.zero_division)
        forms = (symbol("found") / symbol(bottom), number(found) / number(size))
        sums.append(
            working(f"{metric.name} at {k}", replace(result, forms=forms), "nothing is relevant")
        )
    return sums


def _narrated(analysis: Sweep) -> Iterator[tuple[ThresholdStep, Step]]:
    watched = (PRECISION, RECALL)
    steps = moves.with_gaps(analysis.trace.steps(analysis.selection))
    for moment, (last, skipped, step) in enumerate(steps, 1):
        relevant = step.after.tp > step.before.tp
        seen = last.after if last else analysis.trace.counts(0)
        effect = moves.in_one_step(moves.moves(watched, step.before, step.after), bool(skipped))
        lead: list[Words] = [
            moves.over_a_gap(several(skipped, "rank"), watched, seen, step.before)
            if skipped
            else "",
            say("That makes {} relevant in the first {}: {}.", step.after.tp, step.at + 1, effect),
            "This precision enters the average." if relevant else "",
        ]
        title = f"Rank {step.at + 1} is {'relevant' if relevant else 'not relevant'}"
        yield step, Step(PHASE, title, joined(lead), _at_k(analysis, step), not relevant, moment)


def _line(analysis: Sweep, point: int) -> list[Words]:
    counts = analysis.trace.counts(point)
    results = (
        measure(metric, counts, analysis.options.zero_division) for metric in (PRECISION, RECALL)
    )
    return [
        str(point),
        "R" if analysis.trace.actual[point - 1] else "N",
        counts.tp,
        *(f"{quotient(r)} = {shown(r)}" for r in results),
    ]


def _table(lines: Sequence[Sequence[Words]], current: int | None = None) -> Grid:
    head = ["k", "item", "found", "precision at k", "recall at k"]
    return Grid("Precision and recall at each rank", head, lines, "rlrrr", current)


def average_precision(analysis: Sweep) -> Section:
    trace, result = analysis.trace, analysis.results["average_precision"]
    ranks = trace.actual.nonzero()[0].tolist()
    forms = [symbol("sum of the precisions at the relevant ranks") / symbol("all relevant")]
    if len(ranks) <= FEW:
        terms = [number(found) / (rank + 1) for found, rank in enumerate(ranks, 1)]
        forms.append(total(terms or [0]) / number(trace.positives))
    lead = (
        "Take the precision at each rank that holds a relevant item, and average over all the "
        "relevant items."
    )
    if trace.unranked:
        lead += (
            f" An item that is never returned adds 0, so we divide by {trace.positives:,} and "
            f"not by {len(ranks):,}."
        )
    sums = [
        working("average precision", replace(result, forms=tuple(forms)), "nothing is relevant")
    ]
    return Section("working", "Average", "Average precision", lead, sums)


def sections(analysis: Sweep) -> Iterator[Section]:
    trace, selection = analysis.trace, analysis.selection
    narrated = [at + 1 for at in selection] if analysis.options.shows("thresholds") else []
    plots = [
        Panel(plot.title, [plot], 4) for plot in curves(analysis, narrated) if plot.name == "pr"
    ]

    def beside(blocks: Sequence[Block]) -> list[Panel]:
        return [Panel("", blocks, 8), *plots]

    def steps() -> Iterator[Step]:
        for step, told in _narrated(analysis):
            first = max(1, step.point - 5)
            window = _table(
                [_line(analysis, k) for k in range(first, step.point + 1)], step.point - first
            )
            yield replace(told, body=[Panel("The list so far", [window, *told.body], 8), *plots])

    goal = "We read down it, and at each rank k take the first k items as the answer."
    letters = as_letters(analysis) + " and so on" * (len(trace.actual) > 200)
    yield Section(
        "input",
        PHASE,
        "The input and the goal",
        f"{about(analysis)} {goal}",
        [Facts([("ranking", letters)])],
        beside,
        0,
    )
    table = _table([_line(analysis, at + 1) for at in selection])
    blocks: list[Block] = [
        *coverage.what_is_shown(selection, "rank"),
        Steps((told for _, told in _narrated(analysis)), table),
    ]
    yield Section("thresholds", PHASE, PHASE, "", blocks, steps=steps())
    if whole := [Panel(plot.title, [plot], 6) for plot in curves(analysis)]:
        lead = (
            "Recall can only grow down the list. Precision drops at each item that is not "
            "relevant, unless it is 0."
        )
        yield Section("curves", "Average", "The curves", lead, whole, lambda _: whole)
    yield replace(average_precision(analysis), stage=beside)
    if trace.unranked:
        why = (
            "It compares every relevant item with every other item, and those never returned "
            "have no rank."
        )
        yield Section("working", "Average", "ROC AUC is not determined", why, stage=lambda _: plots)
    else:
        yield replace(areas.roc_as_pairs(analysis), phase="Average", stage=beside)
    last, result = len(trace.actual), analysis.results["average_precision"]
    final = {
        f"{m.name} at {last}": measure(m, trace.counts(last), analysis.options.zero_division)
        for m in (PRECISION, RECALL)
    }
    lines = [[name, shown(each)] for name, each in {**final, "average precision": result}.items()]
    summary: list[Block] = [
        Grid("Results", ["result", "value"], lines, "lr"),
        *[Paragraph(STAR, "quiet")] * result.guarded,
    ]
    yield Section(
        "results",
        "Results",
        "Results",
        "",
        summary,
        steps=[Step("Results", "Results", headline(analysis), beside(summary))],
    )


def facts(analysis: Sweep) -> list[Words]:
    return [several(len(analysis.table), "rank"), f"{analysis.trace.positives:,} relevant in all"]


def document(analysis: Sweep) -> Document:
    length = len(analysis.selection) if analysis.options.shows("thresholds") else 0
    title = "A ranking, item by item"
    return walkthrough(
        analysis.options,
        analysis.origin,
        title,
        facts(analysis),
        sections(analysis),
        headline(analysis),
        length,
    )
