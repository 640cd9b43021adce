"""What is wanted from a file, and the columns that were chosen for it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple


class Needs(NamedTuple):
    labels: bool = True
    outputs: bool = True  # the model's: predictions or scores
    scores: bool = False  # scores, even where there are predictions
    classes: Collection[str] = ()  # those of a second file's labels
    beside: Collection[str] | None = None  # the headers of a second file, if they are known


@dataclass
class Plan:
    label: int | None = None
    prediction: int | None = None
    scores: list[int] = field(default_factory=list)
    maybe: list[int] = field(default_factory=list)  # may turn out to be named after classes
    weight: int | None = None
    tally: int | None = None
    ids: list[int] = field(default_factory=list)  # that may match the rows of two files
    group: int | None = None
    shown: list[int] = field(default_factory=list)
    models: dict[int, bool] = field(default_factory=dict)  # to compare; whether each holds scores
    doubted_labels: bool = False
    # A column of 0 and 1 for each label of a set. `label` and `prediction` are then the first.
    label_marks: list[int] = field(default_factory=list)
    prediction_marks: list[int] = field(default_factory=list)
    sentence: int | None = None

    @property
    def labels(self) -> list[int]:
        return self.label_marks or ([] if self.label is None else [self.label])

    @property
    def predictions(self) -> list[int]:
        return self.prediction_marks or ([] if self.prediction is None else [self.prediction])

    @property
    def taken(self) -> list[int]:
        weights = [] if self.weight is None else [self.weight]
        return [*self.labels, *self.predictions, *weights, *self.scores, *self.models]
