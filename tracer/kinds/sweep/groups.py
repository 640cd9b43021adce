"""Ranked rows in groups: their table, their means, and what is pooled."""

from collections.abc import Iterator
from dataclasses import replace

from tracer.analysis import Statistic
from tracer.explain.blocks import Block, Grid, Paragraph, Working
from tracer.explain.group_values import mean_key
from tracer.explain.groups import each_group, mean_name, mean_section, named_groups, nouns
from tracer.explain.section import Section
from tracer.explain.words import Sentence, Words, capital, count_text, is_are, joined, say
from tracer.explain.working import pressed, starred
from tracer.kinds.sweep.analysis import Ranked, Sweep
from tracer.kinds.sweep.top import Tie, Top
from tracer.measure.beyond_cells import LIFT
from tracer.measure.formula import symbol
from tracer.measure.registry import PRECISION
from tracer.phrases import several


def pooled_title(title: Words) -> Sentence:
    return say("{} (pooled)", title)


def as_pooled(section: Section) -> Section:
    """A section on all the rows together. It says so in its steps, and in its short form."""
    steps = section.steps
    return replace(
        section,
        title=pooled_title(section.title),
        steps=steps and (replace(step, title=pooled_title(step.title)) for step in steps),
        parts=[*map(as_pooled, section.parts)],
        short=lambda _: map(as_pooled, section.short(section)),
    )


def table_section(analysis: Ranked) -> Section:
    section = each_group(analysis)
    notes = (
        joined([_rows_flagged(analysis, asked), _short(analysis, asked), _tied(analysis, asked)])
        for asked in analysis.options.top
    )
    return replace(section, blocks=[*section.blocks, *(Paragraph(note) for note in notes if note)])


def mean_of(analysis: Ranked, statistic: Statistic) -> Section:
    section, asked = mean_section(analysis, statistic), statistic.key.top
    if not asked:
        return section
    lead, ties = [section.lead, _rows_flagged(analysis, asked)], []
    if statistic.key.metric == PRECISION.key:
        lead.append(_short(analysis, asked))
        ties = _first_tie(analysis, asked)
    elif statistic.key.metric == LIFT.key and _short(analysis, asked):
        lead.append(f"Where there are fewer than {asked} rows, lift uses all the rows.")
    return replace(section, lead=joined(lead), blocks=[*section.blocks, *ties])


def means_table(analysis: Sweep) -> list[Block]:
    """Each mean beside its pooled value."""
    _, many = nouns(analysis)
    lines: list[list[Words]] = []
    results = []
    for each in analysis.leading:
        mean = analysis.mean_of_groups(each.key)
        name = f"{each.name} (its mean is MAP)" if mean_name(analysis, each) == "MAP" else each.name
        values = pressed(mean, mean_key(each.key).door), pressed(each.result, each.key.door)
        lines.append([name, *values])
        results += [mean, each.result]
    head = ["metric", f"mean of the {many}", "pooled"]
    flagged = [Paragraph(_rows_flagged(analysis, asked)) for asked in analysis.options.top]
    return [
        Grid("The means and the pooled values", head, lines),
        *flagged,
        *starred(results),
    ]


# The top rows of each group


def _tops(analysis: Ranked, asked: str) -> dict[str, Top]:
    at = analysis.options.top.index(asked)
    return {name: group.tops[at] for name, group in analysis.groups.items()}


def _rows_flagged(analysis: Ranked, asked: str) -> str:
    """A mean and a pooled value have one name, but rest on different rows."""
    if not isinstance(analysis, Sweep):
        return ""
    one, _ = nouns(analysis)
    in_all = sum(top.rows for top in _tops(analysis, asked).values())
    pooled = next(top for top in analysis.tops if top.asked == asked)
    return (
        f"The mean takes the top {asked} of each {one}: {several(in_all, 'row')} in all. The "
        f"pooled value takes the top {asked} of all the rows: {several(pooled.rows, 'row')}."
    )


def _short(analysis: Ranked, asked: str) -> Words:
    names = [name for name, top in _tops(analysis, asked).items() if top.rows < top.wanted]
    if not names:
        return ""
    return say(
        "{named} {has} fewer than {k} rows. Precision at {k} still divides by {k}.",
        named=capital(named_groups(analysis, names)),
        has="has" if len(names) == 1 else "have",
        k=asked,
    )


def _ties(analysis: Ranked, asked: str) -> dict[str, Tie]:
    return {name: top.tie for name, top in _tops(analysis, asked).items() if top.tie}


def _tied(analysis: Ranked, asked: str) -> Words:
    ties = _ties(analysis, asked)
    if not ties:
        return ""
    text = (
        "In {}, some rows have equal scores, and not all of them fit in the top {}. They share the "
        "places that are left, so a count can be a fraction."
    )
    return say(text, named_groups(analysis, [*ties]), asked)


def _first_tie(analysis: Ranked, asked: str) -> list[Block]:
    ties = _ties(analysis, asked)
    if not ties:
        return []
    name, tie = next(iter(ties.items()))
    example = say("For example, take {}.", named_groups(analysis, [name]))
    return [Paragraph(_tied(analysis, asked)), *tie_working(analysis, tie, asked, example)]


def tie_working(analysis: Ranked, tie: Tie, asked: str, opening: Words = "") -> Iterator[Block]:
    good = "relevant" if analysis.are_queries else "actually positive"
    text = (
        f"The top {asked} has {several(tie.places, 'place')} left for {tie.rows:,} rows with equal "
        f"scores. Of these rows, {tie.positives:,} {is_are(tie.positives)} {good}."
    )
    yield Paragraph(joined([opening, text]))
    share = symbol(f"fraction of the tied rows that are {good}")
    formula = symbol("found above the tie") + symbol("places") * share
    yield Working("found", [formula, tie.found], count_text(tie.found.evaluate()))
