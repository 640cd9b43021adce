"""The Python that a walkthrough shows: the plain loops' own source, and a metric's guard."""

import inspect
from collections.abc import Callable
from functools import cache

from tracer.explain.blocks import Code, Paragraph
from tracer.explain.section import Section
from tracer.measure.formula import Expr, symbol
from tracer.measure.metric import Metric, Undefined
from tracer.measure.results import Convention, Result

_source = cache(inspect.getsource)


def source_of(definition: Callable[..., object], adding_to: str | None = None) -> Code:
    """A plain loop, with the line lit that adds to one cell."""
    lines = _source(definition).splitlines()
    starts = [line.split()[:2] for line in lines]
    return Code(lines, starts.index([adding_to.lower(), "+="]) if adding_to else None)


def python(formula: Expr) -> str:
    return str(formula).lower().replace(" x ", " * ").replace("^", "**")


def mask(cell: str, positive: str) -> str:
    label, prediction = ("==" if cell in side else "!=" for side in (("TP", "FN"), ("TP", "FP")))
    return f"(label{label}{positive}) & (prediction{prediction}{positive})"


def guarded_division(metric: Metric, result: Result, convention: Convention) -> list[Code]:
    """The metric as code, lit at its denominator, at its guard, and at the branch taken."""
    lines = [f"{p.name} = {python(metric.expanded(p.size))}" for p in metric.populations]
    test = len(lines)
    fill = convention.fill(metric.undefined)
    stand_in = f"{'nan' if fill is None else float(fill)}  # a convention"
    if metric.undefined is Undefined.NO_VALUE:
        stand_in = "None  # no finite value"
    branches = [([p], python(formula)) for p, formula in metric.fallbacks]
    taken = None
    for populations, value in branches or [([*metric.populations], stand_in)]:
        word = "if" if len(lines) == test else "elif"
        lines += [f"{word} {' or '.join(p.name + ' == 0' for p in populations)}:"]
        lines += [f"    {metric.variable} = {value}"]
        if taken is None and set(populations) & set(result.empty):
            taken = len(lines) - 1
    by_key = metric.formula.substituted({part.key: symbol(part.key) for part in metric.parts})
    lines += ["else:", *(f"    {part.key} = {python(part.formula)}" for part in metric.parts)]
    lines += [f"    {metric.variable} = {python(by_key)}"]
    taken = taken or len(lines) - 1
    return [Code(lines, lit) for lit in (0, taken - 1 if result.empty else test, taken)]


def loop_section(phase: str, lead: str, definition: Callable[..., object]) -> Section:
    return Section(
        "notes", phase, "The same in code", blocks=[Paragraph(lead), source_of(definition)]
    )
