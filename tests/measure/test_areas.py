import math

import numpy as np
import pytest
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def samples(count=60):
    random = np.random.default_rng(3)
    for _ in range(count):
        y = np.r_[0, 1, random.integers(0, 2, random.integers(0, 40))]
        order = random.permutation(len(y))
        yield y[order], random.normal(y, 2).round(random.choice([0, 1, 9]))[order]


def test_counts_and_areas_agree_with_scikit_learn():
    for y, scores in samples():
        swept = tracer.sweep(y, scores)
        fpr, tpr, thresholds = metrics.roc_curve(y, scores, drop_intermediate=False)
        steps = swept.to_dict()["steps"]
        assert [step["threshold"] for step in steps] == list(thresholds[1:])
        assert [step["counts"]["tp"] / y.sum() for step in steps] == list(tpr[1:])
        assert [step["counts"]["fp"] / (1 - y).sum() for step in steps] == list(fpr[1:])
        expected = metrics.roc_auc_score(y, scores), metrics.average_precision_score(y, scores)
        assert [r.value for r in swept.metrics.values()] == pytest.approx(expected, abs=1e-9)


def test_a_long_sweep_is_exact_while_its_page_stays_small():
    random = np.random.default_rng(0)
    y = random.integers(0, 2, 100_000)
    scores = random.normal(y, 1).astype(np.float32)
    swept = tracer.sweep(y, scores)
    expected = metrics.roc_auc_score(y, scores), metrics.average_precision_score(y, scores)
    assert [r.value for r in swept.metrics.values()] == pytest.approx(expected, abs=1e-9)
    assert len(swept.to_html()) < 500_000


@pytest.mark.parametrize("inclusive", [True, False])
def test_steps_and_operating_points_match_a_search(inclusive):
    for y, scores in samples(25):
        found = tracer.sweep(
            y, scores, min_recall=0.6, min_precision=0.7, costs="fp=2,fn=3", inclusive=inclusive
        ).to_dict()
        table = {}
        for t in sorted(set(scores), reverse=True):
            called = scores >= t if inclusive else scores > t
            table[t] = (y[called].sum(), (1 - y)[called].sum(), y[~called].sum())
        assert [tuple(s["counts"].values())[:3] for s in found["steps"]] == list(table.values())
        table[None] = (y.sum(), (1 - y).sum(), 0)  # below every score
        goals = {
            "best": lambda tp, fp, fn: 2 * tp / (2 * tp + fp + fn),
            "min_recall": lambda tp, fp, fn: tp / (tp + fp) if tp / (tp + fn) >= 0.6 else -1,
            "min_precision": lambda tp, fp, fn: tp if tp and tp / (tp + fp) >= 0.7 else -1,
        }
        for goal, merit in goals.items():
            merits = {t: merit(*counts) for t, counts in table.items()}
            best, point = max(merits, key=merits.get), found["operating_points"][goal]
            assert (point["threshold"] == best) if point else merits[best] < 0
            assert bool(point) == (merits[best] >= 0)
        costs = [2 * fp + 3 * fn for _, fp, fn in table.values()] + [3 * y.sum(), 2 * (1 - y).sum()]
        assert found["operating_points"]["costs"]["cost"] == min(costs)


@pytest.mark.parametrize("convention", [0, 1, "nan"])
def test_one_class_has_no_roc_auc(convention):
    swept = tracer.sweep([1, 1, 1], [0.3, 0.8, 0.6], zero_division=convention)
    assert math.isnan(swept.metrics["roc_auc"].value) and swept.metrics["roc_auc"].guarded
    assert swept.metrics["average_precision"].value == 1
    assert "no negative rows" in swept.to_text()


def test_all_tied_scores_give_the_step_sum_and_not_the_trapezoid():
    assert tracer.sweep([1, 0, 0, 0], [0.4] * 4).metrics["average_precision"].value == 0.25


def test_close_scores_are_told_apart_where_the_grid_cannot():
    y, scores = [0, 0, 1, 1], [0.001, 0.002, 0.003, 0.004]
    assert (tracer.sweep(y, scores).metrics["roc_auc"].value, tracer.AUC()(y, scores)) == (1, 0.5)
