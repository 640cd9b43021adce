"""What a sweep offers, and a ranking, which is a sweep whose scores are its ranks."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from tracer.explain.blocks import WhatIf
from tracer.explain.rows import WEIGHTED
from tracer.explain.section import Section
from tracer.explain.words import Words
from tracer.explain.working import convention_fact, positive_fact
from tracer.kinds.kind import Form, Kind, Values
from tracer.kinds.sweep import areas
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.choosing import choice_section, headline, results_section
from tracer.kinds.sweep.classes import ClassSweepsKind
from tracer.kinds.sweep.data import sweep_data
from tracer.kinds.sweep.inputs import analyse_sweep, sweep_each_class
from tracer.kinds.sweep.lowering import PHASE, ThresholdNarrator, input_section
from tracer.kinds.sweep.ranking import ranking_sections
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.kinds.sweep.what_if import thresholds_section, what_if
from tracer.measure.results import Result
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.phrases import several


def swept(options: Options) -> Kind[Any]:
    if options.average not in (None, "binary"):
        return ClassSweepsKind(sweep_each_class(options))
    return kind_of_sweep(analyse_sweep(options))


def kind_of_sweep(analysis: Sweep) -> "SweepKind":
    return RankingKind(analysis) if analysis.ranked else SweepKind(analysis)


class SweepKind(Kind[Sweep]):
    view = "sweep"

    def title(self) -> Words:
        return "From scores to curves"

    def facts(self) -> list[Words]:
        analysis = self.analysis
        trace = analysis.trace
        return [
            several(len(analysis.table), "row"),
            several(len(trace.thresholds), "distinct score"),
            WEIGHTED if analysis.weighted else "",
            positive_fact(analysis.positive),
            f"positive when score {'>=' if trace.inclusive else '>'} threshold",
            convention_fact(analysis.options.zero_division),
        ]

    def sections(self) -> Iterator[Section]:
        analysis = self.analysis
        scenery = SweepScenery(analysis)
        yield input_section(analysis, scenery)
        yield ThresholdNarrator(analysis, scenery).section("thresholds", PHASE, PHASE)
        if analysis.trace.positives:
            yield areas.curves_section(analysis, scenery)
        as_area = [areas.roc_as_area(analysis)] if analysis.results["roc_auc"].defined else []
        for section in (*as_area, areas.roc_as_pairs(analysis), areas.step_sum(analysis)):
            yield replace(section, scenery=scenery.whole)
        yield choice_section(analysis, scenery)
        yield results_section(analysis, scenery)
        if analysis.options.asks_for("what-if"):
            yield thresholds_section(analysis)
        yield areas.notes_section(headline(analysis))

    def headline(self) -> Words:
        return headline(self.analysis)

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
        return "A ranking, item by item"

    def facts(self) -> list[Words]:
        trace = self.analysis.trace
        return [several(len(trace.actual), "rank"), f"{trace.positives:,} relevant in all"]

    def sections(self) -> Iterator[Section]:
        return ranking_sections(self.analysis)

    def what_if(self) -> None:
        return None

    def form(self) -> Form:
        trace = self.analysis.trace
        letters = "".join("R" if relevant else "N" for relevant in trace.actual)
        return {"ranking": letters, "relevant": str(trace.positives)}
