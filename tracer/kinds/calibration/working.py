"""The sections that work the two scores, the bins and ECE, and set them beside a baseline."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from tracer.explain.blocks import Block, Fold, Grid, Panel, Paragraph
from tracer.explain.section import Section, slot
from tracer.explain.words import Sentence, Words, joined, more, say, series
from tracer.explain.working import ends_text, pressed, quotient, shown, sides_of, working
from tracer.kinds.calibration.analysis import Bin, Calibration, exactly
from tracer.kinds.calibration.counting import edges
from tracer.kinds.calibration.figures import penalty_plot, reliability
from tracer.measure.averages import FEW
from tracer.measure.beyond_cells import ECE, OF_PROBABILITIES
from tracer.measure.formula import approximately, number, total
from tracer.measure.rounding import decimal, rounded, trimmed
from tracer.phrases import several


def score_section(analysis: Calibration, key: str) -> Section:
    metric, result, found = OF_PROBABILITIES[key], analysis.results[key], analysis.penalties
    terms = found.squares if key == "brier" else found.logs
    if result.defined and len(terms) <= FEW:
        each = total(approximately(rounded(exactly(term), 4)) for term in terms.tolist())
        result = replace(result, forms=(result.forms[0], each / result.forms[1].args[1]))
    blocks: list[Block] = [working(metric.name, result)]
    if key == "log_loss" and (guard := log_guard(analysis)):
        blocks.append(Paragraph(guard, "guard"))
    scenery = [Panel("The two penalties", [penalty_plot()], 5), slot("The working", 7)]
    return Section(
        "working",
        "Divide",
        metric.title,
        metric.question,
        blocks=blocks,
        scenery=scenery,
        works=[key],
    )


def log_guard(analysis: Calibration) -> Words:
    result, clipped, table = analysis.results["log_loss"], shown(analysis.clipped), analysis.table
    if shown(result) == clipped:
        return ""
    other = f"scikit-learn moves each probability slightly away from 0, and reports {clipped}."
    if result.defined:
        return other
    first, *rest = np.flatnonzero(np.isinf(analysis.penalties.logs)).tolist()
    line = "" if table.lines is None else f" ({table.origin.unit} {table.lines[first]})"
    also = f" So did {several(len(rest), 'other row')}." if rest else ""
    return (
        f"The row at index {first}{line} gave a probability of 0 to what happened.{also} The "
        f"logarithm of 0 has no value, so the log loss is infinite. {other}"
    )


def _stretches(bins: Sequence[Bin], chosen: Sequence[bool]) -> list[str]:
    """The chosen bins, with neighbours joined."""
    runs = groupby(zip(bins, chosen), lambda pair: pair[1])
    kept = ([each for each, _ in run] for is_chosen, run in runs if is_chosen)
    return [edges(run[0]._replace(high=run[-1].high)) for run in kept]


def verdict(analysis: Calibration) -> Sentence:
    """The bins whose scores the rows show to be too high or too low."""
    if analysis.weighted:
        return say("Weighted rows have no confidence intervals, so we do not judge the bins.")
    leans = [each.lean(analysis.level) for each in analysis.bins]
    said = [
        say("The scores are too {} from {}.", way, series(off, 5))
        for way, lean in (("high", 1), ("low", -1))
        if (off := _stretches(analysis.bins, [each == lean for each in leans]))
    ]
    if not said:
        return say("These rows do not show that any bin's scores are too high or low.")
    return joined([*said, "One bin alone can look wrong by chance, especially with few rows."])


def _bins_table(analysis: Calibration) -> Grid:
    lines: list[list[Words]] = [
        [
            edges(b),
            decimal(b.mean_score),
            f"{quotient(b.share)} = {shown(b.share)}",
            ends_text(b.share),
            decimal(b.gap),
        ]
        for b in analysis.bins
        if b.rows
    ]
    head = [
        "bin",
        "mean score",
        "positives/rows",
        f"{trimmed(100 * analysis.level)}% interval",
        "gap",
    ]
    kept = [at for at in range(5) if at != 3 or not analysis.weighted]
    return Grid(
        "The bins",
        [head[at] for at in kept],
        [[line[at] for at in kept] for line in lines],
        "lrrrr",
        cards=True,
    )


def bins_section(analysis: Calibration) -> Section:
    idea = sides_of(analysis).say(
        "Each dot is one bin of rows with similar scores. In a calibrated bin with a mean score of "
        "0.7, about 70% of the rows are {pos}."
    )
    table: Block = _bins_table(analysis)
    blocks: list[Block] = [
        Panel("The reliability diagram", [reliability(analysis)], 5),
        Fold("Every bin", [table]) if sum(bool(b.rows) for b in analysis.bins) > 20 else table,
    ]
    rules: list[Words] = ["A score on an edge goes into the lower bin."]
    if empty := sum(not each.rows for each in analysis.bins):
        rules.append(f"We leave out {several(empty, 'empty bin')}, whose fraction is 0/0.")
    test = "To be called too high or too low, a bin must also fail an exact binomial test."
    blocks.append(Paragraph(joined([*rules, more(test)]), "quiet"))
    lead = joined([idea, verdict(analysis)])
    return Section(
        "bins",
        "Bins",
        "The reliability diagram",
        lead,
        blocks=blocks,
        scenery=[slot("The bins", 7)],
    )


def ece_section(analysis: Calibration) -> Section:
    result, bins = analysis.results["ece"], [each for each in analysis.bins if each.rows]
    if len(bins) <= FEW:
        each = total(number(b.rows) * approximately(rounded(b.gap, 4)) for b in bins)
        result = replace(result, forms=(result.forms[0], each / result.forms[1].args[1]))
    scenery = [
        Panel("The bins", [_bins_table(analysis)] if len(bins) <= 20 else [], 7),
        slot("The working", 5),
    ]
    title = "Expected calibration error (ECE)"
    return Section(
        "bins",
        "Bins",
        title,
        ECE.question,
        blocks=[working(ECE.name, result)],
        scenery=scenery,
        works=[ECE.key],
    )


def _against_the_baseline(analysis: Calibration) -> Iterator[Words]:
    for key, baseline in analysis.baseline.items():
        result = analysis.results[key]
        if result.value > baseline.value and shown(result) != shown(baseline):
            name = OF_PROBABILITIES[key].name
            yield f"The {name} is worse than always predicting the prevalence."


def results_section(analysis: Calibration) -> Section:
    baseline = analysis.baseline
    lines: list[list[Words]] = [
        [
            metric.name,
            pressed(analysis.results[key], key),
            shown(baseline[key]) if key in baseline else "",
        ]
        for key, metric in OF_PROBABILITIES.items()
    ]
    head = ["metric", "these scores", f"always {decimal(analysis.prevalence)}"]
    about = "Lower is better. The last column is a model that gives every row the prevalence."
    ranking = (
        "A high AUC does not make scores calibrated. AUC depends only on the order of the scores: "
        "square every score, and AUC stays the same."
    )
    blocks: list[Block] = [Grid("Results", head, lines, "lrr"), Paragraph(about, "quiet")]
    blocks += [
        Paragraph(text, "remark")
        for text in (joined(_against_the_baseline(analysis)), ranking)
        if text
    ]
    return Section(
        "results", "Results", "Results", blocks=blocks, scenery=[slot("", 8)], works=["results"]
    )
