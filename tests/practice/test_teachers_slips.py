"""Slips in the file of answers are the teacher's to settle, and cost no student a mark."""

import zipfile
from pathlib import Path

import openpyxl
import pytest

SET = "--topic binary --seed 7"
HEADER = "student,variant,tp,fp,fn,tn,precision,recall,f1"
FIRST, FOURTH = "3,1,6,4,0.75,0.33,0.46", "1,2,5,9,0.33,0.17,0.22"  # those variants' right answers


def save(*rows):
    Path("a.csv").write_text("\n".join([HEADER, *rows]))


def test_a_corrected_name_replaces_the_marks_and_another_class_does_not(run):
    def moved(*rows):
        save(*rows)
        return "another class" in run(f"mark a.csv {SET} -o out").err

    assert not moved(f"Ann,1,{FIRST}", f"Bbo,4,{FOURTH}")
    assert not moved(f"Ann,1,{FIRST}", f"Bob,4,{FOURTH}")
    assert not [*Path("out").glob("*.old*")] and "Bob" in Path("out/marks.csv").read_text("utf-8")
    assert moved(f"Cy,1,{FIRST}", f"Di,4,{FOURTH}")
    assert "Bob" in Path("out/marks.old.csv").read_text("utf-8")
    assert moved(f"Cy,1,{FIRST}", f"Ed,1,{FIRST}")


def test_a_student_named_sum_is_marked_and_a_row_of_sums_is_not(data):
    save(f"Ann,1,{FIRST}", f"Sum,4,{FOURTH}", "Sum,5,4,3,11,13,1.08,0.5,0.68", "Mean,,2")
    found = data(f"mark a.csv {SET}")
    assert [(s["student"], s["score"]) for s in found["students"]] == [("Ann", 7), ("Sum", 7)]
    assert [p["line"] for p in found["problems"] if "row of totals" in p["text"]] == [4, 5]


def test_a_formula_with_no_stored_value_is_listed(data):
    book = openpyxl.Workbook()
    book.active.append([*HEADER.split(","), "note"])
    book.active.append(["Ann", 1, 3, 1, 6, 4, "=3/4", 0.33, 0.46])
    book.active.append(["Bob", 1, 3, 1, 6, 4, 0.75, 0.33, '=""', "=1+1"])
    book.active.append(["=A2", "=B2", "=C2"])
    book.save("made.xlsx")
    with zipfile.ZipFile("made.xlsx") as made, zipfile.ZipFile("a.xlsx", "w") as saved:
        for name in made.namelist():  # as a spreadsheet stores Bob's empty text
            saved.writestr(name, made.read(name).replace(b'<c r="I3"', b'<c r="I3" t="str"'))
    found = data(f"mark a.xlsx {SET}")
    assert [(s["student"], s["score"]) for s in found["students"]] == [("Bob", 6)]
    assert [problem["line"] for problem in found["problems"]] == [2, 4]
    assert "'precision' has no stored value" in found["problems"][0]["text"]


def test_the_marks_hold_no_control_character(run):
    Path("a.csv").write_text(f"{HEADER},no\x1bte\nA\x1b[31mnn,1,{FIRST}\x1b,\x07\n")
    run(f"mark a.csv {SET} -o out")
    text = Path("out/marks.csv").read_text("utf-8-sig")
    assert "A\\x1b[31mnn" in text and text.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("typed", "more"), [("11", ""), ("999", ""), ("999", "--variants 30"), ("", "")]
)
def test_answers_that_fit_another_variant_are_listed(typed, more, data):
    save(f"Ann,{typed},{FIRST}", f"Bob,4,{FOURTH}", "Cy,4,9,9,9,9,0.01,0.02,0.03")
    found = data(f"mark a.csv {SET} {more}")
    [fit] = [problem for problem in found["problems"] if "fit variant" in problem["text"]]
    assert fit["student"] == "Ann" and "variant 1, where 7 of the 7" in fit["text"]


def test_a_far_variant_is_marked_unless_its_row_fits_a_near_one(data):
    save(f"Ann,999,{FIRST}", "Bob,200,9,9,9,9,0.01,0.02,0.03")
    found = data(f"mark a.csv {SET}")
    assert [(each["student"], each["variant"]) for each in found["students"]] == [("Bob", 200)]
    assert "999 seems mistyped" in found["problems"][0]["text"]


def test_two_sure_slips_are_not_taken_for_another_variant(data):
    """FP and FN are swapped, which gives variant 26's counts, and F1 lacks its 2."""
    save("Ann,4,1,5,2,9,0.17,0.33,0.11")
    found = data(f"mark a.csv {SET}")
    assert not found["problems"] and len(found["mistakes"]) == 2
