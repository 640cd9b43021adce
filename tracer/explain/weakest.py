"""Many classes or groups: the ten weakest are listed, and a fold has them all."""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from tracer.explain.blocks import Block, Fold, Paragraph
from tracer.measure.averages import FEW
from tracer.measure.results import Result

LISTED = 10
T = TypeVar("T")


def is_ranked(result: Result) -> bool:
    """A convention is no sign of weakness, or of strength."""
    return result.infinite or (result.exact is not None and not result.guarded)


def weakest_first(results: Mapping[T, Result], better: str = "higher") -> list[T]:
    """Those that cannot be ranked go last, and ties keep their order."""

    def strength(each: T) -> Fraction | float:
        exact = results[each].exact
        value = math.inf if exact is None else exact
        return -value if better == "lower" else value

    ranked = [each for each, result in results.items() if is_ranked(result)]
    unranked = [each for each, result in results.items() if not is_ranked(result)]
    return [*sorted(ranked, key=strength), *unranked]


def first_and_all(
    order: Sequence[T], table: Callable[[Sequence[T]], Block], units: str, having: str
) -> Block:
    """The table of them all, or of the first ten above a fold. `having` is what those ten have."""
    if len(order) <= FEW:
        return table(order)
    which = f"These are the {LISTED} {units} with {having}, out of {len(order):,}."
    first = [table(order[:LISTED]), Paragraph(which, "quiet")]
    return Fold(f"All {len(order):,} {units}", [table(order)], in_text=False, instead=first)
