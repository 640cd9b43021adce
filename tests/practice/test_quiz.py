"""A whole quiz, in the terminal and in Chromium. The spam example has TP 3, FP 1, FN 4, TN 6."""

import re

import pytest

from tracer.practice.generator import TOPICS
from tracer.practice.quiz import Session, deck
from tracer.practice.quiz_terminal import play

QUIZ = "quiz --example spam --seed 1"


def right_answer(question):
    if question.options:
        return "abcd"[[option.right for option in question.options].index(True)]
    return str(question.result.exact)


def script():
    """Right answers, but precision is first unreadable and then recall; and the cards asked."""
    session, moves = Session(deck(None, 1, example="spam")), []
    while session.queue:
        at = session.queue.pop(0)
        question = session.deck.cards[at].question
        slip = question.metric == "precision" and at < session.deck.asked
        moves.append((question, ["no idea", "6/14", "0.75"] if slip else [right_answer(question)]))
        session.record(at, not slip)
    return moves


def test_a_whole_quiz_in_the_terminal(run):
    ran = run(QUIZ, stdin="\n".join(typed for _, answers in script() for typed in answers) + "\n")
    text = ran.prose
    assert ran.status == 0 and text.count("not marked") == text.count("Not right") == 1
    assert "That is recall" in text and text.count("Work out precision.") == 2
    assert text.endswith("Right at the first try: 8 of 9. To review: precision.")
    steps = [len(re.findall(r"Step \d", part)) for part in text.split("Work out ")[1:]]
    assert steps == [3, 3, 2, 1]  # precision is missed, then each success fades a step


def test_a_whole_quiz_in_chromium(run, visit, accessible, tmp_path):
    run(f"{QUIZ} -o quiz.html")
    page, steps = visit(tmp_path / "quiz.html", width=360), []
    accessible(page)
    for question, answers in script():
        steps += [page.locator(".question li").count()] * (not question.options)
        for typed in answers:
            if question.options:
                page.locator("[data-option]").nth("abcd".index(typed)).click()
            else:
                page.get_by_label("Your answer").fill(typed)
                page.keyboard.press("Enter")
            said = {"no idea": "not marked", "6/14": "That is recall"}.get(typed, "Right")
            assert said in page.get_by_role("status").inner_text()
            if typed in ("6/14", "0.75"):
                accessible(page)
        page.get_by_role("button", name="Next question").click()
    assert steps == [3, 3, 2, 1]
    assert " ".join(page.get_by_role("status").inner_text().split()) == (
        "Right at the first try: 8 of 9. To review: precision."
    )
    accessible(page)


def test_the_page_has_folded_answers_without_a_script(run, visit, tmp_path):
    run(f"{QUIZ} -o quiz.html")
    page = visit(tmp_path / "quiz.html", java_script_enabled=False)
    assert page.locator("details:visible").count() == 8


@pytest.mark.parametrize("topic", TOPICS)
def test_every_topic_can_be_won_and_ends_when_all_is_skipped(topic, run):
    for seed in range(4):
        cards = deck(topic, seed)
        answers = [right_answer(card.question) for card in cards.cards[: cards.asked]]
        line = f"quiz --topic {topic} --seed {seed}"
        assert run(line, stdin="\n".join(answers)).prose.endswith("Nothing to review.")
        assert "first try: 0 of" in run(line, stdin="skip\n" * 60).prose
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
    assert ran.status == 0 and ran.prose.endswith("No question was answered.")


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
