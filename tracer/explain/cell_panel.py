"""What a pressed cell shows: its own number, and the rows that it counts."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from tracer.count.weights import Weights
from tracer.explain.blocks import Block, Facts, Panel, Paragraph
from tracer.explain.narrator import ALL_ROWS
from tracer.explain.rows import RowView, cut_fact
from tracer.explain.words import Sentence, Words, advised, capital, door, joined, say, series
from tracer.numbers import Amount, Codes, Mask
from tracer.phrases import several

LINES = 100  # of a cell's table
_INDICES_PER_LINE = 5  # a list of bare indices takes less room


def rows_panel(
    title: Words,
    lead: Words,
    rows: Codes,
    listing: Callable[[list[int]], Block],
    *,
    most: int = LINES,
    on_the_page: Sequence[int] = (),
    options: Mapping[str, object] | None = None,
    command: str = "",
) -> Panel:
    """The first rows of a cell, and a way to the rest.

    That way is the page's own table, if the rows `on_the_page` include them all. Otherwise it is
    the `options` that list them, with another `command` if this one cannot.
    """
    blocks: list[Block] = [Paragraph(lead)]
    if len(rows):
        blocks.append(listing(rows[:most].tolist()))
    if len(rows) > most:
        rest: Words = ""
        if np.isin(rows, on_the_page).all():
            table = door(f"See the table of {len(on_the_page):,} rows", ALL_ROWS)
            rest = say("{}, which has them all.", table)
        elif options:
            given = series([advised(*each) for each in {**options, "output": "rows.csv"}.items()])
            rest = say("To get them all, use {}.", joined([command, given], " with "))
        first = f"Only the first {most:,} are listed here."
        blocks.insert(1, Paragraph(joined([first, rest]), "quiet"))
    return Panel(title, blocks, 12)


def size_of_a_cell(rows: Codes, weights: Weights | None) -> Sentence:
    count = several(len(rows), "row")
    if weights:
        return say("This cell is {}, the total weight of its {}.", weights.total(rows), count)
    return say("This cell has {}.", count)


def table_panel(
    title: Words,
    view: RowView,
    cell: Mask,
    *,
    most: int = LINES,
    on_the_page: Sequence[int] = (),
    options: Mapping[str, object] | None = None,
    command: str = "",
) -> Panel:
    """A cell of one model's rows: a table if they carry more than their place, or else a list."""
    table, rows = view.table, np.flatnonzero(cell)
    rule = capital(say("a row is {}.", cut_fact(view.cut))) if view.cut else ""
    lead = joined([size_of_a_cell(rows, table.weights), rule])
    listing: Callable[[list[int]], Block] = partial(view.listing, "The rows")
    if not (table.shown or table.weights) and table.scores is None:
        listing, most = partial(_places, view), most * _INDICES_PER_LINE
    return rows_panel(
        title,
        lead,
        rows,
        listing,
        most=most,
        on_the_page=on_the_page,
        options=options,
        command=command,
    )


def _places(view: RowView, rows: list[int]) -> Facts:
    table = view.table
    facts = [("index" if len(rows) == 1 else "indices", ", ".join(map(str, rows)))]
    if table.lines is not None:
        facts.append((f"{table.origin.unit}s in the file", ", ".join(map(str, table.lines[rows]))))
    return Facts(facts)


def given_panel(title: Words, count: Amount | None) -> Panel:
    """A cell with no rows behind it. None is a count that the input does not determine."""
    if count is None:
        return Panel(title, [Paragraph("The input does not say what this count is.")], 12)
    text = say("This cell is {}. The count was given, so there are no rows to list.", count)
    return Panel(title, [Paragraph(text)], 12)
