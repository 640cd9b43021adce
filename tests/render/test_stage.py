"""Every step fits: its sentence, its main picture and Next are on the screen together."""

import io

import pypdf
import pytest
from cases import CASES, LINES, each_case, is_a_walkthrough, output, page_of, words_in

LAPTOP, PROJECTOR, PHONE = (1280, 720), (1920, 1080), (360, 740)

# Presses Next to the end, and measures each step.
WALK = """() => [...document.querySelectorAll("[data-panels]")].map(() => {
    const one = (selector) => document.querySelector(selector);
    const box = (element) => element?.getBoundingClientRect().toJSON();
    one("[data-go=next]").click();
    const picture = one(".stage > .main > figure svg, .stage > .main .matrix");
    const view = picture?.viewBox?.baseVal;
    const scale = view?.width ? picture.getScreenCTM().a : 0;
    return {
        title: one(".title").textContent,
        sentence: box(one(".status")),
        picture: box(picture),
        main: box(one(".stage > .main")),
        drawn: scale ? { width: view.width * scale, height: view.height * scale } : null,
        controls: box(one(".controls")),
        next: box(one("[data-go=next]")),
        hasPicture: Boolean(one(".stage > .panel > :is(figure, :has(> .matrix))")),
    };
})"""


@pytest.fixture
def opened(visit, tmp_path):
    def opened(line, size, fragment=""):
        (tmp_path / "page.html").write_text(output(line, "html"), "utf-8")
        page = visit(tmp_path / "page.html", fragment, size[0])
        page.set_viewport_size({"width": size[0], "height": size[1]})
        return page

    return opened


def is_measured(line):
    """Every small case, and the long ones whose main picture is crowded."""
    small = {case.small for case in CASES.values()}
    crowded = {CASES[name].long for name in ("classes", "compare-matrices", "calibration")}
    return is_a_walkthrough(line) and line in small | crowded


def faults_of(step, size):
    width, height = size
    picture, drawn = step["picture"], step["drawn"]
    if step["sentence"]["top"] < 0 or step["next"]["bottom"] > height:
        yield "the sentence or Next is off the screen"
    if step["hasPicture"] and not step["main"]:
        yield "no panel is the main one"
    if not picture:
        return
    if picture["top"] < step["sentence"]["bottom"] - 1:
        yield "the picture is over the sentence"
    if size == PHONE:
        if step["main"]["top"] > step["sentence"]["bottom"] + 20:
            yield "the picture does not follow the sentence"
        return
    if picture["bottom"] > step["controls"]["top"] + 1:
        yield "the picture is under the controls"
    if picture["right"] > step["main"]["right"] + 1:
        yield "the picture is cut off"
    is_square = drawn and drawn["height"] > 0.9 * drawn["width"]
    if is_square and drawn["height"] < 400 * width / LAPTOP[0]:
        yield f"the picture is {drawn['height']:.0f} px high"


@each_case(is_measured)
def test_every_step_fits(name, opened):
    page = opened(LINES[name], LAPTOP)
    for size in (LAPTOP, PROJECTOR, PHONE):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.evaluate("players[0].show(0), scrollTo(0, 0)")
        steps = page.evaluate(WALK)
        assert not [(size, s["title"], fault) for s in steps for fault in faults_of(s, size)]
        assert len({(round(s["next"]["x"]), round(s["next"]["y"])) for s in steps}) == 1


@pytest.mark.parametrize("line", ["trace --example spam", "trace --example pets"])
def test_a_main_matrix_grows_with_the_screen(line, opened):
    small, large = (
        opened(line, size, "#step=5").locator(".main [data-figure=matrix]").bounding_box()["height"]
        for size in (LAPTOP, PROJECTOR)
    )
    assert small > 380 and large > 1.3 * small


def test_a_row_travels_to_its_cell_unless_motion_is_reduced(opened):
    page = opened("trace --example spam", LAPTOP, "#step=3")
    journey = """() => {
        document.querySelector("[data-go=next]").click();
        const dot = document.querySelector(".travelling i");
        const [flight] = dot?.parentElement.getAnimations() ?? [];
        const isOver = (selector, time) => {
            flight.currentTime = time;
            const [a, b] = [dot, document.querySelector(selector)].map(
                (each) => each.getBoundingClientRect());
            return Math.hypot(a.x - b.x, a.y - b.y) < 3;
        };
        return dot && [dot.textContent, isOver(".stage tr[aria-current] td", 0),
            isOver(".stage .new", flight.effect.getTiming().duration - 1)];
    }"""
    assert page.evaluate(journey) is None
    page.emulate_media(reduced_motion="no-preference")
    assert page.evaluate(journey) == ["3", True, True]
    page.locator(".travelling").wait_for(state="detached")


@pytest.mark.parametrize("name", ["malignant", "adenocarcinomata"])
@pytest.mark.parametrize("others", ["b,b", "b,c"])
def test_no_name_breaks_inside_a_word(name, others, opened):
    classes = f"{name},{others}"
    positive = f"--positive {name}" if others == "b,b" else ""
    page = opened(f"trace --labels {classes} --predictions {classes} {positive}", LAPTOP)
    lines = page.evaluate("""() => [...document.querySelectorAll("[data-panels]")].flatMap(() => {
        document.querySelector("[data-go=next]").click();
        document.querySelector(".whole").open = true;
        return [...document.querySelectorAll(".name")].map((name) => {
            const range = new Range();
            range.selectNodeContents(name);
            return range.getClientRects().length;
        });
    })""")
    assert max(lines) == 1


def test_a_phone_keeps_both_classes_of_a_row_in_view(opened):
    page = opened(LINES["binary-long"], PHONE)
    page.click(".whole > summary")
    table = page.locator("article table:has(th:text-is('line'))").first
    ends = {
        head.inner_text(): (box := head.bounding_box())["x"] + box["width"]
        for head in table.locator("th").all()
    }
    assert ends["actual"] < ends["predicted"] < min(PHONE[0], ends["index"], ends["line"])


def test_an_answer_has_no_fraction_too_long_to_read():
    line = "trace --counts tp=131302,fp=131702,fn=3,tn=5"
    assert "131302/263004" not in words_in(page_of(line).find_class("answer")[0])
    assert "3/4" in words_in(page_of("trace --example spam").find_class("answer")[0])


@pytest.mark.parametrize("name", ["binary-small", "classes-long", "sweep-long", "confidence-long"])
def test_paper_has_a_full_first_page(name, opened):
    pages = pypdf.PdfReader(io.BytesIO(opened(LINES[name], LAPTOP).pdf(format="Letter"))).pages
    heights = []

    def note(text, page_matrix, text_matrix, *_):
        if text.strip():
            heights.append(text_matrix[5] * page_matrix[3] + page_matrix[5])

    pages[0].extract_text(visitor_text=note)
    assert len(pages) == 1 or min(heights) < pages[0].mediabox.height / 2
