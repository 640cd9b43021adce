"""The JSON of a calibration, and its rows for a spreadsheet."""

import math
from dataclasses import replace

from tracer.kinds.calibration.analysis import Calibration
from tracer.kinds.calibration.penalties import PenaltyStep
from tracer.measure.beyond_cells import OF_PROBABILITIES
from tracer.numbers import Data
from tracer.render.data import analysis_data, row_data, steps_data
from tracer.render.spreadsheet import Column, Lines, table_lines

_OF_A_BIN = ("low", "high", "rows", "positives", "mean_score")


def _step(analysis: Calibration, step: PenaltyStep) -> Data:
    means = {
        "brier": step.squares / (step.weight or math.nan),
        "log_loss": step.logs / (step.weight or math.nan),
    }
    so_far = {
        key: value if analysis.has_penalties and math.isfinite(value) else None
        for key, value in means.items()
    }
    return row_data(analysis.table, step.at) | {
        "bin": int(analysis.penalties.codes[step.at]),
        **so_far,
    }


def calibration_data(analysis: Calibration) -> Data:
    steps = (_step(analysis, step) for step in analysis.penalties.steps(analysis.selection))
    results = {key: replace(result, forms=()) for key, result in analysis.results.items()}
    return analysis_data(
        "calibration",
        analysis,
        positive=analysis.positive,
        metrics=dict.fromkeys(OF_PROBABILITIES) | results,
        calibration_test={"value": analysis.p_value} if analysis.has_a_verdict else None,
        bins=[{key: getattr(each, key) for key in _OF_A_BIN} for each in analysis.bins],
        **steps_data(steps, analysis.selection),
    )


def calibration_lines(analysis: Calibration) -> Lines:
    found = analysis.penalties
    columns: list[Column] = [("bin", found.codes.item)]
    if analysis.has_penalties:
        columns[:0] = [("squared_error", found.squares.item), ("log_penalty", found.logs.item)]
    return table_lines(analysis.table, None, columns)
