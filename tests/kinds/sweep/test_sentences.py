"""What is said of a sweep."""

import re

import numpy as np
import pytest

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def prose(walkthrough):
    return " ".join(walkthrough.to_text().replace("\n> ", "\n").split())


def test_a_sweep_says_when_precision_goes_against_the_threshold():
    text = prose(tracer.sweep([1, 0, 1], [0.9, 0.6, 0.3], min_precision=1, min_recall=1))
    assert text.count("on this data it falls once: when") == 1
    assert "precision goes from 2/3 (0.667) to 1/2 (0.500)" in text
    assert "reaches this target. The highest precision at any threshold is 1/2" in prose(
        tracer.sweep(example="needle", min_precision=0.9)
    )


def test_the_example_of_a_fall_in_precision_can_be_seen():
    def said(*runs):
        labels = [label for label, length in runs for _ in range(length)]
        return prose(tracer.sweep(labels, -np.arange(len(labels)), steps="0:1"))

    start = (1, 118), (0, 1), (1, 1)
    assert "from 119/120 to 118/119, a fall that is too small" in said(*start)
    assert "from 120/200 (0.600) to 119/199 (0.598)" in said(*start, (0, 79), (1, 1))


@pytest.mark.parametrize("inclusive", [True, False])
@pytest.mark.slow
def test_a_printed_threshold_is_short_and_gives_its_own_counts(inclusive):
    random = np.random.default_rng(2)
    y, scores = random.integers(0, 2, 300), random.random(300)
    swept = tracer.sweep(y, scores, inclusive=inclusive, steps="all")
    printed = re.findall(r"Lower the threshold to (\S+)", swept.to_text())
    assert len({*printed}) == 300 and np.mean([*map(len, printed)]) < 6.5
    for text, step in zip(printed, swept.to_dict()["steps"], strict=True):
        called = scores >= float(text) if inclusive else scores > float(text)
        assert called.sum() == step["counts"]["tp"] + step["counts"]["fp"]
        assert step["threshold"] in scores
