"""A confusion matrix becomes a table: its classes are named, and its way round is settled."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tracer.count.weights import Weights
from tracer.errors import InputError, Note
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted, several
from tracer.read.files.words import role_by_words, usual_role
from tracer.read.origin import Origin
from tracer.read.summaries.blocks import find_matrix
from tracer.read.summaries.extras import TOTAL
from tracer.read.summaries.grid import SIDE, Printout, count_as_typed
from tracer.read.summaries.lines import MODEL, read_lines
from tracer.read.table import Layout, Table
from tracer.read.values.names import in_order, plain, spelling


def read_matrix(
    source: Source, classes: Sequence[object] | None, story: Origin | None
) -> tuple[Table, bool]:
    """A table with a weighted row for each cell; and whether `classes` served to name them."""
    lines, origin = read_lines(source.matrix, source)
    grid = find_matrix(lines, [*map(spelling, classes or ())], source.verbatim, origin.unit)
    if not any(map(any, grid.cells)):
        raise InputError("Every count in the matrix is 0, so it is empty. Count at least one row.")
    naming = classes is not None and not _named_alike(grid)
    down, across = _names(grid, [*map(spelling, classes or ())] if naming else None)
    truth_in_rows, why = _which_way_round(grid, source.matrix_rows)
    names = in_order({*down, *across})
    code = {name: at for at, name in enumerate(names)}
    cells = np.array(grid.cells, object)
    rows, columns = cells.nonzero()
    first, second = (
        np.array([code[name] for name in side])[at]
        for side, at in ((down, rows), (across, columns))
    )
    labels, predictions = (first, second) if truth_in_rows else (second, first)
    doubts = (Note(text, True) for text in _doubts(grid, down, across))
    layout = Layout(tuple(code[name] for name in dict.fromkeys(down + across)), truth_in_rows, why)
    origin = (story or origin)._replace(notes=(*grid.notes, *doubts))
    weights = Weights.of(cells[rows, columns].tolist())
    table = Table(tuple(names), labels, predictions, origin=origin)
    return replace(table, weights=weights, layout=layout, ignore_case=source.ignore_case), naming


def _doubts(grid: Printout, down: list[str], across: list[str]) -> Iterator[str]:
    only_down, only_across = in_order({*down} - {*across}), in_order({*across} - {*down})
    if only_down and only_across:
        yield (
            f"Only the rows have {listed(only_down)}, and only the columns {listed(only_across)}. "
            "If those are one class, spell it one way."
        )
    elif only := [name for name in only_down or only_across if not TOTAL.fullmatch(name)]:
        yield (
            f"Only the {'rows' if only_down else 'columns'} have {listed(only)}, counted as a "
            "class. If that is no class, leave it out of the matrix."
        )
    if "label" in map(usual_role, across) and not grid.down:
        yield (
            f"The matrix's classes were taken to be {listed(across, 3)}. If those are headers "
            f"above rows, give it as {option('file')}."
        )
    shares = all(abs(float(sum(row)) - 1) < 0.02 for row in grid.cells)
    if shares and any(count % 1 for row in grid.cells for count in row):
        yield (
            "Each row adds up to 1, so the matrix holds fractions and not counts. "
            "Precision and accuracy need the counts."
        )


def _bare(names: list[str]) -> list[str]:
    """Without a word such as Actual or Predicted before each."""
    found = [SIDE.match(name) for name in names]
    return (
        [spelling(name[each.end() :]) for name, each in zip(names, found) if each]
        if all(found)
        else names
    )


def _named_alike(grid: Printout) -> bool:
    down, across = ({*map(plain, _bare(names))} for names in (grid.down, grid.across))
    return bool(down & across) or bool(down) != bool(across)


def _names(grid: Printout, given: list[str] | None) -> tuple[list[str], list[str]]:
    """The class of each row, and of each column."""
    height, width = len(grid.cells), len(grid.cells[0])
    if _named_alike(grid):
        down, across = _bare(grid.down or grid.across), _bare(grid.across or grid.down)
        alike = Counter(map(plain, down))
        spelt = {plain(name): name for name in down if alike[plain(name)] == 1}
        across = [name if name in down else spelt.get(plain(name), name) for name in across]
    else:
        down = across = given or [*map(str, range(height))]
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
    if not (given or _named_alike(grid)):
        _ask_for_names(grid)
    return _each_once(down), _each_once(across)


def _each_once(names: list[str]) -> list[str]:
    if len({*names}) < len(names) or "" in names:
        raise InputError(f"The matrix must name each class once, but has {listed(names)}.")
    return names


def _ask_for_names(grid: Printout) -> None:
    if grid.down:
        raise InputError(
            f"The matrix's rows ({listed(grid.down, 3)}) and columns ({listed(grid.across, 3)}) "
            "have "
            f"different names. Name the classes once, in order, with {option('classes')}, and say "
            f"what the rows are with {option('matrix_rows')}."
        )
    if len(grid.cells) == 2:
        first, last = count_as_typed(grid.cells[0][0]), count_as_typed(grid.cells[1][1])
        raise InputError(
            "A 2 by 2 matrix without names has two usual readings. Books put the positive class "
            f"first, so that TP is {first}: add {option('classes', '1,0')}. scikit-learn puts it "
            f"last, so that TP is {last}: add {option('classes', '0,1')}."
        )


def _side_of(text: str) -> str | None:
    """What a heading calls the rows. Of `actual \\ predicted`, the first part speaks of them."""
    first = re.split(r"[\\/]", text)[0]
    role = usual_role(first) or role_by_words(first)
    return role if role in ("label", "prediction") else None


def _which_way_round(grid: Printout, stated: str | None) -> tuple[bool, Any]:
    """Whether the truth is in the rows, and why that is taken to be so."""
    prefixes = [found[1] for name in grid.down[:1] if (found := SIDE.match(name))]
    told = next(filter(None, map(_side_of, [*prefixes, *grid.headings])), None)
    if stated and told and (told == "label") != (stated == "actual"):
        text = f"The matrix's headings ({quoted([*prefixes, *grid.headings][0])}) disagree with"
        grid.notes.append(
            Note(f"{text} {option('matrix_rows', stated)}, which was followed.", True)
        )
    if stated:
        return stated == "actual", "option"
    return told != "prediction", "headings" if told else "default"
