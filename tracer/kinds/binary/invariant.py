"""The prefix invariant in view: the counts after each of the first rows, beside a recount."""

from collections.abc import Iterator

from tracer.count.cells import CELLS
from tracer.count.rows import RowTrace
from tracer.explain.blocks import Grid, Panel, Step
from tracer.explain.figures import two_by_two
from tracer.explain.section import Section
from tracer.explain.words import Words, say
from tracer.explain.working import sides_of, tally
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.scenery import RowScenery

_FIRST = 6  # rows: enough to see the rule, and few enough to recount by eye
_TITLE = "The counts after each row"
_HEAD, _ALIGN = ("index", "cell", *CELLS, "sum"), "rlrrrrr"


def invariant_section(analysis: Binary, trace: RowTrace, scenery: RowScenery) -> Section:
    steps = [*trace.steps(range(min(_FIRST, len(trace))))]
    recounts = [tally(trace.recount(slice(step.at + 1))) for step in steps]
    lines: list[list[Words]] = [[str(s.at), s.cell, *s.after, sum(s.after)] for s in steps]

    def played() -> Iterator[Step]:
        for step, recount in zip(steps, recounts):
            at, tokens = step.at, scenery.tokens(step.at + 1)
            matrix = two_by_two(step.after, sides_of(analysis), tokens, [step.cell], newest=at)
            so_far = Grid(_TITLE, _HEAD, lines[: at + 1], _ALIGN, current=at)
            lead = say("A recount of the rows so far gives the same counts: {}.", recount)
            panels = [Panel("Confusion matrix", [matrix], 6), Panel(_TITLE, [so_far], 6)]
            yield Step(f"Index {at} adds to {step.cell}", lead, panels, moment=at + 1)

    checked = [[*line, recount] for line, recount in zip(lines, recounts)]
    table = Grid(_TITLE, [*_HEAD, "recount"], checked, _ALIGN + "l")
    lead = "After each row, each count must equal a recount of the rows so far."
    title = "The prefix invariant"
    return Section("invariant", "Count", title, lead, blocks=[table], steps=played())
