"""The JSON of a sweep."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from tracer.count.cells import Counts
from tracer.kinds.sweep.analysis import ClassSweeps, OperatingPoint, Rankings, Sweep
from tracer.kinds.sweep.top import Top
from tracer.measure.areas import AREAS
from tracer.measure.averages import pooled
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.registry import ACCURACY, F1, FPR, PRECISION, RECALL
from tracer.measure.results import along, measure
from tracer.measure.rounding import score_text
from tracer.numbers import Data, Floats
from tracer.render.data import analysis_data, groups_data, steps_data
from tracer.render.spreadsheet import Lines


def _point(analysis: Sweep, threshold: Any, counts: Counts) -> Data:
    """A ranking's threshold is a rank, and it has no TN while some items have no rank."""
    place = None if threshold is None else float(threshold)
    rank = {"threshold": int(-place), "rank": int(-place)} if analysis.ranked and place else {}
    cells = counts._asdict() | ({"tn": None} if analysis.trace.unranked else {})
    return {"threshold": place, **rank, "counts": cells}


def _operating_point(analysis: Sweep, choice: OperatingPoint) -> Data | None:
    if choice.point is None:
        return None
    threshold, counts = analysis.threshold(choice.point), analysis.trace.counts(choice.point)
    cost = {"cost": measure(choice.metric, counts).value} if choice.goal == "costs" else {}
    return _point(analysis, threshold, counts) | cost


def _at_thresholds(analysis: Sweep) -> Data:
    def at(threshold: float, point: int) -> Data:
        counts, options = analysis.trace.counts(point), analysis.options
        metrics = {
            k: measure(m, counts, options.zero_division) for k, m in options.available.items()
        }
        return _point(analysis, threshold, counts) | {"metrics": metrics}

    return {"at_thresholds": [at(*each) for each in analysis.named]} if analysis.named else {}


def _summary(analysis: Sweep) -> Data:
    def of_top(top: Top) -> Data:
        counts = _point(analysis, None, top.counts)["counts"]
        return {"asked": top.asked, "rows": top.rows, "counts": counts, "metrics": top.metrics}

    tops = {"top": [*map(of_top, analysis.tops)]} if analysis.tops else {}
    return {"metrics": analysis.results, **tops, **_at_thresholds(analysis)}


def _pooled_tops(analysis: Rankings) -> Iterator[Data]:
    sweeps = analysis.groups.values()
    for tops in zip(*(sweep.tops for sweep in sweeps)):
        asked = tops[0].asked
        counts = pooled([top.counts for top in tops])._asdict()
        if any(sweep.trace.unranked for sweep in sweeps):
            counts["tn"] = None
        metrics = {
            each.metric.key: analysis.mean_of_groups(each.key) for each in tops[0].statistics
        }
        rows = sum(top.rows for top in tops)
        yield {"asked": asked, "rows": rows, "counts": counts, "metrics": metrics}


def rankings_data(analysis: Rankings) -> Data:
    """Its results are the means. The rows and the counts of its top items are added up."""
    found: Data = {"positive": "relevant", "inclusive": True, "operating_points": {"best": None}}
    found["metrics"] = {key: analysis.mean_of_groups(Key(key)) for key in AREAS}
    if tops := [*_pooled_tops(analysis)]:
        found["top"] = tops
    found |= groups_data(analysis, _summary)
    return analysis_data("sweep", analysis, **found, **steps_data((), None))


def threshold_lines(analysis: Sweep) -> Lines:
    """Every threshold, with its counts and its rates."""
    trace, options = analysis.trace, analysis.options
    points = np.arange(len(trace.thresholds)) + trace.inclusive
    known = [PRECISION, RECALL, F1, *([] if trace.unranked else [FPR, ACCURACY])]
    metrics = [*known, *(metric for metric in options.available.values() if metric.setting)]
    columns = trace.columns(points)

    def rates(metric: Metric) -> Iterator[object]:
        fill = options.zero_division.fill(metric.undefined)
        values = np.broadcast_to(along(metric, columns), len(points))
        undefined = "" if fill is None else float(fill)
        return (undefined if math.isnan(value) else value for value in values.tolist())

    def counts(column: Floats) -> list[object]:
        return [*(column if trace.weights else column.astype(int)).tolist()]

    cuts = points.tolist() if analysis.ranked else map(score_text, trace.thresholds)
    cells = [*map(counts, columns)][: 3 if trace.unranked else 4]
    yield [
        "rank" if analysis.ranked else "threshold",
        *Counts._fields[: len(cells)],
        *(m.key for m in metrics),
    ]
    yield from zip(cuts, *cells, *map(rates, metrics))


def grouped_lines(analysis: Sweep) -> Lines:
    """Each group's own thresholds, with its name first."""
    yield ["group", *next(threshold_lines(analysis))]
    for name, sweep in analysis.groups.items():
        yield from ([name, *line] for line in islice(threshold_lines(sweep), 1, None))


def sweep_data(analysis: Sweep) -> Data:
    trace, selection = analysis.trace, analysis.selection
    steps = (
        {"index": s.at, **_point(analysis, s.threshold, s.after)} for s in trace.steps(selection)
    )
    points = {choice.goal: _operating_point(analysis, choice) for choice in analysis.choices}
    about = {"positive": analysis.positive, "inclusive": trace.inclusive}
    found = _summary(analysis) | {"operating_points": points} | groups_data(analysis, _summary)
    return analysis_data("sweep", analysis, **about, **found, **steps_data(steps, selection))


def class_sweeps_data(analysis: ClassSweeps) -> Data:
    sweeps = analysis.sweeps.items()
    each = {name: {"support": s.trace.positives, "metrics": s.results} for name, s in sweeps}
    found = {"per_class": each, "averages": analysis.averages}
    return analysis_data("sweep", analysis, **found, **steps_data((), None))
