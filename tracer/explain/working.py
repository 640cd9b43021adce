"""A result in words: its value, its working, its denominator and its guard."""

from collections.abc import Iterable

from tracer.analysis import TwoSided
from tracer.count.cells import Counts, by_cell
from tracer.explain.blocks import Paragraph, Working
from tracer.explain.words import (
    Sentence,
    Sides,
    Words,
    capital,
    count_text,
    door,
    is_are,
    joined,
    name,
    plain,
    say,
    series,
)
from tracer.measure.formula import Expr, number
from tracer.measure.metric import Metric
from tracer.measure.results import Known, Result, inputs, measure
from tracer.measure.rounding import amount_text, decimal

STAR = "* A denominator was 0, so all or part of this value is a convention, not a measurement."

_DIGITS_AT_A_GLANCE = 8


def starred(results: Iterable[Result]) -> list[Paragraph]:
    """The note on the star, if any of these has one."""
    return [Paragraph(STAR, "quiet")] if any(result.guarded for result in results) else []


def sides_of(analysis: TwoSided) -> Sides:
    sides = Sides.of(analysis.positive, analysis.negative, analysis.weighted)
    if analysis.counted == "rows":
        return sides
    row = "person" if analysis.counted == "people" else "case"
    return sides._replace(
        row=row, rows=analysis.counted, model="the test", wording=analysis.counted
    )


def tally(counts: Counts | Known) -> str:
    known = by_cell(counts) if isinstance(counts, Counts) else counts
    return " ".join(f"{cell}={amount_text(count)}" for cell, count in known.items())


def shown(result: Result) -> str:
    """Three places when measured. A convention has no decimals and a star, and so can't pass."""
    if result.lacks:
        return "unknown"
    if result.infinite:
        return "infinite*"
    if result.exact is None:
        return "nan*"
    if not result.defined:
        return f"{result.exact}*"
    if result.is_amount:
        return count_text(result.exact)
    return decimal(result.exact) + ("*" if result.guarded else "")


def quotient(result: Result) -> str:
    """The top and bottom of a result, for a table. Weights can make either fractional."""
    last = result.forms[-1] if result.forms else None
    return "/".join(side.text for side in last.args) if last and last.is_quotient else ""


def if_short(fraction: Words) -> Words:
    """An answer leaves out a fraction that is too long to take in at a glance."""
    return fraction if sum(map(str.isdigit, plain(fraction))) <= _DIGITS_AT_A_GLANCE else ""


def positive_fact(positive: str) -> Sentence:
    if positive.casefold() in ("", "positive"):
        return ()
    return say("positive class: {}", name(positive))


def why_empty(result: Result, sides: Sides) -> Sentence:
    return series([sides.say(population.empty) for population in result.empty])


def working(name: Words, result: Result, reason: Words = "", skip: int = 0) -> Working:
    """The working, without its first `skip` forms and without any form twice."""
    forms = list({str(form): form for form in result.forms[skip:]}.values())
    if result.defined:
        value = shown(result)
        forms = [form for form in forms if str(form) not in (value, name)]
        return Working(name, forms, value, guarded=result.guarded)
    why = say(": {}", reason) if reason else ""
    if result.lacks:
        note = say("unknown: it needs {}", series(result.lacks))
    elif result.infinite:
        note = say("infinite{}", why)
    else:
        note = say("undefined{}; reported as {}", why, shown(result))
    return Working(name, forms, note=note, guarded=True)


def metric_working(metric: Metric, result: Result, sides: Sides, skip: int = 0) -> Working:
    return working(metric.name, result, why_empty(result, sides), skip)


def full_working(metric: Metric, result: Result, sides: Sides) -> list[Working]:
    """The metric's parts, and then the metric."""
    return [metric_working(*each, sides) for each in (*result.parts, (metric, result))]


def rates(
    analysis: TwoSided, metrics: Iterable[Metric], counts: Counts, skip: int = 1
) -> list[Working]:
    """The metrics at some counts along the way."""
    sides, convention = sides_of(analysis), analysis.options.zero_division
    return [metric_working(m, measure(m, counts, convention), sides, skip) for m in metrics]


def _sizes(metric: Metric, result: Result, known: Known) -> list[list[Expr]]:
    """Each population's size, as symbols, as a sum and as a number."""
    values = inputs(known, result.parts)
    filled = [(p.size, p.size.substituted(values)) for p in metric.populations]
    return [[size, terms, number(terms.evaluate())] for size, terms in filled]


def denominator(metric: Metric, result: Result, known: Known, sides: Sides) -> Sentence:
    """'The rows predicted spam: TP + FP = 3 + 1 = 4.'"""
    sums = ({str(form): form for form in forms}.values() for forms in _sizes(metric, result, known))
    return joined(
        say("{}: {}.", capital(sides.say(population.members)), joined(forms, " = "))
        for population, forms in zip(metric.populations, sums)
    )


def guard(metric: Metric, result: Result, known: Known, sides: Sides) -> Sentence:
    """The test, and the branch that it takes."""
    if not result.empty:
        sizes = [forms[-1] for forms in _sizes(metric, result, known)]
        test = {1: "The denominator, {}, is not 0", 2: "The totals {} are both above 0"}.get(
            len(sizes), "The totals {} are all above 0"
        )
        zero = (
            " So the 0 that follows is a real result, not a convention."
            if result.exact == 0
            else ""
        )
        return say(test + ", so we can divide.{}", series(sizes), zero)
    cause = say(
        "We cannot divide: {}, so {} {} 0.",
        why_empty(result, sides),
        series([population.size for population in result.empty]),
        is_are(len(result.empty)),
    )
    if result.defined:
        absent = sides.pos if result.empty[0] is metric.populations[0] else sides.neg
        effect = say("By convention, {} is left out and only the other class counts.", absent)
    elif result.infinite:
        effect = say("The numerator is not 0, so {} is infinite.", metric.name)
    elif result.exact is None:
        effect = say("{} is undefined, and is shown as nan*.", metric.title)
    else:
        text = "{} is undefined. The {} shown is a convention, not a measurement."
        effect = say(text, metric.title, shown(result))
    return joined([cause, effect])


def also_called(metric: Metric) -> Sentence:
    return say("Also called {}.", series(metric.aliases, last="or")) if metric.aliases else ()


def pressed(result: Result, key: str) -> Sentence:
    """The value, as a door to its working."""
    return door(shown(result), key)


def ends_text(result: Result) -> str:
    return " to ".join(map(decimal, result.ends or ()))
