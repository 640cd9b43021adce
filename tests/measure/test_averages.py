import math

import numpy as np
import pytest
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")
KEYS = ("precision", "recall", "fbeta")


@pytest.mark.parametrize("convention", [0, 1, math.nan])
@pytest.mark.slow
def test_averages_agree_with_scikit_learn(convention):
    random = np.random.default_rng(11)
    for _ in range(80):
        size, beta = random.choice([2, 3, 5, 20]), random.choice([1, 2, 0.5])
        y, p = random.integers(0, size, (2, random.integers(1, 30)))
        subset = random.permutation(size + 1)[: random.integers(1, size + 2)].tolist()
        classes = subset if random.random() < 0.6 else None
        options = {"beta": beta, "zero_division": convention}
        traced = tracer.trace(y, p, average="macro", classes=classes, **options)
        for kind, results in traced.averages.items():
            expected = metrics.precision_recall_fscore_support(
                y, p, average=kind, labels=classes, **options
            )
            values = [results[key].value for key in KEYS]
            assert values == pytest.approx(expected[:3], abs=1e-9, nan_ok=True)
        *each, support = metrics.precision_recall_fscore_support(y, p, labels=classes, **options)
        per_class = list(traced.to_dict()["per_class"].values())
        assert [entry["support"] for entry in per_class] == list(support)
        for key, expected in zip(KEYS, each):
            values = np.array([entry["metrics"][key]["value"] for entry in per_class], float)
            assert values == pytest.approx(expected, abs=1e-9, nan_ok=True)
        assert traced.metrics["accuracy"].value == pytest.approx(metrics.accuracy_score(y, p))
        balanced, mcc = traced.metrics["balanced_accuracy"], traced.metrics["mcc"]
        assert balanced.value == pytest.approx(metrics.balanced_accuracy_score(y, p), abs=1e-9)
        assert np.nan_to_num(mcc.value) == pytest.approx(metrics.matthews_corrcoef(y, p), abs=1e-9)


def test_weighted_averages_of_the_smallest_surprise():
    weighted = tracer.trace([0, 0, 1, 1], [0, 0, 0, 1]).averages["weighted"]
    assert [result.value for result in weighted.values()] == [5 / 6, 3 / 4, 11 / 15]


def test_a_guarded_class_marks_the_average():
    averages = tracer.trace([0, 0, 1, 1], [0, 0, 0, 2]).averages
    assert averages["macro"]["precision"].guarded and not averages["macro"]["f1"].guarded
    assert not averages["micro"]["precision"].guarded
