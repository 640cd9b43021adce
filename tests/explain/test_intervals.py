"""What the section on intervals shows, against statsmodels."""

import re

import pytest
from shown import Page, number, printed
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
