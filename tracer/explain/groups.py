"""The section on groups: each by itself, the weakest first, and their mean against the pool."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from tracer.analysis import Model, Statistic
from tracer.explain.blocks import Block, Fold, Grid, Panel, Ranges
from tracer.explain.intervals import reach, with_ends
from tracer.explain.section import Section
from tracer.explain.words import Sentence, Words, capital, joined, say, series, styled
from tracer.explain.working import quotient, shown, starred, working
from tracer.measure.averages import FEW, mean
from tracer.measure.results import Result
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

    def strength(name: str) -> tuple[bool, Fraction | int]:
        result = results[name]
        if result.guarded or result.exact is None:
            return True, 0
        return False, -result.exact if by.metric.better == "lower" else result.exact

    return sorted(results, key=strength)


def groups_section(analysis: Model) -> Section:
    pooled = [_pooled(analysis, each) for each in analysis.leading if len(analysis.groups) > 1]
    return Section("groups", PHASE, "Group by group", parts=[_each_group(analysis), *pooled])


def _table(analysis: Model, names: Sequence[str]) -> Grid:
    def line(label: Words, group: Model) -> list[Words]:
        values = (with_ends(group.statistics[each.key].result) for each in analysis.leading)
        return [label, group.size or 0, *group.tabled.values(), *values]

    lines = [line(styled(name, "name"), analysis.groups[name]) for name in names]
    lines.append(line(styled("all rows", "strong"), analysis))
    head = ["group", "rows", *analysis.tabled, *(each.name for each in analysis.leading)]
    return Grid("Each group", head, lines, "l" + "r" * len(head))


def _each_group(analysis: Model) -> Section:
    by = _ranked_by(analysis.leading)
    order = _weakest_first(analysis, by)
    listed = order if len(order) <= FEW else order[:10]
    blocks: list[Block] = [_table(analysis, listed)]
    if len(listed) < len(order):
        every = _table(analysis, order)
        blocks.append(Fold(f"All {len(order):,} groups", [every], in_text=False))
    blocks += starred(r for each in analysis.leading for r in _results(analysis, each).values())
    first = "lowest" if by.metric.better == "neither" else "weakest"
    unmeasured = [name for name, result in _results(analysis, by).items() if result.guarded]
    guarded = "{} meets an empty denominator in {}. A guarded value is not ranked, and comes last."
    lead: list[Words] = [
        f"The rows fall in {several(len(order), 'group')}, here from the {first} by {by.name}.",
        f"The first {len(listed)} are listed." if len(listed) < len(order) else "",
        say(guarded, capital(by.name), _names(unmeasured)) if unmeasured else "",
        "A small group can stand out by luck alone, and the counts do not say why groups differ.",
    ]
    return Section("groups", PHASE, "Each group", joined(lead), blocks)


def _names(names: Sequence[str]) -> Sentence:
    return say(
        "{} {}",
        "group" if len(names) == 1 else "groups",
        series([styled(n, "name") for n in names]),
    )


def _pooled(analysis: Model, statistic: Statistic) -> Section:
    average, pooled = analysis.mean_of_groups(statistic.key), statistic.result
    skip = next((at for at, form in enumerate(pooled.forms) if not form.free), 0)
    blocks: list[Block] = [
        working("pooled", pooled, "its denominator is 0", skip),
        working("mean of the groups", average, "no group has a value"),
    ]

    def scenery() -> list[Panel]:
        if statistic.metric.span != (0, 1) or len(analysis.groups) > FEW:
            return []
        results = _results(analysis, statistic)
        lines = [reach(styled(n, "name"), results[n]) for n in _weakest_first(analysis, statistic)]
        bars = Ranges(
            capital(say("{} in each group", statistic.name)), ["group", statistic.name], lines
        )
        return [Panel("", [bars], 12)]

    title = capital(say("{}: pooled, or the mean of the groups", statistic.name))
    return Section("groups", PHASE, title, joined(_why(analysis, statistic)), blocks, scenery)


def _why(analysis: Model, statistic: Statistic) -> Iterator[Words]:
    parts = _results(analysis, statistic)
    average = analysis.mean_of_groups(statistic.key)
    if statistic.result.is_amount:
        yield "The pooled value is the groups' sum, and so their mean times their number."
    elif statistic.result.measured is None or average.exact is None:
        yield "A denominator is empty, so there are not two measured values to compare."
    elif average.exact == statistic.result.exact:
        yield "Here the two agree."
    else:
        yield _votes(statistic, {name: part for name, part in parts.items() if part.defined})
    if guarded := [name for name, part in parts.items() if not part.defined]:
        stand_in = parts[guarded[0]]
        measured = mean([part for part in parts.values() if part.defined])
        if stand_in.exact is None:
            yield say("With no finite value, the mean leaves out {}.", _names(guarded))
        else:
            text = "With nothing to measure, {} entered the mean as {}."
            yield say(text, _names(guarded), shown(stand_in))
            yield f"The mean of the others is {shown(measured)}." if measured.defined else ""


def _votes(statistic: Statistic, parts: Mapping[str, Result]) -> Words:
    """One division of added counts is a mean of the groups, weighted by their denominators."""
    if not (statistic.divides_once and parts and all(map(quotient, parts.values()))):
        return (
            "The mean gives each group one vote. Pooling adds the counts first, and works the "
            "metric once."
        )
    sizes = {name: part.terms[1] for name, part in parts.items()}
    small, large = min(sizes, key=sizes.__getitem__), max(sizes, key=sizes.__getitem__)
    if sizes[small] == sizes[large]:
        return "A group whose denominator is 0 adds nothing to the pooled value."
    return say(
        "The mean gives each group one vote. Pooling gives it as many as its denominator: {} for "
        "{}, but {} for {}.",
        *(sizes[large], _names([large]), sizes[small], _names([small])),
    )
