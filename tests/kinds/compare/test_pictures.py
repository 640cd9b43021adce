"""The bars of each class's share of a change, against scikit-learn."""

import numpy as np
import pytest
from shown import Page
from sklearn.metrics import f1_score

import tracer


@pytest.mark.parametrize("seed", range(2))
def test_each_class_has_a_bar_as_long_as_what_it_adds(seed):
    labels, old, new = np.random.default_rng(seed).integers(0, 4, (3, 40))
    [step] = Page(tracer.compare(labels, old, new, steps="0:1")).titled("Which classes")
    adds = (f1_score(labels, new, average=None) - f1_score(labels, old, average=None)) / 4
    picture = step.picture("changes")
    *names, _ = picture.texts("text.start")
    expected = np.array([*(adds[int(name)] for name in names), adds.sum()])
    lengths = np.array([bar.points[0][0] - bar.points[1][0] for bar in picture.marks("polygon")])
    assert len(names) == 4
    assert lengths / abs(lengths).max() == pytest.approx(expected / abs(expected).max(), abs=0.005)
