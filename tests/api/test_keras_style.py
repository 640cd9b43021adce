import pickle

import numpy as np
import pytest

import tracer

Y, SCORES = [0, 1, 1, 0], [0.2, 0.8, 0.4, 0.7]
ONE_HOT, TABLE = [[0, 1, 0], [0, 0, 1]], [[0.2, 0.5, 0.3], [0.6, 0.1, 0.3]]
COUNTERS = ("TruePositives", "FalsePositives", "TrueNegatives", "FalseNegatives")
SETTINGS = [
    *((name, {"thresholds": t}) for name in COUNTERS for t in (None, [0.3, 0.7, 0.3])),
    *(
        (name, options)
        for name in ("Precision", "Recall")
        for options in (
            {},
            {"thresholds": [0.64, 0.1]},
            {"top_k": 2},
            {"top_k": 2, "thresholds": 0.4},
            {"class_id": 1},
            {"class_id": 2, "top_k": 1},
        )
    ),
    ("PrecisionAtRecall", {"recall": 0.6}),
    ("PrecisionAtRecall", {"recall": 1.0, "num_thresholds": 11, "class_id": 0}),
    ("RecallAtPrecision", {"precision": 0.5}),
    ("RecallAtPrecision", {"precision": 0.6, "num_thresholds": 1}),
    ("AUC", {}),
    ("AUC", {"curve": "PR"}),
    ("AUC", {"curve": "PR", "num_thresholds": 6}),
    ("AUC", {"thresholds": [0.6, 0.2]}),
    ("AUC", {"from_logits": True}),
]
# One worker takes them all, and imports Keras once.
pytestmark = pytest.mark.xdist_group("keras")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options"), SETTINGS)
def test_results_and_configs_agree_with_keras(name, options):
    keras = pytest.importorskip("keras", reason="Keras is optional: install the keras extra")
    random = np.random.default_rng(2)
    for shape in [(12, 3)] + [(12,)] * ("class_id" not in options):
        ours, theirs = (getattr(lib, name)(name="m", **options) for lib in (tracer, keras.metrics))
        for weights in (None, random.integers(0, 5, 12) / 4, 0.5, None):
            y, scores = random.integers(0, 2, shape), random.random(shape).round(1)
            ours.update_state(y, scores, weights)
            theirs.update_state(y, scores, weights)
            assert ours.result() == pytest.approx(np.array(theirs.result()), abs=1e-5)
        config = theirs.get_config()
        for key, value in ours.get_config().items():
            assert value == pytest.approx(config[key]), key


def test_the_smallest_example():
    metric = tracer.Precision()
    assert metric.update_state(Y, SCORES) is None
    assert metric.result() == 0.5 == metric.result()
    metric.reset_state()
    assert metric.result() == 0


def test_thresholds_keep_their_order_and_one_gives_a_number():
    assert list(tracer.Precision((0.75, 0.3, 0.3))(Y, SCORES)) == [1, 2 / 3, 2 / 3]
    assert type(tracer.Precision([0.5])(Y, SCORES)) is float


def test_scores_are_compared_in_float32():
    assert tracer.TruePositives(0.3)([1, 1, 1], [0.3, 0.3 + 1e-9, 0.3 + 1e-6]) == 1
    assert tracer.TruePositives(0.3, inclusive=True)([1], [0.3]) == 1


def test_counts_do_not_stall():
    metric = tracer.TruePositives()
    metric.update_state([1], [0.9], 2**24)
    assert [metric([1], [0.9]) for _ in range(3)][-1] == 2**24 + 3


@pytest.mark.parametrize(("name", "options"), SETTINGS)
def test_a_config_makes_the_same_metric_and_each_can_explain_itself(name, options):
    metric = getattr(tracer, name)(**options)
    assert "No batch" in metric.explain().to_html()
    twin = type(metric)(**metric.get_config())
    assert twin(ONE_HOT, TABLE, [0.1, 2]) == pytest.approx(metric(ONE_HOT, TABLE, [0.1, 2]))
    explained = metric.explain()
    assert explained.to_dict()["result"] == pytest.approx(metric.result())
    assert "Add batch 0" in explained.to_text() and "Add batch 0" in explained.to_html()


@pytest.mark.parametrize(
    ("options", "batch", "message"),
    [
        ({}, ([-1, 1], [0.1, 0.9]), r"y_true\[0\] is -1"),
        ({}, ([0, 2], [0.1, 0.9]), r"y_true\[1\] is 2"),
        ({}, ([0, 1], [0.1, np.nan]), r"y_pred\[1\] is nan"),
        ({}, (Y, SCORES, [1, 1, -1, 1]), r"sample_weight\[2\] is -1"),
        ({}, (Y, SCORES, [1, 2, 3]), "does not fit"),
        ({}, ([1], SCORES), "shape"),
        ({}, ([1, 2], TABLE), "One-hot"),
        ({}, (["a"], [0.5]), "numbers"),
        ({"class_id": 3}, (ONE_HOT, TABLE), "classes 0 to 2"),
        ({"class_id": 0}, (Y, SCORES), "one score"),
        ({"top_k": 4}, (ONE_HOT, TABLE), "3 classes"),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(options, batch, message):
    metric = tracer.Recall(**options)
    with pytest.raises(ValueError, match=message):
        metric.update_state(*batch)
    assert metric.explain().to_dict()["rows"] == 0


@pytest.mark.parametrize(
    "make",
    [
        lambda: tracer.Precision(1.5),
        lambda: tracer.Precision([]),
        lambda: tracer.Precision(np.nan),
        lambda: tracer.Precision(top_k=0),
        lambda: tracer.Precision(class_id=-1),
        lambda: tracer.Precision(dtype="int32"),
        lambda: tracer.PrecisionAtRecall(1.1),
        lambda: tracer.AUC(1),
        lambda: tracer.AUC(curve="DET"),
        lambda: tracer.AUC()([0, 1], [2, 3]),
    ],
)
def test_bad_settings_are_refused(make):
    with pytest.raises(tracer.InputError):
        make()


@pytest.mark.slow
def test_memory_is_bounded_and_explain_says_so():
    metric, sizes = tracer.Precision(), []
    for _ in range(2):
        for _ in range(300):
            metric.update_state(Y * 20, SCORES * 20)
        sizes.append(len(pickle.dumps(metric)))
    assert sizes[1] < sizes[0] + 100
    assert metric.explain().to_dict()["steps"][-1]["index"] == 599
    assert "Of 600 batches, 50 are shown. No more were kept" in metric.explain().to_text()


def test_the_running_result_is_not_the_mean_of_the_batches():
    metric = tracer.Precision()
    metric.update_state([1, 0], [0.9, 0.2])
    early = metric.explain()
    metric.update_state([1, 0, 0, 0], [0.8, 0.7, 0.6, 0.9])
    steps = metric.explain().to_dict()["steps"]
    assert [(s["result"], s["mean_of_batches"]) for s in steps] == [(1, 1), (0.4, 0.625)]
    assert early.to_dict()["result"] == 1
