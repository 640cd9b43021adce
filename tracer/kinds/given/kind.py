"""What working backwards adds to a binary walkthrough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tracer.explain.blocks import Block, Panel, Paragraph, WhatIf
from tracer.explain.figures import cell_at, two_by_two, with_doors
from tracer.explain.section import Section
from tracer.explain.values import Values, tiles
from tracer.explain.words import Words, count_text, joined, say, series, so_many
from tracer.explain.working import sides_of
from tracer.kinds.binary.kind import BinaryKind
from tracer.kinds.binary.scenery import RowScenery
from tracer.kinds.given import screening
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.cells import cell_panel
from tracer.kinds.given.odds import odds_sections
from tracer.kinds.given.values import given_values
from tracer.kinds.given.working import backwards, what_is_open
from tracer.kinds.kind import Form
from tracer.measure.keys import Key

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
        if analysis.has_a_tree:
            yield screening.building(analysis)
        elif not analysis.is_only_cells and (analysis.cells or not analysis.ratios):
            yield backwards(analysis)
        if analysis.cells.keys() >= {"TP", "FP", "FN"}:
            yield from super().opening(scenery)

    def working(self, scenery: RowScenery) -> Iterator[Section]:
        analysis = self.analysis
        yield from odds_sections(analysis)
        if analysis.worked and (analysis.options.metrics or not analysis.ratios):
            yield from super().working(scenery)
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
        return "" if self._is_usual or analysis.ratios else what_is_open(analysis)

    def summary(self) -> Words:
        analysis = self.analysis
        found = [
            f"{cell} {count_text(count)}"
            for cell, count in analysis.cells.items()
            if cell not in analysis.typed and not self._is_usual
        ]
        cells = say("The facts give {}.", series(found)) if found else ""
        caveat = self._caveat if analysis.cells or not analysis.worked else ""
        return joined([cells, super().summary() if analysis.worked else "", caveat])

    def headline(self) -> Words:
        return super().headline() if self._is_usual else self.summary()

    def answer(self) -> Sequence[Block]:
        analysis = self.analysis
        if analysis.is_only_cells:
            return super().answer()
        values = self.values().answer
        if analysis.has_a_tree:
            values = [replace(each, name=_SPELT_OUT.get(each.key, each.name)) for each in values]
        return [
            *(tiles(values) if values else ()),
            *([Paragraph(self._caveat, "quiet")] if self._caveat else ()),
            *(
                [with_doors(two_by_two(analysis.cells, sides_of(analysis)))]
                if analysis.cells
                else ()
            ),
        ]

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
