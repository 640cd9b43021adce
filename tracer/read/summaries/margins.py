"""A matrix's row and column of totals."""

from dataclasses import replace
from itertools import compress

from tracer.errors import InputError, Note
from tracer.numbers import Amount
from tracer.phrases import listed
from tracer.read.summaries.extras import TOTAL
from tracer.read.summaries.grid import Printout, count_as_typed


def _add_up(lines: list[list[Amount]]) -> bool:
    return len(lines[0]) > 2 and all(sum(line[:-1]) == line[-1] for line in lines)


def _is_named(names: list[str], lines: list[list[Amount]], side: str) -> bool:
    """Whether the last name is that of totals, which must then be right."""
    named = bool(names and TOTAL.fullmatch(names[-1]))
    if named and not _add_up(lines):
        raise InputError(
            f"The matrix's {side} of totals does not add up. Correct it, or leave it out."
        )
    return named


def _end_in_totals(lines: list[list[Amount]], crossing: list[list[Amount]]) -> bool:
    """Unnamed sums are totals if the other lines have them too, or if they spoil the square."""
    return _add_up(lines) and (_add_up(crossing) or len(crossing) > len(lines))


def without_totals(grid: Printout, guess: bool) -> Printout:
    cells, columns = grid.cells, [*map(list, zip(*grid.cells))]
    named = _is_named(grid.down, columns, "row"), _is_named(grid.across, cells, "column")
    unnamed = guess and not (grid.down or grid.across)
    below = named[0] or ((named[1] or unnamed) and _end_in_totals(columns, cells))
    beside = named[1] or ((named[0] or unnamed) and _end_in_totals(cells, columns))
    if below or beside:
        which = " and ".join(compress(("row", "column"), (below, beside)))
        grid.notes.append(Note(f"Left out the matrix's last {which}, as totals.", not any(named)))
    elif unnamed:
        grid.notes += _nearly_totals([*cells, *columns])
    height, width = len(cells) - below, len(columns) - beside
    if others := [*filter(TOTAL.fullmatch, {*grid.down[:height], *grid.across[:width]})]:
        text = f"Counted {listed(sorted(others))} as a class. If those are totals, leave them out."
        grid.notes.append(Note(text, True))
    return replace(
        grid,
        cells=[row[:width] for row in cells[:height]],
        down=grid.down[:height],
        across=grid.across[:width],
    )


def _nearly_totals(lines: list[list[Amount]]) -> list[Note]:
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
