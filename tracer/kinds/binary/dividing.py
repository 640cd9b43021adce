"""The section that works one metric: name the denominator, guard it, divide."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from tracer.explain.blocks import Block, Facts, Panel, Paragraph, Step, Working
from tracer.explain.code import guarded_division
from tracer.explain.section import Section, featured, slot, summed_up
from tracer.explain.words import Sentence, Words, joined, more, say, term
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
from tracer.kinds.binary.pictures import TERMS, dots, harmonic, has_dots, has_harmonic
from tracer.kinds.binary.scenery import RowScenery
from tracer.measure.metric import Metric
from tracer.measure.registry import ACCURACY, F1, FBETA, HEADLINE, METRICS, PRECISION, RECALL
from tracer.measure.rounding import decimal

_GUARD = "The guard is a check that we are not dividing by 0."


def working_sections(analysis: Binary, scenery: RowScenery) -> Iterator[Section]:
    each = (MetricWorker(analysis, metric, scenery).section() for metric in analysis.worked)
    return summed_up(each, partial(_short_working, analysis))


def _short_working(analysis: Binary) -> Section:
    sides, results = sides_of(analysis), analysis.results
    sums = [each for m in analysis.worked for each in full_working(m, results[m.key], sides)]
    return Section("working", "Divide", "The working", blocks=sums)


class MetricWorker:
    def __init__(self, analysis: Binary, metric: Metric, scenery: RowScenery) -> None:
        self.analysis, self.metric, self.scenery = analysis, metric, scenery
        self.sides, self.result = sides_of(analysis), analysis.results[metric.key]
        self.lead = joined([self.sides.say(metric.question), more(also_called(metric))])

    def section(self) -> Section:
        metric = self.metric
        section = Section("working", "Divide", metric.title, self.lead, works=[metric.key])
        if metric.populations and self.analysis.cells.keys() >= metric.reads:
            return replace(
                section,
                blocks=self._blocks(),
                steps=self._steps(),
                simple_steps=self._simple_steps(),
            )
        # There is no denominator to guard, or no count to put in it.
        reading = [] if self.result.lacks else [Paragraph(self.sides.say(metric.reading))]
        blocks: list[Block] = [metric_working(metric, self.result, self.sides), *reading]
        return replace(section, blocks=blocks, scenery=self._beside)

    def _beside(self) -> list[Panel]:
        return [self.scenery.matrix(self.metric.reads), slot("The working", 7)]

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
        metric, result = self.metric, self.result
        if self._has_both_parts:
            yield self._from_both_parts()
        blocks = [*self._parts(), Working(metric.name, [metric.formula])]
        yield self._step(0, "Choose the denominator", "choose the denominator", self.lead, blocks)
        yield self._guard_step()
        if result.defined or result.infinite:
            reading = self.sides.say(metric.reading)
            outcome = say("{} is {}. {}", metric.title, shown(result), reading)
        else:
            outcome = say("{} is undefined, and is reported as {}.", metric.title, shown(result))
        title = "divide" if result.defined else "no division"
        last = self._step(2, "Divide", title, outcome, full_working(metric, result, self.sides))
        yield replace(last, works=[metric.key])

    def _simple_steps(self) -> Iterator[Step]:
        """The guard has a step only where it stops the division."""
        if self._has_both_parts:
            yield self._from_both_parts()
        if self.result.empty:
            yield self._guard_step()
        blocks = [*self._parts(), metric_working(self.metric, self.result, self.sides)]
        only = self._step(2, "Divide", "", self.lead, blocks)
        yield replace(only, title=self.metric.title, works=[self.metric.key])

    def _guard_step(self) -> Step:
        metric = self.metric
        lead = joined([_GUARD if metric is self.analysis.worked[0] else "", self._guard])
        parts = full_working(metric, self.result, self.sides)[:-1]
        blocks = [*parts, Working(metric.name, [metric.formula])]
        return self._step(1, "Guard", "guard against dividing by 0", lead, blocks)

    @cached_property
    def _matrix(self) -> Panel:
        """Made once, for all the steps."""
        return self.scenery.outlined(self.metric)

    @cached_property
    def _picture(self) -> Panel:
        """What the result means, where that has a picture of its own."""
        analysis, metric = self.analysis, self.metric
        if metric.key == FBETA.key and has_harmonic(analysis):
            return featured(harmonic(analysis, metric), 5)
        if metric.key == ACCURACY.key and has_dots(analysis):
            return featured(dots(analysis), 5)
        return self._matrix

    def _step(
        self, line: int, phase: str, title: str, lead: Words, blocks: Sequence[Block]
    ) -> Step:
        """`line` says which part of the code is lit: the denominator, the guard or the division."""
        codes = guarded_division(self.metric, self.result, self.analysis.options.zero_division)
        panels = [
            self._picture if line == 2 else self._matrix,
            Panel("The working", [*blocks, Facts([self._denominator])], 7),
            Panel("The code", [codes[line]], 7),
        ]
        return Step(f"{self.metric.title}: {title}", lead, panels, phase=phase)

    def _from_both_parts(self) -> Step:
        idea, sums = _harmonic(self.analysis)
        results = self.analysis.results
        both = [metric_working(m, results[m.key], self.sides, 1) for m in (PRECISION, RECALL)]
        picture = self._matrix
        if has_harmonic(self.analysis):
            picture = featured(harmonic(self.analysis), 5)
            both = [_termed(each, m) for each, m in zip(both, (PRECISION, RECALL))]
            sums = [_termed(each, F1) for each in sums]
        panels = [picture, Panel("The working", [*both, *sums], 7)]
        return Step("F1 from precision and recall", idea, panels, phase="Divide")


def _termed(sums: Working, metric: Metric) -> Working:
    """Its name, and the precision and recall in it, light up with their parts of the picture."""
    forms = [form.with_terms(TERMS) for form in sums.forms]
    return replace(sums, name=term(sums.name, TERMS[metric.key]), forms=forms)


def _harmonic(analysis: Binary) -> tuple[Words, list[Working]]:
    """F1 as a textbook has it, where that route exists."""
    precision, recall, f1 = (analysis.results[metric.key] for metric in HEADLINE)
    idea, formula = "F1 is the harmonic mean of precision and recall.", F1.from_rates or F1.formula
    if not analysis.cells["TP"]:
        cause = (
            "both are 0" if precision.defined and recall.defined else "it needs both to be defined"
        )
        rescue = " The formula in counts still gives a real 0." if f1.defined else ""
        text = f"{idea} That formula has no value here, because {cause}.{rescue}"
        return text, [Working("F1", [formula])]
    filled = formula.substituted({"precision": precision.forms[-1], "recall": recall.forms[-1]})
    same = more("A formula in counts, which follows, gives the same number.")
    return joined([idea, same]), [Working("F1", [formula, filled], decimal(filled.evaluate()))]
