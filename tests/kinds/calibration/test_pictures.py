"""The pictures of the penalties, the gaps and the running sum, against a recount."""

import numpy as np
import pytest
from shown import Page, number
from sklearn import metrics

import tracer


def drawn(seed, rows, power=1):
    rng = np.random.default_rng(seed)
    scores = rng.uniform(0.05, 0.95, rows).round(2)
    return (rng.random(rows) < scores**power).astype(int), scores


def summand(step, mark):
    return number(step.soup.select_one(f".working [data-term={mark.term}]").text)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("title", "name", "top", "loss"),
    [
        ("Brier", "brier", 1, metrics.brier_score_loss),
        ("Log loss", "log-loss", 4, metrics.log_loss),
    ],
)
def test_each_row_stands_as_high_as_its_penalty(seed, title, name, top, loss):
    labels, scores = drawn(seed, 8)
    [step] = Page(tracer.calibration(labels, scores, steps="0:1")).titled(title)
    dots = step.picture(name).marks("circle")
    for dot, given in zip(dots, np.where(labels, scores, 1 - scores), strict=True):
        penalty = (1 - given) ** 2 if name == "brier" else -np.log(given)
        assert dot.points == [pytest.approx((given, penalty / top), abs=0.001)]
        assert summand(step, dot) == pytest.approx(penalty, abs=0.0001)
    [[(_, level), _]] = step.marks(name, "polyline.second")
    assert level == pytest.approx(loss(labels, scores) / top, abs=0.001)


@pytest.mark.parametrize("seed", range(2))
def test_each_gap_is_as_long_as_its_summand_in_ece(seed):
    labels, scores = drawn(seed, 60)
    [step] = Page(tracer.calibration(labels, scores, bins=4, steps="0:1")).titled("ECE")
    for at, gap in enumerate(step.picture("gaps").marks("polyline[data-term]")):
        inside = (at / 4 < scores) & (scores <= (at + 1) / 4)
        mean, share = scores[inside].mean(), labels[inside].mean()
        assert np.array(gap.points) == pytest.approx(
            np.array([[mean] * 2, [mean, share]]), abs=1e-3
        )
        assert summand(step, gap) == pytest.approx(abs(mean - share), abs=0.0001)
    assert at == 3


def test_the_running_sum_leaves_its_band_exactly_when_the_test_rejects():
    verdicts = set()
    for seed, power in enumerate((1, 1, 1.3, 1.5, 3)):
        labels, scores = drawn(seed, 150, power)
        [step] = Page(tracer.calibration(labels, scores, steps="0:1")).titled("test of calibration")
        band, line = (
            np.array(step.marks("running-sum", part)[0])[:, 1]
            for part in ("polygon", "polyline.first")
        )
        leaves = bool(line.max() > band.max() or line.min() < band.min())
        assert leaves == ("are not calibrated" in step.lead)
        sums = [0, *((labels - scores)[scores <= each].sum() for each in scores)]
        statistic = np.ptp(sums) / np.sqrt(scores @ (1 - scores))
        assert np.ptp(line) / np.ptp(band) == pytest.approx(statistic / 2.4977, rel=0.005)
        verdicts.add(leaves)
    assert verdicts == {True, False}
