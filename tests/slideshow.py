"""Goes through a lesson's slides with a clicker, and reads what the audience sees."""

from pathlib import Path
from typing import NamedTuple

SIZES = ((1280, 720), (1920, 1080))
CORE = ("01-four-cells", "02-precision-and-recall", "03-empty-denominators", "04-f1")
CORE += ("05-imbalance", "06-thresholds", "07-curves")

SEEN = """() => {
  const main = document.querySelector("main");
  const floor = document.querySelector(".slide-bar").getBoundingClientRect().top;
  const visible = (selector) => [...main.querySelectorAll(selector)].filter(
    (each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest(".spoken"));
  const box = (each) => each.getBoundingClientRect();
  const isOff = ({ left, top, right, bottom }) =>
    left < -1 || top < -1 || right > innerWidth + 1 || bottom > floor + 1;
  const scrolls = (each) =>
    (getComputedStyle(each).overflowX !== "visible" && each.scrollWidth > each.clientWidth + 2) ||
    (getComputedStyle(each).overflowY !== "visible" && each.scrollHeight > each.clientHeight + 2);
  const lost = [
    ...visible("h1, h2, p, li, td, img, math, mn, figure, button").filter((e) => isOff(box(e))),
    ...[main, ...visible(".stage, .panel, .scroll, .case, pre")].filter(scrolls),
  ];
  const pictures = visible("[data-figure], figure, img, .matrix").filter((e) => box(e).height > 60);
  return [
    new URLSearchParams(location.hash.slice(1)).get("slide"),
    main.innerText.replace(/\\s+/g, " "),
    pictures.map((each) => [each.dataset.figure ?? each.localName, Math.round(box(each).height)]),
    lost.map((each) => each.outerHTML.slice(0, 80)),
  ];
}"""


class Press(NamedTuple):
    address: str
    text: str
    pictures: list  # the name and the height of each
    overflowing: list


def presenting(visit, path, size=SIZES[0], address="1"):
    page = visit(Path(path))
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(f"{page.url}#slide={address}")
    page.wait_for_selector(".slide-bar")
    return page


def seen(page):
    return Press(*page.evaluate(SEEN))


def presses(page, key="PageDown"):
    """What shows now, and after each press until the slides end."""
    found = [seen(page)]
    while True:
        page.keyboard.press(key)
        if (press := seen(page)).address == found[-1].address:
            return found
        found.append(press)


def assert_few_presses_show_words_alone(found, limit=3):
    alone = [f"{press.address}: {press.text[:60]}" for press in found if not press.pictures]
    assert len(alone) <= limit, "\n".join(alone)
