"""Every line is a row, the header, or skipped with a note; and no guess is made in silence."""

import csv
import io
import itertools
import random
import warnings
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import tracer

BY_PLACE = "--label-column 1 --prediction-column 2"


def write(text, name="in.csv"):
    Path(name).write_text(text, "utf-8")
    return name


def pairs(found):
    return " ".join(f"{step['label']}>{step['prediction']}" for step in found["steps"])


def warned(found):
    return " ".join(note["text"] for note in found["notes"] if note["warning"])


# The file, its options, the rows that it holds, and words of its warning if it needs one.
FILES = {
    "a sparse first row": (
        "0,1,,\n1,1,x,y\n0,0,x,y\n",
        f"--no-header {BY_PLACE}",
        "0>1 1>1 0>0",
        "",
    ),
    "a row like a header": (
        "word,ok,guess\na,true,true\nlabel,false,true\nscore,true,false\nb,false,false\n",
        "--header --label-column 2 --prediction-column 3",
        "true>true false>true true>false false>false",
        "",
    ),
    "Total as data": (
        "t,label,pred\na,1,1\nb,1,0\nTotal,0,1\n",
        "",
        "1>1 1>0 0>1",
        "",
    ),
    "Total as sums": ("t,label,pred\na,1,1\nb,0,0\nTotal,1,1\n", "", "1>1 0>0", "line 4 (totals)"),
    "a title that starts like a mean": (
        "t,label,pred\na,5,5\nb,1,1\nAverage film,3,1\n",
        "",
        "5>5 1>1 3>1",
        "",
    ),
    "totals kept": ("t,label,pred\na,1,1\nTotal,7,7\n", "--verbatim", "1>1 7>7", ""),
    "a comment with a comma": (
        "label,pred\na,a\n# fold 2, seed 1\na,b\nb,b\n",
        "--assume comments",
        "a>a a>b b>b",
        "line 3",
    ),
    "a hashtag": ("t,label,pred\nhi,1,1\n# 1 fan,1,0\n", "", "1>1 1>0", ""),
    "two files joined": (
        "\ufefflabel,pred\na,a\n\ufeffLabel,Pred\nb,a\nb,b\n",
        "",
        "a>a b>a b>b",
        "",
    ),
    "a footer of means": (
        "label,pred\n1,1\n0,1\n1,0\n1,1\n0.75,0.75\n",
        "",
        "1>1 0>1 1>0 1>1",
        "0.75",
    ),
    "a Markdown rule": ("|label|pred|\n|:---|---:|\n|a|a|\n|b|a|\n", "", "a>a b>a", ""),
    "details above": (
        "a,b,c,d\n{'x': 1, 'y': 2}\n1,0,,4\n0,0,,5\n",
        f"--skip 2 {BY_PLACE}",
        "1>0 0>0",
        "",
    ),
    "1 and 1.0": ("label,pred\n1,1.0\n1.0,0\n0,0.00\n", "", "1>1 1>0 0>0", ""),
    "names as spelled": ("label,pred\n1,1.0\n1.0,1\n", "--verbatim", "1>1.0 1.0>1", ""),
    "wrapped numbers": ("label,pred\ntensor(1),[1.]\ntensor(0),[1.]\n", "", "1>1 0>1", ""),
    "wrapped bytes": ("label,pred\nb'cat',cat\nb'dog',dog\n", "", "cat>cat dog>dog", ""),
    "wrapped scores": ("label,score\n1,tensor(0.8)\n0,[0.3]\n", "", "1>1 0>0", ""),
    "padding left out": ("label,pred\n0,0\n-100,\n1,1\n", "--ignore-label -100", "0>0 1>1", ""),
    "codes mapped at once": (
        "label,pred\n0,1\n1,-1\n",
        "--map-predictions=-1=1,1=0",
        "0>0 1>1",
        "",
    ),
    "a map of nothing": ("label,pred\nM,1\nB,0\n", "--map-labels M=1,B=0,X=1", "1>1 0>0", "'X'"),
    "an id among the scores": (
        "label,pred_id,p_a,p_b\na,3,0.6,0.4\nb,4,0.1,0.9\n",
        "",
        "a>a b>b",
        "",
    ),
    "scores in any order": ("y,P (y=1),P (y=0)\n1,0.9,0.1\n0,0.2,0.8\n", "", "1>1 0>0", ""),
    "scores by suffix": (
        "label,dog_prob,cat_prob\ncat,0.1,0.9\ndog,0.7,0.3\n",
        "",
        "cat>cat dog>dog",
        "",
    ),
    "scores by number": ("label,p2,p1,p0\n0,0,0.1,0.9\n2,0.8,0.1,0.1\n", "", "0>0 2>2", ""),
    "words in headers": ("row,Actual_Churn,oof_prob\n1,1,0.8\n2,0,0.6\n", "", "1>1 0>1", ""),
    "a header that names its target": (
        "age,quit,Prediction (quit)\n30,1,0\n40,0,0\n",
        "",
        "1>0 0>0",
        "",
    ),
    "a usual header wins": (
        "label,true_age,score,old_pred\n1,30,0.2,1\n0,40,0.1,1\n",
        "",
        "1>0 0>0",
        "",
    ),
    "semicolons in quotes": (
        't,a,b\n"x; y\nz; w\nv; u",0,1\n',
        "--label-column a --prediction-column b",
        "0>1",
        "",
    ),
    "JSON with a list of classes": (
        '{"label": [1, 0], "pred": [1, 1], "classes": [{"id": 0}, {"id": 1}]}',
        "",
        "1>1 0>1",
        "",
    ),
    "a confidence of a half": (
        "label,pred,score\n1,0,0.5\n0,0,0.9\n",
        "--confidence",
        "1>0 0>0",
        "",
    ),
    "the other class's scores": (
        "label,score\n1,0.1\n1,0.2\n0,0.8\n0,0.9\n",
        "",
        "1>0 1>0 0>1 0>1",
        "mostly score higher",
    ),
}


