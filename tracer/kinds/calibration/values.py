"""The values of some probabilities, and what the usual slips give in their place."""

import math
from functools import partial

from tracer.explain.blocks import Panel
from tracer.explain.section import panel_of
from tracer.explain.values import Value, Values
from tracer.kinds.calibration import working
from tracer.kinds.calibration.analysis import Calibration, as_result
from tracer.measure.beyond_cells import BRIER, ECE, LOG_LOSS, OF_PROBABILITIES
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.results import Result


def calibration_values(analysis: Calibration) -> Values:
    values = [
        Value(
            Key(key),
            metric.name,
            analysis.results[key],
            partial(_working, analysis, metric),
            rivals=partial(_rivals, analysis, metric),
        )
        for key, metric in OF_PROBABILITIES.items()
    ]
    return Values(values, [value.key for value in values])


def _working(analysis: Calibration, metric: Metric) -> Panel:
    if metric is ECE:
        return panel_of(working.ece_section(analysis))
    return panel_of(working.score_section(analysis, metric.key))


def _rivals(analysis: Calibration, metric: Metric) -> dict[str, Result]:
    result, found = analysis.results[metric.key], analysis.penalties
    rivals = {"undivided": as_result(result.value * found.total)}
    if metric is LOG_LOSS:
        rivals |= {f"base_{n}": as_result(result.value / math.log(n)) for n in (2, 10)}
        rivals["unflipped"] = analysis.log_loss_of(found.scores.astype(float))
        if not result.defined:
            rivals["clipped"] = analysis.clipped
    if metric is BRIER:
        rivals["unsquared"] = analysis.mean_of(found.weighed(1 - found.given))
        rivals["both_classes"] = as_result(2 * result.value)
    return rivals
