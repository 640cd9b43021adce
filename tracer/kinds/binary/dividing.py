"""The section that works one metric: name the denominator, guard it, divide."""

from collections.abc import Iterator
from dataclasses import replace

from tracer.explain.blocks import Block, Facts, Panel, Paragraph, Step, Working
from tracer.explain.code import guarded_division
from tracer.explain.section import Section, slot
from tracer.explain.words import Sentence, Words, joined, more, say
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
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, HEADLINE, METRICS, PRECISION, RECALL
from tracer.measure.rounding import decimal

_GUARD = "The guard is a check that we are not dividing by 0."


def working_sections(analysis: Binary, scenery: RowScenery) -> Iterator[Section]:
    if not analysis.options.short:
        yield from (MetricWorker(analysis, metric, scenery).section() for metric in analysis.worked)
        return
    sides, results = sides_of(analysis), analysis.results
    sums = [each for m in analysis.worked for each in full_working(m, results[m.key], sides)]
    yield Section("working", "Divide", "The working", "", sums)


class MetricWorker:
    def __init__(self, analysis: Binary, metric: Metric, scenery: RowScenery) -> None:
        self.analysis, self.metric, self.scenery = analysis, metric, scenery
        self.sides, self.result = sides_of(analysis), analysis.results[metric.key]
        self.lead = joined([self.sides.say(metric.question), more(also_called(metric))])

    def section(self) -> Section:
        metric = self.metric
        section = Section("working", "Divide", metric.title, self.lead, works=[metric.key])
        if metric.populations and self.analysis.cells.keys() >= metric.reads:
            return replace(section, blocks=self._blocks(), steps=self._steps())
        # There is no denominator to guard, or no count to put in it.
        reading = [] if self.result.lacks else [Paragraph(self.sides.say(metric.reading))]
        blocks: list[Block] = [metric_working(metric, self.result, self.sides), *reading]
        return replace(section, blocks=blocks, scenery=self._beside)

    def _beside(self) -> list[Panel]:
        return [self.scenery.matrix(self.metric.reads), slot("The working", 7), *self.scenery.below]

    @property
    def _denominator(self) -> tuple[Words, Words]:
        return "Denominator", denominator(self.metric, self.result, self.analysis.known, self.sides)

    @property
    def _guard(self) -> Sentence:
        return guard(self.metric, self.result, self.analysis.known, self.sides)

    def _parts(self) -> Iterator[Block]:
        """What is worked before the metric. A part that is no metric of its own is explained."""
        if ideas := joined(part.question for part in self.metric.parts if part not in METRICS):
            yield Paragraph(ideas)
        yield from full_working(self.metric, self.result, self.sides)[:-1]

    def _blocks(self) -> Iterator[Block]:
        if self._has_both_parts:
            idea, sums = _harmonic(self.analysis)
            yield Paragraph(idea)
            yield from sums
        yield from self._parts()
        yield Facts(
            [
                self._denominator,
                ("Guard" if self.result.empty else more("Guard"), self._guard),
                ("Divide", metric_working(self.metric, self.result, self.sides)),
                ("Meaning", self.sides.say(self.metric.reading)),
            ]
        )

    @property
    def _has_both_parts(self) -> bool:
        return self.metric is F1 and {PRECISION, RECALL} <= {*self.analysis.worked}

    def _steps(self) -> Iterator[Step]:
        metric, result, options = self.metric, self.result, self.analysis.options
        summed = {s for p in metric.populations for s in metric.expanded(p.size).symbols}
        matrix, chart = self.scenery.matrix(summed), self.scenery.chart
        codes = guarded_division(metric, result, options.zero_division)

        def step(at: int, phase: str, title: str, lead: Words, *blocks: Block) -> Step:
            code = Panel("The code", [codes[at]], 5 if chart else 12)
            panels = [matrix, Panel("The working", blocks, 7), code, *chart]
            return Step(f"{metric.title}: {title}", lead, panels, phase=phase)

        formula, sums = (
            Working(metric.name, [metric.formula]),
            full_working(metric, result, self.sides),
        )
        facts = Facts([self._denominator])
        if self._has_both_parts:
            yield self._from_both_parts(matrix)
        if not options.simple:
            yield step(
                0,
                "Choose the denominator",
                "choose the denominator",
                self.lead,
                *self._parts(),
                formula,
                facts,
            )
        if result.empty or not options.simple:
            is_first = metric is self.analysis.worked[0]
            lead = joined([_GUARD if is_first else "", self._guard])
            yield step(1, "Guard", "guard against dividing by 0", lead, *sums[:-1], formula, facts)
        outcome = say("{} is undefined, and is reported as {}.", metric.title, shown(result))
        if result.defined or result.infinite:
            outcome = say(
                "{} is {}. {}", metric.title, shown(result), self.sides.say(metric.reading)
            )
        title = "divide" if result.defined else "no division"
        last = step(2, "Divide", title, outcome, *sums, facts)
        if options.simple:
            last = step(2, "Divide", title, self.lead, *self._parts(), sums[-1], facts)
            last = replace(last, title=metric.title)
        yield replace(last, works=[metric.key])

    def _from_both_parts(self, matrix: Panel) -> Step:
        idea, sums = _harmonic(self.analysis)
        results = self.analysis.results
        both = [metric_working(m, results[m.key], self.sides, 1) for m in (PRECISION, RECALL)]
        panels = [matrix, Panel("The working", [*both, *sums], 7), *self.scenery.below]
        return Step("F1 from precision and recall", idea, panels, phase="Divide")


def _harmonic(analysis: Binary) -> tuple[Words, list[Working]]:
    """F1 as a textbook has it, where that route exists."""
    precision, recall, f1 = (analysis.results[metric.key] for metric in HEADLINE)
    idea, formula = "F1 is the harmonic mean of precision and recall.", F1.from_rates or F1.formula
    if not analysis.cells["TP"]:
        cause = (
            "both are 0" if precision.defined and recall.defined else "it needs both to be defined"
        )
        rescue = " The formula in counts still gives a real 0." if f1.defined else ""
        return f"{idea} That formula has no value here, because {cause}.{rescue}", [
            Working("F1", [formula])
        ]
    filled = formula.substituted({"precision": precision.forms[-1], "recall": recall.forms[-1]})
    same = more("A formula in counts, which follows, gives the same number.")
    return joined([idea, same]), [Working("F1", [formula, filled], decimal(filled.evaluate()))]
