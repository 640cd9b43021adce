"""The multiclass walkthrough: the rows, each class against the rest, then the averages."""

from collections.abc import Iterator
from dataclasses import replace

from tracer.errors import several
from tracer.explain import rows
from tracer.explain.blocks import (
    Block,
    Document,
    Grid,
    Heading,
    Panel,
    Paragraph,
    Step,
)
from tracer.explain.figures import running_chart, sample_points, two_by_two
from tracer.explain.multiclass import averages
from tracer.explain.multiclass.remarks import remarks
from tracer.explain.multiclass.steps import (
    changes,
    confusions,
    has_grid,
    narrated,
    outcome,
    row_steps,
    square,
)
from tracer.explain.words import (
    Sentence,
    Sides,
    Words,
    capital,
    is_are,
    joined,
    name,
    noun,
    say,
    series,
)
from tracer.explain.working import ONE_CLASS, STAR, convention_fact, metric_working, tally, working
from tracer.measure.analysis import Multiclass
from tracer.measure.averages import FEW, support
from tracer.read.columns import Codes

_WORKED = 3  # classes that are worked in full when there are many


def multiclass_document(analysis: Multiclass) -> Document:
    table = analysis.table
    facts: list[Words] = [
        several(len(table), "row"),
        several(len(analysis.listed), "class", "classes") + ", each positive in turn",
        *rows.cut_facts(analysis.cut),
        convention_fact(analysis.settings.convention),
    ]
    title = rows.title(table, "Every class and the three averages")
    blocks, player = _blocks(analysis), _player(analysis)
    recap = rows.matches(table, analysis.selection, lambda at: outcome(analysis, at), "adds")
    return Document(
        title, facts, blocks, table.origin.story, player, (), recap, rows.cautions(table)
    )


def _goal(analysis: Multiclass) -> Sentence:
    return say(
        "The {} {}{} {}. Each class takes a turn as the positive one, with its own TP, FP and FN. "
        "Then we average. For one class alone, use `--positive`.",
        "classes" if len(analysis.names) > 1 else "class",
        "to report on " if analysis.left_out else "",
        is_are(len(analysis.names)),
        series([*map(name, analysis.names)], FEW),
    )


def _blocks(analysis: Multiclass) -> Iterator[Block]:
    table, worked = analysis.table, analysis.worked
    yield Heading("The input and the goal")
    yield Paragraph(_goal(analysis))
    yield from rows.input_lists(table)
    yield Heading("Count the rows")
    yield from rows.what_is_shown(analysis.selection, "row")
    yield row_steps(analysis)
    yield Paragraph(
        f"The invariant holds for every class: {rows.where_recounted(analysis.selection)}, a "
        "separate recount gave the same counts."
    )
    yield Heading("The confusion matrix")
    yield Paragraph(_matrix_text(analysis))
    yield from _matrix(analysis)

    yield Heading("Each class against the rest")
    if len(analysis.listed) > FEW:
        more = len(analysis.listed) - _WORKED
        text = (
            f"Only the {_WORKED} with the lowest F1 are worked here; {more:,} more go the same way."
        )
        yield Paragraph(text, "quiet")
    for step in _class_steps(analysis):
        yield from (Heading(step.title, 2), Paragraph(step.lead), *step.body)

    for kind in analysis.kinds if worked else ():
        yield Heading(averages.TITLES[kind])
        yield Paragraph(averages.idea(analysis, kind))
        yield from averages.workings(analysis, kind, worked)
        yield from averages.guards(analysis, kind, worked)
    yield Heading("The whole matrix in one number")
    yield from _overall(analysis)

    yield Heading("The report", anchor="results")
    yield from _report(analysis)
    yield Paragraph(averages.report_text(analysis), "quiet")
    yield from (Paragraph(remark, "remark") for remark in remarks(analysis))


def _matrix_text(analysis: Multiclass) -> str:
    right, total = int(analysis.trace.tallies[0].sum()), len(analysis.table)
    text = f"The model got {right:,} of {several(total, 'row')} right. "
    if has_grid(analysis):
        return (
            text + "Each row of the matrix is a true class, and the diagonal holds the right rows."
        )
    text += f"A grid of {len(analysis.table.classes):,} classes is too large to read"
    if right == total:
        return text + ", and it has nothing off the diagonal."
    covered = sum(count for _, _, count in analysis.trace.confusions)
    return text + f". The commonest confusions cover {covered:,} of the {total - right:,} wrong."


def _matrix(analysis: Multiclass) -> list[Block]:
    if has_grid(analysis):
        return [square(analysis, analysis.trace.grid(0, len(analysis.table)))]
    return [confusions(analysis)] if analysis.trace.confusions else []


