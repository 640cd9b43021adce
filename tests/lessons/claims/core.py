"""What the lessons of the core path claim, worked again from the data."""

import numpy as np
from sklearn import metrics

from tests.lessons.claims.data import cells, cut, rows, sides, to


def four_cells():
    tp, _, _, tn = counts = cells(*sides("spam", "spam"))
    yield from (f"sorts {sum(counts)} messages", f"TP = {tp} and TN = {tn}")
    yield f"is {tp + tn}/{sum(counts)}, or {to(3, metrics.accuracy_score(*sides('spam', 'spam')))}"


def precision_and_recall():
    tp, fp, fn, _ = counts = cells(*sides("patients", "sick"))
    yield f"{sum(counts)} patients. The test is positive for {tp + fp} of them"
    yield f"the {tp + fn} patients who are actually sick, it finds {tp}"
    yield f"Precision is {tp}/{tp + fp}, or {to(3, tp / (tp + fp))}"
    yield f"Recall is {tp}/{tp + fn}, or {to(3, tp / (tp + fn))}"


def empty_denominators():
    tp, _, fn, _ = counts = cells(*sides("fraud", "fraud"))
    precision, recall, *_ = metrics.precision_recall_fscore_support(
        *sides("fraud", "fraud"), average="binary", zero_division=0
    )
    yield f"{sum(counts)} payments. Although {tp + fn} of them are fraud"
    yield from (f"a precision of {precision:g} and a recall of {recall:g}", "type 1 in the FP")


def f1():
    tp, fp, fn, _ = cells(*sides("cautious", "faulty"))
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    yield f"Of {tp + fn} faulty parts it finds just {tp}"
    yield f"precision is {to(2, precision)} and its recall is {to(2, recall)}"
    yield f"these two is {to(3, (precision + recall) / 2)}"
    yield (
        f"is {2 * tp}/{2 * tp + fp + fn}, or "
        f"{to(3, metrics.f1_score(*sides('cautious', 'faulty')))}"
    )
    yield "F-beta(2)"
    tp, fp, fn, _ = cells(*sides("patients", "sick"))
    yield f"precision of {to(2, tp / (tp + fp))} and a recall of {to(2, tp / (tp + fn))}"


def imbalance():
    fraud = sides("fraud", "fraud")
    _, fp, _, tn = counts = cells(*fraud)
    yield f"{metrics.accuracy_score(*fraud):.0%} accurate"
    yield f"{tn + fp} of {sum(counts)} payments are genuine"
    yield f"accuracy is {to(3, metrics.balanced_accuracy_score(*fraud))}"
    tp, fp, fn, tn = counts = cells(*sides("patients", "sick"))
    yield from (f"{tp + fn} of {sum(counts)} patients are sick", f"all {tn + fp} healthy")


def thresholds():
    def precision(threshold):
        tp, fp, _, _ = cut("screening", "sick", threshold)
        return f"{tp}/{tp + fp}"

    tp, _, fn, _ = counts = cut("screening", "sick", 0.5)
    lowest = rows("screening").query("label == 'sick'").score.min()
    yield f"{sum(counts)} patients, of whom {tp + fn} are sick"
    yield f"from {precision(0.8)} to {precision(0.85)} when the threshold goes from 0.8 to 0.85"
    yield f"go down to {lowest}, and accept a precision of {precision(lowest)}"
    yield f"the precision is {precision(0)}"


def curves():
    def gaps(name, positive):
        scores, actual = rows(name).score.to_numpy(), rows(name).label == positive
        return np.subtract.outer(scores[actual], scores[~actual]), (actual, scores)

    pairs, clinic = gaps("screening", "sick")
    yield f"{pairs.size} pairs, {(pairs > 0).sum()} are in the right order and {(pairs == 0).sum()}"
    yield "{} sick and {} healthy patients, which makes {} pairs".format(*pairs.shape, pairs.size)
    yield f"So the AUC is {to(3, metrics.roc_auc_score(*clinic))}"
    pairs, needle = gaps("needle", 1)
    assert (pairs < 0).sum() == 1
    yield f"{needle[0].sum()} faulty part among {len(needle[0])} parts"
    yield f"The AUC is {to(3, metrics.roc_auc_score(*needle))}"
    yield f"is only {to(3, metrics.average_precision_score(*needle))}"
