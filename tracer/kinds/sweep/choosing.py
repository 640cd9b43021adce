"""The sections that choose a threshold, and that gather a sweep's results."""

from dataclasses import replace
from functools import partial

import numpy as np

from tracer.count.cells import Counts
from tracer.explain.blocks import Block, Grid, Panel, Paragraph, Tile
from tracer.explain.figures import CELL_AT, cell_title, two_by_two, with_doors
from tracer.explain.rows import RowView
from tracer.explain.section import Section
from tracer.explain.words import Sentence, Words, capital, door, joined, more, say, series, so_many
from tracer.explain.working import (
    pressed,
    quotient,
    rates,
    shown,
    sides_of,
    starred,
    tiles,
    working,
)
from tracer.kinds.sweep.analysis import OperatingPoint, Sweep
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.measure import areas
from tracer.measure.formula import number
from tracer.measure.metric import Metric
from tracer.measure.registry import PRECISION, RECALL
from tracer.measure.results import Result, measure
from tracer.measure.rounding import decimal, rounded

PHASE = "Choose a threshold"
_OWN_DATA = (
    "A threshold that is chosen on these rows looks better on them than it will on new rows. "
    "Check it on a test set."
)


def _goal(analysis: Sweep, choice: OperatingPoint) -> Sentence:
    options = analysis.options
    if choice.goal == "min_recall":
        return say("best precision with recall at least {}", number(options.min_recall or 0))
    if choice.goal == "min_precision":
        return say("best recall with precision at least {}", number(options.min_precision or 0))
    if choice.goal == "costs":
        prices = [say("{} per {}", n, cell) for cell, n in (options.costs or {}).items() if n]
        return say("lowest cost, at {}", series(prices) or "0 for everything")
    return say("best {}", choice.metric.name)


def choice_section(analysis: Sweep, scenery: SweepScenery) -> Section:
    parts = [_choice(analysis, scenery, at, choice) for at, choice in enumerate(analysis.choices)]
    return Section("choice", PHASE, PHASE, parts=parts)


def _errors(counts: Counts) -> str:
    return f"{so_many(counts.fp, 'false positive')} and {so_many(counts.fn, 'false negative')}"


def _choice(analysis: Sweep, scenery: SweepScenery, place: int, choice: OperatingPoint) -> Section:
    title = capital(_goal(analysis, choice))
    if choice.point is None:
        return Section(
            "choice",
            PHASE,
            title,
            _unreachable(analysis),
            scenery=scenery.whole,
            works=[choice.goal],
        )
    counts, threshold = analysis.trace.counts(choice.point), analysis.threshold(choice.point)
    if threshold is None:
        where = f"Predict every row {'positive' if choice.point else 'negative'}"
    else:
        above = "at least" if analysis.trace.inclusive else "above"
        where = f"Predict positive when the score is {above} {scenery.digits(threshold)}"
    sums: list[Block] = [*rates(analysis, (PRECISION, RECALL), counts)]
    if choice.metric not in (PRECISION, RECALL):
        result = measure(choice.metric, counts, analysis.options.zero_division)
        sums.append(working(choice.metric.name, result, skip=0 if result.is_amount else 1))
    lead = joined([f"{where}. That gives {_errors(counts)}.", _better(analysis, scenery, choice)])
    panels = partial(scenery.at, choice.point)
    return Section(
        "choice", PHASE, title, lead, sums, panels, scenery.moment_of_choice(place), [choice.goal]
    )


def _better(analysis: Sweep, scenery: SweepScenery, choice: OperatingPoint) -> str:
    """Of equals the highest threshold is chosen, though a lower one may find more."""
    if choice.goal != "min_recall" or choice.point is None:
        return ""
    point = areas.as_precise(analysis.trace, choice.point)
    counts = analysis.trace.counts(point)
    if counts.tp == analysis.trace.counts(choice.point).tp:
        return ""
    return (
        "Several thresholds have this precision, and this is the highest. The threshold "
        f"{_place(analysis, scenery, point, 'at ')} does better: the same precision, and a recall "
        f"of {shown(measure(RECALL, counts))}."
    )


