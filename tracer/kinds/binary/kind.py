"""What a binary walkthrough offers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from tracer.count.cells import CELLS, by_cell
from tracer.count.selection import Selection
from tracer.errors import InputError
from tracer.explain.blocks import Block, Panel, WhatIf
from tracer.explain.figures import cell_at
from tracer.explain.given_matrix import given_matrix
from tracer.explain.groups import groups_section
from tracer.explain.intervals import intervals_section
from tracer.explain.rows import facts_of
from tracer.explain.section import Section
from tracer.explain.stills import Picture, in_blocks
from tracer.explain.values import Values, in_words
from tracer.explain.words import Words, capital, noun, say, series
from tracer.explain.working import positive_fact, sides_of
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.cells import cell_panel
from tracer.kinds.binary.counting import RowNarrator
from tracer.kinds.binary.data import binary_data
from tracer.kinds.binary.dividing import working_sections
from tracer.kinds.binary.invariant import invariant_section
from tracer.kinds.binary.matrix import matrix_section
from tracer.kinds.binary.notes import notes_section
from tracer.kinds.binary.pictures import dots, harmonic, has_dots, has_harmonic, outlined
from tracer.kinds.binary.results import answer, results_section
from tracer.kinds.binary.scenery import RowScenery
from tracer.kinds.binary.values import binary_values
from tracer.kinds.binary.what_if import experiments_section, what_if
from tracer.kinds.kind import Form, Kind
from tracer.measure.keys import Key
from tracer.measure.registry import F1, FBETA, PRECISION, RECALL
from tracer.measure.rounding import amount_text
from tracer.numbers import Amount, Data
from tracer.options.typed import whole_number
from tracer.render.spreadsheet import Lines, table_lines

if TYPE_CHECKING:
    from tracer.kinds.classes.analysis import Multiclass


class BinaryKind(Kind[Binary]):
    view = "trace"

    def values(self) -> Values:
        return binary_values(self.analysis)

    def _every_class(self) -> "Multiclass | None":
        """The same input with each class positive in turn, if it has rows or a matrix."""
        from tracer.kinds.classes.analysis import Multiclass

        rows = self.analysis.rows
        table = rows.table if rows else self.analysis.matrix
        if table is None:
            return None
        return Multiclass.of(table, self.analysis.options, rows and rows.cut)

    def averaged(self) -> Values:
        from tracer.kinds.classes.values import classes_values

        classes = self._every_class()
        return classes_values(classes) if classes else super().averaged()

    def title(self) -> Words:
        worked = [metric.name for metric in self.analysis.worked]
        return capital(
            say("{}, step by step", series(worked) if len(worked) <= 4 else "the metrics")
        )

    def facts(self) -> list[Words]:
        analysis, rows = self.analysis, self.analysis.rows
        size, weighted, *rest = facts_of(
            analysis, positive_fact(analysis.positive), cut=rows and rows.cut
        )
        return [size, weighted if rows else "", *rest]

    def opening(self, scenery: RowScenery) -> Iterator[Section]:
        """From the input to the confusion matrix."""
        analysis = self.analysis
        if analysis.rows:
            narrator = RowNarrator(analysis, analysis.rows, scenery)
            yield from (narrator.input(), narrator.section("rows", "Count", "Count the rows"))
            if analysis.options.asks_for("invariant"):
                yield invariant_section(analysis, analysis.rows.trace, scenery)
        elif analysis.matrix and analysis.matrix.layout:
            positive = analysis.matrix.classes.index(analysis.positive)
            yield given_matrix(
                analysis.matrix, analysis.matrix.layout, positive, sides_of(analysis)
            )
        yield matrix_section(analysis, scenery)

    def working(self, scenery: RowScenery) -> Iterator[Section]:
        return working_sections(self.analysis, scenery)

    def sections(self) -> Iterator[Section]:
        analysis = self.analysis
        scenery = RowScenery(analysis)
        yield from self.opening(scenery)
        yield from self.working(scenery)
        if analysis.options.interval:
            listed = [(metric.name, analysis.results[metric.key]) for metric in analysis.listed]
            yield intervals_section(analysis, listed, listed)
        if analysis.groups:
            yield groups_section(analysis)
        yield results_section(analysis, scenery)
        if analysis.complete and analysis.options.asks_for("what-if"):
            yield experiments_section(analysis)
        yield notes_section(analysis)

    def _in_words(self) -> Words:
        values = self.values()
        return in_words(values[Key(metric.key)] for metric in self.analysis.worked)

    def summary(self) -> Words:
        return capital(say("{}.", self._in_words()))

    def headline(self) -> Words:
        if self.analysis.positive.casefold() == "positive":
            return self.summary()
        return say(
            "With {} as the positive class: {}.", noun(self.analysis.positive), self._in_words()
        )

    def answer(self) -> Sequence[Block]:
        return answer(self.analysis, self.values().answer)

    def own_figures(self) -> Iterator[Picture]:
        from tracer.kinds.binary.tree import whole_tree
        from tracer.kinds.classes.bars import averages_figure

        analysis = self.analysis
        yield from in_blocks(RowScenery(analysis).matrix().blocks)
        if has_harmonic(analysis):
            scores = [metric for metric in analysis.worked if metric.key == FBETA.key]
            yield harmonic(analysis, scores[0] if scores else F1)
        if has_dots(analysis):
            yield dots(analysis)
        for metric in (PRECISION, RECALL):
            if analysis.cells.keys() >= metric.reads:
                yield outlined(analysis, metric)
        if analysis.cells.keys() >= {*CELLS} and any(analysis.cells.values()):
            yield whole_tree(analysis)
        if classes := self._every_class():
            yield averages_figure(classes)

    def cell(self, place: tuple[int, int]) -> Panel:
        return cell_panel(self.analysis, cell_at(place))

    @property
    def selection(self) -> Selection | None:
        return self.analysis.rows and self.analysis.rows.selection

    def what_if(self) -> WhatIf | None:
        return what_if(self.analysis)

    def data(self) -> Data:
        return binary_data(self.analysis)

    def rows(self) -> Lines:
        if not (rows := self.analysis.rows):
            return super().rows()
        return table_lines(rows.table, rows.selection.exported, [("cell", rows.trace.cell)])

    def form(self) -> Form:
        rows = self.analysis.rows
        cells = {cell.lower(): amount_text(count) for cell, count in self.analysis.cells.items()}
        return (rows and rows.table.as_typed()) or cells

    def counts(self, first: object = None) -> Mapping[str, Amount]:
        if first is None:
            return self.analysis.cells
        if not (rows := self.analysis.rows):
            raise InputError("counts_at needs rows, and this trace has only counts. Use counts.")
        return by_cell(rows.trace.tally(slice(whole_number(first, "k", 0, len(rows.trace)))))
