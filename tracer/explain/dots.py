"""A field of dots: one for each row, or for an equal number of rows, coloured by its cell."""

import math
from fractions import Fraction
from itertools import islice

from tracer.count.cells import Counts, by_cell
from tracer.explain.blocks import Mark, Plot
from tracer.explain.lettering import BARE_AREA
from tracer.explain.words import Sides, Words, joined, say, series
from tracer.numbers import Amount

# Each cell's tone, size and words. Actual positives are the larger dots, and errors are hollow.
_LOOKS = {
    "TP": ("tp", 0.42, "{is_pos}, {said_pos}"),
    "FN": ("fn hollow", 0.38, "{is_pos}, {said_neg}"),
    "FP": ("fp hollow", 0.26, "{is_neg}, {said_pos}"),
    "TN": ("tn", 0.24, "{is_neg}, {said_neg}"),
}
# Among lines of dots, a "row" would be read as one of those lines.
_ONE_DOT = {"row": "prediction", "row with any weight": "unit of weight"}
_COLUMNS = ((40, 10), (200, 20), (400, 25), (math.inf, 40))  # up to so many dots, so many columns


def _shared_out(cells: dict[str, Amount], dots: int) -> dict[str, int]:
    """Each cell's number of dots. The largest remainders take those that are left over."""
    everyone = sum(cells.values())
    exact = {cell: Fraction(count * dots, everyone) for cell, count in cells.items()}
    drawn = {cell: int(share) for cell, share in exact.items()}
    by_remainder = sorted(cells, key=lambda cell: drawn[cell] - exact[cell])
    for cell in by_remainder[: dots - sum(drawn.values())]:
        drawn[cell] += 1
    return drawn


def field_of_dots(counts: Counts, sides: Sides, title: Words, most: int = 1000) -> Plot:
    """At most so many dots, the actual positives first. The counts may not all be 0."""
    cells = {cell: count for cell in _LOOKS if (count := by_cell(counts)[cell])}
    everyone = sum(cells.values())
    one_each = everyone <= most and all(count.denominator == 1 for count in cells.values())
    dots = int(everyone) if one_each else most
    drawn = _shared_out(cells, dots)
    columns = next(across for limit, across in _COLUMNS if dots <= limit)
    lines = math.ceil(dots / columns)
    spots = (
        ((at % columns + 0.5) / columns, 1 - (at // columns + 0.5) / lines) for at in range(dots)
    )
    marks, legend = [], []
    for cell, count in cells.items():
        tone, size, words = _LOOKS[cell]
        points, radius = [*islice(spots, drawn[cell])], size * BARE_AREA / columns
        if points:
            marks.append(Mark("dot", points, tone, term=cell.lower(), size=round(radius, 1)))
        verdict = "wrong" if "hollow" in tone else "right"
        key = say("{} {} ({}): {}", cell, count, verdict, sides.say(words))
        legend.append((tone if points else "", key))
    scale = say("Each dot is one {}.", _ONE_DOT.get(sides.row, sides.row))
    if not one_each:
        scale = say("The total of {} is drawn as {} dots.", everyone, dots)
    unseen = [cell for cell in cells if not drawn[cell]]
    notes = [scale, *([say("{} would be less than a dot.", series(unseen))] if unseen else [])]
    alt = joined([*notes, say("{}.", joined((words for _, words in legend), "; "))])
    legend += [("", note) for note in notes]
    return Plot("dots", title, marks, legend=legend, alt=alt, aspect=columns / lines)
