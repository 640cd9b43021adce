"""A person's file is not lost to -o or to `save`."""

import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import cmarkgfm
import pytest

import tracer

SWEEP = "sweep --example needle -o r.md"
OTHER_SWEEP = "sweep --example screening -o r.md"
each_document = pytest.mark.parametrize(
    ("line", "other", "name"),
    [
        (line, other, name)
        for name in ("notes.md", "notes.html")
        for line, other in [
            ("trace --example spam", "trace --example spam --title Other"),
            ("quiz --seed 1", "quiz --seed 2"),
            ("formulas", "trace --example spam"),
        ]
    ],
)


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def edit(name, old, new):
    before = Path(name).read_bytes()
    assert old in before
    Path(name).write_bytes(before.replace(old, new))
    return Path(name).read_bytes()


@each_document
def test_notes_are_moved_aside_and_our_own_file_is_replaced(line, other, name, run):
    aside = name.replace(".", ".old.")
    Path(name).write_text("mine")
    said = run(f"{line} -o {name}").err
    assert f"Warning: {name} may hold your own work, so it was moved to {aside}." in said
    first = Path(name).read_bytes()
    assert "Warning" not in run(f"{other} -o {name}").err
    assert Path(name).read_bytes() != first
    run(f"{line} -o {name}")
    assert folder() == {name: first, aside: b"mine"}


@pytest.mark.parametrize("name", ["w.md", "w.html"])
def test_every_edit_is_kept_under_a_name_of_its_own(name, run):
    line = f"trace --example spam -o {name}"
    run(line)
    written = Path(name).read_bytes()
    edits = {
        ".old.": written.replace(b"Spam", b"Junk", 1),
        ".old2.": written + b"A note after the checksum.\n",
        ".old3.": b"A note before it.\n" + written,
        ".old4.": written + written,
    }
    for edited in edits.values():
        Path(name).write_bytes(edited)
        assert "has changed since tracer wrote it" in run(line).err
    assert folder() == {name: written} | {name.replace(".", k): v for k, v in edits.items()}


@pytest.mark.parametrize("name", ["w.md", "w.html"])
def test_an_empty_file_and_other_line_ends_are_replaced(name, run):
    Path(name).touch()
    run(f"sweep --example needle -o {name}")
    names = set(folder())
    for each in names:
        edit(each, b"\n", b"\r\n")
    assert "Warning" not in run(f"sweep --example screening -o {name}").err
    assert set(folder()) == names and not any(".old" in each for each in names)


@pytest.mark.parametrize("name", ["w.txt", "w.json", "w.csv"])
def test_text_json_and_csv_are_replaced(name, run):
    Path(name).write_text("mine")
    assert "Warning" not in run(f"trace --example spam -o {name}").err
    assert list(folder()) == [name] and b"checksum" not in folder()[name]


def test_an_edited_figure_is_moved_aside_and_the_others_are_replaced(run):
    run(SWEEP)
    edited = edit("r-roc.svg", b"<svg ", b'<?xml version="1.0"?>\n<svg id="mine" ')
    assert run(OTHER_SWEEP).err.count("Warning") == 1
    assert set(folder()) == {"r.md", "r-roc.svg", "r-pr.svg", "r-roc.old.svg"}
    assert folder()["r-roc.old.svg"] == edited


def test_it_is_said_when_the_kept_text_links_to_a_new_figure(run):
    run(SWEEP)
    edit("r.md", b"# ", b"# My ")
    assert "drawn again" not in run(SWEEP).err
    edit("r.md", b"# ", b"# My ")
    assert "r-roc.svg was drawn again" in run(OTHER_SWEEP).err


def test_files_with_no_checksum_are_kept_unless_they_are_the_same(run):
    def remove_the_checksums():
        for name in ("r.md", "r-roc.svg", "r-pr.svg"):
            Path(name).write_bytes(Path(name).read_bytes().rpartition(b"\n<!--")[0])
        return folder()

    run(SWEEP)
    remove_the_checksums()
    again = run(SWEEP)
    assert again.status == 0 and "Warning" not in again.err
    remove_the_checksums()
    for name in ("r-roc.svg", "r-pr.svg"):  # as the releases began a figure
        edit(name, b' width="440"', b' class="plot" width="400"')
    old = folder()
    assert run(OTHER_SWEEP).status == 0
    assert all(folder()[name.replace(".", ".old.")] == old[name] for name in old)


