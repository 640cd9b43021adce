"""A matrix is read as its headings and sums say, and any doubt about it is a question."""

import random
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

import tracer
from tracer.errors import InputError
from tracer.read.summaries.blocks import has_a_matrix
from tracer.read.summaries.lines import of_text

CLEAN = {"tp": 35, "fp": 5, "fn": 10, "tn": 50}
SUMMARY = (
    "=== Summary ===\n\nCorrectly Classified Instances     85     85   %\n"
    "Incorrectly Classified Instances   15     15   %\nKappa statistic   0.69\n\n"
)
PRINTOUTS = {
    "r": "    Disease\nTest  0  1\n   0 50 10\n   1  5 35",
    "r, fitted": "        fitted\nobserved  0  1\n       0 50  5\n       1 10 35",
    "r, one heading": "     truth\n       no yes\n  no   50  10\n  yes   5  35",
    "r, one known": "        Direction\nglm.pred no yes\n     no  50  10\n     yes  5  35",
    "r, the other known": "    y_test\nknn  0  1\n   0 50 10\n   1  5 35",
    "r, stripped": "truth\n       no yes\n  no   50  10\n  yes   5  35",
    "r, logical": "     pred\ny     FALSE TRUE\n  no     50    5\n  yes    10   35",
    "r, margins": "     obs\nfit    0  1 Sum\n  0   50 10  60\n  1    5 35  40\n  Sum 55 45 100",
    "r, tight": "    \n      no yes\n  no  50   5\n  yes 10  35",
    "forest": "Confusion matrix:\n    no yes class.error\nno  50   5  0.0909\nyes 10  35  0.2222",
    "caret": "Confusion Matrix and Statistics\n\n          Reference\nPrediction no yes\n"
    "       no  50  10\n       yes  5  35\n\n   Accuracy : 0.85\n     95% CI : (0.76, 0.91)\n",
    "pandas": "Gold standard   0   1\nrow_0\n0              50  10\n1               5  35",
    "pandas, margins": "actual   0   1  All\nmodel\n0       50  10   60\n1        5  35   40\n"
    "All     55  45  100",
    "weka": SUMMARY + "=== Confusion Matrix ===\n\n  a  b   <-- classified as\n"
    " 35 10 |  a = yes\n  5 50 |  b = no\n",
    "spss": "test * disease Crosstabulation\nCount\n\t\tdisease\t\tTotal\n\t\tno\tyes\t\n"
    "test\tno\t50\t10\t60\n\tyes\t5\t35\t40\nTotal\t\t55\t45\t100",
    "spss, codes": "\t\tdisease\t\tTotal\n\t\t0\t1\t\n"
    "test\t0\t50\t10\t60\n\t1\t5\t35\t40\nTotal\t\t55\t45\t100",
    "stata": "           |      disease\n      test |     0      1 |  Total\n"
    "-----------+--------------+-------\n         0 |    50     10 |     60\n"
    "         1 |     5     35 |     40\n-----------+--------------+-------\n"
    "     Total |    55     45 |    100",
    "stata, estat": "Logistic model for low\n\n              -------- True --------\n"
    "Classified |      D      ~D  |  Total\n-----------+-----------------+-------\n"
    "     +     |     35       5  |     40\n     -     |     10      50  |     60\n"
    "-----------+-----------------+-------\n   Total   |     45      55  |    100",
    "matlab": "                Target Class\nOutput Class    0    1\n           0   50   10\n"
    "           1    5   35",
    "book": ",Predict Yes,Predicted No\nActual Yes,35,10\nActual No,5,50",
    "book, spaced": "            Predict Yes  Predicted No\nActual Yes  35  10\nActual No   5  50",
    "book, columns only": ",Actual yes,Actual no\nyes,35,5\nno,10,50",
    "book, medical": ",Disease Present,Disease Absent\nPositive,35,5\nNegative,10,50",
    "book, other order": ",No disease,Disease\nTest positive,5,35\nTest negative,50,10",
    "book, signs": "         Disease +  Disease -  Total\nTest +   35  5  40\nTest -   10  50  60\n"
    "Total    45  55  100",
    "book, corner": "Predicted \\ Actual,yes,no\nyes,35,5\nno,10,50",
    "sheet": ",,Condition,\n,,yes,no\nScreening,yes,35,5\n,no,10,50",
    "a title says": "Confusion matrix (rows = predicted)\n,yes,no\nyes,35,5\nno,10,50",
    "a line says": "True labels in columns\n,yes,no\nyes,35,5\nno,10,50",
    "a title is no heading": "Heart disease\n,yes,no\nyes,35,10\nno,5,50",
    "totals first": ",Total,yes,no\nTotal,100,40,60\nyes,45,35,10\nno,55,5,50",
}


