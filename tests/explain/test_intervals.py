"""What the section on intervals shows, against statsmodels."""

import re

import pytest
from shown import Page, printed
from statsmodels.stats.proportion import proportion_confint

import tracer


def test_each_bar_runs_between_the_ends_of_its_interval():
    article = Page(tracer.trace(counts="tp=18,fp=7,fn=2,tn=73", interval=0.9)).article
    picture = article.picture("intervals")
    texts = [text for text in picture.texts() if "/" in text]
    bars, spots = picture.marks("polygon"), picture.marks("circle")
    (zero, _), (one, _) = picture.marks("polyline")[0].points
    assert len(texts) == 6
    for text, bar, spot in zip(texts, bars, spots, strict=True):
        top, bottom, _, *ends = map(float, re.findall(r"[\d.]+", text))
        low, high = proportion_confint(top, bottom, 0.1, "wilson")
        drawn = sorted({(x - zero) / (one - zero) for x, _ in bar.points + spot.points})
        assert drawn == pytest.approx([low, top / bottom, high], abs=0.0005)
        assert ends == [*map(printed, (low, high))]
