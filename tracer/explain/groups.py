"""The section on groups: each by itself, the weakest first, and their mean against the pool."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from tracer.analysis import Grouped, Model, Statistic
from tracer.explain.blocks import Block, Fold, Grid, Panel, Plot, Working
from tracer.explain.intervals import reach, with_ends
from tracer.explain.ranges import Reach, ranges
from tracer.explain.section import Section, beside
from tracer.explain.weakest import first_and_all, is_ranked, weakest_first
from tracer.explain.words import Sentence, Words, capital, joined, more, say, series, styled
from tracer.explain.working import quotient, shown, starred, working
from tracer.measure.averages import FEW, mean
from tracer.measure.registry import F1
from tracer.measure.results import Result
from tracer.measure.rounding import decimal
from tracer.phrases import several

PHASE = "By group"
_ON_STAGE = 8  # groups that a step draws


def groups_section(analysis: Grouped) -> Section:
    means = [mean_section(analysis, each) for each in analysis.leading]
    return group_by_group([each_group(analysis), *means])


def group_by_group(parts: Sequence[Section]) -> Section:
    return Section("groups", PHASE, "Group by group", parts=parts)


def nouns(analysis: Grouped) -> tuple[str, str]:
    return ("query", "queries") if analysis.are_queries else ("group", "groups")


def named_groups(analysis: Grouped, names: Sequence[str]) -> Sentence:
    one, many = nouns(analysis)
    return say(
        "{} {}", one if len(names) == 1 else many, series([styled(n, "name") for n in names])
    )


# Each group


def ranked_by(analysis: Grouped) -> Statistic:
    """The value that puts the groups in order: an F1, or else the first that is shown."""
    f1s = (each for each in analysis.leading if each.metric.key == F1.key)
    return next(f1s, analysis.leading[0])


def in_order(analysis: Grouped, by: Statistic) -> list[str]:
    results = analysis.of_each_group(by.key)
    return weakest_first(results, lambda name: analysis.groups[name].size or 0, by.metric.better)


def weakest_has(by: Statistic) -> str:
    return f"the {'highest' if by.metric.better == 'lower' else 'lowest'} {by.name}"


def _table(analysis: Grouped, names: Sequence[str]) -> Grid:
    keys = [each.key for each in analysis.leading]
    counted = ["rows", *analysis.groups[names[0]].tabled]

    def line(label: Words, group: Model) -> list[Words]:
        values = (with_ends(group.statistics[key].result) for key in keys)
        return [label, *values, group.size or 0, *group.tabled.values()]

    def foot(label: str, values: Sequence[str]) -> list[Words]:
        return [styled(label, "strong"), *values, *("" for _ in counted)]

    lines = [line(styled(name, "name"), analysis.groups[name]) for name in names]
    lines.append(foot("mean", [shown(analysis.mean_of_groups(key)) for key in keys]))
    spreads = ["" if s is None else decimal(s) for s in map(analysis.spread_of_groups, keys)]
    if any(spreads):
        lines.append(foot("standard deviation", spreads))
    if isinstance(analysis, Model):
        lines.append(line(styled("all rows (pooled)", "strong"), analysis))
    one, _ = nouns(analysis)
    head = [one, *(each.name for each in analysis.leading), *counted]
    return Grid(f"Each {one}", head, lines, cards=True, wide=True)


def groups_table(analysis: Grouped) -> list[Block]:
    """The groups from the weakest on, with their mean and their pool."""
    by, (_, many) = ranked_by(analysis), nouns(analysis)
    table = first_and_all(in_order(analysis, by), partial(_table, analysis), many, weakest_has(by))
    every = (r for each in analysis.leading for r in analysis.of_each_group(each.key).values())
    return [*table, *starred(every)]


def _on_their_order(analysis: Grouped, by: Statistic) -> Iterator[Words]:
    one, _ = nouns(analysis)
    unranked = [name for name, r in analysis.of_each_group(by.key).items() if not is_ranked(r)]
    if len(unranked) < len(analysis.groups):
        yield f"The {one} with {weakest_has(by)} comes first."
    if unranked:
        text = "{} has a denominator of 0 in {}. Such a {} cannot be ranked, and comes last."
        yield say(text, capital(by.name), named_groups(analysis, unranked), one)
    if not analysis.are_queries:
        chance = "A small group can differ by chance alone."
        yield more(chance, "The counts do not say why groups differ.")


def each_group(analysis: Grouped) -> Section:
    by, (one, many) = ranked_by(analysis), nouns(analysis)
    lead: list[Words] = [f"The rows are in {several(len(analysis.groups), one, many)}."]
    if len(analysis.groups) > 1:
        lead += _on_their_order(analysis, by)
    blocks = groups_table(analysis)
    return Section(
        "groups", PHASE, f"Each {one}", joined(lead), blocks=blocks, works=["groups"], early=True
    )


# Their mean, against the pool


def mean_name(analysis: Grouped, statistic: Statistic) -> str:
    is_map = analysis.are_queries and statistic.key.metric == "average_precision"
    return "MAP" if is_map else f"mean {statistic.name}"


def mean_section(analysis: Grouped, statistic: Statistic) -> Section:
    """Queries are judged by their mean, so it leads. For other groups the pool leads."""
    pooled = [_pooled_working(statistic)] if isinstance(analysis, Model) else []
    blocks: list[Block]
    if analysis.are_queries:
        title = mean_name(analysis, statistic)
        blocks = [_mean_working(title, analysis, statistic), *pooled]
    else:
        title = f"{statistic.name}: pooled, or the mean of the groups"
        blocks = [*pooled, _mean_working("mean of the groups", analysis, statistic)]

    # A document draws the groups only where it has intervals to show.
    if any(result.ends for result in analysis.of_each_group(statistic.key).values()):
        blocks += _every_bar(analysis, statistic)
    lead = joined([*_how_they_differ(analysis, statistic), *_on_undefined(analysis, statistic)])
    works = [statistic.key._replace(scope="mean").door]

    def scenery() -> list[Panel]:
        is_drawn = any(isinstance(block, Plot) for block in blocks)
        return beside("The working", None if is_drawn else _weakest_bars(analysis, statistic))

    return Section(
        "groups", "Mean", capital(title), lead, blocks=blocks, scenery=scenery, works=works
    )


def _pooled_working(statistic: Statistic) -> Working:
    """Its numbers, without the symbols. An area's sum is too long to repeat."""
    pooled = statistic.result
    if statistic.is_of_ranks:
        return working("pooled", replace(pooled, forms=()))
    skip = next((at for at, form in enumerate(pooled.forms) if not form.free), 0)
    return working("pooled", pooled, "its denominator is 0", skip)


