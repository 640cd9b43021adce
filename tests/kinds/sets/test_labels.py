"""Multilabel input: its results against scikit-learn, its shapes, and what its page shows."""

import json
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from shown import Page, printed
from sklearn import metrics

import tracer
from tracer.count import plain

pytestmark = pytest.mark.filterwarnings("ignore")
Y, P = [[1, 0, 1], [0, 0, 0], [0, 1, 0], [1, 1, 0]], [[1, 1, 0], [0, 0, 0], [0, 0, 0], [1, 1, 1]]
COUNTS = [(2, 0, 0, 2), (1, 1, 1, 1), (0, 1, 1, 2)]
NAMES = ["ant", "bee", "cat"]


def named(rows):
    return [[name for name, mark in zip(NAMES, row) if mark] for row in rows]


def drawn(seed):
    dice = np.random.default_rng(seed)
    shape = dice.integers(2, 30), dice.integers(2, 16)
    return (dice.random((2, *shape)) < dice.choice([0.1, 0.4])).astype(int)


@pytest.mark.parametrize("convention", [0, 1, math.nan])
@pytest.mark.parametrize("seed", range(10))
def test_every_result_agrees_with_scikit_learn(seed, convention):
    y, p = drawn(seed)
    made = tracer.trace(y, p, multilabel=True, zero_division=convention, beta=2)
    for kind, found in made.averages.items():
        settings = {"average": kind, "zero_division": convention}
        expected = [*metrics.precision_recall_fscore_support(y, p, **settings)[:3]]
        expected.append(metrics.fbeta_score(y, p, beta=2, **settings))
        values = [found[key].value for key in ("precision", "recall", "f1", "fbeta")]
        assert values == pytest.approx(expected, abs=1e-9, nan_ok=True), kind
        if convention == convention:
            assert found["jaccard"].value == pytest.approx(metrics.jaccard_score(y, p, **settings))
    assert made.metrics["subset_accuracy"].value == pytest.approx(metrics.accuracy_score(y, p))
    assert made.metrics["hamming_loss"].value == pytest.approx(metrics.hamming_loss(y, p))
    for each, ((tn, fp), (fn, tp)) in zip(
        made.per_class.values(), metrics.multilabel_confusion_matrix(y, p)
    ):
        assert each["counts"] == {"tp": tp, "fp": fp, "fn": fn, "tn": tn}


@pytest.mark.parametrize("seed", range(4))
def test_each_step_shows_the_plain_loops_counts(seed):
    y, p = drawn(seed)
    sets = [({*np.flatnonzero(a)}, {*np.flatnonzero(b)}) for a, b in zip(y, p)]
    made = tracer.trace(y, p, multilabel=True)
    page = Page(made)
    for at, (step, data) in enumerate(
        zip(page.titled("^Index"), made.to_dict()["steps"], strict=True)
    ):
        expected = plain.count_sets(sets[: at + 1])
        assert tuple(int(row["so far"]) for row in step.table("so far")) == expected
        assert tuple(data["counts"].values())[:3] == expected
        labels = [mark for mark in step.picture("sets").marks("text") if mark.text.isdecimal()]
        drawn_in = [{int(m.text) for m in labels if int(3 * m.points[0][0]) == n} for n in range(3)]
        actual, predicted = sets[at]
        assert drawn_in == [actual - predicted, actual & predicted, predicted - actual]
    *rows, foot = page.titled("One grid")[0].table("row's F1")
    for row in rows[:8]:
        at = int(row["index"])
        assert float(row["row's F1"].rstrip("*")) == printed(metrics.f1_score(y[at], p[at]))
    for label in filter(str.isdecimal, foot):
        column = y[:, int(label)], p[:, int(label)]
        assert float(foot[label].rstrip("*")) == printed(metrics.f1_score(*column))


def counts_of(data):
    assert data["kind"] == "multilabel" and data["rows"] == 4
    return [tuple(each["counts"].values()) for each in data["per_class"].values()]


@pytest.mark.parametrize(
    "given",
    [
        {"labels": Y, "predictions": P},
        {"labels": np.array(Y, bool), "predictions": np.array(P, float)},
        {"labels": named(Y), "predictions": [*map(tuple, named(P))]},
        {"labels": [*map(set, named(Y))], "predictions": [*map(set, named(P))]},
        {"labels": [[0, 2], [], [1], [0, 1]], "predictions": [[0, 1], [], [], [0, 1, 2]]},
        {
            "labels": pd.DataFrame(Y, columns=NAMES),
            "predictions": pd.DataFrame(P, columns=NAMES)[NAMES[::-1]],
        },
        {"labels": pd.DataFrame(Y, columns=NAMES), "predictions": np.array(P)},
        {"labels": pd.DataFrame({"label": named(Y), "prediction": named(P)})},
        {"labels": pd.Series(named(Y)), "predictions": P, "classes": NAMES},
        {"labels": Y, "scores": np.array(P) * 0.4 + 0.3},
        {"labels": Y, "scores": (np.array(P) * 0.2 + 0.1).tolist(), "threshold": 0.25},
        {
            "labels": "ant|cat,,bee,bee|ant",
            "predictions": "ant|bee,,,cat|bee|ant",
            "multilabel": True,
        },
        {"labels": str(Y), "predictions": str(P), "multilabel": True},
    ],
)
def test_each_shape_in_python(given):
    assert counts_of(tracer.trace(**given).to_dict()) == COUNTS


def table(rows, header="", ids=False, mark=","):
    lines = [
        mark.join(map(str, [*([f"r{at}"] if ids else []), *row])) for at, row in enumerate(rows)
    ]
    return "\n".join([*filter(None, [header]), *lines]) + "\n"


