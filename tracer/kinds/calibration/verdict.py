"""The one verdict on calibration, and the sections that work its running sum and its p-value."""

import math
from collections.abc import Iterator

import numpy as np

from tracer.count.selection import NARRATED
from tracer.explain.blocks import Block, Grid, Panel, Paragraph, Working
from tracer.explain.p_values import p_text, p_working
from tracer.explain.section import Section, beside
from tracer.explain.words import Sentence, Words, door, joined, more, say
from tracer.kinds.calibration.analysis import Calibration, exactly
from tracer.kinds.calibration.figures import HIGHEST, LOWEST, extremes, running_plot
from tracer.kinds.calibration.naming import names_of
from tracer.kinds.calibration.running_sum import RunningSum, Stretch
from tracer.measure.formula import Expr, approximately, sqrt, symbol
from tracer.measure.rounding import ScoreDigits, amount_text, decimal, rounded

KEY = "calibration_test"
_PHASE, _TITLE = "Test", "The test of calibration"


def _where(analysis: Calibration, walk: RunningSum, stretch: Stretch) -> Sentence:
    names, ends = names_of(analysis), np.unique(walk.scores[[stretch.first, stretch.last]])
    low, high = map(ScoreDigits(ends), ends[[0, -1]])
    mean, share = stretch.expected / stretch.rows, stretch.positives / stretch.rows
    places = next(n for n in range(3, 15) if rounded(mean, n) != rounded(share, n))
    return say(
        "The {}s are too {} {}: their mean is {}, but {} of those {} rows are {} ({}).",
        names.score,
        "low" if stretch.move > 0 else "high",
        f"at {low}" if low == high else f"from {low} to {high}",
        decimal(mean, None if places == 3 else places),
        f"{stretch.positives:,.0f}",
        f"{stretch.rows:,.0f}",
        names.are,
        decimal(share, None if places == 3 else places),
    )


def verdict(analysis: Calibration, with_a_door: bool = False) -> Sentence:
    """It says where the scores are too high or too low only when the test rejects."""
    score = names_of(analysis).score
    if analysis.weighted:
        return say("The test of calibration cannot use weighted rows, so there is no verdict.")
    if not analysis.has_a_verdict:
        return say(
            "There is no verdict on calibration. The test needs more rows whose {}s are not near "
            "0 or 1.",
            score,
        )
    walk, text = analysis.running_sum, p_text(exactly(analysis.p_value))
    p = door(text, KEY) if with_a_door else text
    if not (stretches := walk.stretches()):
        return say(
            "These rows do not show that the {}s are too high or too low (p-value {}). This does "
            "not prove that they are calibrated.",
            score,
            p,
        )
    rejected = say(
        "The {}s are not calibrated: the evidence is statistically significant (p-value {}).",
        score,
        p,
    )
    return joined([rejected, *(_where(analysis, walk, each) for each in stretches)])


def _table(analysis: Calibration, walk: RunningSum) -> Iterator[Block]:
    """Its columns are totals so far, so each line can be checked without the line before."""
    names, count = names_of(analysis), len(walk.scores)
    places = np.arange(1, count + 1)
    if count > NARRATED:
        places = np.union1d(np.linspace(0, count, 9).astype(int), extremes(walk))[1:]
        yield Paragraph(
            f"Of {count:,} different {names.score}s, {len(places)} are shown. The sum counts every "
            "row.",
            "quiet",
        )
    rows, positives = walk.rows.cumsum(), walk.positives.cumsum()
    digits = ScoreDigits(walk.scores)
    notes = dict(zip(extremes(walk), ("lowest", "highest"))) if walk.range else {}

    def line(done: int) -> list[Words]:
        hits, so_far = exactly(positives[done - 1]), rounded(exactly(round(walk.sums[done], 9)))
        return [
            digits(walk.scores[done - 1]),
            f"{rows[done - 1]:,.0f}",
            amount_text(hits),
            decimal(hits - so_far, 3),
            decimal(so_far, 3),
            notes.get(done, ""),
        ]

    start: list[Words] = ["start", "0", "0", "0.000", "0.000", notes.get(0, "")]
    head = [f"up to {names.score}", "rows", names.hits, "sum of scores", "running sum", "note"]
    yield Grid("The running sum", head, [start, *map(line, places.tolist())], "lrrrrl")


