"""The running sum: its p-value, how often it accuses, and what its sentences claim."""

import math
import re
from itertools import accumulate

import numpy as np
import pytest
from shown import Page, number, printed

import tracer


def drawn(dice, rows, shift=0.0, stretch=1.0):
    """The scores are uniform, and the truth's logit is theirs, stretched and shifted."""
    scores = dice.random(rows)
    truth = 1 / (1 + np.exp(-stretch * np.log(scores / (1 - scores)) - shift))
    return (dice.random(rows) < truth).astype(int), scores


def sums_of(labels, scores):
    moves = (sum(y - p for y, p in zip(labels, scores) if p == at) for at in sorted({*scores}))
    return [*accumulate(moves, initial=0)]


def p_value_of(labels, scores):
    """By the series for the distribution function, which is not the one that tracer adds up."""
    sums = sums_of(labels, scores)
    x = (max(sums) - min(sums)) / math.sqrt(sum(p * (1 - p) for p in scores))
    cs = [(k + 0.5) * math.pi for k in range(200)]
    return 1 - sum((8 / x**2 + 2 / c**2) * math.exp(-2 * c**2 / x**2) for c in cs)


def verdict_on(labels, scores, **options):
    return " ".join(tracer.calibration(labels, scores, brief=True, **options).to_text().split())


@pytest.mark.parametrize("seed", range(24))
def test_the_p_value_and_every_claim_follow_from_the_rows(seed):
    dice = np.random.default_rng(seed)
    labels, scores = drawn(dice, 400, (0, 0.6, -0.6, 0)[seed % 4], 0.3 if seed % 4 == 3 else 1)
    scores = scores.round(2)
    p, said = p_value_of(labels, scores), verdict_on(labels, scores)
    found = tracer.calibration(labels, scores, bins=seed + 1).to_dict()["calibration_test"]
    assert found == {"value": pytest.approx(p, abs=1e-9)}
    claims = re.findall(
        r"are too (high|low) from (\S+) to (\S+): their mean is (\S+), but (\d+) of those (\d+)",
        said,
    )
    assert bool(claims) == ("statistically significant" in said) == (p < 0.05)
    for way, low, high, mean, positives, rows in claims:
        inside = (scores >= float(low)) & (scores <= float(high))
        assert (int(positives), int(rows)) == (labels[inside].sum(), inside.sum())
        assert float(mean) == printed(scores[inside].mean())
        assert (way == "high") == (scores[inside].mean() > labels[inside].mean())


def test_scores_that_are_too_extreme_are_too_low_and_then_too_high():
    labels = [1] * 30 + [0] * 70 + [1] * 70 + [0] * 30
    said = verdict_on(labels, [0.05] * 100 + [0.95] * 100)
    assert re.findall(r"too (\w+) at ([\d.]+)", said) == [("low", "0.05"), ("high", "0.95")]


@pytest.mark.parametrize(
    ("rows", "shift", "least", "most"), [(50, 0, 0, 0.07), (1000, 0, 0, 0.07), (200, 0.5, 0.7, 1)]
)
def test_how_often_scores_are_accused(rows, shift, least, most):
    dice = np.random.default_rng(rows)
    runs = (tracer.calibration(*drawn(dice, rows, shift), steps="0:1") for _ in range(400))
    accused = np.mean([each.to_dict()["calibration_test"]["value"] < 0.05 for each in runs])
    assert least <= accused <= most


@pytest.mark.parametrize(
    ("scores", "weights", "has_a_verdict"),
    [([0.5] * 4, None, True), ([0.5, 0.5, 0.5, 0.4], None, False), ([0.5] * 4, [9] * 4, False)],
)
def test_a_verdict_needs_real_rows_and_enough_doubt(scores, weights, has_a_verdict):
    found = tracer.calibration([1, 0, 1, 1], scores, sample_weight=weights)
    assert (found.to_dict()["calibration_test"] is not None) == has_a_verdict
    assert ("no verdict" in " ".join(found.to_text().split())) != has_a_verdict


def test_check_marks_the_p_value(data):
    p = p_value_of([1, 1, 1, 0, 1], [0.2, 0.4, 0.5, 0.5, 0.6])
    line = "check --labels 1,1,1,0,1 --scores 0.2,0.4,0.5,0.5,0.6 --answer calibration_test="
    assert data(f"{line}{p:.3f}")["answers"][0]["correct"]


def test_the_table_shows_the_sum_after_each_score():
    labels, scores = drawn(np.random.default_rng(1), 30)
    scores = scores.round(1)
    [step] = Page(tracer.calibration(labels, scores)).titled("running sum")
    shown = [number(row["running sum"]) for row in step.table("up to score")]
    assert shown == pytest.approx(sums_of(labels, scores), abs=0.0005)
    *_, line = step.marks("running-sum", "polyline.first")
    assert len(line) == 2 * len({*scores}) + 2
