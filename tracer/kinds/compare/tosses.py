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

PHASE = "Could it be luck?"
_BAR = Fraction(5, 100)  # the usual line between luck and evidence
SMALLEST = "0.0001"  # p-value that is written out
_WRITTEN = 30  # tosses; beyond this, the numbers of ways are too long to read
_BARS = 61
_WEIGHTED = (
    "Weighted rows get no test. It treats each row as one toss of a coin, and a weight is not a "
    "number of tosses."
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
    return f"p = {digits}" if digits else f"p < {SMALLEST}"


def _winner(analysis: Comparison) -> Sentence:
    """Empty unless the test supports one."""
    p, right = analysis.mcnemar.measured, analysis.right
    return () if p is None or p >= _BAR else names_of(analysis)[right.second > right.first]


def verdict(analysis: Comparison) -> Sentence:
    return joined([_finding(analysis), scope(analysis)])


def _finding(analysis: Comparison) -> Sentence:
    if analysis.weighted:
        return say("Weighted rows get no test, so luck is not ruled out.")
    if not analysis.mcnemar.defined:
        return say("No row was got right by just one model, so there is nothing to test.")
    if winner := _winner(analysis):
        return say(
            "Luck alone would rarely give this gap in accuracy ({}): {} is the more accurate.",
            p_text(analysis),
            winner,
        )
    return say(
        "These rows do not show that either is the more accurate ({}), nor that they are equal.",
        p_text(analysis),
    )


def test_section(analysis: Comparison) -> Section:
    title, right = "Could it be luck? McNemar's test", analysis.right
    table, scenery = [who_was_right(analysis, right)], [slot("Who was right", 6)].copy
    if analysis.weighted or not analysis.mcnemar.defined:
        lead = _WEIGHTED if analysis.weighted else verdict(analysis)
        return Section("working", PHASE, title, lead, table, scenery)
    first, second = names_of(analysis)
    tosses = int(right.first + right.second)
    lead = say(
        "Only a row that just one model got right can favour either. There {} {}: {} for {} and "
        "{} for {}. If the two were equally accurate, each would be the toss of a fair coin.",
        *(is_are(tosses), several(tosses, "such row"), right.first, first, right.second, second),
    )
    parts = [
        Section("working", PHASE, "Count the tosses", lead, table, scenery),
        _tails(analysis, tosses),
        _meaning(analysis),
    ]
    return Section("working", PHASE, title, parts=parts)


def _tails(analysis: Comparison, tosses: int) -> Section:
    fewer = int(min(analysis.right.first, analysis.right.second))
    lead: Words = say(
        "How often does a fair coin, in {}, split {} to {} or more unevenly, either way round?",
        *(several(tosses, "toss", "tosses"), tosses - fewer, fewer),
    )
    forms: list[Expr] = [symbol("ways to split so unevenly") / symbol("ways in all")]
    heads = f"at most {several(fewer, 'head')}" if fewer else "no heads"
    how = f"Count the ways to toss {heads}, and double that for tails."
    if 2 * fewer == tosses:
        how = "An even split is as even as can be, so every way counts."
    elif tosses <= _WRITTEN:
        forms.append(2 * total(chance.ways(tosses, fewer)) / 2**tosses)
    if tosses <= _WRITTEN:
        forms += analysis.mcnemar.forms
    digits = p_digits(analysis)
    working = Working("p", forms, digits or "", "" if digits else f"below {SMALLEST}")
    blocks: list[Block] = [_distribution(analysis, tosses, fewer), Paragraph(how), working]
    slots = [
        slot("What a fair coin does", 7, lambda b: isinstance(b, Plot)),
        slot("The working", 5),
    ]
    return Section("working", PHASE, "Toss the coin", lead, blocks, slots.copy)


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
    marks.append(Mark("label", [(place, 0.93)], side, text=f"seen: {seen:,}{off}"))
    ticks = [((at + 0.5) * width, heads[at]) for at in sorted({0, len(heads) // 2, len(heads) - 1})]
    return Plot(
        "tosses",
        "What a fair coin does",
        say("tosses won by {}", names_of(analysis)[1]),
        ticks,
        "chance",
        [(0, "0")],
        marks,
        [("tail", "at least as uneven"), ("bar", "more even")],
        sketch=True,
    )


def _meaning(analysis: Comparison) -> Section:
    if winner := _winner(analysis):
        lead = say(
            "With {}, below the usual bar of 0.05, a fair coin rarely splits so unevenly. That is "
            "evidence that {} is the more accurate on rows like these.",
            *(p_text(analysis), winner),
        )
        caution = "It does not say that the gain is large, or worth having."
    else:
        lead = say(
            "With {}, which is not below the usual bar of 0.05, a fair coin could well split this "
            "unevenly. These rows do not show that either model is the more accurate.",
            p_text(analysis),
        )
        caution = (
            "A large p does not show that the models are equal. More rows might tell them apart."
        )
    cautions = [
        caution,
        "The test is about accuracy alone. It does not test precision, recall or an F-score.",
        "The p-value is not the chance that the models are equal. It takes the rows to be "
        "independent, and not to have been used to choose either model.",
    ]
    blocks = [Paragraph(text, "remark") for text in cautions]
    return Section(
        "working", PHASE, "What it does and does not mean", joined([lead, scope(analysis)]), blocks
    )
