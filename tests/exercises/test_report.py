"""What a learner reads, from findings that were worked by hand."""

import csv
import io
import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from tracer.exercises import causes
from tracer.exercises.findings import Cause, Failure, Finding, Raised, Row
from tracer.exercises.ladder import LADDER, exercise_named
from tracer.exercises.quoting import pasteable, side_by_side
from tracer.exercises.report import report
from tracer.exercises.source import examine_source
from tracer.lessons.course import BUILT_IN as COURSE
from tracer.lessons.course import stems_in
from tracer.render import output

RELEASED = Path(__file__).parents[1] / "released"
BUILT_IN = stems_in(COURSE)
NO_GUARD = Cause("no_guard", "It divides by 0.", "Empty denominators", "03-empty-denominators")
DIVIDED = Raised("ZeroDivisionError", "division by zero", 7, "    return tp / (tp + fp)")
# Recall in place of precision.
SWAPPED = Failure(
    {"y": [1, 0], "p": [1, 1]},
    "precision([1, 0], [1, 1])",
    0.5,
    1.0,
    rows=(
        Row(0, 1, 1, (1, 0, 0, 0), expected=1.0, got=1.0),
        Row(1, 0, 1, (1, 1, 0, 0), expected=0.5, got=1.0, agrees=False),
    ),
    parts_at=1,
)
UNGUARDED = Failure(
    {"y": [0], "p": [0]},
    "precision([0], [0])",
    0.0,
    error=DIVIDED,
    cause=NO_GUARD,
    rows=(Row(0, 0, 0, (0, 0, 0, 1), expected=0.0, error=DIVIDED, agrees=False),),
    parts_at=0,
)
PASSED = Finding("counts", "counts", True, 1234, edges=("one row",), remarks=("It is slow.",))


def failed(*failures, exercise="precision"):
    return Finding(exercise, exercise, False, 9, failures)


def shown(*findings, format="text", **more):
    return "".join(output.parts(report(findings, **more), format))


def words(*findings, **more):
    return " ".join(shown(*findings, **more).split())


def answer(page):
    return re.search(r'aria-label="Answer">(.*?)</section>', page, re.S)[1]


def test_a_pass_says_how_many_inputs_were_tried_and_that_it_is_no_proof():
    text = words(PASSED)
    assert text.startswith("counts passed")
    order = ["1,234 inputs", "not proof", "It is slow.", "Edge cases that passed", "one row"]
    assert sorted(order, key=text.index) == order


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_the_call_comes_before_the_rows(format):
    text = shown(failed(SWAPPED), format=format)
    order = ["precision([1, 0], [1, 1])", "Your value", "Row by row", "How to get the right value"]
    assert sorted(order, key=text.index) == order


def test_the_first_row_that_differs_has_an_arrow():
    text = words(failed(SWAPPED))
    assert "Your value 1.0 Right value 0.5" in text
    assert "- 0 1 1 TP 1 0 0 0 1.0 1.0 -> 1 0 1 FP 1 1 0 0 1.0 0.5" in text
    assert "precision = TP / (TP + FP) = 1 / (1 + 1) = 1/2 = 0.500" in text


def test_an_exception_shows_its_line_and_the_working_shows_the_guard():
    text = words(failed(UNGUARDED))
    assert "at line 7: return tp / (tp + fp) ZeroDivisionError: division by zero" in text
    assert "We cannot divide: no row is predicted class 1" in text


def test_a_lesson_is_a_link_only_where_there_is_a_course():
    finding, page = failed(UNGUARDED), "03-empty-denominators.html"
    assert f"run tracer build -o course then open course/{page}" in words(finding)
    html = answer(shown(finding, format="html", lessons=BUILT_IN))
    assert f'href="{page}"' in html and "Press a number" not in html
    assert f"[Empty denominators](<{page}>)" in shown(finding, format="markdown", lessons=BUILT_IN)
    alone = shown(finding, format="html", lessons=())
    assert "Empty denominators" in alone and page not in alone


