"""Starters and model solutions, run as the files that a learner gets."""

import ast
import doctest
import inspect
import random
from itertools import product

import numpy as np
import pytest
from sklearn import metrics

from tracer.count import plain
from tracer.errors import InputError
from tracer.exercises.ladder import LADDER, exercise_named
from tracer.exercises.source import examine_source
from tracer.measure.registry import METRICS

SIX = ["counts", "binary_metrics", "classification_metrics", "roc_auc", "average_precision"]
SIX += ["Precision"]
NAMES = [*SIX, *(metric.key for metric in METRICS if metric.key != "cost")]


def run(text):
    names = {}
    exec(text, names)
    return names


def solution(name):
    return run(exercise_named(name).solution)[name]


def definition(name):
    return ast.parse(exercise_named(name).starter).body[-1]


def draws(*pools):
    rng = random.Random(0)
    for _ in range(40):
        size = rng.randint(1, 9)
        yield [rng.choices(pool, k=size) for pool in pools]


def test_the_ladder_has_six_exercises_with_a_few_hints_each():
    assert [each.name for each in LADDER] == SIX
    assert {len(exercise_named(name).hints) for name in NAMES} == {3, 4}


@pytest.mark.parametrize("name", NAMES)
def test_a_starters_example_is_what_the_model_solution_gives(name):
    text, names = ast.get_docstring(definition(name)), run(exercise_named(name).solution)
    example = doctest.DocTestParser().get_doctest(text, names, name, None, None)
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried and not failed


@pytest.mark.parametrize("name", NAMES)
def test_a_starter_has_no_solution(name):
    kinds = {type(node) for node in ast.walk(definition(name))}
    assert ast.Raise in kinds and not kinds & {ast.Return, ast.Assign, ast.For}


@pytest.mark.parametrize(
    "name, loop",
    [
        ("counts", plain.count),
        ("classification_metrics", plain.count_classes),
        ("roc_auc", plain.roc_auc),
        ("Precision", plain.count),
        ("mcc", plain.count),
    ],
)
def test_a_solution_has_the_loop_that_the_pages_show(name, loop):
    assert inspect.getsource(loop).partition("(")[2] in exercise_named(name).solution


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_model_solution_passes_and_its_helpers_are_left_alone(name):
    findings = examine_source(exercise_named(name).solution, "solution.py")
    assert [(each.exercise, each.passed) for each in findings] == [(name, True)]


def test_the_binary_solutions_agree_with_scikit_learn():
    for y, p in draws((0, 1), (0, 1)):
        tn, fp, fn, tp = metrics.confusion_matrix(y, p, labels=[0, 1]).ravel()
        assert solution("counts")(y, p) == (tp, fp, fn, tn)
        assert solution("binary_metrics")(np.array(y), np.array(p)) == {
            "precision": metrics.precision_score(y, p, zero_division=0),
            "recall": metrics.recall_score(y, p, zero_division=0),
        }


def test_classification_metrics_agrees_with_scikit_learn():
    averages = ("micro", "macro", "weighted", "binary")
    for (y, p), average in product(draws((-1, 1, 70), (-1, 1, 5)), averages):
        how = {"labels": [1], "average": "micro"} if average == "binary" else {"average": average}
        three = metrics.precision_recall_fscore_support(y, p, zero_division=0, **how)
        expected = dict(zip(("precision", "recall", "f1"), three), accuracy=np.equal(y, p).mean())
        assert solution("classification_metrics")(y, p, average) == pytest.approx(
            expected, abs=1e-6
        )


def test_classification_metrics_takes_a_class_for_each_of_100_000_rows():
    labels = [*range(100_000)]
    result = solution("classification_metrics")(labels, labels[:50_000] + [-1] * 50_000, "weighted")
    assert set(result.values()) == {0.5}


def test_the_solutions_on_scores_agree_with_scikit_learn():
    for y, s in draws((0, 1), (0.1, 0.5, 0.7, 0.9)):
        y, s = [0, 1, *y], [0.5, 0.7, *s]
        assert solution("roc_auc")(y, s) == pytest.approx(metrics.roc_auc_score(y, s))
        expected = metrics.average_precision_score(y, s)
        assert solution("average_precision")(y, s) == pytest.approx(expected)
        metric = solution("Precision")()
        metric.update_state(y[:2], s[:2])
        metric.update_state(y[2:], s[2:])
        assert metric.result() == metrics.precision_score(y, np.greater(s, 0.5))


def test_an_unknown_exercise_is_refused_with_the_choices():
    with pytest.raises(InputError, match=r"no exercise 'presicion'\. Choose one of counts, "):
        exercise_named("presicion")
