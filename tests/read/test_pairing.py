"""Rows, files and fields are paired rightly, and no column of weights is passed over."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def files(predictions, labels):
    Path("p.csv").write_text(
        "prediction\n" + predictions.replace(" ", "\n").replace("_", "") + "\n"
    )
    Path("t.csv").write_text("label\n" + labels.replace(" ", "\n").replace("_", "") + "\n")
    return "trace p.csv --truth t.csv"


@pytest.mark.parametrize(
    ("said", "labels"),
    [
        ("1 0 0", "1 1 0"),
        ("1 _ 0 0", "1 _ 1 0"),
        ("1 _ 0 0", "1 1 0"),
        ("1 0 0 _ _", "1 1 0 _"),
        ("_ 1 _ 0 _ 0", "1 1 0"),
    ],
)
def test_an_empty_line_that_holds_no_place_is_skipped(said, labels, data):
    assert [*data(files(said, labels))["counts"].values()] == [1, 0, 1, 1]


def test_an_empty_line_that_holds_a_place_is_a_missing_value(data, refused):
    assert "line 3" in refused(files("1 _ 0 1", "1 0 _ 0"))
    assert [*data(files("1 _ 0 1", "1 0 _ 0"), "--drop-missing")["counts"].values()] == [1, 1, 0, 0]
    assert [*data(files("1 0 _", "1 0 1"), "--keep-missing")["counts"].values()] == [1, 0, 1, 1]
    assert "line 3 of" in refused(files("1 _ 0 _ _ 1", "1 _ 0 0"))


def test_npy_files(data, refused):
    np.save("y.npy", [0, 1, 2, 1])
    np.save("hot.npy", np.eye(3)[[0, 1, 2, 1]])
    np.save("said.npy", [[0], [1], [2], [2]])
    np.save("scores.npy", np.eye(3, dtype="f4")[[0, 1, 2, 2]] * 0.7 + 0.1)
    for line in (
        "said.npy --truth y.npy",
        "scores.npy --truth y.npy",
        "scores.npy --truth hot.npy",
    ):
        assert data(f"trace {line}")["metrics"]["accuracy"]["fraction"] == "3/4"
    np.save("both.npy", np.array([("a", "a"), ("b", "a")], [("label", "U1"), ("prediction", "U1")]))
    assert data("trace both.npy")["metrics"]["accuracy"]["fraction"] == "1/2"
    np.save("pickled.npy", np.array([{"a": 1}]), allow_pickle=True)
    assert "never loaded" in refused("trace pickled.npy --truth y.npy")
    Path("cut.npy").write_bytes(Path("y.npy").read_bytes()[:-9])
    assert "not readable" in refused("trace cut.npy --truth y.npy") and "--truth" in refused(
        "trace y.npy"
    )


def test_a_field_inside_a_field(data, refused):
    rows = [
        {"out": {"topic": "a", "by": {"site": n}}, "gold": {"topic": each}}
        for n, each in enumerate("ab")
    ]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    pd.DataFrame(rows).to_parquet("in.parquet")
    pd.DataFrame(rows).map(json.dumps).to_csv("in.csv", index=False)
    chosen = "--label-column gold.topic --prediction-column out.topic --by out.by.site"
    for name in ("in.jsonl", "in.parquet", "in.csv"):
        found = data(f"trace {name} {chosen}")
        assert found["metrics"]["accuracy"]["fraction"] == "1/2" and [*found["groups"]] == [
            "0",
            "1",
        ]
    assert "COLUMN.topic" in refused("trace in.jsonl --prediction-column out")
    Path("dot.jsonl").write_text(json.dumps(rows[1] | {"gold.topic": "a"}))
    assert data(f"trace dot.jsonl {chosen}")["metrics"]["accuracy"]["value"] == 1


@pytest.mark.parametrize("name", ["n", "count", "wt", "case_wts", "Weight", "fnlwgt", "n_rows"])
@pytest.mark.parametrize(
    "line",
    [
        "trace in.csv --by site",
        "compare in.csv --model prediction --model new",
        "trace in.csv --truth in.csv",
    ],
)
def test_counts_and_weights_are_never_passed_over(name, line, run):
    Path("in.csv").write_text(
        f"site,label,prediction,new,{name}\nA,1,1,1,10\nA,1,0,1,5\nB,1,1,0,3\n"
    )
    assert f"--weight-column {name}" in run(line).err


def test_dates_name_their_groups_and_a_frame_names_its_models():
    days = pd.Series(pd.to_datetime(["2024-01-05", "2024-01-06"]))
    assert [*tracer.trace([1, 0], [1, 1], by=days).groups] == ["2024-01-05", "2024-01-06"]
    frame = pd.DataFrame({"label": [1, 0], "old": [1, 1], "new": [1, 0], "day": days})
    assert "2024-01-05" in tracer.trace(frame, prediction_column="old", by="day").groups
    with pytest.raises(tracer.InputError, match=r"model=\['old', 'new'\]"):
        tracer.compare(frame, "old", "new")
