"""The definitions, as plain loops. Pages show this source, and tests hold the fast code to it.

A student reads these lines in a narrow panel, so they are short and have no comments.
"""

from math import inf, log


def count(rows: list, pos: object) -> tuple:
    tp = fp = fn = tn = 0
    for label, said in rows:
        tp += label == pos and said == pos
        fp += label != pos and said == pos
        fn += label == pos and said != pos
        tn += label != pos and said != pos
    return tp, fp, fn, tn


def weigh(rows: list, pos: object) -> tuple:
    tp = fp = fn = tn = 0
    for label, said, w in rows:
        tp += w * (label == pos and said == pos)
        fp += w * (label != pos and said == pos)
        fn += w * (label == pos and said != pos)
        tn += w * (label != pos and said != pos)
    return tp, fp, fn, tn


def count_classes(rows: list, classes: list) -> tuple:
    tp = dict.fromkeys(classes, 0)
    fp = dict.fromkeys(classes, 0)
    fn = dict.fromkeys(classes, 0)
    for label, said, weight in rows:
        if said == label:
            tp[label] += weight
        else:
            fp[said] += weight
            fn[label] += weight
    return tp, fp, fn


def roc_auc(positives: list, negatives: list) -> float:
    right = pairs = 0.0
    for high, high_weight in positives:
        for low, low_weight in negatives:
            weight = high_weight * low_weight
            pairs += weight
            if high > low:
                right += weight
            elif high == low:
                right += weight / 2
    return right / pairs


def count_sets(rows: list) -> tuple:
    tp = fp = fn = 0
    for actual, predicted in rows:
        tp += len(actual & predicted)
        fp += len(predicted - actual)
        fn += len(actual - predicted)
    return tp, fp, fn


def weigh_sets(rows: list) -> tuple:
    tp = fp = fn = 0
    for actual, predicted, w in rows:
        tp += w * len(actual & predicted)
        fp += w * len(predicted - actual)
        fn += w * len(actual - predicted)
    return tp, fp, fn


def penalties(rows: list) -> tuple:
    squares = logs = total = 0.0
    for positive, score, w in rows:
        p = score if positive else 1 - score
        squares += w * (1 - p) ** 2
        logs += w * (-log(p) if p else inf)
        total += w
    return squares / total, logs / total


def class_penalties(rows: list) -> tuple:
    squares = logs = total = 0.0
    for actual, scores, w in rows:
        for c, score in enumerate(scores):
            squares += w * ((c == actual) - score) ** 2
        p = scores[actual]
        logs += w * (-log(p) if p else inf)
        total += w
    return squares / total, logs / total
