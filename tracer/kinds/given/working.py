"""The section that works backwards: the facts, a step for each deduction, and what is left."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from tracer.count.cells import CELLS
from tracer.explain.blocks import Block, Cell, Facts, Matrix, Panel, Paragraph, Working
from tracer.explain.section import Section, slot
from tracer.explain.words import (
    Sentence,
    Words,
    advised,
    capital,
    count_text,
    joined,
    say,
    series,
    styled,
)
from tracer.explain.working import sides_of
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.deduction import Deduction, Single, Terms, Together, leading_to
from tracer.kinds.given.facts import COUNTS, METRIC, Fact, Vector, cells_among
from tracer.measure.formula import Expr, number, symbol, total
from tracer.measure.results import Known
from tracer.measure.rounding import decimal, trimmed
from tracer.numbers import Amount
from tracer.phrases import several

PHASE = "Build the matrix"
_LAYOUT = (
    ("TP", "FN", "actual_positive"),
    ("FP", "TN", "actual_negative"),
    ("predicted_positive", "predicted_negative", "total"),
)
_TOTALS = {
    "actual_positive": "actual positives", "actual_negative": "actual negatives",
    "predicted_positive": "predicted positives", "predicted_negative": "predicted negatives",
    "correct": "correct predictions",
}  # fmt: skip
_ROUNDED = "Taken as exact, the rates fit no table of whole numbers."


def called(analysis: Given, key: str) -> str:
    """A count or a rate, as it stands in a sentence."""
    if key in COUNTS:
        return _TOTALS.get(key, key)
    return analysis.named(METRIC[key]).name


def _the(analysis: Given, key: str) -> str:
    return (
        f"the {called(analysis, key)}" if key in COUNTS.keys() - {*CELLS} else called(analysis, key)
    )


def as_given(analysis: Given) -> Facts:
    return Facts([(styled(f.name, "data"), styled(f.text, "data")) for f in analysis.facts])


def with_totals(analysis: Given, known: Known, lit: str = "") -> Matrix:
    def cell(key: str) -> Cell:
        parts = [cell for cell, factor in zip(CELLS, COUNTS[key]) if factor]
        added = sum(known[part] for part in parts) if known.keys() >= {*parts} else None
        amount = known.get(key, added)
        state = "lit" if key == lit else "zero" if amount is None else ""
        return Cell("?" if amount is None else amount, key if key in CELLS else "", state=state)

    sides = sides_of(analysis)
    names: list[Words] = [sides.pos, sides.neg, "total"]
    return Matrix(names, names, [[*map(cell, row)] for row in _LAYOUT], compact=True)


def backwards(analysis: Given) -> Section:
    if not (analysis.cells or analysis.solution.spare):
        return Section(
            "input", PHASE, "The facts", what_is_open(analysis), blocks=[as_given(analysis)]
        )
    return Section("input", PHASE, "Work backwards", parts=[*_stages(analysis)])


def _stages(analysis: Given) -> Iterator[Section]:
    solution = analysis.solution

    def stage(
        title: Words, lead: Words, blocks: Sequence[Block], known: Known, lit: str = ""
    ) -> Section:
        matrix = Panel("The matrix so far", [with_totals(analysis, known, lit)], 5)
        scenery = [matrix, slot("The working", 7)]
        return Section(
            "input", PHASE, title, lead, blocks=blocks, scenery=scenery, works=[lit] if lit else []
        )

    known = {fact.key: solution.counts[fact.key] for fact in solution.used if fact.is_count}
    yield stage("The facts", _opening(analysis), [as_given(analysis)], known)
    for step in analysis.deductions:
        known = known | {step.key: solution.counts[step.key]}
        title = f"Find {_the(analysis, step.key)}"
        yield stage(title, _lead(analysis, step), workings(analysis, step), known, step.key)
    if checks := [*_checks(analysis)]:
        lead = "Each of these agrees with the facts, to the places that were typed."
        yield stage("Check the facts", lead, checks, known)
    if caveat := what_is_open(analysis):
        title = "What is still unknown" if not analysis.complete else "About these counts"
        yield stage(title, caveat, [], known)


def _opening(analysis: Given) -> Words:
    if analysis.solution.chosen:
        text = "The facts give no count, so we choose a total of {}. Any total gives these metrics."
        return say(text, analysis.solution.counts["total"])
    if not analysis.deductions:
        return "These facts give no other cell."
    return "Look for a fact whose formula has only one unknown. Solve it, and then look again."


def _lead(analysis: Given, step: Deduction) -> Words:
    how, wanted = step.how, _the(analysis, step.key)
    if how is None and analysis.solution.rounded:
        return "No other whole number fits all the facts."
    if how is None:
        return "With any other value, the facts would make a cell negative."
    if isinstance(how, Together):
        names = series([_the(analysis, fact.key) for fact in how.facts])
        if how.facts[1:]:
            return say("No single fact gives another cell, so we use {} together.", names)
        return say("Use {}. Its only unknown is {}.", names, wanted)
    if how.rate:
        return say("Use {}. Its only unknown is {}.", called(analysis, how.rate.key), wanted)
    parts = series([_the(analysis, key) for key in how.bottom])
    return capital(say("{} add up to {}.", parts, _the(analysis, how.top[0])))


def workings(analysis: Given, step: Deduction) -> list[Block]:
    count, name = analysis.solution.counts[step.key], called(analysis, step.key)
    if step.how is None or step.worked is None:
        return [Working(name, [], count_text(count))]
    lines, solved = (
        _single(analysis, step, step.how)
        if isinstance(step.how, Single)
        else _together(analysis, step, step.how)
    )
    forms = [] if str(solved) == str(step.worked) else [solved]
    if step.worked == count:
        return [*lines, Working(name, forms, count_text(count))]
    text = "A count must be whole. The only whole number that fits the rounded rates is {}."
    return [*lines, Working(name, forms, trimmed(step.worked, 2)), Paragraph(say(text, count))]


def _sum(analysis: Given, terms: Terms) -> Expr:
    named = ((terms.count(key), symbol(key, called(analysis, key))) for key in dict.fromkeys(terms))
    return total(times * each if times > 1 else each for times, each in named)


def _single(analysis: Given, step: Deduction, how: Single) -> tuple[list[Block], Expr]:
    """The formula, the formula with the numbers in, and the unknown by itself."""
    key, known = step.key, step.before
    top, bottom = _sum(analysis, how.top), _sum(analysis, how.bottom)
    above, below = (sum(known.get(term, 0) for term in side) for side in (how.top, how.bottom))
    if how.rate is None:
        line = Working(called(analysis, how.top[0]), [bottom])
        if key in how.top:
            return [line], bottom.substituted(known)
        solved = number(above)
        for term in how.bottom:
            solved = solved if term == key else solved - number(known[term])
        return [line, Working(above, [bottom.substituted(known)])], solved
    rate, formula = how.rate.as_typed, top / bottom
    lines: list[Block] = [
        Working(called(analysis, how.rate.key), [formula]),
        Working(rate, [formula.substituted(known)]),
    ]
    on_top, under = how.top.count(key), how.bottom.count(key)
    if not on_top:
        solved = _less(number(above) / rate, below)
        return lines, solved / under if under > 1 else solved
    solved = _less(rate * number(below), above)
    if under:
        return lines, solved / (on_top - (under * rate if under > 1 else rate))
    return lines, solved / on_top if on_top > 1 else solved


def _less(formula: Expr, amount: Amount) -> Expr:
    return formula - number(amount) if amount else formula


def _linear(factors: Vector) -> Expr:
    """The terms that are added come first."""
    terms = sorted(
        ((n, cell) for n, cell in zip(factors, (*CELLS, "")) if n), key=lambda t: t[0] < 0
    )
    formula = None
    for n, cell in terms:
        size = n if formula is None else abs(n)
        term = number(size) if not cell else symbol(cell) if size == 1 else size * symbol(cell)
        formula = term if formula is None else formula + term if n > 0 else formula - term
    return formula or number(0)


def _equation(row: Vector, values: Mapping[str, Expr] = {}) -> Working:
    left, right = (_linear(tuple(max(sign * n, 0) for n in row)) for sign in (1, -1))
    return Working(left.substituted(values), [right.substituted(values)])


def _together(analysis: Given, step: Deduction, how: Together) -> tuple[list[Block], Expr]:
    lines: list[tuple[Words, Words | Working]] = []
    for fact, row in zip(how.facts, how.equations):
        if fact.key in METRIC and METRIC[fact.key].reads and not METRIC[fact.key].parts:
            filled = METRIC[fact.key].formula.substituted(step.before)
            lines += [(called(analysis, fact.key), Working(fact.as_typed, [filled]))]
            lines += [("so", _equation(row))]
        else:
            lines += [(called(analysis, fact.key), _equation(row))]
    values = {}
    for cell, row in how.removed.items():
        factor = row[CELLS.index(cell)]
        sign = -1 if factor > 0 else 1
        rest = _linear(tuple(sign * n * (name != cell) for n, name in zip(row, (*CELLS, ""))))
        values[cell] = rest / abs(factor) if abs(factor) > 1 else rest
        lines += [("rearrange", Working(cell, [values[cell]]))]
    lines += [("substitute", _equation(how.into, values))] if values else []
    factor, constant = sum(how.last[:4]), -how.last[4]
    return [Facts(lines)], number(constant) / factor if factor > 1 else number(constant)


def working_for(analysis: Given, cell: str) -> list[Block]:
    return explained(analysis, leading_to(analysis.deductions, [cell]))


def explained(analysis: Given, steps: Sequence[Deduction]) -> list[Block]:
    return [b for s in steps for b in (Paragraph(_lead(analysis, s)), *workings(analysis, s))]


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
    unknown = [cell for cell in CELLS if cell not in analysis.cells]
    exact = cells_among(solution.tables.counts)
    said: list[Words] = []
    if solution.rounded:
        broken = [f"{cell} = {trimmed(n, 2)}" for cell, n in exact.items() if n.denominator > 1]
        taken = say("Taken as exact, the rates give {}.", series(broken)) if broken else _ROUNDED
        said += [taken, "So we looked for whole numbers that fit the places typed."]
        if loose := [cell for cell in unknown if cell in exact or not broken]:
            text = "Several fit for {}. Give the rates to more places, or as fractions."
            said.append(say(text, series(loose)))
            unknown = [cell for cell in unknown if cell not in loose]
            if analysis.is_about_a_test and "total" in analysis.typed:
                text = "If the rates are exact, give the total as {} instead."
                said.append(say(text, advised("population")))
    elif any(n.denominator > 1 for n in exact.values()) and not analysis.weighted:
        said += [
            "No whole numbers were found that fit these facts." if solution.searched else "",
            "Some counts are not whole. They are the averages that these rates would give.",
        ]
    return joined([*said, _too_few(analysis, unknown) if unknown else ""])


def _too_few(analysis: Given, unknown: Sequence[str]) -> Sentence:
    tables = analysis.solution.tables
    if any(fact.is_count for fact in tables.facts):
        needed = tables.still_needed(CELLS)
        gap = say("The facts do not determine {}.", series(unknown))
    else:
        shares = tables.narrowed(Fact("total", Fraction(1)))
        needed = shares.still_needed(("prevalence", "recall", "specificity", "accuracy"))
        gap = say("The facts do not determine the counts, or every metric.")
    if not needed or analysis.solution.rounded:  # then several whole numbers may fit a fact
        return gap
    need = f"You need {several(len(needed), 'more fact')}, such as {{}}."
    return joined([gap, say(need, series([called(analysis, key) for key in needed]))])
