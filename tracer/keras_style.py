"""Metrics with Keras's interface, on NumPy alone: a rule and a readout on one accumulator."""

import copy
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from tracer import limits
from tracer.count.batches import Rule
from tracer.errors import InputError, quoted
from tracer.measure.accumulator import Accumulator
from tracer.measure.metrics import PRECISION, RECALL, Metric
from tracer.measure.readouts import Area, BestUnder, Ratio, Readout, Tally
from tracer.read.batch import Batch, read_batch, refuse
from tracer.read.columns import Floats
from tracer.read.typed import one_of, typed_number, whole_number
from tracer.walkthrough import Walkthrough

Thresholds = float | Sequence[float] | None


def _thresholds(given: Thresholds, default: float = 0.5) -> list[float]:
    if given is None:
        return [default]
    values = [*given] if isinstance(given, Iterable) and np.ndim(given) else [given]
    whole_number(len(values), "The number of thresholds", 1, limits.THRESHOLDS)
    return [float(typed_number(value, "A threshold", 0, 1)) for value in values]


def _grid(size: int, least: int) -> list[float]:
    size = whole_number(size, "num_thresholds", least, limits.THRESHOLDS)
    return [0.5] if size == 1 else [at / (size - 1) for at in range(size)]


def _rule(
    thresholds: list[float], top_k: int | None, class_id: int | None, inclusive: bool
) -> Rule:
    return Rule(
        np.array(thresholds, np.float32),
        None if top_k is None else whole_number(top_k, "top_k", 1),
        None if class_id is None else whole_number(class_id, "class_id"),
        inclusive,
    )


class StreamingMetric:
    """What the Keras-style metrics share."""

    def __init__(
        self, rule: Rule, readout: Readout, name: str | None, dtype: Any, **config: object
    ) -> None:
        try:
            self._dtype = None if dtype is None else np.dtype(dtype)
        except TypeError:
            raise InputError(f"dtype {quoted(dtype)} is unknown. Use 'float32'.") from None
        if self._dtype is not None and self._dtype.kind != "f":
            raise InputError(f"dtype {quoted(dtype)} cannot hold a result. Use 'float32'.")
        self.name = name or re.sub("(?<=[a-z])(?=[A-Z])", "_", type(self).__name__).lower()
        self._config = copy.deepcopy(config) | ({"inclusive": True} if rule.inclusive else {})
        self._accumulator = Accumulator(self.name, rule, readout)

    def update_state(self, y_true: object, y_pred: object, sample_weight: object = None) -> None:
        """Add a batch to the counts. A batch that is refused changes nothing."""
        self._accumulator.add(self._prepared(read_batch(y_true, y_pred, sample_weight)))

    def _prepared(self, batch: Batch) -> Batch:
        if self._accumulator.on_a_grid:
            outside = (batch.scores < 0) | (batch.scores > 1)
            fix = "The thresholds cover 0 to 1: give probabilities (AUC also takes from_logits)."
            refuse(batch.scores, outside, "y_pred", fix)
        return batch

    def result(self) -> float | Floats:
        """A number, or an array with one for each of several thresholds. 0/0 gives 0."""
        values = self._accumulator.result().astype(self._dtype or float)
        return values if len(values) > 1 else values[0] if self._dtype else float(values[0])

    def __call__(self, y_true: object, y_pred: object, sample_weight: object = None) -> Any:
        self.update_state(y_true, y_pred, sample_weight)
        return self.result()

    def reset_state(self) -> None:
        self._accumulator = Accumulator(
            self.name, self._accumulator.rule, self._accumulator.readout
        )

    def get_config(self) -> dict[str, Any]:
        """Keywords that make the same metric again."""
        dtype = "float32" if self._dtype is None else self._dtype.name
        return {"name": self.name, "dtype": dtype, **copy.deepcopy(self._config)}

    def explain(self) -> Walkthrough:
        """The batches so far: the first 49 and the latest."""
        return Walkthrough(copy.deepcopy(self._accumulator))


class _Ratio(StreamingMetric):
    _metric: ClassVar[Metric]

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
        cuts = _thresholds(thresholds, 0.5 if top_k is None else -np.inf)
        rule = _rule(cuts, top_k, class_id, inclusive)
        config = {"thresholds": thresholds, "top_k": top_k, "class_id": class_id}
        super().__init__(rule, Ratio(self._metric), name, dtype, **config)


class Precision(_Ratio):
    """TP / (TP + FP) over all the batches."""

    _metric = PRECISION


class Recall(_Ratio):
    """TP / (TP + FN) over all the batches."""

    _metric = RECALL


class _Counter(StreamingMetric):
    _cell: ClassVar[str]

    def __init__(
        self,
        thresholds: Thresholds = None,
        name: str | None = None,
        dtype: Any = None,
        *,
        inclusive: bool = False,
    ) -> None:
        rule = _rule(_thresholds(thresholds), None, None, inclusive)
        super().__init__(rule, Tally(self._cell), name, dtype, thresholds=thresholds)


class TruePositives(_Counter):
    """The total weight of the positives that were called positive."""

    _cell = "TP"


class FalsePositives(_Counter):
    """The total weight of the negatives that were called positive."""

    _cell = "FP"


class FalseNegatives(_Counter):
    """The total weight of the positives that were called negative."""

    _cell = "FN"


class TrueNegatives(_Counter):
    """The total weight of the negatives that were called negative."""

    _cell = "TN"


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
        readout = BestUnder(PRECISION, RECALL, float(typed_number(recall, "recall", 0, 1)))
        rule = _rule(_grid(num_thresholds, 1), None, class_id, inclusive)
        config = {"class_id": class_id, "num_thresholds": num_thresholds, "recall": recall}
        super().__init__(rule, readout, name, dtype, **config)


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
        readout = BestUnder(RECALL, PRECISION, float(typed_number(precision, "precision", 0, 1)))
        rule = _rule(_grid(num_thresholds, 1), None, class_id, inclusive)
        config = {"class_id": class_id, "num_thresholds": num_thresholds, "precision": precision}
        super().__init__(rule, readout, name, dtype, **config)


class AUC(StreamingMetric):
    """The area under the ROC or PR curve, on a fixed grid of thresholds. `sweep` is exact."""

    def __init__(
        self,
        num_thresholds: int = 200,
        curve: str = "ROC",
        *,
        thresholds: Sequence[float] | None = None,
        from_logits: bool = False,
        name: str | None = None,
        dtype: Any = None,
    ) -> None:
        inner = (
            _grid(num_thresholds, 2)[1:-1]
            if thresholds is None
            else sorted(_thresholds(thresholds))
        )
        # The ends lie just outside 0 and 1, so that the curve reaches both corners.
        rule = _rule([-1e-7, *inner, 1 + 1e-7], None, None, inclusive=False)
        curve = one_of(curve, "curve", ("ROC", "PR"))
        config = {"num_thresholds": len(inner) + 2, "curve": curve, "from_logits": from_logits}
        config |= {} if thresholds is None else {"thresholds": inner}
        super().__init__(replace(rule, logits=from_logits), Area(curve), name, dtype, **config)

    def _prepared(self, batch: Batch) -> Batch:
        if self._accumulator.rule.logits:
            sigmoid = np.exp(-np.logaddexp(0, -batch.scores.astype(float)))
            batch = batch._replace(scores=sigmoid.astype(np.float32))
        return super()._prepared(batch)