def _unreachable(analysis: Sweep) -> Sentence:
    """Any recall can be reached, so with some positive rows the target is a precision."""
    point, target = areas.best_score(analysis.trace, PRECISION), analysis.options.min_precision
    if not analysis.trace.positives or point is None or target is None:
        text = "No threshold can do this, because no {row} is actually {pos}."
        return sides_of(analysis).say(text)
    best = measure(PRECISION, analysis.trace.counts(point))
    value = best.exact or 0.0
    places = next(n for n in range(3, 400) if rounded(value, n) < target)
    return say(
        "No threshold reaches this target. The highest precision at any threshold is {} ({}), "
        "which is below {}.",
        quotient(best),
        decimal(value, places),
        number(target),
    )


def _place(analysis: Sweep, scenery: SweepScenery, point: int | None, prefix: str = "") -> str:
    if point is None:
        return "none"
    threshold = analysis.threshold(point)
    if threshold is None:
        return "below every score" if point else "above every score"
    return prefix + scenery.digits(threshold)


def _chosen(analysis: Sweep, choice: OperatingPoint) -> dict[Metric, Result]:
    """Precision and recall at a chosen threshold, and what it was chosen for."""
    if choice.point is None:
        return {}
    counts, convention = analysis.trace.counts(choice.point), analysis.options.zero_division
    return {each: measure(each, counts, convention) for each in (PRECISION, RECALL, choice.metric)}


def results_section(analysis: Sweep, scenery: SweepScenery) -> Section:
    areas_found: list[list[Words]] = [
        [name, pressed(analysis.results[key], key)] for key, name in areas.AREAS.items()
    ]
    blocks: list[Block] = [Grid("The areas", ["area under the curve", "value"], areas_found, "lr")]
    results = [*analysis.results.values()]
    lines: list[list[Words]] = []
    for choice in analysis.choices:
        found = _chosen(analysis, choice)
        values = [shown(found[metric]) if found else "" for metric in (PRECISION, RECALL)]
        own = [
            f"{m.name} {shown(each)}" for m, each in found.items() if m not in (PRECISION, RECALL)
        ]
        threshold = door(_place(analysis, scenery, choice.point), choice.goal)
        lines.append([_goal(analysis, choice), threshold, *values, joined(own)])
        results += found.values()
    head = ["goal", "threshold", "precision", "recall", "result"]
    blocks.append(Grid("The chosen thresholds", head, lines, "lrrrr", cards=True))
    blocks += starred(results) or [Paragraph(more(_OWN_DATA), "quiet")]
    return Section("results", "Results", "Results", "", blocks, scenery.whole, works=["results"])


def answer(analysis: Sweep) -> list[Block]:
    """The matrix is that of the threshold which was asked for last."""
    scenery, choices = SweepScenery(analysis), analysis.choices[1:] or analysis.choices
    thresholds = [
        Tile(
            say("threshold for {}", _goal(analysis, choice)),
            door(_place(analysis, scenery, choice.point), choice.goal),
            ", ".join(f"{m.name} {shown(each)}" for m, each in _chosen(analysis, choice).items()),
        )
        for choice in choices
    ]
    found = ((key, name, analysis.results[key]) for key, name in areas.AREAS.items())
    blocks = tiles(found, *thresholds)
    if (point := choices[-1].point) is None:
        return blocks
    matrix = with_doors(two_by_two(analysis.trace.counts(point), sides_of(analysis)))
    return [*blocks, Panel(f"Threshold: {_place(analysis, scenery, point)}", [matrix], titled=True)]


def members(analysis: Sweep, place: tuple[int, int]) -> Panel:
    """The rows in a cell of the answer's matrix."""
    trace, point = analysis.trace, analysis.choices[-1].point or 0
    passing = trace.scores >= (trace.thresholds[point - 1] if point else np.inf)
    rows = (trace.actual != place[0]) & (passing != place[1])
    view = RowView(replace(analysis.table, scores=trace.scores, predictions=None), heading="")
    return view.members(cell_title(CELL_AT[place[0]][place[1]]), rows, 100)
