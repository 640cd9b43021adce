"""A result in words: its working, its guard, and a metric's three steps in the player."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from tracer.count.cells import CELLS, Counts
from tracer.explain.blocks import Block, Code, Facts, Heading, Paragraph, Working
from tracer.explain.words import Sentence, Sides, Words, capital, is_are, joined, say, series
from tracer.measure.analysis import Binary, Sweep
from tracer.measure.formula import Expr, number
from tracer.measure.metrics import Metric, Population
from tracer.measure.results import Convention, Result, cell_values, measure
from tracer.measure.rounding import decimal


def sides_of(analysis: Binary | Sweep) -> Sides:
    return Sides.of(analysis.positive, analysis.negative)


def tally(counts: Counts) -> str:
    return " ".join(f"{cell}={count}" for cell, count in zip(CELLS, counts))


def rates(
    analysis: Binary | Sweep, metrics: Iterable[Metric], counts: Counts, skip: int = 1
) -> list[Working]:
    """The metrics at some counts along the way."""
    sides, convention = sides_of(analysis), analysis.settings.convention
    return [metric_working(m, measure(m, counts, convention), sides, skip) for m in metrics]


def shown(result: Result) -> str:
    """Three places when measured. A convention has no decimals and a star, and so can't pass."""
    if not result.defined:
        return "nan*" if result.exact is None else f"{result.exact}*"
    return decimal(result.exact) + ("*" if result.guarded else "")


ONE_CLASS = "the labels or the predictions are all one class"  # why MCC can be undefined
STAR = "* A convention, in whole or in part: a denominator was 0."


def convention_fact(convention: Convention) -> str:
    exception = " (0* outside precision, recall and F)" if convention is Convention.ONE else ""
    return f"an empty denominator gives {convention.value}*{exception}"


def why_empty(result: Result, sides: Sides) -> Sentence:
    return series([sides.say(population.empty) for population in result.empty])


def working(name: Words, result: Result, reason: Words = "", skip: int = 0) -> Working:
    """The working, without its first `skip` forms and without any form twice."""
    forms = list({str(form): form for form in result.forms[skip:]}.values())
    if not result.defined:
        note = say(
            "undefined{}; reported as {}", say(": {}", reason) if reason else "", shown(result)
        )
        return Working(name, forms, note=note, guarded=True)
    return Working(name, forms, shown(result), guarded=result.guarded)


def metric_working(metric: Metric, result: Result, sides: Sides, skip: int = 0) -> Working:
    return working(metric.name, result, why_empty(result, sides), skip)


def size_of(population: Population, counts: Counts) -> Sentence:
    """'TP + FP = 3 + 1 = 4'."""
    filled = population.size.substituted(cell_values(counts))
    return say("{} = {} = {}", str(population.size), str(filled), str(number(filled.evaluate())))


def denominator(metric: Metric, counts: Counts, sides: Sides) -> Sentence:
    return joined(
        say("{}: {}.", capital(sides.say(population.members)), size_of(population, counts))
        for population in metric.populations
    )


def guard(metric: Metric, result: Result, counts: Counts, sides: Sides) -> Sentence:
    """The test, and the branch that it takes."""
    sizes = [str(number(p.size.evaluate(cell_values(counts)))) for p in metric.populations]
    if not result.empty:
        test = f"The denominator, {sizes[0]}, is not 0"
        if len(sizes) > 1:
            test = f"None of {', '.join(sizes)} is 0"
        measured = " A result of 0 is then a measured 0." if result.exact == 0 else ""
        return say(f"{test}, so it is safe to divide.{measured}")
    cause = say(
        "The guard fires: {}, so {} {} 0.",
        why_empty(result, sides),
        series([str(population.size) for population in result.empty]),
        is_are(len(result.empty)),
    )
    if result.defined:
        absent = sides.pos if result.empty[0] is metric.populations[0] else sides.neg
        effect = say("By convention {} is left out, and the other class counts alone.", absent)
    else:
        effect = say(
            "{} is undefined. The {} shown is a convention, not a measurement.",
            metric.title,
            shown(result),
        )
    return joined([cause, effect])


def also_called(metric: Metric) -> Sentence:
    return say("Also called {}.", series(metric.aliases, last="or")) if metric.aliases else ()


def metric_section(metric: Metric, result: Result, counts: Counts, sides: Sides) -> Iterator[Block]:
    yield Heading(metric.title)
    yield Paragraph(joined([sides.say(metric.question), also_called(metric)]))
    yield Facts(
        [
            ("Denominator", denominator(metric, counts, sides)),
            ("Guard", guard(metric, result, counts, sides)),
            ("Divide", metric_working(metric, result, sides)),
            ("Read it", metric.reading),
        ]
    )


def python(formula: Expr) -> str:
    return str(formula).lower().replace(" x ", " * ").replace("^", "**")


def metric_code(metric: Metric, result: Result, convention: Convention) -> tuple[Code, Code, Code]:
    """The metric as code, lit at its denominator, at its guard, and at the branch taken."""
    lines = [f"{p.name} = {python(p.size)}" for p in metric.populations]
    test = len(lines)
    fill = convention.fill(metric.takes_one)
    branches = [([p], python(formula)) for p, formula in metric.fallbacks] or [
        (list(metric.populations), f"{'nan' if fill is None else float(fill)}  # a convention")
    ]
    taken = None
    for populations, value in branches:
        word = "if" if len(lines) == test else "elif"
        lines += [f"{word} {' or '.join(p.name + ' == 0' for p in populations)}:"]
        lines += [f"    {metric.key} = {value}"]
        if taken is None and set(populations) & set(result.empty):
            taken = len(lines) - 1
    lines += ["else:", f"    {metric.key} = {python(metric.formula)}"]
    taken = taken or len(lines) - 1
    return Code(lines, 0), Code(lines, taken - 1 if result.empty else test), Code(lines, taken)


def movement(name: str, before: Fraction | None, after: Fraction | None) -> str:
    """What a value did in one step. None is undefined."""
    if before is None or after is None:
        return (
            f"{name} is still undefined"
            if after is None
            else f"{name} is now defined, at {decimal(after)}"
        )
    if before == after:
        return f"{name} stays at {decimal(after)}"
    return f"{name} {'rises' if after > before else 'falls'}"


def measured(result: Result) -> Fraction | None:
    return result.exact if result.defined else None
