"""Corrupting any count that a result rests on trips the invariant.

The counts are found by a walk through all that a walkthrough holds. So a new count must be
recounted, or else named here as something that is not a count.
"""

import shlex
from contextlib import contextmanager
from enum import Enum
from numbers import Real

import numpy as np
import pytest
from cases import CASES, SPAM, TABLES, as_csv, files_of, run_among

import tracer
from tracer.count.batches import Rule
from tracer.errors import InvariantError
from tracer.kinds.kind import Command
from tracer.measure.lazy import Lazy
from tracer.measure.metric import Metric
from tracer.measure.results import Result
from tracer.render.output import parts

THE_INPUT = {
    "options", "origin", "table", "matrix", "extras", "tagged", "weights", "cut", "rule", "readout",
    "labels", "predictions", "actual", "predicted", "scores", "head", "unranked", "start",
}  # fmt: skip
PLACES_AND_SIZES = {
    "selection", "asked", "choices", "positive", "listed", "order", "occurring", "kept", "wrong",
    "thresholds", "_order", "_edges", "low", "high", "size", "classes", "places", "wanted", "at",
    "first_row", "batches",
}  # fmt: skip
ONLY_IN_REMARKS = {"ties", "other_state", "sum_of_results", "mean"}
CHECKED_AS_IT_IS_READ = {"_filled"}
NOT_COUNTS = THE_INPUT | PLACES_AND_SIZES | ONLY_IN_REMARKS | CHECKED_AS_IT_IS_READ
NOT_COUNTS |= {"Members.rows", "Penalties.bins", "Stream.rows", "BatchStep.rows"}  # sizes
NOT_COUNTS |= {"Swaps.observed", "Swaps.p"}  # results
HOLDS_NO_COUNT = Result | Metric | Lazy | Enum | str | type

WEIGHTED = {
    "weighted.csv": as_csv(
        [row | {"cost": at % 5 / 2} for at, row in enumerate(TABLES["sets.csv"])]
    ),
    "weighted-tags.csv": as_csv(
        [r | {"cost": r["sentence"] % 5 / 2, "site": r["sentence"] % 2} for r in TABLES["tags.csv"]]
    ),
}
NOT_COUNTED = ("counts", "given", "given-rounded", "given-test", "formulas", "check", "quiz")
LINES = [case.long for name, case in CASES.items() if name not in NOT_COUNTED]
LINES += [
    f"{command} {SPAM} --weight-column cost {more}"
    for command, more in (
        ("trace", "--by site"),
        ("sweep", "--by site"),
        ("calibration", ""),
        ("stream", "--metric auc"),
        ("compare", "--model score --model new"),
    )
]
LINES += [
    "trace --matrix '5,1,0;2,7,1;0,3,9'",
    "trace --matrix '5,1,0;2,7,1;0,3,9' --classes a,b,c --positive b",
    "trace sets.csv --multilabel --by site",
    "trace weighted.csv --multilabel --weight-column cost",
    "trace weighted-tags.csv --entities --weight-column cost --by site",
    "trace scored.csv --average macro --weight-column cost",
]


def parts_of(thing):
    if hasattr(thing, "_asdict"):
        return thing._asdict()
    if isinstance(thing, dict):
        return thing
    return (
        dict(enumerate(thing))
        if isinstance(thing, list | tuple)
        else getattr(thing, "__dict__", {})
    )


def paths_to_counts(thing, seen, path=()):
    """Of a list or an array, only the first, the middle and the last are taken."""
    if isinstance(thing, np.ndarray):
        for at in {0, thing.size // 2, thing.size - 1} if thing.size else ():
            yield (*path, np.unravel_index(at, thing.shape))
    elif isinstance(thing, Real):
        yield from [] if isinstance(thing, bool) else [path]
    elif id(thing) not in seen and not isinstance(thing, HOLDS_NO_COUNT):
        seen[id(thing)] = thing
        found = [*parts_of(thing).items()]
        if isinstance(thing, list | dict) and len(found) > 4:
            found = [found[0], found[len(found) // 2], found[-1]]
        for key, part in found:
            if NOT_COUNTS.isdisjoint({key, f"{type(thing).__name__}.{key}"}):
                yield from paths_to_counts(part, seen, (*path, key))


def with_a_wrong_count(thing, path, repairs):
    """Changes what can be changed in place, and makes any tuple on the way anew."""
    if not path:
        return not thing if isinstance(thing, np.bool_) else thing + 1
    key, *rest = path
    holder = thing if isinstance(thing, np.ndarray | list) else parts_of(thing)
    old = holder[key]
    new = with_a_wrong_count(old, rest, repairs)
    if isinstance(thing, tuple):
        values = (holder | {key: new}).values()
        return thing._make(values) if hasattr(thing, "_make") else tuple(values)
    repairs.append((holder, key, old))
    holder[key] = new
    return thing


@contextmanager
def corrupted(kind, path):
    repairs = []
    with_a_wrong_count(kind, path, repairs)
    yield
    for holder, key, old in repairs:
        holder[key] = old


def trips(kind, format):
    try:
        "".join(parts(kind, format))
    except InvariantError:
        return True
    return False


@pytest.mark.parametrize("line", LINES)
def test_any_wrong_count_stops_every_format_even_with_no_step_shown(line, monkeypatch):
    made, run = [], Command.run
    monkeypatch.setattr(Command, "run", lambda *a, **k: made.append(run(*a, **k)) or made[-1])
    ran = run_among(files_of(line) | WEIGHTED, [*shlex.split(line), "--brief", "--format", "json"])
    assert ran.status == 0, ran.err
    [kind] = made
    assert not trips(kind, "text")
    paths = [*paths_to_counts(kind, {})]
    missed = []
    for path in paths:
        with corrupted(kind, path):
            missed += [(path, f) for f in ("text", "html", "json", "csv") if not trips(kind, f)]
    assert not missed
    assert len(paths) >= 6
    assert not trips(kind, "text")


def test_a_wrong_cell_among_many_classes_stops_the_list_of_confusions():
    traced = tracer.trace([0, 1, 2, 2], [0, 2, 2, 1])
    traced._kind.analysis.confusion._filled[2][1] += 1
    with pytest.raises(InvariantError):
        traced.to_dict()


def test_a_batch_that_is_not_kept_is_recounted_at_every_threshold(monkeypatch):
    metric, count = tracer.AUC(), Rule.count
    wrong = np.zeros((4, 200))
    wrong[0, 3] = 1
    for batch in range(80):
        with monkeypatch.context() as patch:
            if batch == 70:
                patch.setattr(Rule, "count", lambda *arguments: count(*arguments) + wrong)
            metric.update_state([1, 0], [0.9, 0.2])
    with pytest.raises(InvariantError):
        metric.explain().to_text()
