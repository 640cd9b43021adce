import re
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest
from sklearn import metrics

import tracer
from tracer.practice.questions.mistakes import MISTAKES

BINARY = "--counts tp=3,fp=1,fn=4,tn=6 --beta 2"
P, R = F(3, 4), F(3, 7)
# Per class, precision is 5/8, 2/3 and 1, recall 5/6, 1/2 and 1/2, and support 6, 4 and 2.
PETS, MACRO_P, MACRO_R = "--example pets --average", F(55, 72), F(11, 18)
Y, SCORES = [0, 1, 1, 0, 1, 0], [0.9, 0.9, 0.7, 0.6, 0.4, 0.2]
RANKED = f"--labels '{Y}' --scores '{SCORES}'"
TWO = "--labels 1,0 --scores 0.5,0.75"
TRAPEZOID = metrics.auc(*metrics.precision_recall_curve(Y, SCORES)[1::-1])

CASES = [
    ("--ranking RNNRR --relevant 10", "ap", F(7, 10), "over-found"),
    ("--ranking RN --ranking NR --ranking NN", "map", F(3, 4), "other-zero-division"),
    (BINARY, "precision", R, "swapped"),
    (BINARY, "fp", 4, "swapped"),
    (BINARY, "precision", F(6, 10), "other-class"),
    (BINARY, "precision", F(6, 7), "specificity"),
    (BINARY, "recall", F(3, 14), "over-everyone"),
    (BINARY, "recall", F(3, 9), "share-of-correct"),
    (BINARY, "precision", F(3), "odds"),
    (BINARY, "recall", F(4, 7), "complement"),
    (BINARY, "fpr", F(1, 4), "over-predicted"),
    (BINARY, "recall", F(9, 14), "accuracy"),
    (BINARY, "f1", (P + R) / 2, "plain-mean"),
    (BINARY, "f1", P * R / (P + R), "missing-two"),
    (BINARY, "f1", "0.547", "rounded-first"),
    (BINARY, "fbeta", 3 * P * R / (2 * P + R), "beta-not-squared"),
    (BINARY, "fbeta", 3 * P * R / (4 * P + R), "beta-half-squared"),
    (BINARY, "fbeta", 5 * P * R / (P + 4 * R), "beta-on-fp"),
    (BINARY, "fbeta", F(6, 11), "f1"),
    (BINARY, "mcc", F(14, 4 * 7 * 7 * 10), "no-root"),
    (BINARY, "mcc", "-0.316", "sign"),
    (BINARY, "tp", 4, "whole-column"),
    (BINARY, "fn", 7, "whole-row"),
    (BINARY, "tn", 9, "all-correct"),
    (BINARY, "fn", 5, "all-errors"),
    ("--example patients", "accuracy", "0.906", "balanced"),
    ("--example fraud --zero-division nan", "precision", "0.0", "empty-as-zero"),
    ("--example fraud", "precision", "1.0", "empty-as-one"),
    ("--example fraud", "f1", "undefined", "undefined-spreads"),
    ("--example batches", "precision", F(3, 4), "mean-of-batches"),
    (f"{PETS} macro", "f1", 2 * MACRO_P * MACRO_R / (MACRO_P + MACRO_R), "f1-of-averages"),
    (f"{PETS} macro", "precision", F(8, 12), "micro"),
    (f"{PETS} micro", "recall", MACRO_R, "macro"),
    (f"{PETS} macro", "precision", (6 * F(5, 8) + 4 * F(2, 3) + 2) / 12, "weighted"),
    (f"{PETS} weighted", "recall", (8 * F(5, 6) + 3 * F(1, 2) + F(1, 2)) / 12, "predicted-weights"),
    ("folds.csv --by fold", "precision", F(3, 4), "mean-of-groups"),
    (
        "--labels a,a,b,c --predictions a,d,b,c --average macro",
        "recall",
        F(5, 6),
        "labelled-classes",
    ),
    (RANKED, "average_precision", F(1, 3) + F(1, 6), "hard-labels"),
    (RANKED, "roc_auc", F(1, 2), "hard-labels"),
    (RANKED, "roc_auc", F(7, 18), "other-score"),
    (RANKED, "roc_auc", F(5, 9), "ties-one-by-one"),
    (RANKED, "average_precision", f"{TRAPEZOID:.4f}", "trapezoid"),
    (RANKED, "average_precision", F(11, 18), "other-area"),
    ("--labels 0,1,0 --scores 0.701,0.702,0.6", "roc_auc", F(3, 4), "keras-grid"),
    ("--counts tp=18,fn=2,fp=7,tn=73", "lr_plus", "10.227", "rounded-first"),
    ("--counts tp=18,fn=2,fp=7,tn=73", "lr_minus", "0.1099", "rounded-first"),
    ("weighted.csv --weight-column w", "precision", F(2, 3), "unweighted"),
    ("--example exam-question", "tp", F(15, 4), "rate-of-a-cell"),
    ("--given prevalence=0.1,lr+=5", "post_test", F(1, 2), "ratio-times-probability"),
    ("--given prevalence=0.3,lr-=0.2", "post_test", F(3, 35), "odds-left"),
    ("--example film-genres", "micro_f1", F(23, 36), "samples"),
    ("--example film-genres", "exact_match", F(19, 24), "other-accuracy"),
    ("--example named-entities", "micro_f1", F(22, 27), "by-token"),
    ("--example queries", "map", F(65, 88), "pooled"),
    ("--ranking RNR", "p@5", F(2, 3), "over-the-list"),
    (TWO, "log_loss", "1.500", "other-base"),
    (TWO, "log_loss", "0.490", "unflipped"),
    (TWO, "log_loss", "2.079", "undivided"),
    ("--labels 1,0 --scores 0,0.5", "log_loss", "18.368", "clipped"),
    (TWO, "brier", "0.625", "unsquared"),
    (TWO, "brier", "0.8125", "both-classes"),
    (BINARY, "error_rate", F(1, 14), "one-error"),
    ("--example patients", "precision", F(9, 10) / (F(9, 10) + F(7, 80)), "prevalence-ignored"),
    ("--example patients", "kappa", F(91, 100) - F(65, 100), "not-rescaled"),
    ("--example patients", "kappa", F(82, 100), "chance-as-half"),
    (BINARY, "lr_plus", R / F(6, 7), "over-specificity"),
    (BINARY, "lr_minus", F(6, 7) / F(4, 7), "upside-down"),
    ("--example patients", "lr_plus", F(18, 7), "counts-for-rates"),
    (f"{BINARY} --costs tp=-1,fp=1,fn=100", "cost", 401, "errors-only"),
    (f"{BINARY} --costs tp=-1,fp=1,fn=100", "cost", F(398, 14), "cost-per-row"),
    (f"{BINARY} --costs tp=-1,fp=1,fn=100", "cost", 101, "transposed"),
    (f"{PETS} macro", "precision", (F(63, 100) + F(67, 100) + 1) / 3, "classes-rounded"),
]


