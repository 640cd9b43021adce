"""From the facts to the counts that they determine: exactly, or else as rounded rates."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from tracer.count.cells import CELLS
from tracer.errors import InputError
from tracer.explain.words import count_text
from tracer.kinds.given.facts import (
    COUNTS,
    RATES,
    RATIOS,
    Fact,
    are_tests_in_a_row,
    describe_a_test,
)
from tracer.kinds.given.tables import Tables
from tracer.kinds.given.whole import WholeTables
from tracer.measure.results import Known
from tracer.measure.rounding import decimal
from tracer.numbers import Amount
from tracer.phrases import option

_LARGEST = 10**7  # population that is chosen to make every count whole
_BEFORE_ANY_TEST = ("prevalence", "total", "actual_positive", "actual_negative")
_ORDER = (*COUNTS, *RATES, *RATIOS)


class Solution(NamedTuple):
    tables: Tables  # with the rates taken as exact
    counts: Known  # the cells and totals that are determined
    used: Sequence[Fact]
    spare: Sequence[Fact] = ()
    chosen: bool = False  # whether tracer chose the total, so that it stands for no real sample
    rounded: bool = False  # whether the counts are the whole numbers that fit the places typed
    searched: bool = False  # whether such numbers were looked for
    shorter: Sequence[Fact] = ()  # rates that were taken as exact, beside the rounded ones
    may_be_rounded: bool = False  # whether the facts could be the rounded rates of whole counts

    def span(self, key: str) -> tuple[Amount, Amount | None]:
        """The least and the most that a count can be. None is no limit."""
        if self.rounded:
            return WholeTables(self.used).span(key)
        if self.may_be_rounded:
            found = [Fact(name, Fraction(count)) for name, count in self.counts.items()]
            if (whole := WholeTables([*self.used, *found])).example():
                return whole.span(key)
        return self.tables.span(Fact(key, Fraction()))


class _ClashError(InputError):
    """Facts that cannot all be exact."""


def solve(typed: Sequence[Fact], flag: str, population: int | None) -> Solution:
    """Exact facts are used first. `flag` is the option that gave them."""
    facts = sorted(typed, key=lambda f: (f.key in RATIOS, f.slack > 0, _ORDER.index(f.key)))
    if population:
        facts.insert(0, Fact("total", Fraction(population), "population", f"{population}"))
    if are_tests_in_a_row(facts):
        return _before_the_tests(facts, flag)
    counts = [fact for fact in facts if fact.is_count]
    has_decimals = any(fact.slack for fact in facts)
    has_a_ratio = any(fact.key in RATIOS for fact in facts)
    may_round = (
        has_decimals
        and not has_a_ratio
        and any(fact.value for fact in typed if fact.is_count)
        and all(fact.value.denominator == 1 for fact in counts)
    )
    try:
        exact = _exactly(facts, flag)
    except _ClashError as clash:
        if may_round and (rounded := _as_rounded(facts)):
            return rounded
        could_round = has_decimals and not any(fact.is_count for fact in typed)
        hint = " With no count, rates are taken as exact. If they are rounded, add a count."
        raise InputError(str(clash) + (hint if could_round else ""), flag) from None
    if not counts:
        return exact if has_a_ratio else _with_a_population(exact)
    is_whole = all(n.denominator == 1 for n in exact.counts.values())
    is_expected = describe_a_test(facts) and all(fact.key == "total" for fact in counts)
    if is_expected or not may_round:
        return exact
    if is_whole:
        return exact._replace(may_be_rounded=True)
    if rounded := _as_rounded(facts):
        return rounded._replace(tables=exact.tables)
    return exact._replace(searched=True)


def _as_rounded(facts: Sequence[Fact]) -> Solution | None:
    """The rates with the most places are rounded. Shorter ones join them until a table fits."""
    for slack in sorted({fact.slack for fact in facts if fact.slack}):
        shorter = [fact for fact in facts if fact.slack > slack]
        read = [fact._replace(slack=Fraction()) if fact in shorter else fact for fact in facts]
        whole = WholeTables(read)
        if example := whole.example():
            firm = Tables.of([fact for fact in read if not fact.slack])
            return Solution(firm, whole.agreed(example), read, rounded=True, shorter=shorter)
    return None


def _before_the_tests(facts: Sequence[Fact], flag: str) -> Solution:
    """Tests in a row have no one table, so only the pre-test probability is solved."""
    before = [fact for fact in facts if fact.key not in RATIOS]
    if unclear := [fact for fact in before if fact.key not in _BEFORE_ANY_TEST]:
        raise InputError(
            f"Several likelihood ratios of one sign are tests in a row, so {unclear[0]} in "
            f"{option(flag)} could belong to any of them. Give only the pre-test probability and "
            "the ratios.",
            flag,
        )
    solution = _exactly(before, flag)
    _pre_test_odds(facts[-1], solution.tables, flag)
    return solution


def _exactly(facts: Sequence[Fact], flag: str) -> Solution:
    tables, spare = Tables(), []
    one_class = any(fact.key == "prevalence" and fact.value in (0, 1) for fact in facts)
    for fact in facts:
        if fact.key in RATIOS:
            fact = fact._replace(odds=_pre_test_odds(fact, tables, flag))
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


def _pre_test_odds(ratio: Fact, tables: Tables, flag: str) -> Fraction:
    prevalence = tables.value("prevalence")
    if prevalence is None or prevalence in (0, 1):
        raise InputError(
            f"{ratio.name} in {option(flag)} needs a pre-test probability above 0 and below 1. "
            "Give one such as prevalence=30%.",
            flag,
        )
    return prevalence / (1 - prevalence)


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
