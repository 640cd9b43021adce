"""Metrics with Keras's interface, on NumPy alone. Each stands on the analysis of `stream`."""

import copy
import re
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from tracer.api.walkthrough import Walkthrough
from tracer.errors import InputError
from tracer.kinds.stream.inputs import empty_stream
from tracer.kinds.stream.kind import StreamKind
from tracer.numbers import Floats
from tracer.options.table import parse
from tracer.options.typed import typed_number
from tracer.phrases import quoted
from tracer.read.batch import read_batch

Thresholds = float | Sequence[float] | None


class StreamingMetric:
    """What the Keras-style metrics share."""

    def __init__(
        self, metric: str, name: str | None, dtype: Any, inclusive: bool, **config: Any
    ) -> None:
        try:
            self._dtype = None if dtype is None else np.dtype(dtype)
        except TypeError:
            raise InputError(f"dtype {quoted(dtype)} is unknown. Use 'float32'.") from None
        if self._dtype is not None and self._dtype.kind != "f":
            raise InputError(f"dtype {quoted(dtype)} cannot hold a result. Use 'float32'.")
        self.name = name or re.sub("(?<=[a-z])(?=[A-Z])", "_", type(self).__name__).lower()
        self._config = copy.deepcopy(config) | ({"inclusive": True} if inclusive else {})
        for target in config.keys() & {"recall", "precision"}:
            config[f"min_{target}"] = typed_number(config.pop(target), f"{target}=", 0, 1)
        options = parse({"metric": metric, "inclusive": bool(inclusive), **config})
        self._stream = empty_stream(options, self.name)

    def update_state(self, y_true: object, y_pred: object, sample_weight: object = None) -> None:
        """Add a batch to the counts. A batch that is refused changes nothing."""
        self._stream.add(read_batch(y_true, y_pred, sample_weight))

    def result(self) -> float | Floats:
        """A number, or an array with one for each of several thresholds. 0/0 gives 0."""
        values = self._stream.result().astype(self._dtype or float)
        if len(values) > 1:
            return values
        return values[0] if self._dtype else float(values[0])

    def __call__(self, y_true: object, y_pred: object, sample_weight: object = None) -> Any:
        self.update_state(y_true, y_pred, sample_weight)
        return self.result()

    def reset_state(self) -> None:
        self._stream = empty_stream(self._stream.options, self.name)

    def get_config(self) -> dict[str, Any]:
        """Keywords that make the same metric again."""
        dtype = "float32" if self._dtype is None else self._dtype.name
        return {"name": self.name, "dtype": dtype, **copy.deepcopy(self._config)}

    def explain(self) -> Walkthrough:
        """The batches so far: the first 49 and the latest."""
        return Walkthrough(StreamKind.of(copy.deepcopy(self._stream)))


class _Ratio(StreamingMetric):
    _metric: str

    def __init__(
        self,
        thresholds: Thresholds = None,
        top_k: int | None = None,
        class_id: int | None = None,
        name: str | None = None,
        dtype: Any = None,
        *,
        inclusive: bool = False,
    ) -> None:
        config = {"thresholds": thresholds, "top_k": top_k, "class_id": class_id}
        super().__init__(self._metric, name, dtype, inclusive, **config)


class Precision(_Ratio):
    """TP / (TP + FP) over all the batches."""

    _metric = "precision"


class Recall(_Ratio):
    """TP / (TP + FN) over all the batches."""

    _metric = "recall"


class _Counter(StreamingMetric):
    _metric: str

    def __init__(
        self,
        thresholds: Thresholds = None,
        name: str | None = None,
        dtype: Any = None,
        *,
        inclusive: bool = False,
    ) -> None:
        super().__init__(self._metric, name, dtype, inclusive, thresholds=thresholds)


class TruePositives(_Counter):
    """The total weight of the positives that were called positive."""

    _metric = "true_positives"


class FalsePositives(_Counter):
    """The total weight of the negatives that were called positive."""

    _metric = "false_positives"


class FalseNegatives(_Counter):
    """The total weight of the positives that were called negative."""

    _metric = "false_negatives"


class TrueNegatives(_Counter):
    """The total weight of the negatives that were called negative."""

    _metric = "true_negatives"


class PrecisionAtRecall(StreamingMetric):
    """The best precision among the thresholds whose recall reaches the target, or else 0."""

    def __init__(
        self,
        recall: float,
        num_thresholds: int = 200,
        class_id: int | None = None,
        name: str | None = None,
        dtype: Any = None,
        *,
        inclusive: bool = False,
    ) -> None:
        config = {"class_id": class_id, "num_thresholds": num_thresholds, "recall": recall}
        super().__init__("precision_at_recall", name, dtype, inclusive, **config)


class RecallAtPrecision(StreamingMetric):
    """The best recall among the thresholds whose precision reaches the target, or else 0."""

    def __init__(
        self,
        precision: float,
        num_thresholds: int = 200,
        class_id: int | None = None,
        name: str | None = None,
        dtype: Any = None,
        *,
        inclusive: bool = False,
    ) -> None:
        config = {"class_id": class_id, "num_thresholds": num_thresholds, "precision": precision}
        super().__init__("recall_at_precision", name, dtype, inclusive, **config)


class AUC(StreamingMetric):
    """The area under the ROC or PR curve, on a fixed grid of thresholds. `sweep` is exact."""

    def __init__(
        self,
        num_thresholds: int = 200,
        curve: Literal["ROC", "PR"] = "ROC",
        *,
        thresholds: Sequence[float] | None = None,
        from_logits: bool = False,
        name: str | None = None,
        dtype: Any = None,
    ) -> None:
        size = num_thresholds if thresholds is None else None
        config = {"num_thresholds": size, "curve": curve, "from_logits": bool(from_logits)}
        super().__init__("auc", name, dtype, False, thresholds=thresholds, **config)
        given = self._stream.options
        self._config = {
            "num_thresholds": len(self._stream.rule.thresholds),
            "curve": given.curve,
            "from_logits": from_logits,
            **({"thresholds": sorted(given.thresholds)} if given.thresholds else {}),
        }
