"""The walkthrough of a sweep for each class against the rest, and of their averages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from tracer.explain.blocks import Grid, Panel
from tracer.explain.rows import facts_of
from tracer.explain.section import Section, advice, as_results, slot
from tracer.explain.values import Value, Values
from tracer.explain.weakest import LISTED, classes_to_list, first_and_all
from tracer.explain.words import (
    Words,
    capital,
    is_are,
    joined,
    more,
    name,
    noun,
    say,
    series,
    styled,
)
from tracer.explain.working import pressed, shown, starred, working
from tracer.kinds.kind import Kind
from tracer.kinds.sweep import areas
from tracer.kinds.sweep.analysis import AREA_AVERAGES, ClassSweeps, Sweep
from tracer.kinds.sweep.data import class_sweeps_data
from tracer.kinds.sweep.figures import curves
from tracer.measure.areas import AREAS
from tracer.measure.averages import FEW
from tracer.measure.keys import Key
from tracer.measure.results import Result
from tracer.numbers import Data
from tracer.phrases import several

_WORKED = 3  # classes that are drawn when there are many
_IDEAS = {
    "macro": (
        "Take the mean of the classes' own areas, so that a rare class counts as much as a common "
        "one."
    ),
    "weighted": (
        "Multiply each class's area by its support. Add these up, and divide by the total support."
    ),
}


def _weakest(analysis: ClassSweeps, most: int | None = LISTED) -> list[str]:
    sweeps = analysis.sweeps
    results = {each: sweep.results["roc_auc"] for each, sweep in sweeps.items()}
    return classes_to_list(results, lambda each: sweeps[each].trace.positives, most)


def _input(analysis: ClassSweeps) -> Section:
    absent = say(
        "We leave out {}, which {} never the actual class.",
        series([*map(noun, analysis.absent)]),
        is_are(len(analysis.absent)),
    )
    many = f"Only the {_WORKED} classes with the lowest ROC AUC are drawn."
    lead = joined(
        [
            "We draw the curves for each class, taking that class as the positive class.",
            more("The rows are ranked by that class's own score. Then we average the areas."),
            absent if analysis.absent else "",
            many if len(analysis.sweeps) > FEW else "",
        ]
    )
    one = advice("{} shows each threshold of one class.", "positive", "CLASS")
    supports = [[name(each), analysis.sweeps[each].trace.positives] for each in _weakest(analysis)]
    table = Grid("The classes", ["class", "support"], supports)
    return Section(
        "input", "Each class", "The data", lead, blocks=[one], scenery=[Panel("", [table], 6)]
    )


def _one_class(place: int, sweep: Sweep) -> Section:
    plots = [
        replace(plot, name=f"{plot.name} class-{place}", sketch=plot.name == "roc")
        for plot in curves(sweep)
    ]
    pairs, steps = areas.roc_as_pairs(sweep), areas.step_sum(sweep)
    sums = [*pairs.blocks, *steps.blocks]
    panels = [Panel(plot.title, [plot], 6) for plot in plots]
    title = capital(say("{} against the rest", noun(sweep.positive)))
    blocks = [*panels, *sums]
    return Section("curves", "Each class", title, pairs.lead, blocks=blocks, scenery=pairs.scenery)


def _average(analysis: ClassSweeps, kind: str) -> Section:
    results = analysis.averages[kind]
    sums = [
        working(f"{kind} {area}", results[key], "no class has a value")
        for key, area in AREAS.items()
    ]
    return Section(
        "working",
        "Average",
        f"The {kind} average",
        _IDEAS[kind],
        blocks=sums,
        works=[Key(key, kind).door for key in AREAS],
    )


def _table(analysis: ClassSweeps, names: Sequence[str]) -> Grid:
    def values(results: Mapping[str, Result]) -> Iterator[str]:
        return (shown(results[key]) for key in AREAS)

    sweeps = analysis.sweeps
    lines: list[list[Words]] = [
        [name(each), *values(sweeps[each].results), sweeps[each].trace.positives] for each in names
    ]
    total = sum(sweep.trace.positives for sweep in sweeps.values())
    for kind, found in analysis.averages.items():
        doors = (pressed(found[key], Key(key, kind).door) for key in AREAS)
        lines.append([styled(f"{kind} avg", "strong"), *doors, total])
    return Grid("Results", ["class", *AREAS.values(), "support"], lines)


def _results(analysis: ClassSweeps) -> Section:
    order, table = _weakest(analysis, None), partial(_table, analysis)
    blocks = first_and_all(order, table, "classes", "the lowest ROC AUC")
    blocks += starred(analysis.averages["macro"].values())
    return as_results(blocks, [slot("", 8)])


def _value(analysis: ClassSweeps, key: Key) -> Value:
    every = {kind: results[key.metric] for kind, results in analysis.averages.items()}
    name = f"{key.average} {AREAS[key.metric]}"
    return Value(key, name, every[key.average], rivals=lambda: every)


class ClassSweepsKind(Kind[ClassSweeps]):
    def values(self) -> Values:
        analysis = self.analysis
        main = [_value(analysis, Key(key, kind)) for kind in AREA_AVERAGES for key in AREAS]
        return Values(main, [Key(key, str(analysis.options.average)) for key in AREAS])

    def title(self) -> Words:
        return "The curves of each class, and their averages"

    def facts(self) -> list[Words]:
        classes = several(len(self.analysis.sweeps), "class", "classes")
        return [*facts_of(self.analysis)[:2], f"{classes} against the rest"]

    def sections(self) -> Iterator[Section]:
        analysis = self.analysis
        drawn = _weakest(analysis, _WORKED) if analysis.options.shows("curves") else []
        parts = [_one_class(at, analysis.sweeps[each]) for at, each in enumerate(drawn, 1)]
        yield _input(analysis)
        yield Section("curves", "Each class", "Each class against the rest", parts=parts)
        yield from (_average(analysis, kind) for kind in AREA_AVERAGES)
        yield _results(analysis)

    def data(self) -> Data:
        return class_sweeps_data(self.analysis)
