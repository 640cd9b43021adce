"""What the metrics did between two sets of counts. Values decide, and then a sentence is picked."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tracer.count.cells import Counts
from tracer.explain.words import Sentence, Words, joined, more, say, series
from tracer.explain.working import shown
from tracer.measure.metric import Metric
from tracer.measure.results import Result, measure


class Way(Enum):
    UP = auto()
    DOWN = auto()
    SAME = auto()
    UNSEEN = auto()  # too small a change for the digits shown
    DEFINED = auto()
    UNDEFINED = auto()


class Move(NamedTuple):
    metric: Metric
    way: Way
    was: str
    now: str


_NEXT_STEP = {
    Way.UP: "{name} rises",
    Way.DOWN: "{name} falls",
    Way.SAME: "{name} stays at {now}",
    Way.UNSEEN: "{name} still rounds to {now}",
    Way.DEFINED: "{name} now has a value, {now}",
    Way.UNDEFINED: "{name} is still undefined",
}
# The reader did not see the step before, so a bare direction would mislead.
_AFTER_A_GAP = _NEXT_STEP | dict.fromkeys((Way.UP, Way.DOWN), "{name} goes from {was} to {now}")
_OVER_A_GAP = {
    Way.UP: "{name} rose from {was} to {now}",
    Way.DOWN: "{name} fell from {was} to {now}",
    Way.DEFINED: "{name} went from undefined to {now}",
}
_TOGETHER = {Way.UP: "{} both rise", Way.DOWN: "{} both fall"}


def way(before: Result, after: Result) -> Way:
    if not (after.defined or after.infinite):
        return Way.UNDEFINED
    if not (before.defined or before.infinite):
        return Way.DEFINED
    if shown(before).rstrip("*") == shown(after).rstrip("*"):
        return Way.SAME if before.exact == after.exact else Way.UNSEEN
    return Way.UP if after.value > before.value else Way.DOWN


def moves(metrics: Iterable[Metric], before: Counts, after: Counts) -> list[Move]:
    pairs = ((metric, measure(metric, before), measure(metric, after)) for metric in metrics)
    return [Move(metric, way(was, now), shown(was), shown(now)) for metric, was, now in pairs]


def _clauses(found: Sequence[Move], wording: Mapping[Way, str]) -> Sentence:
    clauses = [say(wording[m.way], name=m.metric.name, was=m.was, now=m.now) for m in found]
    return joined([joined(clauses[:-1], ", "), *clauses[-1:]], ", and ")


def in_one_step(found: Sequence[Move], after_a_gap: bool) -> Sentence:
    ways = [move.way for move in found]
    if not after_a_gap and len(ways) == 2 and ways[0] is ways[1] and ways[0] in _TOGETHER:
        return say(_TOGETHER[ways[0]], series([move.metric.name for move in found]))
    return _clauses(found, _AFTER_A_GAP if after_a_gap else _NEXT_STEP)


def over_a_gap(skipped: str, metrics: Iterable[Metric], seen: Counts, reached: Counts) -> Sentence:
    """From the numbers that the reader last saw, to those just before this step."""
    moved = [move for move in moves(metrics, seen, reached) if move.way in _OVER_A_GAP]
    return we_skip(skipped, _clauses(moved, _OVER_A_GAP))


def we_skip(skipped: str, what_moved: Words) -> Sentence:
    return joined(
        [
            f"We skip {skipped}.",
            more(say("In the skipped part, {}.", what_moved) if what_moved else ""),
        ]
    )
