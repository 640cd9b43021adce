"""What a walkthrough of probabilities offers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracer.count.selection import Selection
from tracer.explain.blocks import Block, Paragraph, WhatIf
from tracer.explain.code import loop_section
from tracer.explain.rows import facts_of
from tracer.explain.section import Section
from tracer.explain.values import Values, in_words, tiles
from tracer.explain.words import Words, say
from tracer.explain.working import positive_fact
from tracer.kinds.calibration import working
from tracer.kinds.calibration.analysis import Calibration
from tracer.kinds.calibration.counting import PHASE, loop_of, narrator_of
from tracer.kinds.calibration.data import calibration_data, calibration_lines
from tracer.kinds.calibration.inputs import analyse_calibration
from tracer.kinds.calibration.values import calibration_values
from tracer.kinds.calibration.verdict import sum_section, verdict, verdict_section
from tracer.kinds.calibration.what_if import what_if
from tracer.kinds.kind import Form, Kind
from tracer.measure.beyond_cells import ECE
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.phrases import several
from tracer.render.spreadsheet import Lines


def calibrated(options: Options) -> "CalibrationKind":
    return CalibrationKind(analyse_calibration(options))


class CalibrationKind(Kind[Calibration]):
    view = "calibration"

    def values(self) -> Values:
        return calibration_values(self.analysis)

    def title(self) -> Words:
        if not self.analysis.has_penalties:
            return "The calibration of the confidence"
        return "Log loss, the Brier score and calibration"

    def facts(self) -> list[Words]:
        analysis, bins = self.analysis, several(len(self.analysis.bins), "bin")
        if analysis.positive is not None:
            return facts_of(analysis, positive_fact(analysis.positive), bins)
        classes = several(len(analysis.table.real), "class", "classes")
        return facts_of(analysis, classes, f"{bins} of each row's top score")

    def sections(self) -> Iterator[Section]:
        analysis, narrator = self.analysis, narrator_of(self.analysis)
        yield from (narrator.input(), narrator.section("rows", PHASE, narrator.title))
        for metric in working.leading(analysis):
            if metric is not ECE:
                yield working.score_section(analysis, metric)
        yield from (working.bins_section(analysis), working.ece_section(analysis))
        if not analysis.weighted:
            yield sum_section(analysis, analysis.running_sum)
        yield from (verdict_section(analysis), working.results_section(analysis))
        if analysis.has_penalties:
            yield loop_section("Results", "This loop gives both scores.", loop_of(analysis))

    def summary(self) -> Words:
        return say("{}. {}", in_words(self.values().answer), verdict(self.analysis))

    def answer(self) -> Sequence[Block]:
        """A rounded sum over the rows is no fraction to show. An infinite loss has its own note."""
        analysis, leading = self.analysis, self.values().answer
        values, *_ = tiles([replace(v, found=replace(v.result, forms=())) for v in leading])
        blocks = [values, Paragraph(verdict(analysis, with_a_door=True))]
        if note := working.log_guard(analysis) if analysis.has_penalties else working.NO_PENALTIES:
            blocks.append(Paragraph(note, "quiet"))
        return blocks

    @property
    def positive(self) -> str:
        return self.analysis.positive or ""

    @property
    def selection(self) -> Selection:
        return self.analysis.selection

    def what_if(self) -> WhatIf | None:
        return what_if(self.analysis) if self.analysis.has_penalties else None

    def data(self) -> Data:
        return calibration_data(self.analysis)

    def rows(self) -> Lines:
        return calibration_lines(self.analysis)

    def form(self) -> Form | None:
        return self.analysis.table.as_typed() if self.positive else None
