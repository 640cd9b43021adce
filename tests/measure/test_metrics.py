import math
from fractions import Fraction

import numpy as np
import pytest
from shown import Page
from sklearn import metrics

import tracer
from tracer.measure.registry import METRICS
from tracer.measure.rounding import decimal

pytestmark = pytest.mark.filterwarnings("ignore")

# Each metric's twin in scikit-learn, given the labels, the predictions and the convention.
TWINS = {
    "precision": lambda y, p, z: metrics.precision_score(y, p, zero_division=z),
    "recall": lambda y, p, z: metrics.recall_score(y, p, zero_division=z),
    "f1": lambda y, p, z: metrics.f1_score(y, p, zero_division=z),
    "accuracy": lambda y, p, z: metrics.accuracy_score(y, p),
    "specificity": lambda y, p, z: metrics.recall_score(1 - y, 1 - p, zero_division=z * 0),
    "fpr": lambda y, p, z: metrics.recall_score(1 - y, p, zero_division=z * 0),
    "npv": lambda y, p, z: metrics.precision_score(1 - y, 1 - p, zero_division=z * 0),
    "balanced_accuracy": lambda y, p, z: metrics.balanced_accuracy_score(y, p),
    "mcc": lambda y, p, z: metrics.matthews_corrcoef(y, p) if y.std() * p.std() else z * 0,
    "error_rate": lambda y, p, z: metrics.zero_one_loss(y, p),
    "fnr": lambda y, p, z: metrics.recall_score(y, 1 - p, zero_division=z * 0),
    "fdr": lambda y, p, z: metrics.precision_score(1 - y, p, zero_division=z * 0),
    "for": lambda y, p, z: metrics.precision_score(y, 1 - p, zero_division=z * 0),
    "prevalence": lambda y, p, z: y.mean(),
    "jaccard": lambda y, p, z: metrics.jaccard_score(y, p) if (y | p).any() else z,
    "kappa": lambda y, p, z: metrics.cohen_kappa_score(y, p) if np.r_[y, p].std() else z * 0,
    "lr_plus": lambda y, p, z: likelihood_ratio(y, p),
    "lr_minus": lambda y, p, z: likelihood_ratio(y, 1 - p),
}


def likelihood_ratio(y, event):
    with np.errstate(all="ignore"):
        return event[y == 1].mean() / event[y == 0].mean()


def test_every_metric_has_a_twin():
    assert set(TWINS) == {metric.key for metric in METRICS if not metric.setting}


@pytest.mark.parametrize("convention", [0, 1, math.nan])
@pytest.mark.slow
def test_metrics_agree_with_scikit_learn(convention):
    random = np.random.default_rng(7)
    for _ in range(30):
        rows, beta = random.integers(1, 12), random.choice([0, 0.5, 0.1, 2, 3, math.inf])
        y, p = (random.random((2, rows)) < random.choice([0, 0.3, 0.6, 1], (2, 1))).astype(int)
        results = tracer.trace(y, p, zero_division=convention, beta=beta).metrics
        expected = {key: twin(y, p, convention) for key, twin in TWINS.items()}
        expected["fbeta"] = metrics.fbeta_score(y, p, beta=beta, zero_division=convention)
        values = {key: result.value for key, result in results.items()}
        assert values == pytest.approx(expected, abs=1e-9, nan_ok=True)


@pytest.mark.parametrize(
    ("example", "counts", "values"),
    [
        ("spam", (3, 1, 4, 6), {"precision": 3 / 4, "recall": 3 / 7}),
        ("four-cells", (1, 1, 1, 1), {"precision": 0.5, "recall": 0.5}),
        (
            "ten-rows",
            (2, 1, 1, 6),
            {"precision": 2 / 3, "recall": 2 / 3, "f1": 2 / 3, "accuracy": 0.8},
        ),
        (
            "patients",
            (18, 7, 2, 73),
            {"accuracy": 0.91, "precision": 0.72, "recall": 0.9, "f1": 0.8, "specificity": 0.9125},
        ),
        ("fraud", (0, 0, 5, 95), {"accuracy": 0.95, "recall": 0, "f1": 0}),
        ("cautious", (1, 0, 99, 100), {"f1": 2 / 101}),
    ],
)
def test_worked_examples(example, counts, values):
    traced = tracer.trace(example=example)
    assert traced.counts == counts
    assert {key: traced.metrics[key].value for key in values} == values


def test_a_convention_is_told_apart_from_a_measured_zero():
    results = tracer.trace(example="fraud", zero_division=1).to_dict()["metrics"]
    assert results["precision"] == {"value": 1, "fraction": "0/0", "guarded": True}
    assert results["recall"] == results["f1"] == {"value": 0, "fraction": "0/5", "guarded": False}
    assert results["mcc"] == {"value": 0, "fraction": None, "guarded": True}


def test_fractions_are_not_reduced():
    assert tracer.trace(counts="tp=6,fp=2,fn=0,tn=0").metrics["precision"].fraction == "6/8"


def test_huge_counts_do_not_overflow():
    counts = {"tp": 3 * 10**30, "fp": 10**30, "fn": 10**30, "tn": 3 * 10**30}
    assert tracer.trace(counts=counts).metrics["mcc"].value == 0.5


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [(Fraction(5, 8), 2, "0.63"), (Fraction(73, 80), 3, "0.913"), (0.0125, 3, "0.013"),
     (Fraction(-1, 16), 3, "-0.063"), (Fraction(-1, 10**6), 3, "0.000"), (Fraction(1), 3, "1.000")],
)  # fmt: skip
def test_rounding_is_half_up(value, places, text):
    assert decimal(value, places) == text


@pytest.mark.parametrize("metric", [m for m in METRICS if not m.setting], ids=lambda m: m.key)
def test_what_a_metric_says_of_itself_is_true(metric):
    def value(**given):
        return tracer.trace(**given).metrics[metric.key].value

    good, poor = value(counts="tp=8,fp=1,fn=2,tn=9"), value(counts="tp=4,fp=6,fn=6,tn=4")
    assert metric.better == ("higher" if good > poor else "lower" if good < poor else "neither")
    low, high = metric.span
    assert low <= min(good, poor) and (high is None or max(good, poor) <= high)
    # Two rates give a value if every table that has them gives the same one.
    alike = {
        "precision=8/9,recall=0.8": "tp=8,fp=1,fn=2,tn=50",
        "recall=0.8,specificity=0.9": "tp=8,fp=3,fn=2,tn=27",
    }
    for rates, other in alike.items():
        expected = good if good == pytest.approx(value(counts=other)) else math.nan
        assert value(rates=rates) == pytest.approx(expected, nan_ok=True)


def test_the_false_discovery_rate_is_a_metric_like_any_other(run):
    y, p, site = [1, 0, 1, 1, 0, 0], [1, 1, 1, 1, 1, 0], [*"aaabbb"]
    lines = Page(tracer.trace(y, p, by=site, metrics="fdr")).article.table("group", "FDR")
    assert [(line["group"], line["FDR"]) for line in lines[:2]] == [("b", "0.500"), ("a", "0.333")]
    assert "FDR" not in run("trace --example spam").out
    assert run("trace --rates fdr=0.2,recall=0.5 --metrics fdr").prose.endswith("FDR 0.200.")
    code = Page(tracer.trace(y, p, metrics="for")).article.soup.select("pre")[-1].text
    exec(code, found := {})
    assert found["result"] == 0
