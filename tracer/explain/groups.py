"""The section on groups: each by itself, the weakest first, and their mean against the pool."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from tracer.count.cells import CELLS
from tracer.explain.blocks import Block, Fold, Grid, Panel, Paragraph, Ranges
from tracer.explain.intervals import reach, with_ends
from tracer.explain.section import Section
from tracer.explain.words import Sentence, Words, capital, joined, say, series, styled
from tracer.explain.working import STAR, quotient, shown, working
from tracer.measure.averages import FEW, mean
from tracer.measure.binary import Binary
from tracer.measure.multiclass import Multiclass
from tracer.measure.results import Result
from tracer.measure.scores import Score, by_group, chosen_scores, mean_of_groups
from tracer.phrases import several

PHASE = "By group"
_Groups = Mapping[str, Mapping[str, Score]]


def _ranked_by(scores: Sequence[Score]) -> Score:
    return next((score for score in scores if score.metric.key == "f1"), scores[0])


def _weakest_first(groups: _Groups, by: Score) -> list[str]:
    """A convention is no sign of weakness, so a guarded group goes last."""

    def strength(name: str) -> tuple[bool, Fraction | int]:
        result = groups[name][by.key].result
        if result.guarded or result.exact is None:
            return True, 0
        return False, -result.exact if by.metric.lower_is_better else result.exact

    return sorted(groups, key=strength)


def groups_section(analysis: Binary | Multiclass) -> Section:
    groups, scores = by_group(analysis), chosen_scores(analysis)
    parts = [_each_group(analysis, groups, scores)]
    if len(groups) > 1:
        parts += [_pooled(groups, score) for score in scores]
    return Section("groups", PHASE, "Group by group", parts=parts)


def _table(
    analysis: Binary | Multiclass, groups: _Groups, scores: Sequence[Score], names: Sequence[str]
) -> Grid:
    def line(label: Words, group: Binary | Multiclass, own: Mapping[str, Score]) -> list[Words]:
        counts = group.counts if isinstance(group, Binary) else ()
        return [label, group.size or 0, *counts, *(with_ends(own[s.key].result) for s in scores)]

    lines = [line(styled(name, "name"), analysis.groups[name], groups[name]) for name in names]
    lines.append(line(styled("all rows", "strong"), analysis, {s.key: s for s in scores}))
    cells = CELLS if isinstance(analysis, Binary) else ()
    head = ["group", "rows", *cells, *(score.name for score in scores)]
    return Grid("Each group", head, lines, "l" + "r" * len(head))


def _each_group(analysis: Binary | Multiclass, groups: _Groups, scores: Sequence[Score]) -> Section:
    by = _ranked_by(scores)
    order = _weakest_first(groups, by)
    listed = order if len(order) <= FEW else order[:10]
    blocks: list[Block] = [_table(analysis, groups, scores, listed)]
    if len(listed) < len(order):
        every = _table(analysis, groups, scores, order)
        blocks.append(Fold(f"All {len(order):,} groups", [every], in_text=False))
    if any(groups[name][score.key].result.guarded for name in order for score in scores):
        blocks.append(Paragraph(STAR, "quiet"))
    unmeasured = [n for n in order if groups[n][by.key].result.guarded]
    lead = joined(
        [
            f"The rows fall in {several(len(order), 'group')}, here from the weakest by {by.name}.",
            f"The first {len(listed)} are listed." * (len(listed) < len(order)),
            say(
                "{} meets an empty denominator in {}. A guarded value is not ranked, and comes "
                "last.",
                capital(by.name),
                _names(unmeasured),
            )
            if unmeasured
            else "",
            "A small group can stand out by luck alone, and the counts do not say why groups "
            "differ.",
        ]
    )
    return Section("groups", PHASE, "Each group", lead, blocks)


def _names(names: Sequence[str]) -> Sentence:
    return say(
        "{} {}",
        "group" if len(names) == 1 else "groups",
        series([styled(n, "name") for n in names]),
    )


def _pooled(groups: _Groups, score: Score) -> Section:
    average, pooled = mean_of_groups(groups, score.key), score.result
    skip = next((at for at, form in enumerate(pooled.forms) if not form.free), 0)
    blocks: list[Block] = [
        working("pooled", pooled, "its denominator is 0", skip),
        working("mean of the groups", average, "no group has a value"),
    ]
    if score.metric.span == (0, 1) and len(groups) <= FEW:
        lines = [
            reach(styled(n, "name"), groups[n][score.key].result)
            for n in _weakest_first(groups, score)
        ]
        bars = [Ranges(capital(say("{} in each group", score.name)), ["group", score.name], lines)]
    else:
        bars = []
    lead = joined([*_why(groups, score)])
    title = capital(say("{}: pooled, or the mean of the groups", score.name))
    return Section(
        "groups", PHASE, title, lead, blocks, lambda sums: [Panel("", [*sums, *bars], 12)]
    )


def _why(groups: _Groups, score: Score) -> Iterator[Words]:
    parts = {name: scores[score.key].result for name, scores in groups.items()}
    average = mean_of_groups(groups, score.key)
    if score.result.is_amount:
        yield "The pooled value is the groups' sum, and so their mean times their number."
    elif score.result.measured is None or average.exact is None:
        yield "A denominator is empty, so there are not two measured values to compare."
    elif average.exact == score.result.exact:
        yield "Here the two agree."
    else:
        yield _votes(score, {name: part for name, part in parts.items() if part.defined})
    if guarded := [name for name, part in parts.items() if not part.defined]:
        stand_in = parts[guarded[0]]
        measured = mean([part for part in parts.values() if part.defined])
        if stand_in.exact is None:
            yield say("With no finite value, the mean leaves out {}.", _names(guarded))
        else:
            text = "With nothing to measure, {} entered the mean as {}."
            yield say(text, _names(guarded), shown(stand_in))
            yield f"The mean of the others is {shown(measured)}." * measured.defined


def _votes(score: Score, parts: Mapping[str, Result]) -> Words:
    """One division of added counts is a mean of the groups, weighted by their denominators."""
    if not (score.divides_once and parts and all(map(quotient, parts.values()))):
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
