"""What worked in each release still works.

Each folder here was recorded from the commit that it is named after. If a test fails, undo the
change: never update them.
"""

import hashlib
import inspect
import json
import re
import shutil
from itertools import islice
from pathlib import Path

import pytest

import tracer
from tracer import commands
from tracer.practice import generator

HERE = Path(__file__).parent
RELEASES = ("b180cb9", "f74ec49", "c3f297d")
SEEDS = {
    "cells": "c44e49ca15c07d23",
    "binary": "09dd2a34b3448090",
    "guards": "815fe9c88e677312",
    "averages": "4e6000de2eefbfbf",
    "thresholds": "d537780b66c9a868",
}


def recorded(name):
    """The entries of this file, from each release that has it."""
    return [
        pytest.param(key, value, id=f"{path.parent.name} {key}")
        for path in sorted(HERE.glob(f"*/{name}.json"))
        for key, value in json.loads(path.read_text("utf-8")).items()
    ]


def assert_kept(old, new, path="document"):
    """Every key has its old value. Keys may be added, and so may known mistakes.

    A question's prompt is wording, which may change.
    """
    if isinstance(old, dict):
        for key, value in old.items():
            if key != "prompt":
                assert_kept(value, new[key], f"{path}.{key}")
    elif path.endswith(".mistakes"):
        assert all(mistake in new for mistake in old), path
    elif isinstance(old, list):
        for place, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, f"{path}.{place}")
    else:
        assert (type(new), new) == (type(old), pytest.approx(old, abs=1e-12)), path


@pytest.mark.parametrize(("command", "flags"), recorded("flags"))
def test_every_flag_is_still_taken(command, flags):
    options = commands.tracer.commands[command].params
    assert set(flags) <= {flag for each in options for flag in each.opts + each.secondary_opts}


@pytest.mark.parametrize(("name", "old"), recorded("python"))
def test_every_python_name_keeps_its_arguments(name, old):
    parameters = inspect.signature(getattr(tracer, name)).parameters
    positional = [key for key, p in parameters.items() if p.kind is p.POSITIONAL_OR_KEYWORD]
    assert name in tracer.__all__ and positional[: len(old["positional"])] == old["positional"]
    assert set(old["keywords"]) <= set(parameters)


@pytest.mark.parametrize(("line", "old"), recorded("documents"))
def test_json_keeps_its_keys_and_values(line, old, data):
    shutil.copy(HERE / "f74ec49" / "answers.csv", ".")
    new = data(line)
    if "--matrix" in line and "classes" in old:  # the changelog says that they are no longer sorted
        new["classes"].sort()
    assert_kept(old, new)


@pytest.mark.parametrize("topic", SEEDS)
def test_a_seed_gives_the_same_data(topic):
    variants = json.dumps(list(islice(generator.variants(topic, 7), 150)))
    assert hashlib.sha256(variants.encode()).hexdigest()[:16] == SEEDS[topic]


@pytest.mark.parametrize(("key", "names"), recorded("metrics"))
def test_a_metric_is_still_found_by_each_of_its_names(key, names, data):
    line = "check --counts tp=3,fp=1,fn=4,tn=6 --beta 2 --costs fp=1"
    answers = data(line, *(f"--answer={name}=1" for name in names))["answers"]
    assert {answer["metric"] for answer in answers} == {key}


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.slow
def test_a_course_builds_over_its_old_pages(release, run):
    lessons = shutil.copytree(HERE / release / "course", Path("course"))
    pages = [f"{lesson.stem}.html" for lesson in lessons.iterdir()]
    Path("out").mkdir()
    Path("out/.tracer-files").write_text("".join(f"{name}\n" for name in pages))
    for name in pages:
        Path("out", name).write_text("the page that the release wrote")
    ran = run("build course -o out")
    assert ran.status == 0 and "Warning" not in ran.err
    for lesson in lessons.iterdir():
        page = Path("out", f"{lesson.stem}.html").read_text("utf-8")
        blocks = re.findall(r"(?:```|~~~)(\w+)", lesson.read_text("utf-8"))
        assert page.count('<div class="embed') == blocks.count("tracer")
        assert page.count('class="asked') == blocks.count("question")


def files_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_recorded_checksum_tells_whether_a_page_was_edited(is_edited, run):
    shutil.copytree(HERE / "c3f297d" / "pages", "out")
    Path("slides.md").write_text("# A new lesson\n")
    if is_edited:
        Path("out/slides.md").write_text("My own notes\n")
    assert run("build slides.md -o out --format markdown").status == 0
    assert "A new lesson" in Path("out/slides.md").read_text("utf-8")
    aside = ["slides.old.md"] if is_edited else []
    assert files_in("out") == [".tracer-files", "slides.md", *aside]
    assert all(Path("out", name).read_text() == "My own notes\n" for name in aside)


