"""What a walkthrough of sets offers."""

from collections.abc import Iterator, Sequence

from tracer.count.cells import CELLS
from tracer.count.selection import Selection
from tracer.explain.blocks import Block, Panel, Paragraph
from tracer.explain.code import loop_section
from tracer.explain.figures import cell_at, door_of_cell
from tracer.explain.groups import groups_section
from tracer.explain.rows import passing
from tracer.explain.section import Section, only_in_full
from tracer.explain.values import Values, tiles
from tracer.explain.words import Words, door, joined, say
from tracer.kinds.classes.averages import average_section
from tracer.kinds.kind import Kind
from tracer.kinds.sets import working
from tracer.kinds.sets.analysis import Sets
from tracer.kinds.sets.cells import cell_panel
from tracer.kinds.sets.counting import SetNarrator
from tracer.kinds.sets.data import sets_data, sets_lines
from tracer.kinds.sets.values import sets_values
from tracer.measure.averages import pooled
from tracer.numbers import Data
from tracer.phrases import several
from tracer.render.spreadsheet import Lines


class SetsKind(Kind[Sets]):
    def values(self) -> Values:
        return sets_values(self.analysis)

    def title(self) -> Words:
        return "Named entities" if self.analysis.are_entities else "A set of labels for each row"

    def facts(self) -> list[Words]:
        analysis, cut = self.analysis, self.analysis.rows.cut
        return [
            several(analysis.members.rows, analysis.unit),
            f"each {analysis.unit} counts by its weight" if analysis.weighted else "",
            several(len(analysis.names), *analysis.nouns),
            f"predicted when {passing(cut)}" if cut else "",
        ]

    def sections(self) -> Iterator[Section]:
        analysis, narrator = self.analysis, SetNarrator(self.analysis)
        yield from (
            narrator.input(),
            narrator.section("rows", "Count", f"Count the {analysis.unit}s"),
        )
        yield working.each_class(analysis)
        first, *others = (
            working.samples_section(analysis)
            if kind == "samples"
            else average_section(analysis, kind)
            for kind in analysis.kinds
        )
        yield from (first, *map(only_in_full, others))
        if analysis.are_entities:
            yield working.tokens_section(analysis)
        else:
            yield only_in_full(working.one_grid(analysis))
            yield working.accuracy_section(analysis)
        if analysis.groups:
            yield groups_section(analysis)
        yield working.report_section(analysis)
        yield loop_section("Results", "Every count above comes from this loop.", narrator.loop)

    def answer(self) -> Sequence[Block]:
        in_all = "In all, by weight" if self.analysis.weighted else "In all"
        cells = zip(CELLS[:3], pooled(self.analysis.counts))
        doors = (door(count, door_of_cell(cell)) for cell, count in cells)
        counts = say("{}: TP {}, FP {} and FN {}.", in_all, *doors)
        return [*tiles(self.values().answer), Paragraph(joined([counts, self._wrong_sentences()]))]

    def headline(self) -> Words:
        return joined([self.summary(), self._wrong_sentences()])

    def _wrong_sentences(self) -> str:
        """For labels, exact match says as much."""
        analysis = self.analysis
        if not analysis.are_entities:
            return ""
        wrong, every = int(analysis.wrong.sum()), several(analysis.members.rows, "sentence")
        return f"There is an error in {wrong:,} of {every}."

    def cell(self, place: tuple[int, int]) -> Panel:
        return cell_panel(self.analysis, cell_at(place))

    @property
    def selection(self) -> Selection:
        return self.analysis.selection

    def data(self) -> Data:
        return sets_data(self.analysis)

    def rows(self) -> Lines:
        return sets_lines(self.analysis)

    @property
    def view(self) -> str:
        return "entities" if self.analysis.are_entities else "multilabel"
