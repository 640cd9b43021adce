"""Results by group, against scikit-learn."""

import re
from functools import partial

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


def sets_of(dice, labels, rows=30):
    return [[each for each in labels if dice.random() < 0.5] for _ in range(rows)]


@pytest.mark.parametrize("seed", range(3))
def test_a_group_of_sets_averages_over_its_own_labels(seed):
    dice, own = np.random.default_rng(seed), {"x": "abc", "y": "cd"}
    sides = {site: [sets_of(dice, labels) for _ in range(2)] for site, labels in own.items()}
    y, said = (x + y for x, y in zip(*sides.values()))
    made = tracer.trace(y, said, multilabel=True, by=np.repeat([*own], 30))
    for site, group in made.to_dict()["groups"].items():
        of_its_own, of_all = (
            [[[each in row for each in labels] for row in side] for side in sides[site]]
            for labels in (own[site], "abcd")
        )
        macro = metrics.f1_score(*of_its_own, average="macro")
        assert group["averages"]["macro"]["f1"]["value"] == close(macro)
        assert group["metrics"]["hamming_loss"]["value"] == close(metrics.hamming_loss(*of_all))


def fpr(y, said):
    return 1 - metrics.recall_score(y, said, pos_label=0)


WEAKEST = {  # what the weakest group has, the classes, the options and the peer
    "lowest F1": (2, {}, metrics.f1_score),
    "highest FPR": (2, {"metrics": "fpr"}, fpr),
    "lowest macro F1": (3, {}, partial(metrics.f1_score, average="macro")),
    "lowest ROC AUC": (2, None, metrics.roc_auc_score),
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("claim", WEAKEST)
def test_the_group_that_is_called_the_weakest_is_the_weakest(claim, seed):
    classes, options, peer = WEAKEST[claim]
    y, said, _ = models(seed, classes, 300)
    site = np.arange(300) % 5
    if options is None:
        made = tracer.sweep(y, said + 0.5, by=site)
    else:
        made = tracer.trace(y, said, by=site, **options)
    each = {str(at): peer(y[site == at], said[site == at]) for at in range(5)}
    worst, *_, best = sorted(each.values(), reverse=claim.startswith("highest"))
    text = " ".join(made.to_text().split())
    found = re.search(rf"The {claim} is (\S+), in groups? (.+?)\. The \w+est is (\S+)\.", text)
    assert (float(found[1]), float(found[3])) == (printed(worst), printed(best))
    assert re.findall(r"\d", found[2]) == [name for name in each if each[name] == close(worst)]
    assert f"The group with the {claim} comes first" in text
    assert each[Page(made).article.table("group", "rows")[0]["group"]] == close(worst)