@pytest.mark.parametrize("is_another_class", [False, True])
def test_recorded_marks_are_replaced_only_by_the_same_students(is_another_class, run):
    marks = HERE / "c3f297d" / "marks"
    shutil.copytree(marks, "out")
    answers = (HERE / "f74ec49" / "answers.csv").read_text().replace("0.22", "0.5")
    if is_another_class:
        answers = re.sub(r"(?m)^([ABC]),", r"New \1,", answers)
    Path("week-3").mkdir()  # the record knows a class by its file, and that file's folder
    Path("week-3/answers.csv").write_text(answers)
    assert run("mark week-3/answers.csv --topic binary --seed 7 -o out").status == 0
    old = (marks / "marks.csv").read_bytes()
    assert Path("out/marks.csv").read_bytes() != old
    if is_another_class:
        assert Path("out/marks.old.csv").read_bytes() == old
    else:
        assert files_in("out") == files_in(marks)


def test_a_finished_lesson_keeps_its_mark(run, visit):
    Path("course").mkdir()
    Path("course/index.md").write_text("# Course\n\n1. [One](one.md)\n2. [Two](two.md)\n")
    for name in ("one", "two"):
        shutil.copy(HERE / "c3f297d" / "slides.md", f"course/{name}.md")
    run("build course -o out")
    page = visit(Path("out/index.html"))
    key = "`tracer lesson ${new URL('two.html', location).pathname}`"
    page.evaluate(f"""localStorage.setItem({key}, '{{"version":1}}')""")
    page.reload()
    marked = page.locator("a:has(.finished)")
    assert marked.evaluate_all("all => all.map(a => a.getAttribute('href'))") == ["two.html"]


# As c3f297d wrote them: what each slide shows, and something that it does not.
SLIDES = {
    "1.0.0": ("A sorter looks", "Which cell"),
    "5.0.0": ("Index 0", "Index 2"),
    "5.0.2": ("Index 2", "Index 0"),
    "6.0.0": ("Which cell", "passed it over"),
    "6.0.1": ("passed it over", "divide last"),
    "8.0.0": ("divide last", "Which cell"),
}


def test_an_address_of_a_slide_opens_that_slide(run, visit):
    run("build -o out", HERE / "c3f297d" / "slides.md")
    page = visit(Path("out/slides.html"))
    address = page.url
    for place, (shown, hidden) in SLIDES.items():
        page.goto("about:blank")
        page.goto(f"{address}#slide={place}")
        text = page.inner_text("main")
        assert shown in text and hidden not in text, place


@pytest.mark.parametrize(("line", "id"), recorded("quizzes"))
def test_a_quiz_keeps_the_name_that_its_progress_is_stored_under(line, id, run):
    assert f'"id":"{id}"' in run(f"quiz {line} --format html").out


def test_a_quiz_goes_on_from_its_stored_progress(run, visit):
    run("quiz --example spam --seed 1 -o quiz.html")
    id = json.loads((HERE / "f74ec49" / "quizzes.json").read_text())["--example spam --seed 1"]
    stored = (
        '{"version":1,"queue":[6,7],"results":[{"kind":"F1","right":true}],"faded":0,"at":5,'
        '"before":4,"number":2,"hidden":0,"tried":[],"done":false,"summary":false}'
    )
    page = visit(Path("quiz.html"))
    page.evaluate(f"localStorage.setItem(`tracer quiz {id} 0 ${{location.pathname}}`, '{stored}')")
    page.reload()
    assert page.locator(".progress").text_content() == "Question 2 of 4"
    assert "F1" in page.locator(".question").inner_text()


@pytest.mark.parametrize(
    ("line", "address", "numbers", "value"),
    [
        ("trace --example spam", "counts=4_1_3_6&beta=2", "4 3 1 6", "0.606"),
        ("trace --example four-cells", "counts=2_1_0_1&rows=0103", "2 0 1 1", "0.667"),
        ("trace --example spam", "counts=6_4_1_3&swapped=1", "6 1 4 3", "0.857"),
        ("trace --example pets", "counts=9_1_0_0_2_0_1_0_3", "9 1 0 0 2 0 1 0 3", "0.875"),
        ("sweep --example screening", "stop=0", "5 0 7 0", "0.417"),
    ],
)
def test_an_address_of_what_if_opens_its_edit(line, address, numbers, value, run, visit):
    run(f"{line} -o page.html")
    region = visit(Path("page.html"), f"#{address}").get_by_role("region", name="What if")
    fields = region.locator("[type=number]").all()
    assert [field.input_value() for field in fields] == numbers.split()
    assert value in region.locator(".value strong").all_inner_texts()
