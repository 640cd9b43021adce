"""What a walkthrough of every class offers."""

from collections.abc import Iterator, Mapping, Sequence

from tracer.count import plain
from tracer.count.selection import Selection
from tracer.explain.blocks import Block, Panel, WhatIf
from tracer.explain.code import loop_section
from tracer.explain.given_matrix import given_matrix
from tracer.explain.groups import groups_section
from tracer.explain.intervals import intervals_section
from tracer.explain.rows import facts_of
from tracer.explain.section import Section, summed_up
from tracer.explain.stills import Picture
from tracer.explain.values import Values
from tracer.explain.words import Sides, Words, noun, say
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.classes.answer import answer
from tracer.kinds.classes.averages import average_section
from tracer.kinds.classes.bars import averages_figure
from tracer.kinds.classes.cells import cell_panel
from tracer.kinds.classes.counting import ClassNarrator
from tracer.kinds.classes.data import classes_data
from tracer.kinds.classes.matrix import classes_section, has_grid, matrix_section, weakest
from tracer.kinds.classes.report import report_section, short_working, whole_section
from tracer.kinds.classes.values import classes_values
from tracer.kinds.classes.what_if import what_if
from tracer.kinds.kind import Form, Kind
from tracer.measure.rounding import amount_text
from tracer.numbers import Amount, Data
from tracer.options.lists import as_typed_list
from tracer.phrases import several
from tracer.read.table import ask_for_positive
from tracer.render.spreadsheet import Lines, table_lines

_ON_THE_LOOP = "Every count above comes from this loop. A row's weight is 1 unless it is given."


class ClassesKind(Kind[Multiclass]):
    def values(self) -> Values:
        return classes_values(self.analysis)

    def title(self) -> Words:
        kinds = self.analysis.kinds
        averages = "three averages" if len(kinds) > 1 else f"{kinds[0]} average"
        return f"Each class, and the {averages}"

    def facts(self) -> list[Words]:
        rows, classes = self.analysis.rows, several(len(self.analysis.listed), "class", "classes")
        return facts_of(self.analysis, classes, cut=rows and rows.cut)

    def sections(self) -> Iterator[Section]:
        analysis = self.analysis
        if analysis.rows:
            narrator = ClassNarrator(analysis, analysis.rows)
            yield from (narrator.input(), narrator.section("rows", "Count", "Count the rows"))
        elif analysis.matrix and analysis.matrix.layout:
            yield given_matrix(analysis.matrix, analysis.matrix.layout, None, Sides())
        yield matrix_section(analysis)
        yield from summed_up(_working(analysis), lambda: short_working(analysis))
        if analysis.options.interval:
            yield _intervals(analysis)
        if analysis.groups:
            yield groups_section(analysis)
        yield report_section(analysis)
        if analysis.rows:
            yield loop_section("Results", _ON_THE_LOOP, plain.count_classes)

    def answer(self) -> Sequence[Block]:
        return answer(self.analysis, self.values().answer)

    def own_figures(self) -> Iterator[Picture]:
        from tracer.kinds.classes.still_matrix import still_matrix

        yield still_matrix(self.analysis)
        yield averages_figure(self.analysis)

    def cell(self, place: tuple[int, int]) -> Panel:
        return cell_panel(self.analysis, place)

    @property
    def selection(self) -> Selection | None:
        return self.analysis.rows and self.analysis.rows.selection

    def what_if(self) -> WhatIf | None:
        return (
            what_if(self.analysis) if has_grid(self.analysis) and not self.analysis.wrong else None
        )

    def data(self) -> Data:
        return classes_data(self.analysis)

    def rows(self) -> Lines:
        if not (rows := self.analysis.rows):
            return super().rows()
        return table_lines(rows.table, rows.selection.exported, [("cell", rows.outcome)])

    @property
    def view(self) -> str:
        return "trace" if self.analysis.options.classes is None and not self.analysis.wrong else ""

    def form(self) -> Form | None:
        analysis, rows = self.analysis, self.analysis.rows
        if rows and not rows.cut and (lists := rows.table.as_typed()):
            return lists
        if len(analysis.classes) > 30:
            return None
        lines = (" ".join(map(amount_text, row)) for row in analysis.confusion.grid())
        return {"matrix": "\n".join(lines), "classes": as_typed_list(analysis.classes)}

    def counts(self, first: object = None) -> Mapping[str, Amount]:
        raise ask_for_positive("counts" if first is None else "counts_at", self.analysis.classes)


def _working(analysis: Multiclass) -> Iterator[Section]:
    if analysis.worked:
        yield classes_section(analysis)
        yield from (average_section(analysis, kind) for kind in analysis.kinds)
    if analysis.worked_whole:
        yield whole_section(analysis)


def _intervals(analysis: Multiclass) -> Section:
    overall = [(each.name, each.result) for each in analysis.leading]
    each = [
        (say("{} of {}", metric.name, noun(analysis.names[at])), analysis.per_class[metric.key][at])
        for at in weakest(analysis, 5)
        for metric in analysis.worked
        if metric.is_share
    ]
    return intervals_section(analysis, [*overall, *each], [*overall, *each[:2]])
