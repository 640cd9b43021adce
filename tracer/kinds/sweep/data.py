"""The JSON of a sweep."""

from typing import Any

from tracer.count.cells import Counts
from tracer.kinds.sweep.analysis import OperatingPoint, Sweep
from tracer.kinds.sweep.class_analysis import ClassSweeps
from tracer.measure.results import measure
from tracer.numbers import Data
from tracer.render.data import (
    amount_data,
    averages_data,
    counts_data,
    envelope,
    results_data,
    steps_data,
)


def _point(analysis: Sweep, threshold: Any, counts: Counts) -> Data:
    """A ranking's threshold is a rank, and it has no TN while some items have no rank."""
    place = None if threshold is None else float(threshold)
    rank = {"threshold": int(-place), "rank": int(-place)} if analysis.ranked and place else {}
    cells = counts_data(counts) | ({"tn": None} if analysis.trace.unranked else {})
    return {"threshold": place, **rank, "counts": cells}


def _operating_point(analysis: Sweep, choice: OperatingPoint) -> Data | None:
    if choice.point is None:
        return None
    threshold, counts = analysis.threshold(choice.point), analysis.trace.counts(choice.point)
    cost = {"cost": measure(choice.metric, counts).value} if choice.goal == "costs" else {}
    return _point(analysis, threshold, counts) | cost


def sweep_data(analysis: Sweep) -> Data:
    steps = [
        {"index": step.at, **_point(analysis, step.threshold, step.after)}
        for step in analysis.trace.steps(analysis.selection)
    ]
    return envelope(
        "sweep",
        analysis.origin,
        rows=analysis.size,
        positive=analysis.positive,
        inclusive=analysis.trace.inclusive,
        metrics=results_data(analysis.results),
        operating_points={c.goal: _operating_point(analysis, c) for c in analysis.choices},
        **steps_data(steps, analysis.selection),
    )


def class_sweeps_data(analysis: ClassSweeps) -> Data:
    per_class = {
        name: {
            "support": amount_data(sweep.trace.positives),
            "metrics": results_data(sweep.results),
        }
        for name, sweep in analysis.sweeps.items()
    }
    return envelope(
        "sweep",
        analysis.origin,
        rows=analysis.size,
        per_class=per_class,
        averages=averages_data(analysis.averages),
        **steps_data([], None),
    )
