"""Figures as tables and characters, for the formats that cannot draw them."""

from collections.abc import Callable
from typing import Any

from tracer.explain.blocks import Cell, Grid, Matrix, Spans, Tiles
from tracer.explain.words import Words, joined, plain, say


def matrix_table(matrix: Matrix) -> Grid:
    def text(cell: Cell) -> Words:
        between = " " if matrix.compact or cell.amount == "" else " = "
        return joined([cell.tag or cell.note, cell.amount], between)

    axes = "actual \\ predicted" if matrix.truth_in_rows else "predicted \\ actual"
    corner = axes if matrix.compact else ""
    rows = [[say("{}", name), *map(text, cells)] for name, cells in zip(matrix.rows, matrix.cells)]
    align = "l" + ("r" if matrix.compact else "l") * len(matrix.columns)
    wide = len(rows) > 6 and all(len(plain(name)) <= 18 for name in matrix.columns)
    return Grid("The confusion matrix", [corner, *matrix.columns], rows, align, wide=wide)


def tiles_table(tiles: Tiles) -> Grid:
    rows = [[each.name, each.value, each.fraction, each.ends] for each in tiles.tiles]
    head = ["metric", "value", "working", "CI"]
    kept = [at for at in range(4) if any(row[at] != "" for row in rows)]
    lines = [[row[at] for at in kept] for row in rows]
    return Grid("The answer", [head[at] for at in kept], lines, "lrll")


def spans_table(spans: Spans) -> Grid:
    def text(span: Cell | None) -> Words:
        if span is None:
            return ""
        return say("{} ({})", span.amount, span.tag) if span.amount else "(continued)"

    rows = [[each.words, text(each.above), text(each.below)] for each in spans.stretches]
    return Grid("The entities", ["tokens", "actual", "predicted"], rows, "lll")


AS_TEXT: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (matrix_table, spans_table, tiles_table)
}
