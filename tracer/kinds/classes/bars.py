"""An average as a picture: a bar for each class, and the level that has the same area."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from tracer.count.cells import by_cell
from tracer.explain.blocks import Axis, Mark, Plot
from tracer.explain.figures import box, unit_axis
from tracer.explain.lettering import AREA, shortened, text_width
from tracer.explain.words import Words, name, say, series
from tracer.explain.working import shown
from tracer.kinds.classes.analysis import PerClass
from tracer.measure.averages import FEW, support
from tracer.measure.metric import Metric
from tracer.measure.registry import F1
from tracer.numbers import Amount

_THINNEST = 0.004  # of the chart's width; a thinner bar would not be seen
_TOP = 0.88  # the height of 1, which leaves room for a label
_SMALL = 13  # the type of a bar's value
_SIDES = {"macro": (0, 0.47), "weighted": (0.53, 1)}
_ROOM = 390  # the width of the area, which has no name beside its axis
_BOTH_WIDTHS = "bar width: equal (left), by rows in the class (right)"
_WIDTHS = {
    "micro": "the denominator for that {}",
    "macro": "the same for every {}",
    "weighted": "the support of that {}",
}


def term_of(at: int) -> str:
    """What a class's bar shares with its part of the sum."""
    return f"first-{at}"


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


class _Bars:
    """The bars of one average, between two places across the picture."""

    def __init__(
        self, analysis: PerClass, kind: str, metric: Metric, start: float = 0, end: float = 1
    ) -> None:
        self.names, self.start, self.end = analysis.names, start, end
        self.parts = analysis.per_class[metric.key]
        self.result = analysis.averages[kind][metric.key]
        self.label = f"{kind} {shown(self.result)}"
        self.few = len(self.parts) <= FEW
        votes = _votes(analysis, kind, metric)
        order = [at for at, vote in enumerate(votes) if vote]
        if not self.few:
            order.sort(key=lambda at: -self.parts[at].value)
        whole, sums = sum(votes) or 1, accumulate((votes[at] for at in order), initial=0)
        edges = [start + (end - start) * float(edge / whole) for edge in sums]
        self.spans = [*zip(order, edges, edges[1:])]

    @property
    def named(self) -> set[int]:
        """The classes whose names fit under their bars. The others have letters."""
        return {at for at, left, right in self.spans if _fits(self.names[at], left, right)}

    def ticks(self, named: set[int]) -> Iterator[tuple[float, Words]]:
        for at, left, right in self.spans if self.few else ():
            text = name(self.names[at]) if at in named else _letter(at)
            if _fits(text, left, right):
                yield (left + right) / 2, text

    def marks(self) -> Iterator[Mark]:
        yield from self._each() if self.few else self._outline()
        if self.result.defined:
            level = self.result.value * _TOP
            yield Mark("line", [(self.start, level), (self.end, level)], "second", term="second")

    def _each(self) -> Iterator[Mark]:
        for at, left, right in self.spans:
            top, text, term = self.parts[at].value * _TOP, shown(self.parts[at]), term_of(at)
            yield Mark("area", box(left, right, 0, top), "bar", term=term)
            if _fits(text, left, right, _SMALL):
                crossed = 0 <= self.result.value * _TOP - top < 0.1 and top > 0.1
                spot = (left + right) / 2, top - 0.075 if crossed else top + 0.025
                yield Mark("label", [spot], "first", text=text, term=term, size=_SMALL)

    def _outline(self) -> Iterator[Mark]:
        outline = [(self.start, 0.0)]
        for at, left, right in self.spans:
            if right - outline[-1][0] > _THINNEST:
                top = self.parts[at].value * _TOP
                outline += [(left, top), (right, top)]
        yield Mark("area", [*outline, (self.end, outline[-1][1]), (self.end, 0)], "bar")


def _fits(text: Words, left: float, right: float, size: float = 15) -> bool:
    return text_width(text, size) + 4 <= _ROOM * (right - left)


def _letter(at: int) -> str:
    return chr(ord("A") + at)


def _plot(analysis: PerClass, metric: Metric, groups: list[_Bars], title: str, widths: str) -> Plot:
    (one, many), first = analysis.nouns, groups[0]
    named = first.named
    order = "" if first.few else ", highest first"
    legend: list[tuple[str, Words]] = [("bar", f"{metric.name} of each {one}{order}")]
    values = [
        (at, say("{} {}", name(analysis.names[at]), shown(first.parts[at])))
        for at, *_ in (first.spans if first.few else ())
    ]
    level = first.label if len(groups) == 1 else "the average"
    legend.append(("second", f"{level}: the level with the same area"))
    legend += [("", say("{}: {}", _letter(at), value)) for at, value in values if at not in named]
    each = series([value for _, value in values]) if values else f"{len(first.spans):,} {many}"
    levels = series([group.label for group in groups])
    return Plot(
        "averages",
        title,
        [mark for group in groups for mark in group.marks()],
        x=Axis(widths, [tick for group in groups for tick in group.ticks(named)]),
        y=unit_axis(high=_TOP),
        legend=legend,
        alt=say("Bars of {} for {}. The level of the same area is {}.", metric.name, each, levels),
    )


def bars(analysis: PerClass, kind: str, metric: Metric) -> Plot:
    """Each bar is as wide as its vote."""
    one, _ = analysis.nouns
    title = f"{metric.title} of each {one}, and the {kind} average"
    width = _WIDTHS[kind].format(one)
    if kind == "weighted" and one == "class":  # the support of a type counts entities, not rows
        width = "by rows in the class (its support)"
    return _plot(analysis, metric, [_Bars(analysis, kind, metric)], title, f"bar width: {width}")


def macro_beside_weighted(analysis: PerClass, metric: Metric) -> Plot:
    groups = [_Bars(analysis, kind, metric, *side) for kind, side in _SIDES.items()]
    plot = _plot(analysis, metric, groups, f"Macro and weighted {metric.name}", _BOTH_WIDTHS)
    headings = [
        Mark("label", [((group.start + group.end) / 2, 0.99)], "second", text=group.label)
        for group in groups
    ]
    return replace(plot, marks=[*plot.marks, *headings], aspect=1.5)


def live_bars(analysis: PerClass, metric: Metric) -> Plot:
    """What if gives each bar its width and its height. Each starts as its average's whole room."""
    marks, ticks = [], []
    for kind, (start, end) in _SIDES.items():
        for each in analysis.names:
            marks.append(Mark("area", box(start, end, 0, 1), f"bar {kind}"))
            text = shortened(name(each), AREA / 3, _SMALL)
            tone = f"ink quiet upright start {kind}"
            marks.append(Mark("label", [(start + 0.012, 0.03)], tone, text=text, size=_SMALL))
        marks.append(Mark("line", [(start, 0), (end, 0)], f"second {kind}"))
        ticks.append(((start + end) / 2, kind))
    legend = [("bar", f"{metric.name} of each class"), ("second", "the average")]
    alt = f"Bars of each class's {metric.name}, and the level of each average. {_BOTH_WIDTHS}."
    title, x = f"Macro and weighted {metric.name}", Axis(_BOTH_WIDTHS, ticks)
    return Plot("averages", title, marks, x=x, y=unit_axis(), legend=legend, alt=alt)


def averages_figure(analysis: PerClass) -> Plot:
    """It is of F1, unless only other metrics of each class were asked for."""
    worked = analysis.worked or [F1]
    return macro_beside_weighted(analysis, F1 if F1 in worked else worked[0])
