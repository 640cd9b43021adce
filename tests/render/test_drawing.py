"""The one renderer: where its text goes, how its marks move, and which parts glow together."""

import random
import re
from itertools import combinations

import pytest
from shown import Picture, placed

from tracer.explain import lettering
from tracer.explain.blocks import (
    Axis,
    Document,
    Heading,
    Mark,
    Panel,
    Paragraph,
    Plot,
    Step,
    Working,
)
from tracer.explain.figures import box, unit_axis
from tracer.explain.words import name, say, term
from tracer.measure.formula import symbol
from tracer.render import html

NAMES = ["cat", "Iris-versicolor", "malignant neoplasm of the upper left lung", "W" * 40, "猫と犬"]
BOXES = """svg => [svg, ...svg.querySelectorAll('text')].map(each => {
  const {left, top, right, bottom} = each.getBoundingClientRect();
  const spare = each === svg ? 0 : 2;
  return [left, top + spare, right, bottom - spare, each.outerHTML]; })"""


def bare(*marks, **fields):
    return Plot("made", "A picture", marks, **fields)


def crowded(dice):
    def words():
        return name(dice.choice(NAMES))

    def ticks():
        count = dice.choice([2, 3, 10, 30])
        named = [((at + 0.5) / count, words()) for at in range(count)]
        numbered = [(at / count, 123_456 * at) for at in range(count + 1)]
        return dice.choice([named, numbered, unit_axis().ticks, ()])

    legend = [(tone, words()) for tone in ("first", "second", "tp")[: dice.randint(0, 3)]]
    label = Mark("label", [(dice.random(), 1.02)], dice.choice(["", "start", "end"]), text=words())
    aspect = dice.choice([1, 1.8, 3])
    title, x, y = words(), Axis(words(), ticks()), Axis(words(), ticks())
    return Plot("made", title, [label], x=x, y=y, legend=legend, aspect=aspect)


def meet(one, other):
    return all(one[at] < other[at + 2] and other[at] < one[at + 2] for at in (0, 1))


def assert_legible(visit, path, plots):
    path.write_text("<meta charset=utf-8>" + "".join(map(html.figure_file, plots)), "utf-8")
    drawn = visit(path).eval_on_selector_all("svg", f"all => all.map({BOXES})")
    assert len(drawn) == len(plots)
    for (left, top, right, bottom, _), *texts in drawn:
        for text in texts:
            assert left <= text[0] and top <= text[1] and text[2] <= right and text[3] <= bottom
        level = [text for text in texts if "rotate(-45" not in text[4]]  # its box is too large
        assert not [pair for pair in combinations(level, 2) if meet(*pair)]


def test_no_text_meets_another_or_leaves_the_picture(visit, tmp_path):
    dice = random.Random(35)
    assert_legible(visit, tmp_path / "all.html", [crowded(dice) for _ in range(60)])


def test_labels_of_near_points_are_placed_apart(visit, tmp_path):
    dice, plots = random.Random(35), []
    for x, y in [(0, 0), (0, 1), (1, 1), (1, 0), (0.5, 0.5)]:
        spots = [(abs(x - dice.random() / 9), abs(y - dice.random() / 9)) for _ in range(4)]
        marks = lettering.placed(Mark("label", [spot], "", text="score > 0.25") for spot in spots)
        plots.append(Plot("made", "", marks, x=unit_axis("x"), y=unit_axis("y"), aspect=1))
    assert_legible(visit, tmp_path / "all.html", plots)


def test_crowded_numbers_are_left_out_and_never_shortened():
    ticks = [(at / 30, 123_456 * at) for at in range(31)]
    shown = Picture(html.figure_file(bare(x=Axis("", ticks)))).texts(".tick")
    assert 2 < len(shown) < 31 and {*shown} <= {f"{count:,}" for _, count in ticks}


