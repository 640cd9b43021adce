"""A stream's state in words: the counts at its thresholds, and the result read from them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from tracer.count.cells import CELLS, Counts
from tracer.explain.blocks import Working
from tracer.explain.words import count_text
from tracer.explain.working import working
from tracer.kinds.stream.analysis import WORKED, Stream
from tracer.kinds.stream.readouts import Area, BestUnder, Ratio, Tally
from tracer.measure.formula import symbol
from tracer.measure.metric import Metric
from tracer.measure.results import Result, measure
from tracer.measure.rounding import ScoreDigits, decimal
from tracer.numbers import Floats
from tracer.phrases import several

_EMPTY = {"precision": "nothing is predicted positive", "recall": "nothing is actually positive"}


def counts_at(state: Floats, at: int) -> Counts:
    """Without the noise that floating point leaves in a sum of weights."""
    return Counts._make(Fraction(f"{c:.12g}") if c % 1 else int(c) for c in state[:, at].tolist())


class Reading:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    @cached_property
    def digits(self) -> ScoreDigits:
        scores = [step.head.scores.ravel() for step in self.stream.steps]
        near = np.unique(np.concatenate([self.stream.rule.thresholds, *scores]))
        return ScoreDigits(near[np.isfinite(near)])

    def threshold(self, at: int) -> str:
        return self.digits(self.stream.rule.thresholds[at])

    def where(self, at: int) -> str:
        """' at 0.5', where there are several thresholds to tell apart."""
        return f" at {self.threshold(at)}" if len(self.stream.rule.thresholds) > 1 else ""

    @property
    def scope(self) -> str:
        """Says so when a sentence's results are not all that there are."""
        count = len(self.stream.rule.thresholds)
        if self.stream.on_a_grid or count <= WORKED:
            return ""
        return f"These are at the first {WORKED} of the {count:,} thresholds."

    def _why_empty(self, metric: Metric) -> str:
        return _EMPTY[metric.key] + (" with any weight" if self.stream.weightless else "")

    def workings(self, state: Floats, places: Sequence[int] = ()) -> list[Working]:
        """The guarded result of a state, once for each threshold shown."""
        stream, readout = self.stream, self.stream.readout
        found = [(self.where(at), counts_at(state, at)) for at in places or stream.places(state)]
        match readout:
            case Ratio(metric):
                reason = self._why_empty(metric)
                return [working(metric.name + w, measure(metric, c), reason) for w, c in found]
            case Tally(cell):
                return [Working(cell + w, [], count_text(c[CELLS.index(cell)])) for w, c in found]
            case BestUnder(metric, constraint, target):
                if readout.place(state) is None:
                    note = f"no threshold reaches {constraint.name} {target:g}; reported as 0*"
                    return [Working(metric.name, [], note=note, guarded=True)]
                where, counts = found[0]
                return [
                    working(m.name + where, measure(m, counts), self._why_empty(m), 1)
                    for m in (constraint, metric)
                ]
            case Area(curve):
                tp, fp, fn, tn = state[:, 0]
                if not tp + fn or (curve == "ROC" and not fp + tn):
                    weight = " with any weight" if stream.weightless else ""
                    absent = "negative" if tp + fn else "positive"
                    note = f"undefined: nothing is actually {absent}{weight}; reported as 0*"
                    return [Working(f"{curve} AUC", [], note=note, guarded=True)]
                strips = symbol(f"sum of {several(state.shape[1] - 1, 'slice')}")
                return [Working(f"{curve} AUC", [strips], decimal(readout(state)[0]))]

    def results(self, state: Floats, places: Sequence[int] = ()) -> list[str]:
        """The results alone, with a star on any that is a convention."""
        sums = self.workings(state, places)
        return [each.result or "0*" for each in (sums[-1:] if self.stream.on_a_grid else sums)]

    def exact(self, at: int) -> Result:
        """The final result at one threshold, which reads as the walkthrough's own does."""
        state = self.stream.state
        match self.stream.readout:
            case Ratio(metric):
                return measure(metric, counts_at(state, at))
            case Tally(cell):
                return Result(Fraction(counts_at(state, at)[CELLS.index(cell)]), is_amount=True)
        is_guarded = self.workings(state)[-1].guarded
        return replace(as_result(self.stream.result()[at]), defined=not is_guarded)


def as_result(value: float) -> Result:
    return Result(Fraction(value).limit_denominator(10**12))


def means(mean: Floats) -> list[str]:
    return [decimal(value) for value in mean[:WORKED]]
