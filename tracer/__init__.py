"""tracer shows, row by row, where a classification metric comes from.

Only the names in `__all__` are public. They load on first use, so that the command can catch a
Ctrl-C before NumPy is imported.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tracer.api.functions import (
        binary_metrics,
        calibration,
        check,
        classification_metrics,
        compare,
        sweep,
        trace,
    )
    from tracer.api.keras_style import (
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
    from tracer.api.verifying import verify
    from tracer.errors import InputError, InputWarning

__all__ = [
    "AUC", "FalseNegatives", "FalsePositives", "InputError", "InputWarning", "Precision",
    "PrecisionAtRecall", "Recall", "RecallAtPrecision", "TrueNegatives", "TruePositives",
    "binary_metrics", "calibration", "check", "classification_metrics", "compare", "sweep",
    "trace", "verify",
]  # fmt: skip

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'tracer' has no attribute {name!r}")
        homes = "errors", "api.functions", "api.keras_style", "api.verifying"
        modules = (import_module(f"tracer.{home}") for home in homes)
        globals()[name] = next(getattr(module, name) for module in modules if hasattr(module, name))
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__]
