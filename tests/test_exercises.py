"""Exercises as books set them: counts, a matrix, rates, a ranking, weights and costs."""

import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import tracer
from tracer.count import plain

pytestmark = pytest.mark.filterwarnings("ignore")
SPAM = "--matrix 8,10,1;5,60,50;3,30,200"

# The command, and the answers as their sources print them.
EXERCISES = [
    ("trace --counts tp=1,fp=1,fn=8,tn=90", {"accuracy": "0.91"}),
    (
        "trace --matrix '[[85, 890], [15, 10]]' --matrix-rows predicted --classes 1,0",
        {"precision": "0.087", "recall": "0.85", "f1": "0.16"},
    ),
    (
        "trace --counts 'TP=81, FN=252, FP=23, TN=9,644'",
        {
            "sensitivity": "24.3%",
            "specificity": "99.8%",
            "error rate": "2.75%",
            "miss rate": "75.7%",
        },
    ),
    ("trace --rates precision=0.5,recall=0.4", {"f1": "0.444"}),
    ("trace --rates precision=0.7,recall=0.1", {"f1": "0.175"}),
    ("trace --rates precision=0.02,recall=1", {"f1": "0.0392"}),
    (f"trace {SPAM} --matrix-rows predicted --average macro", {"precision": "0.60"}),
    (f"trace {SPAM} --matrix-rows predicted --average micro", {"precision": "0.73"}),
    (
        "trace --matrix '[[10, 3, 4], [2, 12, 6], [6, 3, 9]]' --average weighted",
        {"precision": "0.57", "recall": "0.56"},
    ),
    ("trace --counts tp=8,fp=10,fn=12", {"precision": "0.444", "recall": "0.400"}),
    ("sweep --ranking 'R N N R R' --relevant 10", {"average precision": "0.21"}),
    (
        "trace --rates sensitivity=0.95,specificity=0.98,prevalence=40/100000",
        {"ppv": "38 / 2,037.2"},
    ),
    (
        "trace --rates sensitivity=90%,specificity=80%,prevalence=300/1000",
        {"ppv": "66%", "npv": "95%"},
    ),
    (
        "trace --matrix 150,40;60,250 --classes 1,0 --costs tp=-1,fn=100,fp=1,tn=0",
        {"cost": "3,910"},
    ),
    ("trace --matrix 250,45;5,200 --classes 1,0 --costs tp=-1,fn=100,fp=1", {"cost": "4255"}),
]


@pytest.mark.parametrize(("line", "answers"), EXERCISES)
@pytest.mark.slow
def test_an_exercise_goes_in_as_it_is_set(line, answers, run):
    for format in ("text", "markdown", "html", "json"):
        assert run(line, "--format", format).status == 0
    given = [part for pair in answers.items() for part in ("--answer", "=".join(pair))]
    assert run("check " + line.partition(" ")[2], *given).status == 0
    assert "Question 1" in run("quiz " + line.partition(" ")[2].split(" --average")[0]).out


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
    assert "Warning: Each pair" in run("trace t.csv").err


def test_a_matrix_says_which_way_round_and_is_exact_when_huge(run, data):
    assert (
        "truth in rows and the predictions in columns. Read the other way"
        in run(f"trace {SPAM}").prose
    )
    big = 10**15
    found = data(f"trace --matrix {big + 1},{big};3,{big - 7} --classes 1,0")
    assert (found["rows"], found["metrics"]["recall"]["fraction"]) == (
        3 * big - 3,
        f"{big + 1}/{2 * big + 1}",
    )


def results(found):
    return {
        key: found.get(key) for key in ("counts", "metrics", "per_class", "averages", "confusions")
    }


@pytest.mark.parametrize("classes", [2, 3, 14])
def test_a_matrix_and_whole_weights_give_what_their_rows_give(classes):
    random = np.random.default_rng(classes)
    y, p = np.c_[np.tile(np.arange(classes), (2, 1)), random.integers(0, classes, (2, 30))]
    times = random.integers(1, 4, len(y))
    rows = tracer.trace(np.repeat(y, times), np.repeat(p, times)).to_dict()
    matrix = metrics.confusion_matrix(y, p, sample_weight=times).tolist()
    assert results(tracer.trace(matrix=matrix, classes=range(classes)).to_dict()) == results(rows)
    assert results(tracer.trace(y, p, sample_weight=times).to_dict()) == results(rows)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_weights_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    weight = [random.random(30), random.integers(0, 4, 30) / 4, 10.0 ** random.integers(-9, 9, 30)][
        seed % 3
    ]
    how = {"sample_weight": weight}
    y, p = random.integers(0, 2, (2, 30))
    traced, scores = tracer.trace(y, p, **how), random.random(30).round(1)
    twins = {
        "precision": metrics.precision_score,
        "f1": metrics.f1_score,
        "jaccard": metrics.jaccard_score,
        "error_rate": metrics.zero_one_loss,
        "kappa": metrics.cohen_kappa_score,
        "balanced_accuracy": metrics.balanced_accuracy_score,
    }
    for key, twin in twins.items():
        assert traced.metrics[key].value == pytest.approx(twin(y, p, **how), abs=1e-9)
    ratios = [traced.metrics[key].value for key in ("lr_plus", "lr_minus")]
    assert ratios == pytest.approx(metrics.class_likelihood_ratios(y, p, **how), rel=1e-7)
    for k in range(31):
        assert traced.counts_at(k) == pytest.approx(plain.weigh([*zip(y, p, weight)][:k], 1))
    swept = tracer.sweep(y, scores, **how)
    areas = (
        metrics.roc_auc_score(y, scores, **how),
        metrics.average_precision_score(y, scores, **how),
    )
    assert [each.value for each in swept.metrics.values()] == pytest.approx(areas, abs=1e-9)
    y, p = random.integers(0, 4, (2, 30))
    many = tracer.trace(y, p, metrics="all", **how)
    for key in ("error_rate", "kappa", "balanced_accuracy"):
        assert many.metrics[key].value == pytest.approx(twins[key](y, p, **how), abs=1e-9)
    for kind, found in many.averages.items():
        for key in ("precision", "f1", "jaccard"):
            assert found[key].value == pytest.approx(
                twins[key](y, p, average=kind, **how), abs=1e-9
            )
    assert all(
        each.to_text().isascii() and each.to_html() for each in (traced, swept, many) if seed < 3
    )