def test_every_mistake_has_a_case():
    assert {mistake.id for mistake in MISTAKES} == {case[3] for case in CASES}


@pytest.mark.parametrize(("rows", "metric", "given", "mistake"), CASES)
def test_each_mistake_is_diagnosed(rows, metric, given, mistake, data, run):
    Path("weighted.csv").write_text("label,prediction,w\n1,1,1\n1,1,2\n0,1,4\n0,0,1\n")
    Path("folds.csv").write_text("label,prediction,fold\n1,1,a\n1,1,b\n0,1,b\n0,0,b\n0,0,a\n")
    given = f"{given.numerator}/{given.denominator}" if isinstance(given, F) else given
    [answer] = data(f"check {rows} --answer {metric}={given}")["answers"]
    values = {found["id"]: found["value"] for found in answer["mistakes"]}
    expected = None if given == "undefined" else float(F(given))
    rounding = 0.51 / 10 ** len(str(given).partition(".")[2]) if "." in str(given) else 1e-12
    assert not answer["correct"] and values[mistake] == pytest.approx(expected, abs=rounding)
    ran = run(f"check {rows} --answer {metric}={given}")
    assert ran.status == 1 and "wrong value =" in ran.out and " working:" in ran.out


def test_recall_is_named_first_and_nothing_is_invented(run, data):
    line = "check --counts tp=18,fn=2,fp=7,tn=73 --answer"
    text = run(line, "precision=0.9").prose
    assert "That is recall" in text and "That is accuracy" not in text
    text = run(line, "precision=0.91").prose
    assert text.index("That is accuracy") < text.index("That is specificity")
    assert "No known mistake" in run(line, "precision=0.0123").out
    assert data(line, "precision=0.0123")["answers"][0]["mistakes"] == []


def test_batches_are_blamed_only_where_there_are_some(data):
    line = "check --example patients --answer precision=0.80"
    assert [each["id"] for each in data(line)["answers"][0]["mistakes"]] == ["other-metric"]
    assert data(line, "--batch-size", 32)["answers"][0]["mistakes"][0]["id"] == "mean-of-batches"


def test_an_answer_is_echoed_under_the_name_that_was_typed(run):
    assert (
        "Right: sensitivity (recall) = 0.9"
        in run("check --example patients --answer sensitivity=0.9").out
    )


