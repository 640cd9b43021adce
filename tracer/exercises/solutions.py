"""The model solutions. A learner reads this source, under that of the loops which it calls."""

from collections import Counter

import numpy as np

from tracer.count.plain import count, count_classes
from tracer.count.plain import roc_auc as fraction_of_pairs


def divide(top: float, bottom: float) -> float:
    if bottom == 0:  # the guard
        return 0.0
    return top / bottom


def counts(labels: list, predictions: list) -> tuple:
    rows = list(zip(labels, predictions))
    return count(rows, 1)


def binary_metrics(labels: np.ndarray, predictions: np.ndarray) -> dict:
    # Each mask is True at the rows of one cell.
    is_tp = (labels == 1) & (predictions == 1)
    is_fp = (labels == 0) & (predictions == 1)
    is_fn = (labels == 1) & (predictions == 0)
    tp = int(is_tp.sum())
    fp = int(is_fp.sum())
    fn = int(is_fn.sum())
    return {
        "precision": divide(tp, tp + fp),
        "recall": divide(tp, tp + fn),
    }


def from_counts(tp: int, fp: int, fn: int) -> dict:
    return {
        "precision": divide(tp, tp + fp),
        "recall": divide(tp, tp + fn),
        "f1": divide(2 * tp, 2 * tp + fp + fn),
    }


def classification_metrics(
    y_true: list, y_pred: list, average: str = "micro", pos_label: int = 1
) -> dict:
    classes = list(set(y_true) | set(y_pred))
    rows = [(y, p, 1) for y, p in zip(y_true, y_pred)]
    tp, fp, fn = count_classes(rows, classes)

    # Each part is a weight, and the TP, FP and FN that it is for.
    if average == "micro":
        parts = [(1, [sum(n.values()) for n in (tp, fp, fn)])]
    elif average == "binary":
        parts = [(1, [n.get(pos_label, 0) for n in (tp, fp, fn)])]
    elif average == "macro":
        parts = [(1, [tp[c], fp[c], fn[c]]) for c in classes]
    else:  # weighted, by each class's number of actual rows
        parts = [(tp[c] + fn[c], [tp[c], fp[c], fn[c]]) for c in classes]

    result = {"accuracy": sum(tp.values()) / len(rows)}
    all_weights = sum(weight for weight, _ in parts)
    for key in ("precision", "recall", "f1"):
        total = sum(weight * from_counts(*cells)[key] for weight, cells in parts)
        result[key] = total / all_weights
    return {key: round(value, 6) for key, value in result.items()}


def roc_auc(y_true: list, scores: list) -> float:
    # This looks at every pair. For many rows, sorting is faster.
    rows = list(zip(y_true, scores))
    positives = [(s, 1) for y, s in rows if y == 1]
    negatives = [(s, 1) for y, s in rows if y == 0]
    return fraction_of_pairs(positives, negatives)


def average_precision(y_true: list, scores: list) -> float:
    rows = Counter(zip(y_true, scores))
    positives = sum(y_true)
    tp = fp = 0
    area = 0.0
    for score in sorted(set(scores), reverse=True):
        # All the rows with this score join together.
        tp += rows[1, score]
        fp += rows[0, score]
        rise_in_recall = rows[1, score] / positives
        area += rise_in_recall * tp / (tp + fp)
    return area


class Precision:
    def __init__(self, threshold: float = 0.5) -> None:
        self.threshold = threshold
        self.reset_state()

    def update_state(self, y_true: list, scores: list) -> None:
        said = [int(s > self.threshold) for s in scores]
        tp, fp, _, _ = count(list(zip(y_true, said)), 1)
        self.tp += tp
        self.fp += fp

    def result(self) -> float:
        return divide(self.tp, self.tp + self.fp)

    def reset_state(self) -> None:
        self.tp = 0
        self.fp = 0
