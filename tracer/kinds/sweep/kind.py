"""What a sweep offers, and a ranking, which is a sweep whose scores are its ranks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tracer.count import plain
from tracer.count.selection import Selection
from tracer.errors import InputError
from tracer.explain.blocks import Block, Panel, Paragraph, WhatIf
from tracer.explain.code import loop_section
from tracer.explain.figures import place_of
from tracer.explain.groups import groups_section
from tracer.explain.rows import facts_of
from tracer.explain.section import Section, summed_up
from tracer.explain.words import Words, capital, door_of, joined, say, series
from tracer.explain.working import positive_fact, shown, tiles, working
from tracer.kinds.kind import Asked, Form, Kind, Values
from tracer.kinds.sweep import areas
from tracer.kinds.sweep.analysis import Rankings, Sweep, name_of
from tracer.kinds.sweep.choosing import choice_section
from tracer.kinds.sweep.classes import ClassSweepsKind
from tracer.kinds.sweep.data import grouped_lines, sweep_data, threshold_lines
from tracer.kinds.sweep.gains import caught, top_sections
from tracer.kinds.sweep.groups import means_of
from tracer.kinds.sweep.inputs import analyse_scores, sweep_each_class
from tracer.kinds.sweep.lowering import PHASE, ThresholdNarrator, input_section
from tracer.kinds.sweep.ranking import last_rank, ranking_results, ranking_sections
from tracer.kinds.sweep.rankings import RankingsKind, mean_to_mark, mean_values
from tracer.kinds.sweep.results import answer, members, results_section
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.kinds.sweep.what_if import thresholds_section, what_if
from tracer.measure.areas import AREAS
from tracer.measure.registry import PRECISION
from tracer.measure.results import Result, measure
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.phrases import option, several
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
        yield from (*self._asked_for(), results_section(analysis, scenery))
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

    @property
    def _of_the_top(self) -> list[tuple[str, Words, Result]]:
        found = self.analysis.values.items()
        return [
            (door_of(key), name_of(key), r) for key, r in found if key not in AREAS and not r.lacks
        ]

    @property
    def _areas(self) -> list[tuple[str, Words, Result]]:
        pooled = "pooled " if self.analysis.groups else ""
        return [(key, pooled + name, self.analysis.results[key]) for key, name in AREAS.items()]

    def summary(self) -> Words:
        analysis = self.analysis
        found = [*(means_of(analysis) if analysis.groups else ()), *self._areas]
        values = series([say("{} {}", name, shown(result)) for _, name, result in found], 20)
        tops = () if analysis.groups else analysis.tops
        return joined([capital(say("{}.", values)), *(caught(analysis, top) for top in tops)])

    def answer(self) -> Sequence[Block]:
        analysis = self.analysis
        if analysis.groups:
            return tiles([*means_of(analysis), *self._areas])
        if not analysis.tops:
            return answer(analysis)
        sentences = joined(caught(analysis, top) for top in analysis.tops)
        if analysis.choices[1:]:
            return [Paragraph(sentences), *answer(analysis)]
        return [Paragraph(sentences), *tiles([*self._of_the_top, *self._areas])]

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
        groups = self.analysis.groups
        return {**self.analysis.values, **(mean_values(self.analysis) if groups else {})}

    def rows(self) -> Lines:
        analysis, groups = self.analysis, self.analysis.groups
        return grouped_lines(analysis) if groups else threshold_lines(analysis)

    def to_mark(self, key: str, average: str) -> Sequence[Asked]:
        """Each query has its own top rows, and other groups are pooled."""
        analysis, groups = self.analysis, self.analysis.groups
        if groups and (key == "map" or (analysis.are_queries and key not in AREAS)):
            return [mean_to_mark(analysis, key, analysis.values)]
        if key == "map":
            raise InputError(
                f"MAP is a mean over queries. Give {option('by')}, or several rankings.", "answers"
            )
        if key in AREAS:
            return ()
        metric, _, asked = key.partition("@")
        [top] = [each for each in analysis.tops if each.asked == asked]
        result = top.metrics[metric]
        rivals = {"over_the_list": measure(PRECISION, top.counts)} if metric == "precision" else {}
        return [Asked(key, name_of(key), result, [working(name_of(key), result)], rivals)]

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
        *working, results = ranking_sections(self.analysis)
        yield from (*working, *top_sections(self.analysis), results)

    def answer(self) -> Sequence[Block]:
        return tiles(self._leading)

    def summary(self) -> Words:
        found = [f"{name} {shown(result)}" for _, name, result in self._leading]
        return capital(say("{}.", series(found)))

    @property
    def _leading(self) -> list[tuple[str, Words, Result]]:
        """The top items that were asked for take the place of the whole list."""
        usual = ranking_results(self.analysis)
        return [
            *self._of_the_top,
            *(each for each in usual if not self._of_the_top or each[0] != "last"),
        ]

    def behind(self, door: str) -> Panel:
        return last_rank(self.analysis) if door == "last" else super().behind(door)

    def what_if(self) -> None:
        return None

    def form(self) -> Form:
        trace = self.analysis.trace
        letters = "".join("R" if relevant else "N" for relevant in trace.actual)
        return {"ranking": letters, "relevant": str(trace.positives)}
