"""The validated, encoded table that every later stage reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tracer import limits
from tracer.count.weights import Weights
from tracer.errors import Choice, InputError, InputQuestion, Note, choice
from tracer.measure.rounding import score_text
from tracer.numbers import Codes, Floats
from tracer.options.lists import as_typed_list
from tracer.phrases import listed, option, quoted
from tracer.read import looks
from tracer.read.origin import Origin
from tracer.read.values.columns import ClassColumn, Tokens
from tracer.read.values.names import evident_pair, identity, meant_by, spelling


def ask_for_positive(
    need: str, classes: Sequence[str], how: str = "", others: Sequence[Choice] = ()
) -> InputError:
    """`how` is the advice of a function that never asks. `others` need no positive class."""
    evidence = f"{need} needs one positive class, and the classes are {listed(classes)}."
    if looks.are_quantities(classes):
        evidence += f" {looks.like_regression('They')}"
    if how:
        return InputError(f"{evidence} {how}", "positive")
    few = classes if len(classes) <= 8 else []
    choices = [*others, *(choice(f"{quoted(name)} is positive", positive=name) for name in few)]
    how = f"Choose one with {option('positive')}."
    return InputQuestion(evidence, "Which class is positive?", choices, how, "positive")


class Layout(NamedTuple):
    """How a matrix was given."""

    order: tuple[int, ...]  # its classes
    truth_in_rows: bool
    why: Literal["default", "option", "headings", "counts"]  # the reason to read it that way round


class Outputs(NamedTuple):
    """One of two models' outputs."""

    name: str
    predictions: Codes | None = None
    scores: Floats | None = None  # one per row, or a column per class
    score_classes: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Labels and predictions are places in `classes`."""

    classes: tuple[str, ...]
    labels: Codes
    predictions: Codes | None = None
    scores: Floats | None = None  # one per row, or a column per class
    score_classes: tuple[int, ...] = ()  # the class that each score column is named after
    score_header: str = ""  # of a lone score column
    lines: Codes | None = None
    shown: tuple[tuple[str, NDArray[Any]], ...] = ()  # the columns carried along by --show
    origin: Origin = field(default_factory=Origin)
    ignore_case: bool = False
    weights: Weights | None = None
    layout: Layout | None = None  # of a matrix, whose cells are held as weighted rows
    codes: bool = False  # whether names that look like numbers are kept as they are spelled
    rest: str | None = None  # a class that no row has, made up to stand for all but the positive
    groups: ClassColumn | None = None
    models: tuple[Outputs, ...] = ()
    labelled: int = 0  # how many of the classes some row has as its label
    wrong: tuple[int, ...] = ()  # the places in `classes` of predictions that are no class
    sizes: tuple[Codes, ...] = ()  # of each side's sets, whose members are then held row after row
    tokens: Tokens | None = None  # where the rows are tags

    def __len__(self) -> int:
        return len(self.sizes[0] if self.sizes else self.labels)

    @property
    def holds_sets(self) -> bool:
        return bool(self.sizes or self.tokens)

    @property
    def predicted(self) -> Codes:
        if self.predictions is None:
            raise InputError("There are only labels. Give the predictions too.")
        return self.predictions

    @property
    def real(self) -> list[str]:
        """The classes, without the predictions that only count as wrong."""
        return [name for code, name in enumerate(self.classes) if code not in self.wrong]

    def predicted_for(self, positive: int) -> Codes:
        """The predictions, with one that counts as wrong put on the side that the label is not."""
        if not self.wrong:
            return self.predicted
        false_positives = np.isin(self.predicted, self.wrong) & (self.labels != positive)
        return np.where(false_positives, positive, self.predicted)

    def noting(self, text: str, warning: bool = False) -> Self:
        return replace(self, origin=self.origin.noting(Note(text, warning)))

    @cached_property
    def _places(self) -> tuple[dict[str, int], dict[str, int]]:
        exact = {name: at for at, name in enumerate(self.classes)}
        return exact, {identity(name, self.ignore_case): at for name, at in exact.items()}

    def find(self, value: object) -> int | None:
        """The class that the user means by this value."""
        exact, known = self._places
        if isinstance(value, str) and value in exact:
            return exact[value]
        return meant_by(value, known, self.ignore_case)

    def including(self, *values: object) -> tuple[Self, list[int]]:
        """A table that has these classes, even if no row does, and their codes."""
        new = [*dict.fromkeys(spelling(value) for value in values if self.find(value) is None)]
        if "" in new:
            raise InputError(f"A class name is empty. The classes are {listed(self.classes)}.")
        table = replace(self, classes=(*self.classes, *new)) if new else self
        return table, [table.find(value) or 0 for value in values]

    @property
    def evident_positive(self) -> str | None:
        if len(self.score_classes) == 1:
            return self.classes[self.score_classes[0]]
        pair = evident_pair(self.real)
        return self.origin.positive or (pair[1] if pair else None)

    def with_positive(self, chosen: object, need: str, how: str = "") -> tuple[Self, int]:
        """The chosen or evident positive class, in a table that also has a negative one."""
        wanted = self.evident_positive if chosen is None else chosen
        if wanted is None:
            raise ask_for_positive(need, self.real, how)
        table, [code] = self.including(wanted)
        if (table is not self and len(self.real) > 1) or code in self.wrong:
            raise InputError(
                f"The positive class {quoted(wanted)} is not in the data. "
                f"Choose one of {listed(self.real)}.",
                "positive",
            )
        if table is not self and not evident_pair(table.real):
            table = table.noting(f"The positive class {quoted(wanted)} never occurs.", True)
        if len(table.real) == 1:
            others = set(evident_pair(table.real) or ()) - set(table.real)
            table, _ = table.including(others.pop() if others else f"not {table.real[0]}")
        return table, code

    def with_negative(self, positive: int) -> tuple[Self, int]:
        """The other class, or where there are several, a new one that stands for them all."""
        if (negative := self.negative(positive)) is not None:
            return self, self.classes.index(negative)
        rest = f"not {self.classes[positive]}"
        while self.find(rest) is not None:
            rest += " (any kind)"
        return replace(self, classes=(*self.classes, rest), rest=rest), len(self.classes)

    def negative(self, positive: int) -> str | None:
        """The other class, or None when there are several."""
        others = [name for name in self.real if name != self.classes[positive]]
        return others[0] if len(others) == 1 else None

    def with_classes(self, chosen: Sequence[object]) -> tuple[Self, list[int]]:
        """The codes of the classes that --classes lists, in its order."""
        table, codes = self.including(*chosen)
        if not codes or len(set(codes)) < len(codes):
            raise InputError(
                f"{option('classes')} must name each class once, but has {listed(chosen)}.",
                "classes",
            )
        if unseen := table.classes[len(self.classes) :]:
            text = f"{option('classes')} names {listed(unseen)}, which no row has."
            table = table.noting(text, warning=True)
        return table, codes

    def as_typed(self) -> dict[str, str] | None:
        """The lists that would be typed for it, if it is short and needs no more than two."""
        scores = self.scores
        has_several_scores = scores is not None and scores.ndim > 1
        if len(self) > limits.LINKED or self.weights or self.wrong or has_several_scores:
            return None
        lists = {"labels": as_typed_list(self.classes[code] for code in self.labels)}
        if scores is not None:
            return lists | {"scores": ",".join(map(score_text, scores))}
        return lists | {"predictions": as_typed_list(self.classes[c] for c in self.predicted)}

    def scores_for(self, positive: int) -> Floats:
        """Each row's score for the positive class."""
        if self.scores is None:
            raise InputError(
                "This needs scores, and the input has only predicted classes. "
                f"Give {option('scores')}, or {option('score_column')} for a file."
            )
        if self.scores.ndim == 1:
            return self.scores
        return np.ascontiguousarray(self.scores[:, self.score_classes.index(positive)])
