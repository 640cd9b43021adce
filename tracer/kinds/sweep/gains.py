"""The section on the top rows: a sentence for each, its working, and the gains chart."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from tracer.explain.blocks import Block, Mark, Plot, Working
from tracer.explain.figures import pointed_out, unit_axis
from tracer.explain.section import Section, featured, slot
from tracer.explain.words import Sentence, Words, count_text, joined, more, say
from tracer.explain.working import shown, sides_of, working
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.top import Top
from tracer.measure.keys import Key, in_an_address
from tracer.phrases import several


def caught(analysis: Sweep, top: Top) -> Sentence:
    """'Flag 750 rows, and find 278 of the 335.'"""
    found, every, sides = top.counts.tp, analysis.trace.positives, sides_of(analysis)
    if analysis.ranked:
        return say(
            "Read {}, and find {} of the {} relevant.", several(top.rows, "item"), found, every
        )
    return sides.say(
        "Flag {}, and find {} of the {} that {are_pos}.", several(top.rows, "row"), found, every
    )


def _how_many(analysis: Sweep, top: Top) -> Iterator[Words]:
    size = len(analysis.trace.actual)
    if "%" in top.asked:
        exact = Fraction(top.asked[:-1]) * size / 100
        up = f", which rounds up to {top.wanted:,}" if exact != top.wanted else ""
        yield f"{top.asked} of {size:,} is {count_text(exact)}{up}."
    if top.rows > top.wanted:
        yield f"Rows tied at the cut all go in, which makes {top.rows:,} and not {top.wanted:,}."
    elif top.rows < top.wanted and analysis.ranked:
        yield f"The list has only {size:,}, but precision at k still divides by {top.wanted:,}."
    elif top.rows < top.wanted:
        yield f"There are only {several(size, 'row')}, so all of them go in."


def top_working(top: Top) -> list[Working]:
    return [working(key, result, "there is no positive") for key, result in top.metrics.items()]


def gains_chart(analysis: Sweep, top: Top) -> Plot:
    trace, size = analysis.trace, len(analysis.trace.actual)
    taken, every = trace.tp + trace.fp, float(trace.positives) or 1.0
    kept = np.unique(taken.searchsorted(np.linspace(0, size, 200)).clip(max=len(taken) - 1))
    kept = np.union1d(kept, [taken.searchsorted(top.rows)])
    curve = [*zip((taken[kept] / size).tolist(), (trace.tp[kept] / every).tolist())]
    chance, spot = [(0.0, 0.0), curve[-1]], (top.rows / size, float(top.counts.tp) / every)
    row, first = ("item", "rank 1") if analysis.ranked else ("row", "highest score")
    label = f"top {several(top.rows, row)}: recall {shown(top.metrics['recall'])}"
    lines = Mark("line", chance, "chance"), Mark("line", curve, "first")
    return Plot(
        f"gains top-{in_an_address(top.asked)}",
        "The gains chart",
        [*lines, *pointed_out(spot, label, curve, chance)],
        x=unit_axis(f"fraction of {row}s taken, {first} first"),
        y=unit_axis("recall"),
        legend=[("first", "these scores"), ("chance", "random order")],
        alt=joined(["Recall against the fraction of rows taken.", caught(analysis, top)]),
        aspect=1,
    )


def top_sections(analysis: Sweep) -> Iterator[Section]:
    for top in analysis.tops:
        lift = top.metrics["lift"]
        meaning = f"That is {shown(lift)} times as many as a random choice would find."
        is_plain = lift.defined and top.rows >= top.wanted
        lead = joined(
            [*_how_many(analysis, top), caught(analysis, top), more(meaning) if is_plain else ""]
        )
        blocks: list[Block] = [
            featured(gains_chart(analysis, top)),
            *top_working(top),
        ]
        works = [Key(key, top=top.asked).door for key in top.metrics]
        yield Section(
            "top",
            "Top rows",
            f"The top {top.asked}",
            lead,
            blocks=blocks,
            scenery=[slot("The working", 7)],
            works=works,
        )
