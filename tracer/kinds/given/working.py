"""The section that works backwards: the facts, a step for each deduction, and what is left."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tracer.count.cells import CELLS
from tracer.explain.blocks import Block, Cell, Facts, Matrix, Panel, Working
from tracer.explain.section import Section, slot
from tracer.explain.words import (
    Sentence,
    Words,
    count_text,
    joined,
    range_text,
    say,
    series,
    styled,
)
from tracer.explain.working import sides_of
from tracer.kinds.given.algebra import (
    as_typed,
    called,
    lead_of,
    roughly,
    why_not_another,
    with_the,
    workings,
)
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.facts import COUNTS, METRIC, Fact, cells_among
from tracer.measure.results import Known
from tracer.measure.rounding import decimal
from tracer.numbers import Amount
from tracer.phrases import several

PHASE = "Build the matrix"
_LAYOUT = (
    ("TP", "FN", "actual_positive"),
    ("FP", "TN", "actual_negative"),
    ("predicted_positive", "predicted_negative", "total"),
)
_ROUNDED = "Taken as exact, the rates fit no table of whole numbers."
EXPECTED = (
    "Some counts are not whole numbers. They are expected counts: the averages that these rates "
    "would give. Do not round them."
)


def as_given(analysis: Given) -> Facts:
    return Facts([(styled(f.name, "data"), styled(f.text, "data")) for f in analysis.facts])


def given_counts(analysis: Given) -> dict[str, Amount]:
    solution = analysis.solution
    return {fact.key: solution.counts[fact.key] for fact in solution.used if fact.is_count}


def with_totals(analysis: Given, known: Known, lit: str = "", is_last: bool = False) -> Matrix:
    """At the last step, each count that is still open has its range."""

    def cell(key: str) -> Cell:
        parts = [cell for cell, factor in zip(CELLS, COUNTS[key]) if factor]
        added = sum(known[part] for part in parts) if known.keys() >= {*parts} else None
        amount, tag = known.get(key, added), key if key in CELLS else ""
        if amount is not None:
            return Cell(amount, tag, state="lit" if key == lit else "")
        if is_last and analysis.ranges:
            return Cell(range_text(*analysis.solution.span(key)), tag)
        return Cell("?", tag, state="zero")

    sides = sides_of(analysis)
    names: list[Words] = [sides.pos, sides.neg, "total"]
    return Matrix(names, names, [[*map(cell, row)] for row in _LAYOUT], compact=True)


def backwards(analysis: Given) -> Section:
    if not (analysis.cells or analysis.ranges or analysis.solution.spare):
        return Section(
            "input", PHASE, "The facts", what_is_open(analysis), blocks=[as_given(analysis)]
        )
    return Section("input", PHASE, "Work backwards", parts=[*_stages(analysis)])


def _stages(analysis: Given) -> Iterator[Section]:
    solution = analysis.solution

    def stage(
        title: Words,
        lead: Words,
        blocks: Sequence[Block],
        known: Known,
        lit: str = "",
        is_last: bool = False,
    ) -> Section:
        def scenery() -> list[Panel]:
            matrix = with_totals(analysis, known, lit, is_last)
            return [Panel("The matrix so far", [matrix], 6, main=True), slot("The working", 6)]

        return Section(
            "input", PHASE, title, lead, blocks=blocks, scenery=scenery, works=[lit] if lit else []
        )

    known = given_counts(analysis)
    is_last = not analysis.deductions
    yield stage("The facts", _opening(analysis), [as_given(analysis)], known, is_last=is_last)
    for step in analysis.deductions:
        known = known | {step.key: solution.counts[step.key]}
        title = f"Find {with_the(analysis, step.key)}"
        blocks = [*workings(analysis, step), *why_not_another(analysis, step)]
        yield stage(title, lead_of(analysis, step), blocks, known, step.key)
    if checks := [*_checks(analysis)]:
        lead = "Each of these agrees with the facts, to the places that were typed."
        yield stage("Check the facts", lead, checks, known)
    if caveat := what_is_open(analysis):
        title = "What is still unknown" if not analysis.complete else "About these counts"
        yield stage(title, caveat, [], solution.counts, is_last=True)


def _opening(analysis: Given) -> Words:
    if analysis.solution.chosen:
        text = "The facts give no count, so we choose a total of {}. Any total gives these metrics."
        return say(text, analysis.solution.counts["total"])
    if not analysis.deductions:
        return "No fact gives a new cell by itself."
    return "Look for a fact whose formula has only one unknown. Solve it, and then look again."


def _checks(analysis: Given) -> Iterator[Working]:
    solution = analysis.solution
    for fact in [f for f in solution.used if f.slack] if solution.rounded else solution.spare:
        note = say("given as {}", styled(fact.text, "data"))
        if fact.is_count:
            yield Working(called(analysis, fact.key), [], count_text(fact.value), note)
        elif not solution.rounded:
            yield _checked(analysis, fact, solution.tables.values(fact).pop(), note)
        elif METRIC[fact.key].reads <= analysis.cells.keys():
            yield _checked(analysis, fact, analysis.results[fact.key].exact, note)


def _checked(analysis: Given, fact: Fact, value: Fraction | None, note: Words) -> Working:
    metric = METRIC[fact.key]
    forms = analysis.results[fact.key].forms[:2] if metric.reads <= analysis.cells.keys() else ()
    return Working(called(analysis, fact.key), forms, decimal(value, 4), note)


def what_is_open(analysis: Given) -> Sentence:
    """What the reader must know before they trust the counts."""
    solution = analysis.solution
    said: list[Words] = []
    if solution.rounded:
        said += _how_rates_were_read(analysis)
    elif analysis.has_expected_counts:
        searched = "No whole numbers were found that fit these facts."
        said += [searched if solution.searched else "", EXPECTED]
    unknown = [cell for cell in CELLS if cell not in analysis.cells]
    return joined([*said, _too_few(analysis, unknown) if unknown else ""])


def _how_rates_were_read(analysis: Given) -> Iterator[Words]:
    solution = analysis.solution
    exact = cells_among(solution.tables.counts)
    broken = [f"{cell} = {roughly(n)}" for cell, n in exact.items() if n.denominator > 1]
    yield say("Taken as exact, the rates give {}.", series(broken)) if broken else _ROUNDED
    rounded = as_typed(analysis, [fact for fact in solution.used if fact.slack])
    yield say("So we took {} as rounded, and looked for whole numbers that fit.", rounded)
    if solution.shorter:
        text = "Rates with fewer decimal places are taken as exact: {}."
        yield say(text, as_typed(analysis, solution.shorter))


def _limits(analysis: Given) -> Words:
    """The ranges that say more than that a count is not negative."""
    limits = [
        f"{cell} is {'' if high is None else 'from '}{range_text(low, high)}"
        for cell, (low, high) in analysis.ranges.items()
        if low or high is not None
    ]
    return say("{}.", series(limits)) if limits else ""


def _too_few(analysis: Given, unknown: Sequence[str]) -> Sentence:
    tables = analysis.solution.tables
    if any(fact.is_count for fact in analysis.solution.used):
        needed = tables.still_needed(CELLS)
        gap = joined([say("The facts do not determine {}.", series(unknown)), _limits(analysis)])
    else:
        shares = tables.narrowed(Fact("total", Fraction(1)))
        needed = shares.still_needed(("prevalence", "recall", "specificity", "accuracy"))
        gap = say("The facts do not determine the counts, or every metric.")
    if analysis.solution.rounded:  # several whole numbers may fit a further fact too
        is_loose = any(cell in tables.counts for cell in unknown)
        return joined([gap, "Give the rates to more places, or as fractions." if is_loose else ""])
    if not needed:
        return gap
    need = f"You need {several(len(needed), 'more fact')}, such as {{}}."
    return joined([gap, say(need, series([called(analysis, key) for key in needed]))])
