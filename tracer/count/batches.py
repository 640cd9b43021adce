"""The batch evaluator: four running counts for each threshold, as a Keras metric keeps."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tracer.errors import InputError
from tracer.numbers import Floats, Mask
from tracer.phrases import option


class Batch(NamedTuple):
    """Three arrays of one shape."""

    actual: Mask
    scores: Floats  # float32, as in Keras
    weights: Floats


class Decisions(NamedTuple):
    """A batch after top-k and the choice of class: a row per input row, a column per class."""

    actual: Mask
    scores: Floats
    eligible: Mask  # among the top k, or every cell when there is no top_k
    weights: Floats


@dataclass(frozen=True)
class Rule:
    """How scores become positive predictions. A threshold of -inf lets top_k decide alone."""

    thresholds: Floats  # float32, in the order given
    top_k: int | None = None
    class_id: int | None = None
    inclusive: bool = False
    logits: bool = False  # whether scores come through a sigmoid

    def decide(self, batch: Batch) -> Decisions:
        scores = batch.scores
        width = scores.shape[-1]
        eligible = np.ones(scores.shape, bool)
        if self.top_k is not None:
            if self.top_k > width:
                among = "classes" if scores.ndim > 1 else "rows in a batch of single scores"
                raise InputError(
                    f"{option('top_k', self.top_k)} is more than the {width} {among}. Lower it."
                )
            ranked = np.argsort(-scores, axis=-1, kind="stable")
            np.put_along_axis(eligible, ranked[..., self.top_k :], False, axis=-1)
        columns = slice(None)
        if self.class_id is not None:
            if scores.ndim == 1 or self.class_id >= width:
                has = "one score" if scores.ndim == 1 else f"classes 0 to {width - 1}"
                raise InputError(
                    f"{option('class_id', self.class_id)} does not fit, since each row has {has}. "
                    "Give a column of scores for each class, and number them from 0.",
                    "class_id",
                )
            columns = slice(self.class_id, self.class_id + 1)
        arrays = (batch.actual, scores, eligible, batch.weights)
        return Decisions._make(
            a.reshape(-1, width if a.ndim > 1 else 1)[:, columns] for a in arrays
        )

    def count(self, decided: Decisions) -> Floats:
        """TP, FP, FN and TN, each with a column per threshold, in float64.

        Each score is placed among the sorted thresholds once, so 200 cost little more than one.
        """
        order = np.argsort(self.thresholds)
        size = len(order) + 1
        passed = self.thresholds[order].searchsorted(
            decided.scores, "right" if self.inclusive else "left"
        )
        place = passed * decided.eligible + size * ~decided.actual
        weight = np.bincount(place.ravel(), decided.weights.ravel(), 2 * size).reshape(2, size)
        counts = np.empty((4, len(order)))
        counts[:2, order] = np.cumsum(weight[:, :0:-1], axis=1)[:, ::-1]
        counts[2:, order] = np.cumsum(weight[:, :-1], axis=1)
        return counts

    def passes(self, scores: Floats, at: int) -> Mask:
        compare = np.greater_equal if self.inclusive else np.greater
        passing: Mask = compare(scores, self.thresholds[at])
        return passing

    def predicted(self, decided: Decisions, at: int) -> Mask:
        """The cells that are positive at one threshold, by the plain comparison."""
        return self.passes(decided.scores, at) & decided.eligible

    def recount(self, decided: Decisions) -> Floats:
        """What `count` gives, by another route: each threshold is placed among the scores."""
        passing, failing = [], []
        for side in (decided.actual, ~decided.actual):
            candidates = side & decided.eligible
            scores = decided.scores[candidates]
            order = scores.argsort()
            weights = decided.weights[candidates][order]
            cuts = scores[order].searchsorted(
                self.thresholds, "left" if self.inclusive else "right"
            )
            from_the_top = np.append(0, weights[::-1].cumsum())
            from_the_bottom = np.append(0, weights.cumsum())
            passing.append(from_the_top[len(scores) - cuts])
            failing.append(from_the_bottom[cuts] + decided.weights[side & ~candidates].sum())
        return np.array([*passing, *failing])

    def on_threshold(self, decided: Decisions) -> Mask:
        """The cells whose decision turns on `inclusive`."""
        ordered = np.sort(self.thresholds)
        nearest = ordered.take(ordered.searchsorted(decided.scores), mode="clip")
        equal: Mask = nearest == decided.scores
        return equal & decided.eligible
