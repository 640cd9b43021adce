"""What groups add to a table of values, and to an answer."""

from collections.abc import Iterator
from functools import partial

from tracer.analysis import Grouped, Statistic
from tracer.explain.blocks import Panel
from tracer.explain.groups import in_order, mean_name, mean_section, named_groups, nouns, ranked_by
from tracer.explain.section import panel_of
from tracer.explain.values import Value, Values
from tracer.explain.weakest import is_ranked
from tracer.explain.words import Sentence, Words, capital, door, joined, say
from tracer.explain.working import shown
from tracer.measure.keys import Key
from tracer.phrases import several


def mean_key(key: Key) -> Key:
    return key._replace(scope="mean")


def mean_value(analysis: Grouped, statistic: Statistic) -> Value:
    def explain() -> Panel:
        return panel_of(mean_section(analysis, statistic))

    mean = partial(analysis.mean_of_groups, statistic.key)
    return Value(mean_key(statistic.key), mean_name(analysis, statistic), mean, explain)


def mean_values(analysis: Grouped) -> list[Value]:
    """The mean of the groups for each result, if there are groups."""
    if not analysis.groups:
        return []
    return [mean_value(analysis, each) for each in analysis.statistics.values()]


def on_the_pool(values: Values) -> str:
    """Values that lead beside a mean have "pooled" in their names. Others need this sentence."""
    if any(key == mean_key(key) for key in values.leading):
        return ""
    return "These values are pooled: they are for all the rows together."


def about_the_groups(analysis: Grouped, values: Values) -> Sentence:
    """Their mean and their range, in the value that their table is ordered by."""
    by = ranked_by(analysis)
    how_many = several(len(analysis.groups), *nouns(analysis))
    parts: list[Words] = [on_the_pool(values), say("The rows are in {}.", door(how_many, "groups"))]
    if len(analysis.groups) == 1:
        return joined(parts)
    mean = values[mean_key(by.key)]
    if mean.key not in values.leading:
        parts.append(say("Their {} is {}.", mean.name, door(mean.text, mean.door)))
        if mean.result.guarded:
            parts.append("The star means that part of this mean is a convention.")
    return joined([*parts, *_range(analysis, by)])


def _range(analysis: Grouped, by: Statistic) -> Iterator[Words]:
    results = analysis.of_each_group(by.key)
    ranked = [name for name in in_order(analysis, by) if is_ranked(results[name])]
    unranked = [name for name, result in results.items() if not is_ranked(result)]
    if unranked:
        yield say("We cannot rank {}, where a denominator is 0.", named_groups(analysis, unranked))
    if not ranked:
        return
    worst, best = results[ranked[0]], results[ranked[-1]]
    weakest = [name for name in ranked if results[name].exact == worst.exact]
    where, value = named_groups(analysis, weakest), door(shown(worst), "groups")
    if weakest == ranked:
        yield say("{} is {} in {}.", capital(by.name), value, where)
        return
    bad, good = ("highest", "lowest") if by.metric.better == "lower" else ("lowest", "highest")
    start = "Among the others, the" if unranked else "The"
    yield say("{} {} {} is {}, in {}.", start, bad, by.name, value, where)
    yield f"The {good} is {shown(best)}."
