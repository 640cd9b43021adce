"""Bayes' theorem in odds, and how one test's result is carried into the next."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from tracer.explain.blocks import Block, Paragraph, Plot, Working
from tracer.explain.ranges import Reach, ranges
from tracer.explain.section import Section, advice, beside
from tracer.explain.words import more, say
from tracer.kinds.given.analysis import AFTER_A_TEST, Given
from tracer.kinds.given.facts import RATIOS, Fact, are_tests_in_a_row
from tracer.measure.formula import Expr, number, symbol
from tracer.measure.rounding import decimal

_BEFORE, _AFTER = symbol("p", "pre-test probability"), symbol("after", "post-test odds")
_THE_RULE = (
    "A likelihood ratio multiplies the odds, not the probability. This is Bayes' theorem. "
    "Turn the probability into odds, multiply, and turn the odds back."
)
_AGAIN = "This is a different result, not a later test. Start again from the pre-test probability."
_IN_A_ROW = (
    "The odds after one test are the odds before the next test. That assumes that the tests make "
    "their errors independently, which is often not true. In the results, these tests count as "
    "one test. Its likelihood ratio is the product of theirs, and every test must give that result."
)


def _line(name: str, formula: Expr, values: Mapping[str, Expr], value: Fraction) -> Working:
    exact = [number(value)] if number(value).op else []
    return Working(name, [formula, formula.substituted(values), *exact], decimal(value))


def _factors(analysis: Given, ratio: Fact) -> list[Expr]:
    """A spare ratio may be rounded, and then the results come from the other facts."""
    if any(fact.key == ratio.key for fact in analysis.solution.spare):
        values = analysis.solution.tables.values(
            ratio._replace(odds=analysis.pre_test / (1 - analysis.pre_test))
        )
        return [number(values.pop() or 0)]
    return [test.as_typed for test in analysis.tests(ratio.key)]


def through_the_odds(analysis: Given, ratio: Fact) -> list[Working]:
    """Probability, odds, odds times each ratio in turn, and probability again."""
    p, factors = analysis.pre_test, _factors(analysis, ratio)
    odds, name = p / (1 - p), "pre-test odds"
    lines = [_line(name, _BEFORE / (1 - _BEFORE), {"p": number(p)}, odds)]
    sign = "LR+" if ratio.key == "lr_plus" else "LR-"
    for at, factor in enumerate(factors, 1):
        formula = symbol("odds", name) * symbol("ratio", sign)
        values = {"odds": number(odds), "ratio": factor}
        odds *= factor.evaluate()
        name = _AFTER.text if at == len(factors) else f"odds after test {at}"
        lines.append(_line(name, formula, values, odds))
    formula = _AFTER / (number(1) + _AFTER)
    last = _line("post-test probability", formula, {"after": number(odds)}, odds / (1 + odds))
    return [*lines, last]


def _before_and_after(analysis: Given, ratio: Fact) -> Plot:
    """The probability before any test, and after each."""
    factors, odds = _factors(analysis, ratio), analysis.pre_test / (1 - analysis.pre_test)
    lines = [Reach(_BEFORE.text, decimal(analysis.pre_test), float(analysis.pre_test))]
    for at, factor in enumerate(factors, 1):
        odds *= factor.evaluate()
        name = "post-test probability" if at == len(factors) else f"probability after test {at}"
        lines.append(Reach(name, decimal(odds / (1 + odds)), float(odds / (1 + odds))))
    return ranges("odds", "The probability, before and after", ["probability", "value"], lines)


def odds_sections(analysis: Given) -> Iterator[Section]:
    for at, ratio in enumerate(analysis.ratios):
        key = AFTER_A_TEST[ratio.key].key
        lead = _AGAIN if at else _THE_RULE
        blocks: list[Block] = [*through_the_odds(analysis, ratio)]
        if len(analysis.tests(ratio.key)) > 1:
            blocks.append(Paragraph(_IN_A_ROW))
        elif not are_tests_in_a_row(analysis.facts):
            blocks += second_test(analysis, key)
        title = f"After {analysis.results_of(ratio.key)}"
        scenery = beside("The working", _before_and_after(analysis, ratio))
        yield Section("working", "Divide", title, lead, blocks=blocks, scenery=scenery, works=[key])


def second_test(analysis: Given, key: str) -> list[Block]:
    result = analysis.results[key]
    if not result.measured or result.measured == 1:
        return []
    carried = result.fraction or str(result.measured)
    text = (
        "For a second test, the probability after this one, {}, becomes the prevalence. That "
        "assumes that the two tests make their errors independently, which is often not true."
    )
    of_the_test = ("recall", "fnr", "specificity", "fpr", *RATIOS)
    same = (f"{fact.key}={fact.text}" for fact in analysis.facts if fact.key in of_the_test)
    line = ",".join([f"prevalence={carried}", *same])
    return [
        Paragraph(say(text, carried) if analysis.ratios else more(say(text, carried))),
        advice("{} repeats this test. Change its rates for another test.", "given", line),
    ]
