"""What a comparison offers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tracer.count.selection import NARRATED, Selection
from tracer.explain.blocks import Block, Panel
from tracer.explain.rows import facts_of
from tracer.explain.section import Section, only_in_full
from tracer.explain.values import Values
from tracer.explain.words import Sentence, Words, joined
from tracer.explain.working import positive_fact
from tracer.kinds.compare import sides, tosses
from tracer.kinds.compare.analysis import Comparison
from tracer.kinds.compare.answer import answer
from tracer.kinds.compare.causes import cause
from tracer.kinds.compare.cells import cell_panel
from tracer.kinds.compare.changes import ChangeNarrator, input_section
from tracer.kinds.compare.data import comparison_data
from tracer.kinds.compare.inputs import analyse_comparison
from tracer.kinds.compare.pair import table_of
from tracer.kinds.compare.shares import shares_section
from tracer.kinds.compare.two_matrices import one_for_each, read_two_matrices, says_who_was_right
from tracer.kinds.compare.unpaired import UnpairedKind
from tracer.kinds.compare.values import comparison_values
from tracer.kinds.compare.verdict import on_the_threshold, verdict
from tracer.kinds.kind import Kind
from tracer.measure.averages import FEW
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.read.table import Table
from tracer.render.spreadsheet import Lines, table_lines

_SAME_TOTALS = (
    "The actual classes are the same for both models, so the two matrices have the same row totals."
)


def compared(options: Options) -> "ComparisonKind | UnpairedKind":
    source = options.source
    if source.counts is not None and says_who_was_right(source.counts):
        (counts,) = one_for_each(source.counts)
        options = replace(options, source=replace(source, counts=counts))
    elif source.counts is not None or source.matrix is not None:
        return UnpairedKind(read_two_matrices(options))
    return ComparisonKind(analyse_comparison(options))


class ComparisonKind(Kind[Comparison]):
    view = "compare"

    @property
    def positive(self) -> str:
        return self.analysis.positive

    def values(self) -> Values:
        return comparison_values(self.analysis)

    def title(self) -> Words:
        return "Two models, compared"

    def facts(self) -> list[Words]:
        if not (pair := self.analysis.pair):
            return facts_of(self.analysis)[:1]
        cuts = (model.rows.cut for model in (pair.first, pair.second) if model.rows)
        return facts_of(
            self.analysis, positive_fact(self.positive), cut=next(filter(None, cuts), None)
        )

    def sections(self) -> Iterator[Section]:
        analysis = self.analysis
        if pair := analysis.pair:
            yield input_section(analysis, pair)
            if len(pair.changed):
                yield ChangeNarrator(analysis, pair).each_change()
                yield from shares_section(analysis, pair)
            yield from sides.matrices_section(analysis, _SAME_TOTALS)
            yield from map(only_in_full, sides.curves_section(analysis, pair))
        yield tosses.test_section(analysis)
        if analysis.options.interval:
            yield sides.intervals(analysis)
        yield sides.results_section(analysis, on_the_threshold(analysis))

    def summary(self) -> Sentence:
        return joined([cause(self.analysis), verdict(self.analysis)])

    @property
    def is_long(self) -> bool:
        """A long file is told briefly too, unless only a few of its rows changed."""
        analysis, changed = self.analysis, self.selection.total if self.selection else 0
        has_many = (analysis.size or 0) > NARRATED and changed > FEW
        return super().is_long or (has_many and analysis.options.steps is None)

    def answer(self) -> Sequence[Block]:
        return answer(self.analysis, self.values())

    def cell(self, place: tuple[int, int]) -> Panel:
        return cell_panel(self.analysis, place)

    @property
    def selection(self) -> Selection | None:
        return self.analysis.pair and self.analysis.pair.selection

    def data(self) -> Data:
        return comparison_data(self.analysis)

    def rows(self) -> Lines:
        """Those on which the models differ."""
        if not (pair := self.analysis.pair):
            return super().rows()

        def said(table: Table) -> Callable[[int], str]:
            return lambda at: table.classes[table.predicted[at]]

        tables = table_of(pair.first), table_of(pair.second)
        more = [*zip(self.analysis.names, map(said, tables)), ("change", pair.change)]
        matches = pair.selection.exported
        rows = pair.changed if matches is None else pair.changed[matches]
        return table_lines(replace(tables[0], predictions=None, scores=None), rows, more)
