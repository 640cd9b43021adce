"""The picture of a quiz's rows, read back from the page."""

import random
import re

import pytest
from bs4 import BeautifulSoup
from shown import Part

from tracer.options.table import parse
from tracer.practice.quiz.deck import deck
from tracer.practice.quiz.page import quiz_html


def first_case(**options):
    [case, *_] = re.findall(
        r"(?s)<template data-case>(.*?)</template>", quiz_html(deck(parse(options)))
    )
    return Part(BeautifulSoup(case, "lxml"))


def assert_no_cell_is_named(picture):
    assert not re.search(r"(?i)\b(tp|fp|fn|tn)\b", str(picture.svg))


@pytest.mark.parametrize("size", [4, 10, 11, 23, 50])
def test_each_row_is_a_pair_of_dots_under_its_index(size):
    dice = random.Random(size)
    actual, predicted = ([1, 0, *dice.choices([0, 1], k=size - 2)] for _ in range(2))
    picture = first_case(labels=actual, predictions=predicted).picture("rows")
    dots, read = picture.marks("circle"), {}
    for index in picture.marks(".index"):
        [(x, y)] = index.points
        below = [dot for dot in dots if abs(dot.points[0][0] - x) < 0.01 and dot.points[0][1] < y]
        pair = sorted(below, key=lambda dot: -dot.points[0][1])[:2]
        read[int(index.text)] = tuple("hollow" not in dot.tones for dot in pair)
    assert read == dict(enumerate(zip(actual, predicted))) and len(dots) == 2 * size
    said = [[*map(int, re.findall(r"\d+", part))] for part in re.findall(r":[^.]*", picture.alt)]
    assert said == [[at for at in range(size) if side[at]] for side in (actual, predicted)]
    assert_no_cell_is_named(picture)


def test_each_score_is_a_dot_in_the_lane_of_its_class():
    dice = random.Random(1)
    labels, scores = [1, 0] * 5, [n / 20 for n in dice.sample(range(21), 10)]
    picture = first_case(labels=labels, scores=scores, threshold=0.4).picture("scores")
    spots = sorted(dot.points[0] for dot in picture.marks("circle"))
    read = [(round((x - 0.04) / 0.92, 2), y > 0.46) for x, y in spots]
    assert read == sorted(zip(scores, labels))
    assert_no_cell_is_named(picture)


def test_weighted_rows_are_not_drawn_as_equal_dots():
    case = first_case(labels=[1, 0, 1], predictions=[1, 1, 0], sample_weight=[1, 5, 2])
    assert not case.soup.select("figure") and len(case.table("weight")) == 3
