"""A matrix's table form, for the formats that cannot draw it."""

from tracer.explain.blocks import Cell, Grid, Matrix
from tracer.explain.words import Words, joined, say


def matrix_table(matrix: Matrix) -> Grid:
    def text(cell: Cell) -> Words:
        return joined(
            [cell.tag, cell.amount], " " if matrix.compact or cell.amount == "" else " = "
        )

    corner = "is \\ called" if matrix.compact else ""
    rows = [[say("{}", name), *map(text, cells)] for name, cells in zip(matrix.rows, matrix.cells)]
    align = "l" + ("r" if matrix.compact else "l") * len(matrix.columns)
    return Grid("The confusion matrix", [corner, *matrix.columns], rows, align)
