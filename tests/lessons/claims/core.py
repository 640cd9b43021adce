"""What the lessons of the core path claim, worked again from the data."""

import numpy as np
from sklearn import metrics

from tests.lessons.claims.data import cells, cut, rows, sides, to


def four_cells():
    tp, _, _, tn = counts = cells(*sides("spam", "spam"))
    yield from (f"has {sum(counts)} rows", f"TP = {tp} and TN = {tn}")
    yield f"is {tp + tn}/{sum(counts)}, or {to(3, metrics.accuracy_score(*sides('spam', 'spam')))}"
    supposed = 3, 1, 2, 4
    yield "TP={}, FP={}, FN={} and TN={}".format(*supposed)
    after = sum(supposed) + 1
    yield f"would add up to {after + 1}, but there are only {after} rows"
    yield f"add up to {after}, and there are {after} rows"


def precision_and_recall():
    tp, fp, fn, _ = counts = cells(*sides("patients", "sick"))
    yield f"predicts sick for {tp + fp} of the {sum(counts)} rows"
    yield f"the {tp + fn} rows that are actually sick, it finds {tp}"
    yield f"Precision is {tp}/{tp + fp}, or {to(3, tp / (tp + fp))}"
    yield f"Recall is {tp}/{tp + fn}, or {to(3, tp / (tp + fn))}"


def empty_denominators():
    tp, fp, fn, _ = counts = cells(*sides("fraud", "fraud"))
    assert tp + fp == 0
    yield f"the {sum(counts)} rows, {tp + fn} are actually fraud"
    yield from (f"predicts fraud for {tp + fp} of the rows", "type 1 in the FP")


def f1():
    tp, fp, fn, _ = cells(*sides("cautious", "faulty"))
    yield f"the {tp + fn} rows that are actually faulty, a model finds {tp}"
    yield f"precision is {to(3, tp / (tp + fp))} and its recall is {to(3, tp / (tp + fn))}"
    score = metrics.f1_score(*sides("cautious", "faulty"))
    yield from (f"is {2 * tp}/{2 * tp + fp + fn}, or {to(3, score)}", "F-beta(2)")
    tp, fp, fn = 18, 7, 2
    yield f"precision of {to(2, tp / (tp + fp))} and a recall of {to(2, tp / (tp + fn))}"
    yield f"precision is {to(2, tp / (tp + fp))} and recall is {to(2, tp / (tp + fn))}"


def imbalance():
    fraud = sides("fraud", "fraud")
    tp, fp, fn, tn = counts = cells(*fraud)
    yield f"{metrics.accuracy_score(*fraud):.0%} accurate"
    yield f"the {sum(counts)} rows, {tp + fn} are actually fraud, and the model finds {tp}"
    yield f"Here it is {(tp + fn) / sum(counts):.0%}"
    yield f"balanced accuracy is {to(3, metrics.balanced_accuracy_score(*fraud))}"
    yield f"predicting genuine gives an accuracy of {to(3, (tn + fp) / sum(counts))}"
    tp, fp, fn, tn = counts = 18, 7, 2, 73
    yield from (f"{tp + fn} of {sum(counts)} rows are actually", f"all {tn + fp} actual negatives")
    actual, never = [1] * (tp + fn) + [0] * (tn + fp), [0] * sum(counts)
    specificity, recall = metrics.recall_score(actual, never, average=None)
    yield f"Specificity is {specificity:g} and recall is {recall:g}"
    yield f"Their mean is {metrics.balanced_accuracy_score(actual, never)}"
    perfect, guessing, wrong = (
        metrics.matthews_corrcoef([1, 1, 0, 0], predicted)
        for predicted in ([1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 1, 1])
    )
    yield f"perfect model has an MCC of {perfect:g}. Random guessing has an MCC near {guessing:g}"
    yield f"always wrong has an MCC of {wrong:g}".replace("-", "\N{MINUS SIGN}")
    accuracy = metrics.accuracy_score([1] + [0] * 99, [0] * 100)
    yield from (f"an accuracy of {accuracy:.0%}", f"is {accuracy:.0%} accurate")


def thresholds():
    lowest = rows("screening").query("label == 'sick'").score.min()
    tp, fp, fn, _ = counts = cut("screening", "sick", lowest)
    yield f"the {sum(counts)} rows, {tp + fn} are actually sick"
    yield f"threshold to {lowest}. The precision is then {tp}/{tp + fp}"
    yield f"the precision is {tp + fn}/{sum(counts)}"


def curves():
    def gaps(name, positive):
        scores, actual = rows(name).score.to_numpy(), rows(name).label == positive
        return np.subtract.outer(scores[actual], scores[~actual]), (actual, scores)

    yield f"perfect model has an AUC of {metrics.roc_auc_score([0, 1], [0.1, 0.9]):g}"
    yield f"diagonal, with an AUC of {metrics.roc_auc_score([0, 1], [0.5, 0.5])}"
    pairs, clinic = gaps("screening", "sick")
    yield "{} actual positives and {} actual negatives".format(*pairs.shape)
    yield from (f"which makes {pairs.size} pairs", f"Of the {pairs.size} pairs")
    yield f"has {(pairs > 0).sum()} in the right order and {(pairs == 0).sum()} tied"
    yield f"So the AUC is {to(3, metrics.roc_auc_score(*clinic))}"
    pairs, needle = gaps("needle", 1)  # the lesson has these rows typed
    assert (pairs < 0).sum() == 1
    yield f"{needle[0].sum()} positive among {len(needle[0])} rows"
    yield f"The AUC is {to(3, metrics.roc_auc_score(*needle))}"
    yield f"is only {to(3, metrics.average_precision_score(*needle))}"
