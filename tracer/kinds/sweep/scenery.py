"""The panels that the steps of a sweep's player share, and how its thresholds are written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR
from functools import cached_property

from tracer.explain.blocks import Block, Panel, Plot
from tracer.explain.figures import two_by_two
from tracer.explain.section import slot
from tracer.explain.working import sides_of
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.figures import curves_of
from tracer.kinds.sweep.scores import ScoresPicture, Threshold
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

    def written(self, point: int | None) -> str:
        if point is None:
            return "none"
        threshold = self.analysis.threshold(point)
        if threshold is None:
            return "below every score" if point else "above every score"
        return self.digits(threshold)

    def cut(self, point: int) -> Threshold:
        return Threshold(point, self.written(point))

    @cached_property
    def _chosen(self) -> dict[int, Threshold]:
        points = enumerate(choice.point for choice in self.analysis.choices)
        return {self.moment_of_choice(at): self.cut(p) for at, p in points if p is not None}

    @cached_property
    def scores(self) -> ScoresPicture:
        return ScoresPicture(self.analysis)

    @cached_property
    def _curves(self) -> list[Plot]:
        drawn = curves_of(self.analysis) if self.analysis.options.shows("curves") else []
        return [curve.growing(self._narrated, self._chosen) for curve in drawn]

    def curves(self, main: str = "roc") -> list[Panel]:
        """The curve of this name comes first, and is the main picture."""
        plots = sorted(self._curves, key=lambda plot: plot.name != main)
        return [Panel(plot.title, [plot], main=at == 0) for at, plot in enumerate(plots)]

    @cached_property
    def _moving_scores(self) -> Panel:
        start = Threshold(0, "above every score")
        cuts = dict(enumerate([start, *map(self.cut, self._narrated)])) | self._chosen
        plot = self.scores.moving(cuts, range(1, len(self._narrated) + 1))
        caption = "The scores: drag the threshold" if self._narrated else "The scores"
        return Panel(caption, [plot], 7, main=not self._curves)

    def at(
        self,
        point: int,
        sums: Sequence[Block] = (),
        lit: Sequence[str] = (),
        main: str = "roc",
        slices: Sequence[Block] = (),
    ) -> list[Panel]:
        matrix = two_by_two(self.analysis.trace.counts(point), sides_of(self.analysis), lit=lit)
        here = replace(slot("At this threshold", 5), blocks=sums)
        counts = Panel("Confusion matrix", [matrix], extra=bool(self._curves))
        curves = self.curves(main)
        added = [Panel("The areas", slices, 5, extra=True)] if slices else []
        return [*curves[:1], self._moving_scores, here, counts, *added, *curves[1:]]

    @cached_property
    def uncut(self) -> Panel:
        return Panel("The scores", [self.scores.uncut()])

    def whole(self, main: str = "roc") -> list[Panel]:
        return self.curves(main) or [replace(self.uncut, main=True)]
