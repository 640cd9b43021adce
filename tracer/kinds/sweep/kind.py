"""What a sweep offers, and a ranking, which is a sweep whose scores are its ranks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tracer.count import plain
from tracer.count.selection import Selection
from tracer.explain.blocks import Block, Panel, Paragraph, WhatIf
from tracer.explain.code import loop_section
from tracer.explain.figures import cell_at
from tracer.explain.groups import groups_section
from tracer.explain.rows import facts_of
from tracer.explain.section import Section, summed_up
from tracer.explain.values import Values, in_words, tiles
from tracer.explain.words import Words, capital, joined, say
from tracer.explain.working import positive_fact
from tracer.kinds.kind import Form, Kind
from tracer.kinds.sweep import areas
from tracer.kinds.sweep.analysis import Rankings, Sweep
from tracer.kinds.sweep.cells import cell_panel
from tracer.kinds.sweep.choosing import choice_section
from tracer.kinds.sweep.classes import ClassSweepsKind
from tracer.kinds.sweep.data import grouped_lines, sweep_data, threshold_lines
from tracer.kinds.sweep.gains import caught, top_sections
from tracer.kinds.sweep.inputs import analyse_scores, sweep_each_class
from tracer.kinds.sweep.lowering import PHASE, ThresholdNarrator, input_section
from tracer.kinds.sweep.ranking import ranking_sections
from tracer.kinds.sweep.rankings import RankingsKind
from tracer.kinds.sweep.results import answer, on_thresholds, results_section
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.kinds.sweep.tables import every_threshold, named_answer, named_sections
from tracer.kinds.sweep.values import sweep_values
from tracer.kinds.sweep.what_if import thresholds_section, what_if
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.phrases import several
from tracer.render.spreadsheet import Lines

_ON_THE_LOOP = (
    "This loop over the pairs gives ROC AUC. Each row is a score and a weight, and the weight is "
    "1 unless you give one. Sorting the scores first gives the same number faster, in O(n log n) "
    "time."
)


def swept(options: Options) -> Kind[Any]:
    if options.average not in (None, "binary"):
        return ClassSweepsKind(sweep_each_class(options))
    return kind_of_sweep(analyse_scores(options))


def kind_of_sweep(analysis: Sweep | Rankings) -> Kind[Any]:
    if isinstance(analysis, Rankings):
        return RankingsKind(analysis)
    return RankingKind(analysis) if analysis.ranked else SweepKind(analysis)


class SweepKind(Kind[Sweep]):
    view = "sweep"

    def values(self) -> Values:
        return sweep_values(self.analysis)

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
        yield from summed_up(self._working(scenery), lambda: areas.short_working(analysis))
        yield choice_section(analysis, scenery)
        yield from (*self._asked_for(), *named_sections(analysis, scenery))
        yield from (*every_threshold(analysis, scenery), results_section(analysis, scenery))
        if analysis.options.asks_for("what-if"):
            yield thresholds_section(analysis)
        yield loop_section("Results", _ON_THE_LOOP, plain.roc_auc)

    def _working(self, scenery: SweepScenery) -> Iterator[Section]:
        analysis = self.analysis
        if analysis.trace.positives:
            yield areas.curves_section(analysis, scenery)
        as_area = [areas.roc_as_area(analysis)] if analysis.results["roc_auc"].defined else []
        for section in (*as_area, areas.roc_as_pairs(analysis), areas.step_sum(analysis)):
            yield replace(section, scenery=scenery.whole)

    def _asked_for(self) -> Iterator[Section]:
        yield from top_sections(self.analysis)
        if self.analysis.groups:
            yield groups_section(self.analysis)

    def _caught(self) -> Words:
        """What the top rows catch. With groups, the means say that."""
        analysis = self.analysis
        return "" if analysis.groups else joined(caught(analysis, top) for top in analysis.tops)

    def summary(self) -> Words:
        leading = self.values().answer
        if not self.analysis.groups:
            leading = [value for value in leading if not value.key.top]
        values = capital(say("{}.", in_words(leading)))
        return joined([values, self._caught(), on_thresholds(self.analysis)])

    def answer(self) -> Sequence[Block]:
        blocks = [*answer(self.analysis, self.values().answer), *named_answer(self.analysis)]
        return [Paragraph(self._caught()), *blocks] if self._caught() else blocks

    def cell(self, place: tuple[int, int]) -> Panel:
        return cell_panel(self.analysis, cell_at(place))

    @property
    def selection(self) -> Selection:
        return self.analysis.selection

    def what_if(self) -> WhatIf | None:
        return what_if(self.analysis)

    def data(self) -> Data:
        return sweep_data(self.analysis)

    def rows(self) -> Lines:
        analysis, groups = self.analysis, self.analysis.groups
        return grouped_lines(analysis) if groups else threshold_lines(analysis)

    def form(self) -> Form | None:
        return self.analysis.table.as_typed()


class RankingKind(SweepKind):
    def title(self) -> Words:
        return "Precision and recall of a ranking"

    def facts(self) -> list[Words]:
        trace = self.analysis.trace
        return [several(len(trace.actual), "rank"), f"{trace.positives:,} relevant in all"]

    def sections(self) -> Iterator[Section]:
        *working, results = ranking_sections(self.analysis)
        yield from (*working, *top_sections(self.analysis), results)

    def answer(self) -> Sequence[Block]:
        return tiles(self.values().answer)

    def summary(self) -> Words:
        return capital(say("{}.", in_words(self.values().answer)))

    def what_if(self) -> None:
        return None

    def form(self) -> Form:
        trace = self.analysis.trace
        letters = "".join("R" if relevant else "N" for relevant in trace.actual)
        return {"ranking": letters, "relevant": str(trace.positives)}
