"""A confusion matrix, typed, pasted or in a file, with or without names and totals."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np

from tracer import limits
from tracer.errors import InputError, Note
from tracer.phrases import listed, option, quoted, several
from tracer.read.files.formats import opened
from tracer.read.files.sheet import Typed
from tracer.read.files.words import role_by_words, usual_role
from tracer.read.origin import Origin
from tracer.read.source import Source
from tracer.read.table import Layout, Table
from tracer.read.typed import typed_number, without_thousands
from tracer.read.values.names import in_order, is_number, plain, spelling
from tracer.read.values.weights import Weights

_MODEL = '"8,10,1;5,60,50;3,30,200"'
_TOTAL = re.compile(r"(grand |row |column )?(totals?|sum|all)|\u03c3", re.I)
_SIDE = re.compile(
    r"(actual(ly)?|true|truth|observed|predicted|pred|prediction)[ _:.=]+(?=\S)", re.I
)


@dataclass
class _Grid:
    """The numbers, with whatever names stood beside and above them."""

    cells: list[list[Fraction]]
    down: list[str]
    across: list[str]
    headings: list[str]  # other text, which may say what the rows are
    notes: list[Note] = field(default_factory=list)


def is_a_file(matrix: object) -> bool:
    typed = isinstance(matrix, str) and (
        re.search(r"[;\n\[]", matrix) or not re.search(r"[^\d\s,.+-]|^-$", matrix)
    )
    return not typed and (isinstance(matrix, str) or hasattr(matrix, "__fspath__"))


def read_matrix(
    source: Source, classes: Sequence[object] | None, story: Origin | None
) -> tuple[Table, bool]:
    """A table with a weighted row for each cell; and whether `classes` served to name them."""
    rows, origin = _rows(source)
    grid = _grid(rows)
    if not any(map(any, grid.cells)):
        raise InputError("Every count in the matrix is 0, so it is empty. Count at least one row.")
    grid = _without_totals(grid)
    naming = classes is not None and not _named_alike(grid)
    down, across = _names(grid, [*map(spelling, classes or ())] if naming else None)
    truth_in_rows, why = _which_way_round(grid, source.matrix_rows)
    names = in_order({*down, *across})
    only_down, only_across = ([n for n in names if n not in side] for side in (across, down))
    if only_down and only_across:
        text = (
            f"Only the rows have {listed(only_down)}, and only the columns {listed(only_across)}."
        )
        grid.notes.append(Note(f"{text} If those are one class, spell it one way.", True))
    code = {name: at for at, name in enumerate(names)}
    filled = [
        (code[a], code[b], n) for a, row in zip(down, grid.cells) for b, n in zip(across, row) if n
    ]
    first, second, counts = zip(*filled)
    labels, predictions = (first, second) if truth_in_rows else (second, first)
    if all(abs(float(sum(row)) - 1) < 0.02 for row in grid.cells) and any(n % 1 for n in counts):
        text = "Each row adds up to 1, so the matrix holds shares and has lost the classes' sizes."
        grid.notes.append(Note(f"{text} Precision and accuracy need the counts.", True))
    layout = Layout(tuple(code[name] for name in dict.fromkeys(down + across)), truth_in_rows, why)
    origin = (story or origin)._replace(notes=(*source.doubts, *grid.notes))
    weights = Weights.of(counts)
    table = Table(
        tuple(names),
        np.array(labels),
        np.array(predictions),
        origin=origin,
        weights=weights,
        layout=layout,
    )
    return replace(table, ignore_case=source.ignore_case), naming


def _rows(source: Source) -> tuple[list[list[Any]], Origin]:
    given = source.matrix
    if is_a_file(given):
        with opened(given, source) as (table, origin):
            if isinstance(table, Typed):
                columns = range(len(table.names))
                return [
                    table.names,
                    *map(list, (row for b in table.batches(columns) for row in zip(*b))),
                ], origin
            rows: list[list[Any]] = []
            for chunk in table.chunks:
                rows += map(list, chunk.rows)
                _check_size(len(rows) // 2)
        bracketed = any("[" in str(cell) for row in rows[:1] for cell in row)
        return _typed("\n".join(" ".join(map(str, r)) for r in rows)) if bracketed else rows, origin
    if isinstance(given, str):
        return _typed(given), Origin()
    if hasattr(given, "iloc"):  # a pandas crosstab names both sides, and says which is which
        top = [given.index.name or "", *given.columns]
        body = [[name, *row] for name, row in zip(given.index, given.to_numpy().tolist())]
        unnamed = all(type(axis).__name__ == "RangeIndex" for axis in (given.index, given.columns))
        return [row[1:] for row in body] if unnamed else [top, *body], Origin()
    try:
        return [
            [*row] for row in (np.asarray(given).tolist() if hasattr(given, "__array__") else given)
        ], Origin()
    except TypeError:
        raise InputError(f"{option('matrix')} must be rows of counts, such as {_MODEL}.") from None


def _typed(text: str) -> list[list[Any]]:
    """Rows end at a semicolon, a line's end or a closing bracket."""
    if "..." in text:
        raise InputError("The matrix was pasted with '...' for some cells. Paste every cell.")
    if found := re.search(r"\[\s*\[.*\]\s*,?\s*\]", text, re.S):
        lines = [
            " ".join(row.replace(",", " ").split()) for row in re.findall(r"\[([^][]*)\]", found[0])
        ]
    else:
        by_lines = "\n" in text.strip()
        lines = text.strip("[]").splitlines() if by_lines else text.strip().strip("[]").split(";")
    separator = next(
        (mark for mark in "\t|;," if any(mark in line.rstrip("; ") for line in lines)), " "
    )
    rows = csv.reader(
        (line.strip("| ").rstrip(";") for line in lines), delimiter=separator, skipinitialspace=True
    )
    return [row for row in rows if not all(re.fullmatch(r":?-+:? *", cell) for cell in row)]


