"""What the lessons for programmers claim, worked again from the data."""

import numpy as np

from tests.lessons.claims.data import cells, rows, sides, to


def batches():
    actual, called = rows("batches").label == 1, rows("batches").score > 0.5
    parts = [cells(actual[at : at + 4], called[at : at + 4]) for at in range(0, len(actual), 4)]
    each = [tp / (tp + fp) for tp, fp, _, _ in parts]
    tp, fp, _, _ = cells(actual, called)
    yield "each of {} batches: {}, {} and {}".format(len(each), *(to(2, value) for value in each))
    yield f"mean is {np.mean(each):g}"
    yield f"all the rows, precision is {tp}/{tp + fp}, or {to(3, tp / (tp + fp))}"


def review():
    tp, fp, fn, tn = counts = cells(*sides("patients", "sick"))
    yield f"TP = {tp}, FP = {fp}, FN = {fn} and TN = {tn}"
    yield from (f"[x] {tp}/{tp + fp}", f"{tp}/{tp + fn}\n  That is the recall")
    yield f"{tp + tn}/{sum(counts)}\n  That is the accuracy"
