"""What a comparison opens with, and what is behind each of its numbers."""

from dataclasses import replace

from tracer.explain.blocks import Block, Panel, Paragraph, Tile, Tiles
from tracer.explain.figures import place_of, with_doors
from tracer.explain.rows import RowView
from tracer.explain.words import Words, capital, door, joined, say
from tracer.explain.working import quotient, starred, working
from tracer.kinds.compare import sides
from tracer.kinds.compare.analysis import Comparison, table_of
from tracer.kinds.compare.causes import cause
from tracer.kinds.compare.verdict import apart, verdict
from tracer.measure.results import Result


def _tile(key: str, name: Words, before: Result, after: Result) -> Tile:
    change = "no change" if before.exact == after.exact else sides.difference(before, after)
    fractions = [quotient(before), quotient(after)]
    value = door(" -> ".join(apart(before, after)), key)
    return Tile(
        say("{} ({})", name, change), value, " to ".join(fractions) if all(fractions) else ""
    )


def answer(analysis: Comparison) -> list[Block]:
    lines = sides.all_lines(analysis)
    right = sides.who_was_right(analysis, analysis.right)
    return [
        *(Paragraph(text) for text in (cause(analysis), verdict(analysis)) if text),
        Tiles([_tile(f"line-{at}", *line) for at, line in enumerate(lines)]),
        *starred(result for _, *both in lines for result in both),
        with_doors(right) if analysis.pair else right,
    ]


def behind(analysis: Comparison, key: str) -> Panel:
    names = sides.names_of(analysis)
    if (pair := analysis.pair) and (place := place_of(key)):
        rows = (pair.trace.labels != place[0]) & (pair.trace.predictions != place[1])
        both = (say("{} {}", each, "wrong" if at else "right") for each, at in zip(names, place))
        view = RowView(replace(table_of(pair.first), predictions=None, scores=None), heading="")
        return view.members(joined(both, ", "), rows, 100)
    name, *results = sides.all_lines(analysis)[int(key.partition("-")[2])]
    sums = [working(say("{} of {}", name, model), each) for model, each in zip(names, results)]
    return Panel(capital(name), sums, 12)
