"""What the lessons for programmers claim, worked again from the data."""

import numpy as np
from sklearn import metrics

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


def boolean_masks():
    for index, (y, p) in enumerate(zip([1, 0, 1, 1, 0, 1], [1, 1, 0, 1, 0, 0])):
        yield f"| {index} | {y == 1} | {p == 1} | {'**True**' if y == p == 1 else False} |"


def auc_by_sorting():
    actual, scores = np.array([1, 0, 1, 0, 1, 0]) == 1, np.array([0.9, 0.6, 0.6, 0.2, 0.4, 0.1])
    positives, negatives = scores[actual], scores[~actual]
    for score in np.unique(scores):
        gaps = np.subtract.outer(positives[positives == score], negatives)
        masks = positives == score, negatives == score, negatives < score, gaps > 0, gaps == 0
        yield "| {} | {} | {} | {} | {} | {} |".format(score, *map(np.sum, masks))
    gaps = np.subtract.outer(positives, negatives)
    yield "{} positives and {} negatives, which make {} pairs".format(*gaps.shape, gaps.size)
    yield f"({np.sum(gaps > 0)} + {np.sum(gaps == 0) / 2}) / {gaps.size}"
    yield f"or {to(3, metrics.roc_auc_score(actual, scores))}"
