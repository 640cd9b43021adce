"""A confusion matrix becomes a table: its classes are named, and its way round is settled."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from tracer.count.weights import Weights
from tracer.errors import InputError, InputQuestion, Note, choice
from tracer.options.source import Source
from tracer.phrases import listed, option, several
from tracer.read.files.words import familiar
from tracer.read.origin import Origin
from tracer.read.summaries.blocks import find_matrix
from tracer.read.summaries.grid import Printout
from tracer.read.summaries.headings import sides_told, without_side
from tracer.read.summaries.lines import MODEL, check_size, read_lines
from tracer.read.summaries.margins import count_as_typed
from tracer.read.table import Layout, Table
from tracer.read.values.names import in_order, plain, spelling

_NEGATIVE = re.compile(r"\b(no[nt]?|neg(ative)?|absent|false|healthy)\b|[-\u2212]\)?$|^~", re.I)
_POSITIVE = re.compile(r"\b(yes|pos(itive)?|present|true|diseased?|sick|ill)\b|\+\)?$|^D$", re.I)


def read_matrix(
    source: Source, classes: Sequence[object] | None, story: Origin | None
) -> tuple[Table, bool]:
    """A table with a weighted row for each cell; and whether `classes` served to name them."""
    lines, origin = read_lines(source.matrix, source)
    given = [*map(spelling, classes or ())]
    grid = find_matrix(lines, given, source, origin.unit)
    if not any(map(any, grid.cells)):
        raise InputError("Every count in the matrix is 0, so it is empty. Count at least one row.")
    _ask_if_not_counts(grid, source)
    naming = classes is not None and not _named_alike(grid)
    down, across = _names(grid, given if naming else [], source)
    names = in_order({*down, *across})
    check_size(len(names))
    truth_in_rows, why = _which_way_round(grid, down, across, source)
    code = {name: at for at, name in enumerate(names)}
    cells = np.array(grid.cells, object)
    rows, columns = cells.nonzero()
    first = np.array([code[name] for name in down])[rows]
    second = np.array([code[name] for name in across])[columns]
    labels, predictions = (first, second) if truth_in_rows else (second, first)
    layout = Layout(tuple(code[name] for name in dict.fromkeys(down + across)), truth_in_rows, why)
    origin = (story or origin)._replace(notes=tuple(grid.notes))
    weights = Weights.of(cells[rows, columns].tolist())
    table = Table(tuple(names), labels, predictions, origin=origin)
    return replace(table, weights=weights, layout=layout, ignore_case=source.ignore_case), naming


def _ask_if_not_counts(grid: Printout, source: Source) -> None:
    stands = "counts", "The numbers are counts, or sums of weights"
    if familiar(grid.across) > 1 and not grid.down:
        seen = f"The matrix's columns are named {listed(grid.across, 3)}."
        fix = f"If they are rows of data, give them as {option('file')}."
        source.ask(seen, "Are the numbers counts?", stands=stands, more=fix)
    if not grid.pointed:
        return
    for side, lines in (("row", grid.cells), ("column", grid.columns)):
        sums = [float(sum(line)) for line in lines if any(line)]
        for whole, rounding in ((1, 0.005), (100, 0.05)):
            if len(sums) > 1 and all(abs(n - whole) <= rounding * len(lines[0]) for n in sums):
                seen = f"Each {side} of the matrix adds up to {whole}, as if it is normalised."
                fix = "A normalised matrix hides the size of each class. Give the counts instead."
                source.ask(seen, "Are the numbers counts?", stands=stands, more=fix)


def _named_alike(grid: Printout) -> bool:
    down, across = ({plain(n) or n for n in without_side(s)} for s in (grid.down, grid.across))
    return bool(down & across) or bool(down) != bool(across)


def _names(grid: Printout, given: list[str], source: Source) -> tuple[list[str], list[str]]:
    """The class of each row, and of each column."""
    height, width = len(grid.cells), len(grid.cells[0])
    down = given or without_side(grid.down or grid.across) or [*map(str, range(height))]
    across = given or without_side(grid.across) or down
    if (len(down), len(across)) != (height, width) or (height < 2 and width < 2):
        if given and height == width:
            raise InputError(
                f"{option('classes')} names {several(len(given), 'class', 'classes')}, but the "
                f"matrix has {height}. Name each row, in order."
                + "".join(" " + note.text for note in grid.notes),
                "classes",
            )
        raise InputError(
            f"The matrix has {several(height, 'row')} and {several(width, 'column')}. Give it one "
            f"of each for every class, as in {MODEL}."
        )
    is_unnamed = not (given or grid.down or grid.across)
    if is_unnamed and height == 2 and grid.cells[0] != grid.cells[1][::-1]:
        first, last = count_as_typed(grid.cells[0][0]), count_as_typed(grid.cells[1][1])
        books = choice(f"The first, as in books, so TP is {first}", classes="1,0")
        programs = choice(f"The last, as in scikit-learn, so TP is {last}", classes="0,1")
        seen = "The 2 by 2 matrix does not name its classes."
        raise InputQuestion(seen, "Which class is positive?", [books, programs], option="classes")
    alike = Counter(map(plain, _each_once(down)))
    spelt = {plain(name): name for name in down if alike[plain(name)] == 1}
    across = [name if name in down else spelt.get(plain(name), name) for name in across]
    return _paired(grid, down, _each_once(across), source)


def _each_once(names: list[str]) -> list[str]:
    if len({*names}) < len(names) or "" in names:
        raise InputError(f"The matrix must name each class once, but has {listed(names)}.")
    return names


def _paired(
    grid: Printout, down: list[str], across: list[str], source: Source
) -> tuple[list[str], list[str]]:
    """The two sides may have different names for one class."""
    only_down, only_across = in_order({*down} - {*across}), in_order({*across} - {*down})
    if not (only_down and only_across):
        if only := only_down or only_across:
            side = "rows" if only_down else "columns"
            grid.notes.append(Note(f"Only the {side} have {listed(only)}, counted as a class."))
        return down, across
    seen = f"Only the rows have {listed(only_down)}, and only the columns {listed(only_across)}."
    signs = _signs(down), _signs(across)
    if all(signs) and not source.assumes("distinct"):
        grid.notes.append(Note(f"{seen} Read each pair as {listed(signs[0])}, by their meaning."))
        return signs
    in_step = len(down) == len(across) and all(a == b for a, b in zip(down, across) if a in across)
    if in_step and source.assumes("same-order"):
        return down, down
    same = choice("The columns are the classes of the rows, in order", assume="same-order")
    stands = "distinct", "They are different classes"
    fix = "You can also spell each class one way."
    choices = [same] if in_step else []
    source.ask(seen, "Are they the same?", *choices, stands=stands, more=fix)
    return down, across


def _signs(names: list[str]) -> list[str]:
    """Positive and negative in their order, for two names such as Present and Absent."""
    signs = [
        "negative" if _NEGATIVE.search(name) else "positive"
        for name in names
        if _NEGATIVE.search(name) or _POSITIVE.search(name)
    ]
    return signs if len(names) == len({*signs}) == 2 else []


def _which_way_round(
    grid: Printout, down: list[str], across: list[str], source: Source
) -> tuple[bool, Literal["default", "option", "headings"]]:
    """Whether the actual classes are in the rows, and why that is taken to be so."""
    told = {side == "actual" for side in sides_told(grid.beside, grid.down, grid.across)}
    told |= {side != "actual" for side in sides_told(grid.over, grid.across, grid.down)}
    if stated := source.matrix_rows:
        if told == {stated != "actual"}:
            text = f"Followed {option('matrix_rows', stated)}, and not the matrix's headings."
            grid.notes.append(Note(text))
        return stated == "actual", "option"
    if len(told) == 1:
        return told.pop(), "headings"
    headings = [*dict.fromkeys([*grid.beside, *grid.over])]
    if not headings and (told or not _named_alike(grid)):
        headings = [*grid.down[:1], *grid.across[:1]]
    is_symmetric = down == across and grid.cells == grid.columns
    if headings and source.guesses and not is_symmetric:
        raise InputQuestion(
            f"The matrix is headed {listed(headings, 3)}, which does not say which side is actual.",
            "What are its rows?",
            [choice(f"The {side} classes", matrix_rows=side) for side in ("actual", "predicted")],
            option="matrix_rows",
        )
    return True, "default"
