"""Labels and predictions that seem to name the same classes by different codes."""

import math
import re
from collections.abc import Collection, Sequence
from itertools import permutations

from tracer.errors import choice
from tracer.options.source import Source
from tracer.phrases import listed, option, quoted
from tracer.read import looks
from tracer.read.values.names import evident_pair, in_order, is_number


def check_codes(
    labels: Collection[str], said: Collection[str], rows: int, source: Source, paired: bool = False
) -> None:
    """`paired` is whether many rows would all be right, once the predictions were renamed."""
    ours, theirs, both = in_order(labels), in_order(said), {*labels, *said}
    if not (ours and theirs) or ours == theirs or evident_pair(both) or looks.are_tags(both):
        return
    is_disjoint = len(both) == len(ours) + len(theirs)
    if not (is_disjoint or _are_shifted(ours, theirs)):
        return
    kinds = [{*map(is_number, side)} for side in (ours, theirs)]
    fewer, more = sorted([len(ours), len(theirs)])
    are_two_pairs = evident_pair(ours) and evident_pair(theirs) and rows > 3
    is_paired = paired and not (is_disjoint and all(map(is_number, both)))
    is_telling = is_paired or are_two_pairs or _is_beyond_chance(fewer, more, len(both), rows)
    if not (kinds[0].isdisjoint(kinds[1]) or (2 * fewer > more > 1 and is_telling)):
        return
    orders = [ours] if len(ours) == len(theirs) else []
    if is_disjoint and len(ours) <= 3:
        orders = [[*order] for order in permutations(ours, len(theirs))]
    renames = [dict(zip(theirs, order)) for order in orders]
    source.ask(
        f"The labels are {listed(ours, 4)}, but the predictions are {listed(theirs, 4)}.",
        "Do the predictions use other names for the same classes?",
        *(choice(_in_words(each), map_predictions=each) for each in renames),
        stands=("distinct", "They are different classes"),
        more=f"You can give any new names with {option('map_predictions', 'OLD=NEW')}.",
    )


def _are_shifted(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Such as 1, 2, 3 beside 0, 1, 2; or -1, 1 beside 0, 1."""
    if len(ours) != len(theirs) or not all(re.fullmatch(r"-?\d{1,9}", n) for n in (*ours, *theirs)):
        return False
    shifts = {int(a) - int(b) for a, b in zip(ours, theirs)}
    from_0_and_1 = len(shifts) == 1 and {ours[0], theirs[0]} == {"0", "1"}
    return from_0_and_1 or bool(evident_pair(ours) and evident_pair(theirs))


def _is_beyond_chance(ours: int, theirs: int, both: int, rows: int) -> bool:
    """Whether rows drawn from all the classes would hardly ever give each side so few of them."""
    ways = math.comb(both, ours) if ours + theirs == both else 2
    return math.log(ways) + rows * math.log(ours * theirs / both**2) < math.log(1e-4)


def _in_words(renames: dict[str, str]) -> str:
    pairs = [f"{quoted(old)} means {quoted(new)}" for old, new in renames.items()]
    return ", ".join(pairs[:3]) + (", and so on" if len(pairs) > 3 else "")
