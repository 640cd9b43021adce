"""The top rows, each group's areas, and the table of thresholds."""

import csv
import math
import statistics
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from shown import Page, agrees, placed
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")
close = partial(pytest.approx, abs=1e-9)


def drawn(seed, rows=100):
    dice = np.random.default_rng(seed)
    y = np.resize([1, 0, 0, 1, 0], rows)
    return y, (dice.normal(y, 1)).round(seed % 3), np.arange(rows) % 4


@pytest.mark.parametrize("seed", range(6))
def test_the_top_rows_are_those_at_or_above_the_cut(seed):
    y, scores, _ = drawn(seed)
    made = tracer.sweep(y, scores, top=["7%", "2.5%", 30, 500])
    page = Page(made)
    for top, wanted, step in zip(
        made.to_dict()["top"], (7, 3, 30, 100), page.titled("^The top"), strict=True
    ):
        taken = scores >= np.sort(scores)[-wanted]
        expected = {"precision": y[taken].mean(), "recall": y[taken].sum() / 40}
        expected["lift"] = expected["precision"] / 0.4
        assert top["rows"] == taken.sum() and agrees(step.values(), expected)
        assert {key: each["value"] for key, each in top["metrics"].items()} == close(expected)
        assert f"Flag {taken.sum()} rows, and find {y[taken].sum()} of the 40" in step.lead
        assert ("tied" in step.lead) == (taken.sum() > wanted)
        assert step.marks("gains", "circle") == [placed([(taken.mean(), expected["recall"])])]


def test_the_exercises(data, run):
    y = np.repeat([1, 0, 1, 0], [6000, 4000, 14000, 76000])
    [top] = tracer.sweep(y, -np.arange(100_000.0), top="10%").to_dict()["top"]
    assert (top["metrics"]["recall"]["value"], top["metrics"]["lift"]["value"]) == (0.3, 3)
    two = "--ranking RNNRR --relevant 10 --ranking NRRNNN --relevant 3"
    found = data(f"sweep {two} --top 10")
    each = [group["metrics"]["average_precision"]["value"] for group in found["groups"].values()]
    assert [*found["groups"]] == ["1", "2"] and each == close([0.21, 7 / 18])
    assert found["metrics"]["average_precision"]["value"] == close(539 / 1800)
    assert found["top"][0]["metrics"]["precision"]["value"] == 0.25
    assert run(f"check {two} --answer map=0.2994 --answer p@10=0.25").status == 0
    assert run("check --ranking RNRNNNNNRR --answer P@4=0.5").status == 0
    assert tracer.sweep(ranking=["RNNRR", [0, 1, 1, 0, 0, 0]], relevant=[10, 3]).to_dict() == data(
        f"sweep {two}"
    )


@pytest.mark.parametrize("seed", range(6))
def test_each_group_and_their_mean_agree_with_scikit_learn(seed):
    y, scores, groups = drawn(seed, 400)
    weights = np.arange(400) % 3 + 1 if seed % 2 else None
    made = tracer.sweep(y, scores, by=groups, sample_weight=weights)
    found, table = made.to_dict(), Page(made).titled("^Each group")[0].table("group")
    peers = {"roc_auc": metrics.roc_auc_score, "average_precision": metrics.average_precision_score}
    for (key, peer), heading in zip(peers.items(), ("ROC AUC", "average precision")):
        rows = [groups == group for group in range(4)]
        each = [
            peer(y[r], scores[r], sample_weight=None if weights is None else weights[r])
            for r in rows
        ]
        feet = [np.mean(each), statistics.stdev(each), peer(y, scores, sample_weight=weights)]
        assert [group["metrics"][key]["value"] for group in found["groups"].values()] == close(each)
        assert [found["mean_of_groups"][key]["value"], found["spread_of_groups"][key]] == close(
            feet[:2]
        )
        in_order = [each[int(row["group"])] for row in table[:4]]
        shown = [float(row[heading]) for row in table]
        assert shown == pytest.approx(in_order + feet, abs=0.00051)
        assert key != "roc_auc" or in_order == sorted(each)


