"""The sections that choose a threshold, and that gather a sweep's results."""

from functools import partial

from tracer.count.cells import Counts
from tracer.explain.blocks import Block, Grid, Paragraph
from tracer.explain.section import Section
from tracer.explain.words import Sentence, Words, capital, joined, say, series, so_many
from tracer.explain.working import STAR, quotient, rates, shown, sides_of, working
from tracer.kinds.sweep.analysis import OperatingPoint, Sweep
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.measure import areas
from tracer.measure.formula import number
from tracer.measure.registry import PRECISION, RECALL
from tracer.measure.results import Result, measure
from tracer.measure.rounding import decimal, rounded

PHASE = "Choose a threshold"
_OWN_DATA = "A threshold chosen on these rows flatters them, so check it on fresh rows."


def _goal(analysis: Sweep, choice: OperatingPoint) -> Sentence:
    options = analysis.options
    if choice.goal == "min_recall":
        return say("best precision with recall at least {}", number(options.min_recall or 0))
    if choice.goal == "min_precision":
        return say("best recall with precision at least {}", number(options.min_precision or 0))
    if choice.goal == "costs":
        prices = [say("{} per {}", n, cell) for cell, n in (options.costs or {}).items() if n]
        return say("least cost, at {}", series(prices) or "0 for everything")
    return say("best {}", choice.metric.name)


def choice_section(analysis: Sweep, scenery: SweepScenery) -> Section:
    parts = [_choice(analysis, scenery, at, choice) for at, choice in enumerate(analysis.choices)]
    return Section("choice", PHASE, PHASE, parts=parts)


def _errors(counts: Counts) -> str:
    return f"{so_many(counts.fp, 'false alarm')} and {so_many(counts.fn, 'miss', 'misses')}"


def _choice(analysis: Sweep, scenery: SweepScenery, place: int, choice: OperatingPoint) -> Section:
    title = capital(_goal(analysis, choice))
    if choice.point is None:
        return Section("choice", PHASE, title, _unreachable(analysis), scenery=scenery.whole)
    counts, threshold = analysis.trace.counts(choice.point), analysis.threshold(choice.point)
    if threshold is None:
        where = f"Call {'every' if choice.point else 'no'} row positive"
    else:
        above = "at least" if analysis.trace.inclusive else "above"
        where = f"Call a row positive when its score is {above} {scenery.digits(threshold)}"
    sums: list[Block] = [*rates(analysis, (PRECISION, RECALL), counts)]
    if choice.metric not in (PRECISION, RECALL):
        result = measure(choice.metric, counts, analysis.options.zero_division)
        sums.append(working(choice.metric.name, result, skip=0 if result.is_amount else 1))
    lead = joined([f"{where}. That leaves {_errors(counts)}.", _better(analysis, scenery, choice)])
    panels = partial(scenery.at, choice.point)
    return Section("choice", PHASE, title, lead, sums, panels, scenery.moment_of_choice(place))


def _better(analysis: Sweep, scenery: SweepScenery, choice: OperatingPoint) -> str:
    """Of equals the highest threshold is chosen, though a lower one may find more."""
    if choice.goal != "min_recall" or choice.point is None:
        return ""
    point = areas.as_precise(analysis.trace, choice.point)
    counts = analysis.trace.counts(point)
    if counts.tp == analysis.trace.counts(choice.point).tp:
        return ""
    return (
        "It is the highest of several thresholds with this precision. The one "
        f"{_place(analysis, scenery, point, 'at ')} does better: the same precision, and a recall "
        f"of {shown(measure(RECALL, counts))}."
    )


def _unreachable(analysis: Sweep) -> Sentence:
    """Any recall can be reached, so with some positive rows the target is a precision."""
    point, target = areas.best_score(analysis.trace, PRECISION), analysis.options.min_precision
    if not analysis.trace.positives or point is None or target is None:
        text = "This is unreachable: no {row} really is {pos}, so there is nothing to find."
        return sides_of(analysis).say(text)
    best = measure(PRECISION, analysis.trace.counts(point))
    value = best.exact or 0.0
    places = next(n for n in range(3, 400) if rounded(value, n) < target)
    return say(
        "This target is unreachable. The highest precision at any threshold is {} ({}), which is "
        "below {}.",
        quotient(best),
        decimal(value, places),
        number(target),
    )


def _place(analysis: Sweep, scenery: SweepScenery, point: int | None, prefix: str = "") -> str:
    if point is None:
        return "unreachable"
    threshold = analysis.threshold(point)
    if threshold is None:
        return "below every score" if point else "above every score"
    return prefix + scenery.digits(threshold)


def area_text(result: Result) -> str:
    return shown(result) if result.exact is not None or result.lacks else "undefined"


def results_section(analysis: Sweep, scenery: SweepScenery) -> Section:
    rows: list[list[Words]] = [
        [n, area_text(analysis.results[key])] for key, n in areas.AREAS.items()
    ]
    rows += [
        [say("threshold for {}", _goal(analysis, choice)), _place(analysis, scenery, choice.point)]
        for choice in analysis.choices
    ]
    note = STAR if analysis.results["average_precision"].guarded else _OWN_DATA
    blocks: list[Block] = [
        Grid("Results", ["result", "value"], rows, "lr"),
        Paragraph(note, "quiet"),
    ]

    return Section("results", "Results", "Results", "", blocks, scenery.whole)
