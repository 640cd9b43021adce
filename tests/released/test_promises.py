"""What worked in each release still works.

Each folder here was recorded from the commit that it is named after. If a test fails, undo the
change: never update them.
"""

import hashlib
import inspect
import json
import shutil
from itertools import islice
from pathlib import Path

import pytest

import tracer
from tracer import commands
from tracer.practice import generator

HERE = Path(__file__).parent
RELEASES = ("b180cb9", "f74ec49")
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
        assert page.count('<div class="embed') == lesson.read_text("utf-8").count("```tracer")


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
