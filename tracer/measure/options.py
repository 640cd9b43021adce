"""A walkthrough's options, once parsed. `analyse/options.py` makes them from what was typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from tracer.measure.metric import Metric
from tracer.measure.registry import METRICS
from tracer.measure.results import Convention
from tracer.read.source import Source


@dataclass(frozen=True, eq=False)
class Options:
    source: Source = field(default_factory=Source)

    # What is counted
    positive: object = None
    classes: tuple[object, ...] | None = None
    average: str | None = None
    threshold: float | None = None
    inclusive: bool = True
    confidence: bool = False

    # What is measured
    zero_division: Convention = Convention.ZERO
    beta: Fraction | float | None = None
    costs: Mapping[str, Fraction] | None = None  # by cell
    interval: Fraction | None = None  # its level
    min_recall: Fraction | None = None
    min_precision: Fraction | None = None

    # A Keras-style metric
    metric: str = "precision"
    batch_size: int | None = None
    thresholds: tuple[float, ...] | None = None
    top_k: int | None = None
    class_id: object = None
    num_thresholds: int | None = None
    curve: str | None = None
    from_logits: bool = False

    # What is shown
    metrics: frozenset[str] | None = None  # keys, and perhaps "all"
    steps: slice | None = None
    only: frozenset[str] = frozenset()  # cells
    sections: frozenset[str] | None = None
    brief: bool = False
    title: str | None = None
    math: bool = False
    in_lesson: bool = False

    @cached_property
    def available(self) -> dict[str, Metric]:
        """Every metric that has a value under these options."""
        return {
            metric.key: metric.at(getattr(self, metric.setting)) if metric.at else metric
            for metric in METRICS
            if not metric.setting or getattr(self, metric.setting) is not None
        }

    def chosen(self, among: Mapping[str, Metric], otherwise: list[Metric]) -> list[Metric]:
        """Those that --metrics names, if it is given."""
        if self.metrics is None:
            return otherwise
        return [metric for key, metric in among.items() if self.metrics & {key, "all"}]

    def shows(self, section: str) -> bool:
        if self.sections is None:
            return not (self.in_lesson and section == "notes")
        return section in self.sections

    def asks_for(self, section: str) -> bool:
        return section in (self.sections or ())
