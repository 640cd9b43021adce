"""The swap test, worked: a few swaps, and then all of them with the real change marked."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from tracer.count.cells import Counts
from tracer.explain.blocks import Axis, Block, Grid, Mark, Plot
from tracer.explain.figures import box
from tracer.explain.p_values import p_working
from tracer.explain.section import Section, beside, slot
from tracer.explain.words import Words
from tracer.explain.working import shown
from tracer.kinds.compare.analysis import Comparison
from tracer.kinds.compare.sides import names_of, signed
from tracer.kinds.compare.swaps import Swaps
from tracer.kinds.compare.verdict import WRITTEN
from tracer.measure.formula import number, symbol
from tracer.measure.results import measure
from tracer.phrases import several

PHASE = "Is it significant?"
TAILS = "third-tails"  # the term of the outcomes that a p-value counts
PROBABILITY = Axis("probability", [(0, "0")])
_BARS = 41


def _examples(swaps: Swaps) -> Iterator[tuple[str, tuple[int, int]]]:
    (found, flagged), (positives, negatives) = swaps.real, swaps.differing
    yield "none: the real result", swaps.real
    if positives:
        yield "one positive row", (found + (1 if 2 * found < positives else -1), flagged)
    if negatives:
        yield "one negative row", (found, flagged + (1 if 2 * flagged < negatives else -1))
    if positives + negatives > 3:
        yield "enough to share the rows evenly", (positives // 2, negatives // 2)
    yield "every row", (positives - found, negatives - flagged)


def _a_few(analysis: Comparison, swaps: Swaps) -> Grid:
    lines: list[list[Words]] = []
    for what, outcome in _examples(swaps):
        values = (
            measure(swaps.metric, Counts(*each), swaps.convention)
            for each in swaps.tables(*outcome)
        )
        change = signed(swaps.change(*outcome) or Fraction(), swaps.metric.is_amount)
        lines.append([what, *map(shown, values), change])
    head: list[Words] = ["rows swapped", *names_of(analysis), f"change in {swaps.metric.name}"]
    return Grid("A few swaps", head, lines, current=0)


def observed_at(place: float, text: str) -> list[Mark]:
    """What really happened, among the outcomes that chance could give."""
    return [
        Mark("line", [(place, 0), (place, 0.9)], "chance"),
        Mark("label", [(place, 0.93)], "end" if place > 0.5 else "start", text=text),
    ]


def _distribution(swaps: Swaps) -> Plot:
    changes, chances, is_far = swaps.sampled()
    real = float(swaps.observed)
    reach = (
        1.08 * max(float(np.abs(changes[chances >= chances.max() / 2000]).max()), abs(real)) or 1
    )
    near, far = (
        np.histogram(changes, _BARS, (-reach, reach), weights=chances * side)[0]
        for side in (~is_far, is_far)
    )
    scale, marks = 0.85 / (near + far).max(), []
    for at, (low, high) in enumerate(zip((near * scale).tolist(), (far * scale).tolist())):
        left, right = (at + 0.1) / _BARS, (at + 0.9) / _BARS
        if low > 1e-4:
            marks.append(Mark("area", box(left, right, 0, low), "bar"))
        if high:
            tail = box(left, right, low, low + max(high, 0.008))
            marks.append(Mark("area", tail, "tail", term=TAILS))
    text = f"real change: {signed(swaps.observed, swaps.metric.is_amount)}"
    marks += observed_at((real / reach + 1) / 2, text)
    ticks = [(0.5 + side / 2.16, f"{side * reach / 1.08:.3g}") for side in (-1, 0, 1)]
    legend = [("tail", "at least as large, either way"), ("bar", "smaller")]
    label = f"change in {swaps.metric.name}"
    alt = (
        f"A histogram of the {label} over all the swaps, with a line at the {text}. The swaps "
        "that give at least so large a change, either way, are marked."
    )
    x = Axis(label, ticks)
    return Plot("swaps", "What the swaps do", marks, x=x, y=PROBABILITY, legend=legend, alt=alt)


def swap_sections(analysis: Comparison, swaps: Swaps) -> Iterator[Section]:
    rows, metric = sum(swaps.differing), swaps.metric.name
    lead = (
        f"The models differ on {several(rows, 'row')}. If they were equally good, a coin could "
        f"have swapped their predictions on each such row. Each swap gives another change in "
        f"{metric}."
    )
    yield Section(
        "working",
        PHASE,
        f"The swap test, for {metric}",
        lead,
        blocks=[_a_few(analysis, swaps)],
        scenery=[slot("", 8)],
    )
    forms = [symbol("swaps with at least this change").termed(TAILS) / symbol("all swaps")]
    forms += [number(swaps.p * 2**rows) / 2**rows] if rows <= WRITTEN else []
    blocks: list[Block] = [_distribution(swaps), p_working(forms, swaps.p)]
    lead = (
        f"The p-value is the fraction of all the swaps that change {metric} at least as much as "
        "it really changed, in either direction."
    )
    yield Section(
        "working",
        PHASE,
        f"The p-value of {metric}",
        lead,
        blocks=blocks,
        scenery=beside("The working"),
        works=["swaps"],
    )
