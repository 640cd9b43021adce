"""A confusion matrix, as it is typed, pasted or saved."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")
SPAM = "--matrix 8,10,1;5,60,50;3,30,200"


CROSSTAB = pd.crosstab(
    pd.Series([*"aaaaaaaabbbbbb"], name="Predicted"),
    pd.Series([*"aaaaabbbaabbbb"], name="Actual"),
    margins=True,
)


@pytest.mark.parametrize(
    ("matrix", "options"),
    [
        ("5,2;3,4", {"classes": "a,b"}),
        ("5 2; 3 4", {"classes": "a,b"}),
        ("[[5 2]\n [3 4]]", {"classes": "a,b"}),
        ("array([[5, 2],\n       [3, 4]], dtype=int64)", {"classes": "a,b"}),
        ("5\t2\t7\n3\t4\t7\n8\t6\t14", {"classes": "a,b"}),
        ("5,3;2,4", {"classes": "a,b", "matrix_rows": "predicted"}),
        ("a,b;5,2;3,4", {}),
        ("a,5,2;b,3,4", {}),
        (",b,a\na,2,5\nb,4,3", {}),
        (
            "| | Predicted A | Predicted B |\n|---|---|---|\n| Actual a | 5 | 2 |\n| Actual b | "
            "3 | 4 |",
            {},
        ),
        ("          Reference\nPrediction a b\n         a 5 3\n         b 2 4", {}),
        (",ill,well\ntest +,5,3\ntest -,2,4", {"classes": "a,b", "matrix_rows": "predicted"}),
        (np.array([[5, 2], [3, 4]]), {"classes": ["a", "b"]}),
        (CROSSTAB, {}),
        (str(CROSSTAB), {}),
    ],
)
def test_a_matrix_in_any_form(matrix, options):
    assert tracer.trace(matrix=matrix, positive="a", **options).counts == (5, 3, 2, 4)


@pytest.mark.parametrize(
    "text",
    [
        ",0,1\n0,4,3\n1,2,5\n",
        "0,1\n4,3\n2,5\n",
        "Model A\n\nactual;yes;no;Total\nyes;5;2;7\nno;3;4;7\nTotal;8;6;14\n",
        "Predicted,1,0\n1,5,3\n0,2,4\n",
    ],
)
def test_a_matrix_in_a_file(text, data):
    Path("m.csv").write_text(text)
    assert data("trace --matrix m.csv")["counts"] == {"tp": 5, "fp": 3, "fn": 2, "tn": 4}


def test_a_table_of_counts_is_the_matrix_that_it_is(run, data):
    Path("t.csv").write_text("Prediction,Reference,Freq\nNo,No,40\nYes,No,3\nNo,Yes,2\nYes,Yes,5\n")
    assert (data("trace t.csv")["rows"], data("trace t.csv --verbatim")["rows"]) == (50, 4)
    assert data("trace t.csv")["counts"] == {"tp": 5, "fp": 3, "fn": 2, "tn": 40}
    assert "Note: Each pair" in run("trace t.csv").err


def test_a_matrix_says_which_way_round_and_is_exact_when_huge(run, data):
    assert (
        "actual classes in rows and the predicted classes in columns. If it were read"
        in run(f"trace {SPAM}").prose
    )
    big = 10**15
    found = data(f"trace --matrix {big + 1},{big};3,{big - 7} --classes 1,0")
    assert (found["rows"], found["metrics"]["recall"]["fraction"]) == (
        3 * big - 3,
        f"{big + 1}/{2 * big + 1}",
    )


def test_a_slip_in_a_named_matrix_is_pointed_at(asked, refused):
    assert "row 1 and column 1" in refused("trace --matrix ',a,b,c;a,n/a,1,2;b,3,4,5;c,6,7,8'")
    question = asked("trace --matrix ',a,b,c;A1,9,1,2;b,3,4,5;c,6,7,8'")
    assert "Only the rows have 'A1', and only the columns 'a'" in question.text


def test_named_classes_beat_a_guess_at_totals(data, asked):
    assert data("trace --matrix 1,1,2;1,1,2;2,2,4 --classes a,b,c")["rows"] == 16
    question = asked("trace --matrix 40,10,50;5,45,50;45,56,100 --classes yes,no")
    assert [found["rows"] for found in question.results()] == [100]


def test_the_json_of_a_matrix_keeps_its_order_of_classes(data):
    found = data("trace --matrix 5,1,0;2,7,1;0,3,4 --classes low,medium,high")
    assert found["classes"] == [*found["per_class"]] == ["low", "medium", "high"]
