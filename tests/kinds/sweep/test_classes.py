"""A sweep of each class against the rest."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

pytestmark = pytest.mark.filterwarnings("ignore")


def close(value):
    return pytest.approx(value, abs=1e-9)


def test_areas_by_class_agree_with_scikit_learn(run, data):
    random = np.random.default_rng(0)
    y = random.integers(0, 9, 300)  # so class 9 never occurs
    scores = (random.random((300, 10)) + 0.4 * np.eye(10)[y]).round(2)
    pd.DataFrame(scores).add_prefix("p").assign(label=y).to_csv("digits.csv", index=False)
    found = data("sweep digits.csv --average macro")
    assert [*found["per_class"]] == [*"012345678"]
    for kind, results in found["averages"].items():
        sides = np.eye(9)[y], scores[:, :9]
        assert results["roc_auc"]["value"] == close(metrics.roc_auc_score(*sides, average=kind))
        area = metrics.average_precision_score(*sides, average=kind)
        assert results["average_precision"]["value"] == close(area)
    ran = run("sweep digits.csv --average weighted -o digits.md")
    assert "Left out '9'" in ran.err and len([*Path().glob("digits-*.svg")]) == 18
