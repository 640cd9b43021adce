"""The sections of a comparison, in order."""

from collections.abc import Iterator

from tracer.explain.blocks import Document
from tracer.explain.compare import sides, tosses
from tracer.explain.compare.changes import Changes, input_section
from tracer.explain.rows import WEIGHTED, cut_fact
from tracer.explain.section import Section, walkthrough
from tracer.explain.words import Sentence, Words, joined, say, series
from tracer.explain.working import convention_fact, positive_fact
from tracer.measure.binary import Binary
from tracer.measure.comparison import Comparison
from tracer.phrases import several


def sections(analysis: Comparison) -> Iterator[Section]:
    if pair := analysis.pair:
        yield input_section(analysis, pair)
        if len(pair.changed):
            yield Changes(analysis, pair).section()
        yield from sides.matrices_section(analysis, pair)
        yield from sides.curves_section(analysis, pair)
    yield tosses.test_section(analysis)
    if analysis.options.interval:
        yield sides.intervals(analysis)
    yield sides.results_section(analysis, tosses.verdict(analysis))


def headline(analysis: Comparison) -> Sentence:
    moves = series([*map(sides.from_to, sides.all_lines(analysis))], 20)
    first, second = sides.names_of(analysis)
    return joined([say("From {} to {}, {}.", first, second, moves), tosses.verdict(analysis)])


def facts(analysis: Comparison) -> list[Words]:
    found: list[Words] = [several(analysis.size or 0, "row"), WEIGHTED * analysis.weighted]
    if pair := analysis.pair:
        cuts = (model.rows.cut for model in (pair.first, pair.second) if model.rows)
        found += [
            positive_fact(pair.first.positive) if isinstance(pair.first, Binary) else "",
            cut_fact(next(filter(None, cuts), None)),
            convention_fact(analysis.options.zero_division),
        ]
    return found


def document(analysis: Comparison) -> Document:
    narrated = analysis.pair if analysis.options.shows("rows") else None
    return walkthrough(
        analysis.options,
        analysis.origin,
        "Is it really better?",
        facts(analysis),
        sections(analysis),
        headline(analysis),
        len(narrated.selection) if narrated else 0,
    )
