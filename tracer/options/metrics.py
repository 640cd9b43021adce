"""A metric or a value, by any name that people have for it."""

import re
from collections.abc import Iterable, Mapping

from tracer.errors import InputError
from tracer.measure.averages import AVERAGES
from tracer.measure.beyond_cells import OF_PROBABILITIES, OF_SETS
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.registry import METRICS
from tracer.options.not_offered import not_offered
from tracer.phrases import quoted

Names = dict[str, tuple[str, ...]]


def _names_of(metrics: Iterable[Metric]) -> Names:
    return {metric.key: (metric.key, metric.name, *metric.aliases) for metric in metrics}


AREA_NAMES: Names = {
    "roc_auc": ("roc_auc", "auc", "auroc", "roc"),
    "average_precision": ("average_precision", "ap", "pr_auc", "auprc"),
}
CELL_ALIASES = {
    "tp": ("tp", "true positive", "true positives", "hits"),
    "fp": ("fp", "false positive", "false positives", "false alarms"),
    "fn": ("fn", "false negative", "false negatives", "misses"),
    "tn": ("tn", "true negative", "true negatives"),
}
VALUE_NAMES: Names = {
    **CELL_ALIASES,
    **AREA_NAMES,
    **_names_of([*OF_SETS.values(), *OF_PROBABILITIES.values()]),
    "map": ("map", "mean average precision"),
    "calibration_test": ("calibration_test", "calibration test"),
    "post_test": ("post_test", "post-test probability", "posterior"),
}

_AVERAGE = "|".join((*AVERAGES, "samples"))
_SCOPED = re.compile(r"(?P<scope>first|second|mean)[ _-]+(?P<rest>.+)")
_AVERAGE_FIRST = re.compile(rf"(?P<average>{_AVERAGE})[\W_]*(?P<rest>.+)")
_AVERAGE_LAST = re.compile(rf"(?P<rest>.+)[ _-](?P<average>{_AVERAGE})")
_OF_THE_TOP = re.compile(r"(?P<metric>p|r|precision|recall|lift) ?(?:@|[ _]at[ _]) ?(?P<top>.+)")
_LETTERS = {"p": "precision", "r": "recall"}


def _plain(name: object) -> str:
    """Without case or punctuation, but for the sign that tells LR+ from LR-."""
    text = re.sub(r"[-\u2212\u2013]\)?$", "minus", str(name).strip().lower().replace("+", "plus"))
    return re.sub(r"[\W_]", "", text).removesuffix("score")


def find_metric(name: object, others: Mapping[str, Iterable[str]] = {}) -> str | None:
    """A metric's key, by any of its names, so that sensitivity means recall."""
    names = _names_of(METRICS) | dict(others)
    return {_plain(n): key for key, every in names.items() for n in every}.get(_plain(name))


def spelt(name: object) -> Key:
    """The key that someone means by macro_f1, f1_macro, "first macro F1" or p@3.

    A name that is no metric's stays as it is, since a kind may have a value of its own by it.
    """
    text = " ".join(str(name).lower().split())
    if metric := find_metric(text, VALUE_NAMES):
        return Key(metric)
    if found := _OF_THE_TOP.fullmatch(text):
        return Key(_LETTERS.get(found["metric"], found["metric"]), top=found["top"])
    if found := _SCOPED.fullmatch(text):
        return spelt(found["rest"])._replace(scope=found["scope"])
    if found := _AVERAGE_FIRST.fullmatch(text) or _AVERAGE_LAST.fullmatch(text):
        return spelt(found["rest"])._replace(average=found["average"])
    return Key(text.replace(" ", "_"))


def value_key(name: object, where: str, others: Names) -> Key:
    """The key of a metric, or of one of these others, with any average."""
    key = spelt(name)
    if not_offered(name) or key.scope or key.top:
        raise _unknown(name, where, others)
    if not find_metric(key.metric, others):
        raise _unknown(key.metric if key.average else name, where, others)
    return key


def metric_key(name: object, where: str, others: Mapping[str, Iterable[str]] = {}) -> str:
    if key := find_metric(name, others):
        return key
    raise _unknown(name, where, others)


def _unknown(name: object, where: str, others: Iterable[str]) -> InputError:
    if line := not_offered(name):
        return InputError(line)
    key = find_metric(name, VALUE_NAMES)
    if key in AREA_NAMES:
        return InputError(
            f"{quoted(name)} is an area under a curve, which takes every threshold, so {where} "
            "cannot name it. Give the scores to sweep instead."
        )
    if key in OF_PROBABILITIES:
        return InputError(
            f"{quoted(name)} judges probabilities, so {where} cannot name it. Give the scores to "
            "calibration instead."
        )
    keys = ", ".join([*(metric.key for metric in METRICS), *others])
    return InputError(f"{where} does not know {quoted(name)}. Choose from {keys}.")
