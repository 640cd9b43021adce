"""What if, for probabilities: change one row's score. The script only adds Python's penalties."""

import math
from dataclasses import replace

import numpy as np

from tracer.explain.blocks import Mark, WhatIf
from tracer.explain.what_if import script_data
from tracer.kinds.calibration.analysis import Calibration
from tracer.kinds.calibration.figures import heights, penalty_plot
from tracer.kinds.calibration.penalties import squared_error, surprise
from tracer.measure.beyond_cells import BRIER, LOG_LOSS
from tracer.measure.rounding import score_text
from tracer.numbers import Data, Floats
from tracer.phrases import printable, shortened

_STOPS = (0, 0.001, *(n / 100 for n in range(1, 100)), 0.999, 1)
_ROWS = 50


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def _costs(given: Floats) -> list[Data]:
    """The two penalties of each probability, and where they are drawn."""
    each = zip(given.tolist(), squared_error(given), surprise(given), *heights(given))
    return [
        {"x": round(x, 4), "adds": [_finite(square), _finite(log)], "y": [round(y, 4) for y in ys]}
        for x, square, log, *ys in each
    ]


def what_if(analysis: Calibration) -> WhatIf:
    found, table = analysis.penalties, analysis.table
    places = (
        [*range(len(table))]
        if len(table) <= _ROWS
        else np.argsort(-found.logs, kind="stable")[:_ROWS].tolist()
    )
    sums = [(terms, np.isinf(terms)) for terms in (found.squares, found.logs)]
    totals = [(terms[~lost].sum(), lost.sum()) for terms, lost in sums]

    def row(at: int) -> Data:
        others = [
            None if infinite > lost[at] else max(float(total - (0 if lost[at] else terms[at])), 0)
            for (terms, lost), (total, infinite) in zip(sums, totals)
        ]
        actual = shortened(printable(table.classes[table.labels[at]]), 24)
        return {
            "name": f"index {at}: actual {actual}",
            "score": score_text(found.scores[at]),
            "side": int(found.actual[at]),
            "weight": 1 if found.weights is None else float(found.weights[at]),
            "others": others,
            "own": _costs(found.given[at : at + 1])[0],
        }

    stops = np.array(_STOPS)
    data = script_data(
        [],
        analysis.options,
        {},
        rows=[*map(row, places)],
        costliest=int(found.logs[places].argmax()),
        stops=[f"{stop:g}" for stop in _STOPS],
        costs=[_costs(1 - stops), _costs(stops)],
        total=found.total,
        names=[BRIER.name, LOG_LOSS.name],
        command=None,
    )
    plot = penalty_plot()
    dots = [Mark("dot", [(0, 0)], f"{tone} moving") for tone in ("first", "second")]
    lead = "Choose a row, and change its score. First guess which of the two results moves more."
    lead += f" These are the {_ROWS} rows that cost the most." if len(table) > _ROWS else ""
    return WhatIf("probability", lead, [], [], data, [replace(plot, marks=[*plot.marks, *dots])])
