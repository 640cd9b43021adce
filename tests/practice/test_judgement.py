"""One judgement: check, mark and the quiz page name the same cause, and the plainest one."""

import math
import os
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import tracer
from tracer import assets
from tracer.api.subjects import SUBJECTS
from tracer.explain.words import plain
from tracer.measure.registry import METRICS
from tracer.options.source import Source
from tracer.options.table import parse
from tracer.practice.homework.answers_file import read_answers
from tracer.practice.homework.marks import mark
from tracer.practice.quiz.deck import deck
from tracer.practice.quiz.page import key
from tracer.practice.topics import TOPICS
from tracer.practice.worksheet import worksheet

SET = "--topic binary --seed 7"
HEADER = "student,variant,tp,fp,fn,tn,precision,recall,f1\n"


def marked(data, rows):
    Path("a.csv").write_text(HEADER + rows)
    return data(f"mark a.csv {SET}")


def test_f1_from_the_students_own_two_values_earns_half(data):
    [student] = marked(data, "a,6,8,1,7,3,0.58,0.53,0.55\n")["students"]
    assert student["answers"][-1]["follows"] and not student["answers"][-1]["mistakes"]


def test_too_few_places_is_not_blamed_on_a_formula(data, run):
    found = marked(data, "a,1,3,1,6,4,0.8,0.3,0.5\n")
    assert found["mistakes"] == {} and found["students"][0]["score"] == 4
    run(f"mark a.csv {SET} -o out --format markdown")
    assert "3 answers with too few places" in Path("out/summary.md").read_text("utf-8")


def test_working_is_read_and_an_absent_student_is_left_out(data, run):
    found = marked(data, "a,1,3,1,6,4,3/4,1/3 = 0.33,0.46\nb,2,,,,,,,\n")
    assert [(s["score"], s["absent"]) for s in found["students"]] == [(7, False), (0, True)]
    run(f"mark a.csv {SET} -o out --format markdown")
    summary = Path("out/summary.md").read_text("utf-8")
    assert "The mean is 7" in summary and "There are no answers from b" in summary


def test_the_wrong_seed_is_suspected(run, data):
    Path("a.csv").write_text(
        HEADER + "".join(f"s{n},{n},20,21,22,23,.01,.02,.03\n" for n in (1, 2))
    )
    assert "seed or the topic" in data(f"mark a.csv {SET}")["notes"][0]["text"]
    assert "seed or the topic" in run(f"mark a.csv {SET} -o out --format markdown").err
    assert "seed or the topic" in Path("out/summary.md").read_text("utf-8")[:500]


def test_every_value_that_tracer_or_float32_prints_is_right(data):

    counts = "--counts tp=188,fp=11,fn=24,tn=346"
    for name, result in data(f"trace {counts} --metrics all")["metrics"].items():
        for value in (result["value"], float(np.float32(result["value"]))):
            assert data(f"check {counts} --answer {name}={value}")["answers"][0]["correct"], name


@pytest.mark.parametrize("average", ["micro", "macro", "weighted"])
def test_check_finds_the_average(average, data):
    value = data("trace --example pets")["averages"][average]["f1"]["value"]
    [answer] = data(f"check --example pets --answer f1={value}")["answers"]
    assert answer["correct"] and answer["average"] == average


def test_a_librarys_convention_is_not_called_wrong(run):
    ran = run("check --labels 0,1,2,2 --predictions 0,1,2,2 --answer macro_f1=0.6")
    assert "over 5 classes" in ran.prose and "Not right" not in ran.out


def slips(question):
    """Each slip, with what its verdict must be."""
    exact = question.result.measured
    if question.is_amount:
        yield str(int(exact) + 37), "not right"
    elif exact:
        two = round(exact, 2)
        if abs(round(exact, 1) - exact) > Fraction(1, 200) and exact * 20 % 2 != 1:
            yield f"{float(exact):.1f}", "coarse"
        if exact - (cut := Fraction(math.floor(exact * 100), 100)) > Fraction(1, 200) and cut:
            yield f"{float(cut):.2f}", "rounding"
        if 0.02 < two < 1:
            yield f"{float(exact) * 100:.1f}", "percent"
    for wrong in question.wrongs:
        if wrong.value is not None and wrong.mistake.kind == "common":
            yield f"{wrong.value.numerator}/{wrong.value.denominator}", wrong.mistake.id


