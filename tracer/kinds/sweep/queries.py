"""The steps of several queries: each one worked, the weakest first, and then their means."""

from collections.abc import Iterator

import numpy as np

from tracer.explain.blocks import Block, Facts
from tracer.explain.groups import in_order, ranked_by, weakest_has
from tracer.explain.section import Section
from tracer.explain.weakest import LISTED, is_ranked
from tracer.explain.words import Words, joined, noun, say, styled
from tracer.explain.working import working
from tracer.kinds.sweep import areas, ranking
from tracer.kinds.sweep.analysis import Ranked, Sweep
from tracer.kinds.sweep.groups import mean_of, tie_working
from tracer.measure.averages import FEW

PHASE = "Each query"


def queries_input(analysis: Sweep) -> Section:
    lead = (
        "Each query has its own ranking: its rows, from the highest score down. We measure each "
        "ranking by itself, and then take the mean of the queries."
    )
    key = say("R is a relevant row, which is actually {}. N is any other.", noun(analysis.positive))
    facts = Facts([("queries", len(analysis.groups)), ("key", key)])
    return Section("input", PHASE, "The data", lead, blocks=[facts])


def query_sections(analysis: Ranked) -> Iterator[Section]:
    names = in_order(analysis, ranked_by(analysis))
    first, *others = names if len(names) <= FEW else names[:LISTED]
    yield _query(analysis, first, _on_the_order(analysis))
    yield from (_query(analysis, name) for name in others)
    yield from (mean_of(analysis, each) for each in analysis.leading)


def _on_the_order(analysis: Ranked) -> str:
    by, every = ranked_by(analysis), len(analysis.groups)
    ranked = sum(map(is_ranked, analysis.of_each_group(by.key).values()))
    parts = [f"We work {LISTED} of the {every:,} queries."] if every > FEW else []
    if ranked > 1:
        among = "" if ranked == every else ", of those that have a relevant row"
        parts.append(f"This query has {weakest_has(by)}{among}.")
    return " ".join(parts)


def _query(analysis: Ranked, name: str, opening: Words = "") -> Section:
    query = analysis.groups[name]
    has_ties = len(np.unique(query.trace.scores)) < len(query.trace.scores)
    by_threshold = has_ties or query.weighted
    worked = areas.step_sum(query) if by_threshold else ranking.average_precision(query)
    given: list[tuple[str, Words]] = [
        ("ranking", ranking.as_letters(query)),
        ("relevant in all", query.trace.positives),
    ]
    lead = [
        opening,
        "Rows in brackets have equal scores, so they are counted together." if has_ties else "",
        "Each row counts by its weight." if query.weighted else "",
        worked.lead,
    ]
    blocks = [Facts(given), *worked.blocks, *_at_the_top(analysis, query)]
    title = say("Query {}", styled(name, "name"))
    return Section("working", PHASE, title, joined(lead), blocks=blocks, scenery=worked.scenery)


def _at_the_top(analysis: Ranked, query: Sweep) -> Iterator[Block]:
    for top in query.tops:
        if top.tie:
            yield from tie_working(analysis, top.tie, top.asked)
        for key in ("precision", "recall"):
            yield working(f"{key} at {top.asked}", top.metrics[key], "nothing is relevant")