def test_what_was_printed_to_a_file_is_known_again(run):
    printed = run("trace --example spam --format html").out
    Path("p.html").write_bytes(printed.encode())
    assert "Warning" not in run("trace --example pets -o p.html").err
    run("trace --example spam -o p.html")
    assert folder() == {"p.html": printed.encode()}
    assert "checksum" not in run("trace --example spam --format markdown").out


def test_a_saved_page_is_the_page_that_python_gives(tmp_path):
    traced = tracer.trace(example="spam")
    traced.save(tmp_path / "p.html")
    assert (tmp_path / "p.html").read_bytes() == traced.to_html().encode()


def test_a_refused_run_moves_nothing(refused):
    for name in ("r.md", "r-pr.svg"):
        Path(name).write_text("mine")
    assert "not written by tracer" in refused(SWEEP)
    refused("trace --labels 1,0 --predictions 1 -o r.md")
    Path("in.md").write_text("label,prediction\n1,1\n0,1\n")
    before = folder()
    assert "is an input file" in refused("trace in.md -o in.md")
    assert folder() == before and len(before) == 3


def test_a_failure_after_the_move_puts_the_file_back(refused, monkeypatch):
    def denied(*_):
        raise PermissionError(13, "Permission denied")

    Path("notes.md").write_text("mine")
    monkeypatch.setattr(Path, "replace", denied)
    assert "Permission denied" in refused("trace --example spam -o notes.md")
    assert folder() == {"notes.md": b"mine"}


@pytest.mark.posix
def test_a_link_stays_and_the_real_file_is_kept(run):
    Path("real").mkdir()
    Path("real/notes.md").write_text("mine")
    Path("real/notes.old.md").symlink_to("nowhere")
    Path("link.md").symlink_to("real/notes.md")
    assert "real/notes.old2.md" in run("trace --example spam -o link.md").err
    assert Path("link.md").is_symlink() and Path("link.md").read_text().startswith("# Spam")
    assert Path("real/notes.old2.md").read_text() == "mine"


@pytest.mark.posix
def test_a_device_is_only_written_to(run):
    Path("sink.md").symlink_to(os.devnull)
    assert run("sweep --example needle -o sink.md").err == "Wrote sink.md\n"
    assert os.listdir() == ["sink.md"]


@pytest.mark.parametrize(
    ("name", "format"), [("n.md", None), ("n.txt", "markdown"), ("n.md", "json")]
)
def test_python_warns_at_the_line_that_saves(name, format, tmp_path):
    (tmp_path / name).write_text("mine")
    with pytest.warns(tracer.InputWarning, match=r"moved to .*n\.old\.") as caught:
        tracer.trace(example="spam").save(tmp_path / name, format)
    assert [each.filename for each in caught] == [__file__]
    assert (tmp_path / name.replace(".", ".old.")).read_text() == "mine"


def test_a_folder_with_other_line_ends_has_not_been_edited(run):
    run("worksheet --seed 1 -o . --format markdown")
    edit("sheets.md", b"\n", b"\r\n")
    assert "Warning" not in run("worksheet --seed 2 -o . --format markdown").err


def test_the_comment_is_not_shown_on_github_and_a_figure_is_still_xml(run):
    run(SWEEP)
    text = Path("r.md").read_text("utf-8")
    assert "checksum" in text
    assert "checksum" not in cmarkgfm.github_flavored_markdown_to_html(text)
    assert ElementTree.parse("r-roc.svg").getroot().tag.endswith("svg")


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_the_comment_is_not_shown_by_pandoc(run):
    run("trace --example spam -o w.md")
    shown = subprocess.run(["pandoc", "w.md", "-t", "plain"], capture_output=True, check=True)
    assert b"Spam" in shown.stdout and b"checksum" not in shown.stdout
