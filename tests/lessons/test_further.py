"""The further lessons follow a teacher's data, and their pictures show what the prose is about."""

import re
from pathlib import Path

import pytest
from lxml.html import fromstring

import tracer

SCORES = "label,score " + "raw,0.9 ripe,0.7 raw,0.6 raw,0.5 ripe,0.2 raw,0.1"
# For each lesson: its new rows, what it must then say, and the words that must be gone.
SWAPS = {
    "08-many-classes": (
        "label,prediction fig,fig fig,kiwi kiwi,kiwi kiwi,kiwi kiwi,lime lime,lime",
        ["6 rows, and the classes are fig, kiwi and lime", "actual kiwi and predicted kiwi"],
        "cats?|dogs?|rabbits?|animals?|photos?",
    ),
    "10-choosing": (
        SCORES,
        ["predicted ripe if", "The best threshold is 0.2, at a total cost of 3."],
        "sick|patients?|clinic|doctors?",
    ),
    # The p-value is 2 / 2**7.
    "10a-is-it-real": (
        "label,old,new raw,raw,raw" + " ripe,ripe,raw" * 7,
        ["fixes 0 of the rows, and breaks 7", "0.0156, so the difference in accuracy is stat"],
        "spam|ham|filters?|messages?",
    ),
    "14-cross-validation": (
        "fold,label,prediction x,raw,ripe y,ripe,ripe y,ripe,ripe y,ripe,ripe",
        ["The mean precision is 0.500, and the pooled precision is 0.750."],
        "[Ff]old A",
    ),
    # Too few rows for the test to give a verdict.
    "15-calibration": (
        "label,score ripe,0.9 raw,0.1",
        ["The ECE is 0.100."],
        "shop|orders|returned|kept",
    ),
    "16-rankings": (SCORES, ["rows are predicted ripe"], "sick|patients?|clinic"),
    "17-labels-and-entities": (
        "label,prediction fig|kiwi,fig lime,lime",
        ["Micro F1 is 0.800, and the samples average of F1 is 0.833."],
        "films?|genres?|comedy|romance",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SWAPS)
def test_a_lesson_says_only_what_is_true_of_a_teachers_rows(name, run):
    rows, sentences, stale = SWAPS[name]
    run("init mine")
    Path(f"mine/data/{name}.csv").write_text(rows.replace(" ", "\n"))
    lesson = Path(f"mine/{name}.md")
    text = re.sub(r"(\.csv.* --positive) \S+", r"\1 ripe", lesson.read_text("utf-8"))
    lesson.write_text(text, "utf-8")
    ran = run("build -o site --format markdown", lesson)
    assert ran.status == 0, ran.err
    built = Path(f"site/{name}.md").read_text("utf-8")
    assert [sentence for sentence in sentences if sentence not in built] == []
    assert not re.findall(rf"\b(?:{stale})\b", built)


def described(picture):
    return fromstring(picture.to_svg()).findtext(".//desc")


def test_the_picture_of_the_facts_keeps_back_the_answer():
    picture = tracer.trace(given="FN=5,TN=50,recall=0.75,precision=0.6", figure="facts")
    counts = re.findall(r"\?|\d+", described(picture).partition("Row")[2])
    assert counts == ["?", "5", "?", "?", "50", "?", "?", "55", "?"]


@pytest.mark.parametrize("inclusive", [True, False])
@pytest.mark.parametrize(("top", "cells"), [(1, "TP=1 FP=0 FN=2"), (2, "TP=2 FP=1 FN=1")])
def test_the_scores_are_cut_under_the_top_rows_and_any_that_tie_with_them(top, cells, inclusive):
    labels, scores = [1, 1, 0, 1, 0], [0.9, 0.8, 0.8, 0.4, 0.3]
    picture = tracer.sweep(labels, scores, top=top, inclusive=inclusive, figure="scores")
    assert cells in described(picture)
