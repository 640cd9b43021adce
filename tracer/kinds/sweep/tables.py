"""Tables of counts and rates: at the thresholds that were named, and at every score."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracer.count.cells import CELLS, Counts
from tracer.count.selection import NARRATED
from tracer.explain.blocks import Block, Grid, Panel, Paragraph
from tracer.explain.figures import two_by_two
from tracer.explain.section import Section, advice, featured, slot
from tracer.explain.words import Words, door, joined, name, say, series
from tracer.explain.working import quotient, rates, shown, sides_of, starred
from tracer.kinds.sweep.analysis import Named, Sweep
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.kinds.sweep.scores import Threshold
from tracer.measure.averages import FEW
from tracer.measure.metric import Metric
from tracer.measure.registry import ACCURACY, F1, FPR, PRECISION, RECALL
from tracer.measure.results import measure
from tracer.measure.rounding import score_text

_PHASE = "Your thresholds"
_GROUP_LINES = 200  # about the most that the table of groups has
Line = tuple[Sequence[Words], Counts]  # what names a line of a table, and its counts


def followed(analysis: Sweep) -> list[Metric]:
    """The metrics that are given at each threshold."""
    available = analysis.options.available
    asked = [available[key] for key in ("fbeta", "cost") if key in available]
    return [PRECISION, RECALL, FPR, F1, ACCURACY, *asked]


def _table(
    analysis: Sweep, caption: str, lines: Sequence[Line], first: Sequence[str] = ("threshold",)
) -> list[Block]:
    metrics, convention = followed(analysis), analysis.options.zero_division
    results = [[measure(m, counts, convention) for m in metrics] for _, counts in lines]
    rows: list[list[Words]] = [
        [*names, *counts, *map(shown, found)] for (names, counts), found in zip(lines, results)
    ]
    head = [*first, *CELLS, *("recall (TPR)" if m == RECALL else m.name for m in metrics)]
    align = "l" * (len(first) - 1)
    grid = Grid(caption, head, rows, align, wide=True, cards=len(lines) <= FEW)
    return [grid, *starred(result for found in results for result in found)]


def _pooled(analysis: Sweep) -> str:
    return "These counts are pooled: they use the rows of every group." if analysis.groups else ""


def _passes(analysis: Sweep, threshold: str) -> Words:
    above = "at least" if analysis.trace.inclusive else "above"
    text = "Each {row} is predicted {pos} if its score is {} {}."
    return sides_of(analysis).say(text, above, threshold)


# The thresholds that were named


def _door(place: int) -> str:
    return f"threshold-{place + 1}"


def _named_table(analysis: Sweep) -> list[Block]:
    lines: list[Line] = []
    for place, (threshold, point) in enumerate(analysis.named):
        text = score_text(threshold)
        label = door(text, _door(place)) if place < NARRATED else text
        lines.append(([label], analysis.trace.counts(point)))
    return _table(analysis, "The counts and rates at your thresholds", lines)


def named_answer(analysis: Sweep) -> list[Block]:
    if not analysis.named:
        return []
    return [*_named_table(analysis), *([Paragraph(_pooled(analysis))] if analysis.groups else [])]


def named_cut(named: Named) -> Threshold:
    return Threshold(named.point, score_text(named.threshold), named.threshold)


def _worked(analysis: Sweep, scenery: SweepScenery, place: int, named: Named) -> Section:
    counts, text = analysis.trace.counts(named.point), score_text(named.threshold)
    matrix = Panel("Confusion matrix", [two_by_two(counts, sides_of(analysis))], 5)
    return Section(
        "choice",
        _PHASE,
        f"At the threshold {text}",
        joined([_passes(analysis, text), _pooled(analysis)]),
        blocks=[matrix, *rates(analysis, followed(analysis), counts, skip=0)],
        scenery=lambda: [featured(scenery.scores.at(named_cut(named))), slot("", 7)],
        works=[_door(place)],
    )


def _of_each_group(analysis: Sweep) -> Section:
    groups = [*analysis.groups.items()]
    listed = groups[: max(_GROUP_LINES // len(analysis.named), 1)]
    lines: list[Line] = [
        ([name(group), score_text(threshold)], sweep.trace.counts(point))
        for group, sweep in listed
        for threshold, point in sweep.named
    ]
    title = "Each group at your thresholds"
    lead = "Each line counts only the rows of its own group."
    blocks = _table(analysis, title, lines, ("group", "threshold"))
    if len(listed) < len(groups):
        lead += f" The table has the first {len(listed):,} of the {len(groups):,} groups."
        blocks.append(advice("{} writes every group.", "output", "results.json"))
    return Section("groups", _PHASE, title, lead, blocks=blocks)


def named_sections(analysis: Sweep, scenery: SweepScenery) -> Iterator[Section]:
    if not analysis.named:
        return
    parts = [_worked(analysis, scenery, *each) for each in enumerate(analysis.named[:NARRATED])]
    yield Section("choice", _PHASE, "The working at your thresholds", parts=parts)
    yield Section(
        "results",
        _PHASE,
        "The counts and rates at your thresholds",
        joined([_passes(analysis, "the threshold"), _pooled(analysis)]),
        blocks=_named_table(analysis),
        scenery=lambda: [
            replace(slot("", 12), main=True),
            *(replace(each, main=False) for each in scenery.curves()),
        ],
    )
    if analysis.groups:
        yield _of_each_group(analysis)


# Every threshold


def _lowest_precision(analysis: Sweep, scenery: SweepScenery) -> Words:
    """Point 0 predicts no row positive, so it has no precision."""
    trace = analysis.trace
    found = {p: measure(PRECISION, trace.counts(p)) for p in range(1, len(trace.thresholds) + 1)}
    lowest = min(found.values(), key=lambda result: result.exact or 0)
    points = [point for point, result in found.items() if result.exact == lowest.exact]
    value = f"{quotient(lowest)} ({shown(lowest)})"
    return say(
        "The lowest precision{} is {}, when the threshold is {}.",
        "" if trace.inclusive else " that is defined",
        shown(lowest) if len(points) > 1 else value,
        series([scenery.written(point) for point in points], last="or"),
    )


def every_threshold(analysis: Sweep, scenery: SweepScenery) -> Iterator[Section]:
    """Only a short sweep has this table. Queries do not share a threshold."""
    trace, title = analysis.trace, "The table of all thresholds"
    if len(trace.thresholds) > NARRATED or analysis.are_queries:
        return
    points = range(int(trace.inclusive), len(trace.thresholds) + 1)
    lines: list[Line] = [([scenery.written(p)], trace.counts(p)) for p in points]
    lead = joined(
        [
            "We use each score as a threshold.",
            _pooled(analysis),
            _lowest_precision(analysis, scenery),
        ]
    )
    yield Section("results", "Results", title, lead, blocks=_table(analysis, title, lines))
