"""A metric, by any name that people have for it."""

import re
from collections.abc import Iterable, Mapping

from tracer.errors import InputError
from tracer.measure.registry import METRICS
from tracer.options.not_offered import not_offered
from tracer.phrases import quoted

Names = dict[str, tuple[str, ...]]
AREA_NAMES: Names = {
    "roc_auc": ("roc_auc", "auc", "auroc", "roc"),
    "average_precision": ("average_precision", "ap", "pr_auc", "auprc"),
}
SCORE_NAMES: Names = {
    "brier": ("brier", "brier_score_loss"),
    "log_loss": ("log_loss", "cross-entropy", "binary cross-entropy", "bce"),
    "ece": ("ece", "expected calibration error"),
}
SET_NAMES: Names = {
    "subset_accuracy": ("subset_accuracy", "exact_match", "exact match ratio"),
    "hamming_loss": ("hamming_loss", "hamming"),
}
CELL_ALIASES = {
    "tp": ("tp", "true positive", "true positives", "hits"),
    "fp": ("fp", "false positive", "false positives", "false alarms"),
    "fn": ("fn", "false negative", "false negatives", "misses"),
    "tn": ("tn", "true negative", "true negatives"),
}


def _plain(name: object) -> str:
    """Without case or punctuation, but for the sign that tells LR+ from LR-."""
    text = re.sub(r"-$", "minus", str(name).strip().lower().replace("+", "plus"))
    return re.sub(r"[\W_]", "", text).removesuffix("score")


def find_metric(name: object, others: Mapping[str, Iterable[str]] = {}) -> str | None:
    """A metric's key, by any of its names, so that sensitivity means recall."""
    names = {m.key: (m.key, m.name, *m.aliases) for m in METRICS} | dict(others)
    return {_plain(n): key for key, every in names.items() for n in every}.get(_plain(name))


def metric_key(name: object, where: str, others: Mapping[str, Iterable[str]] = {}) -> str:
    if key := find_metric(name, others):
        return key
    if line := not_offered(name):
        raise InputError(line)
    if find_metric(name, AREA_NAMES):
        raise InputError(
            f"{quoted(name)} is an area under a curve, which takes every threshold, so {where} "
            "cannot name it. Give the scores to sweep instead."
        )
    if find_metric(name, SCORE_NAMES):
        raise InputError(
            f"{quoted(name)} judges probabilities, so {where} cannot name it. Give the scores to "
            "calibration instead."
        )
    keys = ", ".join([*(metric.key for metric in METRICS), *others])
    raise InputError(f"{where} does not know {quoted(name)}. Choose from {keys}.")
