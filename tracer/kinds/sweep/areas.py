"""The sections on a sweep's curves, and on the areas under them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from tracer.explain.blocks import Panel, Plot, Working
from tracer.explain.section import Section, featured
from tracer.explain.words import Words, joined, say, so_many, term
from tracer.explain.working import quotient, shown, sides_of, why_empty, working
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.figures import WHOLE_AREA, PrecisionRecall, Roc, curves, slice_term
from tracer.kinds.sweep.pairs import RIGHT, TIED, pairs_picture
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.kinds.sweep.scores import ScoresPicture
from tracer.measure import areas
from tracer.measure.averages import FEW
from tracer.measure.formula import Expr, symbol, total
from tracer.measure.registry import PRECISION
from tracer.measure.results import along, measure
from tracer.measure.rounding import decimal
from tracer.phrases import several

PHASE = "The areas"
_AFTER_THE_CURVES = ("working", "choice", "top", "groups", "results", "what-if", "notes")
_ON_THE_ROC = (
    "Each threshold gives one point on the ROC curve. A better model is nearer to the top left "
    "corner, where it finds every positive row with no false positive."
)


def curves_sections(analysis: Sweep, scenery: SweepScenery) -> Iterator[Section]:
    """Each curve has its own step only where none follows, since steps have numbered addresses."""
    *roc, pr = curves(analysis)
    lead, fall = _trade_off(analysis, scenery)
    if fall:
        pr = PrecisionRecall(analysis).between([*map(scenery.cut, fall)])
    if roc and not any(map(analysis.options.shows, _AFTER_THE_CURVES)):
        for plot, sentence in ((roc[0], _ON_THE_ROC), (pr, lead)):
            yield Section("curves", PHASE, plot.title, sentence, blocks=[featured(plot)])
    else:
        panels = [*(Panel(plot.title, [plot], 6) for plot in roc), featured(pr)]
        yield Section("curves", PHASE, "The curves", lead, blocks=panels)


def _trade_off(analysis: Sweep, scenery: SweepScenery) -> tuple[str, list[int]]:
    """The sentence, and the two points of its example."""
    trace = analysis.trace
    falls = np.diff(along(PRECISION, trace.columns(slice(1, None))))
    times = int(np.count_nonzero(falls > 1e-15))
    text = "When the threshold rises, recall never rises. Precision usually rises"
    if not times:
        return text + ". On this data it never falls, but nothing guarantees that.", []
    higher = int(falls.argmax()) + 1
    low, high = (measure(PRECISION, trace.counts(point)) for point in (higher + 1, higher))
    ends = [f"{quotient(each)} ({shown(each)})" for each in (low, high)]
    if shown(low) == shown(high):
        ends = [quotient(low), f"{quotient(high)}, a fall that is too small to show in decimals"]
    how_often = "once:" if times == 1 else f"{several(times, 'time')}. For example,"
    text += (
        f", but on this data it falls {how_often} when the threshold rises above "
        f"{scenery.digits(trace.thresholds[higher])}, precision goes from {' to '.join(ends)}."
    )
    return text, [higher + 1, higher]


def pictured(section: Section, draw: Callable[[], Plot]) -> Section:
    return replace(section, scenery=lambda: [featured(draw())])


def sum_of_slices(slices: Iterable[Expr]) -> Expr:
    return total([each.termed(slice_term(at)) for at, each in enumerate(slices)] or [0])


def roc_as_area(analysis: Sweep) -> Section:
    trace, curve = analysis.trace, Roc(analysis)
    widening = curve.widening()
    slices = symbol(f"sum of {len(widening):,} slices").termed(WHOLE_AREA)
    if len(widening) <= FEW:
        slices = sum_of_slices(areas.roc_slice(trace, point) for point in widening)
    idea = (
        "AUC is the area under the curve. Each move to the right adds a slice, whose area is its "
        "width times its height. An AUC of 1 is perfect, and 0.5 is random guessing."
    )
    sums = [Working("ROC AUC", [slices], decimal(areas.roc_area(trace)))]
    title = "ROC AUC: the area under the ROC curve"
    return pictured(Section("working", PHASE, title, idea, blocks=sums), curve.sliced)


def roc_as_pairs(analysis: Sweep) -> Section:
    auc, sides = analysis.results["roc_auc"], sides_of(analysis)
    if not auc.defined:
        missing = "negative" if analysis.trace.positives else "positive"
        cause = say("There are no {} rows: {}.", missing, why_empty(auc, sides))
        idea = joined([cause, "So there is no ROC curve."])
        note = "undefined, under any convention"
        sums = [Working("ROC AUC", auc.forms[:2], note=note, guarded=True)]
        title = "ROC AUC has no value"
        section = Section("working", PHASE, title, idea, blocks=sums, works=["roc_auc"])
        return section if analysis.ranked else pictured(section, ScoresPicture(analysis).uncut)
    right, tied, every = areas.pairs(analysis.trace)
    parts: list[Words] = [
        sides.say("Pair each row that is actually {pos} with each row that is actually {neg}."),
        "A pair counts as the product of its two weights." if analysis.weighted else "",
        say(
            "That makes {}. The positive row has the higher score in {} of them.",
            so_many(every, "pair"),
            term(say("{}", right), RIGHT),
        ),
        say(
            "The scores are equal in {}, and such a pair counts as a half.",
            term(say("{}", tied), TIED),
        )
        if tied
        else "",
        "This fraction equals the area under the ROC curve.",
    ]
    title = "ROC AUC: the fraction of pairs in the right order"
    forms = tuple(form.with_terms({"right": RIGHT, "tied": TIED}) for form in auc.forms)
    sums = [working("ROC AUC", replace(auc, forms=forms))]
    section = Section("working", PHASE, title, joined(parts), blocks=sums, works=["roc_auc"])
    return pictured(section, lambda: pairs_picture(analysis))


def step_sum(analysis: Sweep) -> Section:
    result = analysis.results["average_precision"]
    curve = PrecisionRecall(analysis)
    if result.forms:
        slices = (areas.pr_slice(analysis.trace, point) for point in curve.widening())
        result = replace(result, forms=(sum_of_slices(slices),))
    worked = working("average precision", result, why_empty(result, sides_of(analysis)))
    formula = symbol("sum of (rise in recall x precision there)")
    if not result.forms:
        formula = formula.termed(WHOLE_AREA)
    idea = (
        "At each threshold where recall rises, multiply the rise by the precision there. Then add "
        "these up. Joining the points with straight lines would usually give a different area."
    )
    sums = [replace(worked, forms=[formula, *worked.forms])]
    section = Section(
        "working",
        PHASE,
        "Average precision: the area under the precision-recall curve",
        idea,
        blocks=sums,
        works=["average_precision"],
    )
    return pictured(section, curve.sliced) if analysis.trace.positives else section


def short_working(analysis: Sweep) -> Section:
    blocks = [*roc_as_pairs(analysis).blocks, *step_sum(analysis).blocks]
    return Section("working", PHASE, "The working", blocks=blocks)
