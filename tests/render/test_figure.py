"""--figure, through the command line, Python and a lesson."""

import base64
import re
import sys
from pathlib import Path

import lxml.html
import pytest

import tracer

ROC = "sweep --example screening --figure roc"
LESSON = f"# Curves\n\n```tracer\n{ROC}\n```\n\nThe area is `tracer: roc_auc fraction`.\n"


def test_every_interface_gives_the_same_file(run):
    printed = run(ROC).out
    assert run("sweep --example screening --figure ROC -o a.svg").status == 0
    picture = tracer.sweep(example="screening", figure="Roc")
    picture.save("b.svg")
    assert printed.startswith("<svg")
    assert printed == picture.to_svg() == Path("a.svg").read_text("utf-8")
    assert printed == Path("b.svg").read_text("utf-8")


def test_a_notebook_shows_the_picture_alone():
    picture = tracer.sweep(example="screening", figure="roc")
    image = lxml.html.fromstring(picture._repr_html_())
    assert image.tag == "img" and image.get("alt")
    assert base64.b64decode(image.get("src").partition(",")[2]).decode() == picture._repr_svg_()
    assert picture.to_svg().startswith(picture._repr_svg_())


def test_a_persons_file_is_moved_aside_and_ours_is_replaced(run):
    Path("roc.svg").write_text("<svg>mine</svg>")
    assert "moved to roc.old.svg" in run(f"{ROC} -o roc.svg").err
    assert "moved" not in run("sweep --example screening --figure pr -o roc.svg").err
    assert Path("roc.old.svg").read_text() == "<svg>mine</svg>"


def test_a_terminal_is_told_where_to_put_it(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    ran = run(ROC)
    assert (ran.status, ran.out) == (2, "") and "-o roc.svg" in ran.err


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("trace --example spam --figure roc -o x.svg", "matrix.*roc comes from sweep"),
        ("trace --example spam --figure pie -o x.svg", "'pie'.*matrix"),
        ("sweep --example screening -o x.svg", "--figure.*roc"),
        ("formulas -o x.svg", "has none"),
        (f"{ROC} -o x.png", r"\.svg.*Save"),
        (f"{ROC} -o x.json", "cannot be json"),
        (f"{ROC} --brief -o x.svg", "--brief does not apply"),
    ],
)
def test_what_cannot_be_drawn_gets_one_line_and_no_file(run, line, said):
    ran = run(line)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert re.search(said, ran.err) and not [*Path().iterdir()]


def test_a_page_and_markdown_hold_only_the_picture(run):
    run(f"{ROC} -o x.html")
    page = lxml.html.parse("x.html")
    assert page.xpath("//@data-figure") == ["roc"] and not page.xpath("//*[@class='player']")
    run(f"{ROC} -o notes.md")
    assert re.findall(r"\]\((.*)\)", Path("notes.md").read_text("utf-8")) == ["notes-roc.svg"]
    assert Path("notes-roc.svg").read_text("utf-8") == run(ROC).out


def test_in_a_lesson_it_is_a_still_picture_that_gives_values(run):
    Path("lesson.md").write_text(LESSON)
    area = f"The area is {tracer.sweep(example='screening').metrics['roc_auc'].fraction}."
    assert run("build lesson.md -o out").status == 0
    [main] = lxml.html.parse("out/lesson.html").xpath("//main")
    assert main.xpath(".//@data-figure") == ["roc"] and area in main.text_content()
    assert not main.xpath(".//h2 | .//*[@class='player' or @class='answer' or @class='what-if']")

    assert run("build lesson.md -o md --format markdown").status == 0
    title, image, text, *_ = re.split(r"\n\n+", Path("md/lesson.md").read_text("utf-8"))
    assert (title, text.strip()) == ("# Curves", area)
    name = re.fullmatch(r"!\[.+\]\((.*)\)", image)[1]
    assert run(ROC).out.startswith(Path("md", name).read_text("utf-8"))


def test_a_lesson_names_the_line_of_a_wrong_name(run):
    Path("lesson.md").write_text(LESSON.replace("figure roc", "figure rock"))
    assert "lesson.md, line 4: There is no picture named 'rock'" in run("build lesson.md -o o").err


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("trace --example spam --metrics recall", "harmonic"),
        ("trace --counts tp=3,fp=1,fn=4", "harmonic"),
        ("trace --example spam --metrics specificity", "averages"),
        ("trace --example pets --metrics accuracy", "averages"),
        ("trace --example film-genres", "averages"),
        ("sweep --example screening", "gains"),
        ("sweep --ranking RNNRR", "gains"),
        ("trace --example spam", "tree"),
        ("trace --counts tp=0,fp=0,fn=0,tn=6", "tree"),
        ("trace --given prevalence=2%,recall=0.9,specificity=0.95", "tree"),
    ],
)
def test_a_picture_needs_no_other_option(run, line, name):
    ran = run(f"{line} --figure {name}")
    assert ran.out.startswith("<svg"), ran.err
