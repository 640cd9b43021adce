"""The ways to a count from other counts, where facts are given in place of rows."""

from collections.abc import Iterator

from tracer.count.cells import CELLS
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.facts import COUNTS, RATES, Vector, mixed
from tracer.measure.formula import Expr, number, symbol

_NAMES = {vector: name for name, vector in COUNTS.items()}


def _cells_in(vector: Vector) -> list[str]:
    return [cell for cell, factor in zip(CELLS, vector) if factor]


def _less(whole: Expr, cells: list[str]) -> Expr:
    for cell in cells:
        whole -= symbol(cell)
    return whole


def _totals(given: Given) -> list[str]:
    """Those that are given or found on the way, and the rest of the table beside each."""
    known = {fact.key for fact in given.solution.used} | {step.key for step in given.deductions}
    known -= {*CELLS}
    for fact in given.solution.used:
        top, bottom = (_NAMES.get(side, "") for side in fact.sides)
        known |= {top} if bottom in known else set()
    if "total" in known:
        rests = (mixed(1, COUNTS["total"], -1, COUNTS[key]) for key in known & COUNTS.keys())
        known |= {_NAMES.get(rest, "") for rest in [*rests]}
    return [key for key in COUNTS if key in known and key not in CELLS]


def ways_to(cell: str, given: Given) -> Iterator[Expr]:
    """By what is left of a total, and by a rate that ties the cell to one other."""
    counts, totals = given.solution.counts, _totals(given)
    if cell in given.typed:
        return
    for key in totals:
        if cell in (cells := _cells_in(COUNTS[key])) and key in counts:
            yield _less(number(counts[key]), [other for other in cells if other != cell])
    for fact in given.solution.used:
        top, bottom = map(_cells_in, fact.sides)
        is_of_two = fact.key in RATES and len(top) == 1 and len(bottom) == 2
        if not (is_of_two and cell in bottom and 0 < fact.value < 1):
            continue
        share = fact.value if cell in top else 1 - fact.value
        [other] = {*bottom} - {cell}
        yield symbol(other) * number(share) / number(1 - share)
        if "total" in totals and "total" in counts:
            outside = [each for each in CELLS if each not in bottom]
            yield number(share) * _less(number(counts["total"]), outside)
