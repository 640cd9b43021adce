"""The steps of a stream: each batch's decisions, what it adds, and the running result."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tracer.count.cells import CELLS, Counts
from tracer.errors import several
from tracer.explain import rows
from tracer.explain.blocks import Block, Grid, Paragraph, Step, Working
from tracer.explain.figures import count_text
from tracer.explain.stream.decisions import at_threshold, decisions
from tracer.explain.words import Sentence, Words, joined, say, series
from tracer.explain.working import working
from tracer.measure.accumulator import WORKED, Accumulator, BatchStep
from tracer.measure.formula import number, symbol
from tracer.measure.metrics import Metric
from tracer.measure.readouts import Area, BestUnder, Ratio, Tally
from tracer.measure.results import measure
from tracer.measure.rounding import decimal
from tracer.read.columns import Floats

_EMPTY = {"precision": "nothing was called positive", "recall": "no label is positive"}


class Told(NamedTuple):
    """A step's words, and its body in the three parts that the player lays side by side."""

    step: Step
    rows: list[Block]
    counts: Grid
    result: list[Working]


def counts_at(state: Floats, at: int) -> Counts:
    return Counts._make(Fraction(f"{c:.9g}") if c % 1 else int(c) for c in state[:, at].tolist())


def _why_empty(stream: Accumulator, metric: Metric) -> str:
    return _EMPTY[metric.key] + (" with any weight" if stream.weightless else "")


def result_workings(stream: Accumulator, state: Floats) -> list[Working]:
    """The guarded result of a state, once for each threshold shown."""
    readout, places = stream.readout, stream.places(state)
    counts = [counts_at(state, at) for at in places]
    where = [at_threshold(stream, at) for at in places]
    match readout:
        case Ratio(metric):
            reason = _why_empty(stream, metric)
            return [
                working(metric.name + w, measure(metric, c), reason) for w, c in zip(where, counts)
            ]
        case Tally(cell):
            totals = [number(c[CELLS.index(cell)]) for c in counts]
            return [Working(cell + w, [], str(total)) for w, total in zip(where, totals)]
        case BestUnder(metric, constraint, target):
            if readout.place(state) is None:
                note = f"no threshold reaches {constraint.name} {target:g}; reported as 0*"
                return [Working(metric.name, [], note=note, guarded=True)]
            both = (constraint, metric)
            return [
                working(m.name + where[0], measure(m, counts[0]), _why_empty(stream, m), 1)
                for m in both
            ]
        case Area(curve):
            tp, fp, fn, tn = state[:, 0]
            if not tp + fn or (curve == "ROC" and not fp + tn):
                weight = " with any weight" if stream.weightless else ""
                absent = "negative" if tp + fn else "positive"
                note = f"undefined: no label is {absent}{weight}; reported as 0*"
                return [Working(f"{curve} AUC", [], note=note, guarded=True)]
            strips = symbol(f"sum of {several(state.shape[1] - 1, 'strip')}")
            return [Working(f"{curve} AUC", [strips], decimal(readout(state)[0]))]


def results_text(stream: Accumulator, state: Floats) -> list[str]:
    """The results alone, with a star on any that is a convention."""
    sums = result_workings(stream, state)
    return [each.result or "0*" for each in (sums[-1:] if stream.on_a_grid else sums)]


def state_table(stream: Accumulator, step: BatchStep) -> Grid:
    lines: list[list[Words]] = [
        [what + at_threshold(stream, at), *map(count_text, counts_at(state, at))]
        for at in stream.places(step.state)
        for what, state in (("batch adds", step.added), ("running", step.state))
    ]
    return Grid("The counts", ["counts", *CELLS], lines, "lrrrr")


def mean_text(stream: Accumulator, step: BatchStep) -> list[str]:
    return [decimal(value) for value in step.mean[:WORKED]]


def _lead(stream: Accumulator, step: BatchStep) -> Sentence:
    alone, running = (series(results_text(stream, state)) for state in (step.added, step.state))
    if isinstance(stream.readout, Tally):
        return say(
            "This batch adds {}, which brings {} to {}.", alone, stream.readout.cell, running
        )
    if not step.at:
        return say("The counts start at 0, so the result is this batch's own: {}.", running)
    return say(
        "Alone, this batch would give {}. Its counts are added to the running counts, which give "
        "{}. The mean of the {} batches' own results is {}.",
        alone,
        running,
        step.at + 1,
        series(mean_text(stream, step)),
    )


def narrated(stream: Accumulator, most_rows: int) -> Iterator[Told]:
    for gap, step in rows.with_gaps(stream.shown(), "batch", "batches"):
        last = step.first_row + step.rows - 1
        span = f"indices {step.first_row} to {last}" if step.rows > 1 else f"index {last}"
        decided: list[Block] = [decisions(stream, step, most_rows)]
        if hidden := step.rows - min(len(step.head.scores), most_rows):
            decided.append(Paragraph(f"And {several(hidden, 'more row')}, all counted.", "quiet"))
        counts, result = state_table(stream, step), result_workings(stream, step.state)
        title, lead = f"Add batch {step.at} ({span})", joined([gap, _lead(stream, step)])
        yield Told(
            Step("Accumulate", title, lead, [*decided, counts, *result]), decided, counts, result
        )
