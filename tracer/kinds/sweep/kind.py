"""What a sweep offers, and a ranking, which is a sweep whose scores are its ranks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tracer.count import plain
from tracer.count.selection import Selection
from tracer.explain.blocks import Block, Panel, WhatIf
from tracer.explain.code import loop_section
from tracer.explain.figures import place_of
from tracer.explain.rows import facts_of
from tracer.explain.section import Section
from tracer.explain.words import Words, capital, say, series
from tracer.explain.working import positive_fact, shown, tiles
from tracer.kinds.kind import Form, Kind, Values
from tracer.kinds.sweep import areas
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.choosing import answer, choice_section, members, results_section
from tracer.kinds.sweep.classes import ClassSweepsKind
from tracer.kinds.sweep.data import sweep_data
from tracer.kinds.sweep.inputs import analyse_sweep, sweep_each_class
from tracer.kinds.sweep.lowering import PHASE, ThresholdNarrator, input_section
from tracer.kinds.sweep.ranking import last_rank, ranking_results, ranking_sections
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.kinds.sweep.what_if import thresholds_section, what_if
from tracer.measure.areas import AREAS
from tracer.measure.results import Result
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.phrases import several

_ON_THE_LOOP = (
    "This loop over the pairs gives ROC AUC. Each row is a score and a weight, and the weight is "
    "1 unless you give one. Sorting the scores first gives the same number faster, in O(n log n) "
    "time."
)


def swept(options: Options) -> Kind[Any]:
    if options.average not in (None, "binary"):
        return ClassSweepsKind(sweep_each_class(options))
    return kind_of_sweep(analyse_sweep(options))


def kind_of_sweep(analysis: Sweep) -> "SweepKind":
    return RankingKind(analysis) if analysis.ranked else SweepKind(analysis)


class SweepKind(Kind[Sweep]):
    view = "sweep"

    def title(self) -> Words:
        return "ROC and precision-recall curves"

    def facts(self) -> list[Words]:
        analysis, trace = self.analysis, self.analysis.trace
        rule = f"predicted positive when score {'>=' if trace.inclusive else '>'} threshold"
        size, *rest = facts_of(analysis, positive_fact(analysis.positive), rule)
        return [size, several(len(trace.thresholds), "distinct score"), *rest]

    def sections(self) -> Iterator[Section]:
        analysis = self.analysis
        scenery = SweepScenery(analysis)
        yield input_section(analysis, scenery)
        yield ThresholdNarrator(analysis, scenery).section("thresholds", PHASE, PHASE)
        if analysis.options.short:
            yield areas.short_working(analysis)
            yield from (choice_section(analysis, scenery), results_section(analysis, scenery))
            return
        if analysis.trace.positives:
            yield areas.curves_section(analysis, scenery)
        as_area = [areas.roc_as_area(analysis)] if analysis.results["roc_auc"].defined else []
        for section in (*as_area, areas.roc_as_pairs(analysis), areas.step_sum(analysis)):
            yield replace(section, scenery=scenery.whole)
        yield choice_section(analysis, scenery)
        yield results_section(analysis, scenery)
        if analysis.options.asks_for("what-if"):
            yield thresholds_section(analysis)
        yield loop_section("Results", _ON_THE_LOOP, plain.roc_auc)

    def summary(self) -> Words:
        results = self.analysis.results
        return say("{}.", series([f"{name} {shown(results[key])}" for key, name in AREAS.items()]))

    def answer(self) -> Sequence[Block]:
        return answer(self.analysis)

    def behind(self, door: str) -> Panel:
        place = place_of(door)
        return members(self.analysis, place) if place else super().behind(door)

    @property
    def selection(self) -> Selection:
        return self.analysis.selection

    def what_if(self) -> WhatIf | None:
        return what_if(self.analysis)

    def data(self) -> Data:
        return sweep_data(self.analysis)

    def values(self) -> Values:
        return {**self.analysis.results}

    def form(self) -> Form | None:
        return self.analysis.table.as_typed()

    def results(self) -> Mapping[str, Result]:
        return self.analysis.results


class RankingKind(SweepKind):
    def title(self) -> Words:
        return "Precision and recall of a ranking"

    def facts(self) -> list[Words]:
        trace = self.analysis.trace
        return [several(len(trace.actual), "rank"), f"{trace.positives:,} relevant in all"]

    def sections(self) -> Iterator[Section]:
        return ranking_sections(self.analysis)

    def answer(self) -> Sequence[Block]:
        return tiles(ranking_results(self.analysis))

    def summary(self) -> Words:
        found = [f"{name} {shown(result)}" for _, name, result in ranking_results(self.analysis)]
        return capital(say("{}.", series(found)))

    def behind(self, door: str) -> Panel:
        return last_rank(self.analysis) if door == "last" else super().behind(door)

    def what_if(self) -> None:
        return None

    def form(self) -> Form:
        trace = self.analysis.trace
        letters = "".join("R" if relevant else "N" for relevant in trace.actual)
        return {"ranking": letters, "relevant": str(trace.positives)}
