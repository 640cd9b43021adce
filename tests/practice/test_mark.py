"""Marking a class, with synthetic answers whose mistakes are planted."""

import csv
import io
from collections import Counter
from pathlib import Path

import openpyxl
import pytest

from tracer import assets
from tracer.measure.registry import METRICS
from tracer.practice.homework.reports import LESSONS

SET = "--topic binary --seed 7"
HEADER = ["student", "variant", "tp", "fp", "fn", "tn", "precision", "recall", "f1"]


def answers(variant, slip=""):
    """A student's row, worked from the sheet's own rows."""
    cells = Counter(
        (a == variant["positive"], b == variant["positive"])
        for a, b in zip(variant["labels"], variant["predictions"])
    )
    tp, fp, fn, tn = cells[1, 1] + (slip == "miscount"), cells[0, 1], cells[1, 0], cells[0, 0]
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    f1 = (precision + recall) / 2 if slip == "plain-mean" else 2 * tp / (2 * tp + fp + fn)
    if slip == "odds":
        recall = tp / fn
    rates = [f"{value + 1e-9:.2f}".rstrip("0").rstrip(".") for value in (precision, recall, f1)]
    return [f"s{variant['variant']}", variant["variant"], tp, fp, fn, tn, *rates]


def save(rows, name="answers.csv", **settings):
    text = io.StringIO()
    csv.writer(text, **settings).writerows(rows)
    Path(name).write_text(text.getvalue(), "utf-8-sig")


@pytest.fixture
def variants(data):
    return data(f"worksheet {SET} --variants 12")["variants"]


@pytest.mark.slow
def test_planted_mistakes_reach_the_marks_and_both_pages(variants, run, data):
    slips = ["", "plain-mean", "odds", "miscount"] * 3
    save([HEADER, *map(answers, variants, slips)])
    found = data(f"mark answers.csv {SET}")
    assert [student["score"] for student in found["students"]] == [7, 6, 6, 4.5] * 3
    assert found["mistakes"]["plain-mean"] == found["mistakes"]["odds"] == 3
    assert (
        run(f"mark answers.csv {SET} -o out").status
        == run(f"mark answers.csv {SET} -o out").status
        == 0
    )
    summary, feedback = (
        Path("out", name).read_text("utf-8") for name in ("summary.html", "feedback.html")
    )
    assert "is the plain mean of precision" in summary and "F1 and F-beta" in summary
    save([HEADER, *map(answers, variants, ["", "", "plain-mean"])])
    run(f"mark answers.csv {SET} -o out --format markdown")
    assert "| F1 | 2 | 0 | 1 | 0 | 0.667 |" in Path("out/summary.md").read_text("utf-8")
    assert feedback.count("<h1>") == 12 and feedback.count("That is the odds") == 3


@pytest.mark.slow
def test_each_way_of_saving_gives_the_same_marks(variants, data):
    rows = [HEADER, *map(answers, variants)]
    commas = [[str(cell).replace(".", ",") for cell in row] for row in rows]
    save(
        [
            ["Week 3"],
            [],
            ["Student ", "VARIANT", *map(str.upper, HEADER[2:])],
            *commas[1:],
            [""] * 9,
        ],
        "a.csv",
        delimiter=";",
    )
    save(commas, "b.csv")
    save(
        [rows[0], *([*row[:6], *(f"{float(n):.4f}" for n in row[6:])] for row in rows[1:])],
        "c.tsv",
        delimiter="\t",
    )
    book = openpyxl.Workbook()
    for row in [rows[0], *([row[0], *map(float, row[1:])] for row in rows[1:])]:
        book.active.append(row)
    book.save("d.xlsx")
    for name in ("a.csv", "b.csv", "c.tsv", "d.xlsx"):
        assert [student["score"] for student in data(f"mark {name} {SET}")["students"]] == [
            7
        ] * 12, name