def test_a_weight_column_in_each_command(data, run):
    Path("w.csv").write_text("label,score,w\n1,0.9,0.1\n1,0.8,0.2\n0,0.7,0.7\n0,0.1,0\n")
    assert data("trace w.csv --weight-column w")["counts"] == {
        "tp": 0.3,
        "fp": 0.7,
        "fn": 0,
        "tn": 0,
    }
    assert data("stream w.csv --weight-column w")["result"] == pytest.approx(0.3)
    assert data("sweep w.csv --weight-column w")["steps_total"] == 3
    assert "no row with any weight" in run("trace w.csv --weight-column w --threshold 2").prose


def test_counts_without_tn_invent_none(run, data):
    found = data("trace --counts tp=8,fp=10,fn=12")
    unknown = {key for key, result in found["metrics"].items() if result["value"] is None}
    assert set(found["metrics"]) - unknown == {"precision", "recall", "f1", "fnr", "fdr", "jaccard"}
    assert found["counts"]["tn"] is found["rows"] is None and not any(
        r["guarded"] for r in found["metrics"].values()
    )
    text = run("trace --counts tp=8,fp=10,fn=12").prose
    assert "precision, recall and F1 never read it" in text and "It needs TN." in text


@pytest.mark.parametrize(
    "rates",
    [
        "sensitivity=0.9,specificity=80%,prevalence=300/1000",
        "miss rate=10%, false positive rate=0.2, base rate=3 in 10",
        "recall=0.9,ppv=27/41,prevalence=0.3",
        "sens=0.9 spec=0.8 accuracy=0.83",
        "sensitivity=0.9,specificity=0.8,prevalence=0.3,ppv=66%,npv=0.95",
    ],
)
def test_any_rates_that_fix_the_table(rates):
    assert tracer.trace(rates=rates, population=1000).counts == (270, 140, 30, 560)


def test_rates_are_told_in_whole_people(run, data):
    line = "trace --rates sensitivity=0.95,specificity=98%,prevalence=40/100,000"
    assert data(line)["counts"] == {"tp": 380, "fp": 19_992, "fn": 20, "tn": 979_608}
    assert data(line, "--population", 100_000)["counts"]["fp"] == 1999.2
    text = run("trace --example rare-disease").prose
    assert "Of the 585 with a positive test, 90 are ill and 495 are well." in text
    assert "50% 0.947 0.905" in text and text.endswith("PPV 0.154 and NPV 0.999.")


def test_two_rates_give_what_they_determine():
    found = tracer.trace(rates={"sensitivity": 0.9, "specificity": 0.8}).metrics
    assert (found["lr_plus"].value, found["lr_minus"].value) == (4.5, 0.125)
    assert math.isnan(found["precision"].value) and not found["precision"].guarded
    fbeta = tracer.trace(rates="precision=0.5,recall=0.4", beta=2).metrics["fbeta"]
    assert fbeta.value == float(5 * Fraction(1, 5) / Fraction(12, 5))


@pytest.mark.parametrize("convention", ["0", "1", "nan"])
def test_an_infinite_ratio_is_never_0(convention, run, data):
    line = f"trace --counts tp=3,fp=0,fn=1,tn=5 --metrics LR+ --zero-division {convention}"
    assert data(line)["metrics"]["lr_plus"] == {"value": None, "fraction": None, "guarded": True}
    assert run(line).prose.endswith("LR+ infinite*.")


