"""The JSON of a sweep."""

from typing import Any

from tracer.count.cells import Counts
from tracer.kinds.sweep.analysis import ClassSweeps, OperatingPoint, Sweep
from tracer.measure.results import measure
from tracer.numbers import Data
from tracer.render.data import analysis_data, steps_data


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


def sweep_data(analysis: Sweep) -> Data:
    trace, selection = analysis.trace, analysis.selection
    steps = (
        {"index": s.at, **_point(analysis, s.threshold, s.after)} for s in trace.steps(selection)
    )
    points = {choice.goal: _operating_point(analysis, choice) for choice in analysis.choices}
    about = {"positive": analysis.positive, "inclusive": trace.inclusive}
    found = {"metrics": analysis.results, "operating_points": points}
    return analysis_data("sweep", analysis, **about, **found, **steps_data(steps, selection))


def class_sweeps_data(analysis: ClassSweeps) -> Data:
    sweeps = analysis.sweeps.items()
    each = {name: {"support": s.trace.positives, "metrics": s.results} for name, s in sweeps}
    found = {"per_class": each, "averages": analysis.averages}
    return analysis_data("sweep", analysis, **found, **steps_data((), None))
