"""The row steps of a binary walkthrough."""

from collections.abc import Iterator

from tracer.count.cells import CELLS, Counts
from tracer.count.rows import RowStep, RowTrace
from tracer.explain import rows
from tracer.explain.blocks import Block, Facts, Grid, Step, Steps, Working
from tracer.explain.figures import CELL_NAMES
from tracer.explain.words import Sentence, Words, joined, literal, noun, say, styled
from tracer.explain.working import measured, movement, rates, shown, tally
from tracer.measure.analysis import Binary
from tracer.measure.metrics import PRECISION, RECALL
from tracer.measure.results import measure
from tracer.read.table import Table

_FIRST_TIME = {
    "TP": "A TP counts in the top and the bottom of both precision and recall.",
    "FP": "An FP is a false alarm. It enters precision's denominator, and recall never reads it.",
    "FN": "An FN is a miss. It enters recall's denominator, and precision never reads it.",
    "TN": "Neither precision nor recall ever reads TN.",
}
_READ_BY = {"TP": (PRECISION, RECALL), "FP": (PRECISION,), "FN": (RECALL,), "TN": ()}


def mask(cell: str, positive: str) -> str:
    label, prediction = ("==" if cell in side else "!=" for side in (("TP", "FN"), ("TP", "FP")))
    return f"(label{label}{positive}) & (prediction{prediction}{positive})"


def reason(analysis: Binary, table: Table, trace: RowTrace, step: RowStep, first: bool) -> Sentence:
    label, prediction = (noun(table.classes[s[step.at]]) for s in (trace.labels, trace.predictions))
    if step.cell in ("FP", "FN"):
        what = say("It is {}, but the model said {}.", label, prediction)
    elif label == prediction:
        what = say("It is {} and the model said {}.", label, prediction)
    else:
        what = say(
            "It is {} and the model said {}; neither is {}.",
            label,
            prediction,
            noun(analysis.positive),
        )
    place = CELLS.index(step.cell)
    moves = [
        movement(m.name, measured(measure(m, step.before)), measured(measure(m, step.after)))
        for m in _READ_BY[step.cell]
    ]
    if moves == ["precision rises", "recall rises"]:
        moves = ["precision and recall both rise"]
    change = f"{step.cell} goes from {step.before[place]:,} to {step.after[place]:,}"
    effect = f": {', and '.join(moves)}." if moves else "." if first else "; neither ratio moves."
    score = rows.comparison(table, analysis.cut, step.at)
    return joined([score, what, change + effect, _FIRST_TIME[step.cell] if first else ""])


def so_far(analysis: Binary, counts: Counts, skip: int = 1) -> list[Working]:
    return rates(analysis, (PRECISION, RECALL), counts, skip)


def narrated(analysis: Binary, table: Table, trace: RowTrace) -> Iterator[tuple[RowStep, Step]]:
    """Each shown step, checked against the recount, with its words."""
    seen: set[str] = set()
    for gap, step in rows.with_gaps(trace.steps(analysis.selection), "row"):
        body: list[Block] = [
            rows.with_outcomes("This row", table, [step.at], trace.cell, "cell"),
            Facts(
                [
                    ("mask", styled(mask(step.cell, literal(analysis.positive)), "code")),
                    ("before", tally(step.before)),
                    ("after", tally(step.after)),
                ]
            ),
            *so_far(analysis, step.after),
        ]
        lead = joined([gap, reason(analysis, table, trace, step, step.cell not in seen)])
        title = f"Classify index {step.at} as {CELL_NAMES[step.cell]}"
        yield step, Step("Count", title, lead, body, error=step.cell in ("FP", "FN"))
        seen.add(step.cell)


def row_steps(analysis: Binary, table: Table, trace: RowTrace) -> Steps:
    def line(step: RowStep) -> list[Words]:
        results = (
            measure(m, step.after, analysis.settings.convention) for m in (PRECISION, RECALL)
        )
        return [*rows.row_cells(table, step.at), step.cell, *step.after, *map(shown, results)]

    head, align = rows.row_head(table)
    return Steps(
        (step for _, step in narrated(analysis, table, trace)),
        Grid(
            "The trace, with the counts after each row",
            [*head, "cell", *CELLS, "precision", "recall"],
            map(line, trace.steps(analysis.selection)),
            align + "lrrrrrr",
        ),
    )
