"""A user's text stays text in every format, and files are written whole."""

import html
import re
import shutil
import subprocess
from xml.etree import ElementTree

import cmarkgfm
import pytest
import wcwidth

import tracer
from tracer.render import files

pytestmark = pytest.mark.filterwarnings("ignore")
AWKWARD = [
    "a|b", "<img src=x>", "</script>", "{{ 7*7 }}", "{pos} {}", "垃圾邮件", "*x* _y_ `z`",
    "$5 & $6", "# 1. - TP", "[a](b) &amp;", "--x :smile: @bob", "a\\b'c\"d",
]  # fmt: skip


def each_kind(name):
    labels, predictions = [name, "other", name], [name, name, "other"]
    yield tracer.trace(labels, predictions, positive=name)
    yield tracer.trace([*labels, "third"], [*predictions, name])
    yield tracer.sweep(labels, [0.9, 0.8, 0.1], positive=name)


def github(markdown):
    return cmarkgfm.github_flavored_markdown_to_html(markdown, cmarkgfm.Options.CMARK_OPT_UNSAFE)


def pandoc(markdown):
    if not shutil.which("pandoc"):
        pytest.skip("pandoc is not installed")
    command = ["pandoc", "--wrap=none", "--no-highlight"]
    return subprocess.run(command, input=markdown, capture_output=True, encoding="utf-8").stdout


@pytest.mark.parametrize("convert", [github, pytest.param(pandoc, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", AWKWARD)
def test_markdown_keeps_names_whole(name, convert):
    page = convert("\n".join(walkthrough.to_markdown() for walkthrough in each_kind(name)))
    cells = [html.unescape(cell) for cell in re.findall(r"<td[^>]*>(.*?)</td>", page)]
    assert ["0", name, name, "TP"] in [cells[at : at + 4] for at in range(len(cells))]
    assert f"class is {name} and the predicted class is other" in html.unescape(page)
    assert not re.search(r"<(img|script|em|a|span)\b", page)


@pytest.mark.parametrize("name", [" ".join(AWKWARD[:6]), " ".join(AWKWARD[6:])])
def test_pages_keep_names_as_text(name, visit, tmp_path):
    for walkthrough in each_kind(name):
        walkthrough.save(tmp_path / "page.html")
        page = visit(tmp_path / "page.html", "#step=2")
        assert name in page.get_by_role("status").inner_text()
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_control_characters_never_reach_the_output():
    name = "\x1b]0;title\x07red\r\n\u202e\x9b"
    for walkthrough in each_kind(name):
        for text in (walkthrough.to_text(), walkthrough.to_markdown(), walkthrough.to_html()):
            assert not re.search("[\x1b\x07\r\u202e\x9b]", text) and "x1b" in text


@pytest.mark.parametrize("name", ["垃圾邮件" * 30, "long" * 40, "many words " * 20 + "end"])
@pytest.mark.slow
def test_long_and_wide_names_fit_the_terminal(name):
    names = [f"{name}{n}" for n in range(11)]
    for walkthrough in (*each_kind(name), tracer.trace(names, names[::-1])):
        assert max(map(wcwidth.wcswidth, walkthrough.to_text().splitlines())) <= 80


def test_markdown_links_its_figures_as_svg_files(tmp_path):
    tracer.sweep(example="screening").save(tmp_path / "my sweep.md")
    links = re.findall(r'<img src="(.*?)"', github((tmp_path / "my sweep.md").read_text("utf-8")))
    assert links == ["my%20sweep-roc.svg", "my%20sweep-pr.svg"]
    for name in ("my sweep-roc.svg", "my sweep-pr.svg"):
        assert ElementTree.parse(tmp_path / name).findall(".//{*}polyline")


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(path, *_):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    target = tmp_path / "page.html"
    target.write_text("old")
    monkeypatch.setattr(files, "_put", full)
    with pytest.raises(ValueError, match="No space"):
        tracer.trace(example="spam").save(target)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_six_row_page_is_small():
    assert len(tracer.trace([1, 0, 1, 0, 1, 1], [1, 1, 0, 0, 1, 0]).to_html().encode()) < 250_000