def _mean_working(name: str, analysis: Grouped, statistic: Statistic) -> Working:
    one, _ = nouns(analysis)
    line = working(name, analysis.mean_of_groups(statistic.key), f"no {one} has a value")
    spread = analysis.spread_of_groups(statistic.key)
    return line if spread is None else replace(line, note=f"standard deviation {decimal(spread)}")


def _reaches(analysis: Grouped, statistic: Statistic) -> list[Reach]:
    """None, unless the scale from 0 to 1 holds the value."""
    results = analysis.of_each_group(statistic.key)
    if statistic.is_of_ranks:
        every = (statistic.result, *results.values())
        fits = all(0 <= each.value <= 1 for each in every if each.defined)
    else:
        fits = statistic.metric.span == (0, 1)
    if not fits:
        return []
    return [reach(styled(name, "name"), results[name]) for name in in_order(analysis, statistic)]


def _bars(analysis: Grouped, statistic: Statistic, lines: Sequence[Reach], which: str) -> Plot:
    one, _ = nouns(analysis)
    title = capital(say("{} in {}", statistic.name, which))
    return ranges("groups", title, [one, statistic.name], lines)


def _weakest_bars(analysis: Grouped, statistic: Statistic) -> Plot | None:
    """The first few groups, and under them the mean and the pool of all the groups."""
    lines, (one, many) = _reaches(analysis, statistic), nouns(analysis)
    if not lines:
        return None
    first = lines[:_ON_STAGE]
    which = f"each {one}" if first == lines else f"the first {_ON_STAGE} of {len(lines):,} {many}"
    average = analysis.mean_of_groups(statistic.key)
    value = average.value if average.defined else None
    feet = [Reach(f"mean of the {many}", shown(average), value)]
    if isinstance(analysis, Model):
        feet.append(reach("all rows (pooled)", statistic.result))
    return _bars(analysis, statistic, [*first, *feet], which)


