"""Columns and rows beside a matrix that are not classes: an error rate, a support, a percentage."""

import re
from collections.abc import Sequence
from itertools import compress, zip_longest

from tracer.errors import Note
from tracer.options.metrics import find_metric
from tracer.options.typed import without_thousands
from tracer.phrases import quoted
from tracer.read.summaries.headings import bare
from tracer.read.values.names import spelling

Rows = list[list[str]]
TOTAL = re.compile(r"(grand |row |column )?(totals?|sum|all)|\u03c3", re.I)
_A_RATE = re.compile(r"%|percent|\brate\b|class.?err|correctly", re.I)


def is_a_result(name: str) -> bool:
    return bool(find_metric(name) or _A_RATE.search(name))


def without_extras(
    rows: Rows, down: list[str], across: list[str]
) -> tuple[Rows, list[str], list[str], list[Note]]:
    """Named totals are left in, to be checked."""
    height, width = len(rows), max(map(len, rows))
    ours, theirs = [*map(bare, down)], [*map(bare, across)]
    shared = {bare(name) for name in down if not TOTAL.fullmatch(name)} & {*theirs}
    if shared:
        core = [(at, theirs.index(name)) for at, name in enumerate(ours) if name in shared]
    else:
        core = [(at, at) for at in range(min(height, width))]
    if len(core) == height == width:
        return rows, down, across, []
    columns = [[*column] for column in zip_longest(*rows, fillvalue="")]
    full = [[*row] for row in zip(*columns)]
    keep_columns = _classes_among(columns, across, [(b, a) for a, b in core])
    keep_rows = _classes_among(full, down, core)
    notes = [*_left_out("column", across, keep_columns), *_left_out("row", down, keep_rows)]
    if not notes:
        return rows, down, across, []
    kept = [[*compress(row, keep_columns)] for row in compress(full, keep_rows)]
    return kept, [*compress(down, keep_rows)], [*compress(across, keep_columns)], notes


def _whole(cell: str) -> int | None:
    digits = without_thousands(spelling(cell))
    return int(digits) if digits.isdecimal() else None


def _classes_among(
    lines: Rows, names: Sequence[str], core: Sequence[tuple[int, int]]
) -> list[bool]:
    """`core` has the line of each class that is on both sides, and its place along a line."""
    own = {line for line, _ in core}
    crossing = [[_whole(lines[line][place]) for line, _ in core] for _, place in core]
    all_whole = not any(None in counts for counts in crossing)
    sums = [sum(filter(None, counts)) for counts in crossing]
    errors = [total - (counts[at] or 0) for at, (total, counts) in enumerate(zip(sums, crossing))]

    def is_a_class(at: int) -> bool:
        name, cells = names[at] if names else "", [lines[at][place] for _, place in core]
        if at in own or TOTAL.fullmatch(name):
            return True
        if not name and "" in cells:
            return True  # it is ragged, and will be refused
        counts = [*map(_whole, cells)]
        is_derived = bool(name) and len(core) > 1 and counts in (sums, errors)
        is_a_rate = is_a_result(name) or (all_whole and None in counts)
        return not (is_derived or is_a_rate)

    return [*map(is_a_class, range(len(lines)))]


def _left_out(what: str, names: Sequence[str], kept: Sequence[bool]) -> list[Note]:
    left = [quoted(names[at]) if names else str(at + 1) for at, keep in enumerate(kept) if not keep]
    text = f"Left out the matrix's {what} {' and '.join(left)}, which holds no counts of a class."
    return [Note(text)] if left else []
