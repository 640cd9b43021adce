"""Every picture is well-formed, stands alone, has a text alternative, and keeps text as text."""

import re
import shlex

import pytest
from cases import LINES, each_case, files_of, is_a_walkthrough, page_of, run_among
from lxml import etree

from tracer.render import checksum

SVG = "{http://www.w3.org/2000/svg}"
PLAIN = {"svg", "title", "desc", "g", "rect", "path", "polygon", "polyline", "line", "circle"}
PLAIN |= {"text", "tspan"}
MARKUP = "<b>&'é"  # short, so that no picture cuts it


def names_of(line):
    """As the message for a wrong name lists them."""
    message = run_among(files_of(line), [*shlex.split(line), "--figure", "?"]).err
    listed = re.search(r"pictures are: (.*?)\.", message)
    assert listed or "This input has none." in message, message
    return listed[1].split(", ") if listed else []


def drawn(files, words):
    ran = run_among(files, words)
    assert ran.status == 0, ran.err
    assert checksum.holds(ran.out.encode())
    return etree.fromstring(ran.out.encode())


def assert_it_stands_alone(svg):
    assert svg.tag == f"{SVG}svg" and svg.get("viewBox") and svg.get("role") == "img"
    for element in svg.iter(etree.Element):
        assert element.tag.removeprefix(SVG) in PLAIN
        for key, value in element.items():
            assert not re.search(r"^on|href", key)
            if not key.startswith(("aria-", "data-")):
                assert not re.search(r"var\(|url\(|currentColor|\b(nan|inf|None)\b", value), key


@each_case(is_a_walkthrough)
@pytest.mark.slow
def test_every_picture_stands_alone_and_says_what_it_shows(name):
    line = LINES[name]
    names = names_of(line)
    assert {*page_of(line).xpath("//@data-figure")} <= {*names}
    for figure in names:
        svg = drawn(files_of(line), [*shlex.split(line), "--figure", figure])
        assert_it_stands_alone(svg)
        assert svg.get("aria-label") not in ("", svg.findtext(f"{SVG}title")), figure


@pytest.mark.parametrize(
    "name", [name for name, line in LINES.items() if is_a_walkthrough(line) and files_of(line)]
)
@pytest.mark.slow
def test_a_name_that_looks_like_markup_stays_text(name):
    def renamed(text):
        return re.sub(r"\b(spam|ash|c1|g1|T1|q1|x)\b", MARKUP, text)

    line = LINES[name]
    files = {file: renamed(text) for file, text in files_of(line).items()}
    for figure in names_of(line):
        svg = drawn(files, [*map(renamed, shlex.split(line)), "--figure", figure])
        assert_it_stands_alone(svg)
        words = " ".join(svg.itertext())
        assert not re.search("&(lt|amp|#)", words), figure
        if figure == "matrix" and "spam" in line and not line.startswith("compare"):
            assert MARKUP in words
