"""A prediction that is no class is named, and can be left out or counted as wrong."""

import re
from pathlib import Path

import numpy as np
import pytest
from shown import Page
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")
ANSWERS = "label,prediction\nyes,yes\nno,INVALID\nno,INVALID\nno,no\nyes,no\nyes,INVALID\n"


def warned(found):
    return " ".join(note["text"] for note in found["notes"] if note["warning"])


def noted(found):
    return " ".join(note["text"] for note in found["notes"])


def test_it_is_named_in_every_output_with_both_ways_out(run, data):
    Path("in.csv").write_text(ANSWERS)
    line = "trace in.csv --positive yes --assume predictions"
    text = noted(data(line))
    assert "'INVALID' (3 rows)" in text and "1 as FN and 2 as TN" in text
    assert "--ignore-prediction INVALID" in text and "--wrong-prediction INVALID" in text
    for format in ("text", "markdown", "html", "csv"):
        assert "never a label" in run(f"{line} --brief --format", format).err
    assert "never a label" in run(f"{line} --format html").out


def test_with_one_positive_class_a_wrong_prediction_is_an_fp_or_an_fn(run, data):
    Path("in.csv").write_text(ANSWERS)
    found = data("trace in.csv --wrong-prediction INVALID")
    assert found["counts"] == {"tp": 1, "fp": 2, "fn": 2, "tn": 1} and not warned(found)
    assert data("trace in.csv --ignore-prediction INVALID")["counts"] == {
        "tp": 1,
        "fp": 0,
        "fn": 1,
        "tn": 1,
    }
    page = Page(run("trace in.csv --wrong-prediction INVALID --format html").out)
    [step] = page.titled("Index 1 is a false positive")
    assert "INVALID. That prediction always counts as wrong" in step.lead


@pytest.mark.parametrize("gap", ["", None, "?"])
def test_with_many_classes_it_is_an_fn_and_no_class(gap):
    random = np.random.default_rng(0)
    y, said = (random.choice([*names], 40) for names in ("abc", "abc?"))
    given = [gap if each == "?" else each for each in said]
    how = {"wrong_prediction": "?"} if gap else {"keep_missing": True}
    found = tracer.trace(y, given, by=np.arange(40) % 2, **how)
    assert [*found.per_class] == [*"abc"]
    assert float(found.metrics["accuracy"]) == metrics.accuracy_score(y, said)
    assert not found.metrics["balanced_accuracy"].guarded
    for average in ("micro", "macro", "weighted"):
        expected = metrics.precision_recall_fscore_support(
            y, said, labels=[*"abc"], average=average
        )
        values = [float(found.averages[average][key]) for key in ("precision", "recall", "f1")]
        assert values == pytest.approx(expected[:3])
    even = metrics.f1_score(y[::2], said[::2], labels=[*"abc"], average="macro")
    assert float(found.groups["0"]["averages"]["macro"]["f1"]) == pytest.approx(even)
    assert not re.search(r"FP for (\?|\(empty)", found.to_text())


def test_the_note_gives_the_macro_average_with_and_without():
    [note] = tracer.trace("sport,sport,tech,tech", "sport,golf,tech,phones").notes
    assert not note.warning and "0.333, but over the actual classes it is 0.667" in note.text
    assert "classes='sport,tech'" in note.text


def test_each_model_of_a_comparison_is_held_to_it():
    rows = [1, 0, 0], [1, "n/k", 0], [1, 0, 0]
    assert tracer.compare(*rows, wrong_prediction="n/k").to_dict()["right"]["second"] == 1
    assert tracer.compare(*rows, ignore_prediction="n/k").to_dict()["rows"] == 2
    with pytest.raises(tracer.InputError, match="For 'first'"):
        tracer.compare(*rows, positive=1)


def test_a_class_cannot_always_be_wrong(refused):
    assert "is the label of" in refused("trace --labels a,b --predictions a,a --wrong-prediction a")


@pytest.mark.parametrize("summary", ["0.7 0.8 0.6", "1 1 1", "0.9 0.1 0.2"])
def test_a_summary_among_the_scores_is_no_class(summary, data):
    rows = zip(("oak,0.7,0.3", "elm,0.2,0.8", "elm,0.4,0.6"), summary.split())
    Path("in.csv").write_text("label,prob_oak,prob_elm,prob_top\n" + "\n".join(map(",".join, rows)))
    found = data("trace in.csv")
    assert found["metrics"]["accuracy"]["value"] == 1 and "prob_top" in noted(found)


def test_renaming_the_labels_renames_their_score_columns(data):
    Path("in.csv").write_text("label,proba_a,proba_b\na,0.9,0.1\nb,0.2,0.8\nb,0.3,0.7\n")
    Path("one.csv").write_text("label,p1,p0\n2,0.9,0.1\n1,0.2,0.8\n")
    for line in (
        "in.csv --map-labels a=1,b=0",
        "in.csv --map-labels a=b,b=a --positive a",
        "one.csv --map-labels 1=0,2=1 --score-column p1",
    ):
        assert data(f"sweep {line}")["metrics"]["roc_auc"]["value"] == 1, line


def test_advice_for_a_missing_value_fits_the_case(refused):
    few, most = (
        refused("trace --labels a,b,a,b --predictions", said) for said in ("a,,b,b", "a,,,,")
    )
    assert "--drop-missing" in few and "--keep-missing" in few and "right columns" in most


def test_a_prediction_that_is_no_class_is_no_classs_false_positive(data):
    line = "trace --labels a,b,c,a --predictions a,x,b,a --wrong-prediction x --only"
    found = {cell: [s["index"] for s in data(f"{line} {cell}")["steps"]] for cell in ("FP", "FN")}
    assert found == {"FP": [2], "FN": [1, 2]}


def test_no_mask_is_shown_that_does_not_select_its_row(run):
    line = "trace --labels yes,no,no --predictions yes,x,yes --wrong-prediction x --sections rows"
    assert ["mask" in run(f"{line} --steps {at}").out for at in (1, 2)] == [False, True]
