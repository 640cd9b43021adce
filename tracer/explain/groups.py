"""The section on groups: each by itself, the weakest first, and their mean against the pool."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tracer.analysis import Model, Statistic
from tracer.explain.blocks import Block, Fold, Grid, Panel, Paragraph, Ranges, Working
from tracer.explain.intervals import reach, with_ends
from tracer.explain.section import Section
from tracer.explain.words import Sentence, Words, capital, joined, more, say, series, styled
from tracer.explain.working import quotient, shown, starred, working
from tracer.measure.averages import FEW, mean
from tracer.measure.results import Result
from tracer.measure.rounding import decimal
from tracer.phrases import several

PHASE = "By group"


def _ranked_by(statistics: Sequence[Statistic]) -> Statistic:
    return next(
        (statistic for statistic in statistics if statistic.metric.key == "f1"), statistics[0]
    )


def _results(analysis: Model, statistic: Statistic) -> dict[str, Result]:
    return {name: each.statistics[statistic.key].result for name, each in analysis.groups.items()}


def _weakest_first(analysis: Model, by: Statistic) -> list[str]:
    """A convention is no sign of weakness, so a guarded group goes last."""
    results = _results(analysis, by)

    def strength(name: str) -> tuple[bool, Fraction | float]:
        result = results[name]
        value = math.inf if result.infinite else None if result.guarded else result.exact
        if value is None:
            return True, 0
        return False, -value if by.metric.better == "lower" else value

    return sorted(results, key=strength)


def groups_section(analysis: Model) -> Section:
    pooled = [_pooled(analysis, each) for each in analysis.leading if len(analysis.groups) > 1]
    return Section("groups", PHASE, "Group by group", parts=[_each_group(analysis), *pooled])


def _table(analysis: Model, names: Sequence[str]) -> Grid:
    def line(label: Words, group: Model) -> list[Words]:
        values = (with_ends(group.statistics[each.key].result) for each in analysis.leading)
        return [label, *values, group.size or 0, *group.tabled.values()]

    lines = [line(styled(name, "name"), analysis.groups[name]) for name in names]
    lines.append(line(styled("all rows", "strong"), analysis))
    head = ["group", *(each.name for each in analysis.leading), "rows", *analysis.tabled]
    return Grid("Each group", head, lines, "l" + "r" * len(head), cards=True, wide=True)


def _each_group(analysis: Model) -> Section:
    by = _ranked_by(analysis.leading)
    order = _weakest_first(analysis, by)
    listed = order if len(order) <= FEW else order[:10]
    blocks: list[Block] = [_table(analysis, listed)]
    if len(listed) < len(order):
        blocks.append(Paragraph(f"These are the first {len(listed)}.", "quiet"))
        blocks = [Fold(f"All {len(order):,} groups", [_table(analysis, order)], False, blocks)]
    blocks += starred(r for each in analysis.leading for r in _results(analysis, each).values())
    first = "highest" if by.metric.better == "lower" else "lowest"
    unmeasured = [
        name
        for name, result in _results(analysis, by).items()
        if result.guarded and not result.infinite
    ]
    guarded = "{} has a denominator of 0 in {}. Such a group cannot be ranked, and comes last."
    lead: list[Words] = [
        f"The rows are in {several(len(order), 'group')}. The one with the {first} {by.name} "
        "comes first.",
        say(guarded, capital(by.name), _names(unmeasured)) if unmeasured else "",
        more("A small group can differ by chance alone. The counts do not say why groups differ."),
    ]
    return Section("groups", PHASE, "Each group", joined(lead), blocks)


def _names(names: Sequence[str]) -> Sentence:
    return say(
        "{} {}",
        "group" if len(names) == 1 else "groups",
        series([styled(n, "name") for n in names]),
    )


def mean_working(name: Words, average: Result, spread: float | None) -> Working:
    line = working(name, average, "no group has a value")
    return line if spread is None else replace(line, note=f"standard deviation {decimal(spread)}")


def _pooled(analysis: Model, statistic: Statistic) -> Section:
    average, pooled = analysis.mean_of_groups(statistic.key), statistic.result
    skip = next((at for at, form in enumerate(pooled.forms) if not form.free), 0)
    blocks: list[Block] = [
        working("pooled", pooled, "its denominator is 0", skip),
        mean_working("mean of the groups", average, analysis.spread_of_groups(statistic.key)),
    ]

    results, bars = _results(analysis, statistic), list[Block]()
    if statistic.metric.span == (0, 1):
        lines = [reach(styled(n, "name"), results[n]) for n in _weakest_first(analysis, statistic)]
        caption = capital(say("{} in each group", statistic.name))
        bars = [Ranges(caption, ["group", statistic.name], lines)]
        bars = [Fold(caption, bars, in_text=False)] if len(lines) > FEW else bars
    # A document draws the groups only where it has intervals to show.
    bounded = any(result.ends for result in results.values())
    blocks += bars if bounded else []
    scenery = [] if bounded or len(results) > FEW else [Panel("", bars, 12)]
    title = capital(say("{}: pooled, or the mean of the groups", statistic.name))
    return Section("groups", PHASE, title, joined(_why(analysis, statistic)), blocks, scenery)


def _why(analysis: Model, statistic: Statistic) -> Iterator[Words]:
    parts = _results(analysis, statistic)
    average = analysis.mean_of_groups(statistic.key)
    if statistic.result.is_amount:
        yield "The pooled value is the sum of the groups' values."
    elif statistic.result.measured is None or average.exact is None:
        yield "A denominator is 0, so we cannot compare the pooled value with the mean."
    elif average.exact == statistic.result.exact:
        yield "Here the pooled value equals the mean of the groups."
    else:
        yield _votes(statistic, {name: part for name, part in parts.items() if part.defined})
    if guarded := [name for name, part in parts.items() if not part.defined]:
        stand_in = parts[guarded[0]]
        measured = mean([part for part in parts.values() if part.defined])
        if stand_in.exact is None:
            yield say("The mean leaves out {}, where there is no finite value.", _names(guarded))
        else:
            text = "The denominator is 0 in {}, so the mean uses {} there."
            yield say(text, _names(guarded), shown(stand_in))
            yield f"The mean of the others is {shown(measured)}." if measured.defined else ""


def _votes(statistic: Statistic, parts: Mapping[str, Result]) -> Words:
    """One division of added counts is a mean of the groups, weighted by their denominators."""
    if not (statistic.divides_once and parts and all(map(quotient, parts.values()))):
        return (
            "In the mean, each group counts equally. Pooling adds up the counts of all the "
            "groups, and then divides once."
        )
    sizes = {name: part.terms[1] for name, part in parts.items()}
    small, large = min(sizes, key=sizes.__getitem__), max(sizes, key=sizes.__getitem__)
    if sizes[small] == sizes[large]:
        return "A group whose denominator is 0 adds nothing to the pooled value."
    return say(
        "In the mean, each group counts equally. In the pooled value, each counts as much as its "
        "denominator: {} for {}, but {} for {}.",
        *(sizes[large], _names([large]), sizes[small], _names([small])),
    )
