"""The section on how sure a share is: its Wilson interval, drawn and worked."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from tracer.analysis import Analysis
from tracer.explain.blocks import Block, Paragraph, Tiles, Working
from tracer.explain.ranges import Reach, ranges
from tracer.explain.section import Section, beside, only_in_full
from tracer.explain.words import Sentence, Words, capital, door, joined, more, say, series, styled
from tracer.explain.working import ends_text, quotient, shown
from tracer.measure import chance
from tracer.measure.formula import Expr, number
from tracer.measure.results import Result
from tracer.measure.rounding import decimal, trimmed

Named = tuple[Words, Result]
PHASE = "Confidence intervals"
_ONLY_LUCK = (
    "A confidence interval allows only for the chance in choosing the rows. It assumes that they "
    "were chosen independently. It does not allow for wrong labels, or for a different kind of "
    "data."
)


def level_text(analysis: Analysis) -> str:
    return f"{trimmed(100 * (analysis.options.interval or Fraction()))}%"


def level_fact(analysis: Analysis, answer: Iterable[Block]) -> str:
    """What CI stands for, where an answer has one."""
    shown = any(tile.ends for block in answer if isinstance(block, Tiles) for tile in block.tiles)
    return f"CI is the {level_text(analysis)} confidence interval" if shown else ""


def with_ends(result: Result, key: str = "") -> Sentence:
    """'0.750 (0.301 to 0.954)'."""
    aside = styled(f"({ends_text(result)})", "ends") if result.ends else ""
    return joined([door(shown(result), key) if key else shown(result), aside])


def reach(name: Words, result: Result) -> Reach:
    text = joined([quotient(result), with_ends(result)], " = " if result.defined else ": ")
    value = result.value if result.defined else None
    return Reach(name, text, value, result.ends)


def _why_none(analysis: Analysis) -> str:
    if analysis.weighted:
        return (
            "Weighted rows have no confidence interval. Its width depends on the number of rows "
            "in the sample, and a sum of weights is not a number of rows."
        )
    return (
        "Rates alone have no confidence interval. Its width depends on how many were tested, and "
        "that number was not given."
    )


def intervals_section(
    analysis: Analysis, results: Sequence[Named], worked: Sequence[Named]
) -> Section:
    """Every share among `results` is drawn, and those among `worked` are worked too."""
    title = f"{level_text(analysis)} confidence intervals"
    if not analysis.counts_real_rows:
        return Section("intervals", PHASE, title, _why_none(analysis))
    if not results:
        why = "The input gives no metric, so there is no confidence interval."
        return Section("intervals", PHASE, title, why)
    name, first = next(((name, each) for name, each in results if each.ends), results[0])
    method = (
        f"Intervals made this way contain the true value about {level_text(analysis)} of the time."
    )
    text = "Other rows would give other values: the true {} could be anywhere from {}."
    lead = joined([say(text, name, ends_text(first)), more(method)])
    lines = [reach(*each) for each in results if each[1].is_share]
    head = ["metric", "value (confidence interval)"]
    blocks: list[Block] = []
    if lines:
        blocks.append(ranges("intervals", "The confidence intervals", head, lines))
    blocks.append(Paragraph(joined([*_those_without(results), more(_ONLY_LUCK)]), "quiet"))
    drawn = any(line.ends for line in lines)
    overview = Section(
        "intervals",
        PHASE,
        f"Each metric's {level_text(analysis)} confidence interval",
        lead if drawn else "",
        blocks=blocks,
        scenery=beside(""),
    )
    bounded = [each for each in worked if each[1].ends]
    parts = [
        only_in_full(_worked(analysis, *each, first=at == 0)) for at, each in enumerate(bounded)
    ]
    return Section("intervals", PHASE, title, parts=[overview, *parts])


def _those_without(results: Sequence[Named]) -> Iterator[Words]:
    if any(result.is_share and not result.defined for _, result in results):
        yield "A value whose denominator is 0 has no confidence interval."
    if others := [name for name, result in results if not (result.is_share or result.lacks)]:
        text = (
            "There is no confidence interval for {}. The method needs one count of rows divided "
            "by another."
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
        f"The interval is the centre, plus or minus the margin: {decimal(low)} to {decimal(high)}."
    )
    lead = joined(
        [span, say("The count k is {}, out of n = {}.", top, bottom), normal if first else ""]
    )
    lines = [reach("these rows", result)]
    if first:
        larger = Result(result.exact, (number(100 * top) / number(100 * bottom),), is_share=True)
        lines.append(reach("100 times as many rows", analysis.bounded(larger)))
    caption = "The same fraction of more rows" if first else "The confidence interval"
    bars = ranges("wilson", caption, ["counted on", "value"], lines)
    title = capital(say("{}: the Wilson confidence interval", name))
    blocks: list[Block] = [*sums, bars] if first else [*sums]
    return Section(
        "intervals",
        PHASE,
        title,
        lead,
        blocks=blocks,
        scenery=beside("The working", None if first else bars),
    )
