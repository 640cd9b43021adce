"""Figures as tables and characters, for the formats that cannot draw them."""

from collections.abc import Callable, Iterator
from typing import Any

from tracer.explain.blocks import Branch, Cell, Dots, Grid, Matrix, Ranges, Reach, Spans, Tiles
from tracer.explain.words import Words, joined, plain, say, styled


def matrix_table(matrix: Matrix) -> Grid:
    def text(cell: Cell) -> Words:
        between = " " if matrix.compact or cell.amount == "" else " = "
        return joined([cell.tag or cell.note, cell.amount], between)

    corner = (
        ("actual \\ predicted" if matrix.truth_in_rows else "predicted \\ actual")
        if matrix.compact
        else ""
    )
    rows = [[say("{}", name), *map(text, cells)] for name, cells in zip(matrix.rows, matrix.cells)]
    align = "l" + ("r" if matrix.compact else "l") * len(matrix.columns)
    wide = len(rows) > 6 and all(len(plain(name)) <= 18 for name in matrix.columns)
    return Grid("The confusion matrix", [corner, *matrix.columns], rows, align, wide=wide)


def outline(branch: Branch, depth: int = 0) -> Iterator[tuple[int, Words]]:
    """A tree's branches from the top down, each with its depth."""
    yield depth, joined([branch.amount, branch.text, say("({})", branch.tag) if branch.tag else ""])
    for part in branch.parts:
        yield from outline(part, depth + 1)


def dot_lines(dots: Dots) -> list[str]:
    ink = {"TP": "#", "FP": "+", "FN": "x", "TN": "."}
    every = "".join(ink[cell] * drawn for cell, _, drawn in dots.groups)
    key = "   ".join(f"{ink[cell]} {cell} {plain(count)}" for cell, count, _ in dots.groups)
    return [*(every[at : at + 50] for at in range(0, len(every), 50)), key]


def _bar(line: Reach, room: int = 21) -> Words:
    if line.value is None:
        return ""
    low, high = (round(end * (room - 1)) for end in line.ends or (line.value, line.value))
    marks = ["=" if low <= at <= high else "." for at in range(room)]
    marks[round(line.value * (room - 1))] = "o"
    return styled("".join(marks), "code")


def ranges_table(ranges: Ranges) -> Grid:
    rows = [[line.name, line.text, _bar(line)] for line in ranges.lines]
    return Grid(ranges.caption, [*ranges.head, "from 0 to 1"], rows, "lll")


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
    each.__name__: each
    for each in (matrix_table, ranges_table, spans_table, tiles_table, outline, dot_lines)
}
