"""A Keras-style metric, batch by batch."""

from tracer.kinds.kind import Command
from tracer.options.groups import ROWS, groups, showing
from tracer.options.table import named

TALLIES = {
    "true_positives": "TP", "false_positives": "FP", "false_negatives": "FN",
    "true_negatives": "TN",
}  # fmt: skip
# The options that each metric takes.
TAKES = {
    **dict.fromkeys(("precision", "recall"), ("thresholds", "top_k", "class_id", "inclusive")),
    **dict.fromkeys(TALLIES, ("thresholds", "inclusive")),
    "precision_at_recall": ("min_recall", "num_thresholds", "class_id", "inclusive"),
    "recall_at_precision": ("min_precision", "num_thresholds", "class_id", "inclusive"),
    "auc": ("thresholds", "num_thresholds", "curve", "from_logits"),
}

_MEASURE = [
    *named("positive"),
    *named("metric", help=f"One of {', '.join(TAKES)}.  [default: precision]"),
    *named("batch_size thresholds top_k class_id"),
    *named("min_recall", help="The target of precision_at_recall."),
    *named("min_precision", help="The target of recall_at_precision."),
    *named("num_thresholds curve from_logits"),
    *named("inclusive", default=False),
]
COMMAND = Command(
    "stream",
    "Work out a metric batch by batch, as Keras does.",
    example="stream --example batches --metric precision",
    groups=groups(ROWS, _MEASURE, showing("input batches results")),
    maker="tracer.kinds.stream.kind:streamed",
    label="Batches, as in Keras",
)
