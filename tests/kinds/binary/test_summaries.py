"""Counts and rates in place of rows."""

import math
from fractions import Fraction

import pytest

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def test_counts_without_tn_invent_none(run, data):
    found = data("trace --counts tp=8,fp=10,fn=12")
    unknown = {key for key, result in found["metrics"].items() if result["value"] is None}
    assert set(found["metrics"]) - unknown == {"precision", "recall", "f1", "fnr", "fdr", "jaccard"}
    assert found["counts"]["tn"] is found["rows"] is None and not any(
        r["guarded"] for r in found["metrics"].values()
    )
    text = run("trace --counts tp=8,fp=10,fn=12").prose
    assert "Precision, recall and F1 do not need it" in text and "It needs TN." in text


@pytest.mark.parametrize(
    "rates",
    [
        "sensitivity=0.9,specificity=80%,prevalence=300/1000",
        "miss rate=10%, false positive rate=0.2, base rate=3 in 10",
        "recall=0.9,ppv=27/41,prevalence=0.3",
        "sens=0.9 spec=0.8 accuracy=0.83",
        "sensitivity=0.9,specificity=0.8,prevalence=0.3,ppv=66%,npv=0.95",
    ],
)
def test_any_rates_that_fix_the_table(rates):
    assert tracer.trace(rates=rates, population=1000).counts == (270, 140, 30, 560)


def test_rates_are_told_in_whole_people(run, data):
    line = "trace --rates sensitivity=0.95,specificity=98%,prevalence=40/100,000"
    assert data(line)["counts"] == {"tp": 380, "fp": 19_992, "fn": 20, "tn": 979_608}
    assert data(line, "--population", 100_000)["counts"]["fp"] == 1999.2
    text = run("trace --example rare-disease").prose
    assert "positive tests, the true positives are 90 and the false positives are 495." in text
    assert "50% 0.947 0.905" in text and text.endswith("PPV 0.154 and NPV 0.999.")


def test_two_rates_give_what_they_determine():
    found = tracer.trace(rates={"sensitivity": 0.9, "specificity": 0.8}).metrics
    assert (found["lr_plus"].value, found["lr_minus"].value) == (4.5, 0.125)
    assert math.isnan(found["precision"].value) and not found["precision"].guarded
    fbeta = tracer.trace(rates="precision=0.5,recall=0.4", beta=2).metrics["fbeta"]
    assert fbeta.value == float(5 * Fraction(1, 5) / Fraction(12, 5))


@pytest.mark.parametrize("convention", ["0", "1", "nan"])
def test_an_infinite_ratio_is_never_0(convention, run, data):
    line = f"trace --counts tp=3,fp=0,fn=1,tn=5 --metrics LR+ --zero-division {convention}"
    assert data(line)["metrics"]["lr_plus"] == {"value": None, "fraction": None, "guarded": True}
    assert run(line).prose.endswith("LR+ infinite*.")


def test_a_beta_or_costs_add_their_metric_to_those_worked(run):
    ran = run("trace --counts tp=3,fp=1,fn=4,tn=6 --beta 2 --costs fp=1,fn=5")
    assert ran.prose.endswith("F-beta(2) 0.469 and total cost 21.")
