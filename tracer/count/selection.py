"""Which steps are shown: those asked for, or the key moments of a long input."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from tracer.errors import InputError, quoted, several
from tracer.read.columns import Codes, Mask

NARRATED = 50  # up to this many steps, every one is shown


@dataclass(frozen=True)
class Selection:
    indices: range | Codes
    total: int
    reason: str  # "all", "asked", "key" moments, the "first" that match --only, or those "kept"
    matching: int | None = None  # how many steps match --only

    def __iter__(self) -> Iterator[int]:
        return map(int, self.indices)

    def __len__(self) -> int:
        return len(self.indices)


def select(
    total: int, steps: object, key_moments: Callable[[], Iterable[int]], only: Mask | None = None
) -> Selection:
    """`steps` is None, 'all', 'none', an index, or a slice, typed or not."""
    span = range(total) if steps is None else _span(steps, total)
    if only is not None:
        found = np.flatnonzero(only[span.start : span.stop]) + span.start
        found = found[(found - span.start) % span.step == 0]
        matching = int(np.count_nonzero(only))
        if steps is None and len(found) > NARRATED:
            return Selection(found[:NARRATED], total, "first", matching)
        return Selection(found, total, "asked", matching)
    if steps is None and total > NARRATED:
        return Selection(np.array(sorted({0, 1, 2, *key_moments(), total - 1})), total, "key")
    return Selection(span, total, "all" if len(span) == total else "asked")


def _span(steps: object, total: int) -> range:
    if isinstance(steps, slice | range):
        steps = ":".join(
            "" if end is None else str(end) for end in (steps.start, steps.stop, steps.step)
        )
    text = str(steps).replace(" ", "").lower()
    if text in ("all", "none"):
        return range(total if text == "all" else 0)
    if re.fullmatch(r"-?\d{1,18}", text):
        start = int(text)
        span = range(total)[start : start + 1 or None]
    elif re.fullmatch(r"(-?\d{1,18})?:(-?\d{1,18})?(:([1-9]\d{0,17})?)?", text):
        span = range(total)[slice(*(int(end) if end else None for end in text.split(":")))]
    else:
        raise InputError(
            f"--steps does not take {quoted(steps)}. Give START:STOP, such as 0:10, or all or none."
        )
    if not span:
        raise InputError(
            f"--steps {text} selects nothing from {several(total, 'step')}. Indices run from 0 to "
            f"{total - 1} and STOP is left out; for no steps, use --steps none."
        )
    return span


def spread(candidates: Mask, most: int) -> list[int]:
    """A few of the marked steps, evenly spaced, including the first."""
    found = np.flatnonzero(candidates)
    places = np.linspace(0, len(found) - 1, min(most, len(found))).astype(int)
    return [int(at) for at in found[places]]
