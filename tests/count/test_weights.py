"""Rows that count by their weight."""

from pathlib import Path

import numpy as np
import pytest
from sklearn import metrics

import tracer
from tracer.count import plain

pytestmark = pytest.mark.filterwarnings("ignore")


def results(found):
    return {
        key: found.get(key) for key in ("counts", "metrics", "per_class", "averages", "confusions")
    }


@pytest.mark.parametrize("classes", [2, 3, 14])
def test_a_matrix_and_whole_weights_give_what_their_rows_give(classes):
    random = np.random.default_rng(classes)
    y, p = np.c_[np.tile(np.arange(classes), (2, 1)), random.integers(0, classes, (2, 30))]
    times = random.integers(1, 4, len(y))
    rows = tracer.trace(np.repeat(y, times), np.repeat(p, times)).to_dict()
    matrix = metrics.confusion_matrix(y, p, sample_weight=times).tolist()
    assert results(tracer.trace(matrix=matrix, classes=range(classes)).to_dict()) == results(rows)
    assert results(tracer.trace(y, p, sample_weight=times).to_dict()) == results(rows)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_weights_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    weight = [random.random(30), random.integers(0, 4, 30) / 4, 10.0 ** random.integers(-9, 9, 30)][
        seed % 3
    ]
    how = {"sample_weight": weight}
    y, p = random.integers(0, 2, (2, 30))
    traced, scores = tracer.trace(y, p, **how), random.random(30).round(1)
    twins = {
        "precision": metrics.precision_score,
        "f1": metrics.f1_score,
        "jaccard": metrics.jaccard_score,
        "error_rate": metrics.zero_one_loss,
        "kappa": metrics.cohen_kappa_score,
        "balanced_accuracy": metrics.balanced_accuracy_score,
    }
    for key, twin in twins.items():
        assert traced.metrics[key].value == pytest.approx(twin(y, p, **how), abs=1e-9)
    ratios = [traced.metrics[key].value for key in ("lr_plus", "lr_minus")]
    assert ratios == pytest.approx(metrics.class_likelihood_ratios(y, p, **how), rel=1e-7)
    for k in range(31):
        assert traced.counts_at(k) == pytest.approx(plain.weigh([*zip(y, p, weight)][:k], 1))
    swept = tracer.sweep(y, scores, **how)
    areas = (
        metrics.roc_auc_score(y, scores, **how),
        metrics.average_precision_score(y, scores, **how),
    )
    assert [each.value for each in swept.metrics.values()] == pytest.approx(areas, abs=1e-9)
    y, p = random.integers(0, 4, (2, 30))
    many = tracer.trace(y, p, metrics="all", **how)
    for key in ("error_rate", "kappa", "balanced_accuracy"):
        assert many.metrics[key].value == pytest.approx(twins[key](y, p, **how), abs=1e-9)
    for kind, found in many.averages.items():
        for key in ("precision", "f1", "jaccard"):
            assert found[key].value == pytest.approx(
                twins[key](y, p, average=kind, **how), abs=1e-9
            )
    assert all(
        each.to_text().isascii() and each.to_html() for each in (traced, swept, many) if seed < 3
    )


def test_a_weight_column_in_each_command(data, run):
    Path("w.csv").write_text("label,score,w\n1,0.9,0.1\n1,0.8,0.2\n0,0.7,0.7\n0,0.1,0\n")
    assert data("trace w.csv --weight-column w")["counts"] == {
        "tp": 0.3,
        "fp": 0.7,
        "fn": 0,
        "tn": 0,
    }
    assert data("stream w.csv --weight-column w")["result"] == pytest.approx(0.3)
    assert data("sweep w.csv --weight-column w")["steps_total"] == 3
    assert "no row with any weight" in run("trace w.csv --weight-column w --threshold 2").prose


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([1, -1], "index 1.* is -1"),
        ([1, None], "missing"),
        ([0, 0], "Every weight"),
        ([1], "1 weight"),
    ],
)
def test_bad_weights_are_refused(weights, words):
    with pytest.raises(tracer.InputError, match=words):
        tracer.trace([1, 0], [1, 1], sample_weight=weights)