def test_a_ranking(run, data):
    found = data("sweep --ranking 1,0,0,1,1 --relevant 10")
    assert found["metrics"]["roc_auc"] == {"value": None, "fraction": None, "guarded": False}
    assert [step["counts"]["tp"] for step in found["steps"]] == [1, 1, 1, 2, 3]
    assert "precision at 4 = found / k = 2/4 = 0.500" in run("sweep --ranking RNNRR").prose
    y, scores = [1, 0, 0, 1, 1], [5, 4, 3, 2, 1]
    areas = metrics.roc_auc_score(y, scores), metrics.average_precision_score(y, scores)
    assert [each.value for each in tracer.sweep(ranking=y).metrics.values()] == pytest.approx(areas)
    assert tracer.sweep(ranking="NN", relevant=2).metrics["average_precision"].value == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("trace --matrix 1,2,3;4,5;6,7,8", "row 2 has 2"),
        ("trace --matrix 1,2,3;4,-5,6;7,8,9", "row 2 and column 2"),
        ("trace --matrix 0,0,0;0,0,0;0,0,0", "empty"),
        ("trace --matrix ''", "no rows of counts"),
        ("trace --matrix 1,2,3;4,5,6", "2 rows and 3 columns"),
        (
            "trace --matrix 1,2;3,4",
            "TP is 1: add --classes 1,0. scikit-learn puts it last, so that TP is 4",
        ),
        ("trace --matrix 1,2;3,4 --classes a,b,c", "names 3 classes"),
        ("trace --matrix ',a,b,Total;a,1,2,3;b,3,4,8'", "does not add up"),
        ("trace --matrix 1,2;3,4 --classes 1,0 --only FP", "no rows"),
        ("trace --rates sensitivity=95,specificity=0.9,prevalence=0.1", "write 95%"),
        ("trace --rates recall=0.9,fnr=0.2,specificity=0.9,prevalence=0.1", "make fnr 0.1000"),
        ("trace --rates recall=0.9,ppv=0.01,prevalence=0.5", "TN negative"),
        ("trace --rates precision=0,recall=0.5", "both are 0"),
        ("trace --rates sensitivity=0.9", "needs sensitivity, specificity and prevalence"),
        ("trace --rates mcc=0.5", "'mcc'"),
        ("sweep --ranking RRN --relevant 1", "already has 2 relevant"),
        ("sweep --ranking R,X", "'x' at rank 2"),
        ("trace --example spam --population 5", "goes with --rates"),
        ("trace --example spam --metrics cost", "--costs"),
    ],
)
def test_an_exercise_that_cannot_be_worked_says_why(line, words, refused):
    assert words in refused(line)


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([1, -1], "index 1.* is -1"),
        ([1, None], "missing"),
        ([0, 0], "Every weight"),
        ([1], "1 weight"),
    ],
)
def test_bad_weights_are_refused(weights, words):
    with pytest.raises(tracer.InputError, match=words):
        tracer.trace([1, 0], [1, 1], sample_weight=weights)


def test_a_lesson_takes_each_input_from_its_own_folder(run, refused):
    Path("week").mkdir()
    for name in ("m.csv", "week/m.csv"):
        Path(name).write_text("a,b,c\n1,2,3\n4,5,6\n7,8,9\n")
    lines = ["trace --matrix m.csv", "trace --example rare-disease", "sweep --ranking RNR"]
    Path("week/a.md").write_text("".join(f"```tracer\n{line}\n```\n" for line in lines))
    assert run("build week/a.md -o out").status == 0
    for line in ("--matrix ../m.csv", "m.csv --truth ../m.csv"):
        Path("week/a.md").write_text(f"```tracer\ntrace {line}\n```\n")
        assert "outside the lesson's folder" in refused("build week/a.md -o out")


def test_a_slip_in_a_named_matrix_is_pointed_at(run, refused):
    assert "row 1 and column 1" in refused("trace --matrix ',a,b,c;a,n/a,1,2;b,3,4,5;c,6,7,8'")
    warned = run("trace --matrix ',a,b,c;A1,9,1,2;b,3,4,5;c,6,7,8'").err
    assert "Only the rows have 'A1', and only the columns 'a'" in warned


@pytest.mark.parametrize(
    ("given", "warning"),
    [
        ("--matrix 40,10,50;5,45,50;45,56,100", "10 + 45 is not 56"),
        ("--matrix 40,11,50;5,45,50;45,55,100", "40 + 11 is not 50"),
        ("--matrix 30,5,5,40;4,20,6,30;1,4,25,30;35,29,36,101", "35 + 29 + 36 is not 101"),
        ("--matrix ,a,b;Total,3,4;a,2,1;b,1,3", "Counted 'Total' as a class"),
        ("--rates sensitivity=90%,specificity=95%,prevalence=1", "prevalence=1 as 100%"),
    ],
)
def test_a_likely_slip_in_typing_is_pointed_at(given, warning, data):
    [note] = data(f"trace {given}")["notes"]
    assert note["warning"] and warning in note["text"]


def test_named_classes_beat_a_guess_at_totals(data, refused):
    assert data("trace --matrix 1,1,2;1,1,2;2,2,4 --classes a,b,c")["rows"] == 16
    assert "totals" in refused("trace --matrix 40,10,50;5,45,50;45,56,100 --classes yes,no")