@pytest.mark.parametrize(("text", "options", "rows", "note"), FILES.values(), ids=FILES)
def test_a_file_gives_its_rows_and_says_how_it_was_read(text, options, rows, note, data):
    found = data(f"trace {write(text)} {options}")
    assert pairs(found) == rows
    assert note in " ".join(each["text"] for each in found["notes"]) if note else not warned(found)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("label,pred\n" + "7" * 10_000 + "x,1\n", "", "limit of 1,000 characters"),
        ("label,pred" + ",x" * 20_000 + "\n1,1\n", "", "limit is 20,000"),
        ("t,label,pred\na,1,1\na Total,1,1\nb,1,0\nb Total,1,0\nTotal,2,1\n", "", "subtotals"),
        ('label,score\n1,"[0.1,0.9]"\n0,"[0.1,0.2,0.7]"\n', "", "line 3"),
        ('"label" "pred"\n"1" "a" "a"\n"2" "b" "a"\n', "", "row.names"),
        ("label,pred\n1,1\n", "--y-true label", "for a file --label-column"),
        ("label,pred\n1,1\n", "--on id", "goes with --truth"),
        ("label,pred\n1,1\n", "--map-labels 1", "-1=1,1=0"),
        ("label,pred\n1,1\n", "--ignore-label 1", "No row is left"),
    ],
    ids=itertools.count(),
)
def test_what_cannot_be_read_says_why(text, options, words, refused):
    assert words in refused(f"trace {write(text)} {options}")


def test_a_line_that_may_be_a_comment_or_a_row_is_a_question(asked):
    write("label,pred\na,a\n# fold 2, seed 1\na,b\nb,b\n")
    readings = asked("trace in.csv").readings
    assert readings["--assume comments"]["rows"] == 3 and "--assume rows" in readings


def test_one_note_accounts_for_every_skipped_line_in_every_interface(run, data):
    write("Results\n\nlabel,score\n1,.9\n\n# later\nlabel,score\n0,.2\n")
    note = "Skipped line 1 (above the table); lines 2, 5 (empty); line 6 (a comment); line 7 (the"
    assert note in run("trace in.csv").err and note in run("trace in.csv --format html").out
    assert any(each["text"].startswith(note) for each in data("sweep in.csv")["notes"])
    assert any(each.text.startswith(note) for each in tracer.sweep(file="in.csv").notes)
    quiz = run("quiz in.csv --topic thresholds --format html")
    assert all(note in text for text in (quiz.err, quiz.out))


NAMES = [
    "label",
    "prediction",
    "Total",
    "Mean",
    "1",
    "1.0",
    "01",
    "0.5",
    "NA",
    "# a",
    "a,b",
    'say "hi"',
    "[1]",
    "yes",
]


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.slow
def test_any_table_comes_back_whole_or_says_why_not(seed, tmp_path):
    dice = random.Random(seed)
    classes, extra = dice.sample(NAMES, dice.randint(2, 5)), dice.randint(0, 2)
    rows = [
        [*dice.choices(classes, k=2), *dice.choices(["", "", "Total", "x\ny", "a;b"], k=extra)]
        for _ in range(dice.randint(1, 9))
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=dice.choice(",;\t")).writerows(
        [["label", "prediction", "a", "b"][: 2 + extra], *rows]
    )
    path = tmp_path / "in.csv"
    path.write_bytes(text.getvalue().encode())
    with warnings.catch_warnings(action="ignore"):
        exact = tracer.trace(file=path, verbatim=True, average="macro").to_dict()
        assert [[s["label"], s["prediction"]] for s in exact["steps"]] == [row[:2] for row in rows]
        try:
            guessed = tracer.trace(file=path, average="macro").to_dict()
        except tracer.InputError:
            return
    same = (guessed["rows"], guessed["metrics"]) == (exact["rows"], exact["metrics"])
    assert (
        same or "Skipped" in str(guessed["notes"]) or {"1", "1.0"} <= {*exact["classes"]}
    )  # those are one class


