"""What the lessons for programmers claim, worked again from the data."""

import numpy as np
import pandas as pd
from sklearn import metrics

from tests.lessons.claims.data import cells, rows, sides, to


def accumulated(name, metric, thresholds=0.5, top_k=None, class_id=None):
    """What Keras's Precision or Recall should give. test_code.py asks Keras itself."""
    actual, scores = for_keras(name)
    called = scores > thresholds
    if top_k:
        called = np.argsort(-scores, kind="stable").argsort() < top_k
    if class_id is not None:
        actual, called = actual[:, class_id], called[:, class_id]
    return (actual & called).sum() / (called if metric == "Precision" else actual).sum()


def for_keras(name):
    """The labels, one-hot where there are several classes, and the scores."""
    table = rows(name)
    if "score" in table:
        return table.label.to_numpy() == 1, table.score.to_numpy()
    return pd.get_dummies(table.label).to_numpy(), table.filter(like="score_").to_numpy()


# Each result in the lesson on batches: its words, its data, and Keras's class and options.
OF_KERAS = [
    ("Keras reports {}", "batches", "Precision", {}),
    ("all the rows, precision is {}", "batches", "Precision", {}),
    ("{} at the lower threshold", "batches", "Precision", {"thresholds": 0.3}),
    ("{} at the higher threshold", "batches", "Precision", {"thresholds": 0.75}),
    ("of 0.5, Keras gives a recall of {}", "on-threshold", "Recall", {}),
    ("threshold of 0, recall is {}", "logits", "Recall", {"thresholds": 0}),
    ("default threshold, recall is {}", "logits", "Recall", {}),
    ("top two. Here it is {}", "top-k", "Recall", {"top_k": 2}),
    ("cat, with the default threshold. Here it is {}", "top-k", "Precision", {"class_id": 0}),
]


def batches():
    actual, scores = for_keras("batches")
    starts = range(0, len(actual), 4)
    each = [
        metrics.precision_score(actual[at : at + 4], scores[at : at + 4] > 0.5) for at in starts
    ]
    yield f"{len(actual)} rows arrive in {len(each)} batches"
    yield f"those precisions is {to(3, np.mean(each))}"
    for words, name, metric, options in OF_KERAS:
        yield words.format(to(3, accumulated(name, metric, **options)))
    yield from ("0.5 by default", "200 fixed thresholds", "has a logit of 0.3")
    yield f"A logit of 0 is a probability of {1 / (1 + np.exp(0))}"


def review():
    tp, fp, fn, tn = counts = cells(*sides("patients", "sick"))
    yield f"TP = {tp}, FP = {fp}, FN = {fn} and TN = {tn}"
    yield from (f"[x] {tp}/{tp + fp}", f"{tp}/{tp + fn}\n  That is the recall")
    yield f"{tp + tn}/{sum(counts)}\n  That is the accuracy"
    accuracy = f"{metrics.accuracy_score([1] + [0] * 99, [0] * 100):.0%} accurate"
    yield from (f"A model is {accuracy}", "If 1% of the rows", f"is also {accuracy}")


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
    yield f"{np.sum(gaps > 0)} pairs are in the right order, and {np.sum(gaps == 0)} pair is tied"
    yield "{} positives and {} negatives, which make {} pairs".format(*gaps.shape, gaps.size)
    yield f"({np.sum(gaps > 0)} + {np.sum(gaps == 0) / 2}) / {gaps.size}"
    yield f"or {to(3, metrics.roc_auc_score(actual, scores))}"
