"""Writing into a folder again never loses what a teacher changed there."""

import io
from pathlib import Path

import pypdf
import pytest

SET = "--topic binary --seed 7"
HEADER = "student,variant,tp,fp,fn,tn,precision,recall,f1\n"


def a_class(name, *students):
    rows = (f"{who},{at},1,2,3,4,0.11,0.12,0.13\n" for at, who in enumerate(students, 1))
    Path(name).write_text(HEADER + "".join(rows))


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"mark a.csv {SET} -o out", "marks.csv"),
        ("worksheet -o out", "keys.html"),
        ("build one.md -o out", "one.html"),
    ],
)
def test_an_edited_file_is_moved_aside_each_time(line, name, run):
    a_class("a.csv", "s1")
    Path("one.md").write_text("# One\n")
    path = Path("out", name)
    assert "moved" not in run(line).err + run(line).err
    written = path.read_bytes()
    for edit, aside in (("first", "old"), ("second", "old2")):
        path.write_text(edit)
        ran = run(line)
        kept = path.with_stem(f"{path.stem}.{aside}")
        assert ran.status == 0 and str(kept) in ran.err
        assert kept.read_text() == edit and path.read_bytes() == written


def test_another_class_does_not_replace_the_first(run):
    a_class("a.csv", "s1", "s2")
    run(f"mark a.csv {SET} -o out")
    a_class("a.csv", "s1", "s2", "late")
    assert "moved" not in run(f"mark a.csv {SET} -o out").err
    a_class("a.csv", "t1", "t2")
    assert "another class" in run(f"mark a.csv {SET} -o out").err
    assert "late" in Path("out/marks.old.csv").read_text("utf-8")


def test_every_printed_page_of_feedback_names_its_student(run, visit):
    a_class("a.csv", *(f"pupil{n}x" for n in range(6)))
    run(f"mark a.csv {SET} -o out")
    pages = pypdf.PdfReader(io.BytesIO(visit(Path("out/feedback.html")).pdf(format="A4"))).pages
    assert all("pupil" in page.extract_text() for page in pages)


def test_every_printed_page_of_a_long_key_names_its_variant(run, visit):
    run("worksheet --variants 3 --ask specificity,npv,mcc,kappa,lr_plus,f1 -o out")
    pages = pypdf.PdfReader(io.BytesIO(visit(Path("out/keys.html")).pdf(format="A4"))).pages
    assert all("variant" in page.extract_text().lower() for page in pages)


def test_banks_that_ask_for_different_metrics_have_different_categories(run):
    banks = (run(f"worksheet --format moodle-cloze --ask {key}").out for key in ("npv", "mcc"))
    assert len({bank[bank.index("$course$") :].split("<")[0] for bank in banks}) == 2
