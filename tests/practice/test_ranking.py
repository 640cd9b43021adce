"""A wrong number has one cause: on the key, for the marker, in a quiz and in a question bank."""

import re
from fractions import Fraction

import pytest

from tracer import assets
from tracer.explain.blocks import Paragraph
from tracer.explain.words import plain
from tracer.practice.export.bank import items
from tracer.practice.homework.sheets import documents
from tracer.practice.marking import mark_together
from tracer.practice.quiz.page import key
from tracer.practice.topics import TOPICS
from tracer.practice.worksheet import expected, worksheet


def listed(work):
    """Each number on a key, as a student would write it."""
    for sheet in work.sheets:
        for at, question in enumerate(sheet.numerical):
            for number, causes in expected(question).items():
                is_whole = question.is_count and number.denominator == 1
                yield sheet, at, f"{float(number):.{0 if is_whole else 2}f}", causes


@pytest.mark.parametrize("topic", TOPICS)
def test_the_marker_and_the_banks_give_the_keys_cause(topic):
    work = worksheet(topic, 30, 7, "1")
    banks = {sheet.variant.number: [*items(sheet)] for sheet in work.sheets}
    in_banks = 0
    for sheet, at, typed, causes in listed(work):
        answers = [typed if place == at else "" for place in range(len(sheet.numerical))]
        named = mark_together(sheet.numerical, answers)[at].verdict.causes
        assert named[0].mistake.id == causes[0].mistake.id, (sheet.stamp, typed)
        item = banks[sheet.variant.number][at]
        said = [each.feedback for each in item.mistakes if each.low <= Fraction(typed) <= each.high]
        if said:
            assert said == [" Or: ".join(plain(wrong.explanation) for wrong in causes)]
            in_banks += 1
        else:  # Moodle reads the right answer 1/3 as 1, so a bank cannot blame a whole number
            assert Fraction(typed).denominator == 1 and not sheet.numerical[at].is_count
    assert in_banks > 100


@pytest.mark.parametrize("topic", TOPICS)
def test_the_quiz_page_gives_the_keys_cause(topic, browser):
    page = browser.new_page()
    for script in ("exact.js", "marking.js"):
        page.add_script_tag(path=assets.folder("templates") / "html" / script)
    work = worksheet(topic, 30, 7, "1")
    cases = [*listed(work)]
    shown = page.evaluate(
        "([keys, all]) => all.map(([typed, n, at]) => markAnswer(typed, keys[n - 1][at]).causes)",
        [
            [[*map(key, sheet.numerical)] for sheet in work.sheets],
            [[typed, sheet.variant.number, at] for sheet, at, typed, _ in cases],
        ],
    )
    page.close()
    for (sheet, at, typed, causes), places in zip(cases, shown, strict=True):
        assert sheet.numerical[at].wrongs[places[0]] == causes[0], (sheet.stamp, typed)


def test_every_screening_key_and_the_marker_blame_the_prevalence():
    work = worksheet("screening", 30, 7, "1")
    for sheet, page in zip(work.sheets, documents(work, True), strict=True):
        tp, fn, tn, fp = (question.result.exact for question in sheet.numerical[:4])
        hits, alarms = tp / (tp + fn), fp / (fp + tn)
        typed = f"{float(hits / (hits + alarms)) + 1e-9:.2f}"
        causes = sheet.numerical[4].mark(typed).causes
        assert [wrong.mistake.id for wrong in causes] == ["prevalence-ignored"]
        text = " ".join(plain(b.text) for b in page.blocks if isinstance(b, Paragraph))
        assert re.search(rf"{typed} ignores the prevalence[;.]", text)


def test_macro_f1_from_the_macro_averages_comes_before_rounding():
    macro_f1 = worksheet("averages", 4, 7, "1").sheets[3].numerical[2]
    assert [wrong.mistake.id for wrong in macro_f1.mark("0.67").causes] == ["f1-of-averages"]


def test_check_ranks_as_the_topic_does(run):
    rates = "sensitivity=0.8,specificity=0.8,prevalence=1%"  # so accuracy is 0.8 too
    said = run(f"check --rates {rates} --answer ppv=0.80").prose
    assert "That ignores the prevalence" in said and "That is accuracy" not in said


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("--topic backwards --ask precision,recall", r"(precision or recall|recall or precision) "),
        ("--topic screening --ask specificity,npv", r"for specificity is .* on 5 of 5 sheets"),
        ("--topic backwards --ask f1", None),
        ("--topic backwards", None),
        ("--topic binary --ask recall", None),
    ],
)
def test_an_answer_that_is_printed_on_its_sheet_gets_one_warning(line, warning, run):
    done = run(f"worksheet {line} --variants 5 --seed 7 -o out")
    assert done.status == 0 and done.err.count("printed among the facts") == bool(warning)
    assert not warning or re.search(warning, done.err)
