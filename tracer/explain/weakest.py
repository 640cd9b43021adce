"""Many classes or groups: the ten weakest are listed, and a fold has them all."""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from tracer import limits
from tracer.explain.blocks import Block, Fold, Paragraph
from tracer.measure.averages import FEW
from tracer.measure.results import Result
from tracer.numbers import Amount

LISTED = 10
T = TypeVar("T")


def is_ranked(result: Result) -> bool:
    """A convention is no sign of weakness, or of strength."""
    return result.infinite or (result.exact is not None and not result.guarded)


def weakest_first(
    results: Mapping[T, Result], size: Callable[[T], Amount], better: str = "higher"
) -> list[T]:
    """Of two that tie, the larger comes first. Those that cannot be ranked go last."""

    def strength(each: T) -> tuple[Fraction | float, Amount]:
        exact = results[each].exact
        value = math.inf if exact is None else exact
        return -value if better == "lower" else value, -size(each)

    ranked = [each for each, result in results.items() if is_ranked(result)]
    unranked = [each for each, result in results.items() if not is_ranked(result)]
    return [*sorted(ranked, key=strength), *unranked]


def classes_to_list(
    results: Mapping[T, Result], support: Callable[[T], Amount], most: int | None
) -> list[T]:
    """A few classes are all listed, in their own order. Of many, only the `most` weakest are."""
    return [*results] if len(results) <= FEW else weakest_first(results, support)[:most]


def which_are_listed(total: int, units: str, having: str) -> str:
    """`having` is what those that are listed have, such as "the lowest F1"."""
    if total <= FEW:
        return ""
    return f"These are the {LISTED} {units} with {having}, out of {total:,}."


def first_and_all(
    order: Sequence[T], table: Callable[[Sequence[T]], Block], units: str, having: str
) -> list[Block]:
    """The table of them all, or of the first ten above a fold that has them all."""
    if len(order) <= FEW:
        return [table(order)]
    listed = which_are_listed(len(order), units, having)
    rest = f"The other {len(order) - LISTED:,} count in the averages too."
    first = [table(order[:LISTED]), Paragraph(f"{listed} {rest}", "quiet")]
    if len(order) > limits.CLASSES:
        return first
    return [Fold(f"All {len(order):,} {units}", [table(order)], in_text=False, instead=first)]
