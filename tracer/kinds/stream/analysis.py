"""The analysis behind `stream` and every Keras-style class, with a bounded record of batches."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from tracer.count.batches import Batch, Decisions, Rule
from tracer.count.cells import CLOSE, hold_each
from tracer.count.selection import NARRATED, Selection
from tracer.kinds.stream.readouts import Area, BestUnder, Readout
from tracer.numbers import Floats
from tracer.options.settings import Options
from tracer.phrases import option
from tracer.read.batch import refuse
from tracer.read.table import Table

ROWS_KEPT = 32  # of each recorded batch
WORKED = 4  # thresholds that are worked in each step, where there are several
_WAITING = 64  # small batches are recounted together, which costs less


class BatchStep(NamedTuple):
    at: int
    first_row: int
    rows: int
    head: Decisions  # the first rows
    before: Floats
    added: Floats
    state: Floats
    mean: Floats  # of the results that the batches so far would give alone


@dataclass
class Stream:
    """Counts are float64, so whole counts are exact up to 2**53."""

    name: str
    options: Options
    rule: Rule
    readout: Readout
    asked: Selection | None = None  # the batches to record; by default the first, and the latest
    table: Table | None = None  # the input, when a command feeds the batches
    names: tuple[str, ...] = ()  # the positive class, or the class of each column

    steps: list[BatchStep] = field(default_factory=list)
    batches: int = 0
    rows: int = 0
    flat: bool = False  # whether the latest batch had one score per row, not a row of scores
    one_hot: bool = True  # whether every row so far has had several columns and one true class
    weightless: bool = False  # whether any row has had a weight of 0
    ties: int = 0  # scores exactly on a threshold
    waiting: list[Decisions] = field(default_factory=list)  # batches that are not yet recounted
    state: Floats = field(init=False)
    recounted: Floats = field(init=False)
    other_state: Floats = field(init=False)  # under the other rule for such scores
    sum_of_results: Floats = field(init=False)

    def __post_init__(self) -> None:
        self.state = self.other_state = np.zeros((4, len(self.rule.thresholds)))
        self.recounted = self.state.copy()
        self.sum_of_results = self.readout(self.state)

    def add(self, batch: Batch) -> None:
        if not batch.scores.size:
            return
        if self.rule.logits:
            sigmoid = np.exp(-np.logaddexp(0, -batch.scores.astype(float)))
            batch = batch._replace(scores=sigmoid.astype(np.float32))
        if self.on_a_grid:
            logits = option("from_logits", True)
            fix = f"The thresholds cover 0 to 1: give probabilities (AUC also takes {logits})."
            refuse(batch.scores, (batch.scores < 0) | (batch.scores > 1), "y_pred", fix)
        decided = self.rule.decide(batch)
        added = other = self.rule.count(decided)
        on_threshold = self.rule.on_threshold(decided)
        if on_threshold.any():
            other = replace(self.rule, inclusive=not self.rule.inclusive).count(decided)
            self.ties += int(on_threshold.sum())
        before = self.state
        self.state, self.other_state = self.state + added, self.other_state + other
        self.sum_of_results = self.sum_of_results + self.readout(added)
        self.weightless |= not batch.weights.all()
        self.flat = batch.scores.ndim == 1
        self.one_hot &= not self.flat and bool((batch.actual.sum(axis=-1) == 1).all())
        if self.steps and not self._keeps(self.steps[-1].at):
            self.steps.pop()
        head = Decisions._make(array[:ROWS_KEPT].copy() for array in decided)
        rows, mean = len(decided.scores), self.sum_of_results / (self.batches + 1)
        step = BatchStep(
            at=self.batches,
            first_row=self.rows,
            rows=rows,
            head=head,
            before=before,
            added=added,
            state=self.state,
            mean=mean,
        )
        self.steps.append(step)
        is_small = rows <= ROWS_KEPT
        self.waiting.append(head if is_small else decided)
        self.batches += 1
        self.rows += rows
        if self._keeps(step.at) or not is_small or len(self.waiting) == _WAITING:
            self._recount()

    def _keeps(self, at: int) -> bool:
        return at < NARRATED - 1 if self.asked is None else at in self.asked.indices

    def _recount(self) -> None:
        """Holds the counts at every threshold to a recount, which carries on from the last."""
        if self.waiting:
            cells = Decisions._make(np.concatenate(each, axis=None) for each in zip(*self.waiting))
            self.recounted, self.waiting = self.recounted + self.rule.recount(cells), []
        hold_each(self.state, self.recounted, f"after batch {self.batches - 1}", CLOSE)

    def verify(self) -> None:
        self._recount()
        for step in self.steps:
            hold_each(step.before + step.added, step.state, f"in batch {step.at}")

    @property
    def on_a_grid(self) -> bool:
        return isinstance(self.readout, Area | BestUnder)

    def places(self, state: Floats) -> list[int]:
        """The thresholds whose counts are shown. Of a grid, the chosen or the most central one."""
        thresholds = self.rule.thresholds
        if not self.on_a_grid:
            return list(range(min(len(thresholds), WORKED)))
        chosen = self.readout.place(state) if isinstance(self.readout, BestUnder) else None
        return [int(np.abs(thresholds - 0.5).argmin()) if chosen is None else chosen]

    def result(self) -> Floats:
        return self.readout(self.state)

    def shown(self) -> list[BatchStep]:
        self.verify()
        return [step for step in self.steps if self.asked is None or self._keeps(step.at)]

    @property
    def selection(self) -> Selection:
        if self.asked is not None:
            return self.asked
        return Selection(np.array([step.at for step in self.steps]), self.batches, "kept")
