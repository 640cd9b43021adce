"""The pictures: what a probability costs, the running sum, and the reliability diagram."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracer.explain.blocks import Mark, Panel, Plot
from tracer.explain.figures import UNIT_TICKS, box
from tracer.kinds.calibration.analysis import Calibration
from tracer.kinds.calibration.naming import names_of
from tracer.kinds.calibration.penalties import squared_error, surprise
from tracer.kinds.calibration.running_sum import RunningSum
from tracer.measure.rounding import trimmed
from tracer.numbers import Floats

_TOP = 4  # a larger penalty is drawn at the top
_DRAWN = 300  # scores of the running sum
_BARS = 0.16  # the height of the largest bin's bar


def heights(given: Floats, with_squares: bool) -> dict[str, list[float]]:
    """Where the log penalty is drawn, and the squared error if it follows from `given` alone."""
    curves = {"first": surprise, "second": squared_error} if with_squares else {"first": surprise}
    return {tone: (each(given) / _TOP).clip(max=1).tolist() for tone, each in curves.items()}


def penalty_plot(analysis: Calibration, steps: Sequence[float] = ()) -> Plot:
    """`steps` has the probability that each step's row gave to what happened."""
    with_squares = analysis.penalties.by_class is None
    across = np.concatenate([[0], np.geomspace(np.exp(-_TOP), 1, 50)])
    lines = {
        tone: [*zip(across.tolist(), ys)] for tone, ys in heights(across, with_squares).items()
    }
    del lines["first"][0]  # the log penalty never meets the axis
    marks = [Mark("line", points, tone) for tone, points in lines.items()]
    for tone, line in heights(np.array(steps), with_squares).items():
        marks += [Mark("dot", [spot], tone, at, at) for at, spot in enumerate(zip(steps, line), 1)]
    keys = {"first": f"log penalty (drawn at {_TOP} if it is larger)", "second": "squared error"}
    return Plot(
        "penalties",
        "The two penalties" if with_squares else "The log penalty",
        "probability given to what happened",
        UNIT_TICKS,
        "penalty",
        [*((n / _TOP, str(n)) for n in range(_TOP)), (1, f"{_TOP}+")],
        marks,
        [(tone, keys[tone]) for tone in lines],
    )


def penalty_panel(analysis: Calibration, width: int, steps: Sequence[float] = ()) -> Panel:
    plot = penalty_plot(analysis, steps)
    return Panel(plot.title, [plot], width)


def running_plot(analysis: Calibration, walk: RunningSum) -> Plot:
    """The sum is level between two scores. A long one keeps its extremes, and a sample."""
    low, high = float(walk.sums.min()), float(walk.sums.max())
    count = len(walk.scores)
    places = np.union1d(np.linspace(0, count, _DRAWN).astype(int), extremes(walk))[1:]

    def height(value: float) -> float:
        return 0.05 + 0.9 * (value - low) / (high - low) if high > low else 0.5

    points = [(0.0, height(0))]
    for at in places.tolist():
        x = float(walk.scores[at - 1])
        points += [(x, points[-1][1]), (x, height(walk.sums[at]))]
    ends = dict.fromkeys((low, high))
    marks = [Mark("line", [(0, height(end)), (1, height(end))], "chance") for end in ends]
    marks.append(Mark("line", [*points, (1, points[-1][1])], "first"))
    has_room_for_0 = 0.15 < height(0) < 0.85 and high > low
    ticks = [*ends, 0.0] if has_room_for_0 else [*ends]
    return Plot(
        "running-sum",
        "The running sum",
        names_of(analysis).score,
        UNIT_TICKS,
        "running sum",
        [(height(tick), trimmed(tick, 1 if high - low > 1 else 3)) for tick in sorted(ticks)],
        marks,
        [("first", "running sum"), ("chance", "its highest and lowest values")],
    )


def extremes(walk: RunningSum) -> list[int]:
    """After how many distinct scores the sum is lowest, and highest."""
    return [int(walk.sums.argmin()), int(walk.sums.argmax())]


def reliability(analysis: Calibration) -> Plot:
    bins = [each for each in analysis.bins if each.rows]
    largest, names = max(each.rows for each in bins), names_of(analysis)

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
        f"mean {names.score}",
        UNIT_TICKS,
        f"fraction {names.hit}",
        UNIT_TICKS,
        [*marks()],
        legend,
    )
