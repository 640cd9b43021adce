"""What a stream shows, against a naive recount."""

import numpy as np
import pytest
from shown import Page, agrees, number, printed, recount

import tracer


@pytest.mark.parametrize("seed", range(2))
def test_each_batch_shows_what_it_adds_and_the_running_counts(seed):
    random = np.random.default_rng(seed)
    y, s = random.integers(0, 2, (5, 6)), random.random((5, 6)).round(2)
    y[:, 0] = 1  # so that each batch has a recall of its own
    metric = tracer.Recall(0.4)
    for batch in zip(y, s):
        metric.update_state(*batch)
    page = Page(metric.explain())
    alone = [(scores[labels == 1] > 0.4).mean() for labels, scores in zip(y, s)]
    for at, step in enumerate(page.titled(r"batch \d")):
        added = recount(y[at], s[at] > 0.4)
        running = recount(y[: at + 1].ravel(), s[: at + 1].ravel() > 0.4)
        lines = [{cell: int(line[cell]) for cell in added} for line in step.table("counts")]
        assert lines == [added, running]
        cells = [line["cell"] for line in step.table("index", "cell")]
        assert cells == [
            max(c, key=c.get) for c in map(recount, y[at, :, None], s[at, :, None] > 0.4)
        ]
        recall = running["TP"] / (running["TP"] + running["FN"])
        assert agrees(step.values(), {"recall": recall})
        line = [*map(number, page.article.table("batch", "so far")[at].values())]
        assert line == [at, 6, *map(printed, (alone[at], recall, np.mean(alone[: at + 1])))]
        for tone, value in (("first", recall), ("second", np.mean(alone[: at + 1]))):
            [[(_, height)]] = step.marks("running", f"circle.{tone}")
            assert height == printed(value)
