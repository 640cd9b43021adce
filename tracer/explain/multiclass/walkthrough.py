"""The sections of a multiclass walkthrough, in order."""

from collections.abc import Iterator

from tracer.explain.blocks import Document
from tracer.explain.given_matrix import given_matrix
from tracer.explain.groups import groups_section
from tracer.explain.intervals import intervals_section
from tracer.explain.multiclass.averages import average_section
from tracer.explain.multiclass.counting import Counting, view_of
from tracer.explain.multiclass.matrix import classes_section, has_grid, matrix_section, weakest
from tracer.explain.multiclass.report import headline, notes_section, report_section, whole_section
from tracer.explain.rows import WEIGHTED, cut_fact
from tracer.explain.section import Section, walkthrough
from tracer.explain.what_if import classes
from tracer.explain.words import Sides, Words, noun, say
from tracer.explain.working import convention_fact
from tracer.measure.multiclass import Multiclass
from tracer.measure.scores import chosen_scores
from tracer.phrases import several


def sections(analysis: Multiclass) -> Iterator[Section]:
    if analysis.rows:
        counting = Counting(analysis, analysis.rows)
        yield from (counting.input(), counting.each_row())
    elif analysis.matrix and analysis.matrix.layout:
        yield given_matrix(analysis.matrix, analysis.matrix.layout, None, Sides())
    yield matrix_section(analysis)
    if analysis.worked:
        yield classes_section(analysis)
        yield from (average_section(analysis, kind) for kind in analysis.kinds)
    if analysis.worked_whole:
        yield whole_section(analysis)
    if analysis.options.interval:
        yield _intervals(analysis)
    if analysis.groups:
        yield groups_section(analysis)
    yield report_section(analysis)
    if analysis.rows:
        yield notes_section(analysis)


def _intervals(analysis: Multiclass) -> Section:
    overall = [(score.name, score.result) for score in chosen_scores(analysis)]
    each = [
        (say("{} of {}", metric.name, noun(analysis.names[at])), analysis.per_class[metric.key][at])
        for at in weakest(analysis, 5)
        for metric in analysis.worked
        if metric.is_share
    ]
    return intervals_section(analysis, [*overall, *each], [*overall, *each[:2]])


def facts(analysis: Multiclass) -> list[Words]:
    return [
        several(analysis.size, "row") if analysis.size else "",
        WEIGHTED if analysis.weighted else "",
        several(len(analysis.listed), "class", "classes") + ", each positive in turn",
        cut_fact(analysis.rows and analysis.rows.cut),
        convention_fact(analysis.options.zero_division),
    ]


def document(analysis: Multiclass) -> Document:
    rows, kinds = analysis.rows, analysis.kinds
    narrated = rows if analysis.options.shows("rows") else None
    return walkthrough(
        analysis.options,
        analysis.origin,
        f"Every class and the {'three averages' if kinds[1:] else kinds[0] + ' average'}",
        facts(analysis),
        sections(analysis),
        headline(analysis),
        len(narrated.selection) if narrated else 0,
        view_of(rows).matches(rows.selection) if rows else (),
        (lambda: classes.what_if(analysis)) if has_grid(analysis) else None,
    )
