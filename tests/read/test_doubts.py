"""A doubt about names, rows or scores ends in a question or a note. An ordinary input has none."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tracer

ACCURACY, AUC = "metrics.accuracy.value", "metrics.roc_auc.value"
PAIRS, SCORES, BOTH = "label,prediction", "label,score", "label,prediction,score"
PROBS = "--score-column A --score-column B"


def write(header, rows):
    Path("in.csv").write_text("\n".join([header, *rows.split(" ")]).replace("~", " "), "utf-8")
    return "in.csv"


def at(found, path):
    for key in path.split("."):
        found = found[key]
    return found


# The command, the file, the choice that reads it as it was meant, and a value that it then has.
QUESTIONS = {
    "percentages": ("trace", SCORES, "1,90 1,70 0,10 0,20", "--threshold 50", "counts.fp", 0),
    "logits": ("trace", SCORES, "1,2.5 1,0.2 0,-1", "--threshold 0", "counts.tp", 2),
    "another scale": ("trace", SCORES, "1,800 0,300", "--threshold 0.5", "counts.fp", 1),
    "confidence": ("sweep", BOTH, "1,1,.7 0,0,.9 1,1,.8 0,0,.6", "--confidence", AUC, 1),
    "confidence in percent": ("sweep", BOTH, "1,1,70 0,0,90 0,0,60", "--confidence", AUC, 1),
    "confidence by its header": (
        "sweep", f"{PAIRS},confidence", "1,1,.9 0,0,.6 1,0,.55", "--confidence", AUC, 1,
    ),
    "a column of the other class": (
        "sweep --positive 1 --score-column p0", "label,p0", "1,.1 0,.8 1,.3",
        "--assume other-class", AUC, 1,
    ),
    "scores against the predictions": (
        "sweep --positive 0", BOTH, " ".join(["1,1,.9 0,0,.2"] * 5), "--assume other-class", AUC, 1,
    ),
    "ranks": (
        "sweep --score-column rank", "label,rank", "1,1 1,2 0,3", "--assume ranks", AUC, 1,
    ),
    "unnamed score columns": (
        f"trace {PROBS}", "label,A,B", "1,.7,.3 0,.4,.6", "--assume reverse-order", "counts.tp", 1,
    ),
    "leading zeros": ("trace", PAIRS, "007,7 7,7 8,8", "--assume alike", ACCURACY, 1),
    "section numbers": (
        "trace", PAIRS, "2.1,2.10 2.10,2.10", "--assume distinct", ACCURACY, 0.5,
    ),
    "labels by case": ("trace", PAIRS, "Cat,cat cat,cat dog,dog", "--ignore-case", ACCURACY, 1),
    "labels that look alike": (
        "trace", PAIRS, "cat,cat. cat.,cat dog,dog", "--map-labels cat.=cat", ACCURACY, 1,
    ),
    "padding": ("trace", PAIRS, "0,0 1,1 -100,1", "--ignore-label -100", "rows", 2),
    "padding twice": ("trace", PAIRS, "a,a b,b <PAD>,<PAD>", "--ignore-label <PAD>", "rows", 2),
    "a void pixel": ("trace", PAIRS, "0,0 1,1 255,1", "--ignore-label 255", "rows", 2),
    "unlabelled rows": ("trace", PAIRS, "0,0 1,1 2,2 -1,1", "--ignore-label -1", "rows", 3),
    "a second header": (
        "trace", PAIRS, "kind,meta yes,no no,no yes,yes", "--ignore-label kind", "rows", 3,
    ),
    "a footer": ("trace", PAIRS, "ja,ja nein,ja Ende,2", "--ignore-label Ende", "rows", 2),
    "a stray word": ("trace", PAIRS, "0,0 1,1 1,1 skip,0", "--ignore-label skip", "rows", 3),
    "names and codes": (
        "trace", PAIRS, "spam,1 ham,0", "--map-predictions 0=ham,1=spam", ACCURACY, 1,
    ),
    "other names": (
        "trace", PAIRS, "spam,junk ham,ok spam,junk ham,ok",
        "--map-predictions junk=spam,ok=ham", ACCURACY, 1,
    ),
    "codes from 1": (
        "trace", PAIRS, "0,1 1,2 0,1 1,2", "--map-predictions 1=0,2=1", "counts.tp", 2,
    ),
    "codes from 1 and mistakes": (
        "trace", PAIRS, " ".join(["0,1 1,2 2,3 2,1"] * 5), "--map-predictions 1=0,2=1,3=2",
        ACCURACY, 0.75,
    ),
    "joined labels": ("trace", PAIRS, "a|b,a a,a b,b b,", "--multilabel", "rows", 4),
    "tags": ("trace", PAIRS, "B-PER,B-LOC I-PER,I-LOC O,O", "--assume items", "rows", 3),
    "cells": ("trace", PAIRS, "TP,TP FP,TP TN,TN", "--assume labels", "rows", 3),
    "measurements": (
        "trace", PAIRS, "300,310 250,240 380,350 290,300", "--assume labels", ACCURACY, 0,
    ),
    "a copy of the predictions": (
        "trace", "left,quit,Prediction (quit)", " ".join(["1,1,1 1,0,0"] * 10),
        "--label-column left", "counts.fn", 10,
    ),
    "no answer": (
        "trace", PAIRS, "yes,yes no,INVALID no,no", "--wrong-prediction INVALID", "counts.fp", 1,
    ),
    "no answer beside two names": (
        "trace --positive spam", PAIRS, "spam,spam ham,error ham,ham", "--ignore-prediction error",
        "rows", 2,
    ),
    "groups": (
        "trace --by site", f"{PAIRS},site", "1,1,North 0,0,north", "--assume alike", "rows", 2,
    ),
    "queries": (
        "sweep", "qid,label,score", "1,1,9 1,0,8 2,1,2 2,0,1", "--assume pooled", AUC, 0.75,
    ),
    "grades": ("sweep", SCORES, "2,3 0,1 1,2", "--map-labels 2=1", AUC, 1),
    "the positive class": ("sweep", SCORES, "cat,.9 dog,.2", "--positive cat", AUC, 1),
    "each class in turn": (
        "sweep", "label,p_a,p_b", "a,.9,.1 b,.2,.8", "--average macro", "rows", 2,
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", QUESTIONS.values(), ids=QUESTIONS)
def test_a_choice_gives_the_result_that_was_meant(case, asked):
    line, header, rows, options, path, value = case
    assert at(asked(line, write(header, rows)).readings[options], path) == value


# The command, the file, a value, and words of a note.
SURE = {
    "a prediction's case": ("trace", PAIRS, "spam,Spam ham,HAM.", ACCURACY, 1, "'Spam', 'HAM.'"),
    "a prediction's spacing": ("trace", PAIRS, "not_ok,Not~ok ok,ok", ACCURACY, 1, "'not_ok'"),
    "letters": ("trace", PAIRS, "C,c c,c O,o", ACCURACY, 1 / 3, "--ignore-case"),
    "punctuation": ("trace", PAIRS, ".,. '','' NN,.", ACCURACY, 2 / 3, ""),
    "a constant model": ("trace", PAIRS, "0,1 0,1", "counts.fp", 2, ""),
    "three rows": ("trace", PAIRS, "0,1 1,2 2,3", ACCURACY, 0, ""),
    "a rare third class": ("trace", PAIRS, "cat,cat dog,bird", ACCURACY, 0.5, "never a label"),
    "a scale from -1": ("trace", PAIRS, "-1,0 0,0 1,1 1,1", ACCURACY, 0.75, ""),
    "logits far from both thresholds": ("trace", SCORES, "1,2 0,-2", "counts.tp", 1, ""),
    "a bad model": ("sweep", SCORES, "1,.1 1,.2 0,.8 0,.9", AUC, 0, "mostly score higher"),
    "two scores": ("sweep", SCORES, "1,1 0,0", AUC, 1, "only two values"),
    "an id for each row": ("sweep", f"question_id,{SCORES}", "1,1,.9 2,0,.2", AUC, 1, "not used"),
}


@pytest.mark.parametrize("case", SURE.values(), ids=SURE)
def test_what_has_one_reading_gets_a_result_and_no_warning(case, data):
    line, header, rows, path, value, words = case
    found = data(line, write(header, rows))
    assert at(found, path) == pytest.approx(value)
    assert words in " ".join(note["text"] for note in found["notes"])
    assert not any(note["warning"] for note in found["notes"])


@pytest.mark.parametrize("name", ["percentages", "padding", "names and codes", "no answer", "tags"])
def test_verbatim_asks_nothing(name, data):
    line, header, rows, *_ = QUESTIONS[name]
    assert data(line, write(header, rows), "--verbatim")["rows"] == len(rows.split())


def test_the_plain_functions_take_names_as_they_are():
    assert tracer.classification_metrics(["a", "b", -100], ["A", "b", "b"])["accuracy"] == 0.333333


def test_merged_groups_are_one(data):
    write(f"{PAIRS},site", "1,1,North 0,0,north 1,0,South")
    assert len(data("trace in.csv --by site --assume alike")["groups"]) == 2


def test_confidence_among_three_classes_is_no_classs_score(asked):
    write(f"{PAIRS},confidence", "0,0,.95 1,1,.45 2,2,.4")
    assert "confidence" in asked("calibration in.csv --positive 0").text


def test_a_threshold_on_ranks_needs_their_sign(data, run):
    line = f"trace {write('label,rank', '1,1 0,2 1,3')} --score-column rank --assume ranks"
    assert "--threshold -3" in run(f"{line} --threshold 2").err
    assert data(f"{line} --threshold=-2")["counts"] == {"tp": 1, "fp": 1, "fn": 1, "tn": 0}


def test_a_stream_asks_about_logits(asked):
    write(SCORES, "1,2.5 1,0.2 0,-1")
    assert "--threshold 0" in asked("stream in.csv --metric recall").readings
    assert [*asked("stream in.csv --metric auc").readings] == ["--from-logits"]


def test_a_count_may_be_right_in_another_population(asked):
    line = "check --rates sensitivity=90%,specificity=95%,prevalence=1% --answer tp=9"
    assert [*asked(line).readings] == ["--population 1000", "--population 10000"]


@pytest.mark.parametrize(
    "line",
    ["calibration --labels cat,dog,fox --scores .1,.2,.3", "check --example pets --answer tp=5"],
)
def test_each_class_is_offered_as_positive(line, asked):
    assert "--positive cat" in asked(line).readings


def test_the_order_of_score_columns():
    with pytest.raises(tracer.InputError) as question:
        tracer.trace(["1", "10", "2"], scores=np.eye(3))
    by_text, by_number = (
        tracer.trace(["1", "10", "2"], scores=np.eye(3), **each.keywords).metrics["accuracy"].value
        for each in question.value.choices
    )
    assert (by_text, by_number) == (1, pytest.approx(1 / 3))
    assert tracer.trace([*"abc"], scores=pd.DataFrame(np.eye(3))).metrics["accuracy"].value == 1
    with pytest.raises(tracer.InputError, match="only the column"):
        tracer.sweep([1, 0], np.array([[0.1, 0.3, 0.9], [0.8, 0.6, 0.1]]), positive=1)


def test_ordinary_inputs_meet_no_question():
    for seed in range(300):
        random = np.random.default_rng(seed)
        size, rows = random.choice([2, 2, 3, 5, 12, 30]), random.choice([1, 2, 3, 5, 10, 60])
        names = np.array([f"kind {at}" if seed % 2 else at for at in range(size)])
        actual = random.choice(size, rows, p=random.dirichlet(np.ones(size)))
        is_right = random.random(rows) < random.choice([0, 0.5, 0.9])
        said = np.where(is_right, actual, random.integers(size, size=rows))
        found = tracer.trace(names[actual], names[said], average="micro")
        assert float(found.averages["micro"]["recall"]) == pytest.approx(np.mean(actual == said))