def _class_steps(analysis: Multiclass) -> Iterator[Step]:
    grid = analysis.trace.grid(0, len(analysis.table)) if has_grid(analysis) else None
    for place, at in enumerate(averages.weakest(analysis, _WORKED)):
        sides, counts = Sides.of(analysis.names[at]), analysis.counts[at]
        how = sides.say(
            "The rest of the row for {pos} is its FN; the rest of its column is its FP."
        )
        lead = joined(
            [
                how if grid is not None and not place else "",
                f"{tally(counts)}. Its support, TP + FN, is {support(counts):,}.",
            ]
        )
        figure = (
            two_by_two(counts, sides)
            if grid is None
            else square(analysis, grid, analysis.listed[at])
        )
        sums = [
            metric_working(metric, analysis.per_class[metric.key][at], sides)
            for metric in analysis.worked or analysis.metrics
        ]
        body = [Panel("The matrix", [figure], 6), Panel("The working", sums, 6)]
        yield Step("Each class", capital(sides.say("{pos} against the rest")), lead, body)


def _overall(analysis: Multiclass) -> list[Block]:
    """Accuracy, balanced accuracy and MCC, which use every row whatever --classes says."""
    results, counts = analysis.results, analysis.trace.counts
    only = [
        noun(c) for c, each in zip(analysis.table.classes, counts) if each.fp and not support(each)
    ]
    left_out = say("It leaves out {}, which no row really is.", series(only)) if only else ""
    return [
        working("accuracy", results["accuracy"]),
        Paragraph(
            joined(["Balanced accuracy is the plain mean of the classes' recalls.", left_out])
        ),
        working("balanced accuracy", results["balanced_accuracy"]),
        Paragraph(
            "MCC, the Matthews correlation coefficient, is +1 when perfect and 0 at chance. Here t "
            "and p are each class's true and predicted totals."
        ),
        working("MCC", results["mcc"], ONE_CLASS),
    ]


def _report(analysis: Multiclass) -> list[Block]:
    guarded = any(part.guarded for parts in analysis.per_class.values() for part in parts)
    return [averages.report(analysis), *([Paragraph(STAR, "quiet")] if guarded else [])]


def _player(analysis: Multiclass) -> Iterator[Step]:
    yield from _counting(analysis)
    totals = Panel("Each class", [_tallies(analysis, analysis.trace.tallies)], 6)
    stage = [
        Panel("The matrix" if has_grid(analysis) else "Confusions", _matrix(analysis), 6),
        totals,
    ]
    yield Step("Count", "The counts are complete", _matrix_text(analysis), stage)
    yield from _class_steps(analysis)
    worked = analysis.worked
    for kind in analysis.kinds if worked else ():
        plot = averages.bars(analysis, kind, worked[0])
        sums = [
            *averages.workings(analysis, kind, worked),
            *averages.guards(analysis, kind, worked),
        ]
        stage = [Panel("The votes", [plot], 5), Panel("The working", sums, 7)]
        yield Step("Average", averages.TITLES[kind], averages.idea(analysis, kind), stage)
    notes = [Paragraph(remark, "remark") for remark in remarks(analysis)]
    stage = [Panel("The report", _report(analysis), 6)]
    if notes:
        stage.append(Panel("Remarks", notes, 6))
    yield Step("Report", "The report", averages.report_text(analysis), stage)


def _tallies(analysis: Multiclass, tallies: Codes) -> Grid:
    lines: list[list[Words]] = [
        [name(analysis.names[at]), *tallies[:, analysis.listed[at]].tolist()]
        for at in averages.weakest(analysis, 10)
    ]
    heading = "class" if len(lines) == len(analysis.listed) else "weakest classes"
    return Grid("The counts of each class", [heading, "TP", "FP", "FN"], lines, "lrrr")


def _counting(analysis: Multiclass) -> Iterator[Step]:
    table, trace, indices = analysis.table, analysis.trace, list(analysis.selection)
    points = sample_points(len(table), indices)
    right = [int(step.tallies[0].sum()) / (step.at + 1) for step in trace.steps(points)]
    plot = running_chart("Accuracy after each row", "index", points, {"accuracy": right}, indices)
    chart = Panel("After each row", [plot], 3 if has_grid(analysis) else 12)
    grid, done = trace.grid(0, 0) if has_grid(analysis) else None, 0

    def stage(at: int, change: Block, lit: tuple[int, int] | None = None) -> list[Panel]:
        window = rows.on_stage(table, at, done, lambda row: outcome(analysis, row), "adds")
        counts = Panel("What changes", [change], 3)
        if grid is None:
            return [replace(counts, width=5), Panel("The rows", [window], 7), chart]
        matrix = Panel("The matrix", [square(analysis, grid, lit=lit)], 6)
        return [matrix, Panel("The rows", [window], 6), counts, chart]

    note = rows.coverage(analysis.selection, "row")
    start = stage(0, Paragraph("No row has been read, so every count is 0.", "quiet"))
    yield Step("Count", "Start with every count at 0", joined([_goal(analysis), note]), start)
    for step, told in narrated(analysis):
        grid = None if grid is None else grid + trace.grid(done, step.at + 1)
        done = step.at + 1
        lit = step.label, step.prediction
        yield replace(
            told,
            body=[*rows.carried(table, step.at), *stage(step.at, changes(analysis, step), lit)],
        )
