"""`init` gives a teacher the course to edit, and never loses a file."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from tracer.render import files

FIRST = "01-four-cells"


def contents(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def mine(run):
    ran = run("init mine")
    assert ran.status == 0 and "tracer build mine -o site" in ran.err
    return Path("mine")


@pytest.mark.slow
@pytest.mark.parametrize("format", ["html", "markdown"])
def test_the_copy_builds_to_the_built_in_course_with_no_warning(format, mine, run):
    assert run("build mine -o theirs --format", format).err.startswith("Wrote")
    run("build -o ours --format", format)
    theirs, ours = contents("theirs"), contents("ours")
    assert [name for name in theirs | ours if theirs.get(name) != ours.get(name)] == []


def test_each_data_file_belongs_to_one_lesson_and_is_in_the_readme(mine):
    named = []
    for lesson in mine.glob("[0-9]*.md"):
        text = lesson.read_text("utf-8")
        blocks = " ".join(re.findall(r"(?ms)^(?:```|~~~)tracer\n(.*?)^(?:```|~~~)", text))
        assert "--example" not in blocks
        named += {*re.findall(r"data/\S+", blocks)}
    assert sorted(named) == sorted(name for name in contents(mine) if name.startswith("data/"))
    assert named and all(name in (mine / "README.md").read_text("utf-8") for name in named)


def test_a_second_run_restores_only_what_is_missing(mine, run):
    original = contents(mine)
    assert run("init mine").err.startswith("No file is missing.")
    (mine / "index.md").write_text("Mine")
    (mine / "notes.txt").write_text("Mine")
    (mine / f"data/{FIRST}.csv").unlink()
    said = run("init mine").err
    assert re.match(r"Kept your own 'index.md'.\nWrote 1 file in mine\n", said)
    assert contents(mine) == original | {"index.md": b"Mine", "notes.txt": b"Mine"}


def test_a_teachers_own_readme_is_not_offered_as_the_guide(run):
    Path("README.md").write_text("Mine")
    said = run("init .").err
    assert said.startswith("Kept your own 'README.md'.") and "see README.md" not in said


@pytest.mark.parametrize("file", ["mine", "mine/data"])
def test_a_file_in_place_of_a_folder_is_refused(file, refused):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text("Mine")
    assert "is not a folder" in refused("init mine")
    assert contents(".") == {file: b"Mine"}


def test_a_full_disk_leaves_nothing(refused, monkeypatch):
    put = files._put

    def until_the_last(path, content, mode):
        if content.startswith(b"# Your course"):
            raise OSError(28, "No space left on device")
        put(path, content, mode)

    monkeypatch.setattr(files, "_put", until_the_last)
    assert "No space left" in refused("init mine")
    assert not [*Path().iterdir()]


def test_other_data_needs_its_own_positive_class_and_is_what_the_links_carry(mine, run):
    lesson = mine / f"{FIRST}.md"
    (mine / f"data/{FIRST}.csv").write_text("label,prediction\nripe,ripe\nripe,raw\nraw,raw\n")
    text = lesson.read_text("utf-8")
    line = text[: text.index("--positive")].count("\n") + 1
    said = run("build -o site", lesson).err
    assert f"{FIRST}.md, line {line}: " in said and "'raw'" in said and "'ripe'" in said

    lesson.write_text(re.sub(r"--positive spam", "--positive ripe", text), "utf-8")
    Path("site").mkdir()
    Path("site/playground.html").write_text("")
    Path("site/.tracer-files").write_text("playground.html\n")
    ran = run("build -o site", lesson)
    assert ran.status == 0 and ran.err.count(f"Note: {FIRST}.csv: Took labels") == 1
    page = Path(f"site/{FIRST}.html").read_text("utf-8")
    assert f"{FIRST}.csv" not in page and "Took labels" not in page
    links = [parse_qs(unescape(x)) for x in re.findall(r'href="playground.html#([^"]+)"', page)]
    assert any(link.get("labels") == ["ripe,ripe,raw"] for link in links)
    assert not any("example" in link for link in links)
