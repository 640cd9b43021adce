"""Two confusion matrices, and a score for each class."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import tracer

EXAM = "compare --counts tp=7,fn=3,fp=2,tn=8 --counts tp=9,fn=5,fp=1,tn=5"
KINDS = ["ash", "elm", "oak"]


def test_two_sets_of_counts_give_each_model_s_metrics_and_no_test(run):
    data = tracer.compare(
        counts=[{"tp": 7, "fn": 3, "fp": 2, "tn": 8}, "tp=9,fn=5,fp=1,tn=5"]
    ).to_dict()
    values = [[m["metrics"][k]["value"] for k in ("precision", "recall")] for m in data["models"]]
    assert values == [[7 / 9, 7 / 10], [9 / 10, 9 / 14]] and data["rows"] == 20
    assert data["right"] is data["mcnemar"] is data["swap_test"] is None
    said = run(EXAM).prose
    assert "F1 rises from 0.737 to 0.750" in said and "No test of statistical" in said
    assert "tested on different rows" in said
    assert "different rows" not in run(EXAM.replace("fn=5,fp=1,tn=5", "fn=1,fp=1,tn=9")).prose


def test_rows_is_null_where_the_matrices_disagree_or_lack_a_cell():
    for other in ("tp=9,fn=5,fp=1,tn=50", "tp=9,fn=5,fp=1"):
        made = tracer.compare(counts=["tp=7,fn=3,fp=2,tn=8", other], metrics="accuracy")
        assert made.to_dict()["rows"] is None
    assert "accuracy is unknown" in " ".join(str(made).split())


@pytest.mark.parametrize("dress", [list, np.array, lambda both: [each.tolist() for each in both]])
def test_two_matrices_agree_with_scikit_learn(dress):
    labels, *said = np.random.default_rng(1).integers(0, 3, (3, 60))
    made = tracer.compare(matrix=dress([metrics.confusion_matrix(labels, each) for each in said]))
    for model, each in zip(made.models, said):
        expected = metrics.f1_score(labels, each, average="macro")
        assert model["averages"]["macro"]["f1"].value == pytest.approx(expected)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--counts tp=1,fn=2,fp=3,tn=4", "needs two confusion matrices"),
        ("--matrix 1,2;3,4", "needs two confusion matrices"),
        ("--counts tp=1,fn=2,fp=3 --counts tp=x,fn=2,fp=3", "For the second model"),
        ("--matrix 1,2;3,4 --matrix 4,3;2,2", "Which class is positive?"),
        ("--matrix 1,2;2,1 --matrix 1,2,3;4,5,6;7,8,9", "the same classes"),
    ],
)
def test_matrices_that_cannot_be_compared_are_refused(refused, line, words):
    assert words in refused(f"compare {line}")


def test_a_lesson_reads_both_matrices_from_its_own_folder(run, refused):
    Path("week").mkdir()
    for name in ("week/old.csv", "week/new.csv", "far.csv"):
        Path(name).write_text("5,1,0\n1,4,1\n0,2,6\n")
    block = "```tracer\ncompare --matrix old.csv --matrix {}\n```\n\n`tracer: second accuracy`\n"
    Path("week/one.md").write_text(block.format("new.csv"))
    run("build week -o out")
    assert "0.750" in Path("out/one.html").read_text()
    Path("week/one.md").write_text(block.format("../far.csv"))
    assert "outside the lesson's folder" in refused("build week -o out")


@pytest.fixture
def scored():
    draw = np.random.default_rng(2)
    return draw.choice(KINDS, 40), draw.dirichlet([1, 1, 1], 40), draw.dirichlet([1, 1, 1], 40)


def as_files(labels, *both):
    for name, scores in zip(("old.csv", "new.csv"), both):
        frame = pd.DataFrame(scores, columns=[f"p_{each}" for each in KINDS])
        frame.assign(label=labels).to_csv(name, index=False)
    return {"file": ("old.csv", "new.csv")}


def as_arrays(labels, old, new):
    return {"labels": labels, "first": old, "second": new}


def as_frames(labels, old, new):
    old, new = (pd.DataFrame(each, columns=KINDS) for each in (old, new))
    return as_arrays(labels, old, new[KINDS[::-1]])


@pytest.mark.parametrize("form", [as_files, as_arrays, as_frames])
def test_a_score_for_each_class_predicts_the_highest_or_meets_a_threshold(run, scored, form):
    labels, *both = scored
    given = form(*scored)
    every, one = tracer.compare(**given), tracer.compare(**given, positive="elm")
    cut = tracer.compare(**given, positive="elm", threshold=0.3)
    for at, scores in enumerate(both):
        said, is_elm = np.array(KINDS)[scores.argmax(axis=1)], labels == "elm"
        found = [
            every.models[at]["averages"]["macro"]["f1"],
            one.models[at]["metrics"]["f1"],
            one.models[at]["metrics"]["roc_auc"],
            cut.models[at]["metrics"]["f1"],
        ]
        assert [each.value for each in found] == pytest.approx(
            [
                metrics.f1_score(labels, said, average="macro"),
                metrics.f1_score(is_elm, said == "elm"),
                metrics.roc_auc_score(is_elm, scores[:, 1]),
                metrics.f1_score(is_elm, scores[:, 1] >= 0.3),
            ]
        )
    assert all("Who was right" in each.to_html() for each in (every, one, cut))


def test_one_model_may_give_classes_and_the_other_a_score_for_each(scored):
    labels, old, _ = scored
    made = tracer.compare(labels, np.array(KINDS)[old.argmax(axis=1)], old).to_dict()
    assert made["steps_total"] == 0


def test_a_threshold_cuts_the_positive_class_s_column_and_not_the_predictions(run):
    for name, score in (("o", 0.4), ("n", 0.6)):
        rows = ["0,0,.8,.1,.1", "1,1,.2,.7,.1", f"2,2,.1,.3,{score}"]
        Path(f"{name}.csv").write_text("\n".join(["label,y_pred,p0,p1,p2", *rows]))
    said = run("compare o.csv n.csv --threshold 0.5 --positive 2").prose
    assert "F1 rises from 0.000 to 1.000" in said
