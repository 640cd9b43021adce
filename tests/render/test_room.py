"""The pages on a projector, a keyboard, a phone and paper."""

import io
import re
from pathlib import Path

import pypdf
import pytest

import tracer

PLAYER = "```tracer\ntrace --example {} --metrics recall\n```\n\n"
PROSE = "Some words.\n\n" * 40


@pytest.fixture
def opened(run, visit, tmp_path):
    def opened(line, fragment="", size=(1280, 720), **settings):
        assert run(line, "-o", "page.html").status == 0
        page = visit(tmp_path / "page.html", fragment, size[0], **settings)
        page.set_viewport_size(dict(zip(("width", "height"), size)))
        return page

    return opened


@pytest.fixture
def lesson(run, visit, tmp_path):
    text = f"# Mine\n\n{PLAYER.format('spam')}{PROSE}{PLAYER.format('ten-rows')}"
    text += (
        "```tracer\nquiz --topic cells\n```\n\n<details><summary>More</summary>\n\n"
        f"{PLAYER.format('four-cells')}</details>\n"
    )
    Path("one.md").write_text(text)
    assert run("build one.md -o out").status == 0
    return lambda fragment="": visit(tmp_path / "out" / "one.html", fragment)


def steps(page):
    return [int(text.split()[1]) for text in page.locator(".status .counter").all_text_contents()]


