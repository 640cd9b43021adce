"""One deduction, worked: the equation that it uses, and how the unknown is got by itself."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import count as counting

from tracer.count.cells import CELLS
from tracer.explain.blocks import Block, Facts, Paragraph, Working
from tracer.explain.words import (
    Words,
    capital,
    count_text,
    joined,
    say,
    series,
    styled,
)
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.deduction import Deduction, Single, Terms, Together, leading_to
from tracer.kinds.given.facts import COUNTS, METRIC, RATIOS, Fact, Vector
from tracer.kinds.given.near_miss import near_miss
from tracer.measure.formula import Expr, number, symbol, total
from tracer.measure.rounding import decimal, trimmed
from tracer.numbers import Amount

_TOTALS = {
    "actual_positive": "actual positives", "actual_negative": "actual negatives",
    "predicted_positive": "predicted positives", "predicted_negative": "predicted negatives",
    "correct": "correct predictions",
}  # fmt: skip


def called(analysis: Given, key: str) -> str:
    """A count or a rate, as it stands in a sentence."""
    if key in COUNTS:
        return _TOTALS.get(key, key)
    return analysis.named(METRIC[key]).name


def with_the(analysis: Given, key: str) -> str:
    return (
        f"the {called(analysis, key)}" if key in COUNTS.keys() - {*CELLS} else called(analysis, key)
    )


def lead_of(analysis: Given, step: Deduction) -> Words:
    how, wanted = step.how, with_the(analysis, step.key)
    if how is None and analysis.solution.rounded:
        return "No other whole number fits all the facts."
    if how is None:
        return "With any other value, the facts would make a cell negative."
    if isinstance(how, Together):
        names = series([with_the(analysis, fact.key) for fact in how.facts])
        if len(how.facts) > 1:
            return say("No single fact gives another cell, so we use {} together.", names)
        return say("Use {}. Its only unknown is {}.", names, wanted)
    if how.rate:
        return say("Use {}. Its only unknown is {}.", called(analysis, how.rate.key), wanted)
    parts = series([with_the(analysis, key) for key in how.bottom])
    return capital(say("{} add up to {}.", parts, with_the(analysis, how.top[0])))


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
    return [*lines, Working(name, forms, roughly(step.worked)), Paragraph(say(text, count))]


def roughly(amount: Amount) -> str:
    """To two places, or as many more as show that it is not whole."""
    exact = Fraction(amount)
    places = next(n for n in counting(2) if exact % 1 == 0 or round(exact, n) % 1)
    return trimmed(exact, places)


def as_typed(analysis: Given, rates: Sequence[Fact]) -> Words:
    return series([say("{} {}", called(analysis, f.key), styled(f.text, "data")) for f in rates])


def why_not_another(analysis: Given, step: Deduction) -> list[Block]:
    if step.worked is None or step.worked == analysis.solution.counts[step.key]:
        return []
    miss = near_miss(analysis.solution, step, step.worked)
    opening = say("Why not {}?", miss.tried)
    if miss.broken is None:
        return [Paragraph(joined([opening, "Then a cell would be negative."]))]
    rate, name = miss.broken, called(analysis, miss.broken.key)
    text = "Then {} cannot round to {}" if rate.slack else "Then {} cannot be exactly {}"
    beside = say(" if we keep {}", as_typed(analysis, miss.kept)) if miss.kept else ""
    why = say(text + "{}.", name, styled(rate.text, "data"), beside)
    closest = "The closest it can be:" if miss.closest else ""
    lines = [_rate_in(name, rate, table) for table in miss.closest]
    return [Paragraph(joined([opening, why, closest])), *lines]


def _rate_in(name: str, rate: Fact, table: Vector) -> Working:
    filled = METRIC[rate.key].formula.substituted(dict(zip(CELLS, table)))
    value = filled.evaluate()
    places = next((n for n in range(4, 20) if abs(round(value, n) - rate.value) > rate.slack), 20)
    verdict = "too low" if value < rate.value else "too high"
    return Working(name, [filled], decimal(value, places), verdict)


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
    if not terms:
        return number(0)
    formula = _term(*terms[0])
    for n, cell in terms[1:]:
        formula = formula + _term(n, cell) if n > 0 else formula - _term(-n, cell)
    return formula


def _term(factor: int, cell: str) -> Expr:
    if not cell:
        return number(factor)
    return symbol(cell) if factor == 1 else factor * symbol(cell)


def _equation(row: Vector, values: Mapping[str, Expr] = {}) -> Working:
    left, right = (_linear(tuple(max(sign * n, 0) for n in row)) for sign in (1, -1))
    return Working(left.substituted(values), [right.substituted(values)])


def _together(analysis: Given, step: Deduction, how: Together) -> tuple[list[Block], Expr]:
    lines: list[tuple[Words, Words | Working]] = []
    for fact, row in zip(how.facts, how.equations):
        if fact.key in RATIOS:
            ill, well = map(symbol, RATIOS[fact.key])
            odds = Working(
                number(fact.odds) * fact.as_typed, [(ill / well).substituted(step.before)]
            )
            lines += [(f"odds after {analysis.results_of(fact.key)}", odds), ("so", _equation(row))]
        elif fact.key in METRIC and METRIC[fact.key].reads and not METRIC[fact.key].parts:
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
    steps = leading_to(analysis.deductions, [cell])
    return [b for s in steps for b in (Paragraph(lead_of(analysis, s)), *workings(analysis, s))]