def test_problems_are_listed_and_the_rest_is_marked(variants, run, visit, accessible):
    good, dated, blank = map(answers, variants[:3])
    dated[6], blank[8] = "04-Mar", ""
    rows = [
        good,
        dated,
        blank,
        ["=cmd()", 99, *good[2:]],
        ["S1", *good[1:]],
        ["<img src=x>", *good[1:]],
    ]
    save([["ID", *HEADER], *([f"00{at}", *row] for at, row in enumerate(rows))])
    ran = run(f"mark answers.csv {SET} --variants 12 -o out")
    assert ran.status == 0 and ran.err.count("Warning") == 5 and "fit variant 1," in ran.err
    marks = [*csv.DictReader(Path("out/marks.csv").read_text("utf-8-sig").splitlines())]
    assert [(row["ID"], row["score"]) for row in marks] == [
        *zip((f"00{at}" for at in range(6)), ["7", "6", "6", "", "7", "7"])
    ]
    assert marks[3]["student"] == "'=cmd()" and "made a date" in marks[1]["problem"]
    for name in ("summary.html", "feedback.html"):
        page = visit(Path("out", name))
        assert page.locator("img").count() == 0
        accessible(page)
    text = visit(Path("out/summary.html")).locator("main").inner_text()
    assert all(
        words in text for words in ("no variant '99'", "repeated, at lines 2, 6", "'04-Mar'")
    )


@pytest.mark.parametrize(
    "sheets",
    [
        "--topic cells",
        "--topic guards",
        "--topic averages",
        "--topic thresholds",
        "--topic screening",
        "--topic binary --ask npv,mcc,lr_plus",
    ],
)
@pytest.mark.slow
def test_the_empty_file_takes_the_keys_answers(sheets, run, data, refused):
    run(f"worksheet {sheets} --seed 3 --variants 2 -o week")
    line = f"mark week/answers.csv {sheets} --seed 3"
    assert "no answers yet" in refused(line)
    header = Path("week/answers.csv").read_text().splitlines()[0].split(",")
    [_, second] = data(f"worksheet {sheets} --seed 3 --variants 2")["variants"]
    right = [f"{q['answer']['value']:.3f}" for q in second["questions"] if q["metric"]]
    save([header, ["a", 2, *right], ["b", 2, *["0.5"] * len(right)]], "week/answers.csv")
    student, _ = data(line)["students"]
    assert student["score"] == student["out_of"] == len(header) - 2 and run(line).status == 0
    filled = Path("week/answers.csv").read_bytes()
    assert "Kept" in run(f"worksheet {sheets} --seed 3 -o week").err
    assert Path("week/answers.csv").read_bytes() == filled


def test_a_file_for_other_sheets_is_refused(variants, refused):
    save([HEADER, answers(variants[0])])
    assert "'macro_recall' is missing" in refused("mark answers.csv --topic averages --seed 7")
    save([["name", "score"], ["a", 1]])
    assert "student and variant" in refused(f"mark answers.csv {SET}")


def test_the_lessons_named_are_in_the_course():
    course = (assets.folder("examples") / "course").glob("*.md")
    assert {path.read_text("utf-8").splitlines()[0][2:] for path in course} >= LESSONS.keys()
    assert {metric.key for metric in METRICS} <= {*" ".join(LESSONS.values()).split()}


def test_exponents_are_read_and_totals_are_not_a_student(variants, data):
    row = answers(variants[0])
    save([HEADER, [*row[:6], *(f"{float(n):.2E}" for n in row[6:])], ["Total", *row[1:]]])
    found = data(f"mark answers.csv {SET}")
    assert [each["score"] for each in found["students"]] == [7]
    assert "row of totals" in found["problems"][0]["text"]


@pytest.mark.slow
def test_zeros_earn_nothing_and_a_stray_variant_is_listed(variants, data, refused):
    save([HEADER, answers(variants[0]), ["z", 2, *"0000000"], ["y", 40, 1]])
    found = data(f"mark answers.csv {SET}")
    assert found["students"][1]["score"] == 0 and "far above" in found["problems"][0]["text"]
    assert "is not reported so" in refused("worksheet --topic guards --ask lr_plus")
