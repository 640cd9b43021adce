"""A link to a slide of the built-in course opens what it opened when it was released."""

import json
from pathlib import Path

import pytest
from slideshow import presenting

RELEASED = json.loads((Path(__file__).parents[1] / "released/c3f297d/slides.json").read_text())

# Such as "asked 2" for the lesson's second question.
SHOWN = """() => ["asked", "player", "what-if", "quiz"].flatMap((sort) =>
  [...document.querySelectorAll(`main .${sort}`)].flatMap(
    (each, nth) => each.checkVisibility() ? [`${sort} ${nth + 1}`] : []))"""
# The event is sent here, so that the slide has changed when this returns.
FOLLOW = """(address) => {
  history.replaceState(null, "", `#slide=${address}`);
  dispatchEvent(new HashChangeEvent("hashchange"));
}"""


@pytest.mark.parametrize("lesson", RELEASED)
def test_a_link_opens_the_same_question_player_or_quiz(lesson, course, visit):
    page = presenting(visit, course / f"{lesson}.html")
    lost = {}
    for address, shown in RELEASED[lesson].items():
        page.evaluate(FOLLOW, address)
        if not set(shown) <= set(now := page.evaluate(SHOWN)):
            lost[address] = f"{shown} is now {now}"
    assert not lost
