"""The section that works one metric: name the denominator, guard it, divide."""

from collections.abc import Iterator

from tracer.explain.blocks import Block, Facts, Panel, Paragraph, Step, Working
from tracer.explain.code import guarded_division
from tracer.explain.section import Section, slot
from tracer.explain.words import Sentence, Words, joined, say
from tracer.explain.working import (
    also_called,
    denominator,
    full_working,
    guard,
    metric_working,
    shown,
    sides_of,
)
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.scenery import RowScenery
from tracer.measure.formula import symbol
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, HEADLINE, METRICS, PRECISION, RECALL, harmonic_mean
from tracer.measure.rounding import decimal


def metric_section(analysis: Binary, metric: Metric, scenery: RowScenery) -> Section:
    sides, result = sides_of(analysis), analysis.results[metric.key]
    lead = joined([sides.say(metric.question), also_called(metric)])
    if metric.populations and analysis.cells.keys() >= metric.reads:
        blocks, steps = _blocks(analysis, metric), _steps(analysis, metric, lead, scenery)
        return Section("working", "Divide", metric.title, lead, blocks, steps=steps)
    reading = [] if result.lacks else [Paragraph(sides.say(metric.reading))]
    return Section(  # there is no denominator to guard, or no count to put in it
        "working",
        "Divide",
        metric.title,
        lead,
        [metric_working(metric, result, sides), *reading],
        lambda: [scenery.matrix(metric.reads), slot("The working", 7), *scenery.below],
    )


def _parts(analysis: Binary, metric: Metric) -> Iterator[Block]:
    """What is worked before the metric. A part that is no metric of its own is explained."""
    sides, result = sides_of(analysis), analysis.results[metric.key]
    if ideas := joined(part.question for part in metric.parts if part not in METRICS):
        yield Paragraph(ideas)
    yield from full_working(metric, result, sides)[:-1]


def _blocks(analysis: Binary, metric: Metric) -> Iterator[Block]:
    sides, result = sides_of(analysis), analysis.results[metric.key]
    yield from _parts(analysis, metric)
    yield Facts(
        [
            ("Denominator", denominator(metric, result, analysis.known, sides)),
            ("Guard", guard(metric, result, analysis.known, sides)),
            ("Divide", metric_working(metric, result, sides)),
            ("Read it", sides.say(metric.reading)),
        ]
    )
    if _has_both_parts(analysis, metric):
        text, working = _harmonic(analysis)
        yield Paragraph(text)
        yield from working


def _steps(analysis: Binary, metric: Metric, lead: Sentence, scenery: RowScenery) -> Iterator[Step]:
    sides, result = sides_of(analysis), analysis.results[metric.key]
    matrix = scenery.matrix(
        {s for p in metric.populations for s in metric.expanded(p.size).symbols}
    )
    formula = Working(metric.name, [metric.formula])
    population = ("Denominator", denominator(metric, result, analysis.known, sides))
    test: tuple[Words, Words] = (
        "Is it 0?" if len(metric.populations) == 1 else "Is any 0?",
        "Yes: take the guarded branch." if result.empty else "No: go on and divide.",
    )
    outcome = say("{} is undefined, and is reported as {}.", metric.title, shown(result))
    if result.defined or result.infinite:
        outcome = say("{} is {}. {}", metric.title, shown(result), sides.say(metric.reading))
    parts = full_working(metric, result, sides)
    three: list[tuple[str, str, Sentence, list[Block]]] = [
        ("Choose the denominator", "choose the denominator", lead,
         [*_parts(analysis, metric), formula, Facts([population])]),
        ("Guard", "guard the denominator", guard(metric, result, analysis.known, sides),
         [*parts[:-1], formula, Facts([population, test])]),
        ("Divide", "divide" if result.defined else "no division", outcome,
         [*parts, Facts([population, test])]),
    ]  # fmt: skip
    codes = guarded_division(metric, result, analysis.options.zero_division)
    for (phase, title, text, blocks), code in zip(three, codes):
        below = [Panel("The code", [code], 5 if scenery.chart else 12), *scenery.chart]
        panels = [matrix, Panel("The working", blocks, 7), *below]
        yield Step(f"{metric.title}: {title}", text, panels, phase=phase)
    if _has_both_parts(analysis, metric):
        idea, working = _harmonic(analysis)
        both = [metric_working(m, analysis.results[m.key], sides, 1) for m in (PRECISION, RECALL)]
        panels = [matrix, Panel("The working", [*both, *working], 7), *scenery.below]
        yield Step("F1 as the harmonic mean", idea, panels, phase="Combine")


def _has_both_parts(analysis: Binary, metric: Metric) -> bool:
    return metric is F1 and {PRECISION, RECALL} <= {*analysis.worked}


def _harmonic(analysis: Binary) -> tuple[str, list[Working]]:
    """F1 again, from precision and recall, where that route exists."""
    precision, recall, f1 = (analysis.results[metric.key] for metric in HEADLINE)
    if not analysis.known["TP"]:
        cause = "both are 0" if precision.defined and recall.defined else "it needs both defined"
        rescue = " The counts still give a measured 0." if f1.defined else ""
        return f"The harmonic mean of precision and recall has no value here: {cause}.{rescue}", []
    formula = harmonic_mean(symbol("P"), symbol("R"))
    filled = formula.substituted({"P": precision.forms[-1], "R": recall.forms[-1]})
    return (
        "The same number is the harmonic mean of precision (P) and recall (R).",
        [Working("F1", [formula, filled], decimal(filled.evaluate()))],
    )
