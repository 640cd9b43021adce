"""What is said of many classes."""

import numpy as np
import pytest
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def prose(walkthrough):
    return " ".join(walkthrough.to_text().replace("\n> ", "\n").split())


@pytest.mark.slow
def test_remarks_on_averages_are_made_only_when_true():
    random = np.random.default_rng(4)
    inputs = [([0, 0, 1, 1], [0, 0, 0, 1]), ([0, 0, 0, 1], [0, 1, 1, 1])]
    seen = set()
    for y, p in inputs + [random.integers(0, 3, (2, 7)) for _ in range(30)]:
        text = prose(tracer.trace(y, p, average="macro", steps="none"))
        wp, wr, wf, _ = metrics.precision_recall_fscore_support(y, p, average="weighted")
        mp, mr, mf, _ = metrics.precision_recall_fscore_support(y, p, average="macro")
        outside, rival = wf < min(wp, wr) - 1e-3, abs(2 * mp * mr / (mp + mr or 1) - mf) > 1e-3
        assert ("is not between" in text, "is not the harmonic mean" in text) == (outside, rival)
        seen.add((outside, rival))
    assert len(seen) >= 3


def test_leaving_a_class_out_puts_micro_in_place_of_accuracy():
    text = prose(tracer.trace([0, 0, 1, 1], [0, 0, 0, 2], classes="0,1"))
    assert (
        "micro avg 0.667 0.500 0.571 4" in text and "Class 2 is in the data, but not among" in text
    )
    assert "equal accuracy, " not in text and "equals accuracy" not in text


def test_a_guarded_class_shows_what_the_other_conventions_give():
    text = prose(tracer.trace([0, 0, 1, 1], [0, 0, 0, 2], average="macro"))
    assert "0.556* if 0/0 counted as 1 and 0.333* if 0/0 were left out" in text


def test_many_classes_stay_readable_and_json_keeps_them_all():
    labels = np.arange(3000) % 1000
    traced = tracer.trace(labels, np.where(labels == 7, 8, labels))
    text = prose(traced)
    assert len(traced.to_text().splitlines()) < 450 and len(traced.to_dict()["per_class"]) == 1000
    assert "7 0* 0.000 0.000 3" in text and "F1, out of 1,000" in text and "7 8 3" in text


def test_only_says_when_fp_and_fn_are_the_same_rows(run):
    notes = [run(f"trace --example pets --only {cells}").err for cells in ("FN", "errors")]
    assert ["an FP of its predicted class" in note for note in notes] == [True, False]


def test_a_tie_names_the_classes_that_tie():
    text = prose(tracer.trace([0, 1, 2], scores=[[0.2, 0.4, 0.4], [0, 1, 0], [0, 0, 1]]))
    assert "a tie between class 1 and class 2. The first of those columns, class 1," in text
