"""The pictures: what a probability costs, the running sum, and the reliability diagram."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracer.explain.blocks import Axis, Mark, Plot, Point
from tracer.explain.figures import box, unit_axis
from tracer.explain.lettering import AREA, text_width
from tracer.explain.words import Words, count_text, joined
from tracer.explain.working import shown
from tracer.kinds.calibration.analysis import Bin, Calibration
from tracer.kinds.calibration.naming import names_of
from tracer.kinds.calibration.penalties import squared_error, surprise
from tracer.kinds.calibration.running_sum import RunningSum
from tracer.measure.averages import FEW
from tracer.measure.beyond_cells import BRIER
from tracer.measure.metric import Metric
from tracer.measure.rounding import decimal, trimmed
from tracer.numbers import Floats

LOWEST, HIGHEST = "second-lowest", "second-highest"  # terms
_TOP = 4  # a larger penalty is drawn at the top
_DRAWN = 300  # scores of the running sum
_GIVEN = "probability given to what happened"
_LOG_TICKS = (*((n / _TOP, str(n)) for n in range(_TOP)), (1, f"{_TOP}+"))
_BARS = 0.16  # the height of the largest bin's bar
_COUNT, _LEAST_COUNT = 13, 8  # the type of the count on a bar


def heights(given: Floats, with_squares: bool) -> dict[str, list[float]]:
    """Where the log penalty is drawn, and the squared error if it follows from `given` alone."""
    curves = {"first": surprise, "second": squared_error} if with_squares else {"first": surprise}
    return {tone: (each(given) / _TOP).clip(max=1).tolist() for tone, each in curves.items()}


def row_term(at: int) -> str:
    return f"first-{at}"


def gap_term(analysis: Calibration, each: Bin) -> str:
    return f"third-{int(each.low * len(analysis.bins))}"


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
        marks += [
            Mark("dot", [spot], tone, at, at, glide=tone)
            for at, spot in enumerate(zip(steps, line), 1)
        ]
    alt = "The log penalty is 0 at a probability of 1, and has no limit as the probability nears 0."
    keys = {"first": f"log penalty (drawn at {_TOP} if it is larger)", "second": "squared error"}
    return Plot(
        "penalties",
        "The two penalties" if with_squares else "The log penalty",
        marks,
        x=unit_axis(_GIVEN),
        y=Axis("penalty", _LOG_TICKS),
        legend=[(tone, keys[tone]) for tone in lines],
        alt=alt + (" The squared error is never more than 1." if with_squares else ""),
    )


def mean_penalty(analysis: Calibration, metric: Metric) -> Plot:
    """Each row on the curve of one penalty, and a level line at their mean."""
    found, result, is_brier = analysis.penalties, analysis.results[metric.key], metric is BRIER
    worst_square = 2 if found.by_class else 1
    top = worst_square if is_brier else _TOP
    penalty, what = (squared_error, "squared error") if is_brier else (surprise, "log penalty")
    costs = found.errors if is_brier else surprise(found.given)
    spots = np.column_stack([found.given, (costs / top).clip(max=1)])
    marks, legend = [], [("first row", "a row")]
    if not (is_brier and found.by_class):  # or else one probability does not fix the penalty
        across = np.linspace(0, 1, 41) if is_brier else np.geomspace(np.exp(-_TOP), 1, 50)
        marks.append(
            Mark("line", [*zip(across.tolist(), (penalty(across) / top).tolist())], "first")
        )
    if result.defined and result.value <= top:
        level = result.value / top
        marks.append(Mark("line", [(0, level), (1, level)], "second"))
        legend.append(("second", f"their mean, {shown(result)}"))
    if len(spots) <= FEW:
        for at, (x, y) in enumerate(spots.tolist()):
            marks.append(Mark("line", [(x, 0), (x, y)], "first thin", term=row_term(at)))
            marks.append(Mark("dot", [(x, y)], "first row", term=row_term(at)))
    else:  # one row stands for those that would be drawn on top of it
        _, firsts = np.unique((spots * 40).round() @ [100, 1], return_index=True)
        marks += [Mark("dot", [(x, y)], "first row") for x, y in spots[firsts].tolist()]
    ticks = [(n / 2, f"{top * n / 2:g}") for n in range(3)] if is_brier else _LOG_TICKS
    return Plot(
        "brier" if is_brier else "log-loss",
        f"Each row's {what}",
        marks,
        x=unit_axis(_GIVEN),
        y=Axis(what, ticks),
        legend=legend,
        alt=f"Each row's {what}, against the {_GIVEN}. The {metric.name} is {shown(result)}.",
        aspect=1.4,
    )


def running_plot(analysis: Calibration, walk: RunningSum) -> Plot:
    """The sum is level between two scores. A long one keeps its extremes, and a sample.

    The test judges the sum's range, so the band is centred on that range. The sum leaves the band
    exactly when the test rejects.
    """
    low, high = float(walk.sums.min()), float(walk.sums.max())
    allowed = walk.allowed_range if analysis.has_a_verdict else 0
    middle, reach = (low + high) / 2, max(high - low, allowed)
    places = np.union1d(np.linspace(0, len(walk.scores), _DRAWN).astype(int), extremes(walk))[1:]

    def height(value: float) -> float:
        return 0.5 + 0.9 * (value - middle) / reach if reach else 0.5

    points = [(0.0, height(0))]
    for at in places.tolist():
        x = float(walk.scores[at - 1])
        points += [(x, points[-1][1]), (x, height(walk.sums[at]))]
    marks, legend = [], [("first", "running sum")]
    written = {end: trimmed(end, 1 if high - low > 1 else 3) for end in (low, high, 0.0)}
    alt = f"The running sum is {written[low]} at its lowest, and {written[high]} at its highest."
    if allowed:
        band = box(0, 1, height(middle - allowed / 2), height(middle + allowed / 2))
        marks.append(Mark("area", band, "soft"))
        legend.append(("soft", "the range that chance allows"))
        fits = "leaves" if high - low > allowed else "stays inside"
        alt += f" It {fits} the band that chance allows, which is {decimal(allowed)} high."
    for end, term in {low: LOWEST, high: HIGHEST}.items():
        marks.append(Mark("line", [(0, height(end)), (1, height(end))], "chance", term=term))
    marks.append(Mark("line", [*points, (1, points[-1][1])], "first"))
    ticks: dict[float, Words] = {}
    for value, text in written.items():
        if all(abs(height(value) - other) > 0.08 for other in ticks):
            ticks[height(value)] = text
    return Plot(
        "running-sum",
        "The running sum",
        marks,
        x=unit_axis(names_of(analysis).score),
        y=Axis("running sum", sorted(ticks.items())),
        legend=[*legend, ("chance", "highest and lowest")],
        alt=alt,
        aspect=1.5,
    )


def extremes(walk: RunningSum) -> list[int]:
    """After how many distinct scores the sum is lowest, and highest."""
    return [int(walk.sums.argmin()), int(walk.sums.argmax())]


def _count_on_bar(each: Bin, top: float, size: float, line: Sequence[float]) -> Mark:
    """Above the bar, or else at its foot, if that keeps it off the bin's line and the diagonal."""
    text, low, high = count_text(each.rows), float(each.low), float(each.high)
    half, tall = text_width(text, size) / AREA / 2, size / AREA

    def crossings(spot: Point) -> tuple[bool, bool]:
        x, y = spot
        is_in_line = abs(x - float(each.mean_score or 0)) < half + 0.01
        on_the_line = is_in_line and min(line) - 0.015 < y + tall and y < max(line) + 0.015
        return on_the_line, x - half < y + tall and y < x + half

    spots = [(x, y) for y in (top + 0.01, 0.01) for x in ((low + high) / 2, high - half)]
    return Mark("label", [min(spots, key=crossings)], "quiet count", text=text, size=size)


