"""The section that shows the four counts together."""

from dataclasses import replace

from tracer.explain.blocks import Block, Panel, Paragraph
from tracer.explain.figures import two_by_two
from tracer.explain.section import Section, slot
from tracer.explain.words import Sentence, Words, capital, joined, more, say, series, so_many
from tracer.explain.working import metric_working, sides_of
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.scenery import RowScenery


def matrix_section(analysis: Binary, scenery: RowScenery) -> Section:
    lead, sides = _summary(analysis), sides_of(analysis)
    blocks: list[Block] = [
        two_by_two(analysis.cells, sides, scenery.tokens(), ranges=analysis.ranges)
    ]
    if analysis.options.shows("working"):
        text = (
            "Each row is an actual class, and the positive class comes first. scikit-learn puts "
            "it last, and prints `[[TN, FP], [FN, TP]]`."
        )
        blocks.append(Paragraph(more(text), "quiet"))

    def beside() -> list[Panel]:
        sums = [metric_working(m, analysis.results[m.key], sides) for m in analysis.watched]
        return [
            replace(slot("Confusion matrix", 5), main=True),
            Panel("The metrics", sums, 7, extra=True),
        ]

    return Section("matrix", "Count", "The confusion matrix", lead, blocks=blocks, scenery=beside)


def _summary(analysis: Binary) -> Sentence:
    sides, known = sides_of(analysis), analysis.cells
    errors = (
        f"It made {so_many(known['FP'], 'false positive')} (FP, type I error) and "
        f"{so_many(known['FN'], 'false negative')} (FN, type II error)."
    )
    if not analysis.complete:
        found = sides.say("{model} has {}.", so_many(known["TP"], "true positive"))
        return joined([capital(found), errors, _no_tn(analysis)])
    right, everyone = known["TP"] + known["TN"], sum(known.values())
    got = sides.say("{model} got {} of {} right.", right, so_many(everyone, sides.row, sides.rows))
    if analysis.weighted:
        got = sides.say("by weight, {model} got {} of {} right.", right, everyone)
    mix_ups: Words = ""
    if analysis.negative is None and (analysis.rows or analysis.matrix):
        mix_ups = sides.say(
            "We ask only whether a row is {pos}, so mixing up two other classes is a TN."
        )
    return joined([capital(got), more(errors), mix_ups])


def _no_tn(analysis: Binary) -> Sentence:
    blind = [metric.name for metric in analysis.worked if "TN" not in metric.reads]
    verb = "does" if len(blind) == 1 else "do"
    unused = say("{} {} not need it.", capital(series(blind)), verb) if blind else ""
    return joined(["TN is not given, and we do not assume a value.", unused])
