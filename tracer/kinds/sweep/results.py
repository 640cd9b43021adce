"""A sweep's results, and its answer."""

from collections.abc import Sequence

from tracer.explain.blocks import Block, Grid, Panel, Paragraph, Tile
from tracer.explain.figures import two_by_two, with_doors
from tracer.explain.section import Section, as_results
from tracer.explain.values import Value, tiles
from tracer.explain.words import Sentence, Words, door, joined, more, say
from tracer.explain.working import pressed, shown, sides_of, starred
from tracer.kinds.sweep.analysis import OperatingPoint, Sweep
from tracer.kinds.sweep.choosing import goal_of
from tracer.kinds.sweep.groups import means_table
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.measure import areas
from tracer.measure.metric import Metric
from tracer.measure.registry import PRECISION, RECALL
from tracer.measure.results import Result, measure

_OWN_DATA = (
    "A threshold that is chosen on these rows looks better on them than it will on new rows. "
    "Check it on a test set."
)


def _chosen(analysis: Sweep, choice: OperatingPoint) -> dict[Metric, Result]:
    """Precision and recall at a chosen threshold, and what it was chosen for."""
    if choice.point is None:
        return {}
    counts, convention = analysis.trace.counts(choice.point), analysis.options.zero_division
    return {each: measure(each, counts, convention) for each in (PRECISION, RECALL, choice.metric)}


def results_section(analysis: Sweep, scenery: SweepScenery) -> Section:
    if not analysis.groups:
        blocks = [_areas_table(analysis), *_thresholds_table(analysis, scenery)]
        return as_results(blocks, scenery.whole)
    blocks = means_table(analysis)
    if analysis.asks_for_thresholds or not analysis.are_queries:
        pooled = Paragraph("The values below are pooled: they are for all the rows together.")
        blocks += [pooled, *_thresholds_table(analysis, scenery)]
    return as_results(blocks)


def _areas_table(analysis: Sweep) -> Grid:
    areas_found: list[list[Words]] = [
        [name, pressed(analysis.results[key], key)] for key, name in areas.AREAS.items()
    ]
    return Grid("The areas", ["area under the curve", "value"], areas_found)


def _thresholds_table(analysis: Sweep, scenery: SweepScenery) -> list[Block]:
    results = [*analysis.results.values()]
    lines: list[list[Words]] = []
    for choice in analysis.choices:
        found = _chosen(analysis, choice)
        values = [shown(found[metric]) if found else "" for metric in (PRECISION, RECALL)]
        own = [
            f"{m.name} {shown(each)}" for m, each in found.items() if m not in (PRECISION, RECALL)
        ]
        threshold = door(scenery.written(choice.point), choice.goal)
        lines.append([goal_of(analysis, choice), threshold, *values, joined(own)])
        results += found.values()
    head = ["goal", "threshold", "precision", "recall", "result"]
    table = Grid("The chosen thresholds", head, lines, cards=True)
    return [table, *(starred(results) or [Paragraph(more(_OWN_DATA), "quiet")])]


def on_thresholds(analysis: Sweep) -> Sentence:
    """A sentence for each threshold that was asked for."""
    sentences = []
    for choice in analysis.goals:
        goal = goal_of(analysis, choice)
        if choice.point is None:
            sentences.append(say("No threshold gives the {}.", goal))
        else:
            threshold = SweepScenery(analysis).written(choice.point)
            sentences.append(say("For the {}, the threshold is {}.", goal, threshold))
    return joined(sentences)


def answer(analysis: Sweep, leading: Sequence[Value]) -> list[Block]:
    """The matrix is that of the threshold which was asked for last."""
    choices = analysis.goals
    if not choices and (analysis.named or analysis.tops or analysis.groups):
        return tiles(leading)
    scenery, choices = SweepScenery(analysis), choices or analysis.choices
    thresholds = [
        Tile(
            say("threshold for {}", goal_of(analysis, choice)),
            door(scenery.written(choice.point), choice.goal),
            ", ".join(f"{m.name} {shown(each)}" for m, each in _chosen(analysis, choice).items()),
        )
        for choice in choices
    ]
    blocks = tiles(leading, *thresholds)
    if (point := choices[-1].point) is None:
        return blocks
    matrix = with_doors(two_by_two(analysis.trace.counts(point), sides_of(analysis)))
    return [
        *blocks,
        Panel(f"Threshold: {scenery.written(point)}", [matrix], titled=True),
    ]
