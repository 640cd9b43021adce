"""What a comparison opens with."""

from tracer.explain.blocks import Block, Paragraph, Tile, Tiles
from tracer.explain.figures import with_doors
from tracer.explain.values import Value, Values
from tracer.explain.words import door, say
from tracer.explain.working import ends_text, if_short, quotient, starred
from tracer.kinds.compare import sides
from tracer.kinds.compare.analysis import Comparison, TwoModels
from tracer.kinds.compare.causes import cause
from tracer.kinds.compare.verdict import apart, on_the_threshold, verdict


def _tile(name: str, first: Value, second: Value) -> Tile:
    before, after = first.result, second.result
    is_same = before.exact == after.exact and not (before.lacks or after.lacks)
    change = "no change" if is_same else sides.difference(before, after)
    fractions = [if_short(quotient(each)) for each in (before, after)]
    ends = [ends_text(before), ends_text(after)]
    return Tile(
        say("{} ({})", name, change),
        door(" -> ".join(apart(before, after)), first.door),
        say("{} to {}", *fractions) if all(fractions) else "",
        ", then ".join(ends) if all(ends) else "",
    )


def both_tiles(analysis: TwoModels, values: Values) -> list[Block]:
    pairs = [(each, values[each.key._replace(scope="second")]) for each in values.answer]
    names = [first.name for first, _ in sides.all_lines(analysis)]
    return [
        Tiles([_tile(name, *both) for name, both in zip(names, pairs)]),
        *starred(each.result for both in pairs for each in both),
    ]


def answer(analysis: Comparison, values: Values) -> list[Block]:
    return [
        *(Paragraph(text) for text in (cause(analysis), verdict(analysis)) if text),
        *on_the_threshold(analysis)[:1],  # the advice on the option stays with the results
        *both_tiles(analysis, values),
        with_doors(sides.who_was_right(analysis, analysis.right)),
    ]
