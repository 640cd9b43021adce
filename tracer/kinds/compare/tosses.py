"""McNemar's exact test, worked as tosses of a fair coin."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import count

from tracer.explain.blocks import Block, Mark, Paragraph, Plot, Working
from tracer.explain.figures import box
from tracer.explain.section import Section, slot
from tracer.explain.words import Sentence, Words, is_are, joined, say
from tracer.kinds.compare.analysis import Comparison
from tracer.kinds.compare.sides import names_of, scope, who_was_right
from tracer.measure import chance
from tracer.measure.formula import Expr, symbol, total
from tracer.measure.rounding import decimal, rounded
from tracer.phrases import several

PHASE = "Is it significant?"
_BAR = Fraction(5, 100)  # the usual line between luck and evidence
SMALLEST = "0.0001"  # p-value that is written out
_WRITTEN = 30  # tosses; beyond this, the numbers of ways are too long to read
_BARS = 61
_WEIGHTED = (
    "Weighted rows have no significance test. The test treats each row as one toss of a coin, and "
    "a weight is not a number of tosses."
)


def p_digits(analysis: Comparison) -> str | None:
    """Never rounded onto the line that it is judged by. None where it is below the smallest."""
    p = analysis.mcnemar.exact or Fraction()
    if p < Fraction(SMALLEST):
        return None
    return decimal(
        p, next(n for n in count(4) if rounded(p, n) == p or rounded(p, n) not in (_BAR, 1))
    )


def p_text(analysis: Comparison) -> str:
    digits = p_digits(analysis)
    return f"p-value {digits}" if digits else f"p-value below {SMALLEST}"


def _winner(analysis: Comparison) -> Sentence:
    """Empty unless the test supports one."""
    p, right = analysis.mcnemar.measured, analysis.right
    return () if p is None or p >= _BAR else names_of(analysis)[right.second > right.first]


def verdict(analysis: Comparison) -> Sentence:
    return joined([_finding(analysis), scope(analysis)])


def _finding(analysis: Comparison) -> Sentence:
    if analysis.weighted:
        return say("Weighted rows have no significance test, so the difference could be chance.")
    if not analysis.mcnemar.defined:
        return say("The two models are right on the same rows, so there is nothing to test.")
    if winner := _winner(analysis):
        return say(
            "The difference in accuracy is statistically significant ({}): {} is more accurate.",
            p_text(analysis),
            winner,
        )
    return say(
        "The difference in accuracy is not statistically significant ({}). This does not show "
        "that the models are equal.",
        p_text(analysis),
    )


def test_section(analysis: Comparison) -> Section:
    title, right = "Is the difference significant? McNemar's test", analysis.right
    table, scenery = [who_was_right(analysis, right)], [slot("Who was right", 6)].copy
    if analysis.weighted or not analysis.mcnemar.defined:
        lead = _WEIGHTED if analysis.weighted else verdict(analysis)
        return Section("working", PHASE, title, lead, table, scenery)

    first, second = names_of(analysis)
    tosses = int(right.first + right.second)
    lead = say(
        "We use only the rows that just one model got right. There {} {}: {} for {} and {} for "
        "{}. If the models were equally accurate, each of these rows would be like a toss of a "
        "fair coin.",
        *(is_are(tosses), several(tosses, "such row"), right.first, first, right.second, second),
    )
    parts = [
        Section("working", PHASE, "Count the tosses", lead, table, scenery),
        _tails(analysis, tosses),
        _meaning(analysis),
    ]
    if analysis.options.short:
        sums = [block for block in parts[1].blocks if not isinstance(block, Plot)]
        return Section("working", PHASE, title, lead, [*table, sums[-1]])
    return Section("working", PHASE, title, parts=parts)


def _tails(analysis: Comparison, tosses: int) -> Section:
    fewer = int(min(analysis.right.first, analysis.right.second))
    lead: Words = say(
        "If the models were equally accurate, each row where they differ would be a coin toss. "
        "The p-value is the probability that {} split {} to {}, or more unevenly, in either "
        "direction.",
        *(several(tosses, "toss", "tosses"), tosses - fewer, fewer),
    )
    forms: list[Expr] = [symbol("outcomes at least this uneven") / symbol("all outcomes")]
    heads = f"at most {several(fewer, 'head')}" if fewer else "no heads"
    how = f"Count the outcomes with {heads}. Then double that, for tails."
    if 2 * fewer == tosses:
        how = "The split is even, so every outcome is at least this uneven."
    elif tosses <= _WRITTEN:
        forms.append(2 * total(chance.ways(tosses, fewer)) / 2**tosses)
    if tosses <= _WRITTEN:
        forms += analysis.mcnemar.forms
    digits = p_digits(analysis)
    working = Working("p-value", forms, digits or "", "" if digits else f"below {SMALLEST}")
    blocks: list[Block] = [_distribution(analysis, tosses, fewer), Paragraph(how), working]
    slots = [
        slot("What a fair coin does", 7, lambda b: isinstance(b, Plot)),
        slot("The working", 5),
    ]
    return Section(
        "working", PHASE, "Work out the p-value", lead, blocks, slots.copy, works=["mcnemar"]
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
        marks.append(Mark("area", box(middle - 0.4 * width, middle + 0.4 * width, 0, top), tone))
        marks.append(
            Mark(
                "line",
                [(middle, 0), (middle, top)],
                "outline tail" if tone == "tail" else "outline",
            )
        )
    nearest = min(range(len(heads)), key=lambda at: abs(heads[at] - seen))
    place = (nearest + 0.5) * width
    off = "" if heads[0] <= seen <= heads[-1] else ", off the chart"
    side = "end" if place > 0.5 else "start"
    marks.insert(0, Mark("line", [(place, 0), (place, 0.9)], "chance"))
    marks.append(Mark("label", [(place, 0.93)], side, text=f"observed: {seen:,}{off}"))
    ticks = [((at + 0.5) * width, heads[at]) for at in sorted({0, len(heads) // 2, len(heads) - 1})]
    return Plot(
        "tosses",
        "What a fair coin does",
        say("tosses won by {}", names_of(analysis)[1]),
        ticks,
        "probability",
        [(0, "0")],
        marks,
        [("tail", "at least as uneven"), ("bar", "closer to half each")],
        sketch=True,
    )


def _meaning(analysis: Comparison) -> Section:
    if winner := _winner(analysis):
        lead = say(
            "The p-value is below 0.05, so the difference is statistically significant. That is "
            "evidence that {} is more accurate on rows like these.",
            winner,
        )
        caution = "A significant difference can still be too small to matter."
    else:
        lead = say(
            "The p-value is not below 0.05, so the difference is not statistically significant. "
            "Chance alone could give a split like this.",
        )
        caution = (
            "A large p-value does not show that the models are equal. More rows might show a "
            "difference."
        )
    cautions = [
        caution,
        "The test is about accuracy alone. It does not test precision, recall or an F-score.",
        "The p-value is not the probability that the models are equal. The test assumes that the "
        "rows are independent, and were not used to choose either model.",
    ]
    blocks = [Paragraph(text, "remark") for text in cautions]
    return Section(
        "working", PHASE, "What the p-value means", joined([lead, scope(analysis)]), blocks
    )
