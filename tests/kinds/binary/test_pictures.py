"""The pictures of a binary trace, read back from the page and recounted."""

import random
import statistics

import pytest
from shown import Page, Picture

import tracer


def counts_of(seed, most=40):
    draw = random.Random(seed)
    return {cell: draw.randint(1, most) for cell in ("tp", "fp", "fn", "tn")}


@pytest.mark.parametrize("seed", range(4))
def test_f1_stands_on_the_slope_nearer_the_lower_value(seed):
    counts = counts_of(seed)
    p, r = (counts["tp"] / (counts["tp"] + counts[error]) for error in ("fp", "fn"))
    [step] = Page(tracer.trace(counts=counts)).titled("F1 from precision")
    picture = step.picture("harmonic")
    left, right = picture.scaled("polygon")
    assert [left[1][1], right[1][1]] == pytest.approx([p, r], abs=0.001)
    [[(x, f1)]], [[(_, mean)]] = picture.scaled(".score"), picture.scaled(".mean")
    assert [f1, mean] == pytest.approx([statistics.harmonic_mean([p, r]), (p + r) / 2], abs=0.001)
    assert (x - left[2][0]) / (right[1][0] - left[2][0]) == pytest.approx(p / (p + r), abs=0.001)
    in_working = {each["data-term"] for each in step.soup.select(".working [data-term]")}
    assert {mark.term for mark in picture.marks("polygon, .score")} <= in_working


def test_a_still_of_rows_says_what_its_numbered_dots_are():
    for name in ("matrix", "precision", "recall"):
        assert "row's index" in " ".join(
            Picture(tracer.trace(example="spam", figure=name).to_svg()).texts()
        )


def test_f_beta_stands_at_its_own_height():
    page = Page(tracer.trace(counts={"tp": 3, "fp": 1, "fn": 4, "tn": 6}, beta=2))
    [step] = page.titled("F-beta.*: divide")
    [[(_, height)]] = step.picture("harmonic").scaled(".score")
    assert height == pytest.approx(15 / 32, abs=0.001)


@pytest.mark.parametrize(("seed", "most"), [(0, 5), (1, 40), (2, 9000)])
def test_each_cell_has_its_share_of_the_dots(seed, most):
    counts = counts_of(seed, most)
    [step] = Page(tracer.trace(counts=counts, metrics="accuracy")).titled("Accuracy: divide")
    picture, everyone = step.picture("dots"), sum(counts.values())
    dots = min(everyone, 200)
    assert len({mark.points[0] for mark in picture.marks("circle")}) == dots
    for cell, count in counts.items():
        assert abs(len(picture.marks(f"circle.{cell}")) - dots * count / everyone) < 1


def test_the_accuracy_paradox_shows_the_positives_that_were_missed():
    [step] = Page(tracer.trace(counts={"tp": 0, "fp": 1, "fn": 5, "tn": 94})).titled("Results")
    picture = step.picture("dots")
    assert len(picture.marks("circle.fn.hollow")) == 5
    assert "Always predicting negative has accuracy 0.950." in picture.alt


@pytest.mark.parametrize(
    ("name", "sums"), [("precision", "3/4 = 0.750"), ("recall", "3/7 = 0.429")]
)
def test_a_still_matrix_states_its_fraction(name, sums):
    still = tracer.trace(counts={"tp": 3, "fp": 1, "fn": 4, "tn": 6}, figure=name)
    picture = Picture(still.to_svg())
    assert sums in " ".join(picture.texts())
    assert sums in picture.alt
