"""The accumulator behind every Keras-style metric, with a bounded record of its batches."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from tracer.count.batches import Decisions, Rule
from tracer.count.cells import hold
from tracer.count.selection import NARRATED
from tracer.measure.readouts import Readout
from tracer.read.batch import Batch
from tracer.read.columns import Floats
from tracer.read.table import Table

ROWS_KEPT = 32  # of each recorded batch


class BatchStep(NamedTuple):
    at: int
    first_row: int
    rows: int
    head: Decisions  # the first rows
    added: Floats
    state: Floats
    mean: Floats  # of the results that the batches so far would give alone


@dataclass
class Accumulator:
    """Counts are float64, so whole counts are exact up to 2**53."""

    name: str
    rule: Rule
    readout: Readout
    keep: Container[int] = range(NARRATED - 1)  # the batches to record, beside the latest
    table: Table | None = None  # the input, when a command feeds the batches
    names: tuple[str, ...] = ()  # the positive class, or the class of each column

    steps: list[BatchStep] = field(default_factory=list)
    batches: int = 0
    rows: int = 0
    flat: bool = False  # whether the latest batch had one score per row, not a row of scores
    one_hot: bool = True  # whether every row so far has had several columns and one true class
    ties: int = 0  # scores exactly on a threshold
    state: Floats = field(init=False)
    other_state: Floats = field(init=False)  # under the other rule for such scores
    sum_of_results: Floats = field(init=False)

    def __post_init__(self) -> None:
        self.state = self.other_state = np.zeros((4, len(self.rule.thresholds)))
        self.sum_of_results = self.readout(self.state)

    def add(self, batch: Batch) -> None:
        if not batch.scores.size:
            return
        decided = self.rule.decide(batch)
        added = other = self.rule.count(decided)
        on_threshold = self.rule.on_threshold(decided)
        if on_threshold.any():
            other = replace(self.rule, inclusive=not self.rule.inclusive).count(decided)
            self.ties += int(on_threshold.sum())
        self.state, self.other_state = self.state + added, self.other_state + other
        self.sum_of_results = self.sum_of_results + self.readout(added)
        self.flat = batch.scores.ndim == 1
        self.one_hot &= not self.flat and bool((batch.actual.sum(axis=-1) == 1).all())
        if self.batches in self.keep:
            self._recount(decided, added)
        if self.steps and self.steps[-1].at not in self.keep:
            self.steps.pop()
        head = Decisions._make(array[:ROWS_KEPT].copy() for array in decided)
        rows, mean = len(decided.scores), self.sum_of_results / (self.batches + 1)
        self.steps.append(BatchStep(self.batches, self.rows, rows, head, added, self.state, mean))
        self.batches += 1
        self.rows += rows

    def _recount(self, decided: Decisions, added: Floats) -> None:
        """Check the middle threshold's counts against the plain masks."""
        at = len(self.rule.thresholds) // 2
        actual, predicted = decided.actual, self.rule.predicted(decided, at)
        masks = actual & predicted, ~actual & predicted, actual & ~predicted, ~actual & ~predicted
        recounted = [decided.weights[mask].sum() for mask in masks]
        hold(np.allclose(added[:, at], recounted, 1e-9, 0), True, f"in batch {self.batches}")

    def result(self) -> Floats:
        return self.readout(self.state)

    def shown(self) -> list[BatchStep]:
        """The recorded batches. A command shows those it asked for, and no latest beside them."""
        return [step for step in self.steps if self.table is None or step.at in self.keep]
