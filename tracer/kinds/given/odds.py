"""Bayes' theorem in odds, and how one test's result is carried into the next."""

from collections.abc import Iterator
from fractions import Fraction

from tracer.explain.blocks import Block, Paragraph, Working
from tracer.explain.section import Section, advice
from tracer.explain.words import more, say
from tracer.kinds.given.analysis import Given
from tracer.kinds.given.facts import RATIOS, Fact
from tracer.measure.formula import number, symbol
from tracer.measure.rounding import decimal

_BEFORE, _ODDS = symbol("p", "pre-test probability"), symbol("odds", "pre-test odds")
_AFTER = symbol("after", "post-test odds")


def through_the_odds(analysis: Given, ratio: Fact) -> list[Working]:
    """Probability, odds, odds times the ratio, and probability again."""
    p = analysis.solution.tables.value("prevalence") or Fraction()
    before = p / (1 - p)
    # A spare ratio may be rounded, and the results come from the other facts.
    is_spare = any(fact.key == ratio.key for fact in analysis.solution.spare)
    exact = analysis.results[ratio.key].exact if is_spare else None
    after = before * (ratio.value if exact is None else exact)
    values = {"p": number(p), "odds": number(before), "after": number(after)}
    times = _ODDS * symbol("ratio", "LR+" if ratio.key == "lr_plus" else "LR-")
    lines = (
        (_ODDS.text, _BEFORE / (1 - _BEFORE), before),
        (_AFTER.text, times, after),
        ("post-test probability", _AFTER / (number(1) + _AFTER), after / (1 + after)),
    )
    values["ratio"] = ratio.as_typed if exact is None else number(exact)
    return [
        Working(
            name,
            [formula, formula.substituted(values), *([number(n)] if number(n).op else [])],
            decimal(n),
        )
        for name, formula, n in lines
    ]


def odds_sections(analysis: Given) -> Iterator[Section]:
    for ratio in analysis.ratios:
        sign, key = ("positive", "precision") if ratio.key == "lr_plus" else ("negative", "for")
        lead = (
            "A likelihood ratio multiplies the odds, not the probability. This is Bayes' theorem. "
            "Turn the probability into odds, multiply, and turn the odds back."
        )
        blocks = [*through_the_odds(analysis, ratio), *second_test(analysis, key)]
        yield Section("working", "Divide", f"After a {sign} test", lead, blocks=blocks, works=[key])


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
