"""Typed lists, containers, and which values are one class."""

import warnings
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import tracer

Y, P, COUNTS = [1, 0, 1, 1, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0], (1, 1, 2, 3)


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        iter,
        str,
        lambda v: " ".join(map(str, v)),
        lambda v: str(np.array(v)),
        lambda v: repr(np.array(v, np.float32)),
        lambda v: f"tensor({v}, device='cuda:0')",
        lambda v: f"array({v},\n      shape=(7,), dtype=int8)",
        lambda v: str(tuple(v)),
        lambda v: str(tuple(np.array(v))),
        lambda v: str([str(x) for x in v]),
        lambda v: str(list(np.array(v))),
        lambda v: ";".join(map(str, v)) + ";",
        lambda v: [f" {x}.0 " for x in v],
        lambda v: [f"{x}e0" for x in v],
        lambda v: [chr(0xFF10 + x) for x in v],
        lambda v: [["FALSE", "true"][x] for x in v],
        lambda v: [["No", "YES"][x] for x in v],
        lambda v: [Decimal(x) for x in v],
        lambda v: [[x] for x in v],
        lambda v: np.eye(2)[v],
        *(
            lambda v, t=t: np.array(v).astype(t)
            for t in ["?", "i1", "u8", "f2", "f8", "U", "S", "O", "T"]
        ),
        *(
            lambda v, t=t: pd.Series(v, range(9, 2, -1), t)
            for t in ("Int64", "category", "boolean")
        ),
        lambda v: pd.DataFrame({"a": v}),
        lambda v: pl.Series(v),
        lambda v: pl.Series(v).cast(pl.String).cast(pl.Categorical),
    ],
)
def test_every_form_of_a_column_gives_the_same_counts(form):
    assert tracer.trace(form(Y), P).counts == tracer.trace(Y, form(P)).counts == COUNTS


def classes(labels, predictions=None, **options):
    predictions = labels if predictions is None else predictions
    return tracer.trace(labels, predictions, average="macro", **options).to_dict()["classes"]


def test_numbers_come_in_numeric_order_and_keep_every_digit():
    assert classes([10, "2", -1, 2.0, "1e1"]) == ["-1", "2", "10"]
    assert classes([2**63, 2**63 + 1, -1]) == ["-1", str(2**63), str(2**63 + 1)]
    assert classes(np.array([-128, 127, 5], np.int8)) == ["-128", "5", "127"]
    assert classes([0.5, 1, 1.5]) == ["0.5", "1", "1.5"]


def test_spaces_and_unicode_composition_do_not_count():
    assert classes(["caf\u00e9 ", "cafe\u0301", "tea"]) == ["caf\u00e9", "tea"]
    assert classes("['New York', 'a,b']") == ["New York", "a,b"]


def test_the_case_of_a_letter_is_kept_unless_it_is_ignored():
    assert classes(["C", "c", "O", "o"]) == ["C", "O", "c", "o"]
    assert classes(["C", "c", "O", "o"], ignore_case=True) == ["C", "O"]


def test_na_among_names_is_a_class(run):
    assert classes(["NA", "EU", "None"]) == ["EU", "NA", "None"]
    assert "Counted 'NA'" in run("trace --labels NA,EU --predictions NA,NA").err


@pytest.mark.parametrize(
    "labels",
    [
        [1, 0, None],
        [1, 0, np.nan],
        ["1", "0", "NA"],
        ["1", "0", "#DIV/0!"],
        ["a", "b", " "],
        ["a", "b", np.nan],
        np.array([1, 0, np.nan]),
        np.ma.array([1, 0, 1], mask=[0, 0, 1]),
        pd.Series([1, 0, None], dtype="Int64"),
        pd.Series(["a", "b", None], dtype="string"),
        pl.Series([1, 0, None]),
    ],
)
def test_a_gap_is_named_or_dropped(labels):
    with pytest.raises(ValueError, match=r"index 2 of the labels.*drop_missing=True"):
        tracer.trace(labels, labels)
    with pytest.warns(tracer.InputWarning, match="Dropped 1 row"):
        assert len(classes(labels, drop_missing=True)) == 2


