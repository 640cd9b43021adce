"""Feedback is one printed page for each student, with each slip once."""

import csv
import io
import random
from pathlib import Path

import pypdf
import pytest

from tracer.practice.topics import TOPICS
from tracer.practice.worksheet import worksheet

HEADER = "student,variant,tp,fp,fn,tn,precision,recall,f1"


def with_slips(sheet, how_many, dice):
    questions = sheet.numerical
    values = [question.result.exact for question in questions]
    for at in dice.sample(range(len(values)), min(how_many, len(values))):
        known = [wrong.value for wrong in questions[at].wrongs if wrong.value is not None]
        values[at] = dice.choice([*known, values[at] + 1])
    return [f"{float(v):.{0 if q.is_amount else 2}f}" for q, v in zip(questions, values)]


def a_class(topic):
    """Thirty students with up to three slips, then sheets that are all wrong, or unreadable."""
    sheets, dice = worksheet(topic, 30, 7, "1").sheets, random.Random(36)
    columns = [question.column for question in sheets[0].numerical]
    rows = [(n, with_slips(sheet, min(3, n % 6), dice)) for n, sheet in enumerate(sheets, 1)]
    rows += [(n, with_slips(sheets[n - 1], len(columns), dice)) for n in (1, 2, 3)]
    rows += [(4, ["?"] * len(columns))]
    lines = [f"pupil{at}x,{n},{','.join(cells)}" for at, (n, cells) in enumerate(rows)]
    Path("a.csv").write_text("\n".join([f"student,variant,{','.join(columns)}", *lines]))
    return len(rows)


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
def test_each_student_has_one_printed_page(topic, run, visit):
    students = a_class(topic)
    run(f"mark a.csv --topic {topic} --seed 7 --variants 30 -o out")
    page = visit(Path("out/feedback.html"))
    assert page.locator("h1").count() == students
    for paper in ("A4", "Letter"):
        assert len(pypdf.PdfReader(io.BytesIO(page.pdf(format=paper))).pages) == students, paper


def feedback_on(run, topic, *lines):
    Path("a.csv").write_text("\n".join(lines))
    run(f"mark a.csv --topic {topic} --seed 7 -o out --format markdown")
    return Path("out/feedback.md").read_text("utf-8")


def test_a_slip_is_told_once_with_a_line_for_what_followed(run):
    # The counts are 3, 1, 6 and 4.
    text = feedback_on(run, "binary", HEADER, "Ann,1,4,1,5,4,0.80,0.44,0.57")
    assert text.count("you gave") == text.count("The right working") == 1
    assert "for FN, precision, recall and F1." in text
    assert "put a row in the wrong cell" in Path("out/summary.md").read_text("utf-8")


def test_backwards_gives_its_derivation_once(run):
    text = feedback_on(run, "backwards", "student,variant,tp,fp,fn,tn,f1", "Ann,2,?,?,?,?,?")
    sums = [line for line in text.splitlines() if "=" in line]
    assert len(sums) == len({*sums}) > 1


def test_an_unsure_cause_is_not_counted_for_the_class(run, data):
    # Precision is 3/4. That 0.3 is the Jaccard index may well be chance.
    text = feedback_on(run, "binary", HEADER, "Ann,1,3,1,6,4,0.3,0.33,0.46")
    found = data("mark a.csv --topic binary --seed 7")
    [slip] = found["students"][0]["slips"]
    [row] = csv.DictReader(Path("out/marks.csv").read_text("utf-8-sig").splitlines())
    assert "This may be" in text and not slip["sure"]
    assert found["mistakes"] == {} and row["mistakes"] == ""
    assert slip["id"] not in Path("out/summary.md").read_text("utf-8")