def touch(page, *points):
    session = page.context.new_cdp_session(page)
    for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * len(points), points):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        yield
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize(
    "line",
    [
        "trace --example spam",
        "trace --example pets",
        "sweep --example screening",
        "compare --example real-gain",
        "stream --example batches",
        "trace --example rare-disease",
        "trace --example patients --metrics all",
    ],
)
def test_every_presented_step_fits_and_is_large(line, size, opened):
    page = opened(line, size=size)
    page.get_by_role("button", name="Present").click()
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    assert steps(page) == [2] and not page.locator("h1").is_visible()
    found = page.evaluate("""() => [...document.querySelectorAll("[data-panels]")].map(() => {
        const one = (selector) => document.querySelector(selector);
        const ends = [...one(".stage").children].map((each) => each.getBoundingClientRect().bottom);
        const room = one(".controls").getBoundingClientRect().top - Math.max(0, ...ends);
        const size = (name) => parseFloat(getComputedStyle(one(name)).fontSize) / innerHeight;
        const print = [...one(".stage").querySelectorAll(":not(svg, svg *), text")];
        const zoom = one(".stage").currentCSSZoom;
        const scale = ({ a, b }) => Math.hypot(a, b) / zoom;
        const drawn = (e) => parseFloat(getComputedStyle(e).fontSize)
            * (e.getScreenCTM ? scale(e.getScreenCTM()) : 1);
        const least = Math.min(...print.filter((e) => e.checkVisibility()).map(drawn));
        const sizes = [size("html"), size(".lead"), least / innerHeight];
        one("[data-go=next]").click();
        return [room, zoom, ...sizes];
    })""")
    rooms, zooms, stages, leads, least = zip(*found)
    assert min(leads) > 1 / 34 and min(least) >= 1 / 45.01  # 16 px at a height of 720
    too_long = [step for step, room in enumerate(rooms, 2) if room < -1]
    crowded = len(too_long) + sum(zoom < 1 for zoom in zooms)  # these scroll or shrink
    assert crowded <= (len(rooms) / 10 if line.endswith("all") else 0)
    for step in too_long:
        page.get_by_label("Step", exact=True).fill(str(step))
        page.keyboard.press("PageDown")
        assert steps(page) == [step] and page.locator(".stage").evaluate("(e) => e.scrollTop")
    assert sorted(stages)[len(stages) // 2] > 1 / 42
    page.keyboard.press("Escape")
    assert page.locator("h1").is_visible()


@pytest.mark.parametrize("line", ["trace --example spam", "sweep --example screening"])
def test_a_laptop_shows_the_main_picture_and_tab_leaves_it_there(line, opened):
    page = opened(line, "#step=4")
    page.keyboard.press("ArrowRight")
    box, controls = (
        page.locator(each).first.bounding_box() for each in (".main [data-figure]", ".controls")
    )
    assert box["y"] + box["height"] <= controls["y"]
    page.get_by_role("button", name="Play").evaluate(
        "button => button.focus({preventScroll: true})"
    )
    before = page.evaluate("scrollY")
    page.keyboard.press("Tab")
    assert page.evaluate("[document.activeElement.textContent, scrollY]") == ["Next", before]


def test_the_arrows_step_only_a_player_in_view(lesson):
    page = lesson()
    page.keyboard.press("End")
    page.wait_for_function("scrollY + innerHeight >= document.body.scrollHeight - 1")
    page.get_by_role("button", name="Next").first.click()
    page.locator(".player").nth(1).evaluate("player => player.scrollIntoView()")
    page.keyboard.press("ArrowRight")
    assert steps(page) == [2, 2, 1]
    page.locator("[data-option]").first.focus()
    page.keyboard.press("ArrowRight")
    assert steps(page) == [2, 2, 1] and page.evaluate("!!document.activeElement.dataset.option")


def test_the_address_follows_the_player_last_stepped(lesson):
    page = lesson()
    page.clock.install()
    page.get_by_role("button", name="Play").first.click()
    page.get_by_role("button", name="Next", exact=True).nth(1).click()
    page.clock.run_for(6000)
    assert page.url.endswith("#step=2&player=2")
    folded = lesson("#step=3&player=3")
    assert folded.locator(".player").nth(2).is_visible() and steps(folded) == [1, 1, 3]


def test_back_leaves_each_slider_at_its_step(lesson):
    page = lesson()
    for at in (0, 1):
        page.get_by_role("slider", name="Step").nth(at).fill("8")
    page.goto("about:blank")
    page.go_back()
    sliders = page.locator(".controls input").evaluate_all("all => all.map((each) => +each.value)")
    assert sliders == steps(page) and sliders[1] == 8


def test_a_swipe_scrolls_and_a_drag_keeps_the_strip_still(opened):
    page = opened("sweep --example screening", size=(360, 740), has_touch=True, is_mobile=True)
    strip = page.locator("[data-stops] .axes")
    strip.scroll_into_view_if_needed()
    before = strip.bounding_box()["y"]
    for _ in touch(page, *((180, before + 50 - 15 * n) for n in range(6))):
        page.wait_for_timeout(150)  # a quick finger flings the page, as far as its timing says
    assert steps(page) == [1] and strip.bounding_box()["y"] < before - 30
    strip.evaluate("strip => strip.scrollIntoView({block: 'center'})")
    top = strip.bounding_box()["y"]
    tops = {
        strip.bounding_box()["y"]
        for _ in touch(page, *((x, top + 50) for x in range(320, 100, -20)))
    }
    assert max(tops) - min(tops) < 1 and steps(page)[0] > 5


@pytest.mark.parametrize("scroll", [0, 700])
def test_next_stays_under_the_finger(scroll, opened):
    page = opened("trace --example pets", size=(360, 740), has_touch=True, is_mobile=True)
    page.evaluate(f"scrollTo(0, {scroll})")
    box = page.get_by_role("button", name="Next").bounding_box()
    for _ in range(20):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert steps(page) == [21]


def test_a_notebook_frame_fits_scrolls_and_is_dark(visit, tmp_path):
    output = tracer.trace(example="spam")._repr_html_()
    (tmp_path / "book.html").write_text(
        f"<meta charset=utf-8><body style='color:#eee;width:800px'>{output}", "utf-8"
    )
    page = visit(tmp_path / "book.html", color_scheme="null")
    page.wait_for_function("document.querySelector('iframe').style.height != '1100px'")
    frame = page.frames[1]
    assert frame.evaluate(
        "document.querySelector('.player').getBoundingClientRect().bottom <= innerHeight"
    )
    frame.wait_for_function("matchMedia('(prefers-color-scheme: dark)').matches", timeout=5000)
    frame.get_by_role("link", name="Skip to the results").click()
    assert frame.url == "about:srcdoc" and frame.inner_text(".title") == "Results"


@pytest.mark.parametrize("width", [360, 900, 1280])
@pytest.mark.parametrize("given", ["trace --predictions benign,benign", "sweep --scores 0.9,0.1"])
def test_a_long_word_stays_whole(given, width, opened):
    page = opened(
        f"{given} --labels malignant,benign --positive malignant", "#step=2", (width, 900)
    )
    lines = page.locator(".matrix .name:visible").evaluate_all(
        "all => all.map((each) => each.getClientRects().length)"
    )
    assert set(lines) == {1}


def test_a_matrix_of_ranges_fits_a_phone(opened):
    page = opened("trace --given n=1000,precision=0.67,recall=0.83,accuracy=0.85", size=(360, 740))
    box = page.locator(".answer .scroll:has(.matrix)")
    assert "618 to 652" in box.inner_text()
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_the_arrows_still_step_after_a_click_on_a_wide_table(opened):
    page = opened("trace --example folds --interval 0.9 --sections groups", size=(360, 740))
    table = page.locator(".stage .scroll")
    assert table.evaluate(
        "box => box.scrollWidth > box.clientWidth && getComputedStyle(box).backgroundImage != "
        "'none'"
    )
    table.click()
    page.keyboard.press("ArrowRight")
    assert steps(page) == [2]


def test_paper_has_edges_and_every_column(opened):
    page = opened("trace --example folds --metrics all --interval 0.9", size=(680, 900))
    page.emulate_media(media="print")
    edge = page.locator("article .matrix .tp").evaluate(
        "cell => getComputedStyle(cell).borderTopStyle"
    )
    assert edge == "solid" and page.evaluate("document.documentElement.scrollWidth") <= 680


def test_a_printed_lesson_is_short_and_has_no_empty_markers(run, visit, tmp_path):
    blocks = ("trace --example spam", "sweep --example screening --steps none", "quiz")
    Path("one.md").write_text("".join(f"```tracer\n{line}\n```\n" for line in blocks))
    run("build one.md -o out")
    pages = pypdf.PdfReader(io.BytesIO(visit(tmp_path / "out" / "one.html").pdf(format="A4"))).pages
    text = "\n".join(page.extract_text() for page in pages)
    assert len(pages) <= 5 and "Question 8" in text and not re.search(r"^Answer$", text, re.M)


@pytest.mark.parametrize("width", [320, 360, 480, 1280])
def test_a_long_name_stays_clear_of_its_values_in_what_if(width, opened):
    names = "unremarkable,fibroadenomatoid,other"
    page = opened(f"trace --labels {names} --predictions {names}", size=(width, 900))
    overhangs = page.locator(".averages .name").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect().right"
        " - each.closest('td').getBoundingClientRect().right)"
    )
    assert len(overhangs) == 3 and max(overhangs) <= 0
