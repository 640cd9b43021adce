"""The remark on time, against clocks whose every reading is known."""

import math
from random import Random

import pytest

from tracer.exercises.growth import growth


def delayed(seconds, seed):
    """As on a busy machine, where one reading in five is far too long."""
    random, last = Random(seed), [0]

    def reading(rows):
        last[0] = 0 if last[0] or random.random() > 0.2 else random.uniform(0.01, 0.3)
        return seconds(rows) * random.uniform(1, 1.3) + last[0]

    return reading


@pytest.mark.parametrize("per_row", [1e-8, 1e-7, 1e-6, 1e-5])
def test_sorting_is_never_called_square(per_row):
    for seed in range(200):
        assert not growth(delayed(lambda n: per_row * n * math.log2(n), seed)).is_square


@pytest.mark.parametrize(("per_step", "power"), [(1e-9, 2), (1e-7, 2), (1e-6, 2), (1e-7, 3)])
def test_square_time_is_seen_before_any_call_is_long(per_step, power):
    taken = []

    def seconds(rows):
        taken.append(per_step * rows**power)
        return taken[-1]

    is_square, most_rows = growth(seconds)
    assert is_square and max(taken) < 0.25 and seconds(most_rows) < 0.7
