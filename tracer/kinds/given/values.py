"""The values that some facts give."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tracer.count.cells import CELLS
from tracer.explain.blocks import Panel
from tracer.explain.roles import text_value
from tracer.explain.section import as_panel
from tracer.explain.values import Value, Values, count_value
from tracer.explain.words import series
from tracer.explain.working import sides_of
from tracer.kinds.binary.values import binary_values
from tracer.kinds.given.analysis import AFTER_A_TEST, Given
from tracer.kinds.given.working import backwards
from tracer.measure.keys import Key

# For a lesson's prose. Only a medical test has people, who have the disease.
_PHRASES = {
    "cases": "{rows}",
    "the_positives": "{actual_pos}",
    "the_negatives": "{actual_neg}",
    "are_positive": "{are_pos}",
    "are_negative": "{are_neg}",
}


def given_values(analysis: Given) -> Values:
    usual = binary_values(analysis)
    deduced = {Key(cell.lower()): cell for cell in _deduced(analysis)}

    def as_deduced(value: Value) -> Value:
        if cell := deduced.get(value.key):
            return replace(value, opens=cell, explain=partial(_deduction, analysis, cell))
        return value

    totals = [
        count_value(Key(key), key.replace("_", " "), count)
        for key, count in analysis.solution.counts.items()
        if key not in CELLS
    ]
    values = replace(usual, main=[*map(as_deduced, usual.main), *totals])
    values = replace(values, in_prose=lambda: (*usual.in_prose(), *_phrases(analysis)))
    if len(analysis.ratios) == 1:
        after = AFTER_A_TEST[analysis.ratios[0].key]
        values = replace(values, aliases={Key("post_test"): [Key(after.key)]})
    if analysis.is_only_cells:
        return values
    # What was found comes first, and what was given is not repeated.
    is_chosen = analysis.options.metrics
    news = [Key(m.key) for m in analysis.worked if is_chosen or m.key not in analysis.typed]
    return replace(values, leading=[*deduced, *news])


def _phrases(analysis: Given) -> Iterator[Value]:
    facts = [f"{fact.name} is {fact.text}" for fact in analysis.facts]
    yield text_value("facts", series(facts, len(facts)))
    for key, template in _PHRASES.items():
        yield text_value(key, sides_of(analysis).say(template))


def _deduced(analysis: Given) -> list[str]:
    """The cells that are found by working backwards."""
    if analysis.has_a_tree or analysis.is_only_cells:
        return []
    return [step.key for step in analysis.deductions if step.key in analysis.cells]


def _deduction(analysis: Given, cell: str) -> Panel:
    return as_panel([backwards(analysis)], cell)
