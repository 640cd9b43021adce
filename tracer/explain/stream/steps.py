"""The steps of a stream: each batch's decisions, what it adds, and the running result."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from tracer.count.cells import CELLS, Counts, recount
from tracer.errors import several
from tracer.explain import rows
from tracer.explain.blocks import Block, Grid, Paragraph, Step, Working
from tracer.explain.figures import count_text
from tracer.explain.words import Sentence, Words, joined, name, say, series
from tracer.explain.working import working
from tracer.measure.accumulator import Accumulator, BatchStep
from tracer.measure.formula import number, symbol
from tracer.measure.readouts import Area, BestUnder, Ratio, Tally
from tracer.measure.results import measure
from tracer.measure.rounding import decimal
from tracer.read.columns import Floats, Mask
from tracer.read.names import score_text

MOST = 4  # thresholds that are worked in each step
_NO_POPULATION = {"precision": "nothing was called positive", "recall": "no label is positive"}


def on_a_grid(stream: Accumulator) -> bool:
    return isinstance(stream.readout, Area | BestUnder)


def counts_at(state: Floats, at: int) -> Counts:
    return Counts._make(Fraction(f"{c:.9g}") if c % 1 else int(c) for c in state[:, at].tolist())


def worked_places(stream: Accumulator, state: Floats) -> list[int]:
    """The thresholds whose counts are shown. Of a grid, the chosen or the most central one."""
    thresholds = stream.rule.thresholds
    if not on_a_grid(stream):
        return list(range(min(len(thresholds), MOST)))
    chosen = stream.readout.place(state) if isinstance(stream.readout, BestUnder) else None
    return [int(np.abs(thresholds - 0.5).argmin()) if chosen is None else chosen]


def threshold_text(stream: Accumulator, at: int) -> str:
    threshold = stream.rule.thresholds[at]
    return f"{threshold:.3g}" if on_a_grid(stream) else score_text(threshold)


def at_threshold(stream: Accumulator, at: int) -> str:
    return f" at {threshold_text(stream, at)}" * (len(stream.rule.thresholds) > 1)


def result_workings(stream: Accumulator, state: Floats) -> list[Working]:
    """The guarded result of a state, once for each threshold shown."""
    readout, places = stream.readout, worked_places(stream, state)
    counts = [counts_at(state, at) for at in places]
    where = [at_threshold(stream, at) for at in places]
    match readout:
        case Ratio(metric):
            reason = _NO_POPULATION[metric.key]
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
                working(m.name + where[0], measure(m, counts[0]), _NO_POPULATION[m.key], 1)
                for m in both
            ]
        case Area(curve):
            tp, fp, fn, tn = state[:, 0]
            if not tp + fn or (curve == "ROC" and not fp + tn):
                absent = "negative" if tp + fn else "positive"
                note = f"undefined: no label is {absent}; reported as 0*"
                return [Working(f"{curve} AUC", [], note=note, guarded=True)]
            strips = symbol(f"sum of {several(state.shape[1] - 1, 'strip')}")
            return [Working(f"{curve} AUC", [strips], decimal(readout(state)[0]))]


def results_text(stream: Accumulator, state: Floats) -> list[str]:
    """The results alone, with a star on any that is a convention."""
    sums = result_workings(stream, state)
    return [each.result or "0*" for each in (sums[-1:] if on_a_grid(stream) else sums)]


def _class_names(stream: Accumulator, width: int) -> list[Sentence]:
    return [name(each) for each in stream.names or map(str, range(width))]


def decisions(stream: Accumulator, step: BatchStep, most: int) -> Grid:
    """Each row's decision at the thresholds shown."""
    head, rule, table = step.head, stream.rule, stream.table
    places = worked_places(stream, step.state)
    called = [rule.predicted(head, at) for at in places]
    single = head.scores.shape[1] == 1
    names = _class_names(stream, head.scores.shape[1])
    columns: list[tuple[Words, list[Words]]] = []
    every = range(min(len(head.scores), most))
    columns.append(("index", [str(step.first_row + row) for row in every]))
    if table:
        known = [rows.row_cells(table, step.first_row + row) for row in every]
        titles, _ = rows.row_head(table)
        columns += [
            (titles[at], [c[at] for c in known]) for at in range(1, titles.index("label") + 1)
        ]
    elif single:
        columns.append(("label", [str(int(head.actual[row, 0])) for row in every]))
    else:
        columns.append(("label", [_classes(names, head.actual[row]) for row in every]))
    if head.scores.shape[1] <= 6:
        columns.append(
            (
                "score" if single else "scores",
                [" ".join(map(score_text, head.scores[r])) for r in every],
            )
        )
    if (head.weights != 1).any():
        columns.append(
            ("weight", [" ".join(dict.fromkeys(f"{w:g}" for w in head.weights[r])) for r in every])
        )
    if rule.top_k is not None and single:
        columns.append(
            (f"in top {rule.top_k}", ["yes" if head.eligible[r, 0] else "no" for r in every])
        )
    for at, predicted in zip(places, called):
        where = at_threshold(stream, at)
        if not single:
            columns.append(("called" + where, [_classes(names, predicted[row]) for row in every]))
        elif len(places) == 1 and np.isfinite(rule.thresholds[at]):
            test = f"{'>=' if rule.inclusive else '>'} {threshold_text(stream, at)}"
            passes = rule.predicted(head._replace(eligible=np.ones_like(predicted)), at)
            columns.append((test, ["yes" if passes[row, 0] else "no" for row in every]))
        adds = [_cells(recount(head.actual[row], predicted[row])) for row in every]
        columns.append((("cell" if single else "adds") + where, [*adds]))
    headings, cells = zip(*columns)
    return Grid("The decision for each row", headings, list(zip(*cells)), "r" + "l" * len(columns))


def _classes(names: list[Sentence], chosen: Mask) -> Words:
    return series([names[at] for at in chosen.nonzero()[0]], 5) or "none"


def _cells(counts: Counts) -> str:
    return ", ".join(f"{n} {cell}" if n > 1 else cell for cell, n in zip(CELLS, counts) if n)


def state_table(stream: Accumulator, step: BatchStep) -> Grid:
    lines: list[list[Words]] = [
        [what + at_threshold(stream, at), *map(count_text, counts_at(state, at))]
        for at in worked_places(stream, step.state)
        for what, state in (("batch adds", step.added), ("running", step.state))
    ]
    return Grid("The counts", ["counts", *CELLS], lines, "lrrrr")


def mean_text(stream: Accumulator, step: BatchStep) -> list[str]:
    return [decimal(value) for value in step.mean[:MOST]]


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


def narrated(stream: Accumulator, most_rows: int) -> Iterator[Step]:
    """Each step's body is its decisions, a line on rows left out, its counts and its result."""
    previous = -1
    for step in stream.shown():
        last = step.first_row + step.rows - 1
        span = f"indices {step.first_row} to {last}" if step.rows > 1 else f"index {last}"
        hidden = step.rows - min(len(step.head.scores), most_rows)
        more = [Paragraph(f"And {several(hidden, 'more row')}, all counted.", "quiet")] * bool(
            hidden
        )
        body: list[Block] = [
            decisions(stream, step, most_rows),
            *more,
            state_table(stream, step),
            *result_workings(stream, step.state),
        ]
        lead = joined([rows.skipped(previous, step.at, "batch", "batches"), _lead(stream, step)])
        yield Step("Accumulate", f"Add batch {step.at} ({span})", lead, body)
        previous = step.at
