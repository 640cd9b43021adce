"""Folds and queries: each group's areas, and their mean against the pooled value."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tracer.explain.blocks import Block, Fold, Grid, Paragraph
from tracer.explain.groups import PHASE, mean_working
from tracer.explain.section import Section
from tracer.explain.words import Words, capital, joined, say, series, styled
from tracer.explain.working import shown, starred, working
from tracer.kinds.sweep.analysis import Groups
from tracer.kinds.sweep.gains import door_of, name_of
from tracer.measure.averages import FEW
from tracer.measure.results import Result
from tracer.measure.rounding import decimal
from tracer.phrases import several

AP = "average_precision"


def mean_name(groups: Groups, key: str) -> str:
    return "MAP" if groups.are_queries and key == AP else f"mean {name_of(key)}"


def keys_of(groups: Groups) -> list[str]:
    """Average precision comes first for queries. What is unknown is left out."""
    known = [key for key, result in groups.means.items() if not result.lacks]
    return sorted(known, key=lambda key: groups.are_queries and key != AP)


def means_of(groups: Groups) -> list[tuple[str, Words, Result]]:
    """The door, the name and the result of each mean that an answer gives."""
    keys = (key for key in keys_of(groups) if not key.startswith("lift"))
    return [(f"mean-{door_of(key)}", mean_name(groups, key), groups.means[key]) for key in keys]


def _what(groups: Groups) -> tuple[str, str]:
    return ("query", "queries") if groups.are_queries else ("group", "groups")


def _table(groups: Groups, names: Sequence[str], pooled: Mapping[str, Result] | None) -> Grid:
    keys = keys_of(groups)
    lines: list[list[Words]] = [
        [
            styled(name, "name"),
            *(shown(each.values[key]) for key in keys),
            each.size or 0,
            each.trace.positives,
        ]
        for name, each in ((name, groups.sweeps[name]) for name in names)
    ]
    spreads = ("" if (each := groups.spread(key)) is None else decimal(each) for key in keys)
    feet = {"mean": [shown(groups.means[key]) for key in keys], "standard deviation": [*spreads]}
    feet |= {"pooled": [shown(pooled[key]) for key in keys]} if pooled else {}
    lines += [
        [styled(name, "strong"), *cells, "", ""] for name, cells in feet.items() if any(cells)
    ]
    head = [
        _what(groups)[0],
        *map(name_of, keys),
        "rows",
        "relevant" if groups.are_queries else "positives",
    ]
    return Grid(f"Each {head[0]}", head, lines, "l" + "r" * len(head), cards=True, wide=True)


def each_group(
    groups: Groups, pooled: Mapping[str, Result] | None, name: str = "groups"
) -> Section:
    (one, many), names, by = _what(groups), [*groups.sweeps], keys_of(groups)[0]
    lead: Words = f"Each {one} is measured by itself."
    blocks: list[Block] = [_table(groups, names, pooled)]
    if len(names) > FEW:
        results = dict(zip(names, groups.parts(by)))
        names.sort(key=lambda each: (not results[each].defined, results[each].exact or 0))
        undefined = sum(not result.defined for result in results.values())
        lead = joined(
            [
                f"These are the 10 {many} with the lowest {name_of(by)}, out of {len(names):,}.",
                f"It is undefined for {several(undefined, one, many)}, so we rank those last."
                if undefined
                else "",
            ]
        )
        every = Fold(f"All {len(names):,} {many}", [_table(groups, names, pooled)], in_text=False)
        blocks = [_table(groups, names[:10], pooled), every]
    blocks += starred(groups.means.values())
    return Section(name, PHASE, f"Each {one}", lead, blocks, works=[name])


def mean_sections(groups: Groups, pooled: Mapping[str, Result] | None) -> Iterator[Section]:
    one, many = _what(groups)
    for door, name, mean in means_of(groups):
        key = next(key for key in groups.means if door == f"mean-{door_of(key)}")
        lead: list[Words] = [
            "MAP stands for mean average precision." if groups.are_queries and key == AP else "",
            f"Take the mean of the {many}' own values, so that each {one} counts equally.",
            f"Pooling ranks the rows of all the {many} together, which is another question."
            if pooled
            else "",
        ]
        blocks: list[Block] = [mean_working(name, mean, groups.spread(key))]
        blocks += [working("pooled", replace(pooled[key], forms=()))] if pooled else []
        if guarded := {n: r for n, r in zip(groups.sweeps, groups.parts(key)) if not r.defined}:
            stand_in = next(iter(guarded.values()))
            effect = (
                "is left out of the mean"
                if stand_in.exact is None
                else f"counts as {shown(stand_in)}"
            )
            names = series([styled(each, "name") for each in guarded], 5)
            cause = "only one class" if key == "roc_auc" else "no positive row"
            blocks.append(
                Paragraph(say("A {} with {} {}: {}.", one, cause, effect, names), "guard")
            )
        yield Section("groups", PHASE, capital(name), joined(lead), blocks, works=[door])
