"""The section that derives one average."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracer.count.cells import by_cell
from tracer.explain.blocks import Block, Panel, Paragraph, Working
from tracer.explain.section import Section, slot
from tracer.explain.words import Sentence, joined, noun, say, series
from tracer.explain.working import shown, working
from tracer.kinds.classes.analysis import PerClass
from tracer.kinds.classes.bars import bars, term_of
from tracer.measure.averages import FEW, pooled, support
from tracer.measure.formula import number, total
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.results import Convention

_TAKEN_AS = {
    Convention.ZERO: "counted as 0",
    Convention.ONE: "counted as 1",
    Convention.NAN: "were left out",
}
CONVENTIONS = {
    Convention.ZERO: "a class whose value is 0/0 counts as 0",
    Convention.ONE: "a class whose value is 0/0 counts as 1",
    Convention.NAN: "a class whose value is 0/0 is left out",
}
_TITLES = {
    "micro": "Micro average: add up the counts first",
    "macro": "Macro average: every {0} counts equally",
    "weighted": "Weighted average: common {1} count more",
}


def title_of_average(analysis: PerClass, kind: str) -> str:
    return _TITLES[kind].format(*analysis.nouns)


def chart_panel(analysis: PerClass, kind: str, metric: Metric, width: int) -> Panel:
    one, _ = analysis.nouns
    return Panel(f"Each {one}", [bars(analysis, kind, metric)], width)


def average_section(analysis: PerClass, kind: str) -> Section:
    worked = analysis.worked

    def scenery() -> list[Panel]:
        chart = replace(chart_panel(analysis, kind, worked[0], 5), main=True)
        pooling = _pooling(analysis, worked[0]) if kind == "micro" else []
        return [chart, Panel("From the bars", pooling, 7), slot("The working", 7)]

    sums = workings(analysis, kind, worked)
    if kind != "micro":
        sums[0] = _termed(analysis, worked[0], sums[0])
    blocks = [*sums, *guards(analysis, kind, worked)]
    return Section(
        "working",
        "Average",
        title_of_average(analysis, kind),
        idea(analysis, kind),
        blocks=blocks,
        scenery=scenery,
        works=[Key(worked[0].key, kind).door],  # the others open with a chart of their own
    )


def idea(analysis: PerClass, kind: str) -> Sentence:
    one, many = analysis.nouns
    if kind == "micro":
        tp, fp, fn, _ = pooled(analysis.counts)
        return say(
            "Add up the counts of all the {} (TP={}, FP={} and FN={}), and then divide once.",
            *(many, tp, fp, fn),
        )
    if kind == "macro":
        return say(
            f"Take the mean of the {many}' own values, so that a rare {one} counts as much as a "
            "common one."
        )
    return say(
        f"Multiply each {one}'s value by its support, which is the {{}} of its actual rows. Add "
        "these up, and divide by the total support.",
        "total weight" if analysis.weighted else "number",
    )


def workings(analysis: PerClass, kind: str, metrics: Sequence[Metric]) -> list[Working]:
    one, _ = analysis.nouns
    reason = "the denominator is 0" if kind == "micro" else f"every {one} is undefined"
    results = analysis.averages[kind]
    return [working(f"{kind} {metric.name}", results[metric.key], reason) for metric in metrics]


def guards(analysis: PerClass, kind: str, metrics: Sequence[Metric]) -> Iterator[Block]:
    """Which classes are conventions inside this average, and what the other conventions give."""
    convention, (one, _) = analysis.options.zero_division, analysis.nouns
    for metric in metrics:
        if kind == "micro" or not analysis.averages[kind][metric.key].guarded:
            continue
        parts = list(zip(analysis.names, analysis.counts, analysis.per_class[metric.key]))
        guarded = [noun(each, one) for each, _, part in parts if part.guarded]
        they = "it" if len(guarded) == 1 else "each"
        effect = "is left out" if convention is Convention.NAN else f"counts as {convention.value}*"
        cause = say(
            "{} is undefined for {}, so {} {}.", metric.title, series(guarded), they, effect
        )
        values = {each: shown(analysis.average(kind, metric, each)) for each in Convention}
        others = [
            f"{value} if 0/0 {_TAKEN_AS[other]}"
            for other, value in values.items()
            if other is not convention
        ]
        otherwise = say("The average would be {}.", series(others))
        if len(set(values.values())) == 1:
            otherwise = say("Every convention gives the same average here.")
        kept = [support(counts) for _, counts, part in parts if part.exact is not None]
        flat = kind == "weighted" and kept and not any(kept)
        equal = f"The supports add up to 0, so every {one} counts equally."
        yield Paragraph(
            joined([cause if guarded else "", equal if flat else "", otherwise]), "guard"
        )


def _termed(analysis: PerClass, metric: Metric, sums: Working) -> Working:
    """Each part of a mean's sum lights up with its class's bar."""
    parts = analysis.per_class[metric.key]
    kept = [at for at, part in enumerate(parts) if part.exact is not None]
    if not 1 < len(kept) <= FEW:
        return sums
    mean, *rest = sums.forms
    top, bottom = mean.args
    summands = (each.termed(term_of(at)) for at, each in zip(kept, top.args, strict=True))
    return replace(sums, forms=[total(summands) / bottom, *rest])


def _pooling(analysis: PerClass, metric: Metric) -> list[Working]:
    """The micro average with each class's own numerator and denominator, which make its bar."""
    result, cells = analysis.averages["micro"][metric.key], [*map(by_cell, analysis.counts)]
    if not (1 < len(cells) <= FEW and result.defined and metric.formula.op == "/"):
        return []
    top, bottom = (
        total(number(side.evaluate(each)).termed(term_of(at)) for at, each in enumerate(cells))
        for side in metric.formula.args
    )
    return [Working(f"micro {metric.name}", [top / bottom], shown(result))]
