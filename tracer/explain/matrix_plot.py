"""A confusion matrix as a drawing, for where a page's table cannot go."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tracer.explain import sheet
from tracer.explain.blocks import Cell, Mark, Matrix, Plot
from tracer.explain.lettering import BARE_AREA, shortened, text_width, wrapped
from tracer.explain.words import Words, joined, plain, say, series

_NAMES, _LINE = 14, 17  # the type of a class's name, and the distance between its lines
_LONGEST_NAME = 112
_SMALL_TYPE, _LEAST_TYPE = 9, 5  # of a count
_GAP, _PADDING = 6, 10  # between the four cells, and inside each
_DOT, _DOT_PITCH = 11, 24
_DARKEST = 0.55  # so that a count can be read on any shade
_TONES = {"right": "tp", "wrong": "fp"}
_READ_OUT = 4  # a text alternative gives every cell of so many classes


class _Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def area(self, tone: str, shade: float | None = None, term: str = "") -> Mark:
        return Mark("area", sheet.box(*self), tone, shade=shade, term=term)


def _lines(x: float, middle: float, lines: Sequence[str], tone: str) -> Iterator[Mark]:
    first = middle - _LINE * (len(lines) - 1) / 2
    return (
        sheet.label((x, first + _LINE * at), line, tone, _NAMES) for at, line in enumerate(lines)
    )


def _fitting(texts: Sequence[Words], room: float, most: float) -> float:
    """The largest type in which each text fits."""
    widest = max(text_width(text, 1, bold=True) for text in texts)
    return min(most, math.floor(2 * room / widest) / 2)


def _ground(cell: Cell, place: _Box, colour: str, shade: float) -> Iterator[Mark]:
    states = cell.state.split()
    if "outside" in states or "agreed" in states:
        yield place.area("soft", 0.04)
    else:
        yield place.area(colour, shade, cell.tag)
    if {"inside", "lit", "right"} & {*states}:
        yield place.area("ink outline")._replace(size=2.5 if "inside" in states else 1)


def _one_of_four(cell: Cell, place: _Box, head: float, count_size: float) -> Iterator[Mark]:
    """Its name and its count, then its rows as numbered dots, or else its share as a bar."""
    colour = "soft" if "outside" in cell.state else cell.tag.lower() or "soft"
    left, room = place.left + _PADDING, place.width - 2 * _PADDING
    yield from _ground(cell, place, colour, 0.1)
    if cell.tag:
        yield sheet.label((left, place.top + 22), cell.tag, f"{colour} start", 17)
    yield sheet.label((left + room, place.top + 22), cell.amount, "ink end", count_size)
    for at, line in enumerate(cell.note.split(", ")):
        yield sheet.label((left, place.top + 46 + 16 * at), line, "quiet start", 13)
    for at, token in enumerate(cell.tokens or ()):
        down, across = divmod(at, int(room // _DOT_PITCH))
        spot = (left + _DOT + across * _DOT_PITCH, place.top + head + _DOT + down * _DOT_PITCH)
        yield Mark("dot", [spot], colour, text=str(token), size=_DOT, term=cell.tag)
    if cell.tokens is None and cell.share:
        yield _Box(left, place.top + head, room * cell.share, 7).area(f"{colour} solid")


def _four_cells(matrix: Matrix) -> tuple[list[Mark], float]:
    """The marks, and the height that they take."""
    words = [word for name in matrix.rows for word in plain(name).split()]
    names = min(max(64, *(text_width(word, _NAMES) for word in words)), _LONGEST_NAME)
    left = names + 10
    width = (BARE_AREA - left - _GAP) / 2
    room = width - 2 * _PADDING

    cells = [cell for row in matrix.cells for cell in row]
    head = 44 + 16 * max(len(cell.note.split(", ")) for cell in cells)
    most_dots = max(len(cell.tokens or ()) for cell in cells)
    dots = _DOT_PITCH * math.ceil(most_dots / (room // _DOT_PITCH))
    height = head + max(dots + 7, 18)
    count_size = _fitting([cell.amount for cell in cells], room - 30, 26)

    columns = [wrapped(name, width, _NAMES, most=3) for name in matrix.columns]
    top = _LINE * max(map(len, columns)) + 6
    marks: list[Mark] = []
    for at, lines in enumerate(columns):
        marks += _lines(left + at * (width + _GAP) + width / 2, top / 2 - 2, lines, "quiet")
    for down, (name, row) in enumerate(zip(matrix.rows, matrix.cells)):
        level = top + down * (height + _GAP)
        lines = wrapped(name, names, _NAMES, most=4)
        marks += _lines(names, level + height / 2, lines, "quiet end")
        for across, cell in enumerate(row):
            place = _Box(left + across * (width + _GAP), level, width, height)
            marks += _one_of_four(cell, place, head, count_size)
    return marks, top + 2 * height + _GAP


def _one_of_many(cell: Cell, place: _Box, size: float) -> Iterator[Mark]:
    states = cell.state.split()
    colour = cell.tag.lower() or next((_TONES[s] for s in states if s in _TONES), "soft")
    shade = 0.12 if cell.tag else 0.05
    if cell.share:
        shade = 0.06 + (_DARKEST - 0.06) * cell.share
    yield from _ground(cell, place, colour, shade)
    x, y = place.left + place.width / 2, place.top + place.height / 2
    if cell.tag and place.height >= 44:
        yield sheet.label((x, y - 13), cell.tag, colour, 11)
        y += 6
    size = _fitting([cell.amount], place.width - 2, size)
    if size >= _LEAST_TYPE and (cell.amount or place.width > 24):
        yield sheet.label((x, y), cell.amount, "quiet" if "zero" in states else "ink", size)


def _many_cells(matrix: Matrix) -> tuple[list[Mark], float]:
    count = len(matrix.rows)
    size = min(_NAMES, math.floor(280 / count))
    names = min(max(text_width(name, size) for name in matrix.rows), _LONGEST_NAME)
    left = 24 + names + 8
    width = (BARE_AREA - left) / count
    height = min(width, 64)
    gap = min(3, width / 12)
    are_level = all(text_width(name, size) <= width - 3 for name in matrix.columns)
    top = 24 + (size if are_level else names) + 8
    bottom = top + count * height

    down, across = ("actual", "predicted") if matrix.truth_in_rows else ("predicted", "actual")
    marks = [
        sheet.label(((left + BARE_AREA) / 2, 8), across, "ink", _NAMES),
        Mark("label", [(12, (top + bottom) / 2)], "ink upright", text=down, size=_NAMES),
    ]
    for at, (row, column) in enumerate(zip(matrix.rows, matrix.columns)):
        x, y = left + (at + 0.5) * width, top + (at + 0.5) * height
        marks.append(sheet.label((left - 6, y), shortened(row, names, size), "quiet end", size))
        if are_level:
            marks.append(sheet.label((x, top - 6 - size / 2), column, "quiet", size))
        else:
            text, spot = shortened(column, names, size), (x + 0.35 * size, top - 6)
            marks.append(Mark("label", [spot], "quiet upright start", text=text, size=size))

    amounts = [cell.amount for row in matrix.cells for cell in row]
    shared_size = max(_fitting(amounts, width - gap - 6, 18), _SMALL_TYPE)
    count_size = min(shared_size, round(height * 0.55, 1))
    for a, b in product(range(count), repeat=2):
        x, y = left + b * width + gap / 2, top + a * height + gap / 2
        marks += _one_of_many(matrix.cells[a][b], _Box(x, y, width - gap, height - gap), count_size)
    if any(cell.share for row in matrix.cells for cell in row):
        key = "A stronger colour is a larger fraction of its row."
        marks.append(sheet.label((BARE_AREA, bottom + 14), key, "quiet end", 13))
        bottom += 24
    return marks, bottom


def _in_words(matrix: Matrix) -> Words:
    if not matrix.compact:
        cells = (
            say("{}, {}: {}.", row, column, joined([cell.tag, cell.amount], " = "))
            for row, line in zip(matrix.rows, matrix.cells)
            for column, cell in zip(matrix.columns, line)
        )
        return joined(["A table of four counts.", *cells])
    down = "actual" if matrix.truth_in_rows else "predicted"
    opening = f"A confusion matrix of {len(matrix.rows)} rows, with the {down} classes in rows."
    if len(matrix.rows) > _READ_OUT:
        pairs = enumerate(zip(matrix.rows, matrix.cells))
        diagonal = [say("{} for {}", line[at].amount, name) for at, (name, line) in pairs]
        return say("{} Its diagonal has {}.", opening, series(diagonal, 12))
    rows = (
        say("Row {} has {}.", name, series([cell.amount for cell in line]))
        for name, line in zip(matrix.rows, matrix.cells)
    )
    return joined([opening, *rows])


def _legend(matrix: Matrix) -> Iterator[tuple[str, Words]]:
    cells = [cell for row in matrix.cells for cell in row]
    if not matrix.compact and any(cell.tokens for cell in cells):
        yield "", "Each dot is a data row. Its number is the row's index."
    states = {state for cell in cells if not cell.tag for state in cell.state.split()}
    for (state, tone), colour in zip(_TONES.items(), ("blue", "brown")):
        if matrix.compact and state in states:
            yield tone, f"{colour} is {state}"


def matrix_plot(matrix: Matrix) -> Plot:
    marks, height = _many_cells(matrix) if matrix.compact else _four_cells(matrix)
    title, legend = matrix.title or "The confusion matrix", [*_legend(matrix)]
    return sheet.plot("matrix", title, marks, height, legend=legend, alt=_in_words(matrix))
