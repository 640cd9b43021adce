"""The closing sections: the metrics of the whole matrix, and scikit-learn's report."""

from collections.abc import Iterator, Sequence

from tracer import limits
from tracer.explain.blocks import Block, Fold, Grid, Paragraph
from tracer.explain.section import Section, is_remark, slot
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
from tracer.kinds.classes.remarks import remarks
from tracer.measure.averages import FEW, support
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
    left_out = (
        say("It leaves out {}, which is never the actual class.", series(only)) if only else ""
    )
    return [Paragraph(joined([idea, left_out])), working(metric.name, result)]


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
        blocks,
        works=[m.key for m in analysis.worked_whole],
    )


def class_lines(
    analysis: PerClass, places: Sequence[int], doors: bool = False
) -> Iterator[list[Words]]:
    for at in places:
        parts = {f"{m.key}-{at}": analysis.per_class[m.key][at] for m in analysis.worked}
        values = (pressed(part, key) if doors else shown(part) for key, part in parts.items())
        yield [name(analysis.names[at]), *values, support(analysis.counts[at])]


def _grid(
    analysis: Multiclass, caption: str, lines: Iterator[list[Words]] | list[list[Words]]
) -> Grid:
    head = ["class", *(metric.name for metric in analysis.worked), "support"]
    return Grid(caption, head, lines, "l" + "r" * len(head))


def _report(analysis: Multiclass) -> Grid:
    """In scikit-learn's order: the classes, accuracy or the micro row, then the averages."""
    keys = [metric.key for metric in analysis.worked]
    lines = [*class_lines(analysis, weakest(analysis, 10), doors=True)]
    total = sum(map(support, analysis.counts))
    with_accuracy = "f1" in keys and not analysis.left_out
    if with_accuracy:
        values = (
            pressed(analysis.results["accuracy"], "accuracy") if key == "f1" else "" for key in keys
        )
        lines.append([styled("accuracy", "strong"), *values, total])
    for kind, results in analysis.averages.items():
        if kind != "micro" or not with_accuracy:
            lines.append(
                [
                    styled(f"{kind} avg", "strong"),
                    *(pressed(results[k], f"{kind}_{k}") for k in keys),
                    total,
                ]
            )
    return _grid(analysis, "The report", lines)


def _about_the_report(analysis: Multiclass) -> Sentence:
    left_out, classes = analysis.left_out, len(analysis.listed)
    parts: list[Words] = [more("The layout is the same as scikit-learn's `classification_report`.")]
    if classes > FEW:
        parts.append(
            f"The table lists the 10 classes with the lowest F1, the lowest first. The other "
            f"{classes - 10:,} count in the averages too."
        )
    if left_out:
        text = (
            "{} {} in the data, but not among the classes that are averaged. So the micro average "
            "leaves out some rows, and may differ from accuracy."
        )
        parts.append(say(text, capital(series([*map(noun, left_out)])), is_are(len(left_out))))
    return joined(parts)


def report_section(analysis: Multiclass) -> Section:
    tables: list[Block] = []
    if analysis.worked:
        tables += [_report(analysis), Paragraph(_about_the_report(analysis), "quiet")]
    if whole := analysis.options.chosen(analysis.whole, []):
        lines: list[list[Words]] = [
            [m.name, pressed(analysis.results[m.key], m.key)] for m in whole
        ]
        tables.append(Grid("The whole matrix", ["metric", "value"], lines, "lr"))
    tables += starred(part for m in analysis.worked for part in analysis.per_class[m.key])
    notes = [Paragraph(remark, "remark") for remark in remarks(analysis)]
    every: list[Block] = []
    if analysis.worked and FEW < len(analysis.listed) <= limits.CLASSES:
        table = _grid(analysis, "Every class", class_lines(analysis, range(len(analysis.listed))))
        every.append(Fold(f"All {len(analysis.listed):,} classes", [table], in_text=False))
    slots = [slot("The report", 6), slot("Remarks", 6, is_remark)]
    return Section(
        "results",
        "Results",
        "Results",
        "",
        [*tables, *every, *notes],
        slots,
        works=["results"],
    )


def short_working(analysis: Multiclass) -> Section:
    """Only what the last line of the walkthrough gives."""
    kind = analysis.main_average
    whole = [working(each.name, each.result) for each in analysis.leading if not each.average]
    sums = [
        *whole,
        *workings(analysis, kind, analysis.worked),
        *guards(analysis, kind, analysis.worked),
    ]
    return Section("working", "Average", "The working", "", sums)
