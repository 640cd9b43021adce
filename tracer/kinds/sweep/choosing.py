"""The sections that choose a threshold."""

from functools import partial

from tracer.count.cells import Counts
from tracer.explain.blocks import Block
from tracer.explain.section import Section
from tracer.explain.words import Sentence, capital, joined, say, series, so_many
from tracer.explain.working import quotient, rates, shown, sides_of, working
from tracer.kinds.sweep.analysis import OperatingPoint, Sweep
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.measure import areas
from tracer.measure.formula import number
from tracer.measure.registry import PRECISION, RECALL
from tracer.measure.results import measure
from tracer.measure.rounding import decimal, rounded

PHASE = "Choose a threshold"


def goal_of(analysis: Sweep, choice: OperatingPoint) -> Sentence:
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
    title = capital(goal_of(analysis, choice))
    if choice.point is None:
        return Section(
            "choice",
            PHASE,
            title,
            _unreachable(analysis),
            scenery=partial(scenery.whole, "pr"),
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
    panels = partial(scenery.at, choice.point, main="roc" if choice.goal == "costs" else "pr")
    return Section(
        "choice",
        PHASE,
        title,
        lead,
        blocks=sums,
        scenery=panels,
        moment=scenery.moment_of_choice(place),
        works=[choice.goal],
    )


def _better(analysis: Sweep, scenery: SweepScenery, choice: OperatingPoint) -> str:
    """Of equals the highest threshold is chosen, though a lower one may find more."""
    if choice.goal != "min_recall" or choice.point is None:
        return ""
    point = areas.as_precise(analysis.trace, choice.point)
    counts = analysis.trace.counts(point)
    if counts.tp == analysis.trace.counts(choice.point).tp:
        return ""
    at = "" if analysis.threshold(point) is None else "at "
    return (
        "Several thresholds have this precision, and this is the highest. The threshold "
        f"{at}{scenery.written(point)} does better: the same precision, and "
        f"a recall of {shown(measure(RECALL, counts))}."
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