def _check_size(classes: int) -> None:
    if classes > limits.MATRIX:
        raise InputError(
            f"The matrix has more than the limit of {limits.MATRIX:,} classes. Give a row for each "
            f"pair of classes instead, with {option('weight_column')}."
        )


def _is_count(cell: str) -> bool:
    return is_number(without_thousands(cell))


def _grid(given: list[list[Any]]) -> _Grid:
    rows = [[without_thousands(spelling(cell)) for cell in row] for row in given]
    rows = [row[: max(at + 1 for at, cell in enumerate(row) if cell)] for row in rows if any(row)]
    _check_size(len(rows) - 2)
    start = next(
        (at for at, row in enumerate(rows) if _is_count(row[-1]) and sum(map(_is_count, row)) > 1),
        None,
    )
    if start is None:
        raise InputError(
            "The matrix has no rows of counts. Put any names on the left and above, or "
            f"write it like {_MODEL}."
        )
    above, body = rows[:start], rows[start:]
    if len(body) > 2 and _is_header(body[0], body[1:]):
        above, body = [*above, body[0]], body[1:]
    above += [row for row in body if not any(map(_is_count, row))]  # pandas names its index so
    body = [row for row in body if any(map(_is_count, row))]
    top = next((row for row in reversed(above) if len(row) > 1 and not _is_heading(row)), [])
    leads = [*map(_names_before_counts, body)]
    one_name = 1 in leads and all(leads) and all(row[0] for row in body)  # then a 2 is a bad cell
    lead = 1 if one_name else max(leads)
    if (
        not lead
        and top
        and ((not _is_count(top[0]) and _is_count(top[-1])) or len(top) < len(body[0]))
    ):
        lead = 1  # the classes are numbers
    width = len(body[0]) - lead
    for place, row in enumerate(body, 1):
        if len(row) - lead != width:
            raise InputError(
                f"The matrix is ragged: row 1 has {several(width, 'count')} but row {place} has "
                f"{len(row) - lead}. Give every row one count for each class."
            )
    cells = [
        [
            typed_number(cell, f"The count in row {a} and column {b} of the matrix", 0)
            for b, cell in enumerate(row[lead:], 1)
        ]
        for a, row in enumerate(body, 1)
    ]
    down = [row[lead - 1] for row in body] if lead else []
    beside = [cell for row in body for cell in row[: max(lead - 1, 0)]]
    below_top = [cell for row in above[above.index(top) + 1 :] for cell in row] if top else []
    across = top[-width:] if len(top) >= width else []
    headings = [*beside, *(below_top or top[:-width])]
    return _Grid(cells, down, across, [text for text in headings if text])


def _is_heading(row: list[str]) -> bool:
    return sum(map(bool, row)) < 2


def _names_before_counts(row: list[str]) -> int:
    names = [at + 1 for at, cell in enumerate(row[:2]) if not _is_count(cell)]
    return max(names, default=0) if len(row) > 2 else 0


def _is_header(first: list[str], rest: list[list[str]]) -> bool:
    """Whether a first row of numbers names the classes, as pandas writes 0, 1, 2."""
    starts = [row[0] for row in rest]
    named = not _is_count(first[0]) and all(map(_is_count, starts[:2]))
    numbered = first == [*map(str, range(len(first)))] and len(rest) == len(first) == len(rest[0])
    return named or numbered or (len(first) + 1 == len(rest[0]) and first[:2] == starts[:2])


