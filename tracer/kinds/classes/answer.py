"""What a walkthrough of every class opens with, and what is behind each of its numbers."""

from tracer.analysis import Statistic
from tracer.explain.blocks import Block, Panel, Paragraph
from tracer.explain.figures import place_of, with_doors
from tracer.explain.rows import RowView
from tracer.explain.words import Sides, name, say
from tracer.explain.working import metric_working, tiles
from tracer.kinds.classes.analysis import Multiclass, PerClass
from tracer.kinds.classes.averages import TITLES, guards, idea, workings
from tracer.kinds.classes.matrix import square
from tracer.kinds.classes.report import whole_working

_SMALL = 5  # classes whose matrix fits beside the values


def answer(analysis: Multiclass) -> list[Block]:
    values = tiles((each.key, each.name, each.result) for each in analysis.leading)
    if len(analysis.classes) <= _SMALL:
        return [*values, with_doors(square(analysis)) if analysis.rows else square(analysis)]
    right, everyone = analysis.confusion.right, analysis.confusion.total
    text = "By weight, {} of {} is right." if analysis.weighted else "{} of {} rows are right."
    return [*values, Paragraph(say(text, right, everyone))]


def behind(analysis: Multiclass, key: str) -> Panel:
    """A key is that of a cell, of a statistic such as macro_f1, or of a class's value: f1-2."""
    if (rows := analysis.rows) and (place := place_of(key)):
        label, said = (analysis.order[at] for at in place)
        members = (rows.table.labels == label) & (rows.table.predicted == said)
        title = say("Actual {}, predicted {}", *(name(analysis.classes[c]) for c in (label, said)))
        return RowView(rows.table, rows.cut, heading="").members(title, members, 20)
    if (found := analysis.statistics.get(key)) is None:
        return of_one_class(analysis, key)
    if not found.average:
        return Panel(found.metric.title, whole_working(analysis, found.metric), 12)
    return of_an_average(analysis, found)


def of_one_class(analysis: PerClass, key: str) -> Panel:
    metric, at = analysis.averaged[key.partition("-")[0]], int(key.partition("-")[2])
    sides = Sides.of(analysis.names[at], None, analysis.weighted)
    sums = metric_working(metric, analysis.per_class[metric.key][at], sides)
    return Panel(sides.say("{} of {pos}", metric.title), [sums], 12)


def of_an_average(analysis: PerClass, found: Statistic) -> Panel:
    worked = analysis, found.average, [found.metric]
    blocks = [Paragraph(idea(*worked[:2])), *workings(*worked), *guards(*worked)]
    return Panel(TITLES[found.average], blocks, 12)
