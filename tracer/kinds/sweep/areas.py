"""The sections on a sweep's curves, and on the areas under them."""

from dataclasses import replace

import numpy as np

from tracer.explain.blocks import Panel, Working
from tracer.explain.section import Section
from tracer.explain.words import Words, joined, say, so_many
from tracer.explain.working import quotient, shown, sides_of, why_empty, working
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.figures import curves
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.measure import areas
from tracer.measure.averages import FEW
from tracer.measure.formula import symbol, total
from tracer.measure.registry import PRECISION
from tracer.measure.results import along, measure
from tracer.measure.rounding import decimal
from tracer.phrases import several

PHASE = "Add up the areas"


def curves_section(analysis: Sweep, scenery: SweepScenery) -> Section:
    panels = [Panel(plot.title, [plot], 6) for plot in curves(analysis)]
    lead = _trade_off(analysis, scenery)
    return Section("curves", PHASE, "The curves", lead, panels)


def _trade_off(analysis: Sweep, scenery: SweepScenery) -> str:
    trace = analysis.trace
    falls = np.diff(along(PRECISION, trace.columns(slice(1, None))))
    times = int(np.count_nonzero(falls > 1e-15))
    text = "As the threshold rises, recall can only fall or stay. Precision usually rises"
    if not times:
        return text + ". On this data it never falls, but nothing guarantees that."
    higher = int(falls.argmax()) + 1
    low, high = (measure(PRECISION, trace.counts(point)) for point in (higher + 1, higher))
    ends = [f"{quotient(each)} ({shown(each)})" for each in (low, high)]
    if shown(low) == shown(high):
        ends = [quotient(low), f"{quotient(high)}, too small a fall to show in decimals"]
    return text + (
        f", but on this data it falls {several(times, 'time')}. For example, once the score "
        f"{scenery.digits(trace.thresholds[higher])} no longer passes, precision goes from "
        f"{' to '.join(ends)}."
    )


def roc_as_area(analysis: Sweep) -> Section:
    trace = analysis.trace
    widening = np.flatnonzero(np.diff(trace.fp)) + 1
    slices = symbol(f"sum of {len(widening):,} slices")
    if len(widening) <= FEW:
        slices = total(areas.roc_slice(trace, int(point)) for point in widening)
    idea = (
        "Each move to the right adds a slice under the ROC curve: its width in FPR, times its "
        "height in recall. An area of 1 is perfect, and 0.5 is chance."
    )
    sums = [Working("ROC AUC", [slices], decimal(areas.roc_area(trace)))]
    return Section("working", PHASE, "ROC AUC as an area", idea, sums)


def roc_as_pairs(analysis: Sweep) -> Section:
    auc, sides = analysis.results["roc_auc"], sides_of(analysis)
    if not auc.defined:
        missing = "negative" if analysis.trace.positives else "positive"
        cause = say("There are no {} rows: {}.", missing, why_empty(auc, sides))
        idea = joined([cause, "So there is no pair to rank."])
        note = "undefined, under any convention"
        sums = [Working("ROC AUC", auc.forms[:2], note=note, guarded=True)]
        return Section("working", PHASE, "ROC AUC has no value", idea, sums)
    right, tied, every = areas.pairs(analysis.trace)
    parts: list[Words] = [
        sides.say("Pair each row that is {pos} with each row that is {neg}."),
        "A pair counts as the product of its two weights." if analysis.weighted else "",
        say(
            "That makes {}, and the positive row has the higher score in {}.",
            so_many(every, "pair"),
            right,
        ),
        say("The scores tie in {}, and a tie counts half.", tied) if tied else "",
        "That share is the area under the ROC curve.",
    ]
    title = "ROC AUC as a share of pairs"
    return Section("working", PHASE, title, joined(parts), [working("ROC AUC", auc)])


def step_sum(analysis: Sweep) -> Section:
    result = analysis.results["average_precision"]
    worked = working("average precision", result, why_empty(result, sides_of(analysis)))
    formula = symbol("sum of (recall gained x precision there)")
    idea = (
        "Each gain in recall is multiplied by the precision at that threshold, and the products "
        "are added. This is a step sum: joining the points with straight lines is another rule, "
        "and usually gives another area."
    )
    sums = [replace(worked, forms=[formula, *worked.forms])]
    return Section("working", PHASE, "Average precision as a step sum", idea, sums)