@pytest.mark.parametrize("tool", PRINTOUTS)
def test_headings_that_say_are_obeyed(tool, data):
    found = data("trace --matrix", PRINTOUTS[tool])
    assert found["counts"] == CLEAN
    assert not any(note["warning"] for note in found.get("notes", ()))


def test_a_frame_is_read_by_the_name_of_either_side():
    frame = pd.DataFrame([[50, 10], [5, 35]], [0, 1], [0, 1])
    assert tracer.trace(matrix=frame.rename_axis(columns="truth")).counts == (35, 5, 10, 50)
    with pytest.raises(InputError, match="row_0"):
        tracer.trace(matrix=frame.rename_axis(index="row_0", columns="col_0"))


@pytest.mark.parametrize(
    ("matrix", "words", "answer"),
    [
        ("       Rater B\nRater A  0  1\n      0 50 10\n      1  5 35", "Rater A", "predicted"),
        ("Predicted   0   1\n0          50   5\n1          10  35", "Predicted", "actual"),
        ("col_0   0   1\nrow_0\n0      50   5\n1      10  35", "row_0", "actual"),
        ("      Test B\nTest A  0  1\n     0 50 10\n     1  5 35", "Test B", "predicted"),
        ("Actual vs predicted,0,1\n0,50,5\n1,10,35", "Actual vs", "actual"),
        (",Sick,Healthy\nPositive,35,5\nNegative,10,50", "Sick", "predicted"),
        ("35,10;5,50", "positive", "1,0"),
        ("C =\n\n    50     5\n    10    35\n", "positive", "0,1"),
        (",no,yes,Total;no,50,5,55;yes,10,35,46", "10 + 35 is not 46", "totals"),
        ("actual,N,Y;no,50,5;yes,10,35", "Only the rows have 'no', 'yes'", "same-order"),
        (",no,yes,Gesamt;no,50,5,55;yes,10,35,45;Gesamt,60,40,100", "Gesamt", "totals"),
        ("   pred\ny   FALSE TRUE\n  0    50    5\n  1    10   35", "'FALSE'", "same-order"),
        (",no,yse;no,50,5;yes,10,35", "only the columns 'yse'", "same-order"),
    ],
)
def test_a_doubt_is_a_question_and_one_choice_is_right(matrix, words, answer, asked):
    question = asked("trace --matrix", matrix)
    [right] = [found for flags, found in question.readings.items() if flags.endswith(answer)]
    assert words in question.text and len(question.readings) == 2
    assert right["counts"] == CLEAN


@pytest.mark.parametrize(
    ("matrix", "words", "rows"),
    [
        ("0.9,0.1;0.2,0.8", "Give the counts", [None]),
        ("0.9,0.3;0.1,0.7", "Each column", [None]),
        ("90.0,10.0;20.0,80.0", "up to 100", [200]),
        ("33.3,33.3,33.3;10,80.5,9.5;0,0,0", "up to 100", [None]),
        ("40,10,50;5,45,50;45,56,100", "10 + 45 is not 56", [100, 401]),
        ("30,5,5,40;4,20,6,30;1,4,25,30;35,29,36,101", "is not 101", [100, 401]),
        (",a,b,Total;a,90,10,100;b,495,9.400,9.895", "9.400", [9995, None, None]),
        ("label,prediction\n1,0\n1,1", "rows of data", [3]),
    ],
)
def test_numbers_that_may_not_be_counts(matrix, words, rows, asked):
    names = ["--classes", "a,b"] if matrix.count(",") == 2 and ";" in matrix else []
    question = asked("trace --average macro --matrix", matrix, *names)
    assert words in question.text
    assert rows[0] in [found["rows"] for found in question.results()]
    assert rows[-1] in [found["rows"] for found in question.results()]


