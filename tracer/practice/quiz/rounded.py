"""A quiz on rounded rates accepts what sound working from those rates gives."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from tracer.analysis import Analysis
from tracer.kinds.given.analysis import Given, from_facts
from tracer.kinds.given.deduction import Deduction, Single
from tracer.kinds.given.facts import Fact
from tracer.kinds.given.tables import Tables
from tracer.measure.results import Known, measure
from tracer.measure.rounding import rounded
from tracer.practice.questions.question import Question


def _worked(step: Deduction, own: Known) -> Fraction | None:
    """What the step gives from the student's own counts."""
    if step.how is None:
        return None
    rates = [step.how.rate] if isinstance(step.how, Single) else step.how.facts
    counts = [Fact(key, Fraction(count)) for key, count in own.items() if key in step.uses]
    equations = [*counts, *(rate for rate in rates if rate and not rate.is_count)]
    return Tables.of(equations).value(step.key)


def _carried_on(given: Given, step: Deduction, own: Known) -> Iterator[Known]:
    """With the true count, the count as it comes out, or the nearest whole number."""
    worked = _worked(step, own)
    near = [] if worked is None else [worked, rounded(worked, 0)]
    return ({**own, step.key: count} for count in {given.solution.counts[step.key], *near})


def _tables(given: Given) -> list[Known]:
    tables = [step.before for step in given.deductions[:1]]
    for step in given.deductions:
        tables = [each for own in tables for each in _carried_on(given, step, own)]
    return tables


def allowing_for_rounding(question: Question, analysis: Analysis) -> Question:
    given = from_facts(analysis)
    if not (given and given.solution.rounded and question.result):
        return question
    metric = given.options.available.get(str(question.metric))
    values = {
        measure(metric, table, given.options.zero_division).measured
        if metric
        else table.get(question.symbol)
        for table in _tables(given)
    }
    return replace(question, also_right=sorted(Fraction(v) for v in values if v is not None))
