from pathlib import Path

import jedi
import numpy as np
import pytest
from sklearn import metrics

import tracer


def test_the_public_names_are_these_and_no_more():
    assert set(tracer.__all__) == {
        "trace", "sweep", "calibration", "check", "compare", "verify",
        "binary_metrics", "classification_metrics",
        "InputError", "InputWarning",
        "Precision", "Recall", "TruePositives", "FalsePositives", "TrueNegatives", "FalseNegatives",
        "PrecisionAtRecall", "RecallAtPrecision", "AUC",
    }  # fmt: skip
    public = {name for name in dir(tracer.trace([1], [1])) if not name.startswith("_")}
    renderers = {"to_text", "to_markdown", "to_html", "to_svg", "to_dict", "save"}
    parts = {"metrics", "averages", "per_class", "groups", "operating_points", "models"}
    assert public == {"counts", "counts_at", "notes", *parts, *renderers}


def test_binary_metrics():
    assert tracer.binary_metrics([1, 0, 1, 0], [1, 1, 0, 0]) == {"precision": 0.5, "recall": 0.5}
    assert tracer.binary_metrics([0, 0], [0, 0]) == {"precision": 0.0, "recall": 0.0}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("average", ["micro", "macro", "weighted", "binary"])
@pytest.mark.parametrize("names", [[0, 1, 2, 3], [-5, 10**30, 10**30 + 1, 7], list("abcd")])
def test_classification_metrics_agrees_with_scikit_learn(average, names):
    random = np.random.default_rng(5)
    for _ in range(15):
        y, p = random.integers(0, 4, (2, 12))
        how = (
            {"labels": [y[0]], "average": "macro"} if average == "binary" else {"average": average}
        )
        values = metrics.precision_recall_fscore_support(y, p, zero_division=0, **how)[:3]
        expected = dict(zip(("accuracy", "precision", "recall", "f1"), ((y == p).mean(), *values)))
        found = tracer.classification_metrics(
            [names[c] for c in y], [names[c] for c in p], average, pos_label=names[y[0]]
        )
        assert found == pytest.approx(expected, abs=5.1e-7)
        assert all(type(value) is float and value == round(value, 6) for value in found.values())


@pytest.mark.slow
def test_classification_metrics_has_no_class_limit():
    labels = np.arange(20_000)
    assert tracer.classification_metrics(labels, labels // 2 * 2, "macro")["recall"] == 0.5


def test_the_positive_class_decides_recall_and_specificity():
    rows = [0, 0, 0, 1, 1], [0, 1, 1, 1, 1]
    one, zero = tracer.trace(*rows).metrics, tracer.trace(*rows, positive=0).metrics
    assert (one["recall"].value, one["specificity"].value) == (1, 1 / 3)
    assert (zero["recall"].value, zero["specificity"].value) == (1 / 3, 1)


@pytest.mark.parametrize(
    "need",
    [lambda t: t.counts, lambda t: t.counts_at(1), lambda t: t.metrics["precision"]],
)
def test_what_needs_one_class_asks_for_it(need):
    with pytest.raises(ValueError, match=r"'cat', 'dog'.*positive="):
        need(tracer.trace(["cat", "dog"], ["cat", "cat"]))


def test_one_class_of_many_is_binary():
    assert tracer.trace(example="pets", positive="dog").counts == (2, 1, 2, 7)


def test_a_score_on_the_threshold_follows_the_rule():
    rows = {"labels": [1, 1, 0], "scores": [0.5, 0.8, 0.1]}
    assert tracer.trace(**rows).metrics["recall"].value == 1
    assert tracer.trace(**rows, inclusive=False).metrics["recall"].value == 0.5
    assert tracer.trace([1], scores=np.float32([0.7]), threshold=0.7).counts.tp == 1


def test_a_score_per_class_predicts_the_highest():
    one_hot = [[0, 1], [0, 1], [1, 0], [1, 0]]
    scores = [[0.2, 0.8], [0.7, 0.3], [0.9, 0.1], [0.6, 0.4]]
    assert tracer.trace(one_hot, scores=scores).counts == (1, 0, 1, 2)
    assert tracer.sweep(one_hot, scores).metrics["roc_auc"].value == 0.75


@pytest.mark.parametrize("k", [-1, 5, 1.5, "x"])
def test_counts_at_refuses_a_prefix_that_does_not_exist(k):
    with pytest.raises(ValueError, match="k must be"):
        tracer.trace(example="four-cells").counts_at(k)


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="postive"):
        tracer.trace([1], [1], postive=1)


