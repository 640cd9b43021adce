"""The section that derives one average."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from tracer.count.cells import by_cell
from tracer.explain.blocks import Block, Mark, Panel, Paragraph, Plot, Working
from tracer.explain.figures import UNIT_TICKS, box
from tracer.explain.section import Section, slot
from tracer.explain.words import Sentence, Words, joined, name, noun, say, series
from tracer.explain.working import shown, working
from tracer.kinds.classes.analysis import PerClass
from tracer.measure.averages import FEW, pooled, support
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.results import Convention
from tracer.numbers import Amount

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
_ACROSS = 36  # characters that fit under a chart on a phone
_THINNEST = 0.004  # of the chart's width; a thinner bar would not be seen


def title_of_average(analysis: PerClass, kind: str) -> str:
    return _TITLES[kind].format(*analysis.nouns)


def chart_panel(analysis: PerClass, kind: str, metric: Metric, width: int) -> Panel:
    one, _ = analysis.nouns
    return Panel(f"Each {one}", [bars(analysis, kind, metric)], width)


def average_section(analysis: PerClass, kind: str) -> Section:
    worked = analysis.worked

    def scenery() -> list[Panel]:
        return [chart_panel(analysis, kind, worked[0], 5), slot("The working", 7)]

    blocks = [*workings(analysis, kind, worked), *guards(analysis, kind, worked)]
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


def _votes(analysis: PerClass, kind: str, metric: Metric) -> list[Amount]:
    """A class with no value has no vote. Where no class has one, they are equal."""
    has_value = [part.exact is not None for part in analysis.per_class[metric.key]]
    votes: list[Amount] = [1] * len(has_value)
    if kind == "micro":
        votes = [metric.populations[0].size.evaluate(by_cell(c)) for c in analysis.counts]
    elif kind == "weighted":
        votes = [*map(support, analysis.counts)]
    votes = [vote if kept else 0 for vote, kept in zip(votes, has_value)]
    return votes if any(votes) else [*map(int, has_value)]


def bars(analysis: PerClass, kind: str, metric: Metric) -> Plot:
    """A bar per class, as wide as its vote. The average is the level they would settle at."""
    parts = analysis.per_class[metric.key]
    votes = _votes(analysis, kind, metric)
    order = [at for at, vote in enumerate(votes) if vote]
    if len(parts) > FEW:
        order.sort(key=lambda at: -parts[at].value)
    whole = sum(votes) or 1
    edges = [float(edge / whole) for edge in accumulate((votes[at] for at in order), initial=0)]
    names_fit = all(len(analysis.names[at]) <= _ACROSS * votes[at] / whole for at in order)
    marks, outline = [], [(0.0, 0.0)]
    ticks: list[tuple[float, Words]] = []
    keys: list[tuple[str, Words]] = []
    for at, left, right in zip(order, edges, edges[1:]):
        top, middle = parts[at].value, (left + right) / 2
        if len(parts) > FEW:
            if right - outline[-1][0] > _THINNEST:
                outline += [(left, top), (right, top)]
            continue
        marks.append(Mark("area", box(left, right, 0, top), "bar"))
        letter, named = chr(ord("A") + at), name(analysis.names[at])
        ticks.append((middle, named if names_fit else letter))
        key = say("{} {}", named, shown(parts[at]))
        keys.append(("", key if names_fit else say("{}: {}", letter, key)))
    if len(parts) > FEW:
        marks.append(Mark("area", [*outline, (1, outline[-1][1]), (1, 0)], "bar"))
    result = analysis.averages[kind][metric.key]
    if result.defined:
        marks.append(Mark("line", [(0, result.value), (1, result.value)], "second"))
    one, _ = analysis.nouns
    width = {
        "micro": f"bar width: the denominator for that {one}",
        "macro": f"bar width: the same for every {one}",
        "weighted": f"bar width: the support of that {one}",
    }[kind]
    legend = [("bar", f"{metric.name} of each {one}"), ("second", f"{kind} {shown(result)}"), *keys]
    title = f"{metric.title} of each {one}, and the {kind} average"
    return Plot(kind, title, width, ticks, "", UNIT_TICKS, marks, legend)
