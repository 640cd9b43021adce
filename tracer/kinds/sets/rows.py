"""The rows of a walkthrough of sets, whether they hold labels or entities."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tracer.count.thresholds import Cut
from tracer.errors import InputError
from tracer.kinds.sets.members import Members
from tracer.numbers import Codes
from tracer.phrases import listed
from tracer.read.table import Table


@dataclass(frozen=True)
class Tagged:
    """What sentences have beside their entities."""

    span: Callable[[int], tuple[int, int]]  # the first token of a place, and the one after its last
    tokens: Callable[[int], list[str]]  # of a sentence
    by_tag: Members  # each token as a set of one tag
    by_type: Members  # or of its type, if it has one


@dataclass(frozen=True)
class SetRows:
    classes: list[str]
    members: Members
    table: Table  # what comes with each row, or with each sentence
    cut: Cut | None = None
    tagged: Tagged | None = None


def reported(table: Table, chosen: Sequence[object] | None) -> tuple[Table, list[str], Codes]:
    """The classes to report on, and each code's place among them. -1 is left out."""
    codes = [code for code in range(len(table.classes)) if code not in table.wrong]
    if chosen is not None:
        every = codes
        table, codes = table.with_classes(chosen)
        if left := [table.classes[code] for code in sorted({*every} - {*codes})]:
            table = table.noting(f"Every result leaves out {listed(left)}.")
    if not codes:
        raise InputError("Every set is empty, so there is nothing to count. Check the columns.")
    places = np.full(len(table.classes), -1)
    places[codes] = np.arange(len(codes))
    return table, [table.classes[code] for code in codes], places
