"""Two models, against statsmodels and scikit-learn."""

import csv
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from shown import Picture
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")
TEN_ROWS = pd.DataFrame(
    {
        "truth": [*"++--++--+-"],
        "first": [0.73, 0.69, 0.44, 0.55, 0.67, 0.47, 0.08, 0.15, 0.45, 0.35],
        "second": [0.61, 0.03, 0.68, 0.31, 0.45, 0.09, 0.38, 0.05, 0.01, 0.04],
    }
)


def close(value):
    return pytest.approx(value, abs=1e-9)


def models(seed, classes, rows=120):
    random = np.random.default_rng(seed)
    y = random.integers(0, classes, rows)
    return y, *(
        np.where(random.random(rows) < skill, y, random.integers(0, classes, rows))
        for skill in (0.6, 0.7)
    )


def p_of(first, second):
    counts = {"both": 1, "first": first, "second": second, "neither": 0}
    return tracer.compare(counts=counts).to_dict()["mcnemar"]


@pytest.mark.parametrize(
    "split",
    [(0, 0), (0, 1), (5, 5), (6, 8), (11, 1), (470, 530), (471, 530), (600, 600), (3, 1000),
     (49_700, 50_300), (10**9, 10**9 + 90_000), (48_000, 52_000)],
)  # fmt: skip
def test_the_p_value_is_that_of_statsmodels(split):
    found, expected = p_of(*split), mcnemar([[1, split[0]], [split[1], 0]], exact=True).pvalue
    assert found["value"] == close(expected) and found["value"] == pytest.approx(expected, 1e-5, 0)
    assert (found["fraction"] is None) == (not 0 < sum(split) <= 1000)


def test_a_tiny_p_is_never_0(run):
    assert p_of(0, 100_000)["value"] > 0
    text = run("compare --counts both=0,first=100000,second=0,neither=0").prose
    assert (
        "(p-value below 0.0001): on accuracy, first is better" in text
        and "p-value = 0 " not in text
    )


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("seed", range(4))
def test_each_model_and_each_step_agree_with_a_recount(seed, classes):
    y, first, second = models(seed, classes)
    found = tracer.compare(y, first, second, steps="all").to_dict()
    for model, said in zip(found["models"], (first, second)):
        f1 = model["metrics"]["f1"] if classes == 2 else model["averages"]["macro"]["f1"]
        assert f1["value"] == close(
            metrics.f1_score(y, said, average="binary" if classes == 2 else "macro")
        )
    assert [step["index"] for step in found["steps"]] == np.flatnonzero(first != second).tolist()
    for step in [*found["steps"], {"index": len(y), "right": found["right"]}]:
        a, b = ((said == y)[: step["index"] + 1] for said in (first, second))
        assert [*step["right"].values()] == [sum(a & b), sum(a & ~b), sum(~a & b), sum(~a & ~b)]
    table = metrics.confusion_matrix(first == y, second == y)
    assert found["mcnemar"]["value"] == close(mcnemar(table, exact=True).pvalue)


@pytest.mark.parametrize("classes", [2, 4])
def test_a_step_shows_the_metrics_with_the_rows_so_far_switched(classes):
    y, first, second = models(1, classes, 400)
    text = tracer.compare(y, first, second, steps="0:60").to_markdown()
    steps = re.findall(r"### Index (\d+).*?F1 \| (\S+) \| (\S+) \|", text, re.S)
    assert len(steps) > 8
    for row, *shown in steps:
        for cut, value in enumerate(shown, int(row)):
            said = np.concatenate([second[:cut], first[cut:]])
            f1 = metrics.f1_score(y, said, average="binary" if classes == 2 else "macro")
            assert float(value) == pytest.approx(f1, abs=5.01e-4)


def test_no_winner_is_named_on_noise(run):
    noise, real = (run(f"compare --example {name}").prose for name in ("lucky-gain", "real-gain"))
    assert "(McNemar's test) = 0.7905" in noise and "is better" not in noise
    assert "does not show that the models are equal" in noise
    assert real.endswith("(p-value 0.0029): on F1, new is better.")
    assert "nothing to test" in tracer.compare([1, 0], [1, 1], [1, 1]).to_text()


