"""`tracer stream`: cuts an input into batches and feeds them to a Keras-style metric."""

import inspect
from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np

from tracer import keras_style
from tracer.analyse import refuse_unused
from tracer.count.selection import select
from tracer.errors import InputError, listed, quoted
from tracer.measure.accumulator import Accumulator
from tracer.read.names import score_text
from tracer.read.source import Source, read_table, scored
from tracer.read.table import Table
from tracer.read.typed import one_of, typed_names, whole_number

METRICS: dict[str, type[keras_style.StreamingMetric]] = {
    "precision": keras_style.Precision,
    "recall": keras_style.Recall,
    "true_positives": keras_style.TruePositives,
    "false_positives": keras_style.FalsePositives,
    "false_negatives": keras_style.FalseNegatives,
    "true_negatives": keras_style.TrueNegatives,
    "precision_at_recall": keras_style.PrecisionAtRecall,
    "recall_at_precision": keras_style.RecallAtPrecision,
    "auc": keras_style.AUC,
}
_FLAGS = {"thresholds": "--threshold", "recall": "--min-recall", "precision": "--min-precision"}


def analyse_stream(
    labels: object = None,
    scores: object = None,
    *,
    predictions: object = None,
    metric: str = "precision",
    batch_size: object = None,
    threshold: Sequence[str] = (),
    top_k: object = None,
    class_id: object = None,
    min_recall: object = None,
    min_precision: object = None,
    num_thresholds: object = None,
    curve: str | None = None,
    from_logits: bool = False,
    positive: object = None,
    inclusive: bool = False,
    confidence: bool = False,
    steps: object = None,
    **source: Unpack[Source],
) -> Accumulator:
    metric = one_of(metric, "--metric", METRICS)
    table = read_table(labels, predictions, scores, source, need_scores=True)
    if table.scores is not None and table.scores.ndim > 1 and positive is None:
        codes, values = table.score_classes, table.scores
        class_id = None if class_id is None else _column_of(table, class_id)
    else:
        refuse_unused({"--class-id": class_id is not None}, "There is one score per row")
        table, code = table.with_positive(positive, "One score per row")
        at_half = not (threshold or top_k or from_logits)
        table = scored(table, code, confidence, default_threshold=at_half)
        codes, values = (code,), table.scores_for(code)

    arguments = {
        "thresholds": [each for given in threshold for each in typed_names(given)] or None,
        "top_k": top_k,
        "class_id": class_id,
        "recall": min_recall,
        "precision": min_precision,
        "num_thresholds": num_thresholds,
        "curve": curve,
        "from_logits": from_logits or None,
        "inclusive": inclusive or None,
    }
    instance = _metric(
        metric, {key: value for key, value in arguments.items() if value is not None}
    )
    low, high = values.min(), values.max()
    if "num_thresholds" in instance.get_config() and not from_logits and (low < 0 or high > 1):
        raise InputError(
            f"The scores lie between {score_text(low)} and {score_text(high)}, but the thresholds "
            f"of {metric} cover 0 to 1. Give probabilities (auc also takes --from-logits)."
        )
    size = table.origin.batch_size or 32
    size = size if batch_size is None else whole_number(batch_size, "--batch-size", 1)
    starts = range(0, len(table), size)
    chosen = select(len(starts), steps, lambda: range(0, len(starts), len(starts) // 16))

    stream = instance._accumulator
    stream.asked, stream.table = chosen, table
    stream.names = tuple(table.classes[code] for code in codes)
    for start in starts:
        batch = slice(start, start + size)
        one_hot = table.labels[batch, None] == np.array(codes)
        instance.update_state(one_hot.reshape(values[batch].shape), values[batch])
    return stream


def _column_of(table: Table, class_id: object) -> int:
    """A class's score column, by the class's name, or else by its position from 0."""
    code = table.find(class_id)
    if code in table.score_classes:
        return table.score_classes.index(code)
    if str(class_id) in map(str, range(len(table.score_classes))):
        return int(str(class_id))
    names = listed(table.classes[code] for code in table.score_classes)
    raise InputError(f"--class-id {quoted(class_id)} fits no score column. Choose from {names}.")


def _metric(name: str, arguments: dict[str, Any]) -> keras_style.StreamingMetric:
    takes = inspect.signature(METRICS[name]).parameters
    flags = {key: _FLAGS.get(key, "--" + key.replace("_", "-")) for key in (*takes, *arguments)}
    refuse_unused({flags[key]: key not in takes for key in arguments}, f"The metric is {name}")
    for key, parameter in takes.items():
        if parameter.default is parameter.empty and key not in arguments:
            raise InputError(f"--metric {name} needs a target. Add one, such as {flags[key]} 0.9.")
    try:
        return METRICS[name](**arguments)
    except InputError as error:  # its message starts with the keyword, and the user typed a flag
        keyword, _, rest = str(error).partition(" ")
        raise InputError(f"{flags.get(keyword, keyword)} {rest}") from None
