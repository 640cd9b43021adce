"""The metrics that need more than the four cells, each defined once. Their kinds work them."""

from dataclasses import replace
from typing import Any

from tracer.measure.formula import Expr, symbol
from tracer.measure.metric import Metric
from tracer.measure.registry import FN, FP, PRECISION, RECALL, ROWS, part


def _metric(key: str, name: str, formula: Expr, idea: str, **more: Any) -> Metric:
    return replace(part(key, name, formula, (), idea), **{"span": (0, 1), **more})


ROC_AUC = _metric(
    "roc_auc",
    "ROC AUC",
    (symbol("pairs in the right order") + symbol("tied pairs") / 2) / symbol("pairs"),
    "How often does an actual positive score higher than an actual negative?",
    reading="A pair is one actual positive and one actual negative.",
    better="higher",
)
AVERAGE_PRECISION = _metric(
    "average_precision",
    "average precision",
    symbol("sum of (precision x rise in recall)"),
    "How high is the precision, on average, where an actual positive is found?",
    reading="The sum is over the thresholds. MAP is its mean over the queries.",
    better="higher",
)
BRIER = _metric(
    "brier",
    "Brier score",
    symbol("mean of the squares of (1 - p)"),
    "The Brier score is the mean of the squared errors. The best value is 0, and the worst is 1.",
    reading="p is the probability that was given to what happened.",
    aliases=("brier_score_loss",),
    better="lower",
)
LOG_LOSS = _metric(
    "log_loss",
    "log loss",
    symbol("mean of -ln(p)"),
    "Log loss, or cross-entropy, is the mean of the log penalties. The logarithm is natural. "
    "The best value is 0. One confident error can make it very large.",
    reading="A confident mistake costs the most.",
    aliases=("cross-entropy", "binary cross-entropy", "bce", "categorical cross-entropy"),
    better="lower",
    span=(0, None),
)
CLIPPED_LOG_LOSS = _metric(
    "log_loss_clipped",
    "clipped log loss",
    symbol("mean of -ln(p), with p kept above 0"),
    "The clipped log loss first moves each probability slightly away from 0 and 1, as "
    "scikit-learn does. So it is never infinite.",
    better="lower",
    span=(0, None),
)
ECE = _metric(
    "ece",
    "ECE",
    symbol("sum of (rows in a bin x its gap)") / ROWS,
    "A bin's gap is the distance between its mean score and its fraction of positives. ECE is "
    "the mean gap, where a fuller bin counts more. Other bins give another ECE.",
    reading="The gap is between a bin's mean score and its fraction of positives.",
    aliases=("expected calibration error",),
    better="lower",
)
LIFT = _metric(
    "lift",
    "lift",
    symbol("precision", "precision of the top rows") / symbol("prevalence"),
    "How many times as many positives do the top rows have as a random choice of rows?",
    reading="A random choice of rows has a lift of 1.",
    better="higher",
    span=(0, None),
)
EXACT_MATCH = _metric(
    "subset_accuracy",
    "exact match",
    symbol("matched", "rows that match") / ROWS,
    "Exact match, or subset accuracy, is the fraction of rows whose two sets are the same.",
    aliases=("exact match ratio",),
    better="higher",
)
HAMMING_LOSS = _metric(
    "hamming_loss",
    "Hamming loss",
    (FP + FN) / (ROWS * symbol("labels")),
    "Each row makes one decision for each label. Hamming loss is the fraction that are wrong.",
    reading="It is for rows that have several labels.",
    aliases=("hamming",),
    better="lower",
)

OF_RANKS = {metric.key: metric for metric in (ROC_AUC, AVERAGE_PRECISION, PRECISION, RECALL, LIFT)}
OF_PROBABILITIES = {metric.key: metric for metric in (BRIER, LOG_LOSS, CLIPPED_LOG_LOSS, ECE)}
OF_SETS = {metric.key: metric for metric in (EXACT_MATCH, HAMMING_LOSS)}