def sum_section(analysis: Calibration, walk: RunningSum) -> Section:
    names = names_of(analysis)
    lead = say(
        "Sort the rows by {score}, lowest first. A row's outcome is 1 if the row is {are}, and 0 "
        "if not. Each row adds its outcome minus its {score} to a running sum. The sum falls where "
        "the {score}s are too high, and rises where they are too low. It also moves by chance.",
        score=names.score,
        are=names.are,
    )
    rule = (
        f"On each line, the running sum is the number of {names.hit} rows minus the sum of scores. "
        "Rows with the same score are added together."
    )
    invariant = (
        "The running sum must always equal a fresh count of the rows so far. This prefix "
        "invariant was checked after every score, and it holds."
    )
    band = (
        "The band is as high as the range that calibrated scores stay within 95% of the time. It "
        "is centred between the sum's highest and lowest values."
    )
    about = joined([rule, more(invariant)])
    on_the_band = [Paragraph(band, "quiet")] if analysis.has_a_verdict else []
    return Section(
        "test",
        _PHASE,
        "The running sum",
        lead,
        blocks=[
            running_plot(analysis, walk),
            *on_the_band,
            *_table(analysis, walk),
            Paragraph(about, "quiet"),
        ],
        scenery=beside("The sums"),
    )


def _near(value: float) -> Expr:
    return approximately(rounded(value, 6))


def _workings(analysis: Calibration, walk: RunningSum) -> Iterator[Block]:
    high, low, variance = _near(walk.sums.max()), _near(walk.sums.min()), _near(walk.variance)
    yield Paragraph("Here p is a row's score. The sum of p(1 - p) measures the effect of chance.")
    if not analysis.has_a_verdict:
        yield Working("sum of p(1 - p)", [], decimal(walk.variance))
        yield Paragraph("The test is reliable only when the sum of p(1 - p) is 1 or more.", "guard")
        return
    yield Working("sum of p(1 - p)", [], variance.text)
    ends = symbol("highest").termed(HIGHEST), symbol("lowest").termed(LOWEST)
    spread = _near(float((high - low).evaluate()))
    yield Working(
        "range", [ends[0] - ends[1], high.termed(HIGHEST) - low.termed(LOWEST)], spread.text
    )
    forms = [symbol("range") / sqrt(symbol("sum of p(1 - p)")), spread / sqrt(variance)]
    statistic = float(spread.evaluate()) / math.sqrt(variance.evaluate())
    yield Working("test statistic", forms, decimal(statistic))
    yield p_working([], exactly(analysis.p_value))
    meaning = (
        "The p-value is the probability that calibrated scores give a test statistic this large, "
        "or larger, by chance. A p-value below 0.05 is called statistically significant. That "
        "needs a test statistic of about 2.5 or more. The test does not use the bins."
    )
    source = (
        "The p-value comes from the range of Brownian motion, which is a random walk with very "
        "small steps. The test assumes that the rows are independent."
    )
    yield Paragraph(joined([meaning, more(source)]), "quiet")


def verdict_section(analysis: Calibration) -> Section:
    blocks = [] if analysis.weighted else [*_workings(analysis, analysis.running_sum)]

    def scenery() -> list[Panel]:
        plot = None if analysis.weighted else running_plot(analysis, analysis.running_sum)
        return beside("The working", plot)

    return Section(
        "test", _PHASE, _TITLE, verdict(analysis), blocks=blocks, scenery=scenery, works=[KEY]
    )
