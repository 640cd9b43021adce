"""What a walkthrough of probabilities offers."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tracer.count import plain
from tracer.count.selection import Selection
from tracer.explain.blocks import Block, Paragraph, WhatIf
from tracer.explain.code import loop_section
from tracer.explain.rows import facts_of
from tracer.explain.section import Section
from tracer.explain.words import Words, say, series
from tracer.explain.working import positive_fact, shown, tiles
from tracer.kinds.calibration import working
from tracer.kinds.calibration.analysis import NAMES, Calibration, analyse_calibration, as_result
from tracer.kinds.calibration.counting import PHASE, PenaltyNarrator
from tracer.kinds.calibration.data import calibration_data, calibration_lines
from tracer.kinds.calibration.what_if import what_if
from tracer.kinds.kind import Asked, Form, Kind, Values
from tracer.measure.results import Result
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.phrases import several
from tracer.render.spreadsheet import Lines


def calibrated(options: Options) -> "CalibrationKind":
    return CalibrationKind(analyse_calibration(options))


class CalibrationKind(Kind[Calibration]):
    view = "calibration"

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
        values = [f"{NAMES[key]} {shown(result)}" for key, result in self.analysis.results.items()]
        return say("{}. {}", series(values), working.verdict(self.analysis))

    def answer(self) -> Sequence[Block]:
        results = self.analysis.results
        values, *_ = tiles(
            (key, name, replace(results[key], forms=())) for key, name in NAMES.items()
        )
        guard = (
            [Paragraph(working.log_guard(self.analysis), "quiet")]
            if results["log_loss"].infinite
            else []
        )
        return [values, Paragraph(working.verdict(self.analysis)), *guard]

    @property
    def selection(self) -> Selection:
        return self.analysis.selection

    def what_if(self) -> WhatIf:
        return what_if(self.analysis)

    def data(self) -> Data:
        return calibration_data(self.analysis)

    def rows(self) -> Lines:
        return calibration_lines(self.analysis)

    def values(self) -> Values:
        return {**self.analysis.results}

    def to_mark(self, key: str, average: str) -> Sequence[Asked]:
        analysis, found = self.analysis, self.analysis.penalties
        result = analysis.results[key]
        rivals = {"undivided": as_result(result.value * found.total)}
        if key == "log_loss":
            rivals |= {f"base_{n}": as_result(result.value / math.log(n)) for n in (2, 10)}
            rivals |= {"unflipped": analysis.log_loss_of(found.scores.astype(float))}
            rivals |= {} if result.defined else {"clipped": analysis.clipped}
        if key == "brier":
            rivals |= {"unsquared": analysis.mean_of(found.weighed(1 - found.given))}
            rivals |= {"both_classes": as_result(2 * result.value)}
        return [Asked(key, NAMES[key], result, self.behind(key).blocks, rivals)]

    def form(self) -> Form | None:
        return self.analysis.table.as_typed()

    def results(self) -> Mapping[str, Result]:
        return self.analysis.results
