"""A ranked list."""

import pytest
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def test_a_ranking(run, data):
    found = data("sweep --ranking 1,0,0,1,1 --relevant 10")
    assert found["metrics"]["roc_auc"] == {"value": None, "fraction": None, "guarded": False}
    assert [step["counts"]["tp"] for step in found["steps"]] == [1, 1, 1, 2, 3]
    assert "precision at 4 = found / k = 2/4 = 0.500" in run("sweep --ranking RNNRR").prose
    y, scores = [1, 0, 0, 1, 1], [5, 4, 3, 2, 1]
    areas = metrics.roc_auc_score(y, scores), metrics.average_precision_score(y, scores)
    assert [each.value for each in tracer.sweep(ranking=y).metrics.values()] == pytest.approx(areas)
    assert tracer.sweep(ranking="NN", relevant=2).metrics["average_precision"].value == 0
