"""McNemar's exact test, worked as tosses of a fair coin."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tracer.explain.blocks import Axis, Block, Mark, Paragraph, Plot, Working
from tracer.explain.figures import box
from tracer.explain.p_values import p_working
from tracer.explain.section import Section, beside, slot
from tracer.explain.words import Words, is_are, plain, say
from tracer.kinds.compare.analysis import Comparison
from tracer.kinds.compare.sides import names_of, who_was_right
from tracer.kinds.compare.swapping import PHASE, PROBABILITY, TAILS, observed_at, swap_sections
from tracer.kinds.compare.verdict import WRITTEN
from tracer.measure import chance
from tracer.measure.formula import Expr, symbol, total
from tracer.phrases import several

_BARS = 61
_WEIGHTED = (
    "Weighted rows have no significance test. The test treats each row as one toss of a coin, and "
    "a weight is not a number of tosses."
)


def test_section(analysis: Comparison) -> Section:
    title, right = "Is the difference significant?", analysis.right
    table = [who_was_right(analysis, right)]
    scenery = [replace(slot("Who was right", 6), main=True)]
    if analysis.weighted or not analysis.mcnemar.defined:
        lead: Words = _WEIGHTED if analysis.weighted else "No row is right for just one model."
        return Section("working", PHASE, title, lead, blocks=table, scenery=scenery)

    first, second = names_of(analysis)
    tosses = int(right.first + right.second)
    lead = say(
        "We use only the rows that just one model got right. There {} {}: {} for {} and {} for "
        "{}. If the models were equally accurate, each of these rows would be like a toss of a "
        "fair coin.",
        *(is_are(tosses), several(tosses, "such row"), right.first, first, right.second, second),
    )
    counted = Section(
        "working", PHASE, "McNemar's test, for accuracy", lead, blocks=table, scenery=scenery
    )
    swaps, tails = None if analysis.tests_accuracy else analysis.swaps, _tails(analysis, tosses)
    swapped = [*swap_sections(analysis, swaps)] if swaps else []
    tests = {
        f"p-value of {analysis.followed[0].name} (swap test)": swapped,
        "p-value of accuracy (McNemar's test)": [tails],
    }
    short = Section("working", PHASE, title, blocks=[*table, *_p_values(tests)])
    parts = [*swapped, counted, tails, _meaning()]
    return Section("working", PHASE, title, parts=parts, short=lambda _: [short])


def _p_values(tests: Mapping[str, Sequence[Section]]) -> Iterator[Working]:
    """The result of each test, without its working."""
    for name, sections in tests.items():
        blocks = (block for section in sections for block in section.blocks)
        for line in (block for block in blocks if isinstance(block, Working)):
            result = line.result or plain(line.note)
            yield replace(line, name=name, forms=(), result=result, note="")


def _tails(analysis: Comparison, tosses: int) -> Section:
    fewer = int(min(analysis.right.first, analysis.right.second))
    lead: Words = say(
        "The p-value is the probability that {} of a fair coin split {} to {}, or more unevenly, "
        "in either direction.",
        *(several(tosses, "toss", "tosses"), tosses - fewer, fewer),
    )
    forms: list[Expr] = [
        symbol("outcomes at least this uneven").termed(TAILS) / symbol("all outcomes")
    ]
    heads = f"at most {several(fewer, 'head')}" if fewer else "no heads"
    how = f"Count the outcomes with {heads}. Then double that, for tails."
    if 2 * fewer == tosses:
        how = "The split is even, so every outcome is at least this uneven."
    elif tosses <= WRITTEN:
        forms.append(2 * total(chance.ways(tosses, fewer)) / 2**tosses)
    if tosses <= WRITTEN:
        forms += analysis.mcnemar.forms
    working = p_working(forms, analysis.mcnemar.exact or Fraction())
    blocks: list[Block] = [_distribution(analysis, tosses, fewer), Paragraph(how), working]
    return Section(
        "working",
        PHASE,
        "The p-value of accuracy",
        lead,
        blocks=blocks,
        scenery=beside("The working"),
        works=["mcnemar"],
    )


def _heads_drawn(tosses: int, fewer: int) -> Sequence[int]:
    """Every number of heads, or of many, some within a few standard deviations of half."""
    if tosses < _BARS:
        return range(tosses + 1)
    deviation = math.sqrt(tosses) / 2
    least = max(0, int(tosses / 2 - max(4 * deviation, min(tosses / 2 - fewer + 1, 7 * deviation))))
    return sorted({least + round((tosses - 2 * least) * at / (_BARS - 1)) for at in range(_BARS)})


def _distribution(analysis: Comparison, tosses: int, fewer: int) -> Plot:
    heads, seen = _heads_drawn(tosses, fewer), int(analysis.right.second)
    chances = [chance.chance_of(tosses, each) for each in heads]
    width, marks = 1 / len(heads), []
    for at, (each, likelihood) in enumerate(zip(heads, chances)):
        top, middle = max(0.85 * likelihood / max(chances), 0.008), (at + 0.5) * width
        tone = "tail" if min(each, tosses - each) <= fewer else "bar"
        bar = box(middle - 0.4 * width, middle + 0.4 * width, 0, top)
        marks.append(Mark("area", bar, tone, term=TAILS if tone == "tail" else ""))
        stroke = (
            "outline tail" if tone == "tail" else "outline"
        )  # only a terminal's sketch shows it
        marks.append(Mark("line", [(middle, 0), (middle, top)], stroke))
    nearest = min(range(len(heads)), key=lambda at: abs(heads[at] - seen))
    off = "" if heads[0] <= seen <= heads[-1] else ", off the chart"
    ticks = [((at + 0.5) * width, heads[at]) for at in sorted({0, len(heads) // 2, len(heads) - 1})]
    return Plot(
        "tosses",
        "What a fair coin does",
        [*observed_at((nearest + 0.5) * width, f"observed: {seen:,}{off}"), *marks],
        x=Axis(say("tosses won by {}", names_of(analysis)[1]), ticks),
        y=PROBABILITY,
        legend=[("tail", "at least as uneven"), ("bar", "closer to half each")],
        sketch=True,
        alt=say(
            "A bar for the probability of each number of heads in {}. A line marks the observed "
            "{}. The bars at {} or fewer, and at {} or more, add up to the p-value.",
            *(several(tosses, "toss", "tosses"), seen, fewer, tosses - fewer),
        ),
    )


def _meaning() -> Section:
    lead = (
        "A p-value below 0.05 is called statistically significant: chance alone would rarely give "
        "so large a change. Each p-value is about its own metric, and no other."
    )
    cautions = [
        "A large p-value does not show that the models are equal. More rows might show a "
        "difference.",
        "A significant difference can still be too small to matter.",
        "The p-value is not the probability that the models are equal. The test assumes that the "
        "rows are independent, and were not used to choose either model.",
    ]
    blocks = [Paragraph(text, "remark") for text in cautions]
    return Section("working", PHASE, "What a p-value means", lead, blocks=blocks)
