"""A matrix is found whatever stands round it, and other summaries are known for what they are."""

import csv
import io
import random
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.metrics import classification_report

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")
NAMES = [
    ["no", "yes"],
    ["0", "1", "2"],
    ["not spam", "spam"],
    ["Stage [I]", "Stage [II]", "Stage [III]"],
    [*"abcd"],
    ["Class 1", "Class 2", "Class 3"],
]
ABOVE = [
    "",
    "Confusion matrix:\n",
    "Results for fold 3\n\n",
    "Epoch 10/10\nloss: 0.31 - acc: 0.88\n\n",
    "# run of 2024-01-05\n",
]
BELOW = [
    "",
    "\nAccuracy: 0.8\n",
    "\n\n   Accuracy : 0.8\n     95% CI : (0.64, 0.91)\n",
    "\n\nSensitivity  0.91  0.80\nSpecificity  0.75  0.66\n",
    "\n\n{report}",
]


def delimited(rows, mark):
    text = io.StringIO()
    csv.writer(text, delimiter=mark, lineterminator="\n").writerows(rows)
    return text.getvalue().rstrip("\n")


def forms(counts, names):
    """Each printed form, and whether it names the classes."""
    frame, total = pd.DataFrame(counts, names, names), counts.sum(axis=1)
    errors = total - counts.diagonal()
    named = [["", *names], *([name, *row] for name, row in zip(names, counts))]
    yield from (
        (text, False)
        for text in (
            str(counts),
            repr(counts),
            str(counts.tolist()),
            delimited(counts, " "),
            delimited(counts, ","),
        )
    )
    yield from ((delimited(named, mark), True) for mark in ",;\t")
    yield frame.to_string(), True
    yield frame.rename_axis(index="Actual", columns="Predicted").to_string(), True
    yield frame.T.rename_axis(index="Predicted", columns="Actual").to_string(), True
    yield (
        "\n".join(
            "| " + " | ".join(map(str, row)) + " |" + "\n|---|---|" * (not at)
            for at, row in enumerate(named)
        ),
        True,
    )
    yield (
        "\n".join(" & ".join(map(str, row)) + r" \\" for row in [["actual", *names], *named[1:]]),
        True,
    )
    for name, extra in {
        "class.error": errors / total,
        "n": total,
        "Total": total,
        "wrong": errors,
        "recall": [f"{n}%" for n in total],
    }.items():
        yield frame.assign(**{name: extra}).to_csv(lineterminator="\n").rstrip(), True
        yield frame.assign(**{name: extra}).to_string(), True
    yield (
        pd.concat([frame, pd.DataFrame([total / 97], ["precision"], names)])
        .to_csv(lineterminator="\n")
        .rstrip(),
        True,
    )


@pytest.mark.parametrize("names", NAMES)
def test_one_matrix_in_many_surroundings(names, tmp_path):
    dice = random.Random(len(names[0]))
    counts = np.array([[dice.randrange(3, 400) for _ in names] for _ in names])
    expected = {(a, b): n for a, row in zip(names, counts) for b, n in zip(names, row)}
    report = classification_report(names * 2, names + names[::-1])
    for text, named in forms(counts, names):
        for _ in range(3):
            whole = dice.choice(ABOVE) + text + dice.choice(BELOW).format(report=report)
            (tmp_path / "m.txt").write_text(whole)
            given = dice.choice([whole, tmp_path / "m.txt"])
            found = tracer.trace(matrix=given, classes=None if named else names, average="macro")
            cells = found.to_dict()["confusions"]
            assert {(c["label"], c["prediction"]): c["count"] for c in cells} == expected, whole


def test_the_lines_are_named_and_two_blocks_are_refused(run, refused):
    Path("one.txt").write_text("Test set\n\n[[5 2]\n [3 4]]\nDone\n")
    assert "lines 3 to 4" in run("trace --matrix one.txt --classes 0,1").err
    Path("two.txt").write_text("Train\n[[5 2]\n [3 4]]\nTest\n,a,b\na,1,2\nb,3,4\n")
    assert "lines 2 to 3 and lines 6 to 7" in refused("trace --matrix two.txt")
    assert "2 matrices" in refused("trace --classes a,b --matrix", "5 2\n3 4\n\n6 1\n2 9")


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\na,1,2,3\nb,4,x,6\nc,7,8,9",
        "1,2\n3,4\n5,6,7",
        ",a,b,c\na,1,2,3\nb,4,5,6\noops\nc,7,8,9",
    ],
)
def test_a_faulty_row_is_never_passed_over(text, refused):
    assert "row" in refused("trace --matrix", text)


