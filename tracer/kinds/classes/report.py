"""The closing sections: the metrics of the whole matrix, and scikit-learn's report."""

from collections.abc import Iterator, Sequence
from itertools import chain

from tracer.explain.blocks import Block, Grid, Paragraph
from tracer.explain.section import Section, as_results, is_remark, shorter, slot
from tracer.explain.weakest import first_and_all
from tracer.explain.words import (
    Sentence,
    Sides,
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
from tracer.explain.working import full_working, pressed, shown, starred, working
from tracer.kinds.classes.analysis import Multiclass, PerClass
from tracer.kinds.classes.averages import guards, workings
from tracer.kinds.classes.matrix import weakest
from tracer.kinds.classes.remarks import general_remarks, remarks
from tracer.measure.averages import FEW, support
from tracer.measure.keys import Key
from tracer.measure.metric import Metric


def whole_working(analysis: Multiclass, metric: Metric) -> list[Block]:
    """A metric that uses every row, whatever --classes says."""
    result = analysis.results[metric.key]
    if metric.overall:
        ideas = [each.question for each in (metric.overall, *metric.overall.parts)]
        return [Paragraph(joined(ideas)), *full_working(metric.overall, result, Sides())]
    every = enumerate(zip(analysis.classes, analysis.confusion.counts))
    classes = (each for code, each in every if code not in analysis.wrong)
    only = [noun(each) for each, counts in classes if counts.fp and not support(counts)]
    part = (metric.mean_of or metric).name
    idea = f"{metric.title} is the mean of each class's {part}."
    left_out = say(
        "It leaves out {}, which {} never the actual class.", series(only), is_are(len(only))
    )
    return [Paragraph(joined([idea, left_out if only else ""])), working(metric.name, result)]


def whole_section(analysis: Multiclass) -> Section:
    blocks = [
        block for metric in analysis.worked_whole for block in whole_working(analysis, metric)
    ]
    lead = "These metrics use the whole matrix, so they need no average."
    return Section(
        "working",
        "Average",
        "Metrics of the whole matrix",
        lead,
        blocks=blocks,
        works=[m.key for m in analysis.worked_whole],
    )


def class_lines(
    analysis: PerClass, places: Sequence[int], doors: bool = False
) -> Iterator[list[Words]]:
    for at in places:
        parts = {Key(m.key, place=at).door: analysis.per_class[m.key][at] for m in analysis.worked}
        values = (pressed(part, key) if doors else shown(part) for key, part in parts.items())
        yield [name(analysis.names[at]), *values, support(analysis.counts[at])]


def average_line(analysis: PerClass, kind: str) -> list[Words]:
    results = analysis.averages[kind]
    values = (
        pressed(results[metric.key], Key(metric.key, kind).door) for metric in analysis.worked
    )
    return [styled(f"{kind} avg", "strong"), *values, sum(map(support, analysis.counts))]


def report(analysis: PerClass, feet: Sequence[list[Words]], one: str, many: str) -> list[Block]:
    """A line for each class, and then the `feet`. A long list has no doors."""
    head = [one, *(metric.name for metric in analysis.worked), "support"]

    def table(places: Sequence[int]) -> Grid:
        is_short = len(places) <= FEW
        lines = chain(class_lines(analysis, places, doors=is_short), feet)
        return Grid("The report" if is_short else f"Every {one}", head, lines)

    return first_and_all(weakest(analysis, None), table, many, "the lowest F1")


def _feet(analysis: Multiclass) -> list[list[Words]]:
    """As in scikit-learn, accuracy stands in place of the micro average where they are equal."""
    lines = {kind: average_line(analysis, kind) for kind in analysis.averages}
    keys = [metric.key for metric in analysis.worked]
    if "f1" in keys and not analysis.left_out:
        accuracy = pressed(analysis.results["accuracy"], "accuracy")
        values = (accuracy if key == "f1" else "" for key in keys)
        lines["micro"] = [styled("accuracy", "strong"), *values, lines["micro"][-1]]
    return [*lines.values()]


def _about_the_report(analysis: Multiclass) -> Sentence:
    parts: list[Words] = [more("The layout is the same as scikit-learn's `classification_report`.")]
    if left_out := analysis.left_out:
        text = (
            "{} {} in the data, but not among the classes that are averaged. So the micro average "
            "leaves out some rows, and may differ from accuracy."
        )
        parts.append(say(text, capital(series([*map(noun, left_out)])), is_are(len(left_out))))
    return joined(parts)


def report_section(analysis: Multiclass) -> Section:
    blocks: list[Block] = []
    if analysis.worked:
        blocks += report(analysis, _feet(analysis), "class", "classes")
        blocks.append(Paragraph(_about_the_report(analysis), "quiet"))
    if whole := analysis.options.chosen(analysis.whole, []):
        lines: list[list[Words]] = [
            [m.name, pressed(analysis.results[m.key], m.key)] for m in whole
        ]
        blocks.append(Grid("The whole matrix", ["metric", "value"], lines))
    blocks += starred(part for m in analysis.worked for part in analysis.per_class[m.key])
    general = [Paragraph(remark, "remark") for remark in general_remarks(analysis)]
    own = [Paragraph(remark, "remark") for remark in remarks(analysis)]
    slots = [slot("The report", 6), slot("Remarks", 6, is_remark)]
    return shorter(as_results([*blocks, *general, *own], slots), [*blocks, *own])


def short_working(analysis: Multiclass) -> Section:
    """Only what the last line of the walkthrough gives."""
    kind = analysis.main_average
    whole = [working(each.name, each.result) for each in analysis.leading if not each.key.average]
    sums = [
        *whole,
        *workings(analysis, kind, analysis.worked),
        *guards(analysis, kind, analysis.worked),
    ]
    return Section("working", "Average", "The working", blocks=sums)
