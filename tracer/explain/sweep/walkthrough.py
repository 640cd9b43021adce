"""The sections of a sweep, in order."""

from collections.abc import Iterator
from dataclasses import replace

from tracer.explain.blocks import Document
from tracer.explain.rows import WEIGHTED
from tracer.explain.section import Section, walkthrough
from tracer.explain.sweep import areas, ranking
from tracer.explain.sweep.choosing import choice_section, headline, results_section
from tracer.explain.sweep.lowering import input_section, thresholds_section
from tracer.explain.sweep.stage import Stage
from tracer.explain.what_if import threshold
from tracer.explain.words import Words
from tracer.explain.working import convention_fact, positive_fact
from tracer.measure.sweep import Sweep
from tracer.phrases import several


def sections(analysis: Sweep) -> Iterator[Section]:
    stage = Stage(analysis)
    yield from (input_section(analysis, stage), thresholds_section(analysis, stage))
    if analysis.trace.positives:
        yield areas.curves_section(analysis, stage)
    as_area = [areas.roc_as_area(analysis)] if analysis.results["roc_auc"].defined else []
    for section in (*as_area, areas.roc_as_pairs(analysis), areas.step_sum(analysis)):
        yield replace(section, stage=stage.whole)
    yield choice_section(analysis, stage)
    yield results_section(analysis, stage)
    if analysis.options.asks_for("what-if"):
        yield threshold.thresholds_section(analysis)
    yield areas.notes_section(headline(analysis))


def facts(analysis: Sweep) -> list[Words]:
    if analysis.ranked:
        return ranking.facts(analysis)
    trace = analysis.trace
    return [
        several(len(analysis.table), "row"),
        several(len(trace.thresholds), "distinct score"),
        WEIGHTED if analysis.weighted else "",
        positive_fact(analysis.positive),
        f"positive when score {'>=' if trace.inclusive else '>'} threshold",
        convention_fact(analysis.options.zero_division),
    ]


def document(analysis: Sweep) -> Document:
    if analysis.ranked:
        return ranking.document(analysis)
    return walkthrough(
        analysis.options,
        analysis.origin,
        "From scores to curves",
        facts(analysis),
        sections(analysis),
        headline(analysis),
        len(analysis.selection) if analysis.options.shows("thresholds") else 0,
        what_if=lambda: threshold.what_if(analysis),
    )
