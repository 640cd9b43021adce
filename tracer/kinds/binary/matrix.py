"""The section that shows the four counts together."""

from tracer.count.cells import CELLS
from tracer.explain.blocks import Block, Panel, Paragraph
from tracer.explain.figures import two_by_two
from tracer.explain.section import Section, slot
from tracer.explain.words import Sentence, capital, is_are, joined, say, series, so_many
from tracer.explain.working import metric_working, sides_of
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.scenery import RowScenery


def matrix_section(analysis: Binary, scenery: RowScenery) -> Section:
    lead, sides = _summary(analysis), sides_of(analysis)
    blocks: list[Block] = [two_by_two(analysis.cells, sides, scenery.tokens())]
    if analysis.options.shows("working"):
        text = (
            "The truth is in rows and the positive class comes first. For labels 0 and 1, "
            "scikit-learn prints `[[TN, FP], [FN, TP]]` instead."
        )
        blocks.append(Paragraph(text, "quiet"))

    def beside() -> list[Panel]:
        sums = [metric_working(m, analysis.results[m.key], sides) for m in analysis.watched]
        return [slot("The matrix", 5), Panel("The ratios", sums, 7), *scenery.below]

    return Section("matrix", "Count", "The confusion matrix", lead, blocks, beside)


def _summary(analysis: Binary) -> Sentence:
    sides, known = sides_of(analysis), analysis.cells
    errors = (
        f"It made {so_many(known['FP'], 'false alarm')} (FP, type I error) and "
        f"{so_many(known['FN'], 'miss', 'misses')} (FN, type II error)."
    )
    if not analysis.complete:
        found = sides.say(
            "{model} found {} that really {} {pos}.", known["TP"], is_are(known["TP"])
        )
        return joined([capital(found), errors, _no_tn(analysis)])
    right, everyone = known["TP"] + known["TN"], sum(known[cell] for cell in CELLS)
    text = "{model} got {right} of {rows_in_all} right."
    if analysis.weighted:
        text = "by weight, {model} got {right} of {everyone} right."
    mix_ups = ""
    if analysis.negative is None and (analysis.rows or analysis.matrix):
        text = "asked only whether a row is {pos}, " + text
        mix_ups = "A mix-up between two other classes is a TN here."
    in_all = so_many(everyone, sides.row, sides.rows)
    got = sides.say(text, right=right, everyone=everyone, rows_in_all=in_all)
    return joined([capital(got), errors, mix_ups])


def _no_tn(analysis: Binary) -> Sentence:
    blind = [metric.name for metric in analysis.worked if "TN" not in metric.reads]
    if not blind:
        return say("TN is not given, and none is assumed.")
    verb = "reads" if len(blind) == 1 else "read"
    return say("TN is not given, and none is assumed: {} never {} it.", series(blind), verb)
