"""What a sweep offers, and a ranking, which is a sweep whose scores are its ranks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tracer.count import plain
from tracer.count.selection import Selection
from tracer.explain.blocks import Block, Panel, Paragraph, Plot, WhatIf
from tracer.explain.code import loop_section
from tracer.explain.figures import cell_at
from tracer.explain.groups import group_by_group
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
from tracer.kinds.sweep.figures import curves_of
from tracer.kinds.sweep.gains import caught, gains_chart, top_sections
from tracer.kinds.sweep.groups import as_pooled, mean_of, pooled_title, table_section
from tracer.kinds.sweep.inputs import analyse_scores, sweep_each_class
from tracer.kinds.sweep.lowering import PHASE, ThresholdNarrator, input_section
from tracer.kinds.sweep.queries import queries_input, query_sections
from tracer.kinds.sweep.ranking import as_typed, ranking_sections
from tracer.kinds.sweep.rankings import MAP_TITLE, RankingsKind
from tracer.kinds.sweep.results import answer, on_thresholds, results_section
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.kinds.sweep.tables import every_threshold, named_answer, named_cut, named_sections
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
_USUAL_TOP = "10%"  # which the gains chart marks, if no top was asked for
_POOLED = "Each threshold and its counts are pooled: they are for all the rows together."


def swept(options: Options) -> Kind[Any]:
    if options.average not in (None, "binary"):
        return ClassSweepsKind(sweep_each_class(options))
    return kind_of_sweep(analyse_scores(options))


def kind_of_sweep(analysis: Sweep | Rankings) -> Kind[Any]:
    if isinstance(analysis, Rankings):
        return RankingsKind(analysis)
    if analysis.groups:
        return QueriesKind(analysis) if analysis.are_queries else GroupsKind(analysis)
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
        yield from (*top_sections(analysis), *named_sections(analysis, scenery))
        yield from (*every_threshold(analysis, scenery), results_section(analysis, scenery))
        if analysis.options.asks_for("what-if"):
            yield thresholds_section(analysis)
        yield loop_section("Results", _ON_THE_LOOP, plain.roc_auc)

    def _working(self, scenery: SweepScenery) -> Iterator[Section]:
        analysis = self.analysis
        if analysis.trace.positives:
            yield from areas.curves_sections(analysis, scenery)
        if analysis.results["roc_auc"].defined:
            yield areas.roc_as_area(analysis)
        yield from (areas.roc_as_pairs(analysis), areas.step_sum(analysis))

    def own_figures(self) -> Iterator[Plot]:
        """The scores are cut at the threshold that was asked for last, or under the top rows."""
        analysis, scenery = self.analysis, SweepScenery(self.analysis)
        cuts = [scenery.cut(top.point) for top in analysis.tops]
        cuts += [scenery.cut(each.point) for each in analysis.goals if each.point is not None]
        cuts += map(named_cut, analysis.named)
        if not analysis.ranked:
            yield scenery.scores.at(cuts[-1]) if cuts else scenery.scores.uncut()
        yield from (curve.finished() for curve in curves_of(analysis))
        if analysis.trace.positives:
            tops = analysis.tops or [analysis.top(_USUAL_TOP)]
            yield gains_chart(analysis, tops[0])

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


def _is_the_results(section: Section) -> bool:
    return "results" in section.works


class GroupsKind(SweepKind):
    """The sweep of all the rows, which says that it is pooled, and then the groups."""

    def sections(self) -> Iterator[Section]:
        analysis = self.analysis
        for section in self._marked_sections():
            if _is_the_results(section):
                means = [mean_of(analysis, each) for each in analysis.leading]
                yield group_by_group([table_section(analysis), *means])
            yield section

    def _marked_sections(self) -> Iterator[Section]:
        for section in super().sections():
            is_kept = section.name in ("groups", "notes") or _is_the_results(section)
            yield section if is_kept else as_pooled(section)

    def _on_the_pool(self) -> str:
        return _POOLED if self.analysis.asks_for_thresholds else ""

    def summary(self) -> Words:
        return joined([super().summary(), self._on_the_pool()])

    def answer(self) -> Sequence[Block]:
        blocks = super().answer()
        return [*blocks, Paragraph(self._on_the_pool())] if self._on_the_pool() else blocks

    def cell(self, place: tuple[int, int]) -> Panel:
        panel = super().cell(place)
        return replace(panel, caption=pooled_title(panel.caption))

    def what_if(self) -> WhatIf | None:
        made = what_if(self.analysis)
        return replace(made, lead=joined([made.lead, _POOLED]))


class QueriesKind(GroupsKind):
    """Queries are judged by their mean, so a pooled section is told only if it is asked for."""

    def title(self) -> Words:
        return MAP_TITLE

    def facts(self) -> list[Words]:
        analysis = self.analysis
        size, *rest = facts_of(analysis, positive_fact(analysis.positive))
        return [size, several(len(analysis.groups), "query", "queries"), *rest]

    def sections(self) -> Iterator[Section]:
        analysis = self.analysis
        yield from (queries_input(analysis), table_section(analysis), *query_sections(analysis))
        yield from filter(self._tells, self._marked_sections())

    def _tells(self, section: Section) -> bool:
        analysis, options = self.analysis, self.analysis.options
        match section.name:
            case "input":
                return False  # it has its own
            case "groups":
                return True
            case "results":
                return _is_the_results(section) or analysis.asks_for_thresholds
            case "choice" if analysis.asks_for_thresholds:
                return True
            case "thresholds" if options.steps is not None:
                return True
        return options.asks_for(section.name)

    def what_if(self) -> WhatIf | None:
        return super().what_if() if self.analysis.options.asks_for("what-if") else None


class RankingKind(SweepKind):
    def title(self) -> Words:
        return "Precision and recall of a ranking"

    def facts(self) -> list[Words]:
        trace = self.analysis.trace
        return [several(len(trace.actual), "rank"), f"{trace.positives:,} relevant in all"]

    def sections(self) -> Iterator[Section]:
        *working, results = ranking_sections(self.analysis, self.values())
        yield from (*working, *top_sections(self.analysis), results)

    def answer(self) -> Sequence[Block]:
        return tiles(self.values().answer)

    def summary(self) -> Words:
        return capital(say("{}.", in_words(self.values().answer)))

    def what_if(self) -> None:
        return None

    def form(self) -> Form:
        return as_typed([self.analysis])
