"""One class against the rest, as far as some facts determine it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from tracer.analysis import Analysis
from tracer.count.cells import CELLS
from tracer.errors import InputError
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.given.deduction import Deduction, deductions
from tracer.kinds.given.facts import RATIOS, Fact, cells_among, read_facts
from tracer.kinds.given.solving import Solution, solve
from tracer.measure.formula import NEGLIGIBLE, number
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, FOR, LR_MINUS, LR_PLUS, NPV, PRECISION, RECALL, SPECIFICITY
from tracer.measure.results import Known, Result, measure
from tracer.options.settings import Options
from tracer.phrases import option
from tracer.read.origin import Origin

_OF_A_TREE = ({"prevalence"}, {"recall", "fnr"}, {"specificity", "fpr"})
AFTER_A_TEST = {"lr_plus": PRECISION, "lr_minus": FOR}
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
        return {fact.key: fact for fact in self.facts}

    @property
    def is_only_cells(self) -> bool:
        """Whether there is nothing to work out before the usual walkthrough."""
        return {*CELLS[:3]} <= self.typed.keys() <= {*CELLS}

    @property
    def has_a_tree(self) -> bool:
        """Whether sensitivity, specificity and prevalence split the population."""
        used = {fact.key for fact in self.solution.used} - {"total"}
        only_those = used <= set().union(*_OF_A_TREE)
        return self.is_about_a_test and only_those and self.complete and self._is_exact

    @property
    def is_about_a_test(self) -> bool:
        return all(keys & self.typed.keys() for keys in _OF_A_TREE)

    @property
    def _is_exact(self) -> bool:
        return not self.solution.rounded

    @property
    def ratios(self) -> list[Fact]:
        return [fact for fact in self.facts if fact.key in RATIOS]

    @property
    def counts_real_rows(self) -> bool:
        return super().counts_real_rows and not self.solution.chosen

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
        value = [number(exact)] if exact is not None and exact.denominator < 10**6 else []
        return replace(first, forms=(metric.formula, *value), parts=(), empty=empty, is_share=False)

    def named(self, metric: Metric) -> Metric:
        for ratio in self.ratios:
            if metric is AFTER_A_TEST[ratio.key]:
                sign = "positive" if metric is PRECISION else "negative"
                name = f"probability after a {sign} test"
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
    medical = plain.positive in ("ill", "sick") and not all(fact.key in CELLS for fact in facts)
    total = solution.counts.get("total")
    return Given(
        options=options,
        origin=origin,
        size=plain.size if total is None or total % 1 else int(total),
        weighted=plain.weighted and all(fact.is_count for fact in facts),
        positive=plain.positive,
        negative="well" if medical else plain.negative,
        counted="people" if medical else "cases" if is_a_test else "rows",
        cells=cells,
        facts=facts,
        solution=solution,
    )


def from_facts(analysis: Analysis) -> Given | None:
    """The analysis, if its counts have to be worked out from other facts."""
    return analysis if isinstance(analysis, Given) and not analysis.is_only_cells else None
