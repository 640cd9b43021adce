"""The panels that the steps of a sweep's player share, and how its thresholds are written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR
from functools import cached_property

from tracer.explain.blocks import Block, Panel
from tracer.explain.figures import two_by_two
from tracer.explain.section import slot
from tracer.explain.working import sides_of
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.figures import curves, strip
from tracer.measure.rounding import ScoreDigits


def digits(analysis: Sweep) -> ScoreDigits:
    trace = analysis.trace
    return ScoreDigits(
        trace.thresholds[::-1].copy(), ROUND_FLOOR if trace.inclusive else ROUND_CEILING
    )


@dataclass(frozen=True)
class SweepScenery:
    """Moment 0 is the start. The narrated thresholds follow, then the end, then each choice."""

    analysis: Sweep

    @cached_property
    def digits(self) -> ScoreDigits:
        return digits(self.analysis)

    @cached_property
    def _narrated(self) -> list[int]:
        analysis = self.analysis
        shown = analysis.selection if analysis.options.shows("thresholds") else ()
        return [at + analysis.trace.inclusive for at in shown]

    def moment_of_choice(self, place: int) -> int:
        return len(self._narrated) + 2 + place

    @cached_property
    def _chosen(self) -> dict[int, int]:
        points = enumerate(choice.point for choice in self.analysis.choices)
        return {self.moment_of_choice(at): point for at, point in points if point is not None}

    @cached_property
    def curves(self) -> list[Panel]:
        if not self.analysis.options.shows("curves"):
            return []
        plots = curves(self.analysis, self._narrated, self._chosen)
        return [Panel(plot.title, [plot], 4) for plot in plots]

    @cached_property
    def _strip(self) -> Panel:
        points = dict(enumerate([0, *self._narrated])) | self._chosen
        caption = "The scores: drag the threshold" if self._narrated else "The scores"
        return Panel(caption, [strip(self.analysis, points, bool(self._narrated))], 7)

    @cached_property
    def _uncut(self) -> Panel:
        return Panel("The scores", [strip(self.analysis, {})], 12 - 4 * len(self.curves))

    def at(self, point: int, sums: Sequence[Block] = (), lit: Sequence[str] = ()) -> list[Panel]:
        matrix = two_by_two(self.analysis.trace.counts(point), sides_of(self.analysis), lit=lit)
        here = replace(slot("At this threshold", 5), blocks=sums)
        width = 4 if self.curves else 7
        counts = Panel("Confusion matrix", [matrix], width, extra=bool(self.curves))
        return [self._strip, here, counts, *self.curves]

    def whole(self) -> list[Panel]:
        return [self._uncut, *self.curves]