def test_what_weka_r_and_a_spreadsheet_write(data):
    weka = (
        "=== Confusion Matrix ===\n\n  a  b   <-- classified as\n  5  2 |  a = yes\n  3  4 |  b = "
        "no\n"
    )
    r = "     [,1] [,2]\n[1,]    5    2\n[2,]    3    4\n"
    book = openpyxl.Workbook()
    for row in (
        ["Week 3"],
        [],
        [None, None, "yes", "no"],
        [None, "yes", 5, 2, None, "Recall", 0.71],
        [None, "no", 3, 4],
        [],
        [None, "Accuracy", 0.64],
    ):
        book.active.append(row)
    book.save("m.xlsx")
    np.save("m.npy", [[5, 2], [3, 4]])
    for given in (
        [weka],
        [r, "--classes", "1,0"],
        ["m.xlsx"],
        ["m.npy", "--classes", "1,0"],
        ["cm = [5 2; 3 4]", "--classes", "1,0"],
    ):
        assert data("trace --matrix", *given)["counts"] == {"tp": 5, "fp": 3, "fn": 2, "tn": 4}


def test_a_class_on_one_side_is_noted(run):
    assert "Only the columns have 'x'" in run("trace --matrix ,a,b,x;a,5,1,9;b,2,7,4").err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (classification_report([*"abcd"], [*"abcd"]), "classification report"),
        (
            pd.DataFrame(
                classification_report([0, 1], [1, 1], output_dict=True, zero_division=0)
            ).to_csv(),
            "classification report",
        ),
        ("TP,FP,FN,TN\n5,3,2,4\n", "--counts tp=5,fp=3,fn=2,tn=4"),
        ("True positives: 5\nFalse positives: 3\nFalse negatives: 2\n", "--counts tp=5,fp=3,fn=2"),
        ("[[5 2]\n [3 4]]\n", "--matrix in.txt"),
        (
            "Statistics\n\n          Reference\nPrediction no yes\n  no  20   5\n  yes  3  12\n\n "
            "Kappa : 0.58\n",
            "--matrix in.txt",
        ),
        ("PassengerId,Survived\n892,0\n893,1\n", "--truth"),
        ("id,target\n892,0\n893,1\n", "--truth"),
        ("actual,predicted\n" + "".join(f"{n}.5,{n}.25\n" for n in range(20, 40)), "regression"),
        ("actual,predicted\n" + "".join(f"{n}00,{n}00.25\n" for n in range(20, 40)), "regression"),
    ],
)
def test_a_file_that_is_not_rows_is_named_for_what_it_is(text, words, run, refused):
    Path("in.txt").write_text(text)
    ran = run("trace in.txt")
    assert ran.status == 2 and words in ran.err
    if "report" in words:
        assert words in refused("trace --matrix in.txt")


def test_what_still_runs_says_what_it_looks_like(run):
    assert (
        "regression"
        in run("trace --labels 300,250,380,290,330 --predictions 310,240,350,300,340").err
    )
    assert "--entities" in run("trace --labels B-PER,I-PER,O --predictions B-PER,O,O").err
    codes = np.arange(2000) % 1000
    assert not tracer.trace(codes, codes * 7 % 1000).notes


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sweep --example screening --interval 0.95", "scipy.stats.bootstrap"),
        ("trace --example spam --metrics rmse", "sklearn.metrics"),
        ("trace --example pets --metrics quadratic_weighted_kappa", "cohen_kappa_score"),
        ("trace --example spam --fairness", "Fairlearn"),
        ("compare --example real-gain --t-test", "ttest_rel"),
        ("sweep --ranking 3,2,0,1", "ndcg_score"),
        ("check --example spam --answer ndcg=0.5", "ndcg_score"),
        ("regression", "sklearn.metrics"),
        ("trace --example spam --min-recall 0.5", "belongs to sweep"),
    ],
)
def test_what_is_not_offered_gets_its_line_and_no_other_option(line, words, refused):
    assert words in refused(line) and "Did you mean" not in refused(line)


@pytest.mark.parametrize("text", ["b,a,actual\n2,5,a\n4,3,b", '"Actual\nclass",a,b\na,5,2\nb,3,4'])
def test_the_names_may_stand_anywhere_and_a_cell_may_hold_two_lines(text):
    assert tracer.trace(matrix=text, positive="a").counts == (5, 3, 2, 4)
