"""The probability before and after a test, and a tree whose words are hard to fit."""

import pytest
from shown import Page, Picture

import tracer


def test_the_probability_is_drawn_before_and_after_the_test():
    [step] = Page(tracer.trace(given="prevalence=0.2,lr+=6")).titled("^After")
    (zero, _), (one, _) = step.marks("odds", "polyline")[0]
    drawn = [(x - zero) / (one - zero) for [(x, _)] in step.marks("odds", "circle")]
    assert drawn == pytest.approx([0.2, 1.5 / 2.5], abs=0.001)


def test_only_the_still_tree_works_out_the_ppv():
    still = Picture(tracer.trace(example="rare-disease", figure="tree").to_svg())
    assert "PPV = TP / positive tests = 90/585 = 0.154" in still.texts()
    [step] = Page(tracer.trace(example="rare-disease")).titled("^Which positive tests")
    assert "0.154" not in " ".join(step.picture("tree").texts())


def test_the_tree_gives_no_count_away_before_its_step():
    page = Page(tracer.trace(rates="sensitivity=90%,specificity=80%,prevalence=10%"))
    steps = page.titled("^(Start with|How many)")
    assert [step.picture("tree").texts().count("?") for step in steps] == [6, 4, 2, 0]
