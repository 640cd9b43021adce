"""What working backwards adds to a binary walkthrough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tracer.explain.blocks import Block, Panel, Paragraph, WhatIf
from tracer.explain.figures import cell_at, two_by_two, with_doors
from tracer.explain.matrix_plot import matrix_plot
from tracer.explain.section import Section
from tracer.explain.stills import Picture
from tracer.explain.values import Values, tiles
from tracer.explain.words import Words, count_text, joined, noun, say, series, so_many
from tracer.explain.working import sides_of
from tracer.kinds.binary.kind import BinaryKind
from tracer.kinds.binary.scenery import RowScenery
from tracer.kinds.given import screening
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.cells import cell_panel
from tracer.kinds.given.odds import odds_sections
from tracer.kinds.given.other_class import of_the_other_class, other_class_sections
from tracer.kinds.given.values import given_values
from tracer.kinds.given.working import EXPECTED, backwards, given_counts, what_is_open, with_totals
from tracer.kinds.kind import Form
from tracer.measure.keys import Key
from tracer.numbers import Data

_SPELT_OUT = {
    Key("precision"): "positive predictive value (PPV)",
    Key("npv"): "negative predictive value (NPV)",
}


@dataclass(frozen=True)
class GivenKind(BinaryKind):
    analysis: Given

    def values(self) -> Values:
        return given_values(self.analysis)

    def title(self) -> Words:
        if self.analysis.ratios:
            return "From pre-test to post-test probability"
        if self._is_usual or (self.analysis.worked and not self.analysis.cells):
            return super().title()
        return "From the facts to the confusion matrix"

    @property
    def _is_usual(self) -> bool:
        return self.analysis.is_only_cells or self.analysis.has_a_tree

    def facts(self) -> list[Words]:
        analysis, sides = self.analysis, sides_of(self.analysis)
        _, *rest = usual = super().facts()
        if analysis.is_only_cells:
            return usual
        return [so_many(analysis.size, sides.row, sides.rows) if analysis.size else "", *rest]

    def opening(self, scenery: RowScenery) -> Iterator[Section]:
        analysis = self.analysis
        yield from odds_sections(analysis)
        has_more_than_odds = analysis.cells or analysis.solution.spare or not analysis.ratios
        if analysis.has_a_tree:
            yield screening.building(analysis)
        elif not analysis.is_only_cells and has_more_than_odds:
            yield backwards(analysis)
        if analysis.cells.keys() >= {"TP", "FP", "FN"}:
            yield from super().opening(scenery)

    def working(self, scenery: RowScenery) -> Iterator[Section]:
        analysis = self.analysis
        if analysis.worked and (analysis.options.metrics or not analysis.ratios):
            yield from super().working(scenery)
        yield from other_class_sections(analysis)
        if analysis.has_a_tree and screening.has_a_curve(analysis):
            yield screening.against_prevalence(analysis)

    def sections(self) -> Iterator[Section]:
        for section in super().sections():
            is_idle = section.name == "results" and not self.analysis.listed
            if not (is_idle or (section.name == "notes" and not self.analysis.is_only_cells)):
                yield section

    @property
    def _caveat(self) -> Words:
        analysis = self.analysis
        if self._is_usual or analysis.ratios:
            return EXPECTED if analysis.has_expected_counts else ""
        return what_is_open(analysis)

    def summary(self) -> Words:
        analysis = self.analysis
        found = [
            f"{cell} {count_text(count)}"
            for cell, count in analysis.cells.items()
            if cell not in analysis.typed and not self._is_usual
        ]
        cells = say("The facts give {}.", series(found)) if found else ""
        is_open = analysis.cells or analysis.ranges or not analysis.worked
        caveat = self._caveat if is_open else ""
        return joined([cells, self._results if analysis.worked else "", caveat])

    @property
    def _results(self) -> Words:
        if other := of_the_other_class(self.analysis):
            text = "With {} as the positive class: {}. {}"
            return say(text, noun(self.positive), self._in_words(), other)
        return super().summary()

    def headline(self) -> Words:
        is_plain = self._is_usual and not of_the_other_class(self.analysis)
        return joined([super().headline(), self._caveat]) if is_plain else self.summary()

    def answer(self) -> Sequence[Block]:
        analysis = self.analysis
        other = of_the_other_class(analysis)
        if analysis.is_only_cells:
            return [*super().answer(), *([Paragraph(other)] if other else ())]
        values = self.values().answer
        if analysis.has_a_tree:
            values = [replace(each, name=_SPELT_OUT.get(each.key, each.name)) for each in values]
        blocks = tiles(values) if values else []
        if other:
            blocks.append(Paragraph(other))
        if self._caveat:
            blocks.append(Paragraph(self._caveat, "quiet"))
        if analysis.cells or (analysis.ranges and not analysis.ratios):
            matrix = two_by_two(analysis.cells, sides_of(analysis), ranges=analysis.ranges)
            blocks.append(with_doors(matrix))
        return blocks

    def data(self) -> Data:
        ranges = {
            cell.lower(): {"low": low, "high": high}
            for cell, (low, high) in self.analysis.ranges.items()
        }
        return super().data() | ({"count_ranges": ranges} if ranges else {})

    def own_figures(self) -> Iterator[Picture]:
        yield from super().own_figures()
        if not self._is_usual:
            unsolved = matrix_plot(with_totals(self.analysis, given_counts(self.analysis)))
            yield replace(unsolved, name="facts", title="The counts that are given")

    def cell(self, place: tuple[int, int]) -> Panel:
        return cell_panel(self.analysis, cell_at(place))

    def what_if(self) -> WhatIf | None:
        return super().what_if() if self.analysis.cells.keys() >= {"TP", "FP", "FN"} else None

    def form(self) -> Form:
        analysis = self.analysis
        if analysis.is_only_cells:
            return super().form()
        source, facts = analysis.options.source, "\n".join(map(str, analysis.facts))
        return {source.inputs[0]: facts, "population": str(source.population or "")}
