"""What the sections on intervals and groups show, against statsmodels and scikit-learn."""

import re

import numpy as np
import pytest
from shown import Page, number, printed, recount
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import tracer


def test_each_bar_runs_between_the_ends_of_its_interval():
    article = Page(tracer.trace(counts="tp=18,fp=7,fn=2,tn=73", interval=0.9)).article
    for line in article.soup.select_one("table.ranges").select("tr")[1:]:
        top, bottom = map(int, re.search(r"(\d+)/(\d+)", line.text).groups())
        low, high = proportion_confint(top, bottom, 0.1, "wilson")
        left, right = (
            float(n) / 100 for n in re.findall(r"[\d.]+", line.select_one(".reach")["style"])
        )
        assert (left, 1 - right) == pytest.approx((low, high), abs=1e-4)
        assert number(line.select_one(".spot")["style"]) / 100 == printed(top / bottom)
        assert [*map(number, line.select_one(".ends").text.split("to"))] == [
            *map(printed, (low, high))
        ]


def test_the_groups_run_from_the_weakest_and_have_their_own_counts():
    y, p, site = np.random.default_rng(0).integers(0, [[2], [2], [5]], (3, 200))
    page = Page(tracer.trace(y, p, by=site))
    *lines, pooled = page.article.table("group", "TP")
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
