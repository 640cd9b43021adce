"""What if, for probabilities: change one row's score. The script only adds Python's penalties."""

import math
from dataclasses import replace

import numpy as np

from tracer.explain.blocks import Mark, WhatIf
from tracer.explain.what_if import script_data
from tracer.kinds.calibration.analysis import Calibration
from tracer.kinds.calibration.figures import heights, penalty_plot
from tracer.kinds.calibration.penalties import Penalties, squared_error, surprise
from tracer.measure.beyond_cells import BRIER, LOG_LOSS
from tracer.measure.rounding import ScoreDigits
from tracer.numbers import Data, Floats
from tracer.phrases import printable, shortened

_STOPS = (0, 0.001, *(n / 100 for n in range(1, 100)), 0.999, 1)
_ROWS = 50


def _finite(value: float) -> float | None:
    """A logarithm's last digit depends on the machine, and a page's bytes must not."""
    return float(f"{value:.13g}") if math.isfinite(value) else None


def _costs(found: Penalties, given: Floats) -> list[Data]:
    """The penalties of each probability, in the order of `_terms`, and where they are drawn."""
    adds = [] if found.by_class else [squared_error(given)]
    adds += [surprise(given), found.clipped_surprise(given)]
    ys = heights(given, with_squares=not found.by_class).values()
    return [
        {"x": round(x, 4), "adds": [*map(_finite, penalties)], "y": [round(y, 4) for y in drawn]}
        for x, penalties, drawn in zip(given.tolist(), zip(*adds), zip(*ys))
    ]


def _terms(found: Penalties) -> list[Floats]:
    """With many classes, one probability does not determine the squared error."""
    squares = [] if found.by_class else [found.squares]
    return [*squares, found.logs, found.clipped_logs]


def what_if(analysis: Calibration) -> WhatIf:
    found, table = analysis.penalties, analysis.table
    places = (
        [*range(len(table))]
        if len(table) <= _ROWS
        else np.argsort(-found.logs, kind="stable")[:_ROWS].tolist()
    )
    sums = [(terms, np.isinf(terms)) for terms in _terms(found)]
    scores = found.given.astype(found.scores.dtype) if found.by_class else found.scores
    digits = ScoreDigits(np.array([]))
    totals = [(terms[~lost].sum(), lost.sum()) for terms, lost in sums]

    def row(at: int) -> Data:
        others = [
            None if infinite > lost[at] else _finite(max(total - (0 if lost[at] else terms[at]), 0))
            for (terms, lost), (total, infinite) in zip(sums, totals)
        ]
        actual = shortened(printable(table.classes[table.labels[at]]), 24)
        return {
            "name": f"index {at}: actual {actual}",
            "score": digits(scores[at]),
            "side": 1 if found.by_class else int(found.actual[at]),
            "weight": 1 if found.weights is None else float(found.weights[at]),
            "others": others,
            "own": _costs(found, found.given[at : at + 1])[0],
        }

    stops = np.array(_STOPS)
    data = script_data(
        [],
        analysis.options,
        {},
        rows=[*map(row, places)],
        costliest=int(found.logs[places].argmax()),
        stops=[f"{stop:g}" for stop in _STOPS],
        costs=[_costs(found, 1 - stops), _costs(found, stops)],
        total=found.total,
        names=[LOG_LOSS.name] if found.by_class else [BRIER.name, LOG_LOSS.name],
        command=None,
    )
    plot = penalty_plot(analysis)
    dots = [Mark("dot", [(0, 0)], f"{tone} moving") for tone, _ in plot.legend]
    lead = "Choose a row, and change its score. First guess which of the two results moves more."
    if found.by_class:
        lead = "Choose a row, and change the probability that it gave to its actual class."
    lead += f" These are the {_ROWS} rows that cost the most." if len(table) > _ROWS else ""
    return WhatIf("probability", lead, data=data, plots=[replace(plot, marks=[*plot.marks, *dots])])
