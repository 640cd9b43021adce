"""The section that works backwards: the facts, a step for each deduction, and what is left."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count as counting

from tracer.count.cells import CELLS
from tracer.explain.blocks import Block, Cell, Facts, Matrix, Panel, Paragraph, Working
from tracer.explain.section import Section, slot
from tracer.explain.words import (
    Sentence,
    Words,
    capital,
    count_text,
    joined,
    range_text,
    say,
    series,
    styled,
)
from tracer.explain.working import sides_of
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.deduction import Deduction, Single, Terms, Together, leading_to
from tracer.kinds.given.facts import COUNTS, METRIC, RATIOS, Fact, Vector, cells_among
from tracer.kinds.given.near_miss import near_miss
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
EXPECTED = (
    "Some counts are not whole numbers. They are expected counts: the averages that these rates "
    "would give. Do not round them."
)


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
        title = f"Find {_the(analysis, step.key)}"
        blocks = [*workings(analysis, step), *_why_not_another(analysis, step)]
        yield stage(title, _lead(analysis, step), blocks, known, step.key)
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
    return [*lines, Working(name, forms, _roughly(step.worked)), Paragraph(say(text, count))]


def _roughly(amount: Amount) -> str:
    """To two places, or as many more as show that it is not whole."""
    exact = Fraction(amount)
    places = next(n for n in counting(2) if exact % 1 == 0 or round(exact, n) % 1)
    return trimmed(exact, places)


def _as_typed(analysis: Given, rates: Sequence[Fact]) -> Words:
    return series([say("{} {}", called(analysis, f.key), styled(f.text, "data")) for f in rates])


def _why_not_another(analysis: Given, step: Deduction) -> list[Block]:
    if step.worked is None or step.worked == analysis.solution.counts[step.key]:
        return []
    miss = near_miss(analysis.solution, step, step.worked)
    opening = say("Why not {}?", miss.tried)
    if miss.broken is None:
        return [Paragraph(joined([opening, "Then a cell would be negative."]))]
    rate, name = miss.broken, called(analysis, miss.broken.key)
    text = "Then {} cannot round to {}" if rate.slack else "Then {} cannot be exactly {}"
    beside = say(" if we keep {}", _as_typed(analysis, miss.kept)) if miss.kept else ""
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
    broken = [f"{cell} = {_roughly(n)}" for cell, n in exact.items() if n.denominator > 1]
    yield say("Taken as exact, the rates give {}.", series(broken)) if broken else _ROUNDED
    rounded = _as_typed(analysis, [fact for fact in solution.used if fact.slack])
    yield say("So we took {} as rounded, and looked for whole numbers that fit.", rounded)
    if solution.shorter:
        text = "Rates with fewer decimal places are taken as exact: {}."
        yield say(text, _as_typed(analysis, solution.shorter))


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
