"""The playground: what it says that it read, and where a paste goes."""

import json
import re

import pytest

from tracer.playground.session import respond


@pytest.fixture
def ask(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda **request: json.loads(respond(json.dumps(request)))


def counts(ask, form):
    reply = ask(form=form, format="json")
    assert "error" not in reply, reply["error"]
    return [json.loads(reply["text"])["counts"][cell] for cell in ("tp", "fn", "fp", "tn")]


def pasted(ask, text, box, is_alone=True, **form):
    paste = {"text": text, "box": box, "is_alone": is_alone, "form": form}
    return ask(paste=paste).get("fields")


def rows(separator, *header, signs="10", order=1):
    """TP is 1, FN 2, FP 3 and TN 0."""
    yes, no = signs
    pairs = [(yes, yes), *[(yes, no)] * 2, *[(no, yes)] * 3]
    return "\n".join(separator.join(row[::order]) for row in [*filter(None, [header]), *pairs])


@pytest.mark.parametrize(
    ("form", "said"),
    [
        (
            {"labels": "1,1,1,0,0,0", "predictions": "1,0,0,1,1,1"},
            "6 rows. Actual: Labels. Predicted: Predictions. The positive class is '1'.",
        ),
        (
            {"kind": "table", "table": rows("\t", "Disease", "Test", signs="+-", order=-1)},
            "6 rows. Actual: column 'Disease'. Predicted: column 'Test'. "
            "The positive class is '+'.",
        ),
        (
            {"kind": "table", "table": rows(",")},
            "6 rows. Actual: column 1. Predicted: column 2. The positive class is '1'.",
        ),
        (
            {"kind": "matrix", "matrix": "1 2\n3 0", "classes": '["ill","well"]'},
            "A 2 by 2 matrix, with a total of 6. Its rows are actual, and its columns are "
            "predicted. The positive class is 'ill'.",
        ),
    ],
)
def test_it_says_what_was_read_and_each_press_swaps_it_and_back(form, said, ask):
    def press(form, line):
        return form | ask(form=form)["read"][line]["buttons"][0]["fields"]

    assert " ".join(line["text"] for line in ask(form=form)["read"]) == said
    assert counts(ask, form) == [1, 2, 3, 0]
    assert counts(ask, press(form, 0)) == [1, 3, 2, 0]
    assert counts(ask, press(form, 1)) == [0, 3, 2, 1]
    for line in (0, 1):
        assert counts(ask, press(press(form, line), line)) == [1, 2, 3, 0]


@pytest.mark.parametrize("box", ["labels", "predictions", "table", "matrix"])
@pytest.mark.parametrize(
    "text",
    [
        "y_true = [1,1,1,0,0,0]\ny_pred = [1,0,0,1,1,1]",
        "import numpy as np\r\ny_pred = np.array([1,0,0,\r\n  1,1,1])\r\ny_test = [1,1,1,0,0,0]",
        "y_true = [1,1,1,0,0,0]; y_pred = [1,0,0,1,1,1]",
        "Predicted: + - - + + +\nActual: + + + - - -",
        "1,1,1,0,0,0\n1,0,0,1,1,1\n",
        "[1 1 1 0 0 0]\n[1 0 0 1 1 1]",
        "Predicted\t1\t0\t0\t1\t1\t1\nActual\t1\t1\t1\t0\t0\t0",
        "y = [1,1,1,0,0,0]\ny_pred = [0.9,0.1,0.2,0.8,0.7,0.6]",
        rows(","),
        rows("\t"),
        rows(",", "actual", "predicted"),
        rows("\t", "Disease", "Test", order=-1),
        "array([[0, 3],\n       [2, 1]])",
        "cm = np.array([[0,3],[2,1]])",
        "[[0 3]\n [2 1]]",
        "1\t2\n3\t0\n",
        "1 2\n3 0",
        "\tPredicted yes\tPredicted no\nActual yes\t1\t2\nActual no\t3\t0",
        "          Reference\nPrediction yes no\n       yes   1  3\n       no    2  0",
    ],
)
def test_any_paste_goes_in_any_box(text, box, ask):
    form = pasted(ask, text, box) or {"kind": "table", box: text}
    assert "view" not in form and counts(ask, form) == [1, 2, 3, 0]


@pytest.mark.parametrize(
    ("text", "box", "more"),
    [
        ("1,0,1", "labels", {}),
        ("1\n0\n1", "labels", {}),
        ("y_pred = [1,0,1]", "labels", {}),
        ("1,0,1,\n0,1,1", "labels", {}),
        ("[1 0 1\n 0 1 1]", "labels", {}),
        ("array([1, 0,\n       0, 1])", "labels", {}),
        ("not spam\nnot spam\nspam", "labels", {}),
        ("0    1\n1    0\n2    2\nName: y, dtype: int64", "labels", {}),
        ("0    1\n1    2\nName: y, dtype: int64", "labels", {}),
        ("0,9\n0,8\n0,1", "scores", {}),
        ("[[0.9, 0.1], [0.2, 0.8]]", "scores", {}),
        ("[[1,0],[1,1]]", "labels", {"view": "multilabel"}),
        ("2,1\n0,2", "table", {"is_alone": False}),
        ("actual,predicted\n2,1\n0,2", "table", {}),
        ("9,405", "matrix", {}),
        ("", "labels", {}),
    ],
)
def test_a_paste_that_suits_its_box_stays(text, box, more, ask):
    assert pasted(ask, text, box, **more) is None


def test_the_grid_is_read_as_it_was_typed(ask):
    def grid(*cells):
        return {"kind": "matrix", "matrix": json.dumps([cells[:2], cells[2:]])}

    assert counts(ask, grid("9,405", "7.5", "1 200", "0,125")) == [9405, 7.5, 1200, 0.125]
    assert "Row 2, column 1 of the matrix has '1o'" in ask(form=grid("1", "2", "1o", ""))["error"]
    assert ask(form=grid("9,", "", "", ""))["unfinished"]


def test_plus_and_minus_are_classes_with_no_question_and_no_note(ask):
    form = {"labels": "+,-,+,-", "scores": "0.9,0.8,0.3,0.1"}
    assert counts(ask, form) == [1, 1, 1, 1]
    assert "missing value" not in ask(form=form, format="markdown")["text"]


@pytest.mark.parametrize("name", ["1", "<b>$x*"])
def test_a_class_is_checked_by_its_name_and_its_recall_is_recognised(name, ask):
    form = {"kind": "matrix", "matrix": "5 1 0\n2 7 1\n0 3 4", "classes": json.dumps([0, name, 2])}
    verdict = ask(form=form | {"asked": "precision-1", "answer": "7/10"})["verdict"]
    text = re.sub("<.*?>", "", verdict).replace("&lt;", "<").replace("&gt;", ">")
    assert f"Not right: precision of class {name} = " in text
    assert "recall" in text and "class 2" not in text


def test_it_names_the_column_that_the_view_rests_on(ask):
    form = {"kind": "table", "table": "label,prediction,score\n1,1,0.9\n0,1,0.6\n1,0,0.2"}
    assert ask(form=form)["read"][0]["text"].endswith("Predicted: column 'prediction'.")
    for more in ({"view": "sweep"}, {"threshold": "0.7"}):
        text = "3 rows. Actual: column 'label'. Scores: column 'score'."
        assert ask(form=form | more)["read"][0] == {"text": text, "buttons": []}


@pytest.mark.parametrize("view", ["sweep", "calibration", "stream", "compare"])
def test_every_view_says_its_positive_class(view, ask):
    table = "label,score,new\n1,0.9,0.8\n0,0.6,0.1\n1,0.2,0.7"
    form = {"kind": "table", "table": table, "view": view, "model": "score,new"}
    assert ask(form=form)["read"][1]["text"] == "The positive class is '1'."