def test_weighted_rows_get_no_test_and_no_interval():
    found = tracer.compare(*models(0, 2), sample_weight=np.arange(120), interval=0.95)
    assert found.to_dict()["mcnemar"]["value"] is None
    assert found.to_dict()["models"][0]["metrics"]["recall"]["interval"] is None
    assert (
        "Weighted rows have no significance test" in found.to_text()
        and "Weighted rows have no confidence interval" in found.to_text()
    )


def test_the_ten_row_exercise_gives_one_plot_of_both(run, data):
    TEN_ROWS.to_csv("ten.csv", index=False)
    line = "compare ten.csv --model first --model second --positive +"
    found = data(line)["models"]
    assert [found[0]["metrics"][key]["value"] for key in ("precision", "recall")] == [0.75, 0.6]
    for model in found:
        scored = TEN_ROWS.truth == "+", TEN_ROWS[model["name"]]
        assert model["metrics"]["roc_auc"]["value"] == close(metrics.roc_auc_score(*scored))
        area = metrics.average_precision_score(*scored)
        assert model["metrics"]["average_precision"]["value"] == close(area)
    run(line, "-o", "ten.md")
    figure = Picture(Path("ten-roc.svg").read_text())
    assert {"first", "second"} <= {*figure.legend().values()} and len(figure.marks("polyline")) == 3
    assert "use compare" in run("trace ten.csv --score-column first --score-column second").err


def test_the_input_options_work_as_in_trace(run, data):
    Path("truth.csv").write_text("id,label,site\nc,1,x\nb,0,y\na,1,y\nd,,y\n")
    Path("runs.csv").write_text(
        "Runs\nid;old;new;note\na;no;0,9;=1+1\nb;no;0,2;\nc;yes;0,1;z\nd;no;0,3;\n"
    )
    line = "compare runs.csv --truth truth.csv --on id --model old --model new --drop-missing"
    assert data(line)["right"] == {"both": 1, "first": 1, "second": 1, "neither": 0}
    assert run(line, "--show", "note", "-o", "changed.csv").status == 0
    assert [*csv.reader(Path("changed.csv").read_text("utf-8-sig").splitlines())] == [
        ["index", "line", "note", "label", "old", "new", "change"],
        ["0", "3", "'=1+1", "1", "0", "1", "fixed"],
        ["2", "5", "z", "1", "1", "0", "broken"],
    ]
    groups = data(
        "trace runs.csv --truth truth.csv --on id --prediction-column old --drop-missing --by site"
    )["groups"]
    assert {name: group["rows"] for name, group in groups.items()} == {"x": 1, "y": 2}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("compare --example spam", "needs two models"),
        ("compare --example real-gain --model old --model old", "same column"),
        ("compare --example real-gain --threshold 0.3", "Neither model has scores"),
        ("compare --counts both=1,first=2", "lacks second, neither"),
        ("compare --counts both=1,first=2.5,second=1,neither=0", "whole number"),
        ("trace --example real-gain", "Give it to compare"),
        ("trace --example spam --interval 0.05", "The usual one is 0.95"),
        ("trace --example spam --by site", "fits no column"),
        ("trace --counts tp=1,fp=1,fn=1 --by site", "has no rows"),
        ("sweep --example screening --average macro", "a column of scores for each"),
    ],
)
def test_what_cannot_be_compared_is_refused(line, words, refused):
    assert words in refused(line)


def test_one_class_against_several_says_what_right_means():
    rows = ["owl"] * 6 + ["cat"] * 20, ["cat"] * 26, ["owl"] * 6 + ["dog"] * 20
    said = "Mixing up two other classes counts as right"
    texts = (tracer.compare(*rows, positive=one, brief=True).to_text() for one in ("owl", None))
    assert [said in " ".join(text.split()) for text in texts] == [True, False]


def test_a_threshold_cuts_whole_scores_and_never_predictions():
    found = tracer.compare([1, 0, 1, 0], [1, 0, 0, 0], [2, -1, -3, -2], threshold=0).to_dict()
    assert found["right"] == {"both": 3, "first": 0, "second": 0, "neither": 1}
    assert "roc_auc" not in found["models"][0]["metrics"]
    with pytest.raises(tracer.InputError, match=r"For 'second'.*same scale") as asked:
        tracer.compare([1, 0], [0.9, 0.2], [0.3, -1.5])
    assert [each.keywords for each in asked.value.choices] == [{"threshold": 0.5}]
