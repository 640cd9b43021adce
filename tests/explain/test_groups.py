"""Results by group, against scikit-learn."""

import re

import numpy as np
import pandas as pd
import pytest
from shown import Page, number, printed, recount
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def close(value):
    return pytest.approx(value, abs=1e-9)


def models(seed, classes, rows=120):
    random = np.random.default_rng(seed)
    y = random.integers(0, classes, rows)
    return y, *(
        np.where(random.random(rows) < skill, y, random.integers(0, classes, rows))
        for skill in (0.6, 0.7)
    )


@pytest.mark.parametrize("classes", [2, 5])
def test_groups_and_their_mean_agree_with_scikit_learn(classes):
    y, said, _ = models(2, classes)
    frame = pd.DataFrame({"label": y, "prediction": said, "fold": np.arange(120) % 17})
    found = tracer.trace(frame, by="fold").to_dict()
    assert found["groups"] == tracer.trace(y, said, by=frame.fold).to_dict()["groups"]
    kind, each = "binary" if classes == 2 else "macro", []
    for name, rows in frame.groupby("fold"):
        group = found["groups"][str(name)]
        each.append(metrics.f1_score(rows.label, rows.prediction, average=kind))
        results = group["metrics"] if classes == 2 else group["averages"]["macro"]
        assert (group["rows"], results["f1"]["value"]) == (len(rows), close(each[-1]))
    assert found["mean_of_groups"]["f1" if classes == 2 else "macro_f1"]["value"] == close(
        np.mean(each)
    )


def test_a_guarded_group_is_never_the_weakest():
    rows = {"labels": [0, 0, 1, 1, 1, 0], "predictions": [0, 0, 1, 0, 1, 1], "by": [*"aabbcc"]}

    def order(metric):
        text = tracer.trace(**rows, metrics=metric, sections="groups").to_markdown()
        return re.findall(r"^\| ([abc]) \|", text, re.M)

    assert order("recall") == ["b", "c", "a"] and order("fpr") == ["c", "a", "b"]
    with pytest.raises(tracer.InputError, match="limit of 1,000 groups"):
        tracer.trace([0, 1] * 501, [0, 1] * 501, by=range(1002))


def test_groups_that_look_alike_are_a_question():
    with pytest.raises(tracer.InputError, match=r"'North', 'north\.'"):
        tracer.trace([1, 0, 1], [1, 1, 0], by=["North", "north.", "South"])


def test_a_partly_guarded_group_is_not_ranked_and_nothing_agrees_with_nan():
    rows = {"labels": [*"ababcc"], "predictions": [*"ababca"], "by": [*"xxyyyy"]}
    text = tracer.trace(**rows, classes="a,b,c", sections="groups").to_markdown()
    assert re.findall(r"^\| ([xy]) \|", text, re.M) == ["y", "x"] and "cannot be ranked" in text
    empty = tracer.trace([1, 0], [0, 0], by=[*"ab"], zero_division="nan", metrics="precision")
    assert "equals the mean" not in empty.to_text()


def test_the_groups_run_from_the_weakest_and_have_their_own_counts():
    y, p, site = np.random.default_rng(0).integers(0, [[2], [2], [5]], (3, 200))
    page = Page(tracer.trace(y, p, by=site))
    *lines, _mean, _spread, pooled = page.article.table("group", "TP")
    f1 = {at: metrics.f1_score(y[site == at], p[site == at]) for at in range(5)}
    assert [int(line["group"]) for line in lines] == sorted(f1, key=f1.get)
    for line in lines:
        rows = site == int(line["group"])
        counts = recount(y[rows], p[rows])
        assert {cell: int(line[cell]) for cell in counts} == counts
        assert number(line["F1"]) == printed(f1[int(line["group"])])
    [step] = page.titled("^F1.*mean of the groups")
    expected = metrics.f1_score(y, p), np.mean([*f1.values()])
    assert [*step.values().values()][:2] == [*map(printed, expected)]
    assert number(pooled["F1"]) == printed(expected[0])


def test_a_group_whose_ratio_is_infinite_is_ranked_by_it():
    rows = {"labels": [1, 0, 1, 1, 0], "predictions": [0, 1, 1, 0, 0], "by": [*"xxyyy"]}
    text = tracer.trace(**rows, metrics="lr_minus", sections="groups").to_markdown()
    assert re.findall(r"^\| ([xy]) \|", text, re.M)[:2] == ["x", "y"]


@pytest.mark.parametrize("walk", [tracer.trace, tracer.sweep])
def test_a_page_shows_its_groups_straight_after_the_input(walk):
    page = Page(walk([1, 0, 1, 0], scores=[0.9, 0.1, 0.4, 0.6], by=[*"aabb"]))
    assert [row["group"] for row in page.steps[1].table("group")][:2] == ["b", "a"]
