"""Queries and other groups: precision at k, the order of the steps, and what is pooled."""

import re
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from shown import Page, printed
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def drawn(seed, queries=5, grades=3):
    """Lists of one to six rows, with many equal scores."""
    dice = np.random.default_rng(seed)
    names = np.repeat([f"q{n}" for n in range(queries)], dice.integers(1, 7, queries))
    label, score = dice.integers(0, 2, len(names)), dice.integers(0, grades, len(names))
    label[:2] = 0, 1
    return pd.DataFrame({"query": names, "label": label, "score": score + 0.5})


def found_in_every_order(rows, k):
    orders = permutations(zip(rows.score, rows.label))
    rankings = (sorted(order, key=lambda row: -row[0]) for order in orders)
    return np.mean([sum(label for _, label in ranking[:k]) for ranking in rankings])


@pytest.mark.parametrize("seed", range(12))
def test_precision_at_k_is_the_mean_over_every_order_of_the_tied_rows(seed):
    frame, k = drawn(seed), seed % 4 + 1
    made = tracer.sweep(frame, by="query", top=k)
    data, each = made.to_dict(), []
    for name, rows in frame.groupby("query"):
        found, [top] = found_in_every_order(rows, k), data["groups"][name]["top"]
        each.append(found / k)
        assert top["rows"] == min(k, len(rows))
        assert top["counts"]["tp"] == pytest.approx(found)
        assert sum(top["counts"].values()) == pytest.approx(len(rows))
        assert top["metrics"]["precision"]["value"] == pytest.approx(found / k)
        assert top["metrics"]["recall"]["value"] == pytest.approx(found / (rows.label.sum() or 1))
        [step] = Page(made).titled(f"^Query {name}$")
        assert step.values()[f"precision at {k}"] == printed(found / k)
    assert data["mean_of_groups"][f"precision@{k}"]["value"] == pytest.approx(np.mean(each))


@pytest.mark.parametrize("seed", range(6))
def test_the_page_names_the_short_groups_and_counts_the_rows_flagged(seed):
    frame = drawn(seed).rename(columns={"query": "site"})
    text = " ".join(tracer.sweep(frame, by="site", top=4, brief=True).to_text().split())
    sizes = frame.groupby("site").size()
    named = re.search(r"Groups? ([^.]*) ha(?:s|ve) fewer than 4 rows", text)
    assert re.findall(r"q\d", named[1] if named else "") == [*sizes.index[sizes < 4]]
    assert f"top 4 of each group: {sizes.clip(upper=4).sum()} rows in all" in text
    assert f"of all the rows: {(frame.score >= frame.score.nlargest(4).min()).sum()} rows" in text


def test_a_percentage_flags_every_tied_row_of_a_group():
    frame = drawn(3)
    groups = tracer.sweep(frame, by="query", top="50%").to_dict()["groups"]
    for name, rows in frame.groupby("query"):
        taken = rows[rows.score >= rows.score.nlargest((len(rows) + 1) // 2).min()]
        [top] = groups[name]["top"]
        assert (top["rows"], top["counts"]["tp"]) == (len(taken), taken.label.sum())


@pytest.mark.parametrize("seed", range(3))
def test_the_header_of_the_groups_changes_no_number(seed, data):
    def under(header):
        drawn(seed).rename(columns={"query": header}).to_csv("in.csv", index=False)
        swept = data(f"sweep in.csv --by {header} --top 3,40%")
        mean = swept["mean_of_groups"]["precision@3"]["value"]
        checked = data(f"check in.csv --by {header} --answer p@3={mean:.5f}")
        assert checked["answers"][0]["correct"]
        return swept | {"notes": None}

    assert under("query") == under("user")


@pytest.mark.parametrize("seed", range(8))
def test_the_steps_work_the_weakest_queries_first_and_then_map(seed):
    frame = drawn(seed, queries=16 if seed % 2 else 6, grades=12)
    page = Page(tracer.sweep(frame, by="query"))
    precisions = {
        name: metrics.average_precision_score(rows.label, rows.score)
        for name, rows in frame.groupby("query")
        if rows.label.any()
    }
    steps = page.titled("^Query q")
    assert len(steps) == (10 if seed % 2 else 6)
    for step, lowest in zip(steps, sorted(precisions.values())):
        assert precisions[step.title.split()[1]] == pytest.approx(lowest)
        assert step.values()["average precision"] == printed(lowest)
    assert "has the lowest average precision" in steps[0].lead
    titles = [step.title for step in page.steps]
    assert titles[2 + len(steps) :] == ["MAP", "Mean ROC AUC", "Results"]
    row = page.steps[-1].table("metric")[0]
    mean = sum(precisions.values()) / frame["query"].nunique()
    assert "MAP" in row["metric"] and float(row["mean of the queries"].strip("*")) == printed(mean)


@pytest.mark.parametrize("header", ["query", "site"])
def test_every_step_on_all_the_rows_says_that_it_is_pooled(header):
    frame = drawn(0).rename(columns={"query": header})
    sections = "thresholds,curves,choice,top"
    made = tracer.sweep(frame, by=header, top=2, min_recall=0.5, sections=sections)
    titles = [step.title for step in Page(made).steps]
    assert len(titles) > 4 and all(title.endswith("(pooled)") for title in titles)
    assert (
        "are pooled" in tracer.sweep(frame, by=header, min_recall=0.5, sections="answer").to_text()
    )


def test_one_group_has_no_order(run):
    Path("one.csv").write_text("query,label,score\na,1,0.9\na,0,0.2\n")
    for command in ("trace", "sweep"):
        assert "lowest" not in run(f"{command} one.csv --by query").prose
