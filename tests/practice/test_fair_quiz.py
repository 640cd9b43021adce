"""A quiz says only what is true of the data on view, and marks by what that data gives."""

import pytest

from tracer.explain.words import plain
from tracer.options.table import parse
from tracer.practice.quiz.deck import deck
from tracer.read.examples import catalogue

ROUNDED = "fn=13,tn=78,recall=0.77,precision=0.74"
# 0.77 x 13 / 0.23 = 43.52, and only 43 fits both rates. FP is then TP / 0.74 - TP.
# F1 is 86/114 = 0.754 from 43 and 15, and 88/116 = 0.759 from 44 and 15.
ANSWERS = [
    (["43", "44", "43.52", "43.5"], ["42", "45", "10"]),
    (["15", "15.11", "15.29", "15.46"], ["14", "16"]),
    (["0.75", "0.76", "88/116"], ["0.74", "0.77", "0.8"]),
]


def test_rounded_rates_are_called_rounded_and_marked_by_what_they_give():
    quiz = deck(parse({"given": ROUNDED, "seed": 1}))
    assert "rounded (recall and precision)" in plain(quiz.cards[0].case.setting)
    for card, (right, wrong) in zip(quiz.cards[: quiz.asked], ANSWERS, strict=True):
        assert [typed for typed in right + wrong if card.question.mark(typed).right] == right


def test_exact_rates_allow_nothing_more():
    case, question = deck(parse({"given": "fn=5,tn=50,recall=0.75,precision=0.6"})).cards[0]
    assert "rounded" not in plain(case.setting)
    assert [n for n in range(10, 20) if question.mark(str(n)).right] == [15]


def test_the_page_allows_for_rounded_rates_too(run, visit, tmp_path):
    run(f"quiz --given {ROUNDED} --seed 1 -o quiz.html")
    page = visit(tmp_path / "quiz.html")
    assert "rounded" in page.locator(".case").inner_text()
    for typed in ("44", "15.46", "0.76"):
        page.get_by_label("Your answer").fill(typed)
        page.keyboard.press("Enter")
        said = page.get_by_role("status").inner_text()
        assert said.startswith("Right") and "The rounded rates give that" in said
        page.get_by_role("button", name="Next question").press("Enter")


@pytest.mark.parametrize("name", catalogue())
def test_no_example_brings_the_story_of_its_walkthrough(name, run):
    example = catalogue()[name]
    needs = {"logits": "--threshold 0.5", "lucky-gain": "--prediction-column old"}
    needs["real-gain"] = needs["lucky-gain"]
    done = run(f"quiz --example {name} {needs.get(name, '')} --seed 1 --format markdown")
    if example.input.keys() & {"multilabel", "entities"}:
        assert "holds a set" in done.err
    else:
        assert example.origin.title in done.prose and example.origin.story not in done.prose
