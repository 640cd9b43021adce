"""The sections of a binary walkthrough, in order."""

from collections.abc import Iterator

from tracer.explain.binary import screening
from tracer.explain.binary.counting import Counting
from tracer.explain.binary.dividing import metric_section
from tracer.explain.binary.matrix import matrix_section
from tracer.explain.binary.notes import notes_section
from tracer.explain.binary.results import headline, results_section
from tracer.explain.binary.stage import Stage
from tracer.explain.blocks import Document
from tracer.explain.given_matrix import given_matrix
from tracer.explain.groups import groups_section
from tracer.explain.intervals import intervals_section
from tracer.explain.rows import WEIGHTED, RowView, cut_fact
from tracer.explain.section import Section, walkthrough
from tracer.explain.what_if import counts
from tracer.explain.words import Words, capital, say, series
from tracer.explain.working import convention_fact, positive_fact, sides_of
from tracer.measure.binary import Binary
from tracer.phrases import several


def sections(analysis: Binary) -> Iterator[Section]:
    stage = Stage(analysis)
    if analysis.rows:
        counting = Counting(analysis, analysis.rows, stage)
        yield from (counting.input(), counting.each_row())
    elif analysis.matrix and analysis.matrix.layout:
        positive = analysis.matrix.classes.index(analysis.positive)
        yield given_matrix(analysis.matrix, analysis.matrix.layout, positive, sides_of(analysis))
    elif analysis.screening:
        yield screening.building(analysis, analysis.screening)
    counted = "TP" in analysis.known
    yield matrix_section(analysis, stage) if counted else screening.rates_alone(analysis)
    yield from (metric_section(analysis, metric, stage) for metric in analysis.worked)
    if analysis.screening and screening.has_a_curve(analysis):
        yield screening.against_prevalence(analysis)
    if analysis.options.interval:
        listed = [(metric.name, analysis.results[metric.key]) for metric in analysis.listed]
        yield intervals_section(analysis, listed, listed)
    if analysis.groups:
        yield groups_section(analysis)
    yield results_section(analysis, stage)
    if analysis.complete and analysis.options.asks_for("what-if"):
        yield counts.experiments_section(analysis)
    if counted and not analysis.screening:
        yield notes_section(analysis)


def facts(analysis: Binary) -> list[Words]:
    sides = sides_of(analysis)
    return [
        several(analysis.size, "row" if analysis.weighted else sides.row, sides.rows)
        if analysis.size
        else "",
        WEIGHTED if analysis.weighted and analysis.rows else "",
        positive_fact(analysis.positive),
        cut_fact(analysis.rows and analysis.rows.cut),
        convention_fact(analysis.options.zero_division),
    ]


def document(analysis: Binary) -> Document:
    rows, worked = analysis.rows, [metric.name for metric in analysis.worked]
    subject = series(worked) if len(worked) <= 4 else "the metrics"
    narrated = rows if analysis.options.shows("rows") else None
    return walkthrough(
        analysis.options,
        analysis.origin,
        capital(say("{}, step by step", subject)),
        facts(analysis),
        sections(analysis),
        headline(analysis, with_class=True),
        len(narrated.selection) if narrated else 0,
        RowView(rows.table, rows.cut, rows.trace.cell).matches(rows.selection) if rows else (),
        (lambda: counts.what_if(analysis)) if "TP" in analysis.known else None,
    )
