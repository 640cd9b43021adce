"""The founding ideas, and the lesson that must teach each. No rewrite may drop one."""

import re

import pytest
from shown import recount

from tests.lessons.claims.data import sides

CORE, CODING = "The core path", "Write it yourself"
# Each lesson's part of the front page, and the words that it must teach.
IDEAS = {
    "01-four-cells": (CORE, "prefix invariant", "after each row", "recount of the rows so far"),
    "03-empty-denominators": (CORE, "guard", "denominator is zero", "undefined", "convention"),
    "05-imbalance": (CORE, "accuracy paradox", "class imbalance", "baseline"),
    "20-counting-loop": (CODING, "loop invariant", "prefix invariant", "for y, p in zip"),
    "21-boolean-masks": (CODING, "Boolean mask", "NumPy", "actual & predicted"),
    "22-guards": (CODING, "guard", "denominator is zero"),
    "23-three-averages": (CODING, "micro average", "macro average", "weighted average"),
    "24-auc-by-sorting": (CODING, "AUC", "sorting", "tied"),
    "25-metric-class": (CODING, "accumulates", "update_state", "reset_state"),
    "09-batches": ("Further topics", "thresholds", "logit", "top_k", "class_id"),
    "11-review": ("Before the exam", "interview questions", "follow-up"),
}
EXERCISES = {
    "20-counting-loop": "counts",
    "21-boolean-masks": "counts",
    "22-guards": "binary_metrics",
    "23-three-averages": "classification_metrics",
    "24-auc-by-sorting": "average_precision",
    "25-metric-class": "Precision",
}
# A word that is only in a link to the next lesson, in a question or in a block is not taught.
TAUGHT = """(lesson) => {
    const others = "nav, .mcq, .asked, .embed";
    for (const each of lesson.querySelectorAll(others)) each.remove();
    return lesson.innerText;
}"""
pytestmark = pytest.mark.xdist_group("course")


@pytest.mark.parametrize("lesson", IDEAS)
def test_each_idea_is_taught_in_its_lesson_on_its_path(lesson, course, visit):
    path, *ideas = IDEAS[lesson]
    page = visit(course / "index.html")
    link = page.locator(f".contents a[href='{lesson}.html']")
    assert link.locator("xpath=preceding::h2[1]").inner_text() == path
    link.click()
    taught = " ".join(page.locator(".lesson").evaluate(TAUGHT).lower().split())
    assert [idea for idea in ideas if idea.lower() not in taught] == []


def test_the_first_lesson_shows_each_rows_counts_with_a_recount_and_asks_about_them(course, visit):
    page, (actual, predicted) = visit(course / "01-four-cells.html"), sides("spam", "spam")
    player = page.locator(".player", has_text=re.compile("recount"))
    for seen in range(1, 6):
        counts = recount(actual[:seen], predicted[:seen])
        line = player.locator("tr[aria-current] td").all_inner_texts()
        assert line[2:] == [*map(str, counts.values()), str(seen)]
        tally = " ".join(f"{cell}={count}" for cell, count in counts.items())
        assert f"gives the same counts: {tally}" in " ".join(player.inner_text().split())
        player.get_by_role("button", name="Next").click()
    assert page.locator(".asked", has_text="prefix invariant").is_visible()


@pytest.mark.parametrize("lesson", EXERCISES)
def test_each_coding_lesson_ends_in_its_exercise(lesson, course, visit):
    last = visit(course / f"{lesson}.html").locator(".lesson > :not(nav, .tools):visible").last
    assert f"tracer exercise {EXERCISES[lesson]} " in last.inner_text()


def test_each_interview_question_has_a_follow_up_and_each_has_an_answer(course, visit):
    page = visit(course / "11-review.html")
    folds = page.locator("#interview-questions ~ details").all()
    follows = [fold.inner_text().startswith("Follow-up") for fold in folds]
    order = "".join("f" if each else "Q" for each in follows)
    assert re.fullmatch("(Qf+){5,}", order), order
    for fold in folds:
        fold.locator("summary").click()
        assert fold.locator("p").first.is_visible()
