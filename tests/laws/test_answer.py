"""The answer has whatever was asked for, and each of its values opens its own working."""

import json
from itertools import takewhile

import pytest
from cases import (
    LINES,
    REQUESTS,
    each_case,
    is_a_walkthrough,
    is_printed,
    numbers_in,
    output,
    page_of,
    words_in,
)

from tracer.kinds.table import KINDS


def answer_of(line):
    [answer] = page_of(line).xpath("//*[@aria-label='Answer']")
    return answer


def opened_by(door, page):
    """The text of the step that works it, or else of its panel, or else under its heading."""
    anchor = door.get("href").removeprefix("#")
    [target] = page.xpath("//*[@id=$anchor]", anchor=anchor)
    for frame in page.xpath("//template[@data-works]"):
        if anchor.removeprefix("at-") in frame.get("data-works").split():
            panels = page.xpath("//template[@data-panel]")
            shown = [panels[int(at)] for at in frame.get("data-panels").split()]
            return " ".join(map(words_in, [frame.find_class("lead")[0], *shown]))
    if target.get("class") == "behind":
        return words_in(target)
    heading = target.getparent()
    ends = {f"h{level}" for level in range(1, int(heading.tag[1]) + 1)}
    under = takewhile(lambda each: each.tag not in ends, heading.itersiblings())
    return " ".join(map(words_in, under))


def views_of(name):
    """Each section is tried on the small input. A long one changes form when they are chosen."""
    help = KINDS[LINES[name].split()[0]].options["sections"].help
    sections = help.partition(": ")[2].rstrip(".").split(", ")
    if name.endswith("long"):
        return ["", "--sections answer", "--sections answer,input,results"]
    return ["", "--simple", *(f"--sections answer,{each}" for each in sections)]


@each_case(is_a_walkthrough)
def test_every_value_opens_something_that_shows_it(name):
    for view in views_of(name):
        line = f"{LINES[name]} {view}".strip()
        doors = answer_of(line).find_class("door")
        assert doors, line
        for door in doors:
            shown = opened_by(door, page_of(line))
            assert {*numbers_in(words_in(door))} <= {*numbers_in(shown)}, (line, door.get("href"))


@each_case(is_a_walkthrough)
def test_every_value_can_be_pressed(name):
    """A count of 0 has no rows, and a count that was typed has no working."""
    answer = answer_of(LINES[name])
    values = answer.xpath(".//*[@class='tiles']//strong")
    if "--counts" not in LINES[name]:
        cells = answer.xpath(".//table[contains(@class, 'matrix')]//td")
        values += [each for each in cells if {*numbers_in(words_in(each))} - {"0"}]
    assert values
    assert not [words_in(each) for each in values if not each.find_class("door")]


def values_at(path, data):
    for key in path.split("/"):
        data = data[int(key)] if isinstance(data, list) else data[key]
    found = data if isinstance(data, list) else [data]
    return [each["value"] if isinstance(each, dict) else each for each in found]


PLACES = {
    "the answer": lambda line: words_in(answer_of(f"{line} --sections answer")),
    "a brief text": lambda line: output(f"{line} --brief", "text"),
    "a brief page": lambda line: words_in(answer_of(f"{line} --brief")),
}


@pytest.mark.parametrize(
    "asked", [each for group in REQUESTS.values() for each in group], ids=lambda each: each.line
)
@pytest.mark.parametrize("place", PLACES)
def test_what_was_asked_for_is_in_the_answer_and_in_brief(asked, place):
    data, text = json.loads(output(asked.line, "json")), PLACES[place](asked.line)
    values = [value for path in asked.paths.split() for value in values_at(path, data)]
    assert values and not [value for value in values if not is_printed(value, text)], text


@each_case(lambda line: "--by" in line)
def test_values_of_all_the_groups_together_say_that_they_are_pooled(name):
    last_paragraph = output(LINES[name], "text").rpartition("\n\n")[2]
    assert "pooled" in last_paragraph and "pooled" in words_in(answer_of(LINES[name]))
