"""The section of a stream's results, with the remarks that they earn."""

from collections.abc import Iterator

import numpy as np

from tracer.count.cells import CELLS
from tracer.explain.blocks import Block, Grid, Panel, Paragraph, Tile, Tiles
from tracer.explain.figures import two_by_two, with_doors
from tracer.explain.rows import on_threshold
from tracer.explain.section import Section, as_results, is_remark, shorter, slot
from tracer.explain.words import GENERIC, Sentence, Sides, Words, door, joined, say, series
from tracer.explain.working import STAR, if_short
from tracer.kinds.stream.adding import BatchNarrator
from tracer.kinds.stream.analysis import Stream
from tracer.kinds.stream.reading import Reading, counts_at, means
from tracer.kinds.stream.readouts import Area, Ratio, Tally
from tracer.measure.rounding import decimal
from tracer.phrases import several

_LISTED = 50  # thresholds in the table of results
_NAMED = 8  # and in its headline


def _places(stream: Stream, most: int) -> list[int]:
    every = range(len(stream.rule.thresholds))
    return stream.places(stream.state) if stream.on_a_grid else [*every[:most]]


def headline(reading: Reading) -> Sentence:
    stream, places = reading.stream, _places(reading.stream, _NAMED)
    values = reading.results(stream.state, places)
    if len(values) == 1:
        return say("The result is {}.", values[0])
    more = len(stream.rule.thresholds) - len(places)
    return say(
        "There is a result for each threshold: {}{}.",
        series([value + reading.where(at) for value, at in zip(values, places)], _NAMED),
        f", and {more:,} more" if more else "",
    )


def results_section(reading: Reading, narrator: BatchNarrator) -> Section:
    stream, places = reading.stream, _places(reading.stream, _LISTED)
    sums = reading.workings(stream.state, places)
    lines: list[list[Words]] = [
        ["total" + reading.where(at), *counts_at(stream.state, at)] for at in places
    ]
    blocks: list[Block] = [Grid("The final counts", ["counts", *CELLS], lines), *sums]
    if not stream.on_a_grid and len(stream.rule.thresholds) > _LISTED:
        text = f"These are the first {_LISTED} thresholds. The JSON has every result."
        blocks.append(Paragraph(text, "quiet"))
    if isinstance(stream.readout, Ratio) and any(each.guarded for each in sums):
        blocks.append(Paragraph(STAR, "quiet"))
    general = [Paragraph(remark, "remark") for remark in _on_the_mean(reading)]
    own = [Paragraph(remark, "remark") for remark in _remarks(reading)]

    def scenery() -> list[Panel]:
        return [*narrator.chart, slot("Results", 6), slot("Remarks", 12, is_remark)]

    return shorter(as_results([*blocks, *general, *own], scenery), [*blocks, *own])


def _on_the_mean(reading: Reading) -> Iterator[Sentence]:
    stream = reading.stream
    if stream.batches > 1 and not isinstance(stream.readout, Tally):
        of_batches = means(stream.steps[-1].mean)
        same = of_batches == means(stream.result())
        comparison = say(
            "The counts of all the rows give {}, and the mean over the batches is {}.",
            series(reading.results(stream.state)),
            series(of_batches),
        )
        verdict = "They differ, and the first one is the right result."
        if same:
            verdict = "Here they agree to the places shown, but often they do not."
        why = "A mean counts each batch equally, whatever its denominator, and counts 0/0 as 0."
        yield joined([comparison, reading.scope, verdict, why])


def _remarks(reading: Reading) -> Iterator[Sentence]:
    stream, rule = reading.stream, reading.stream.rule
    if stream.ties and not isinstance(stream.readout, Area):
        found = [
            step.first_row + int(row)
            for step in stream.steps
            for row in rule.on_threshold(step.head).nonzero()[0]
        ]
        other = say("we would get {}", series(reading.results(stream.other_state)))
        yield joined([on_threshold(stream.ties, found, rule.inclusive, other), reading.scope])
    if rule.top_k is not None and rule.class_id is None and stream.one_hot and stream.batches:
        yield say(_on_top_k(stream, rule.top_k))
    if stream.on_a_grid:
        yield say(
            f"This metric sees only {several(len(rule.thresholds), 'fixed threshold')}, so it "
            "treats scores between the same two thresholds as equal. A sweep uses every distinct "
            "score."
        )


def _on_top_k(stream: Stream, k: int) -> str:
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


def answer(reading: Reading) -> list[Block]:
    stream, places = reading.stream, _places(reading.stream, _NAMED)
    sums = reading.workings(stream.state, places)
    found = [
        Tile(
            each.name,
            door(each.result or "0*", "results"),
            if_short(each.forms[-1] if each.forms else ""),
        )
        for each in sums
    ]
    star = [Paragraph(STAR, "quiet")] if any(each.guarded for each in sums) else []
    if len(places) > 1 or isinstance(stream.readout, Area):
        return [Tiles(found), *star]
    sides = GENERIC
    if stream.table and len(stream.names) == 1:
        [positive] = stream.names
        sides = Sides.of(positive, stream.table.negative(stream.table.classes.index(positive)))
    matrix = two_by_two(counts_at(stream.state, places[0]), sides)
    return [Tiles(found), *star, with_doors(matrix)]
