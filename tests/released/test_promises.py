"""What worked in the release b180cb9 still works.

The JSON files here were recorded from that commit. If a test fails, undo the change: never
update them.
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
SEEDS = {
    "cells": "c44e49ca15c07d23",
    "binary": "09dd2a34b3448090",
    "guards": "815fe9c88e677312",
    "averages": "4e6000de2eefbfbf",
    "thresholds": "d537780b66c9a868",
}


def recorded(name):
    return json.loads((HERE / f"{name}.json").read_text("utf-8"))


def assert_kept(old, new, path="document"):
    """Every key has its old value. Keys may be added, and so may known mistakes."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_kept(value, new[key], f"{path}.{key}")
    elif path.endswith(".mistakes"):
        assert all(mistake in new for mistake in old), path
    elif isinstance(old, list):
        for place, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, f"{path}.{place}")
    else:
        assert (type(new), new) == (type(old), pytest.approx(old, abs=1e-12)), path


@pytest.mark.parametrize(("command", "flags"), recorded("flags").items())
def test_every_flag_is_still_taken(command, flags):
    options = commands.tracer.commands[command].params
    assert set(flags) <= {flag for each in options for flag in each.opts + each.secondary_opts}


@pytest.mark.parametrize(("name", "old"), recorded("python").items())
def test_every_python_name_keeps_its_arguments(name, old):
    parameters = inspect.signature(getattr(tracer, name)).parameters
    positional = [key for key, p in parameters.items() if p.kind is p.POSITIONAL_OR_KEYWORD]
    assert name in tracer.__all__ and positional[: len(old["positional"])] == old["positional"]
    assert set(old["keywords"]) <= set(parameters)


@pytest.mark.parametrize(("line", "old"), recorded("documents").items())
def test_json_keeps_its_keys_and_values(line, old, data):
    assert_kept(old, data(line))


@pytest.mark.parametrize("topic", SEEDS)
def test_a_seed_gives_the_same_data(topic):
    variants = json.dumps(list(islice(generator.variants(topic, 7), 150)))
    assert hashlib.sha256(variants.encode()).hexdigest()[:16] == SEEDS[topic]


def test_a_lesson_builds_over_its_old_page(run):
    shutil.copytree(HERE / "lesson", "lesson")
    Path("out").mkdir()
    Path("out/06-thresholds.html").write_text("the page that the release wrote")
    Path("out/.tracer-files").write_text("06-thresholds.html\n")
    ran = run("build lesson/06-thresholds.md -o out")
    page = Path("out/06-thresholds.html").read_text("utf-8")
    assert ran.status == 0 and "Warning" not in ran.err
    assert page.count('class="player"') == 2 and page.count('class="quiz"') == 1
    assert "To find every sick patient here, the clinic must go down to 0.35" in page
