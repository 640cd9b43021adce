"""What a walkthrough of every class opens with, and the rows behind each of its cells."""

from collections.abc import Sequence

from tracer.explain.blocks import Block, Panel, Paragraph
from tracer.explain.figures import with_doors
from tracer.explain.rows import RowView
from tracer.explain.values import Value, tiles
from tracer.explain.words import name, say
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.classes.matrix import square

_SMALL = 5  # classes whose matrix fits beside the values


def answer(analysis: Multiclass, leading: Sequence[Value]) -> list[Block]:
    values = tiles(leading)
    if len(analysis.classes) <= _SMALL:
        return [*values, with_doors(square(analysis)) if analysis.rows else square(analysis)]
    right, everyone = analysis.confusion.right, analysis.confusion.total
    text = "By weight, {} of {} is right." if analysis.weighted else "{} of {} rows are right."
    return [*values, Paragraph(say(text, right, everyone))]


def members(analysis: Multiclass, place: tuple[int, int]) -> Panel:
    rows, (label, said) = analysis.rows, (analysis.order[at] for at in place)
    assert rows  # only then is a cell a door
    inside = (rows.table.labels == label) & (rows.table.predicted == said)
    title = say("Actual {}, predicted {}", *(name(analysis.classes[c]) for c in (label, said)))
    return RowView(rows.table, rows.cut, heading="").members(title, inside, 20)