ONE_FILE = {
    "bars.csv": "label,prediction\nant|cat,bee|ant\n,\nbee,\nant|bee,cat|bee|ant\n",
    "title.csv": "Run 3\n\nid;Actual;Predicted\n1;cat, ant;ant, "
    "bee\n2;;\n;;\n3;bee;\n"
    "4;ant,bee;ant,bee,cat\n",
    "lists.csv": pd.DataFrame({"y_true": named(Y), "y_pred": named(P)}).to_csv(),
    "numpy.csv": pd.DataFrame({"y_true": [*map(np.array, named(Y))], "y_pred": named(P)}).to_csv(),
    "scores.csv": "label,p_ant,p_bee,p_cat\n"
    "ant|cat,.9,.6,.1\n,.1,.2,.3\nbee,.4,.4,.1\nant|bee,.7,.5,.9\n",
    "rows.jsonl": "".join(
        json.dumps({"gold": a, "pred": b}) + "\n" for a, b in zip(named(Y), named(P))
    ),
    "marks.json": json.dumps({"y_true": Y, "y_pred": P}),
}


@pytest.mark.parametrize("name", ONE_FILE)
def test_each_shape_of_one_file(name, data):
    Path(name).write_text(ONE_FILE[name])
    assert counts_of(data(f"trace {name}" + (" --multilabel" if "csv" in name else ""))) == COUNTS


@pytest.mark.parametrize(
    "write",
    [
        table,
        lambda rows: table(rows, mark=" "),
        lambda rows: table(rows, "ant,bee,cat"),
        lambda rows: table(rows, ids=True),
        lambda rows: "Export\n\n" + table(rows, "id;ant;bee;cat", True, ";"),
        lambda rows: pd.DataFrame(rows).to_csv(),
        lambda rows: table(named(rows)),
        lambda rows: table(named(rows), mark="|"),
        lambda rows: table([["|".join(row)] for row in named(rows)], "id,labels", True),
        lambda rows: "".join(f"{row}\n" for row in named(rows)),
        lambda rows: "".join(json.dumps(row) + "\n" for row in named(rows)),
        lambda rows: "".join(f"{row}\n" for row in rows),
        lambda rows: json.dumps(rows, indent=1),
        lambda rows: json.dumps(named(rows)),
    ],
)
def test_each_shape_of_two_files(write, data):
    Path("y.txt").write_text(write(Y))
    Path("p.txt").write_text(write(P))
    assert counts_of(data("trace p.txt --truth y.txt --multilabel")) == COUNTS


def test_two_files_match_by_id_and_take_scores(data):
    Path("y.csv").write_text(table(Y, "id,ant,bee,cat", True))
    header, *lines = table(np.array(P) * 0.5 + 0.25, "id,ant,bee,cat", True).splitlines()
    Path("p.csv").write_text("\n".join([header, *lines[::-1]]))
    assert counts_of(data("trace p.csv --truth y.csv --multilabel")) == COUNTS
    assert counts_of(data("trace p.csv --truth y.csv --multilabel --on id")) == COUNTS


def test_what_was_read_as_classes_keeps_its_kind():
    one_hot = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    assert tracer.trace(one_hot, one_hot).to_dict()["kind"] == "multiclass"
    assert tracer.trace([["a"], ["b"]], [["a"], ["a"]]).to_dict()["kind"] == "multiclass"
    for plain_function in (tracer.binary_metrics, tracer.classification_metrics):
        with pytest.raises(tracer.InputError, match="multilabel"):
            plain_function(Y, P)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (
            {"labels": [[1, 0, 1], [1, 0]], "predictions": Y[:2]},
            "3 values at index 0, but 2 at index 1",
        ),
        ({"predictions": [[1, 0, 0, 0]] * 4}, "3 columns, but the predictions have 4"),
        ({"predictions": P[:3]}, "lengths differ"),
        ({"predictions": named(P)}, "Name the columns"),
        ({"positive": 1}, "does not apply"),
        ({"interval": 0.9}, "does not apply"),
        ({"metrics": "mcc"}, "Sets have no mcc"),
        ({"labels": [["B-A", "I-A"], ["O"]], "predictions": [["B-A", "O"], ["O"]]}, "entities"),
    ],
)
def test_bad_sets_get_the_place_and_the_fix(given, words):
    with pytest.raises(tracer.InputError, match=words):
        tracer.trace(**{"labels": Y, "predictions": P} | given)


def test_the_other_options_follow(run, data):
    y, p = drawn(3)
    groups = np.arange(len(y)) % 2
    made = tracer.trace(y, p, multilabel=True, by=groups, classes=["1", "0"])
    for name, group in made.groups.items():
        rows = groups == int(name)
        expected = metrics.f1_score(y[rows][:, :2], p[rows][:, :2], average="samples")
        assert group["averages"]["samples"]["f1"].value == pytest.approx(expected)
    assert "Group by group" in made.to_text() and made.to_html()
    assert [s["index"] for s in data("trace --example film-genres --only FN")["steps"]] == [2, 4]
    lines = run("trace --example film-genres --only errors --format csv").out.splitlines()
    assert lines[:2] == ["index,label,prediction,tp,fp,fn", "1,action,action|comedy,1,1,0"]
    assert run("check --example film-genres --answer f1=0.639 --answer hamming=5/24").status == 0
    Path("one.md").write_text(
        "```tracer\ntrace --example film-genres\n```\nSo `tracer: samples f1`."
    )
    run("build one.md -o out --format markdown")
    assert "So 0.639." in Path("out/one.md").read_text("utf-8")


def test_the_page_is_accessible_at_130_labels(visit, accessible, tmp_path):
    y, p = np.random.default_rng(0).random((2, 300, 130)) < 0.03
    tracer.trace(y, p).save(tmp_path / "many.html")
    accessible(visit(tmp_path / "many.html", "#step=3"))
