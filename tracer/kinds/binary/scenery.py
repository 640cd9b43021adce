"""The panels that the steps of a binary player share."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from tracer.count import plain
from tracer.count.cells import CELLS
from tracer.count.selection import NARRATED
from tracer.explain.blocks import Code, Panel
from tracer.explain.code import source_of
from tracer.explain.figures import running_chart, sample_points, two_by_two, with_doors
from tracer.explain.words import capital, say, series
from tracer.explain.working import sides_of
from tracer.kinds.binary.analysis import Binary
from tracer.measure.metric import Metric
from tracer.measure.results import Result, measure


@dataclass(frozen=True)
class RowScenery:
    analysis: Binary

    def tokens(self, done: int | None = None) -> dict[str, list[int]] | None:
        """The indices in each cell, while there are few enough rows to show each as a token."""
        rows = self.analysis.rows
        if rows is None or len(rows.trace) > NARRATED:
            return None
        cells = rows.trace.cells[:done]
        return {cell: (cells == code).nonzero()[0].tolist() for code, cell in enumerate(CELLS)}

    def matrix(self, inside: Collection[str] = (), doors: bool = False) -> Panel:
        sides = sides_of(self.analysis)
        cells, ranges = self.analysis.cells, self.analysis.ranges
        matrix = two_by_two(cells, sides, self.tokens(), inside=inside, ranges=ranges)
        return Panel(
            "Confusion matrix", [with_doors(matrix) if doors else matrix], 5, main=not doors
        )

    def outlined(self, metric: Metric) -> Panel:
        """The matrix, with the cells of the metric's denominator outlined."""
        sizes = (metric.expanded(each.size) for each in metric.populations)
        return self.matrix({cell for size in sizes for cell in size.symbols})

    def loop(self, cell: str | None = None) -> Code:
        return source_of(plain.weigh if self.analysis.weighted else plain.count, cell)

    @cached_property
    def chart(self) -> list[Panel]:
        """The watched metrics after each row, if there are rows and their ranges are bounded."""
        rows = self.analysis.rows
        metrics = [metric for metric in self.analysis.watched if metric.span[1] == 1]
        if rows is None or not metrics or not self.analysis.options.shows("rows"):
            return []
        indices = list(rows.selection)
        points = sample_points(len(rows.trace), indices)
        counts = [step.after for step in rows.trace.steps(points)]
        lines = {m.name: [_height(measure(m, each)) for each in counts] for m in metrics}
        title = capital(say("{} after each row", series([*lines])))
        low = min(metric.span[0] or 0 for metric in metrics)
        chart = running_chart(title, "index", points, lines, indices, low=low)
        return [Panel("After each row", [chart], 7, extra=True)]


def _height(result: Result) -> float:
    return result.value if result.defined else math.nan