def _every_bar(analysis: Grouped, statistic: Statistic) -> list[Block]:
    """Many groups are folded, and drawn a few at a time so that paper can break between them."""
    lines, (one, many) = _reaches(analysis, statistic), nouns(analysis)
    if len(lines) <= FEW:
        return [_bars(analysis, statistic, lines, f"each {one}")] if lines else []
    parts = ((at, lines[at : at + FEW]) for at in range(0, len(lines), FEW))
    plots = (
        _bars(analysis, statistic, part, f"{many} {at + 1:,} to {at + len(part):,}")
        for at, part in parts
    )
    return [Fold(capital(say("{} in each {}", statistic.name, one)), plots, in_text=False)]


def _how_they_differ(analysis: Grouped, statistic: Statistic) -> Iterator[Words]:
    average, (one, many) = analysis.mean_of_groups(statistic.key), nouns(analysis)
    if mean_name(analysis, statistic) == "MAP":
        yield "MAP stands for mean average precision."
    if statistic.is_of_ranks:
        yield f"Take the mean of the {many}' own values, so that each {one} counts equally."
        if isinstance(analysis, Model) and not statistic.key.top:
            yield f"Pooling ranks the rows of all the {many} together, as one list."
    elif statistic.result.is_amount:
        yield "The pooled value is the sum of the groups' values."
    elif statistic.result.measured is None or average.exact is None:
        yield "A denominator is 0, so we cannot compare the pooled value with the mean."
    elif average.exact == statistic.result.exact:
        yield "Here the pooled value equals the mean of the groups."
    else:
        yield _votes(analysis, statistic)


def _votes(analysis: Grouped, statistic: Statistic) -> Words:
    """One division of added counts is a mean of the groups, weighted by their denominators."""
    parts = _defined(analysis.of_each_group(statistic.key))
    if not (statistic.divides_once and parts and all(map(quotient, parts.values()))):
        return (
            "In the mean, each group counts equally. Pooling adds up the counts of all the "
            "groups, and then divides once."
        )
    sizes = {name: part.terms[1] for name, part in parts.items()}
    small, large = min(sizes, key=sizes.__getitem__), max(sizes, key=sizes.__getitem__)
    if sizes[small] == sizes[large]:
        return "A group whose denominator is 0 adds nothing to the pooled value."
    most, least = (say("{} for {}", sizes[n], named_groups(analysis, [n])) for n in (large, small))
    return say(
        "In the mean, each group counts equally. In the pooled value, each counts as much as its "
        "denominator: {}, but {}.",
        most,
        least,
    )


def _defined(parts: Mapping[str, Result]) -> dict[str, Result]:
    return {name: part for name, part in parts.items() if part.defined}


def _on_undefined(analysis: Grouped, statistic: Statistic) -> Iterator[Words]:
    parts = analysis.of_each_group(statistic.key)
    undefined = [name for name, part in parts.items() if not part.defined]
    if not undefined:
        return
    stand_in, names = parts[undefined[0]], named_groups(analysis, undefined)
    cause = analysis.why_undefined(statistic.key)
    if stand_in.exact is None:
        yield say("The mean leaves out {}, where {}.", names, cause)
        return
    yield say("{} in {}, so the mean uses {} there.", capital(cause), names, shown(stand_in))
    others = mean([*_defined(parts).values()])
    if others.defined:
        yield f"The mean of the others is {shown(others)}."
