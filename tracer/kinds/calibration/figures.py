"""The two pictures: what a probability costs, and the reliability diagram."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracer.explain.blocks import Mark, Plot
from tracer.explain.figures import UNIT_TICKS, box
from tracer.kinds.calibration.analysis import Calibration
from tracer.kinds.calibration.penalties import squared_error, surprise
from tracer.measure.rounding import trimmed
from tracer.numbers import Floats

_TOP = 4  # a larger penalty is drawn at the top
_BARS = 0.16  # the height of the largest bin's bar


def heights(given: Floats) -> list[list[float]]:
    """Where the log penalty and the squared error are drawn."""
    return [(each(given) / _TOP).clip(max=1).tolist() for each in (surprise, squared_error)]


def penalty_plot(steps: Sequence[float] = ()) -> Plot:
    """`steps` has the probability that each step's row gave to what happened."""
    across = np.concatenate([[0], np.geomspace(np.exp(-_TOP), 1, 50)])
    logs, squares = heights(across)
    marks = [
        Mark("line", [*zip(across.tolist(), logs)][1:], "first"),
        Mark("line", [*zip(across.tolist(), squares)], "second"),
    ]
    for tone, line in zip(("first", "second"), heights(np.array(steps))):
        marks += [Mark("dot", [spot], tone, at, at) for at, spot in enumerate(zip(steps, line), 1)]
    return Plot(
        "penalties",
        "The two penalties",
        "probability given to what happened",
        UNIT_TICKS,
        "penalty",
        [(n / _TOP, str(n)) for n in range(_TOP + 1)],
        marks,
        [("first", "log penalty"), ("second", "squared error")],
    )


def reliability(analysis: Calibration) -> Plot:
    bins = [each for each in analysis.bins if each.rows]
    largest = max(each.rows for each in bins)

    def marks() -> Iterator[Mark]:
        yield Mark("line", [(0, 0), (1, 1)], "chance")
        for each in bins:
            x, size = float(each.mean_score or 0), float(each.rows / largest) * _BARS
            yield Mark("area", box(float(each.low), float(each.high), 0, size), "size")
            if each.share.ends:
                yield Mark("line", [(x, end) for end in each.share.ends], "first whisker")
            yield Mark("dot", [(x, each.share.value)], "first")

    interval = "" if analysis.weighted else f", with its {trimmed(100 * analysis.level)}% interval"
    legend = [("first", f"a bin{interval}"), ("chance", "calibrated"), ("size", "rows in the bin")]
    return Plot(
        "reliability",
        "The reliability diagram",
        "mean score",
        UNIT_TICKS,
        "fraction positive",
        UNIT_TICKS,
        [*marks()],
        legend,
    )