@pytest.mark.parametrize(
    ("labels", "positive"),
    [([0], "1"), ([-1, 1], "1"), ([-1], "1"), ([False], "true"), (["No", "Yes"], "Yes"),
     (["Negative", "Positive"], "Positive")],
)  # fmt: skip
def test_the_evident_positive_class(labels, positive):
    assert tracer.trace(labels, labels).to_dict()["positive"] == positive


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"predictions": [0.35, 0.72, 0.41]}, "look like scores.*scores="),
        ({"labels": [0.3, 0.7, 0.4], "predictions": [0, 1, 1]}, "swapped"),
        ({"predictions": [0, 1]}, "3 labels but 2 predictions"),
        ({"labels": [], "predictions": []}, "empty"),
        ({"scores": [0.9, 0.2, "nan"]}, "index 2"),
        ({"scores": [0.9, "high", 0.1]}, "index 1.*'high' is not a number"),
        ({"predictions": {0, 1, 2}}, "not set"),
        ({"predictions": 1}, "not int"),
        ({"predictions": np.array(1)}, "shape"),
        ({"predictions": [[0.2, 0.8]] * 3}, "look like scores"),
        ({"predictions": [[0, 1], [1], [0, 2]]}, "a list of predictions"),
        ({"predictions": np.zeros((3, 2, 2))}, "shape"),
        ({"predictions": "[0 1 ... 1]"}, "Paste every row"),
        ({"predictions": [0, 1, 1], "positive": "spam"}, "'0', '1'"),
        ({"labels": list("abc"), "scores": [0.1, 0.2, 0.3]}, "positive="),
        ({"labels": list("abc"), "scores": np.ones((3, 2))}, "Cannot match 2 score columns"),
        ({"labels": np.arange(5001), "predictions": np.arange(5001)}, "5,000 classes"),
        ({"labels": np.broadcast_to(1, 50_000_001), "predictions": [1]}, "50,000,000 rows"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(tracer.InputError, match=message):
        tracer.trace(**{"labels": [0, 1, 1]} | arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"predictions": [0, 1, 1], "classes": [0, 1, 9]}, "'9', which no row has"),
        ({"labels": ["a"], "predictions": ["a"], "positive": "b"}, "never occurs"),
    ],
)
def test_an_option_that_names_no_class_gets_a_warning(arguments, message):
    with pytest.warns(tracer.InputWarning, match=message):
        tracer.trace(**{"labels": [0, 1, 1]} | arguments)


def test_sound_input_gets_no_warning():
    with warnings.catch_warnings(action="error"):
        assert tracer.trace([0, 0], [1, 1]).counts == (0, 2, 0, 0)
        assert tracer.trace([1, 0], scores=[0.3, -2], threshold=0).counts == (1, 0, 0, 1)
        assert tracer.trace([-1, 1, -1], scores=[0.8, 0.9, 0.1]).counts == (1, 1, 0, 1)


def test_confidence_is_noticed_and_converted():
    rows = {"labels": [0, 0, 1, 1], "predictions": [0, 0, 1, 1], "scores": [0.95, 0.85, 0.6, 0.7]}
    with pytest.raises(tracer.InputError, match="confidence=True"):
        tracer.sweep(**rows)
    assert tracer.sweep(**rows, confidence=True).metrics["roc_auc"].value == 1


def test_a_frames_columns_name_the_classes():
    scores = pd.DataFrame({"dog": [0.9, 0.2], "cat": [0.1, 0.8]})
    assert tracer.trace(["dog", "cat"], scores=scores).metrics["accuracy"].value == 1


def test_brackets_inside_names_are_kept():
    assert classes("[CLS],[SEP]") == ["[CLS]", "[SEP]"]
    assert classes("[a (x), b [y]]") == ["a (x)", "b [y]"]


@pytest.mark.parametrize("kind", [np.int16, np.int64, np.uint64])
@pytest.mark.parametrize("other", [1, 255, 256, 257, -1, -256])
def test_integers_that_share_a_last_byte_stay_apart(other, kind):
    other = abs(other) if kind is np.uint64 else other
    labels, predictions = (np.array([other * x for x in side], kind) for side in (Y, P))
    assert tuple(tracer.trace(labels, predictions, positive=other).counts) == COUNTS


@pytest.mark.parametrize("last", [2, 257])
def test_a_class_that_only_the_last_of_many_rows_has_is_kept(last):
    labels = np.append(np.arange(100_000) % 2, last)
    assert tuple(tracer.trace(labels, labels, positive=1).counts) == (50_000, 0, 0, 50_001)


def test_float32_weights_raise_no_warning():
    with warnings.catch_warnings(action="error"):
        found = tracer.trace([1, 0], [1, 1], sample_weight=np.array([0.1, 0.3], "f4"))
    assert found.metrics["precision"].value == 0.25


def test_scores_may_be_typed_in_full_width():
    scores = ["\uff10\uff0e\uff19", "\uff16\uff10\uff05", "0.2"]  # 0.9, 60% and 0.2
    assert tracer.trace([1, 0, 1], scores=scores).counts == (1, 1, 1, 0)