@pytest.mark.parametrize("course", [None, *sorted(RELEASED.glob("*/course"))])
def test_each_cause_leads_to_a_lesson_of_the_course_by_its_title(course):
    finding = failed(UNGUARDED)
    for key in causes._WORDING:
        failure = replace(finding.failures[0], cause=causes.cause(key, "a", "b"))
        text = shown(
            replace(finding, failures=(failure,)), format="markdown", lessons=stems_in(course)
        )
        [(title, stem)] = re.findall(r"\[(.*?)\]\(<(.*?)\.html>\)", text)
        lesson = (course or COURSE) / f"{stem}.md"
        assert lesson.is_file(), key
        assert course or lesson.read_text("utf-8").startswith(f"# {title}\n")


def test_only_the_keys_that_differ_are_marked_and_worked():
    right = {"accuracy": 2 / 3, "precision": 0.75, "recall": 0.75, "f1": 2 / 3}
    got = right | {"f1": 0.75}
    rows = (Row(0, 0, 0), Row(1, 0, 1), Row(2, 1, 1, expected=right, got=got, agrees=False))
    failure = Failure({}, "f()", right, got, rows=rows, parts_at=2, differs=("f1",))
    failure = replace(failure, setting={"average": "macro"})
    text = words(failed(failure, exercise="classification_metrics"))
    assert "recall 0.75 0.75 right f1 0.75 0.666667 WRONG" in text and text.count("WRONG") == 1
    assert "-> 2 1 1 TP 2 1 1 0.75 0.666667" in text
    assert "macro F1 = (2/3 + 2/3) / 2" in text and "macro recall" not in text


def test_a_prefix_that_the_task_does_not_allow_has_no_value():
    rows = (Row(0, 0, 0.5, allowed=False), Row(1, 1, 0.5, expected=0.5, got=1.0, agrees=False))
    text = words(failed(Failure({}, "f()", 0.5, 1.0, rows=rows, parts_at=1), exercise="roc_auc"))
    assert "- 0 0 0.5 -> 1 1 0.5 1.0 0.5" in text and "(0 + 1/2) / (1 x 1)" in text


def test_the_working_of_f_beta_has_the_beta_of_the_call():
    failure = replace(SWAPPED, expected=1.25 / 2.25, setting={"beta": 0.5})
    assert "0.556" in words(failed(failure, exercise="fbeta"))


def test_the_answer_has_every_verdict_and_only_the_first_fault():
    page = shown(PASSED, failed(UNGUARDED, SWAPPED), format="html")
    top = answer(page)
    assert "1 of 2 functions passed" in page and "Fault 2 of 2" in page
    assert "passed on 1,234 inputs" in top and "failed, with 2 faults" in top
    assert UNGUARDED.call in top and SWAPPED.call not in top and SWAPPED.call in page


def test_a_file_that_cannot_run_is_not_called_an_input():
    error = Raised("SyntaxError", "expected ':'", 1, "def f()")
    finding = Finding("a.py", "", False, 0, (Failure({}, "def f()", None, error=error),))
    text = words(finding)
    assert "line 1: def f() SyntaxError" in text and "input" not in text and "value" not in text


def test_a_changed_input_shows_no_values_if_they_are_right():
    rows = (Row(0, 1, 1, (1, 0, 0, 0), expected=1.0, got=1.0),)
    text = words(failed(Failure({}, "f()", 1.0, 1.0, rows=rows, note="After the call, y is [].")))
    assert text.endswith("f() After the call, y is [].")


def test_json_is_strict():
    failure = replace(SWAPPED, got={(1, 2): [float("nan"), float("inf")]})
    data = json.loads(shown(failed(failure, UNGUARDED), format="json"), parse_constant=pytest.fail)
    first, second = data["functions"][0]["failures"]
    assert (data["schema"], data["kind"]) == (1, "verify")
    assert (first["arguments"], first["got"]) == (SWAPPED.arguments, {"(1, 2)": [None, None]})
    assert (first["error"], first["cause"]) == (None, None)
    assert (second["error"], second["cause"]) == ("ZeroDivisionError: division by zero", "no_guard")


@pytest.mark.parametrize("format", ["text", "markdown", "html", "csv"])
def test_a_learners_text_stays_short_and_stays_text(format):
    theirs = "=1<img src=x>\x1b[2J" + "z" * 100_000
    raised = replace(UNGUARDED, error=Raised(theirs, theirs, 1, theirs))
    rows = tuple(replace(row, got=theirs) for row in SWAPPED.rows)
    finding = replace(failed(raised, replace(SWAPPED, got=theirs, rows=rows)), name=theirs)
    text = shown(finding, format=format)
    assert "\x1b" not in text and text.count("z") < 3000
    if format == "html":
        assert "<img" not in text
    if format == "csv":
        assert not any(cell[:1] == "=" for row in csv.reader(io.StringIO(text)) for cell in row)