@pytest.mark.parametrize(
    ("matrix", "more", "rows"),
    [
        ("       Rater B\nRater A  0  1\n      0 50  5\n      1  5 35", "", 95),
        ("       Rater B\nRater A  0  1\n      0 50 10\n      1  5 35", "--verbatim", 100),
        ("9,2;2,9", "", 22),
        ("85,15;10,90", "--classes a,b", 200),
        (",ALL,AML;ALL,20,1;AML,2,11", "", 34),
        (",ALL,AML,CLL;ALL,20,1,0;AML,2,11,0;CLL,0,0,6", "", 40),
        ("True,False\n5,2\n3,4", "", 14),
        (",a,b,x;a,5,1,9;b,2,7,4", "", 28),
        ("40,10,50;5,45,50;45,55,100", "--classes a,b", 100),
        (",recall,support\nrecall,5,2\nsupport,3,4", "", 14),
        (PRINTOUTS["r"], "--matrix-rows actual", 100),
    ],
)
def test_no_question_and_no_warning_where_there_is_no_doubt(matrix, more, rows, data):
    found = data(f"trace {more} --matrix", matrix)
    assert found["rows"] == rows and not any(note["warning"] for note in found.get("notes", ()))


def test_ordinary_matrices_meet_no_question():
    dice = np.random.default_rng(3)
    for _ in range(200):
        size = dice.integers(2, 6)
        cells = dice.integers(0, dice.choice([3, 20, 500]), (size, size)) + np.eye(size, dtype=int)
        found = tracer.trace(matrix=cells, classes=[*"abcde"[:size]], average="micro")
        assert found.to_dict()["rows"] == cells.sum()


@pytest.mark.parametrize("text", [SUMMARY, "Sensitivity  91  80\nSpecificity  75  66\n"])
def test_lines_of_results_are_no_matrix(text, refused):
    assert "no rows of counts" in refused("trace --matrix", text)


def test_names_with_no_counts_are_refused(refused):
    assert "no counts" in refused("trace --matrix", ",,a,4\nx,y,,3,4\nall")


def test_a_matrix_has_a_limit():
    with pytest.raises(InputError, match="limit of 1,000"):
        tracer.trace(matrix=np.eye(1001, dtype=int))


def test_any_text_is_read_or_refused():
    dice, read = random.Random(1), 0
    scraps = [*'\n\n\t,;|&"[] %.', '"a\nb"', "1 2", "3,4", "Total", "9.405", "\0", "1e999", "-1"]
    for _ in range(600):
        text = dice.choice([*PRINTOUTS.values()])
        for _ in range(dice.randrange(1, 5)):
            at = dice.randrange(len(text) + 1)
            text = text[:at] + dice.choice(scraps) + text[at + dice.choice([0, 0, 1, 9]) :]
        with suppress(InputError):
            read += has_a_matrix(of_text(text))
            tracer.trace(matrix=text + "\n")
    assert read > 50


def test_a_rate_that_may_lack_its_percent_sign(asked, data):
    question = asked("trace --given", "sensitivity 95%, specificity 90%, prevalence 1")
    one_percent = 0.95 * 0.01 / (0.95 * 0.01 + 0.1 * 0.99)
    found = [each["metrics"]["precision"]["value"] for each in question.results()]
    assert "%" in question.text and found == pytest.approx([one_percent, 1])
    [found] = asked("trace --given", "sensitivity 95, specificity 90, prevalence 1").results()
    assert found["metrics"]["precision"]["value"] == pytest.approx(one_percent)
    found = data("trace --given", "sensitivity 1, specificity 90%, prevalence 0.5")
    assert found["metrics"]["precision"]["value"] == pytest.approx(1 / 1.1)
