"""What if, for a sweep: drag the threshold through every score."""

from dataclasses import replace

import numpy as np

from tracer.explain.blocks import Block, Grid, Mark, WhatIf
from tracer.explain.figures import two_by_two
from tracer.explain.section import Section
from tracer.explain.what_if import carried_flags, live, ratio, script_data, tree
from tracer.explain.words import Words
from tracer.explain.working import shown, sides_of
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.figures import curves
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.kinds.sweep.scores import ACROSS_THE_LANES, ScoresPicture, threshold_marks
from tracer.kinds.sweep.tables import followed
from tracer.measure.registry import FPR, PRECISION, RECALL
from tracer.measure.results import measure
from tracer.options.table import as_flag
from tracer.phrases import printable

_EVERY = 10_000  # scores; with more, the threshold stops at only some
_THINNED = 1_000
_AXES = {"roc": (FPR, RECALL), "pr": (RECALL, PRECISION)}


def _points(analysis: Sweep, most: int) -> list[int]:
    """Points of the curves, evenly spread, and each that was chosen."""
    last = len(analysis.trace.thresholds)
    spread = np.linspace(0, last, min(most, last + 1)).round().astype(int).tolist()
    return sorted({*spread, *(choice.point or 0 for choice in analysis.choices)})


def _thresholds(analysis: Sweep, points: list[int]) -> list[str]:
    return [*map(SweepScenery(analysis).written, points)]


def thresholds_section(analysis: Sweep) -> Section:
    """For the formats in which nothing can be dragged."""
    metrics, points = followed(analysis), _points(analysis, 15)
    convention = analysis.options.zero_division
    lines: list[list[Words]] = [
        [text, *(shown(measure(m, analysis.trace.counts(point), convention)) for m in metrics)]
        for point, text in zip(points, _thresholds(analysis, points))
    ]
    head = ["threshold", *(metric.name for metric in metrics)]
    blocks: list[Block] = [Grid("Other thresholds", head, lines, "r")]
    return Section("what-if", "Results", "Other thresholds", blocks=blocks)


def what_if(analysis: Sweep) -> WhatIf:
    trace, options, sides = analysis.trace, analysis.options, sides_of(analysis)
    thinned = len(trace.thresholds) > _EVERY
    points = _points(analysis, _THINNED if thinned else _EVERY + 1)[::-1]
    start, metrics = analysis.choices[0].point or 0, followed(analysis)
    picture = ScoresPicture(analysis)
    stops = [
        [text, round(picture.place(point), 5), *map(ratio, trace.counts(point))]
        for point, text in zip(points, _thresholds(analysis, points))
    ]
    flags = [as_flag("positive", printable(analysis.positive)), *carried_flags(options)]
    data = script_data(
        metrics,
        options,
        {},
        stops=stops,
        lanes=ACROSS_THE_LANES,
        start=points.index(start),
        axes={name: [tree(metric.formula) for metric in pair] for name, pair in _AXES.items()},
        command={"flags": flags},
    )
    scores, dot = picture.uncut(), Mark("dot", [(0, 0)], "ink moving", size=9)
    threshold = threshold_marks(0, ACROSS_THE_LANES, "ink moving")
    plots = [replace(scores, marks=[*scores.marks, *threshold])]
    always = () if options.simple else ("roc",)  # a beginner meets thresholds before curves
    drawn = [plot for plot in curves(analysis) if plot.name in always or options.shows("curves")]
    plots += [replace(plot, marks=[*plot.marks, dot]) for plot in drawn]
    lead = "Drag the threshold through the scores."
    if start:
        lead += f" It starts where {analysis.choices[0].metric.name} is best."
    if thinned:
        lead += f" It stops at {len(points) - 1:,} of the {len(trace.thresholds):,} scores."
    return WhatIf(
        "threshold",
        lead,
        matrices=[two_by_two(trace.counts(start), sides)],
        metrics=[live(metric, [sides]) for metric in metrics],
        data=data,
        plots=plots,
    )
