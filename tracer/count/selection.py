"""Which steps are shown: those asked for, or the key moments of a long input."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tracer import limits
from tracer.errors import InputError
from tracer.numbers import Codes, Mask
from tracer.phrases import option, several

NARRATED = 50  # up to this many steps, every one is shown
EVERY_STEP = slice(None)
NO_STEP = slice(0, 0, 1)


@dataclass(frozen=True)
class Selection:
    indices: range | Codes
    total: int
    reason: Literal["all", "asked", "key moments", "first matches", "kept", "none"]
    matches: Codes | None = None  # every index that --only matches

    def __iter__(self) -> Iterator[int]:
        return map(int, self.indices)

    def __len__(self) -> int:
        return len(self.indices)

    @property
    def listed(self) -> list[int]:
        """The lines of a table, and JSON's steps. Every match has one, though few are narrated."""
        if self.matches is None or self.reason != "first matches":
            return [*self]
        return [*map(int, self.matches[: limits.TABLE_ROWS])]

    @property
    def exported(self) -> Codes | None:
        """The rows of a CSV: those that are listed, without the limit. None is every row."""
        if self.matches is not None and self.reason == "asked":
            return np.asarray(self.indices)
        return self.matches


def and_the_last(indices: Iterable[int], total: int) -> Iterator[tuple[int, bool]]:
    """Each index and whether it is shown. The last step is recounted even where it is not."""
    at = -1
    for at in indices:
        yield at, True
    if at < total - 1:
        yield total - 1, False


def asked_for(steps: slice | None, total: int) -> range:
    span = range(total)[steps or EVERY_STEP]
    if total and not span and steps is not NO_STEP:
        raise InputError(
            f"{option('steps')} selects nothing from {several(total, 'step')}. Indices run from 0 "
            f"to {total - 1} and STOP is left out; for no steps, use {option('steps', 'none')}."
        )
    return span


def select(
    total: int,
    steps: slice | None,
    key_moments: Callable[[], Iterable[int]],
    only: Mask | None = None,
) -> Selection:
    span = asked_for(steps, total)
    if only is not None:
        matches = np.flatnonzero(only)
        if steps is None and len(matches) > NARRATED:
            return Selection(matches[:NARRATED], total, "first matches", matches)
        if steps is NO_STEP:
            return Selection(span, total, "none", matches)
        inside = matches[(matches >= span.start) & (matches < span.stop)]
        return Selection(inside[(inside - span.start) % span.step == 0], total, "asked", matches)
    if steps is None and total > NARRATED:
        moments = sorted({0, 1, 2, *key_moments(), total - 1})
        return Selection(np.array(moments), total, "key moments")
    return Selection(span, total, "all" if len(span) == total else "asked")


def spread(candidates: Mask, most: int) -> list[int]:
    """A few of the marked steps, evenly spaced, including the first."""
    found = np.flatnonzero(candidates)
    places = np.linspace(0, len(found) - 1, min(most, len(found))).astype(int)
    return [int(at) for at in found[places]]
