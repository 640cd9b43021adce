"""One class against the rest, as far as some facts determine it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from tracer.analysis import Analysis
from tracer.count.cells import CELLS
from tracer.errors import InputError
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.given.deduction import Deduction, deductions
from tracer.kinds.given.facts import (
    RATIOS,
    Fact,
    are_tests_in_a_row,
    as_one_ratio,
    cells_among,
    describe_a_test,
    is_of_a_tree,
    read_facts,
)
from tracer.kinds.given.solving import Solution, solve
from tracer.measure.formula import NEGLIGIBLE, number
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, FOR, LR_MINUS, LR_PLUS, NPV, PRECISION, RECALL, SPECIFICITY
from tracer.measure.results import Known, Result, measure
from tracer.numbers import Ranges
from tracer.options.settings import Options
from tracer.phrases import listed, option, quoted
from tracer.read.origin import Origin
from tracer.read.values.names import evident_pair, spelling

AFTER_A_TEST = {"lr_plus": PRECISION, "lr_minus": FOR}
_WELL_AFTER_A_TEST = {"lr_plus": "fdr", "lr_minus": "npv"}
_BASIC_RATES = ("precision", "recall", "specificity")


@dataclass(frozen=True, kw_only=True)
class Given(Binary):
    facts: Sequence[Fact]
    solution: Solution

    @cached_property
    def deductions(self) -> list[Deduction]:
        return deductions(self.solution)

    @property
    def typed(self) -> dict[str, Fact]:
        return {fact.key: fact for fact in (*self.facts, *self.ratios)}

    @property
    def is_a_test(self) -> bool:
        return super().is_a_test or any(fact.is_medical for fact in self.facts)

    @property
    def is_only_cells(self) -> bool:
        """Whether there is nothing to work out before the usual walkthrough."""
        return {*CELLS[:3]} <= self.typed.keys() <= {*CELLS}

    @property
    def has_a_tree(self) -> bool:
        """Whether sensitivity, specificity and prevalence split the population."""
        only_those = all(map(is_of_a_tree, self.solution.used))
        return describe_a_test(self.facts) and only_those and self.complete and self._is_exact

    @property
    def _is_exact(self) -> bool:
        return not self.solution.rounded

    @property
    def ratios(self) -> list[Fact]:
        """One for each sign that was given."""
        signs = dict.fromkeys(fact.key for fact in self.facts if fact.key in RATIOS)
        return [as_one_ratio(self.tests(sign)) for sign in signs]

    def tests(self, sign: str) -> list[Fact]:
        """The likelihood ratios of one sign, in the order given."""
        return [fact for fact in self.facts if fact.key == sign]

    @property
    def pre_test(self) -> Fraction:
        return self.solution.tables.value("prevalence") or Fraction()

    @cached_property
    def ranges(self) -> Ranges:
        has_a_count = any(fact.is_count for fact in self.solution.used)
        if self.is_only_cells or not has_a_count or are_tests_in_a_row(self.facts):
            return {}
        return {cell: self.solution.span(cell) for cell in CELLS if cell not in self.cells}

    @property
    def has_expected_counts(self) -> bool:
        """Whether rates gave a count that is not whole."""
        return not self.weighted and any(n.denominator > 1 for n in self.cells.values())

    @property
    def counts_real_rows(self) -> bool:
        return super().counts_real_rows and not (self.solution.chosen or self.has_expected_counts)

    @property
    def known(self) -> Known:
        if self.complete or not self._is_exact:  # a rounded rate is not that of any table
            return self.cells
        rates = {key: self.solution.tables.value(key) for key in _BASIC_RATES}
        return {key: rate for key, rate in rates.items() if rate is not None} | {**self.cells}

    def measured(self, metric: Metric) -> Result:
        result = super().measured(metric)
        implied = self._implied(metric) if result.lacks else None
        return implied or result

    def _implied(self, metric: Metric) -> Result | None:
        """Its value if every table that fits gives the same one."""
        if fact := self.typed.get(metric.key):
            return Result(fact.value, (metric.formula, fact.as_typed))
        if are_tests_in_a_row(self.facts) and metric.key in self._after_the_tests:
            value = self._after_the_tests[metric.key]
            return Result(value, (metric.formula, number(value)))
        if not self._is_exact:
            return None
        tables = self.solution.tables.examples()
        first, *rest = (measure(metric, each, self.options.zero_division) for each in tables)
        for other in rest:
            gap = (other.exact or Fraction()) - (first.exact or Fraction())
            is_alike = other.guarded == first.guarded and other.infinite == first.infinite
            if abs(gap) > NEGLIGIBLE or not is_alike:
                return None
        empty = tuple(each for each in first.empty if all(each in other.empty for other in rest))
        exact = first.measured
        forms = [number(exact)] if exact is not None and exact.denominator < 10**6 else []
        return replace(first, forms=(metric.formula, *forms), parts=(), empty=empty, is_share=False)

    @cached_property
    def _after_the_tests(self) -> dict[str, Fraction]:
        found = {}
        for ratio in self.ratios:
            ill, well = self.pre_test * ratio.value, 1 - self.pre_test
            found[AFTER_A_TEST[ratio.key].key] = ill / (ill + well)
            found[_WELL_AFTER_A_TEST[ratio.key]] = well / (ill + well)
        return found

    def results_of(self, sign: str) -> str:
        """'a positive test', or '2 positive tests'."""
        word, count = "positive" if sign == "lr_plus" else "negative", len(self.tests(sign))
        return f"a {word} test" if count == 1 else f"{count} {word} tests"

    def named(self, metric: Metric) -> Metric:
        for ratio in self.ratios:
            if metric is AFTER_A_TEST[ratio.key]:
                name = f"probability after {self.results_of(ratio.key)}"
                return replace(metric, name=name, aliases=("post-test probability", metric.name))
        return super().named(metric)

    @property
    def usual(self) -> list[Metric]:
        if self.ratios:
            return [AFTER_A_TEST[ratio.key] for ratio in self.ratios]
        if self.has_a_tree:
            return [PRECISION, NPV]
        if self.complete or self.is_only_cells:
            return super().usual
        found = [m for m in self.options.available.values() if not self.results[m.key].lacks]
        news = [m for m in (*super().usual, LR_PLUS, LR_MINUS) if m in found]
        news = [m for m in news if m.key not in self.typed]
        return ([F1] if F1 in news and not self.cells else news) or found[:3]

    @property
    def tabulated(self) -> list[Metric]:
        """Few facts leave most of the table unknown."""
        if self.complete or self.is_only_cells:
            return super().tabulated
        return [m for m in self.options.available.values() if not self.results[m.key].lacks]

    @property
    def beside(self) -> list[Metric]:
        return [RECALL, SPECIFICITY] if self.has_a_tree else super().beside


def of_facts(options: Options, origin: Origin) -> Given:
    source = options.source
    flag = source.inputs[0]
    facts = read_facts(source, flag)
    solution = solve(facts, flag, source.population)
    cells = cells_among(solution.counts)
    if source.population is not None and not cells:
        raise InputError(
            f"These rates fix no counts, so {option('population')} does not apply. Add the "
            "prevalence.",
            "population",
        )
    is_a_test = any(fact.is_medical for fact in facts)
    plain = Binary.of_cells(cells, options, origin, "ill" if is_a_test else "positive")
    positive, negative = _classes(options, origin) if options.classes else (plain.positive, None)
    medical = positive in ("ill", "sick") and not all(fact.key in CELLS for fact in facts)
    total = solution.counts.get("total")
    counted: Literal["cases", "rows"] = "cases" if is_a_test else "rows"
    return Given(
        options=options,
        origin=origin,
        size=None if total is None or total % 1 else int(total),
        weighted=plain.weighted and all(fact.is_count for fact in facts),
        positive=positive,
        negative=negative or ("well" if medical else plain.negative),
        counted="people" if medical else counted,
        cells=cells,
        facts=facts,
        solution=solution,
    )


def _classes(options: Options, origin: Origin) -> tuple[str, str]:
    """The positive class, which the facts are about, and the other."""
    names = [*map(spelling, options.classes or ())]
    if len(names) != 2 or len({*names} - {""}) != 2:
        raise InputError(
            f"{option(options.source.inputs[0])} has two classes, so {option('classes')} needs two "
            "different names. Write the positive class first, like spam,ham.",
            "classes",
        )
    evident = evident_pair(names)
    usual = evident[1] if evident else names[0]
    if origin.positive in names:
        usual = origin.positive
    positive = spelling(options.positive) or usual
    if positive not in names:
        raise InputError(
            f"{option('positive')} is {quoted(positive)}, which is not in {option('classes')}. "
            f"Choose from {listed(names)}.",
            "positive",
        )
    names.remove(positive)
    return positive, names[0]


def from_facts(analysis: Analysis) -> Given | None:
    """The analysis, if its counts have to be worked out from other facts."""
    return analysis if isinstance(analysis, Given) and not analysis.is_only_cells else None
