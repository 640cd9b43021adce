"""A matrix's row and column of totals."""

from dataclasses import replace
from typing import TypeVar

from tracer.errors import Note, choice
from tracer.numbers import Amount
from tracer.options.source import Source
from tracer.phrases import quoted
from tracer.read.summaries.extras import TOTAL
from tracer.read.summaries.grid import Printout
from tracer.read.values.names import spelling

Lines = list[list[Amount]]
Item = TypeVar("Item")


def without_totals(grid: Printout, classes: int, source: Source) -> Printout:
    """`classes` is how many an option names. If it names every row, no row is guessed at."""
    rows, columns = grid.cells, grid.columns
    row, column = _named(grid.down, columns, source), _named(grid.across, rows, source)
    all_named = grid.down or grid.across or classes == len(rows) == len(columns)
    guess = source.guesses and not all_named
    confirmed = guess and _are_mistyped(rows + columns, source)
    if grid.down and row is column is None and rows[-1][-1] > 20 and not _spoilt(rows + columns):
        seen = f"The matrix's {quoted(grid.down[-1])} holds the sums of the other classes."
        confirmed = len(rows) > 2 and _are_totals(seen, source)
    may_end_in_totals = guess or confirmed or row is not None or column is not None
    if row is None and may_end_in_totals and (confirmed or _end_in_totals(columns, rows)):
        row = len(rows) - 1
    if column is None and may_end_in_totals and (confirmed or _end_in_totals(rows, columns)):
        column = len(columns) - 1
    if which := [what for what, at in (("row", row), ("column", column)) if at is not None]:
        grid.notes.append(Note(f"Left out the matrix's {' and '.join(which)} of totals."))
    cells = [_without(each, column) for each in _without(rows, row)]
    down, across = _without(grid.down, row), _without(grid.across, column)
    return replace(grid, cells=cells, down=down, across=across)


def _without(items: list[Item], place: int | None) -> list[Item]:
    return [item for at, item in enumerate(items) if at != place]


def _spoilt(lines: Lines, at: int = -1) -> Lines:
    """The lines whose count at that place is not the sum of the others."""
    return [line for line in lines if sum(line) != 2 * line[at]]


def _end_in_totals(lines: Lines, crossing: Lines) -> bool:
    """Unnamed sums are totals if the other lines have them too, or if they spoil the square."""
    add_up = len(crossing) > 2 and not _spoilt(lines)
    return add_up and (len(crossing) > len(lines) or (len(lines) > 2 and not _spoilt(crossing)))


def _named(names: list[str], lines: Lines, source: Source) -> int | None:
    """The place of the totals, if a name marks them. ALL may be a class, such as a leukaemia."""
    at = max((at for at, name in enumerate(names) if TOTAL.fullmatch(name)), default=None)
    if at is None or len(names) < 3:
        return None
    if not (spoilt := _spoilt(lines, at)):
        return at
    if at < len(names) - 1 and "total" not in names[at].lower():
        return None
    seen = f"The matrix has {quoted(names[at])}, but {_false_sum(spoilt[0], at)}."
    return at if _are_totals(seen, source) else None


def _are_mistyped(lines: Lines, source: Source) -> bool:
    """One mistyped cell spoils the sum of its row and of its column, and leaves the others."""
    spoilt = _spoilt(lines)
    if len(spoilt) not in (1, 2) or sum(bool(line[-1]) for line in lines if line not in spoilt) < 4:
        return False
    sums = " and ".join(_false_sum(line, len(line) - 1) for line in spoilt)
    return _are_totals(f"The matrix's last row and column look like totals, but {sums}.", source)


def _are_totals(seen: str, source: Source) -> bool:
    if not source.assumes("totals"):
        source.ask(
            seen,
            "Are those totals?",
            choice("They are totals, so leave them out", assume="totals"),
            stands=("labels", "They are the counts of a class"),
            more="If a count is mistyped, correct it.",
        )
    return source.assumes("totals")


def _false_sum(line: list[Amount], at: int) -> str:
    parts = [*map(count_as_typed, _without(line, at))]
    added = " + ".join(parts if len(parts) < 9 else [*parts[:3], "...", parts[-1]])
    return f"{added} is not {count_as_typed(line[at])}"


def count_as_typed(count: Amount) -> str:
    return spelling(float(count) if count % 1 else int(count))