@pytest.mark.parametrize("topic", TOPICS)
def test_each_planted_slip_has_one_cause_everywhere(topic, browser, tmp_path):

    page = browser.new_page()
    for script in ("exact.js", "marking.js"):
        page.add_script_tag(path=assets.folder("templates") / "html" / script)
    work, seen = worksheet(topic, 30, 7, "1"), Counter()
    columns = [question.column for question in work.sheets[0].numerical]
    planted = [
        (sheet, at, typed, cause)
        for sheet in work.sheets
        for at, question in enumerate(sheet.numerical)
        for typed, cause in slips(question)
    ]
    lines = [["student", "variant", *columns]]
    for n, (sheet, at, typed, _) in enumerate(planted):
        lines.append([f"s{n}", str(sheet.variant.number), *[""] * len(columns)])
        lines[-1][2 + at] = typed
    (tmp_path / "a.csv").write_text("".join(",".join(line) + "\n" for line in lines))
    students = mark(work, read_answers(str(tmp_path / "a.csv"), Source()), True).students
    keys = {(s.variant.number, at): key(q) for s in work.sheets for at, q in enumerate(s.numerical)}
    in_page = page.evaluate(
        "([keys, all]) => all.map(([typed, at]) => markAnswer(typed, keys[at]))",
        [
            {str(place): each for place, each in keys.items()},
            [[typed, str((sheet.variant.number, at))] for sheet, at, typed, _ in planted],
        ],
    )
    page.close()
    for (sheet, at, typed, cause), student, shown in zip(planted, students, in_page, strict=True):
        question = sheet.numerical[at]
        checked = question.mark(typed)
        ids = [wrong.mistake.id for wrong in checked.causes]
        assert student.marked[at].verdict == checked, typed
        assert (shown["right"], shown["notes"]) == (checked.right, [*checked.notes]), typed
        assert [question.wrongs[n].mistake.id for n in shown["causes"]] == ids, typed
        if cause in ("coarse", "rounding", "percent"):
            assert checked.notes == [cause] and not ids, typed
        else:
            assert cause in ids or (cause == "not right" and not checked.right), typed
        seen[cause] += 1
    assert len(seen) > 3


def test_the_page_follows_a_miscount_through_as_python_does(browser):
    page = browser.new_page()
    for script in ("exact.js", "marking.js"):
        page.add_script_tag(path=assets.folder("templates") / "html" / script)
    for sheet in worksheet("binary", 30, 7, "1").sheets:
        tp, fp, _, _, precision, *_ = sheet.numerical
        more, alarms = int(tp.result.exact) + 3, int(fp.result.exact)
        typed = f"{more}/{more + alarms}"
        assert precision.mark(typed, tp.own(str(more))).follows
        shown = page.evaluate(
            "([typed, key, earlier]) => markAnswer(typed, key, earlier)",
            [typed, key(precision), [[key(tp), str(more)]]],
        )
        assert shown["notes"] == ["follows"]
    page.close()


