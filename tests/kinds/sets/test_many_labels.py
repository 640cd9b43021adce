"""A matrix of marks and a matrix of scores pair column by column, however many there are."""

import numpy as np

import tracer


def test_twelve_score_columns_follow_the_columns_of_marks():
    marks = (np.random.default_rng(0).random((40, 12)) < 0.4).astype(int)
    found = tracer.trace(marks, scores=marks * 0.5 + 0.2).to_dict()
    assert found["averages"]["micro"]["f1"]["value"] == 1
