"""The values of some probabilities, and what the usual slips give in their place."""

import math
from collections.abc import Iterator
from functools import partial

from tracer.errors import InputError
from tracer.explain.blocks import Panel
from tracer.explain.p_values import p_text
from tracer.explain.roles import sizes_of_sides, two_sides
from tracer.explain.section import panel_of
from tracer.explain.values import Value, Values
from tracer.explain.words import plain
from tracer.kinds.calibration import working
from tracer.kinds.calibration.analysis import Calibration, as_result, exactly
from tracer.kinds.calibration.penalties import surprise
from tracer.kinds.calibration.verdict import KEY, verdict, verdict_section
from tracer.measure.beyond_cells import BRIER, CLIPPED_LOG_LOSS, ECE, LOG_LOSS, OF_PROBABILITIES
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.results import Result
from tracer.numbers import Amount


def calibration_values(analysis: Calibration) -> Values:
    values = [_value(analysis, OF_PROBABILITIES[key]) for key in analysis.results]
    if analysis.has_a_verdict:
        values.append(_test(analysis))
    leading = [Key(metric.key) for metric in working.leading(analysis)]
    return Values(
        values,
        leading,
        advice=partial(_advice, analysis),
        in_prose=partial(_in_prose, analysis),
        roles=partial(_roles, analysis),
    )


def _sizes(analysis: Calibration) -> tuple[Amount, Amount]:
    positives = sum(each.positives for each in analysis.bins)
    return positives, sum(each.rows for each in analysis.bins) - positives


def _roles(analysis: Calibration) -> dict[str, str]:
    if analysis.positive is None:
        return {}
    return two_sides(analysis.positive, analysis.negative, *_sizes(analysis))


def _in_prose(analysis: Calibration) -> Iterator[Value]:
    if analysis.positive is not None:
        yield from sizes_of_sides(*_sizes(analysis))
    if analysis.has_penalties:
        for key, result in analysis.baseline.items():
            yield Value(Key(f"baseline_{key}"), "baseline", result)


def _test(analysis: Calibration) -> Value:
    return Value(
        Key(KEY),
        "p-value of the calibration test",
        lambda: as_result(analysis.p_value),  # it sorts the rows, so it waits until it is wanted
        lambda: panel_of(verdict_section(analysis)),
        write=lambda result: p_text(exactly(result.value)),
        in_metrics=False,
    )


def _value(analysis: Calibration, metric: Metric) -> Value:
    return Value(
        Key(metric.key),
        metric.name,
        analysis.results[metric.key],
        partial(_working, analysis, metric),
        rivals=partial(_rivals, analysis, metric),
    )


def _advice(analysis: Calibration, key: Key, typed: str) -> InputError | None:
    if key.is_plain and key.metric in OF_PROBABILITIES:
        return InputError(f"{working.NO_PENALTIES} Give a column of scores for each class.")
    return InputError(plain(verdict(analysis))) if key == Key(KEY) else None


def _working(analysis: Calibration, metric: Metric) -> Panel:
    if metric is ECE:
        return panel_of(working.ece_section(analysis))
    return panel_of(working.score_section(analysis, metric))


def _rivals(analysis: Calibration, metric: Metric) -> dict[str, Result]:
    result, found = analysis.results[metric.key], analysis.penalties
    rivals = {"undivided": as_result(result.value * found.total)}
    if metric is LOG_LOSS:
        rivals |= {f"base_{n}": as_result(result.value / math.log(n)) for n in (2, 10)}
        if not found.by_class:
            unflipped = surprise(found.scores.astype(float))
            rivals["unflipped"] = analysis.mean_of(found.weighed(unflipped))
        if CLIPPED_LOG_LOSS in working.leading(analysis):
            rivals["clipped"] = analysis.results[CLIPPED_LOG_LOSS.key]
    if metric is BRIER and not found.by_class:
        rivals["unsquared"] = analysis.mean_of(found.weighed(1 - found.given))
        rivals["both_classes"] = as_result(2 * result.value)
    return rivals
