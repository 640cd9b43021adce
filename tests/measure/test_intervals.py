"""Wilson intervals, against statsmodels."""

import pytest
from statsmodels.stats.proportion import proportion_confint

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def close(value):
    return pytest.approx(value, abs=1e-9)


@pytest.mark.parametrize("level", [0.5, 0.9, "95%", 0.999])
def test_intervals_are_wilsons(level):
    alpha = 0.05 if level == "95%" else 1 - level
    for cells in [(3, 1, 1, 0), (10, 0, 0, 7), (0, 0, 5, 95), (300, 100, 10**12, 4)]:
        counts = dict(zip(("tp", "fp", "fn", "tn"), cells))
        found = tracer.trace(counts=counts, interval=level).to_dict()["metrics"]
        shares = {key for key, result in found.items() if "interval" in result}
        assert shares == {
            "precision",
            "recall",
            "accuracy",
            "specificity",
            "fpr",
            "npv",
            "error_rate",
            "fnr",
            "fdr",
            "for",
            "prevalence",
            "jaccard",
        }
        for key in shares:
            top, bottom = map(int, found[key]["fraction"].split("/"))
            ends = close([*proportion_confint(top, bottom, alpha, "wilson")]) if bottom else None
            assert found[key]["interval"] == ends


def test_only_real_rows_have_intervals():
    rates = "sensitivity=0.9,specificity=0.8,prevalence=0.3"
    chosen, real = (tracer.trace(rates=rates, population=n, interval=0.95) for n in (None, 1000))
    assert chosen.metrics["recall"].interval is None and "Rates alone" in chosen.to_text()
    assert real.metrics["recall"].interval == close(proportion_confint(270, 300, method="wilson"))
    matrix = tracer.trace(matrix="8,10,1;5,60,50;3,30,200", interval=0.95).to_dict()
    assert matrix["metrics"]["accuracy"]["interval"] == close(
        [*proportion_confint(268, 367, method="wilson")]
    )
    assert matrix["per_class"]["0"]["metrics"]["recall"]["interval"] == close(
        [*proportion_confint(8, 19, method="wilson")]
    )
    assert "interval" not in matrix["averages"]["macro"]["recall"]
