"""The binary walkthrough as the player's steps: count, choose, guard, divide, combine."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from tracer.count.cells import CELLS, Counts
from tracer.count.rows import RowTrace
from tracer.count.selection import NARRATED
from tracer.errors import several
from tracer.explain import rows
from tracer.explain.binary.results import harmonic, headline, matrix_text, remarks, results_table
from tracer.explain.binary.steps import mask, narrated, so_far
from tracer.explain.blocks import Block, Code, Facts, Panel, Paragraph, Step, Working
from tracer.explain.figures import running_chart, sample_points, two_by_two
from tracer.explain.words import capital, joined, literal, say
from tracer.explain.working import (
    also_called,
    denominator,
    guard,
    metric_code,
    metric_working,
    shown,
    sides_of,
    tally,
)
from tracer.measure.analysis import Binary
from tracer.measure.metrics import F1, PRECISION, RECALL, Metric
from tracer.measure.results import along
from tracer.read.table import Table


def player(analysis: Binary) -> Iterator[Step]:
    table, trace = analysis.table, analysis.trace
    chart = []
    if table and trace:
        chart = [_chart(analysis, trace)]
        yield from _counting(analysis, table, trace, chart)
    totals = Panel("The ratios", so_far(analysis, analysis.counts, 0), 7)
    below = [Panel("The code", [_loop(analysis)], 5), *chart] if chart else []
    stage = [_matrix(analysis), totals, *below]
    yield Step("Count", "The four counts are complete", matrix_text(analysis), stage)

    for metric in analysis.worked:
        yield from _dividing(analysis, metric, chart)
    if F1 in analysis.worked:
        text, working = harmonic(analysis)
        parts = Panel("The working", [*so_far(analysis, analysis.counts), *working], 7)
        stage = [_matrix(analysis, F1.formula.symbols), parts, *below]
        yield Step("Combine", "F1 as the harmonic mean", text, stage)
    notes: list[Block] = [Paragraph(remark, "remark") for remark in remarks(analysis)]
    stage = [
        Panel("The matrix", [*_matrix(analysis).blocks, *notes], 5),
        Panel("Every metric", [results_table(analysis)], 7),
    ]
    yield Step(
        "Combine", "Results", say("{}.", capital(headline(analysis, analysis.worked))), stage
    )


def _tokens(analysis: Binary, done: int | None = None) -> dict[str, list[int]] | None:
    """The indices in each cell, while there are few enough rows to show each as a token."""
    if analysis.trace is None or len(analysis.trace.cells) > NARRATED:
        return None
    cells = analysis.trace.cells[:done]
    return {cell: (cells == code).nonzero()[0].tolist() for code, cell in enumerate(CELLS)}


def _matrix(analysis: Binary, inside: Collection[str] = ()) -> Panel:
    sides = sides_of(analysis)
    matrix = two_by_two(analysis.counts, sides, _tokens(analysis), inside=inside)
    return Panel("The matrix", [matrix], 5)


def _loop(analysis: Binary, cell: str | None = None) -> Code:
    lines = [f"pos = {literal(analysis.positive)}", "for label, prediction in rows:"]
    lines += [f"    {each.lower()} += {mask(each, 'pos')}" for each in CELLS]
    return Code(lines, None if cell is None else 2 + CELLS.index(cell))


def _chart(analysis: Binary, trace: RowTrace) -> Panel:
    indices = list(analysis.selection)
    points = sample_points(len(trace.cells), indices)
    counts = np.array([step.after for step in trace.steps(points)]).T
    series = {metric.name: along(metric, counts).tolist() for metric in (PRECISION, RECALL)}
    plot = running_chart("Precision and recall after each row", "index", points, series, indices)
    return Panel("After each row", [plot], 7)


def _counting(
    analysis: Binary, table: Table, trace: RowTrace, chart: list[Panel]
) -> Iterator[Step]:
    sides = sides_of(analysis)

    def stage(at: int, counts: Counts, cell: str | None, check: str) -> list[Panel]:
        done = sum(counts)
        window = rows.on_stage(table, at, done, trace.cell, "cell")
        matrix = two_by_two(
            counts, sides, _tokens(analysis, done), [cell or ""], newest=at, out_of=len(table)
        )
        return [
            *(rows.carried(table, at) if done else []),
            Panel("The matrix", [matrix], 5),
            Panel("The rows", [window], 4),
            Panel("So far", so_far(analysis, counts), 3),
            Panel("The code", [_loop(analysis, cell), Paragraph(check, "quiet")], 5),
            *chart,
        ]

    lead = sides.say(
        "We read {}, asking two questions of each: is it {pos}, and did the model say so? "
        "The two answers pick one of four cells.",
        several(len(table), "row"),
    )
    note = rows.coverage(analysis.selection, "row")
    if _tokens(analysis):
        note += " Each row will land in its cell as a token that bears its index."
    start = stage(0, Counts(), None, "No row has been read, so every count is 0.")
    yield Step("Count", "Start with four empty cells", joined([lead, note.strip()]), start)
    for step, told in narrated(analysis, table, trace):
        check = f"Invariant holds. Recount to index {step.at}: {tally(step.after)}."
        yield replace(told, body=stage(step.at, step.after, step.cell, check))


def _dividing(analysis: Binary, metric: Metric, chart: list[Panel]) -> Iterator[Step]:
    """Three steps: name the denominator's population, guard it, divide."""
    sides, counts = sides_of(analysis), analysis.counts
    result = analysis.results[metric.key]
    matrix = _matrix(analysis, set().union(*(p.size.symbols for p in metric.populations)))
    codes = iter(metric_code(metric, result, analysis.settings.convention))

    def stage(*blocks: Block) -> list[Panel]:
        code = Panel("The code", [next(codes)], 5 if chart else 12)
        return [matrix, Panel("The working", blocks, 7), code, *chart]

    formula = Working(metric.name, [metric.formula])
    population = ("Denominator", denominator(metric, counts, sides))
    test = (
        "Is it 0?" if len(metric.populations) == 1 else "Is any 0?",
        "Yes: take the guarded branch." if result.empty else "No: go on and divide.",
    )
    yield Step(
        "Choose the denominator",
        f"{metric.title}: choose the denominator",
        joined([sides.say(metric.question), also_called(metric)]),
        stage(formula, Facts([population])),
    )
    yield Step(
        "Guard",
        f"{metric.title}: guard the denominator",
        guard(metric, result, counts, sides),
        stage(formula, Facts([population, test])),
    )
    outcome = f"is undefined, and is reported as {shown(result)}."
    if result.defined:
        outcome = f"is {shown(result)}. {metric.reading}"
    yield Step(
        "Divide",
        f"{metric.title}: {'divide' if result.defined else 'no division'}",
        f"{metric.title} {outcome}",
        stage(metric_working(metric, result, sides), Facts([population, test])),
    )
