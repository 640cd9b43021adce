"""tracer shows, row by row, where a classification metric comes from.

Only the names in `__all__` are public.
"""

from tracer.api import binary_metrics, classification_metrics, sweep, trace
from tracer.errors import InputError, InputWarning
from tracer.keras_style import (
    AUC,
    FalseNegatives,
    FalsePositives,
    Precision,
    PrecisionAtRecall,
    Recall,
    RecallAtPrecision,
    TrueNegatives,
    TruePositives,
)

__all__ = [
    "AUC",
    "FalseNegatives",
    "FalsePositives",
    "InputError",
    "InputWarning",
    "Precision",
    "PrecisionAtRecall",
    "Recall",
    "RecallAtPrecision",
    "TrueNegatives",
    "TruePositives",
    "binary_metrics",
    "classification_metrics",
    "sweep",
    "trace",
]
