"""A score for every class, or confidence in the predicted one."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")
NAMES = np.array(["pear", "apple", "fig", "date", "kiwi", "lime", "plum", "yam"])


def fitted(classes):
    dice = np.random.default_rng(classes)
    codes = np.arange(120) % classes
    features, labels = codes[:, None] + dice.normal(size=(120, 2)), NAMES[codes]
    model = LogisticRegression().fit(features, labels)
    return labels, model.predict_proba(features), model.predict(features)


@pytest.mark.parametrize("classes", range(3, 9))
def test_predict_proba_gives_scikit_learns_values(classes):
    labels, scores, _ = fitted(classes)
    weights = np.arange(120) % 4 if classes % 2 else None
    found = tracer.calibration(labels, scores, sample_weight=weights).to_dict()
    assert found["positive"] is None
    for key, peer in (("brier", metrics.brier_score_loss), ("log_loss", metrics.log_loss)):
        expected = peer(labels, scores, sample_weight=weights)
        assert found["metrics"][key]["value"] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("classes", [3, 8])
def test_the_bins_and_the_test_judge_the_highest_score(classes):
    labels, scores, predicted = fitted(classes)
    top = scores.max(axis=1)
    expected = tracer.calibration(labels == predicted, top).to_dict()
    confident = tracer.calibration(labels, top, predictions=predicted, confidence=True).to_dict()
    for found in (tracer.calibration(labels, scores).to_dict(), confident):
        assert found["bins"] == expected["bins"]
        assert found["calibration_test"] == expected["calibration_test"]
        assert found["metrics"]["ece"] == expected["metrics"]["ece"]
    assert confident["metrics"]["log_loss"] is confident["metrics"]["brier"] is None


def test_columns_are_matched_by_name_and_a_0_is_clipped(tmp_path, data):
    (tmp_path / "in.csv").write_text("label,p_c,p_a,p_b\na,.1,.7,.2\nb,.5,.5,0\nc,.6,.1,.3\n")
    found = data(f"calibration {tmp_path / 'in.csv'}")["metrics"]
    expected = metrics.log_loss([*"abc"], [[0.7, 0.2, 0.1], [0.5, 0, 0.5], [0.1, 0.3, 0.6]])
    assert found["log_loss"]["value"] is None
    assert found["log_loss_clipped"]["value"] == pytest.approx(expected)


def test_two_named_classes_need_no_positive_one():
    labels, scores, _ = fitted(2)
    found = tracer.calibration(labels, scores).to_dict()
    assert found["positive"] == "pear"
    assert found["metrics"]["log_loss"]["value"] == pytest.approx(metrics.log_loss(labels, scores))


def test_one_class_can_still_be_judged():
    labels, scores, _ = fitted(3)
    found = tracer.calibration(labels, scores, positive="fig").metrics["log_loss"].value
    assert found == pytest.approx(metrics.log_loss(labels == "fig", scores[:, 1]))


@pytest.mark.parametrize(("scale", "words"), [(0.5, "add up to 0.5"), (-1, "softmax")])
def test_scores_that_are_no_probabilities_get_no_number(scale, words):
    labels, scores, _ = fitted(3)
    with pytest.raises(tracer.InputError, match=words):
        tracer.calibration(labels, scale * scores)


@pytest.mark.parametrize("positive", [None, "fig"])
def test_a_lone_score_is_offered_as_confidence(positive):
    labels, scores, predicted = fitted(3)
    with pytest.raises(tracer.InputError) as question:
        tracer.calibration(labels, scores.max(axis=1), predictions=predicted, positive=positive)
    assert question.value.choices[0].keywords == {"confidence": True}
