"""What a comparison shows, against a naive recount and scikit-learn."""

import math

import numpy as np
import pytest
from shown import Page, number, printed, recount
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def models(seed, classes, size):
    random = np.random.default_rng(seed)
    labels = random.integers(0, classes, size)
    guesses = (random.integers(0, classes, size) for _ in range(2))
    return labels, *(
        np.where(random.random(size) < k, labels, g) for k, g in zip((0.3, 0.6), guesses)
    )


def change_in(line):
    return 0 if line["change"] == "none" else number(line["change"])


@pytest.mark.parametrize(("classes", "size"), [(2, 30), (3, 30), (2, 400)])
def test_each_changed_row_lights_who_was_right_and_moves_accuracy(classes, size):
    y, first, second = models(classes, classes, size)
    for step in Page(tracer.compare(y, first, second)).titled(r"index \d"):
        at = int(number(step.title))
        rights = first[: at + 1] == y[: at + 1], second[: at + 1] == y[: at + 1]
        table = metrics.confusion_matrix(*rights, labels=[True, False])
        assert [[cell.count for cell in row] for row in step.matrices()[0]] == table.tolist()
        assert step.lit() == [(int(first[at] != y[at]), int(second[at] != y[at]))]
        assert ("fixed" in step.title, "broken" in step.title) == (rights[1][at], rights[0][at])
        before, after = (np.mean(np.r_[second[:k], first[k:]] == y) for k in (at, at + 1))
        line = step.table("before", "after")[0]
        shown = number(line["before"]), number(line["after"]), change_in(line)
        assert shown == (printed(before), printed(after), printed(after - before))


@pytest.mark.parametrize("seed", range(2))
def test_the_results_give_each_model_and_the_signed_change(seed):
    y, first, second = models(seed, 2, 60)
    first, second = (first, second) if seed else (second, first)
    page = Page(tracer.compare(y, first, second))
    lines = {line["metric"]: line for line in page.article.table("first", "second", "metric")}
    for name in ("accuracy", "precision", "recall", "F1"):
        old, new = (getattr(metrics, f"{name.lower()}_score")(y, p) for p in (first, second))
        shown = number(lines[name]["first"]), number(lines[name]["second"]), change_in(lines[name])
        assert shown == (printed(old), printed(new), printed(new - old))
    [step] = page.titled("two .*matrices")
    assert [step.counts(0), step.counts(1)] == [recount(y, first), recount(y, second)]


def test_the_coin_has_its_tails_marked():
    page = Page(tracer.compare(counts="both=82,first=8,second=2,neither=6"))
    [step] = [step for step in page.steps if step.soup.select("figure.tosses")]
    heads = [int(11 * bar[0][0]) for bar in step.marks("tosses", "polygon.tail")]
    assert heads == [0, 1, 2, 8, 9, 10]
    assert [*step.values().values()] == [printed(sum(math.comb(10, k) for k in heads) / 2**10)]