def test_a_result_has_three_public_fields_and_a_typo_is_a_key_error():
    result = tracer.trace(example="spam").metrics["recall"]
    assert {name for name in {*dir(result)} - {*dir(float)} if name[0] != "_"} == {
        "value",
        "fraction",
        "guarded",
    }
    for example in ("spam", "pets"):
        with pytest.raises(KeyError):
            tracer.trace(example=example).metrics["recal"]


@pytest.mark.parametrize(
    ("guess", "meant"), [("y_pred", "predictions"), ("pos_label", "positive"), ("bta", "beta")]
)
def test_a_keyword_from_another_tool_gets_a_hint(guess, meant):
    with pytest.raises(TypeError, match=f"'{guess}'. Did you mean {meant}="):
        tracer.trace([1], **{guess: 1})


@pytest.mark.parametrize(
    ("call", "keyword"),
    [
        (lambda: tracer.trace(example="spam", beta=-1), "beta="),
        (lambda: tracer.trace(example="spam", metrics="fbeta"), "beta=2"),
        (lambda: tracer.trace([1, None], [1, 1]), "drop_missing=True"),
        (lambda: tracer.trace([1, 0], [0.3, 0.8]), "scores="),
        (lambda: tracer.trace(example="spam").save("x.pdf"), "print the page"),
        (lambda: tracer.Precision(top_k=0), "top_k="),
    ],
)
def test_messages_in_python_name_keywords_and_no_flags(call, keyword):
    with pytest.raises(tracer.InputError) as error:
        call()
    assert keyword in str(error.value) and "--" not in str(error.value)
    assert not hasattr(error.value, "__notes__")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "keyword"), [("trace(zero_", "zero_division="), ("sweep(min_r", "min_recall=")]
)
def test_an_editor_completes_the_keywords(start, keyword):
    project = jedi.Project(Path(tracer.__file__).parents[1])
    script = jedi.Script(f"import tracer\ntracer.{start}", project=project)
    assert keyword in [each.name for each in script.complete()]


def test_a_result_is_a_number():
    precision = tracer.trace([1, 1, 0], [1, 1, 1]).metrics["precision"]
    assert (float(precision), f"{precision:.3f}", f"{precision:.0%}") == (2 / 3, "0.667", "67%")


def test_a_walkthrough_has_its_parts_as_results():
    y, p = [0, 1, 2, 2], [0, 2, 2, 2]
    assert float(tracer.trace(y, p).per_class["2"]["metrics"]["precision"]) == 2 / 3
    assert (
        tracer.trace([1, 1, 0], [1, 0, 0], by=[*"abb"]).groups["a"]["metrics"]["recall"].value == 1
    )
    best = tracer.sweep([1, 0, 1], [0.9, 0.6, 0.3]).operating_points["best"]
    assert (best["threshold"], best["counts"]["fp"]) == (0.3, 1)
    compared = tracer.compare([1, 0], [1, 1], [1, 0])
    assert [float(model["metrics"]["precision"]) for model in compared.models] == [0.5, 1]
    with pytest.raises(KeyError, match="models"):
        compared.metrics["f1"]
    with pytest.raises(tracer.InputError, match="averages"):
        tracer.trace(y, p).metrics["f1"]


def test_a_plain_function_advises_no_keyword_that_it_lacks():
    with pytest.raises(tracer.InputError, match=r"trace\(\.\.\., drop_missing=True\)"):
        tracer.classification_metrics(["a", "b"], ["a", None])