def test_values_that_round_alike_are_shown_in_full():
    assert side_by_side(0.3333334, 0.3333331) == ("0.3333334", "0.3333331")
    assert side_by_side(2 / 3, 1e-9) == ("0.666667", "1e-09")


def test_a_long_call_is_wrapped_and_gives_the_same_lists():
    labels = random.Random(0).choices([0, -1, 0.25], k=70)
    lines = pasteable(f'f({labels}, {labels[::-1]}, average="macro")')
    called = eval("\n".join(lines), {"f": lambda *lists, average: lists})
    assert called == (labels, labels[::-1]) and max(map(len, lines)) <= 76


def test_a_call_that_would_fill_the_screen_is_whole_only_in_the_json():
    finding = failed(replace(SWAPPED, call=f"f({[*range(5000)]})"))
    assert len(shown(finding)) < 2000 and "gives the whole call" in words(finding)
    call = json.loads(shown(finding, format="json"))["functions"][0]["failures"][0]["call"]
    assert eval(call, {"f": sum}) == 5000 * 4999 / 2


def test_the_working_follows_the_learners_own_value_for_0_over_0():
    rows = (Row(0, 0, 1, expected=0.5, got=0.9, agrees=False),)
    failure = Failure({}, "f()", 0.5, 0.9, rows=rows, parts_at=0, setting={"average": "macro"})
    assert "macro precision = (1* + 0/1) / 2 = 1/2 = 0.500*" in words(failed(failure))


def test_a_starter_is_said_to_be_unwritten():
    text = words(*examine_source(exercise_named("counts").starter, "counts.py"))
    assert "counts is not written yet" in text and "input" not in text


@pytest.mark.parametrize("exercise", LADDER, ids=lambda each: each.name)
def test_the_working_ends_at_the_right_value_of_a_real_fault(exercise):
    broken = exercise.solution.replace("fp)", "fp + 1)").replace("/ 2", "/ 3")
    broken = broken.replace("fn += label == pos", "fn += label != pos")
    [finding] = examine_source(broken, "mine.py")
    for failure in finding.failures:
        right = failure.expected
        text = words(replace(finding, failures=(failure,))).partition("How to get the right")[2]
        if exercise.name == "counts":
            assert "TP={} FP={} FN={} TN={}".format(*right) in text
        else:
            values = [right[key] for key in failure.differs] if failure.differs else [right]
            assert all(f"= {value:.3f}" in text for value in values)
    assert finding.failures


def test_a_working_that_ends_in_one_value_says_that_any_value_will_do():
    infinite = Row(1, 1, 1, (1, 0, 0, 1), error=DIVIDED, agrees=False)
    rows = Row(0, 0, 0, (0, 0, 0, 1)), infinite
    failure = Failure({}, "lr_plus([0, 1], [0, 1])", None, error=DIVIDED, rows=rows, parts_at=1)
    text = " ".join(shown(failed(failure, exercise="lr_plus")).split())
    assert "Right value any value" in text
    assert "LR+ is infinite. This task also accepts any other fixed value here" in text
    assert "any other" not in shown(failed(UNGUARDED))


@pytest.mark.parametrize(
    ("exercise", "source", "said"),
    [
        (
            "roc_auc",
            """
def roc_auc(y_true, scores):
    rows, lower, right = [*zip(y_true, scores)], 0, 0
    for s in sorted(set(scores)):
        right += rows.count((1, s)) * lower
        lower += rows.count((0, s))
    return right / (lower * sum(y_true))
""",
            "does not count a tie as half",
        ),
        (
            "Precision",
            exercise_named("Precision").solution.replace(" > ", " >= "),
            'See the lesson "Write a metric that accumulates"',  # "Thresholds" teaches >=
        ),
    ],
    ids=["ties", "threshold"],
)
def test_a_slip_made_while_following_a_lesson_gets_advice_that_fits(exercise, source, said):
    assert said in words(*examine_source(source, "mine.py", None, exercise))