def test_the_status_is_0_only_when_every_answer_is_right(run):
    line = "check --example screening --answer AUC=57/70 --answer sensitivity=0.8 --answer"
    assert (run(line, "TP=4").status, run(line, "TP=5").status) == (0, 1)


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("--example spam", "--answer"),
        ("--example spam --answer 0.5", "precision=0.75"),
        ("--example spam --answer precision=lots", "5/8"),
        ("--example spam --answer lift=1", "recall"),
        ("--example spam --answer roc_auc=1", "--score-column"),
        ("--example spam --answer f1>=0.6", "'>='"),
        ("--example spam --answer f1!=0.6", "'!='"),
        ("--example spam --answer tp=300%", "no % sign"),
        ("--counts tp=1,fp=2,fn=3 --answer accuracy=0.5", "needs TN"),
        ("--ranking RN --relevant 2 --answer auc=1", "never returned"),
        ("--example spam --answer macro_f1=0.5", "--average"),
    ],
)
def test_what_cannot_be_checked_is_refused(line, word, refused):
    assert word in refused(f"check {line}")


@pytest.mark.parametrize(
    ("answers", "follows"),
    [
        ({"tp": 4, "fp": 1, "fn": 5, "precision": "4/5"}, [False, False, False, True]),
        ({"tp": 4, "recall": "0.40", "specificity": "4/5"}, [False, True, False]),
        ({"precision": "1/3", "recall": "1/2", "f1": "0.40"}, [False, False, True]),
        ({"precision": "0.75", "recall": "0.33", "f1": "0.458"}, [False, False, False]),
        ({"tp": 4, "precision": "1/3"}, [False, False]),
        ({"recall": "0.5", "lr_plus": "2.5"}, [False, True]),
    ],
)
def test_an_answer_that_follows_from_an_earlier_slip_is_said_to(answers, follows):
    checked = tracer.check(counts="tp=3,fn=6,fp=1,tn=4", answers=answers)
    found = checked.to_dict()["answers"]
    assert [each["follows"] for each in found] == follows
    assert not any(each["correct"] or each["mistakes"] for each in found if each["follows"])
    assert ("Follows from your own" in checked.to_text()) == any(follows)


@pytest.mark.parametrize(
    ("line", "value", "words"),
    [
        ("--counts tp=85,fp=890,fn=15,tn=10 --answer recall=0.158", 170 / 1075, "That is F1"),
        ("--example patients --answer f1=0.87097", (36 / 45 + 146 / 155) / 2, "not an error"),
        ("--example rare-disease --answer ppv=90%", 0.9, "or sensitivity"),
        ("--example rare-disease --answer ppv=0.947", 90 / 95, "ignores the prevalence"),
    ],
)
def test_another_number_is_named_for_what_it_is(line, value, words, run, data):
    assert data(f"check {line}")["answers"][0]["mistakes"][0]["value"] == pytest.approx(value)
    assert words in run(f"check {line}").prose


def test_a_count_from_rates_says_which_population_it_was_marked_for(run):
    line = "check --rates sensitivity=90%,specificity=95%,prevalence=1% --answer"
    assert "a population of 10,000" in run(line, "tp=9").err
    assert not run(line, "tp=90").err and run(line, "tp=9", "--population", 1000).status == 0


def test_an_averaged_area_is_marked_as_that_average():
    dice = np.random.default_rng(1)
    labels, scores = dice.choice(3, 40, p=[0.6, 0.3, 0.1]), dice.dirichlet([1, 1, 1], 40)
    for average in ("macro", "weighted"):
        area = metrics.roc_auc_score(labels, scores, multi_class="ovr", average=average)
        answers = {f"{each}_auc": f"{area:.5f}" for each in ("macro", "weighted")}
        marked = tracer.check(labels, scores=scores, answers=answers).to_dict()["answers"]
        assert [each["average"] for each in marked if each["correct"]] == [average]


@pytest.mark.parametrize(
    "line",
    [
        "--example pets --answer macro_accuracy=0.5",
        "--example screening --answer micro_auc=0.81",
        "--example top-k --positive cat --answer macro_auc=0.5",
        "--example calibrated --answer macro_brier=0.2",
    ],
)
def test_an_average_is_never_passed_over(line, refused):
    assert re.search("macro|micro", refused(f"check {line}"))


@pytest.mark.parametrize(
    "line",
    [
        # The rows have F1 2/3, 0/0 and 1, so with 1 for 0/0 their mean is 8/9.
        "--multilabel --labels 'a|b,,a' --predictions 'a,,a' --answer samples_f1=0.889",
        # The classes have precision 1/2, 1 and 0/0.
        "--labels a,b,c --predictions a,b,a --answer macro_precision=0.833",
        "--ranking RN --ranking NR --ranking NN --answer map=0.75",
    ],
)
def test_another_value_for_an_empty_denominator_is_a_convention(line, run):
    assert "Another convention" in run(f"check {line}").out