def _without_totals(grid: _Grid) -> _Grid:
    cells = grid.cells
    columns = [*map(list, zip(*cells))]
    sums_below = len(cells) > 2 and all(sum(column[:-1]) == column[-1] for column in columns)
    sums_beside = len(columns) > 2 and all(sum(row[:-1]) == row[-1] for row in cells)
    named = [bool(names and _TOTAL.fullmatch(names[-1])) for names in (grid.down, grid.across)]
    for is_named, right, side in zip(named, (sums_below, sums_beside), ("row", "column")):
        if is_named and not right:
            raise InputError(
                f"The matrix's {side} of totals does not add up. Correct it, or leave it out."
            )
    unnamed = not (grid.down or grid.across)
    below = named[0] or (
        sums_below and (named[1] or unnamed) and (sums_beside or len(cells) > len(columns))
    )
    beside = named[1] or (
        sums_beside and (named[0] or unnamed) and (sums_below or len(columns) > len(cells))
    )
    if below or beside:
        which = " and ".join(["row"] * below + ["column"] * beside)
        grid.notes.append(Note(f"Left out the matrix's last {which}, as totals.", not any(named)))
    height, width = len(cells) - below, len(columns) - beside
    return replace(
        grid,
        cells=[row[:width] for row in cells[:height]],
        down=grid.down[:height],
        across=grid.across[:width],
    )


def _bare(names: list[str]) -> list[str]:
    """Without a word such as Actual or Predicted before each."""
    found = [_SIDE.match(name) for name in names]
    return (
        [spelling(name[each.end() :]) for name, each in zip(names, found) if each]
        if all(found)
        else names
    )


def _named_alike(grid: _Grid) -> bool:
    down, across = ({*map(plain, _bare(names))} for names in (grid.down, grid.across))
    return bool(down & across) or bool(down) != bool(across)


def _names(grid: _Grid, given: list[str] | None) -> tuple[list[str], list[str]]:
    """The class of each row, and of each column."""
    height, width = len(grid.cells), len(grid.cells[0])
    if _named_alike(grid):
        down, across = _bare(grid.down or grid.across), _bare(grid.across or grid.down)
        spelt = {
            plain(name): name for name in down if sum(plain(n) == plain(name) for n in down) == 1
        }
        across = [name if name in down else spelt.get(plain(name), name) for name in across]
    else:
        down = across = given or [*map(str, range(height))]
    if (len(down), len(across)) != (height, width) or (height < 2 and width < 2):
        if given and height == width:
            raise InputError(
                f"{option('classes')} names {several(len(given), 'class', 'classes')}, but the "
                f"matrix has {height}. Name each row, in order."
            )
        raise InputError(
            f"The matrix has {several(height, 'row')} and {several(width, 'column')}. Give it one "
            f"of each for every class, as in {_MODEL}."
        )
    if not given and not _named_alike(grid):
        _ask_for_names(grid)
    for names in (down, across):
        if len({*names}) < len(names) or "" in names:
            raise InputError(f"The matrix must name each class once, but has {listed(names)}.")
    return down, across


def _ask_for_names(grid: _Grid) -> None:
    if grid.down:
        raise InputError(
            f"The matrix's rows ({listed(grid.down, 3)}) and columns ({listed(grid.across, 3)}) "
            "have "
            f"different names. Name the classes once, in order, with {option('classes')}, and say "
            f"what the rows are with {option('matrix_rows')}."
        )
    if len(grid.cells) == 2:
        first, last = (
            spelling(float(n) if n % 1 else int(n)) for n in (grid.cells[0][0], grid.cells[1][1])
        )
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


def _which_way_round(grid: _Grid, stated: str | None) -> tuple[bool, Any]:
    """Whether the truth is in the rows, and why that is taken to be so."""
    prefixes = [found[1] for name in grid.down[:1] if (found := _SIDE.match(name))]
    told = next(filter(None, map(_side_of, [*prefixes, *grid.headings])), None)
    if stated and told and (told == "label") != (stated == "actual"):
        text = f"The matrix's headings ({quoted([*prefixes, *grid.headings][0])}) disagree with"
        grid.notes.append(
            Note(f"{text} {option('matrix_rows', stated)}, which was followed.", True)
        )
    if stated:
        return stated == "actual", "option"
    return told != "prediction", "headings" if told else "default"
