"""What a sweep adds up to: the two areas, the trade-off, and the operating points."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tracer.errors import several
from tracer.explain.blocks import Block, Grid, Working
from tracer.explain.words import Sentence, Words, joined, say
from tracer.explain.working import shown, sides_of, why_empty, working
from tracer.measure import areas
from tracer.measure.analysis import Choice, Sweep
from tracer.measure.averages import FEW
from tracer.measure.formula import number, symbol, total
from tracer.measure.metrics import PRECISION, RECALL
from tracer.measure.results import along, measure
from tracer.measure.rounding import decimal
from tracer.read.names import score_text


class Part(NamedTuple):
    title: str
    idea: Words
    working: list[Block]


def area_parts(analysis: Sweep) -> list[Part]:
    as_area = [_roc_as_area(analysis)] if analysis.results["roc_auc"].defined else []
    return [*as_area, roc_as_pairs(analysis), step_sum(analysis)]


def _roc_as_area(analysis: Sweep) -> Part:
    trace = analysis.trace
    widening = np.flatnonzero(np.diff(trace.fp)) + 1
    slices = symbol(f"sum of {len(widening):,} slices")
    if len(widening) <= FEW:
        slices = total(areas.roc_slice(trace, int(point)) for point in widening)
    return Part(
        "ROC AUC as an area",
        "Each move to the right adds a slice under the ROC curve: its width in FPR, times its "
        "height in recall. An area of 1 is perfect, and 0.5 is chance.",
        [Working("ROC AUC", [slices], decimal(areas.roc_area(trace)))],
    )


def roc_as_pairs(analysis: Sweep) -> Part:
    auc, sides = analysis.results["roc_auc"], sides_of(analysis)
    if not auc.defined:
        missing = "negative" if analysis.trace.positives else "positive"
        cause = say("There are no {} rows: {}.", missing, why_empty(auc, sides))
        note = "undefined, under any convention"
        return Part(
            "ROC AUC has no value",
            joined([cause, "So there is no pair to rank."]),
            [Working("ROC AUC", auc.forms[:2], note=note, guarded=True)],
        )
    right, tied, every = areas.pairs(analysis.trace)
    idea = sides.say(
        "Pair each row that is {pos} with each row that is {neg}. That makes {}, and the "
        "positive row has the higher score in {}.{} The share is the same number as the area.",
        several(every, "pair"),
        right,
        f" The scores tie in {tied:,}, and a tie counts half." if tied else "",
    )
    return Part("ROC AUC as a share of pairs", idea, [working("ROC AUC", auc)])


def step_sum(analysis: Sweep) -> Part:
    result = analysis.results["average_precision"]
    worked = working("average precision", result, why_empty(result, sides_of(analysis)))
    formula = symbol("sum of (recall gained x precision there)")
    return Part(
        "Average precision as a step sum",
        "Each gain in recall is multiplied by the precision at that threshold, and the products "
        "are added. This is a step sum: joining the points with straight lines is another rule, "
        "and usually gives another area.",
        [replace(worked, forms=[formula, *worked.forms])],
    )


def trade_off(analysis: Sweep) -> str:
    trace = analysis.trace
    precision = along(PRECISION, trace.columns(slice(1, None)))
    falls = np.diff(precision)
    times = int(np.count_nonzero(falls > 0))
    text = "As the threshold rises, recall can only fall or stay. Precision usually rises"
    if not times:
        return text + ". On this data it never falls, but nothing guarantees that."
    higher = int(falls.argmax()) + 1
    low, high = (measure(PRECISION, trace.counts(point)) for point in (higher + 1, higher))
    ends = [f"{low.fraction} ({shown(low)})", f"{high.fraction} ({shown(high)})"]
    if shown(low) == shown(high):
        ends = [f"{low.fraction}", f"{high.fraction}, too small a fall to show in decimals"]
    return text + (
        f", but on this data it falls {several(times, 'time')}. For example, once the score "
        f"{score_text(trace.thresholds[higher])} no longer passes, precision goes from "
        f"{' to '.join(ends)}."
    )


def goal(analysis: Sweep, choice: Choice) -> str:
    if choice.goal == "min_recall":
        return f"Best precision with recall at least {number(analysis.min_recall or 0)}"
    if choice.goal == "min_precision":
        return f"Best recall with precision at least {number(analysis.min_precision or 0)}"
    if choice.goal == "costs" and analysis.costs:
        return "Least cost, at {} per FP and {} per FN".format(*map(number, analysis.costs))
    return f"Best {analysis.f_score.name}"


def choice_part(analysis: Sweep, choice: Choice) -> Part:
    trace, title = analysis.trace, goal(analysis, choice)
    if choice.point is None:
        return Part(title, _unreachable(analysis), [])
    counts, threshold = trace.counts(choice.point), analysis.threshold(choice.point)
    if threshold is None:
        where = f"Call {'every' if choice.point else 'no'} row positive"
    else:
        above = "at least" if trace.inclusive else "above"
        where = f"Call a row positive when its score is {above} {score_text(threshold)}"
    metrics = (PRECISION, RECALL, *([analysis.f_score] if choice.goal == "best" else []))
    convention = analysis.settings.convention
    sums: list[Block] = [working(m.name, measure(m, counts, convention), skip=1) for m in metrics]
    if choice.goal == "costs" and analysis.costs:
        cost = number(analysis.costs[0]) * symbol("FP") + number(analysis.costs[1]) * symbol("FN")
        filled = cost.substituted({"FP": counts.fp, "FN": counts.fn})
        sums.append(Working("cost", [cost, filled], str(number(analysis.cost(choice.point)))))
    errors = f"{several(counts.fp, 'false alarm')} and {several(counts.fn, 'miss', 'misses')}"
    return Part(title, f"{where}. That leaves {errors}.", sums)


def _unreachable(analysis: Sweep) -> Sentence:
    """Any recall can be reached, so with some positive rows the target is a precision."""
    point = areas.best_score(analysis.trace, PRECISION)
    if not analysis.trace.positives or point is None:
        return sides_of(analysis).say(
            "This is unreachable: no row really is {pos}, so there is nothing to find."
        )
    best = measure(PRECISION, analysis.trace.counts(point))
    return say(
        "This target is unreachable. The highest precision at any threshold is "
        f"{best.fraction} ({shown(best)})."
    )


def results_table(analysis: Sweep) -> Grid:
    auc, ap = analysis.results["roc_auc"], analysis.results["average_precision"]
    rows: list[list[Words]] = [
        ["ROC AUC", shown(auc) if auc.defined else "undefined"],
        ["average precision", shown(ap)],
    ]
    for choice in analysis.choices:
        where = "unreachable"
        if choice.point is not None:
            threshold = analysis.threshold(choice.point)
            ends = "below every score" if choice.point else "above every score"
            where = ends if threshold is None else score_text(threshold)
        text = goal(analysis, choice)
        rows.append([f"threshold for {text[0].lower()}{text[1:]}", where])
    return Grid("Results", ["result", "value"], rows, "lr")
