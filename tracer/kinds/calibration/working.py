"""The sections that work the two scores, the bins and ECE, and set them beside a baseline."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tracer.explain.blocks import Block, Fold, Grid, Paragraph
from tracer.explain.section import Section, as_results, beside, shorter, slot
from tracer.explain.words import Words, joined, say
from tracer.explain.working import ends_text, pressed, quotient, shown, working
from tracer.kinds.calibration.analysis import Calibration, exactly
from tracer.kinds.calibration.counting import edges, most_penalty
from tracer.kinds.calibration.figures import gap_term, mean_penalty, reliability, row_term
from tracer.kinds.calibration.naming import names_of
from tracer.kinds.calibration.verdict import verdict
from tracer.measure.averages import FEW
from tracer.measure.beyond_cells import BRIER, CLIPPED_LOG_LOSS, ECE, LOG_LOSS
from tracer.measure.formula import approximately, number, total
from tracer.measure.metric import Metric
from tracer.measure.rounding import decimal, rounded, trimmed
from tracer.phrases import several

_OF_EVERY_CLASS = (
    "The Brier score is the mean of the squared errors. With three or more classes, a row's "
    "squared error is added over all the classes. The best value is 0, and the worst is 2."
)
_OF_THE_TOP_SCORE = (
    "A bin's gap is the distance between its mean top score and its accuracy. ECE is the mean gap, "
    "where a fuller bin counts more. Other bins give another ECE."
)
NO_PENALTIES = (
    "Log loss and the Brier score need a score for every class. Here we use only the "
    "confidence in the predicted class."
)


def leading(analysis: Calibration) -> list[Metric]:
    """The clipped log loss is shown only where it differs from the log loss."""
    if not analysis.has_penalties:
        return [ECE]
    is_apart = shown(analysis.results[CLIPPED_LOG_LOSS.key]) != shown(analysis.results["log_loss"])
    return [BRIER, LOG_LOSS, CLIPPED_LOG_LOSS, ECE] if is_apart else [BRIER, LOG_LOSS, ECE]


def score_section(analysis: Calibration, metric: Metric) -> Section:
    result, found = analysis.results[metric.key], analysis.penalties
    if result.defined and len(found.scores) <= FEW:
        terms = {
            BRIER.key: found.squares,
            LOG_LOSS.key: found.logs,
            CLIPPED_LOG_LOSS.key: found.clipped_logs,
        }[metric.key]
        each = total(
            approximately(rounded(exactly(term), 4)).termed(row_term(at))
            for at, term in enumerate(terms.tolist())
        )
        result = replace(result, forms=(result.forms[0], each / result.forms[1].args[1]))
    blocks: list[Block] = [working(metric.name, result)]
    if metric is LOG_LOSS and (guard := log_guard(analysis)):
        blocks.append(Paragraph(guard, "guard"))
    if metric is CLIPPED_LOG_LOSS:
        rule = f"A probability below {found.least:.3g} counts as {found.least:.3g}."
        blocks.append(Paragraph(f"{rule} Its penalty is {most_penalty(found)}.", "quiet"))
    return Section(
        "working",
        "Divide",
        metric.title,
        _OF_EVERY_CLASS if metric is BRIER and found.by_class else metric.question,
        blocks=blocks,
        scenery=lambda: beside("The working", mean_penalty(analysis, metric)),
        works=[metric.key],
    )


def log_guard(analysis: Calibration) -> Words:
    if CLIPPED_LOG_LOSS not in leading(analysis):
        return ""
    table, clipped = analysis.table, shown(analysis.results[CLIPPED_LOG_LOSS.key])
    other = (
        f"scikit-learn moves each probability slightly away from 0, and reports {clipped}. This is "
        "the clipped log loss."
    )
    if analysis.results["log_loss"].defined:
        return other
    first, *rest = np.flatnonzero(np.isinf(analysis.penalties.logs)).tolist()
    line = "" if table.lines is None else f" ({table.origin.unit} {table.lines[first]})"
    also = f" So did {several(len(rest), 'other row')}." if rest else ""
    return (
        f"The row at index {first}{line} gave a probability of 0 to what happened.{also} The "
        f"logarithm of 0 has no value, so the log loss is infinite. {other}"
    )


def _bins_table(analysis: Calibration) -> Grid:
    names, bins = names_of(analysis), [each for each in analysis.bins if each.rows]
    interval = f"{trimmed(100 * analysis.level)}% interval"
    columns = {
        "bin": [edges(b) for b in bins],
        f"mean {names.score}": [decimal(b.mean_score) for b in bins],
        f"{names.hits}/rows": [f"{quotient(b.share)} = {shown(b.share)}" for b in bins],
        interval: [ends_text(b.share) for b in bins],
        "gap": [decimal(b.gap) for b in bins],
    }
    if analysis.weighted:
        del columns[interval]
    return Grid("The bins", [*columns], zip(*columns.values()), cards=True)


def bins_section(analysis: Calibration) -> Section:
    names = names_of(analysis)
    idea = say(
        "Each dot is one bin of rows with similar {score}s. In a calibrated bin with a mean "
        "{score} of 0.7, about 70% of the rows are {are}.",
        score=names.score,
        are=names.are,
    )
    table: Block = _bins_table(analysis)
    blocks: list[Block] = [
        reliability(analysis),
        Fold("Every bin", [table]) if sum(bool(b.rows) for b in analysis.bins) > 20 else table,
    ]
    rules: list[Words] = ["A score on an edge goes into the lower bin."]
    if empty := sum(not each.rows for each in analysis.bins):
        rules.append(f"We leave out {several(empty, 'empty bin')}, whose fraction is 0/0.")
    if analysis.has_a_verdict:
        rules.append("One bin can look wrong by chance, so the verdict tests all rows together.")
    blocks.append(Paragraph(joined(rules), "quiet"))
    lead = joined([idea, verdict(analysis)])
    return Section(
        "bins",
        "Bins",
        "The reliability diagram",
        lead,
        blocks=blocks,
        scenery=beside("The bins"),
    )


def ece_section(analysis: Calibration) -> Section:
    result, bins = analysis.results["ece"], [each for each in analysis.bins if each.rows]
    if len(bins) <= FEW:
        each = total(
            number(b.rows) * approximately(rounded(b.gap, 4)).termed(gap_term(analysis, b))
            for b in bins
        )
        result = replace(result, forms=(result.forms[0], each / result.forms[1].args[1]))
    title = "Expected calibration error (ECE)"
    return Section(
        "bins",
        "Bins",
        title,
        ECE.question if analysis.positive else _OF_THE_TOP_SCORE,
        blocks=[working(ECE.name, result)],
        scenery=lambda: beside("The working", reliability(analysis, of_gaps=True)),
        works=[ECE.key],
    )


def _against_the_baseline(analysis: Calibration) -> Iterator[Words]:
    """One row can make the log loss infinite, so the clipped value is the one to judge."""
    baseline = analysis.baseline
    for metric in leading(analysis):
        result, other = analysis.results[metric.key], baseline.get(metric.key)
        if other is None or result.infinite:
            continue
        if result.value > other.value and shown(result) != shown(other):
            yield f"The {metric.name} is worse than always predicting the prevalence."


def _results(analysis: Calibration) -> list[Block]:
    if not analysis.has_penalties:
        only: list[Words] = [ECE.name, pressed(analysis.results[ECE.key], ECE.key)]
        table = Grid("Results", ["metric", "these scores"], [only])
        return [table, Paragraph(f"Lower is better. {NO_PENALTIES}", "quiet")]
    baseline = analysis.baseline
    lines: list[list[Words]] = [
        [
            metric.name,
            pressed(analysis.results[metric.key], metric.key),
            shown(baseline[metric.key]) if metric.key in baseline else "",
        ]
        for metric in leading(analysis)
    ]
    always, what = decimal(analysis.prevalence), "the prevalence"
    if analysis.positive is None:
        always, what = "the prevalence", "the prevalence of each class"
    about = f"Lower is better. The last column is a model that gives every row {what}."
    head = ["metric", "these scores", f"always {always}"]
    return [Grid("Results", head, lines), Paragraph(about, "quiet")]


def results_section(analysis: Calibration) -> Section:
    ranking = (
        "A high AUC does not make scores calibrated. AUC depends only on the order of the scores: "
        "square every score, and AUC stays the same."
    )
    remarks = joined(_against_the_baseline(analysis)), ranking if analysis.positive else ""
    blocks = [*_results(analysis), *(Paragraph(text, "remark") for text in remarks if text)]
    section = as_results(blocks, [slot("", 8)])
    # An infinite loss is explained once: in its working, or here if that is left out.
    guard = "" if analysis.options.shows("working") else log_guard(analysis)
    return shorter(section, [*blocks, Paragraph(guard, "guard")]) if guard else section
