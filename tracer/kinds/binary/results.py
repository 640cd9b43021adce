"""The section of results: their table, and the remarks that the data earns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from tracer.explain.blocks import Block, Grid, Panel, Paragraph
from tracer.explain.figures import two_by_two, with_doors
from tracer.explain.section import Section, advice, as_results, featured, is_remark, shorter, slot
from tracer.explain.values import Value, tiles
from tracer.explain.words import Sentence, Words, count_text, joined, say, series, so_many
from tracer.explain.working import pressed, quotient, shown, sides_of, starred, why_empty
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.binary.pictures import dots, has_dots
from tracer.kinds.binary.scenery import RowScenery
from tracer.measure.registry import ACCURACY, HEADLINE, RECALL, SPECIFICITY
from tracer.measure.rounding import decimal


def results_section(analysis: Binary, scenery: RowScenery) -> Section:
    explained = analysis.options.shows("working")
    table = _table(analysis, explained)
    star = starred(analysis.results[metric.key] for metric in analysis.listed)
    remarks = [Paragraph(remark, "remark") for remark in _remarks(analysis)]
    blocks: list[Block] = [table, *star, *remarks]
    if explained and analysis.options.metrics is None:
        blocks.append(advice("{} shows the working for these metrics and more.", "metrics", "all"))

    def beside() -> list[Panel]:
        if ACCURACY in analysis.listed and has_dots(analysis) and any(_on_accuracy(analysis)):
            picture = featured(dots(analysis), 5)
            return [picture, slot("Remarks", 7, is_remark), slot("The results", 7)]
        return [
            replace(scenery.matrix(doors=bool(analysis.rows)), takes=is_remark),
            slot("The results", 7),
        ]

    section = as_results(blocks, beside, phase="Combine")
    return shorter(section, [_table(analysis, with_questions=False), *star, *remarks])


def _table(analysis: Binary, with_questions: bool) -> Grid:
    sides = sides_of(analysis)
    rows: list[list[Words]] = []
    for metric in analysis.listed:
        result = analysis.results[metric.key]
        note = say("The denominator is 0: {}.", why_empty(result, sides)) if result.empty else ()
        if result.lacks:
            note = say("It needs {}.", series(result.lacks))
        question = joined([sides.say(metric.question), note])
        rows.append([metric.name, quotient(result), pressed(result, metric.key), question])
    if not with_questions:
        return Grid("Results", ["metric", "fraction", "value"], [row[:3] for row in rows])
    head = ["metric", "fraction", "value", "the question it answers"]
    return Grid("Results", head, rows, "lrrl", prose=True)


def _remarks(analysis: Binary) -> Iterator[Sentence]:
    """Each is made only of metrics that are in the table."""
    if analysis.complete and ACCURACY in analysis.listed:
        yield from _on_accuracy(analysis)
    if {*HEADLINE} <= {*analysis.listed}:
        yield from _on_f1(analysis)


def _on_accuracy(analysis: Binary) -> Iterator[Sentence]:
    sides, results = sides_of(analysis), analysis.results
    tp, fp, fn, tn = analysis.counts
    everyone, right, majority = tp + fp + fn + tn, tp + tn, max(tp + fn, fp + tn)
    if not Fraction(4, 5) * everyone <= right <= majority < everyone:
        return
    text = (
        "An accuracy of {} sounds good. But always predicting {} would {} {} of the {} right, "
        "with no model at all. This is class imbalance."
    )
    larger = sides.pos if tp + fn > fp + tn else sides.neg
    verb = "also get" if right == majority else "do better and get"
    whole = (
        f"{count_text(everyone)} by weight"
        if analysis.weighted
        else so_many(everyone, sides.row, sides.rows)
    )
    paradox = say(text, shown(results["accuracy"]), larger, verb, majority, whole)
    cure = say(
        "Look at each class by itself: recall is {} and specificity is {}.",
        shown(results["recall"]),
        shown(results["specificity"]),
    )
    yield joined([paradox, cure if {RECALL, SPECIFICITY} <= {*analysis.listed} else ""])


def _on_f1(analysis: Binary) -> Iterator[Sentence]:
    (low, smaller), (high, _) = sorted(
        (analysis.results[key].measured or Fraction(), key) for key in ("precision", "recall")
    )
    if low > 0 and high >= 3 * low and high - low >= Fraction(3, 10):
        yield say(
            "Precision ({}) and recall ({}) are far apart, so F1 ({}) is near the smaller one, "
            "{}. Their ordinary mean, {}, would hide that low value.",
            *(shown(analysis.results[metric.key]) for metric in HEADLINE),
            smaller,
            decimal((low + high) / 2),
        )


def answer(analysis: Binary, leading: Sequence[Value]) -> list[Block]:
    values = tiles(leading)
    if not analysis.cells:
        return values
    matrix = two_by_two(analysis.cells, sides_of(analysis))
    return [*values, with_doors(matrix)]