@pytest.mark.parametrize("metric", METRICS, ids=lambda metric: metric.key)
def test_the_page_follows_every_formula_through_as_python_does(metric, browser):
    page = browser.new_page()
    for script in ("exact.js", "marking.js"):
        page.add_script_tag(path=assets.folder("templates") / "html" / script)
    prices = {"beta": 0.5, "costs": "fp=1.5,fn=5,tp=1,tn=2", "metrics": "all"}
    miscounted = {"tp": 11, "fp": 6, "fn": 5, "tn": 70}
    theirs = tracer.trace(counts=miscounted, **prices).metrics[metric.key]
    del prices["metrics"]
    for earlier in (miscounted, {"precision": "0.11", "recall": "0.9"}):
        answers = {**earlier, metric.key: f"{theirs:.4f}"}
        checked = SUBJECTS["check"].run(example="patients", answers=answers, **prices)
        by_key = dict(zip(answers, checked.marked))
        last = by_key.pop(metric.key)
        shown = page.evaluate(
            "([typed, key, earlier]) => markAnswer(typed, key, earlier)",
            [last.given, key(last.question), [[key(m.question), m.given] for m in by_key.values()]],
        )
        assert (shown["notes"] == ["follows"]) == bool(last.verdict.follows)
        assert last.verdict.follows or earlier is not miscounted
    page.close()


@pytest.mark.parametrize(
    ("line", "needed"),
    [
        ("--example spam --costs fp=2,fn=7 --ask cost", "Each FP costs 2, each FN costs 7"),
        ("--example pets --classes cat,dog", "Use only cat and dog"),
        ("--rates sensitivity=0.9,specificity=0.95,prevalence=1% --population 1000", "not a whole"),
        ("--topic screening", "TP = sensitivity . 500"),
    ],
)
def test_a_question_carries_what_it_needs(line, needed, run):
    assert re.search(needed, run(f"quiz {line} --seed 1 --format markdown").prose)


@pytest.mark.parametrize("seed", range(8))
def test_every_threshold_question_can_be_worked_from_the_scores_on_view(seed):

    dice = np.random.default_rng(seed)
    labels, scores = [1, 0, *dice.integers(0, 2, 10)], dice.random(12)
    quiz = deck(parse({"labels": labels, "scores": scores, "topic": "thresholds"}))
    for case, question in quiz.cards[: quiz.asked]:
        table = case.data()
        column = [*map(plain, table.head)].index("score")
        shown = [float(plain(row[column])) for row in table.rows]
        for threshold in map(float, re.findall(r"\d\.\d+", plain(question.prompt))):
            assert threshold in (0.5, *shown)
            passing = sum(score >= threshold for score in shown)
            if question.metric == "precision" and question.result and passing:
                found = sum(y for y, score in zip(labels, shown) if score >= threshold)
                assert question.result.exact == Fraction(int(found), passing)


@pytest.mark.parametrize(
    ("earlier", "typed", "follows"),
    [(["0.5", "0.5"], "0.50", True), (["undefined", "0.5"], "undefined", False)],
)
def test_the_page_follows_through_from_an_undefined_rate(earlier, typed, follows, browser):
    """No row is predicted positive, so precision has no true value to fall back on."""
    page = browser.new_page()
    for script in ("exact.js", "marking.js"):
        page.add_script_tag(path=assets.folder("templates") / "html" / script)
    answers = dict(zip(("precision", "recall", "f1"), [*earlier, typed]))
    *rates, f1 = SUBJECTS["check"].run(counts="tp=0,fp=0,fn=4,tn=9", answers=answers).marked
    shown = page.evaluate(
        "([typed, key, earlier]) => markAnswer(typed, key, earlier)",
        [typed, key(f1.question), [[key(each.question), each.given] for each in rates]],
    )
    page.close()
    assert (shown["notes"] == ["follows"], bool(f1.verdict.follows)) == (follows, follows)


def test_the_terminal_says_that_an_answer_follows(run):
    """Accuracy is 0.8. The error rate is then worked from a wrong accuracy."""
    line = "quiz --counts tp=3,fp=1,fn=2,tn=9 --ask accuracy,error_rate"
    ran = run(line, stdin="0.55\nskip\n0.45\n")
    assert "Follows from your own answers" in ran.prose


@pytest.mark.slow
def test_a_quiz_page_has_the_same_bytes_under_any_hash_seed():
    """These two seeds put a set of precision and recall in different orders."""
    command = [sys.executable, "-m", "tracer", "quiz", "--seed", "1", "--format", "html"]
    pages = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": n}) for n in "15"}
    assert len(pages) == 1
