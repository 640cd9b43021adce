"""A matrix's row and column of totals."""

import re
from dataclasses import replace
from fractions import Fraction

from tracer.errors import InputError, Note
from tracer.phrases import listed
from tracer.read.summaries.grid import Printout, count_as_typed

_TOTAL = re.compile(r"(grand |row |column )?(totals?|sum|all)|\u03c3", re.I)


def without_totals(grid: Printout, guess: bool) -> Printout:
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
    unnamed = guess and not (grid.down or grid.across)
    below = named[0] or (
        sums_below and (named[1] or unnamed) and (sums_beside or len(cells) > len(columns))
    )
    beside = named[1] or (
        sums_beside and (named[0] or unnamed) and (sums_below or len(columns) > len(cells))
    )
    if below or beside:
        which = " and ".join(["row"] * below + ["column"] * beside)
        grid.notes.append(Note(f"Left out the matrix's last {which}, as totals.", not any(named)))
    elif unnamed:
        grid.notes += _nearly_totals([*cells, *columns])
    height, width = len(cells) - below, len(columns) - beside
    if others := [*filter(_TOTAL.fullmatch, {*grid.down[:height], *grid.across[:width]})]:
        text = f"Counted {listed(sorted(others))} as a class. If those are totals, leave them out."
        grid.notes.append(Note(text, True))
    return replace(
        grid,
        cells=[row[:width] for row in cells[:height]],
        down=grid.down[:height],
        across=grid.across[:width],
    )


def _nearly_totals(lines: list[list[Fraction]]) -> list[Note]:
    """One mistyped cell spoils the sum of its row and of its column, and leaves the others."""
    spoilt = [line for line in lines if sum(line[:-1]) != line[-1]]
    if len(spoilt) not in (1, 2) or sum(bool(line[-1]) for line in lines if line not in spoilt) < 4:
        return []
    sums = (
        f"{' + '.join(map(count_as_typed, line[:-1]))} is not {count_as_typed(line[-1])}"
        for line in spoilt
    )
    text = (
        f"The matrix's last row and column look like totals, but {' and '.join(sums)}, so they "
        "were taken for a class. If they are totals, correct them or leave them out."
    )
    return [Note(text, True)]
