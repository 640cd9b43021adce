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
    # Each side has one column, or a column of 0 and 1 for each label of a set.
    labels: list[int] = field(default_factory=list)
    predictions: list[int] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    maybe: list[int] = field(default_factory=list)  # may turn out to be named after classes
    weight: int | None = None
    tally: int | None = None
    ids: list[int] = field(default_factory=list)  # that may match the rows of two files
    group: int | None = None
    shown: list[int] = field(default_factory=list)
    models: dict[int, bool] = field(default_factory=dict)  # to compare; whether each holds scores
    doubted_labels: bool = False
    sentences: list[int] = field(default_factory=list)  # a sentence ends where any one changes

    @property
    def taken(self) -> list[int]:
        weights = [] if self.weight is None else [self.weight]
        return [*self.labels, *self.predictions, *weights, *self.scores, *self.models]
