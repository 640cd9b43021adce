"""From the facts to the counts that they determine: exactly, or else as rounded rates."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from tracer.count.cells import CELLS
from tracer.errors import InputError
from tracer.explain.words import count_text
from tracer.kinds.given.facts import COUNTS, RATES, RATIOS, Fact
from tracer.kinds.given.tables import Tables
from tracer.kinds.given.whole import agreed
from tracer.measure.results import Known
from tracer.measure.rounding import decimal
from tracer.phrases import option

_LARGEST = 10**7  # population that is chosen to make every count whole
_ORDER = (*COUNTS, *RATES, *RATIOS)


class Solution(NamedTuple):
    tables: Tables  # with the rates taken as exact
    counts: Known  # the cells and totals that are determined
    used: Sequence[Fact]
    spare: Sequence[Fact] = ()
    chosen: bool = False  # whether tracer chose the total, so that it stands for no real sample
    rounded: bool = False  # whether the counts are the whole numbers that fit the places typed
    searched: bool = False  # whether such numbers were looked for


class _ClashError(InputError):
    """Facts that cannot all be exact."""


def solve(typed: Sequence[Fact], flag: str, population: int | None) -> Solution:
    """Exact facts are used first. `flag` is the option that gave them."""
    facts = sorted(typed, key=lambda f: (f.key in RATIOS, f.slack > 0, _ORDER.index(f.key)))
    counts = [fact.value for fact in facts if fact.is_count]
    may_round = (
        any(counts)
        and all(n.denominator == 1 for n in counts)
        and any(fact.slack for fact in facts)
        and facts[-1].key not in RATIOS
    )
    total = (
        [Fact("total", Fraction(population), "population", f"{population}")] if population else []
    )
    try:
        exact = _exactly([*total, *facts], flag)
    except _ClashError as clash:
        if not may_round or (whole := agreed([*total, *facts])) is None:
            could_round = not counts and any(fact.slack for fact in facts)
            hint = " With no count, rates are taken as exact. If they are rounded, add a count."
            raise InputError(str(clash) + (hint if could_round else ""), flag) from None
        firm = Tables.of([fact for fact in facts if not fact.slack])
        return Solution(firm, whole, facts, rounded=True)
    if not (counts or total):
        return _with_a_population(exact)
    if not may_round or all(n.denominator == 1 for n in exact.counts.values()):
        return exact
    if (whole := agreed([*total, *facts])) is None:
        return exact._replace(searched=True)
    return Solution(exact.tables, whole, facts, rounded=True)


def _exactly(facts: Sequence[Fact], flag: str) -> Solution:
    tables, spare = Tables(), []
    one_class = any(fact.key == "prevalence" and fact.value in (0, 1) for fact in facts)
    for fact in facts:
        fact = _with_odds(fact, tables, flag) if fact.key in RATIOS else fact
        values = tables.values(fact)
        if values == {None} and one_class:
            continue  # such as a sensitivity, where no one has the disease
        implied = [each for each in values if each is not None]
        if len(values) == len(implied) == 1 and abs(implied[0] - fact.value) <= fact.slack:
            spare.append(fact)
        elif (narrower := tables.narrowed(fact)).samples:
            tables = narrower
        else:
            raise _clash(tables.facts, fact)
    return Solution(tables, tables.counts, tables.facts, spare)


def _with_odds(ratio: Fact, tables: Tables, flag: str) -> Fact:
    prevalence = tables.value("prevalence")
    if prevalence is None or prevalence in (0, 1):
        raise InputError(
            f"{ratio.name} in {option(flag)} needs a pre-test probability between 0 and 1. Add "
            "one, such as prevalence=30%.",
            flag,
        )
    return ratio._replace(odds=prevalence / (1 - prevalence))


def _clash(earlier: Sequence[Fact], fact: Fact) -> _ClashError:
    """It names only the facts that are needed for the contradiction."""
    others = [*earlier]
    for each in earlier:
        fewer = [other for other in others if other is not each]
        others = others if Tables.of([*fewer, fact]).samples else fewer
    if fact.is_count and not any(each.value for each in (*others, fact)):
        return _ClashError("Every count is 0, so the input is empty. Count at least one row.")
    tables, text = Tables.of(others), count_text if fact.is_count else lambda n: decimal(n, 4)
    low, high = tables.span(fact)
    if tables.values(fact) == {None}:
        why = f"{fact.name} would have nothing to divide by"
    elif low == high:
        why = f"{fact.name} must be {text(low)}"
    elif fact.value <= low:
        why = f"{fact.name} must be {'above' if fact.value == low else 'at least'} {text(low)}"
    else:
        most = fact.value if high is None else high
        why = f"{fact.name} must be {'below' if fact.value == most else 'at most'} {text(most)}"
    return _ClashError(
        f"The facts contradict each other. With {' and '.join(map(str, others))}, {why}, but it "
        f"is given as {fact.text}. Correct one, or leave one out."
    )


def _with_a_population(solution: Solution) -> Solution:
    """Rates give only each cell's share, so a total is chosen if they give every share."""
    shares = solution.tables.narrowed(Fact("total", Fraction(1))).counts
    if not shares.keys() >= {*CELLS}:
        return solution
    start = next((fact.per for fact in solution.used if fact.key == "prevalence"), 1)
    size = _round_population(shares, start)
    total = Fact("total", Fraction(size), "total", f"{size:,}")
    tables = solution.tables.narrowed(total)
    return Solution(tables, tables.counts, tables.facts, solution.spare, chosen=True)


def _round_population(shares: Known, start: int) -> int:
    """A power of ten times `start` that makes every cell whole, or else another total that does."""
    least = lcm(*(shares[cell].denominator for cell in CELLS))
    sizes, multiples = (
        [size for power in range(8) if 100 <= (size := first * 10**power) <= _LARGEST]
        for first in (start, least)
    )
    whole = [size for size in (*sizes, *multiples) if size % least == 0]
    enough = [size for size in sizes if size >= 1000 and size * shares["actual_positive"] >= 10]
    if not sizes and start % least == 0:
        return start
    return [*whole, *enough, max(sizes, default=start)][0]
