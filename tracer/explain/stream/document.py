"""The walkthrough of a Keras-style metric, batch by batch."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tracer.count.cells import CELLS
from tracer.errors import several
from tracer.explain import rows
from tracer.explain.blocks import (
    Block,
    Document,
    Grid,
    Heading,
    Mark,
    Panel,
    Paragraph,
    Step,
    Steps,
)
from tracer.explain.figures import count_text, running_chart
from tracer.explain.stream import steps as told
from tracer.explain.stream.decisions import at_threshold
from tracer.explain.words import Sentence, Words, joined, name, noun, say, series, styled
from tracer.explain.working import STAR, convention_fact
from tracer.measure.accumulator import ROWS_KEPT, WORKED, Accumulator
from tracer.measure.readouts import Area, BestUnder, Ratio, Tally
from tracer.measure.results import Convention
from tracer.measure.rounding import decimal
from tracer.read.names import score_text

_ROWS_ON_STAGE = 8
_IDEA = (
    "The metric keeps counts, not results. Each batch adds to them, and the result is read from "
    "the totals."
)


def stream_document(stream: Accumulator) -> Document:
    table = stream.table
    facts: list[Words] = [
        f"{several(stream.rows, 'row')} in {several(stream.batches, 'batch', 'batches')}",
        say("metric: {}", styled(stream.name, "data")),
        *([say("positive class: {}", name(stream.names[0]))] if len(stream.names) == 1 else []),
        convention_fact(Convention.ZERO),
    ]
    title = rows.title(table, "A metric that accumulates")
    story = table.origin.story if table else ""
    return Document(
        title, facts, _blocks(stream), story, _player(stream), cautions=rows.cautions(table)
    )


def _rule(stream: Accumulator) -> Sentence:
    """How a score becomes a positive prediction."""
    rule, tests = stream.rule, []
    if rule.top_k is not None:
        tests.append(f"is among the top {rule.top_k} of its {'batch' if stream.flat else 'row'}")
    if np.isfinite(rule.thresholds[0]):
        count, above = len(rule.thresholds), "at or above" if rule.inclusive else "above"
        which = "the threshold" if count > 1 else score_text(rule.thresholds[0])
        tests.append(f"is {above} {which}")
    parts: list[Words] = [f"A score counts as positive when it {' and '.join(tests)}."]
    if rule.logits:
        parts.insert(0, "Each logit goes through a sigmoid first, and that gives the score shown.")
    if len(rule.thresholds) > 1:
        parts.append(f"Each of the {len(rule.thresholds):,} thresholds keeps its own four counts.")
    if stream.on_a_grid:
        parts.append("The steps show one of them.")
    elif len(rule.thresholds) > WORKED:
        parts.append(f"The steps show the first {WORKED}.")
    if len(stream.names) > 1:
        parts.append(
            say(
                "The labels are one-hot encoded, a column each for {}.",
                series([*map(name, stream.names)]),
            )
        )
    if rule.class_id is not None:
        column = noun(stream.names[rule.class_id] if stream.names else str(rule.class_id))
        parts.append(say("Only the column of {} is counted.", column))
    elif stream.steps and stream.steps[0].head.scores.shape[1] > 1:
        parts.append("Every column of every row is one decision, and all are pooled.")
    return joined(parts)


def _summary(stream: Accumulator) -> Grid:
    def lines() -> Iterator[list[Words]]:
        for step in stream.shown():
            alone, running = (told.results_text(stream, s) for s in (step.added, step.state))
            values = [alone, running, *([told.mean_text(stream, step)] if averaged else [])]
            yield [str(step.at), step.rows, *map(", ".join, values)]

    averaged = not isinstance(stream.readout, Tally)
    head = [
        "batch",
        "rows",
        "batch alone",
        "accumulated",
        *(["mean of batches"] if averaged else []),
    ]
    return Grid("The result after each batch", head, lines(), "rrrrr")


def _blocks(stream: Accumulator) -> Iterator[Block]:
    yield Heading("The input and the goal")
    yield Paragraph(f"{_IDEA} Scores are compared in float32, as in Keras.")
    yield Paragraph(_rule(stream))
    yield Heading("Add the batches")
    yield from rows.what_is_shown(stream.selection, "batch", "batches")
    if stream.batches:
        yield Steps((each.step for each in told.narrated(stream, ROWS_KEPT)), _summary(stream))
    else:
        yield Paragraph("No batch has been added yet, so every count is 0.")
    yield Heading("Results", anchor="results")
    yield from _results(stream)
    yield from (Paragraph(remark, "remark") for remark in _remarks(stream))


def _results(stream: Accumulator) -> list[Block]:
    sums = told.result_workings(stream, stream.state)
    grid = stream.on_a_grid
    places = stream.places(stream.state) if grid else range(len(stream.rule.thresholds))
    lines: list[list[Words]] = [
        [
            "total" + at_threshold(stream, at),
            *map(count_text, told.counts_at(stream.state, at)),
        ]
        for at in places[:50]
    ]
    blocks: list[Block] = [Grid("The final counts", ["counts", *CELLS], lines, "lrrrr"), *sums]
    if isinstance(stream.readout, Ratio) and any(each.guarded for each in sums):
        blocks.append(Paragraph(STAR, "quiet"))
    return blocks


def _remarks(stream: Accumulator) -> Iterator[Sentence]:
    rule, readout = stream.rule, stream.readout
    results = series(told.results_text(stream, stream.state))
    if stream.batches > 1 and not isinstance(readout, Tally):
        means = told.mean_text(stream, stream.steps[-1])
        same = means == [decimal(value) for value in stream.result()[:WORKED]]
        yield say(
            "The accumulated result is {}, and the mean of the batches' results is {}. {} A mean "
            "gives every batch one vote, however little it has to count, and takes a 0/0 for 0.",
            results,
            series(means),
            "They agree to the places shown, but need not."
            if same
            else "They differ, and the first is the metric.",
        )
    if stream.ties and not isinstance(readout, Area):
        found = [
            step.first_row + int(row)
            for step in stream.steps
            for row in rule.on_threshold(step.head).nonzero()[0]
        ]
        other = say("the result would be {}", series(told.results_text(stream, stream.other_state)))
        yield rows.on_threshold(stream.ties, found, rule.inclusive, other)
    if rule.top_k is not None and rule.class_id is None and stream.one_hot and stream.batches:
        yield say(_on_top_k(stream, rule.top_k))
    if isinstance(readout, Area | BestUnder):
        yield say(
            f"This metric sees only {several(len(rule.thresholds), 'fixed threshold')}, so scores "
            "between the same two cannot be told apart. `tracer sweep` uses every distinct score."
        )


def _on_top_k(stream: Accumulator, k: int) -> str:
    """What top_k measures when every row has one true class."""
    if np.isfinite(stream.rule.thresholds[0]):
        return (
            f'With no threshold, "the true class is among the best {k}" would be recall. Here a '
            "class must pass the threshold too."
        )
    tp, _, fn, _ = stream.state[:, 0]
    limit = f"precision at {k} is at most 1/{k}, even for a perfect model"
    return (
        f"Each row has one true class and makes {several(k, 'prediction')}, so "
        f"{limit if k > 1 else 'precision and recall at 1 both equal accuracy'}. "
        f'"The true class is among the best {k}" is recall'
        + (f", which is {decimal(tp / (tp + fn))} here." if tp + fn else ".")
    )


def _chart(stream: Accumulator) -> list[Panel]:
    steps = stream.shown()
    if isinstance(stream.readout, Tally) or not steps:
        return []
    points = [step.at for step in steps]
    values = {
        "accumulated": [float(stream.readout(step.state)[0]) for step in steps],
        "mean of batches": [float(step.mean[0]) for step in steps],
    }
    plot = running_chart("The result after each batch", "batch", points, values, points)
    dividers = [
        Mark("line", [(x, 0), (x, 1)], "rule")
        for x in (at / max(points[-1], 1) for at in points[:60])
    ]
    where = "" if stream.on_a_grid else at_threshold(stream, 0)
    return [Panel("After each batch" + where, [replace(plot, marks=[*dividers, *plot.marks])], 6)]


def _player(stream: Accumulator) -> Iterator[Step]:
    chart = _chart(stream)
    empty = np.zeros_like(stream.state)
    note = rows.coverage(stream.selection, "batch", "batches")
    how = Panel("The rule", [Paragraph(joined([_rule(stream), note]))], 6)
    start = [
        how,
        Panel("The result", told.result_workings(stream, empty), 6),
        *(replace(p, width=12) for p in chart),
    ]
    yield Step("Accumulate", "Start with every count at 0", _IDEA, start)
    for words in told.narrated(stream, _ROWS_ON_STAGE):
        stage = [
            Panel("This batch", words.rows, 7),
            Panel("The counts", [words.counts], 5),
            Panel("The running result", words.result, 6),
        ]
        yield replace(words.step, body=[*stage, *chart])
    stage = [Panel("Results", _results(stream), 6), *chart]
    if notes := [Paragraph(remark, "remark") for remark in _remarks(stream)]:
        stage.append(Panel("Remarks", notes, 12))
    lead = say("The result is {}.", series(told.results_text(stream, stream.state)))
    yield Step("Results", "Read the result from the totals", lead, stage)
