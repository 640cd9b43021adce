"""What a walkthrough of every class opens with."""

from collections.abc import Sequence

from tracer.explain.blocks import Block, Paragraph
from tracer.explain.figures import with_doors
from tracer.explain.values import Value, tiles
from tracer.explain.words import say
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.classes.matrix import square

_SMALL = 5  # classes whose matrix fits beside the values


def answer(analysis: Multiclass, leading: Sequence[Value]) -> list[Block]:
    values = tiles(leading)
    if len(analysis.classes) <= _SMALL:
        return [*values, with_doors(square(analysis))]
    right, everyone = analysis.confusion.right, analysis.confusion.total
    text = "By weight, {} of {} is right." if analysis.weighted else "{} of {} rows are right."
    return [*values, Paragraph(say(text, right, everyone))]
