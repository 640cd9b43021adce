"""How a Keras-style metric reads its result off the counts at its thresholds.

The state has rows TP, FP, FN and TN and a column per threshold. As in Keras, 0/0 reads as 0.
"""

from dataclasses import dataclass

import numpy as np

from tracer.count.cells import CELLS
from tracer.measure.metric import Metric
from tracer.measure.registry import FPR, RECALL
from tracer.measure.results import along
from tracer.numbers import Floats, Mask


def _or_zero(metric: Metric, state: Floats) -> Floats:
    values = along(metric, state)
    return np.where(np.isnan(values), 0, values)


@dataclass(frozen=True)
class Ratio:
    """Precision or recall at each threshold."""

    metric: Metric

    def __call__(self, state: Floats) -> Floats:
        return _or_zero(self.metric, state)


@dataclass(frozen=True)
class Tally:
    """One of the four counts at each threshold."""

    cell: str

    def __call__(self, state: Floats) -> Floats:
        return np.array(state[CELLS.index(self.cell)])


@dataclass(frozen=True)
class BestUnder:
    """The best value of one metric among the thresholds where another reaches a target."""

    metric: Metric
    constraint: Metric
    target: float

    def reaching(self, state: Floats) -> Mask:
        return _or_zero(self.constraint, state).astype(np.float32) >= np.float32(self.target)

    def place(self, state: Floats) -> int | None:
        reaching = self.reaching(state)
        values = np.where(reaching, _or_zero(self.metric, state), -1)
        return int(values.argmax()) if reaching.any() else None

    def __call__(self, state: Floats) -> Floats:
        return np.array([np.max(_or_zero(self.metric, state) * self.reaching(state))])


@dataclass(frozen=True)
class Area:
    """The area under the ROC or PR curve, interpolated between rising thresholds."""

    curve: str

    def __call__(self, state: Floats) -> Floats:
        strips = self._roc(state) if self.curve == "ROC" else self._pr(state)
        return np.array([strips.sum()])

    @staticmethod
    def _roc(state: Floats) -> Floats:
        x, y = _or_zero(FPR, state), _or_zero(RECALL, state)
        return (x[:-1] - x[1:]) * (y[:-1] + y[1:]) / 2

    @staticmethod
    def _pr(state: Floats) -> Floats:
        """Between two thresholds TP is taken to grow linearly with the number called positive."""
        tp, called, positives = state[0], state[0] + state[1], state[0, 0] + state[2, 0]
        gained, widened = tp[:-1] - tp[1:], called[:-1] - called[1:]
        slope = np.divide(gained, widened, out=np.zeros_like(gained), where=widened > 0)
        growth = np.divide(called[:-1], called[1:], out=np.ones_like(gained), where=called[1:] > 0)
        strips: Floats = slope * (gained + (tp[1:] - slope * called[1:]) * np.log(growth))
        return strips / (positives or 1)


Readout = Ratio | Tally | BestUnder | Area
