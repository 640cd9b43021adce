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

PHASE = "The areas"


def curves_section(analysis: Sweep, scenery: SweepScenery) -> Section:
    panels = [Panel(plot.title, [plot], 6) for plot in curves(analysis)]
    lead = _trade_off(analysis, scenery)
    return Section("curves", PHASE, "The curves", lead, blocks=panels)


def _trade_off(analysis: Sweep, scenery: SweepScenery) -> str:
    trace = analysis.trace
    falls = np.diff(along(PRECISION, trace.columns(slice(1, None))))
    times = int(np.count_nonzero(falls > 1e-15))
    text = "When the threshold rises, recall never rises. Precision usually rises"
    if not times:
        return text + ". On this data it never falls, but nothing guarantees that."
    higher = int(falls.argmax()) + 1
    low, high = (measure(PRECISION, trace.counts(point)) for point in (higher + 1, higher))
    ends = [f"{quotient(each)} ({shown(each)})" for each in (low, high)]
    if shown(low) == shown(high):
        ends = [quotient(low), f"{quotient(high)}, a fall that is too small to show in decimals"]
    return text + (
        f", but on this data it falls {several(times, 'time')}. For example, when the threshold "
        f"rises above "
        f"{scenery.digits(trace.thresholds[higher])}, precision goes from "
        f"{' to '.join(ends)}."
    )


def roc_as_area(analysis: Sweep) -> Section:
    trace = analysis.trace
    widening = np.flatnonzero(np.diff(trace.fp)) + 1
    slices = symbol(f"sum of {len(widening):,} slices")
    if len(widening) <= FEW:
        slices = total(areas.roc_slice(trace, int(point)) for point in widening)
    idea = (
        "AUC is the area under the curve. Each move to the right adds a slice, whose area is its "
        "width times its height. An AUC of 1 is perfect, and 0.5 is random guessing."
    )
    sums = [Working("ROC AUC", [slices], decimal(areas.roc_area(trace)))]
    return Section("working", PHASE, "ROC AUC: the area under the ROC curve", idea, blocks=sums)


def roc_as_pairs(analysis: Sweep) -> Section:
    auc, sides = analysis.results["roc_auc"], sides_of(analysis)
    if not auc.defined:
        missing = "negative" if analysis.trace.positives else "positive"
        cause = say("There are no {} rows: {}.", missing, why_empty(auc, sides))
        idea = joined([cause, "So there is no ROC curve."])
        note = "undefined, under any convention"
        sums = [Working("ROC AUC", auc.forms[:2], note=note, guarded=True)]
        return Section(
            "working", PHASE, "ROC AUC has no value", idea, blocks=sums, works=["roc_auc"]
        )
    right, tied, every = areas.pairs(analysis.trace)
    parts: list[Words] = [
        sides.say("Pair each row that is actually {pos} with each row that is actually {neg}."),
        "A pair counts as the product of its two weights." if analysis.weighted else "",
        say(
            "That makes {}. The positive row has the higher score in {} of them.",
            so_many(every, "pair"),
            right,
        ),
        say("The scores are equal in {}, and such a pair counts as a half.", tied) if tied else "",
        "This fraction equals the area under the ROC curve.",
    ]
    title = "ROC AUC: the fraction of pairs in the right order"
    return Section(
        "working", PHASE, title, joined(parts), blocks=[working("ROC AUC", auc)], works=["roc_auc"]
    )


def step_sum(analysis: Sweep) -> Section:
    result = analysis.results["average_precision"]
    worked = working("average precision", result, why_empty(result, sides_of(analysis)))
    formula = symbol("sum of (rise in recall x precision there)")
    idea = (
        "At each threshold where recall rises, multiply the rise by the precision there. Then add "
        "these up. Joining the points with straight lines would usually give a different area."
    )
    sums = [replace(worked, forms=[formula, *worked.forms])]
    return Section(
        "working",
        PHASE,
        "Average precision: the area under the precision-recall curve",
        idea,
        blocks=sums,
        works=["average_precision"],
    )


def short_working(analysis: Sweep) -> Section:
    blocks = [*roc_as_pairs(analysis).blocks, *step_sum(analysis).blocks]
    return Section("working", PHASE, "The working", blocks=blocks)