def test_a_group_with_no_positive_has_no_roc_auc_in_the_mean():
    found = tracer.sweep([1, 0, 0, 0], [0.9, 0.1, 0.5, 0.4], by=list("aabb")).to_dict()
    assert [each["value"] for each in found["mean_of_groups"].values()] == [1, 0.5]
    assert found["spread_of_groups"] == {
        "roc_auc": None,
        "average_precision": close(math.sqrt(0.5)),
    }


def test_a_trace_gives_the_standard_deviation_too(data, run):
    found = data("trace --example folds")
    spread = statistics.stdev(group["metrics"]["f1"]["value"] for group in found["groups"].values())
    assert found["spread_of_groups"]["f1"] == close(spread)
    assert f"standard deviation {spread:.3f}" in run("trace --example folds").prose


def test_an_unused_query_column_and_weights_are_named(run, refused):
    Path("run.csv").write_text("qid,label,score,w\n1,1,.9,1\n1,0,.2,2\n2,1,.1,1\n2,0,0,1\n")
    line = "sweep run.csv --assume unweighted"
    assert "--by qid" in run(line).err and "MAP 1.000" in run(f"{line} --by qid").out
    assert "Weighted rows" in refused("sweep run.csv --top 1 --weight-column w")
    assert "such as 5%" in refused(f"{line} --top 0.05")


@pytest.mark.parametrize("rule", ["--inclusive", "--exclusive"])
def test_the_table_of_thresholds_can_be_recounted(rule, run):
    y, scores, _ = drawn(1)
    np.savetxt("s.csv", np.column_stack([y, scores]), "%g", ",", header="label,score", comments="")
    run(f"sweep s.csv {rule} -o thresholds.csv")
    rows = [*csv.DictReader(Path("thresholds.csv").read_text("utf-8-sig").splitlines())]
    assert [float(row["threshold"]) for row in rows] == sorted({*scores}, reverse=True)
    for row in rows:
        said = (np.greater_equal if "in" in rule else np.greater)(scores, float(row["threshold"]))
        assert [int(row[cell]) for cell in ("tn", "fp", "fn", "tp")] == [
            *metrics.confusion_matrix(y, said).ravel()
        ]
        assert float(row["precision"]) == close(metrics.precision_score(y, said, zero_division=0))


def test_a_short_query_in_a_file_still_divides_by_k(data):
    Path("q.csv").write_text("query,label,score\nq1,1,0.9\nq1,0,0.5\nq2,1,0.8\nq2,1,0.7\n")
    for given in ("q.csv --by query", "--ranking RN --ranking RR"):
        means = data(f"sweep {given} --top 5")["mean_of_groups"]
        assert means["precision@5"]["value"] == pytest.approx((1 / 5 + 2 / 5) / 2)
        assert data(f"check {given} --answer p@5=0.3")["answers"][0]["correct"]


def test_each_group_has_its_own_thresholds_in_csv(run):
    Path("f.csv").write_text("fold,label,score\na,1,0.9\na,0,0.5\nb,0,0.8\nb,1,0.7\n")
    lines = run("sweep f.csv --by fold --format csv").out.splitlines()
    assert [line.split(",")[:4] for line in lines] == [
        ["group", "threshold", "tp", "fp"],
        ["a", "0.9", "1", "0"],
        ["a", "0.5", "1", "1"],
        ["b", "0.8", "0", "1"],
        ["b", "0.7", "1", "1"],
    ]


def test_queries_with_no_relevant_row_are_counted_where_they_are_not_listed(run):
    rows = [f"q{n},{int(n > 2 and at == n % 2)},0.{at + 1}" for n in range(15) for at in (0, 1)]
    Path("q.csv").write_text("\n".join(["query,label,score", *rows]))
    said = run("sweep q.csv --by query --zero-division nan").prose
    assert "leaves out queries q0, q1 and q2" in said and "uses all" not in said
