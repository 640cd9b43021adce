"""The control that saves what a page shows, and a player inside another site."""

import re
import struct
from pathlib import Path

import pytest
from lxml import etree

SIX = "trace --labels 1,1,1,0,0,1 --predictions 1,0,1,1,0,1"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def written(run):
    def written(line, name="page.html"):
        assert run(f"{line} -o {name}").status == 0
        return Path(name)

    return written


def saved(page, figure, format="SVG"):
    figure.get_by_role("button", name="Save this picture").click()
    with page.expect_download() as download:
        figure.get_by_role("button", name=f"Save as {format}").click()
    name = f"{figure.get_attribute('data-figure')}.{format.lower()}"
    assert download.value.suggested_filename == name
    return Path(download.value.path()).read_bytes()


def counts_in(svg):
    words = [each.text for each in etree.fromstring(svg).iter(f"{SVG}text")]
    return {word: words[at + 1] for at, word in enumerate(words) if word in ("TP", "FN", "FP")}


def test_it_saves_the_step_on_view_and_an_edit_in_what_if(written, visit):
    page = visit(written(SIX), "#step=3")  # the input, and then two rows
    in_the_player = page.locator(".stage [data-figure=matrix]")
    assert counts_in(saved(page, in_the_player)) == {"TP": "1", "FN": "1", "FP": "0"}

    page.locator(".what-if").get_by_label("FP", exact=True).fill("41")
    edited = page.locator(".what-if [data-figure=matrix]")
    assert counts_in(saved(page, edited)) == {"TP": "3", "FN": "1", "FP": "41"}


def test_a_drawing_has_only_the_marks_on_view(written, visit):
    page = visit(written("sweep --example screening"), "#step=4")
    figure = page.locator(".stage [data-figure=roc]")
    on_view = figure.locator("svg polyline, svg path, svg circle").evaluate_all(
        "marks => marks.map((mark) => mark.checkVisibility("
        "{ opacityProperty: true, visibilityProperty: true }))"
    )
    marks = etree.fromstring(saved(page, figure)).iter(
        f"{SVG}polyline", f"{SVG}path", f"{SVG}circle"
    )
    assert 0 < len([*marks]) == sum(on_view) < len(on_view)


def test_dark_mode_saves_the_same_file_and_stays_dark(written, visit):
    path = written("sweep --example screening")
    light, dark = (visit(path, "#step=4", color_scheme=each) for each in ("light", "dark"))
    ground = "getComputedStyle(document.body).backgroundColor"
    before = dark.evaluate(ground)
    for figure in (".stage [data-figure=roc]", ".what-if [data-figure=matrix]"):
        svg = saved(dark, dark.locator(figure))
        assert svg == saved(light, light.locator(figure))
        assert not re.search(rb"var\(|color\(|class=", svg)
    assert dark.evaluate(ground) == before != light.evaluate(ground)


def test_a_png_is_large_and_the_keyboard_reaches_it(written, visit):
    page = visit(written("sweep --example screening --figure roc"), width=360)
    with page.expect_download() as download:
        for key in ("Tab", "Enter", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
    png = Path(download.value.path()).read_bytes()
    assert png.startswith(b"\x89PNG") and max(struct.unpack(">II", png[16:24])) >= 1999


def test_the_control_is_on_neither_paper_nor_slides(run, visit):
    Path("lesson.md").write_text(f"# One\n\n```tracer\n{SIX} --figure matrix\n```\n")
    run("build lesson.md -o out")
    page = visit(Path("out/lesson.html"))
    control = page.locator(".save")
    assert control.is_visible()
    page.emulate_media(media="print")
    assert not control.is_visible()
    page.emulate_media(media="screen")
    page.get_by_role("button", name="Present the lesson").click()
    assert page.locator("[data-figure]").is_visible() and not control.is_visible()


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts allow-downloads"'])
def test_the_manuals_frame_plays_and_saves(written, visit, sandbox):
    manual = (Path(__file__).parents[2] / "docs" / "pictures.md").read_text("utf-8")
    tag = re.search(r"<iframe.*</iframe>", manual, re.S)[0]
    written(f"{SIX} --sections rows --simple", "player.html")
    Path("site.html").write_text(tag.replace("<iframe", f"<iframe {sandbox}"))
    page = visit(Path("site.html"))
    frame = page.frame_locator("iframe")
    assert frame.locator(".status .counter").text_content().startswith("step 2 of")
    frame.get_by_role("button", name="Next").click()
    svg = saved(page, frame.locator(".stage [data-figure=matrix]"))
    assert counts_in(svg) == {"TP": "2", "FN": "1", "FP": "0"}