def test_a_file_has_the_last_marks_its_words_as_text_and_no_styles():
    last = Mark("area", box(0.25, 0.75, 0, 0.5), "fp hatched", 2, shade=0.4)
    plot = bare(Mark("dot", [(0, 0)], "tp", 1, 1), last, alt=name('<b a="">&'))
    text = html.figure_file(plot)
    [drawn] = Picture(text).marks("polygon, circle")
    assert drawn.points == placed(last.points) and (drawn.area, drawn.shade) == (0.25, 0.4)
    assert Picture(text).alt == '<b a="">&' and not re.search(r"style|var\(|url\(", text)


def test_a_hatching_stays_inside_a_shape_that_has_a_notch():
    corners = [(0, 0), (0, 1), (0.5, 1), (0.5, 0.5), (1, 0.5), (1, 0)]
    svg = Picture(html.figure_file(bare(Mark("area", corners, "hatched"), aspect=1))).svg
    side = int(svg.select_one(".axes")["width"])
    strokes = re.findall(r"M(\S+) (\S+?)l([\d.]+)", svg.select_one(".marks path")["d"])
    ends = [(float(x) + float(run), float(y) - float(run)) for x, y, run in strokes]
    assert len(ends) > 50 and all(x <= side / 2 + 0.2 or y >= side / 2 - 0.2 for x, y in ends)


@pytest.fixture
def page(visit, tmp_path):
    """Three steps, at each of which a dot moves on and a line grows. Then two sections."""
    marks = [Mark("area", box(0, 0.2, 0.5, 1), "first", term="first-a")]
    marks.append(Mark("area", box(0.8, 1, 0, 0.4), "first", term="first-b"))
    for at in (1, 2, 3):
        marks.append(Mark("dot", [(at / 3, at / 3)], "tp", at, at, glide="dot"))
        marks.append(Mark("line", [((at - 1) / 3,) * 2, (at / 3,) * 2], "first", at))
    sums = Working("sum", [symbol("a").termed("first-a") + symbol("b").termed("first-b")])
    panels = [Panel("", [bare(*marks)], main=True), Panel("", [sums])]
    lead = say("Add {} to TP.", term("the left part", "first-a"))
    steps = [Step("Adding", lead, panels, moment=at, phase="All") for at in (1, 2, 3)]
    section = [Heading("A section"), Paragraph(lead), sums]
    (tmp_path / "page.html").write_text(
        html.page(Document("Made", [], section * 2, player=steps, length=3)), "utf-8"
    )
    return visit(tmp_path / "page.html")


def glowing(page):
    return page.eval_on_selector_all(".glow", "all => all.map(e => e.textContent || e.tagName)")


def test_a_term_glows_with_its_like_in_its_own_step_or_section(page):
    page.locator(".status [data-term]").focus()
    assert glowing(page) == ["the left part", "polygon", "a"]
    page.locator(".stage polygon").last.hover()
    assert glowing(page) == ["polygon", "b"]
    page.locator(".status .tp").click()
    assert {*glowing(page)} == {"TP", "circle"}
    assert page.locator(".player span[tabindex]").count() == 2
    page.eval_on_selector_all("details", "all => all.forEach(each => each.open = true)")
    page.locator("article [data-term]").first.hover()
    assert glowing(page) == ["the left part", "a"]


def press(page, *buttons):
    """The marks that are moving just afterwards."""
    return page.evaluate(
        """names => {
          for (const name of names) document.querySelector(`[data-go=${name}]`).click();
          const moving = document.querySelector('.stage .marks').getAnimations({subtree: true});
          return moving.map(each => each.effect.target.tagName).sort();
        }""",
        buttons,
    )


def test_marks_move_only_if_motion_is_wanted_and_end_in_their_places(page):
    assert press(page, "next") == []
    page.emulate_media(reduced_motion="no-preference")
    assert press(page, "previous", "next", "next") == ["circle", "polyline"]
    page.wait_for_function("!document.getAnimations().length")
    area = page.locator(".stage .axes").bounding_box()
    dot = page.locator(".stage circle:visible").bounding_box()
    middle = dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2
    assert middle == pytest.approx((area["x"] + area["width"], area["y"]), abs=1)
    assert page.locator(".stage polyline:visible").count() == 3
