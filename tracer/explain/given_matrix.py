"""The first section when a matrix was given: which way round it is, and what is read off it."""

from dataclasses import replace

from tracer.count.confusion import Confusion
from tracer.explain.blocks import Block, Cell, Matrix, Panel, Paragraph, Working
from tracer.explain.figures import plain_cell
from tracer.explain.section import Section, advice
from tracer.explain.words import Sentence, Sides, count_text, joined, more, name
from tracer.measure.averages import FEW
from tracer.measure.formula import number, total
from tracer.numbers import Amount
from tracer.read.table import Layout, Table

_WHY = {
    "default": "The matrix does not say what its rows are, so we read it with",
    "option": "As you asked, we read the matrix with",
    "headings": "Following its headings, we read the matrix with",
    "counts": "The lines of counts make a confusion matrix, shown with",
}
_CELLS = {(True, True): "TP", (False, True): "FP", (True, False): "FN", (False, False): "TN"}


def _which_way(layout: Layout) -> Sentence:
    sides = ["the actual classes", "the predicted classes"]
    down, across = sides if layout.truth_in_rows else sides[::-1]
    swap = more(
        "If it were read the other way, FP and FN would swap, and so would precision and recall."
    )
    return joined(
        [
            f"{_WHY[layout.why]} {down} in rows and {across} in columns.",
            "" if layout.why == "counts" else swap,
        ]
    )


def _sum(cell: str, amounts: list[Amount]) -> Working:
    forms = [total(map(number, amounts))] if 1 < len(amounts) <= 16 else []
    return Working(cell, forms, count_text(sum(amounts)))


def given_matrix(table: Table, layout: Layout, positive: int | None, sides: Sides) -> Section:
    """With a positive class, each of the four counts is added up from its cells."""
    other = "predicted" if layout.truth_in_rows else "actual"
    swap = advice("{} reads it the other way.", "matrix_rows", other)
    blocks: list[Block] = [swap] if layout.why in ("default", "headings") else []
    section = Section(
        "input", "Read the matrix", "The matrix as given", _which_way(layout), blocks=blocks
    )
    if len(table.classes) > FEW:
        return section
    grid = Confusion(table.labels, table.predicted, len(table.classes), table.weights).grid()
    terms: dict[str, list[Amount]] = {cell: [] for cell in _CELLS.values()}

    def cell(row: int, column: int) -> Cell:
        label, said = (row, column) if layout.truth_in_rows else (column, row)
        if positive is None:
            return plain_cell(grid[label][said], label == said)
        tag = _CELLS[label == positive, said == positive]
        terms[tag].append(grid[label][said])
        return Cell(grid[label][said], tag)

    names = [name(table.classes[code]) for code in layout.order]
    cells = [[cell(row, column) for column in layout.order] for row in layout.order]
    figure = Matrix(names, names, cells, compact=True, truth_in_rows=layout.truth_in_rows)
    if positive is None:
        text = (
            "The diagonal holds the correct predictions. From here on, the rows are the actual "
            "classes."
        )
        how: list[Block] = [Paragraph(text)]
    else:
        true, called = ("row", "column") if layout.truth_in_rows else ("column", "row")
        text = (
            "TP is where the row and the column of {pos} meet. The rest of its {} is FN, the rest "
            "of its {} is FP, and every other cell is TN."
        )
        sums = [_sum(tag, amounts) for tag, amounts in terms.items()]
        how = [Paragraph(sides.say(text, true, called)), *sums]
    panels = [Panel("The matrix as given", [figure], 6), Panel("The counts", how, 6)]
    return replace(section, blocks=[*panels, *blocks])
