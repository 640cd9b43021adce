"""A whole quiz, in the terminal and in Chromium. The spam example has TP 3, FP 1, FN 4, TN 6."""

import re

import pytest
from shown import solved
from sklearn import metrics

from tracer.options.table import parse
from tracer.practice.quiz import deck as decks
from tracer.practice.quiz.terminal import play
from tracer.practice.topics import TOPICS

QUIZ = "quiz --example spam --seed 1"


def deck(topic, seed, **options):
    return decks.deck(parse({"topic": topic, "seed": seed, **options}))


def generated_answer(case, question):
    """Worked by scikit-learn, from the rows that the student is shown."""
    if given := case.analysis.options.source.given:
        return f"{solved(given)[question.metric]:.6f}"
    if rates := case.analysis.options.source.rates:
        found, cleared, ill = (int(rate[:-1]) for rate in rates.values())
        tp, tn = ill * found, (100 - ill) * cleared
        fn, fp = 100 * ill - tp, 100 * (100 - ill) - tn
        cells = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
        return str(
            (cells | {"precision": f"{tp}/{tp + fp}", "npv": f"{tn}/{tn + fn}"})[question.metric]
        )
    table = case.analysis.rows.table
    y, p = table.labels, table.predictions
    if "average" in question.details:
        score = getattr(metrics, f"{question.metric}_score")
        return f"{score(y, p, average=question.details['average']):.6f}"
    y, p = (side == table.classes.index(case.analysis.positive) for side in (y, p))
    if question.metric == "roc_auc":
        return f"{metrics.roc_auc_score(y, table.scores):.6f}"
    cells = {"tp": y & p, "fp": ~y & p, "fn": y & ~p, "tn": ~y & ~p}
    if question.metric in cells:
        return str(cells[question.metric].sum())
    return f"{getattr(metrics, f'{question.metric}_score')(y, p, zero_division=0):.6f}"


def script():
    """What is typed at each question. Precision is missed, and comes back on other data."""
    cards = deck(None, 1, example="spam")
    spare = cards.cards[cards.spares()["precision"][0]]
    right = ["b", "a", None, "b", "3/7", generated_answer(*spare), "6/11", "b", "b"]
    return [[typed] if typed else ["no idea", "6/14", "0.75"] for typed in right]


def test_a_whole_quiz_in_the_terminal(run):
    ran = run(QUIZ, stdin="\n".join(typed for answers in script() for typed in answers) + "\n")
    text = ran.prose
    assert ran.status == 0 and text.count("not marked") == text.count("Not right") == 1
    assert "That is recall" in text and text.count("Work out precision.") == 2
    assert text.endswith("Right at the first try: 8 of 9. To review: precision.")
    steps = [len(re.findall(r"Step \d", part)) for part in text.split("Work out ")[1:]]
    assert steps == [3, 3, 2, 1]  # precision is missed, then each success fades a step


def test_a_whole_quiz_in_chromium(run, visit, accessible, tmp_path):
    run(f"{QUIZ} -o quiz.html")
    page, steps = visit(tmp_path / "quiz.html", width=360), []
    for answers in script():
        chosen = answers[0] in "abcd"
        steps += [page.locator(".question li").count()] * (not chosen)
        for typed in answers:
            if chosen:
                page.locator("[data-option]").nth("abcd".index(typed)).click()
            else:
                page.get_by_label("Your answer").fill(typed)
                page.keyboard.press("Enter")
            said = {"no idea": "not marked", "6/14": "That is recall"}.get(typed, "Right")
            assert said in page.get_by_role("status").inner_text()
            if typed == "0.75":
                accessible(page)
        page.get_by_role("button", name="Next question").click()
    assert steps == [3, 3, 2, 1]
    assert " ".join(page.get_by_role("status").inner_text().split()) == (
        "Right at the first try: 8 of 9. To review: precision."
    )


def test_the_page_has_folded_answers_without_a_script(run, visit, tmp_path):
    run(f"{QUIZ} -o quiz.html")
    page = visit(tmp_path / "quiz.html", java_script_enabled=False)
    assert page.locator("details:visible").count() == 8


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.slow
def test_every_number_agrees_with_scikit_learn_and_skipping_ends(topic, run):
    for seed in range(2):
        for case, question in deck(topic, seed).cards:
            assert not question.result or question.mark(generated_answer(case, question)).right
    assert "first try: 0 of" in run(f"quiz --topic {topic} --seed 1", stdin="skip\n" * 60).prose
    assert run(f"quiz --topic {topic} -o quiz.html").status == 0


def test_choices_have_the_answers_that_the_data_gives():
    def chosen(topic, **rows):
        cards = deck(topic, 1, **rows)
        return {
            str(q.prompt): str(option.text)
            for _, q in cards.cards[: cards.asked]
            for option in q.options
            if option.right
        }

    guards = chosen("guards", example="fraud")
    assert list(guards.values()) == ["Yes", "No", "No"]
    moves = chosen("thresholds", labels=[0, 1, 0], scores=[0.9, 0.6, 0.2])
    assert "It falls" in moves.values()


def test_ctrl_c_and_the_end_of_input_leave_with_the_summary(run):
    def interrupt():
        raise KeyboardInterrupt

    shown = []
    play(deck("cells", 1), shown.extend, interrupt)
    assert shown[-2].text == "Summary"
    ran = run(QUIZ)
    assert ran.status == 0 and ran.prose.endswith(
        "No question was answered. Still to answer: 8 of 8."
    )


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("--topic nope", "cells"),
        ("--example spam --topic thresholds", "--score-column"),
        ("--example pets --topic binary", "--positive"),
        ("--counts tp=1,fp=2,fn=3,tn=4 --topic cells", "rows"),
        ("-o quiz.json", ".html"),
        ("-", "standard input"),
    ],
)
def test_a_quiz_that_cannot_be_set_is_refused(line, word, refused):
    assert word in refused(f"quiz {line}")
