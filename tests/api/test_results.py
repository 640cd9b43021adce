"""A result is a number in Python."""

import copy
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import tracer


@pytest.fixture
def recall():
    return tracer.trace(counts="tp=2,fp=2,fn=1,tn=3", interval=0.95).metrics["recall"]


def test_it_works_as_a_number(recall):
    assert 0.6 < recall < 0.7 and recall == 2 / 3 and round(recall, 2) == 0.67
    assert np.mean([recall, 1 - recall]) == 0.5 and pd.Series([recall]).dtype == float
    assert (f"{recall:.1%}", f"{recall}", json.dumps(recall)) == ("66.7%", *[str(2 / 3)] * 2)


@pytest.mark.parametrize("again", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_keeps_the_working(recall, again):
    found = again(recall)
    assert (found, found.fraction, found.guarded) == (2 / 3, "2/3", False)
    assert found.interval == recall.interval and "fraction='2/3'" in repr(found)


def test_it_cannot_be_changed(recall):
    with pytest.raises(AttributeError):
        recall.fraction = "1/2"


def test_a_class_or_a_group_is_found_by_its_own_value():
    made = tracer.trace([8, 9, 10], [8, 9, 9], by=[True, True, False])
    for key in (8, "8", 8.0, np.int64(8)):
        assert key in made.per_class and made.per_class[key]["metrics"]["f1"] == 1
    assert made.groups[True]["rows"] == 2 and made.per_class.get(7) is None
    assert pickle.loads(pickle.dumps(made.per_class))[9]["counts"]["fp"] == 1
    with pytest.raises(KeyError):
        made.per_class[7]


@pytest.mark.parametrize("said", [[0, 2, 2], [0, 0, 0]])
def test_a_positive_class_that_no_row_has_gives_zeros(said):
    found = tracer.classification_metrics([0, 2, 3], said, average="binary", pos_label=1)
    accuracy = round(metrics.accuracy_score([0, 2, 3], said), 6)
    assert found == {"accuracy": accuracy, "precision": 0.0, "recall": 0.0, "f1": 0.0}


def test_a_table_of_results_can_be_pickled():
    made = tracer.trace([8, 9, 10], [8, 9, 9])
    found, averages = pickle.loads(pickle.dumps((made.metrics, made.averages)))
    assert (found["accuracy"].fraction, averages["micro"]["recall"]) == ("2/3", 2 / 3)


def test_a_copy_of_a_walkthrough_says_the_same():
    text = tracer.trace(example="pets").to_text()
    for again in (copy.copy, copy.deepcopy):
        assert again(tracer.trace(example="pets")).to_text() == text


def test_pickling_a_whole_walkthrough_says_what_to_keep():
    with pytest.raises(TypeError, match=r"Walkthrough cannot be pickled.*to_dict"):
        pickle.dumps(tracer.trace(example="pets"))
