"""The walkthrough of a ranked list: a step for each rank, and then average precision."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

import numpy as np

from tracer.analysis import Statistic
from tracer.count.thresholds import ThresholdStep
from tracer.explain import moves
from tracer.explain.blocks import Block, Facts, Grid, Panel, Step, Working
from tracer.explain.section import Section, as_results, featured, only_in_full
from tracer.explain.values import Value, Values
from tracer.explain.words import Words, is_are, joined, more, say
from tracer.explain.working import pressed, quotient, shown, starred, working
from tracer.kinds.kind import Form
from tracer.kinds.sweep import areas
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.figures import PrecisionRecall, curves
from tracer.kinds.sweep.lowering import ThresholdNarrator
from tracer.kinds.sweep.ranks import IN_VIEW, list_averaged, list_being_read, stretch_of
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.kinds.sweep.top import at_k
from tracer.measure.areas import AREAS
from tracer.measure.averages import FEW
from tracer.measure.formula import number, symbol
from tracer.measure.keys import Key
from tracer.measure.registry import PRECISION, RECALL
from tracer.measure.results import measure
from tracer.phrases import several

PHASE = "Read down the list"
_LAST = "last"  # the door to the last rank
_LETTERS = 200  # of a ranking that are written out


def as_letters(analysis: Sweep) -> str:
    """The rows from the highest score down. Rows with equal scores are in brackets."""
    trace = analysis.trace
    first = np.argsort(-trace.scores, kind="stable")[:_LETTERS]
    places = []
    for _, rows in groupby(first, trace.scores.__getitem__):
        letters = ["R" if trace.actual[row] else "N" for row in rows]
        places.append(f"({' '.join(letters)})" if len(letters) > 1 else letters[0])
    return " ".join(places) + (" and so on" if len(trace.actual) > _LETTERS else "")


def as_typed(rankings: Iterable[Sweep]) -> Form:
    traces = [each.trace for each in rankings]
    letters = ("".join("R" if each else "N" for each in trace.actual) for trace in traces)
    return {"ranking": ";".join(letters), "relevant": ";".join(str(t.positives) for t in traces)}


def _about(analysis: Sweep) -> str:
    trace = analysis.trace
    found = int(trace.positives) - trace.unranked
    lost = several(trace.unranked, "other relevant item")
    rest = (
        f"{lost} {is_are(trace.unranked)} never returned."
        if trace.unranked
        else "No other item is relevant."
    )
    return (
        f"The list has {several(len(trace.actual), 'item')}, best first, and {found:,} of them "
        f"{is_are(found)} relevant. {rest}"
    )


def _at_k(analysis: Sweep, step: ThresholdStep) -> list[Working]:
    k = step.at + 1
    results = at_k(step.after, k, analysis.options.zero_division)
    return [working(f"{key} at {k}", each, "nothing is relevant") for key, each in results.items()]


class RankNarrator(ThresholdNarrator):
    unit = "rank"

    @cached_property
    def _ranks(self) -> list[int]:
        return [at + 1 for at in self.selection if self.analysis.options.shows("thresholds")]

    @cached_property
    def _curve(self) -> list[Panel]:
        if not self.analysis.trace.positives:
            return []
        plot = PrecisionRecall(self.analysis).growing(self._ranks)
        return [Panel(plot.title, [plot])]

    @cached_property
    def _lists(self) -> dict[range, Panel]:
        stretches = {stretch_of(self.analysis, rank) for rank in (1, *self._ranks)}
        return {s: featured(list_being_read(self.analysis, s, self._ranks)) for s in stretches}

    def the_list(self, rank: int = 1) -> list[Panel]:
        return [self._lists[stretch_of(self.analysis, rank)]]

    def the_curve(self) -> list[Panel]:
        return [replace(panel, main=True) for panel in self._curve]

    def tell(self, step: ThresholdStep, after_a_gap: bool) -> Step:
        relevant = step.after.tp > step.before.tp
        found = moves.moves((PRECISION, RECALL), step.before, step.after)
        effect = moves.in_one_step(found, after_a_gap)
        lead: list[Words] = [
            say(
                "Now {} of the first {} {} relevant: {}.",
                step.after.tp,
                step.at + 1,
                is_are(step.after.tp),
                effect,
            ),
            more("Average precision will use this precision.") if relevant else "",
        ]
        title = f"Rank {step.at + 1} is {'relevant' if relevant else 'not relevant'}"
        works = [_LAST] if step.point == len(self.analysis.trace.actual) else []
        return Step(title, joined(lead), _at_k(self.analysis, step), not relevant, works=works)

    def panels(self, step: ThresholdStep, told: Step) -> list[Panel]:
        lines = [_line(self.analysis, k) for k in range(max(1, step.point - 5), step.point + 1)]
        window = _table(lines, len(lines) - 1)
        return [
            *self.the_list(step.point),
            Panel("The list so far", [*told.body, window], 8),
            *self._curve,
        ]

    def table(self) -> Grid:
        return _table([_line(self.analysis, at + 1) for at in self.selection])

    def closing(self) -> Iterator[Block]:
        yield from ()


def _line(analysis: Sweep, point: int) -> list[Words]:
    counts = analysis.trace.counts(point)
    results = (
        measure(metric, counts, analysis.options.zero_division) for metric in (PRECISION, RECALL)
    )
    return [
        str(point),
        "R" if analysis.trace.actual[point - 1] else "N",
        counts.tp,
        *(f"{quotient(r)} = {shown(r)}" for r in results),
    ]


def _table(lines: Sequence[Sequence[Words]], current: int | None = None) -> Grid:
    head = ["k", "item", "found", "precision at k", "recall at k"]
    return Grid("Precision and recall at each rank", head, lines, "rl", current=current, cards=True)


def average_precision(analysis: Sweep) -> Section:
    trace, result = analysis.trace, analysis.results["average_precision"]
    ranks = np.flatnonzero(np.diff(trace.tp)).tolist()
    forms = [symbol("sum of the precisions at the relevant ranks") / symbol("all relevant")]
    if len(ranks) <= FEW:
        terms = [number(found) / (rank + 1) for found, rank in enumerate(ranks, 1)]
        forms.append(areas.sum_of_slices(terms) / number(trace.positives))
    lead = (
        "Add up the precision at each rank that has a relevant item. Then divide by the number of "
        "relevant items."
    )
    if trace.unranked:
        lead += (
            f" An item that is never returned adds 0, so we divide by {trace.positives:,} and "
            f"not by {len(ranks):,}."
        )
    sums = [
        working("average precision", replace(result, forms=tuple(forms)), "nothing is relevant")
    ]
    section = Section(
        "working", "Average", "Average precision", lead, blocks=sums, works=["average_precision"]
    )
    if len(trace.actual) <= IN_VIEW:
        return areas.pictured(section, lambda: list_averaged(analysis))
    return areas.pictured(section, PrecisionRecall(analysis).sliced) if ranks else section


def ranking_sections(analysis: Sweep, values: Values) -> Iterator[Section]:
    narrator = RankNarrator(analysis, SweepScenery(analysis))
    goal = "At each rank k, we take the first k items and work out their precision and recall."
    lead = joined([more(_about(analysis)), goal])
    given = [Facts([("ranking", as_letters(analysis)), ("key", "R is relevant, and N is not.")])]
    yield Section(
        "input", PHASE, "The data", lead, blocks=given, scenery=narrator.the_list, moment=0
    )
    yield narrator.section("thresholds", PHASE, PHASE)
    whole = [Panel(p.title, [p], 6, main=p.name == "pr") for p in curves(analysis)]
    if whole:
        trend = (
            "Going down the list, recall never falls. Precision falls at each item that is not "
            "relevant, unless it is already 0."
        )
        yield only_in_full(Section("curves", "Average", "The curves", trend, blocks=whole))
    yield average_precision(analysis)
    if not (analysis.options.simple and analysis.trace.unranked):
        yield _roc_auc(analysis)
    yield replace(_results(analysis, values), scenery=narrator.the_curve)


def _roc_auc(analysis: Sweep) -> Section:
    if not analysis.trace.unranked:
        return replace(areas.roc_as_pairs(analysis), phase="Average")
    why = "ROC AUC needs the rank of every relevant item, and some were never returned."
    return Section("working", "Average", "ROC AUC is unknown", why)


def at_the_end(analysis: Sweep) -> list[Value]:
    """Precision and recall of the whole list. They share a door, which works both."""
    last, convention = len(analysis.trace.actual), analysis.options.zero_division
    counts = analysis.trace.counts(last)
    found = [
        Statistic(m, measure(m, counts, convention), top=str(last)) for m in (PRECISION, RECALL)
    ]

    def explain() -> Panel:
        sums = [working(each.name, each.result, "nothing is relevant") for each in found]
        return Panel("The whole list", sums, 12)

    return [Value(each.key, each.name, each.result, explain, opens=_LAST) for each in found]


def _results(analysis: Sweep, values: Values) -> Section:
    both_areas = (values[Key(key)] for key in reversed(AREAS))
    found = [*(area for area in both_areas if not area.result.lacks), *at_the_end(analysis)]
    lines: list[list[Words]] = [
        [v.name, quotient(v.result), pressed(v.result, v.door)] for v in found
    ]
    table = Grid("Results", ["metric", "fraction", "value"], lines)
    return as_results([table, *starred(value.result for value in found)])