def reliability(analysis: Calibration, of_gaps: bool = False) -> Plot:
    """Each dot has its confidence interval, or else its gap from the diagonal."""
    bins = [each for each in analysis.bins if each.rows]
    largest, names = max(each.rows for each in bins), names_of(analysis)
    fitting = (AREA * float(b.high - b.low) / text_width(count_text(b.rows), 1) for b in bins)
    count_size = min(_COUNT, int(min(fitting)))
    has_counts = count_size >= _LEAST_COUNT

    def marks() -> Iterator[Mark]:
        yield Mark("line", [(0, 0), (1, 1)], "chance")
        for each in bins:
            x, size = float(each.mean_score or 0), float(each.rows / largest) * _BARS
            yield Mark("area", box(float(each.low), float(each.high), 0, size), "size")
            term = gap_term(analysis, each) if of_gaps else ""
            if of_gaps:
                yield Mark(
                    "line", [(x, x), (x, each.share.value)], "third solid", term=term, size=5
                )
            elif each.share.ends:
                yield Mark("line", [(x, end) for end in each.share.ends], "first whisker")
            yield Mark("dot", [(x, each.share.value)], "first", term=term)
            if has_counts:
                ends = [x] if of_gaps else each.share.ends or ()
                yield _count_on_bar(each, size, count_size, [each.share.value, *ends])

    has_ends = not (analysis.weighted or of_gaps)
    interval = (
        f", with its {trimmed(100 * analysis.level)}% confidence interval" if has_ends else ""
    )
    counted = "weight" if analysis.weighted else "rows"
    scale = "" if has_counts else f" (the tallest bar is {count_text(largest)})"
    legend = [
        ("first", f"a bin{interval}"),
        ("chance", "calibrated"),
        ("size", f"{counted} in the bin{scale}"),
    ]
    legend += [("third solid", "gap")] if of_gaps else []
    widest = max(bins, key=lambda each: each.gap)
    alt = [
        "Each bin is a dot, and a calibrated bin is on the diagonal.",
        f"The largest gap is {decimal(widest.gap)}: that bin's mean {names.score} is "
        f"{decimal(widest.mean_score)}, and its fraction {names.hit} is {shown(widest.share)}.",
    ]
    return Plot(
        "gaps" if of_gaps else "reliability",
        "The gap of each bin" if of_gaps else "The reliability diagram",
        [*marks()],
        x=unit_axis(f"mean {names.score}"),
        y=unit_axis(f"fraction {names.hit}"),
        legend=legend,
        alt=joined(alt),
        aspect=1,
    )
