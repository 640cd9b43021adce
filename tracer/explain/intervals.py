"""The section on how sure a share is: its Wilson interval, drawn and worked."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tracer.analysis import Analysis
from tracer.explain.blocks import Block, Panel, Paragraph, Ranges, Reach, Working
from tracer.explain.section import Section
from tracer.explain.words import Sentence, Words, capital, joined, say, series, styled
from tracer.explain.working import quotient, shown
from tracer.measure import chance
from tracer.measure.formula import Expr, number
from tracer.measure.results import Result
from tracer.measure.rounding import decimal, trimmed

Named = tuple[Words, Result]
PHASE = "How sure"
_ONLY_LUCK = (
    "An interval covers only the luck of the sample, and takes the rows to be drawn independently. "
    "It says nothing of wrong labels, or of data unlike this."
)


def level_text(analysis: Analysis) -> str:
    return f"{trimmed(100 * (analysis.options.interval or Fraction()))}%"


def with_ends(result: Result) -> Sentence:
    """'0.750 (0.301 to 0.954)'."""
    ends = result.ends
    aside = styled(f"({' to '.join(map(decimal, ends))})", "ends") if ends else ""
    return joined([shown(result), aside])


def reach(name: Words, result: Result) -> Reach:
    text = joined([quotient(result), with_ends(result)], " = " if result.defined else ": ")
    value = result.value if result.defined else None
    return Reach(name, text, value, result.ends)


def _why_none(analysis: Analysis) -> str:
    if analysis.weighted:
        return (
            "Weighted rows have no interval. Its width comes from the number of rows that were "
            "drawn, and a sum of weights is not such a number."
        )
    return (
        "Rates alone have no interval. Its width comes from the number that were really tested, "
        "and no population was given."
    )


def intervals_section(
    analysis: Analysis, results: Sequence[Named], worked: Sequence[Named]
) -> Section:
    """Every share among `results` is drawn, and those among `worked` are worked too."""
    title = "How sure is each number?"
    if not analysis.counts_real_rows:
        return Section("intervals", PHASE, title, _why_none(analysis))
    lead = (
        "Other rows from the same source would give other values. Each bar holds the true shares "
        f"that could well have given these counts: such bars catch the truth about "
        f"{level_text(analysis)} of the time."
    )
    lines = [reach(*each) for each in results if each[1].is_share]
    head = ["metric", f"value ({level_text(analysis)} interval)"]
    blocks: list[Block] = [Ranges("The intervals", head, lines)] if lines else []
    blocks.append(Paragraph(joined([*_those_without(results), _ONLY_LUCK]), "quiet"))
    drawn = any(line.ends for line in lines)
    overview = Section("intervals", PHASE, "The intervals", lead if drawn else "", blocks)
    bounded = [] if analysis.options.brief else [each for each in worked if each[1].ends]
    parts = [_worked(analysis, *each, first=not at) for at, each in enumerate(bounded)]
    return Section("intervals", PHASE, title, parts=[overview, *parts])


def _those_without(results: Sequence[Named]) -> Iterator[Words]:
    if any(result.is_share and not result.defined for _, result in results):
        yield "A guarded value has no interval, since nothing was measured."
    if others := [name for name, result in results if not (result.is_share or result.lacks)]:
        text = (
            "There is none for {}. The method needs a share, in which each row counts once at "
            "most; an F-score counts a TP more than once, and a mean mixes several shares."
        )
        yield say(text, series(others))


def _worked(analysis: Analysis, name: Words, result: Result, first: bool) -> Section:
    level = analysis.options.interval or Fraction()
    top, bottom = result.terms
    z = chance.z_of(level)
    shown_z = Expr(text=trimmed(z, 3), value=z)
    values: dict[str, Expr | Fraction] = {"k": top, "n": bottom, "z": shown_z}
    sums = [
        Working(part, [formula, filled] if first else [filled], decimal(filled.evaluate()))
        for part, formula in (("centre", chance.CENTRE), ("margin", chance.MARGIN))
        for filled in [formula.substituted(values)]
    ]
    low, high = chance.wilson(top, bottom, level)
    normal = f"For {level_text(analysis)}, the normal curve gives z = {trimmed(z, 3)}."
    span = (
        f"The interval reaches one margin each way from the centre: {decimal(low)} to "
        f"{decimal(high)}."
    )
    lead = joined([say("Here k is {} and n is {}.", top, bottom), normal if first else "", span])
    lines = [reach("these rows", result)]
    if first:
        larger = Result(result.exact, (number(100 * top) / number(100 * bottom),), is_share=True)
        lines.append(reach("100 times as many", analysis.bounded(larger)))
    bars = Ranges("The same share of more rows", ["counted on", "value"], lines)
    title = capital(say("{}: the Wilson interval", name))
    blocks: list[Block] = [*sums, bars] if first else [*sums]
    return Section(
        "intervals", PHASE, title, lead, blocks, lambda: [] if first else [Panel("", [bars], 12)]
    )