@pytest.mark.parametrize(
    ("outputs", "truth", "options", "rows"),
    [
        ("0.8\n0.1\n0.7\n", "1\n0\n0\n", "", "1>1 0>0 0>1"),
        (",y_pred\n0,1\n1,0\n", ",label\n1,0\n0,1\n", "--on 1", "1>1 0>0"),
        ("cat\ndog\n", "dog\ndog\n", "", "dog>cat dog>dog"),
        ("id,pred\nc,0\na,1\n", "Labels;\n\nID;Label\na;1\nc;1\n", "--on id", "1>0 1>1"),
        ("id,left\n2,0.9\n1,0.2\n", "id,left\n1.0,0\n2.0,0\n", "--on id", "0>1 0>0"),
        ("id,label,pred\n1,9,1\n2,9,0\n", "id,a,b\n1,0,1\n2,1,0\n", "--label-column b", "1>1 0>0"),
        ("id,pred\na,1\nb,0\n", "id,label\na,1\nz,0\n", "--on id --drop-missing", "1>1"),
    ],
)
def test_labels_from_a_second_file(outputs, truth, options, rows, data):
    assert pairs(data(f"trace {write(outputs)} --truth {write(truth, 't.csv')} {options}")) == rows


@pytest.mark.parametrize(
    ("truth", "options", "words"),
    [
        ("id,label\na,1\nb,0\na,0\n", "--on id", "'a' is repeated in t.csv, at line 2 and line 4"),
        ("label\n1\n", "", "t.csv has 1 row but in.csv has 2"),
        ("id,label\na,1\nb,0\n", "--show text", "Neither"),
        ("id,label\na,1\nb,0\n", "-o t.csv", "input file"),
    ],
)
def test_two_files_that_do_not_match_are_refused(truth, options, words, refused):
    write("id,pred\na,1\nb,0\n")
    assert words in refused(f"trace in.csv --truth {write(truth, 't.csv')} {options}")


def test_a_files_name_is_not_a_class(refused):
    assert "--truth" in refused("trace --labels truth.txt --predictions guesses.txt")


@pytest.mark.parametrize("library", [pd, pl])
def test_a_frame_is_read_like_a_file(library):
    frame = library.DataFrame(
        {"id": ["a", "b"], "kind": ["x", "y"], "p_y": [0.3, 0.4], "p_x": [0.7, 0.6]}
    )
    [step] = tracer.trace(frame, label_column="kind", show="id", only="errors").to_dict()["steps"]
    assert (step["show"], step["label"], step["prediction"]) == ({"id": "b"}, "y", "x")
    scores = frame[["p_y", "p_x"]]
    assert tracer.trace(["x", "x"], scores=scores, average="micro").metrics["accuracy"].value == 1


def test_arrays_of_other_libraries():
    class Tensor:
        def __init__(self, values):
            self.values = values

        def __array__(self, dtype=None, copy=None):
            return np.array(self.values)

    assert tracer.trace(Tensor([1, 0, 1]), [Tensor(v) for v in (1, 1, 0)]).counts == (1, 1, 1, 0)
    with pytest.raises(tracer.InputError, match=r"scikit-learn.*'1', '10', '2'"):
        tracer.trace(["1", "2", "10"], scores=np.eye(3))
    with pytest.raises(tracer.InputError, match=r"image masks.*ravel"):
        tracer.trace(np.ones((2, 4, 4)), np.ones((2, 4, 4)))


def test_parquet_keeps_float32_and_leaves_other_columns_unread(data):
    when = pa.array([1, 2], pa.timestamp("ns"))
    pq.write_table(
        pa.table({"at": when, "label": [1, 0], "score": np.float32([0.7, 0.1])}), "in.parquet"
    )
    assert pairs(data("trace in.parquet --threshold 0.7")) == "1>1 0>0"
    assert data("trace in.parquet --show at")["steps"][0]["show"]["at"].endswith(".000000001")


def test_formulas_that_were_never_worked_out_are_named(refused):
    book = openpyxl.Workbook()
    for row in (["label", "pred"], [1, "=A2"], [0, "=A3"]):
        book.active.append(row)
    book.save("in.xlsx")
    assert "formulas in column 'pred'" in refused("trace in.xlsx")


def test_pandas_indexes_that_disagree_are_named():
    rows = pd.Series([1, 0])
    with pytest.raises(tracer.InputError, match="different orders"):
        tracer.trace(rows, rows, by=rows[::-1])


def test_a_frame_that_cannot_be_used_is_refused():
    frame = pl.DataFrame({"label": [1], "pred": [1]})
    with pytest.raises(tracer.InputError, match="collect"):
        tracer.trace(frame.lazy())
    with pytest.raises(tracer.InputError, match="path"):
        tracer.trace(frame, truth=frame)
