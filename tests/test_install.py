"""The main job, from each kind of install outside the checkout, on a real model's predictions."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from sklearn import datasets, metrics, model_selection, naive_bayes

# One worker takes them all, and builds the wheel once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("install")]
ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def call(*command, **settings):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source") / "checkout"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    return copy


@pytest.fixture(scope="module")
def wheel(checkout):
    call(*PIP, "wheel", "--no-deps", "--no-build-isolation", "-w", checkout.parent, checkout)
    return next(checkout.parent.glob("*.whl"))


def installed(requirement, site):
    """An environment in which this install comes before any other."""
    call(*PIP, "install", "--no-deps", "--no-build-isolation", "--target", site, requirement)
    env = {**os.environ, "PYTHONPATH": str(site)}
    where = call(sys.executable, "-c", "import tracer; print(tracer.__file__)", env=env, cwd=site)
    assert Path(where.strip()).is_relative_to(site)
    return env


def test_the_wheel_holds_only_the_package(wheel):
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"tracer"}


@pytest.mark.parametrize("way", ["wheel", "git", "cli.py"])
def test_real_predictions_become_all_four_formats(way, wheel, checkout, tmp_path):
    requirement, command = wheel, [tmp_path / "site" / "bin" / "tracer"]
    if way == "git":
        if not shutil.which("git"):
            pytest.skip("no git on PATH")
        git = ["git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            call(*git, *step)
        requirement = f"git+{checkout.as_uri()}"
    env = installed(requirement, tmp_path / "site")
    if way == "cli.py":  # beside a wheel, whose templates it must not need
        shutil.rmtree(tmp_path / "site" / "tracer" / "templates")
        command = [sys.executable, checkout / "cli.py"]

    features, labels = datasets.load_breast_cancer(return_X_y=True)
    called = model_selection.cross_val_predict(naive_bayes.GaussianNB(), features, labels)
    pd.DataFrame({"y_true": labels, "y_pred": called}).to_csv(tmp_path / "rows.csv")
    tn, fp, fn, tp = metrics.confusion_matrix(labels, called).ravel()
    for name in ("t.txt", "t.md", "t.html", "t.json"):
        call(*command, "trace", "rows.csv", "-o", name, env=env, cwd=tmp_path)
    counts = json.loads((tmp_path / "t.json").read_text())["counts"]
    assert counts == {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    for name in ("t.txt", "t.md", "t.html"):
        text = (tmp_path / name).read_text("utf-8")
        assert f"{tp}/{tp + fp}" in text and f"{tp}/{tp + fn}" in text


def test_the_course_builds_from_the_wheel(wheel, tmp_path):
    env = installed(wheel, tmp_path / "site")
    for line in ("build -o course", "init mine", "build mine -o copy"):
        call(tmp_path / "site" / "bin" / "tracer", *line.split(), env=env, cwd=tmp_path)
    assert (tmp_path / "copy/04-f1.html").read_bytes() == (
        tmp_path / "course/04-f1.html"
    ).read_bytes()
    built = {path.stem for path in (tmp_path / "course").glob("*.html")}
    assert built == {path.stem for path in (ROOT / "examples" / "course").glob("*.md")}
