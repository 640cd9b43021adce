"""What a walkthrough of probabilities offers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracer.count import plain
from tracer.count.selection import Selection
from tracer.explain.blocks import Block, Paragraph, WhatIf
from tracer.explain.code import loop_section
from tracer.explain.rows import facts_of
from tracer.explain.section import Section
from tracer.explain.values import Values, in_words, tiles
from tracer.explain.words import Words, say
from tracer.explain.working import positive_fact
from tracer.kinds.calibration import working
from tracer.kinds.calibration.analysis import Calibration, analyse_calibration
from tracer.kinds.calibration.counting import PHASE, PenaltyNarrator
from tracer.kinds.calibration.data import calibration_data, calibration_lines
from tracer.kinds.calibration.values import calibration_values
from tracer.kinds.calibration.what_if import what_if
from tracer.kinds.kind import Form, Kind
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
        return "Log loss, the Brier score and calibration"

    def facts(self) -> list[Words]:
        analysis = self.analysis
        return facts_of(
            analysis, positive_fact(analysis.positive), several(len(analysis.bins), "bin")
        )

    def sections(self) -> Iterator[Section]:
        analysis, narrator = self.analysis, PenaltyNarrator(self.analysis)
        yield from (narrator.input(), narrator.section("rows", PHASE, "Each row's penalties"))
        yield from (working.score_section(analysis, key) for key in ("brier", "log_loss"))
        yield from (working.bins_section(analysis), working.ece_section(analysis))
        yield working.results_section(analysis)
        yield loop_section("Results", "This loop gives both scores.", plain.penalties)

    def summary(self) -> Words:
        return say("{}. {}", in_words(self.values().answer), working.verdict(self.analysis))

    def answer(self) -> Sequence[Block]:
        """A rounded sum over the rows is no fraction to show. An infinite loss has its own note."""
        leading = self.values().answer
        values, *_ = tiles([replace(v, found=replace(v.result, forms=())) for v in leading])
        blocks = [values, Paragraph(working.verdict(self.analysis))]
        if self.analysis.results["log_loss"].infinite:
            blocks.append(Paragraph(working.log_guard(self.analysis), "quiet"))
        return blocks

    @property
    def selection(self) -> Selection:
        return self.analysis.selection

    def what_if(self) -> WhatIf:
        return what_if(self.analysis)

    def data(self) -> Data:
        return calibration_data(self.analysis)

    def rows(self) -> Lines:
        return calibration_lines(self.analysis)

    def form(self) -> Form | None:
        return self.analysis.table.as_typed()
