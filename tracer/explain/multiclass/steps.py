"""The row steps of a multiclass walkthrough, and the K by K matrix."""

from collections.abc import Iterator
from functools import partial

from tracer.count.classes import ClassStep
from tracer.explain import rows
from tracer.explain.blocks import Block, Cell, Grid, Matrix, Step, Steps
from tracer.explain.words import Words, joined, name, noun, say
from tracer.measure.analysis import Multiclass
from tracer.measure.averages import FEW
from tracer.read.columns import Codes


def has_grid(analysis: Multiclass) -> bool:
    return len(analysis.table.classes) <= FEW


def outcome(analysis: Multiclass, at: int) -> str:
    return "TP" if analysis.trace.labels[at] == analysis.trace.predictions[at] else "FP + FN"


def changes(analysis: Multiclass, step: ClassStep) -> Grid:
    """The counts of the one or two classes that this row changes."""
    wrong = step.label != step.prediction
    changed = {step.prediction: 1, step.label: 2} if wrong else {step.label: 0}
    lines: list[list[Words]] = []
    for code, place in changed.items():
        counts = enumerate(step.counts(code))
        cells = [f"{n - 1:,} -> {n:,}" if at == place else f"{n:,}" for at, n in counts]
        lines.append([name(analysis.table.classes[code]), *cells[:3]])
    return Grid("The counts that change", ["class", "TP", "FP", "FN"], lines, "lrrr")


def narrated(analysis: Multiclass) -> Iterator[tuple[ClassStep, Step]]:
    table = analysis.table
    seen: set[bool] = set()
    for gap, step in rows.with_gaps(analysis.trace.steps(analysis.selection), "row"):
        label, prediction = noun(table.classes[step.label]), noun(table.classes[step.prediction])
        wrong = step.label != step.prediction
        if wrong:
            title = f"Count index {step.at} as one FP and one FN"
            text = "It is {a}, but the model said {b}: a false alarm for {b} and a miss for {a}."
            first = "Every wrong row is counted twice, once on each side."
        else:
            title = f"Count index {step.at} as one TP"
            text = "It is {a} and the model said {b}: a TP for {a}."
            first = "For every other class it is a TN."
        lead = joined(
            [
                gap,
                rows.comparison(table, analysis.cut, step.at),
                say(text, a=label, b=prediction),
                "" if wrong in seen else first,
            ]
        )
        row = rows.with_outcomes("This row", table, [step.at], partial(outcome, analysis), "adds")
        body = [row, changes(analysis, step)]
        yield step, Step("Count", title, lead, body, error=wrong)
        seen.add(wrong)


def row_steps(analysis: Multiclass) -> Steps:
    def line(step: ClassStep) -> list[Words]:
        pooled = step.tallies.sum(axis=1).tolist()
        return [*rows.row_cells(analysis.table, step.at), outcome(analysis, step.at), *pooled]

    head, align = rows.row_head(analysis.table)
    return Steps(
        (step for _, step in narrated(analysis)),
        Grid(
            "The trace, with the counts of all classes pooled after each row",
            [*head, "adds", "all TP", "all FP", "all FN"],
            map(line, analysis.trace.steps(analysis.selection)),
            align + "lrrr",
        ),
    )


def square(
    analysis: Multiclass, grid: Codes, cross: int | None = None, lit: tuple[int, int] | None = None
) -> Matrix:
    """The K by K matrix, with one class's cross marked or one cell lit."""
    others = [code for code in range(len(grid)) if code not in analysis.listed]
    order = analysis.listed + others

    def cell(label: int, prediction: int) -> Cell:
        count = int(grid[label, prediction])
        if cross is None:
            state = "right" if label == prediction else "wrong" if count else "zero"
            return Cell(count, state=f"{state} lit" if (label, prediction) == lit else state)
        tag = (("", "FP"), ("FN", "TP"))[label == cross][prediction == cross]
        return Cell(count, tag, state="" if tag else "outside")

    names = [name(analysis.table.classes[code]) for code in order]
    return Matrix(names, names, [[cell(a, b) for b in order] for a in order], compact=True)


def confusions(analysis: Multiclass) -> Block:
    classes = analysis.table.classes
    lines: list[list[Words]] = [
        [name(classes[label]), name(classes[prediction]), count]
        for label, prediction, count in analysis.trace.confusions
    ]
    return Grid("The commonest confusions", ["really is", "was called", "rows"], lines, "llr")
