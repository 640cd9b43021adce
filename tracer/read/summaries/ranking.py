"""A ranked list of results, each relevant or not."""

import re
from typing import Any

import numpy as np

from tracer import limits
from tracer.errors import InputError
from tracer.options.declaration import Repeated
from tracer.options.not_offered import NOT_OFFERED
from tracer.options.source import Source
from tracer.phrases import option, quoted, several
from tracer.read.origin import Origin
from tracer.read.table import Table
from tracer.read.values.arrays import as_array
from tracer.read.values.names import is_number, spelling

_RUN_TOGETHER = re.compile(r"[RN01+\-\s]+", re.I)  # RNNRR; but NR by itself is one item
_HOW = "Write R or 1 for a relevant item and N or 0 for another, best first, as in RNNRR."
_IF_GRADED = f"{NOT_OFFERED['graded']} Here, write 1 for a relevant item and 0 for another."
_MEANS = dict.fromkeys(("r", "1", "+", "y", "t", "yes", "true", "relevant"), 1) | dict.fromkeys(
    ("n", "0", "-", "i", "f", "nr", "no", "false", "irrelevant", "nonrelevant"), 0
)


def read_rankings(source: Source, origin: Origin) -> list[tuple[Table, int]]:
    given: Any = source.ranking
    each = [*given] if isinstance(given, Repeated) or _holds_several(given) else [given]
    totals = source.relevant or [None] * len(each)
    if len(each) > limits.GROUPS:
        raise InputError(f"There are more than the limit of {limits.GROUPS:,} rankings.", "ranking")
    if len(totals) != len(each):
        raise InputError(
            f"{option('relevant')} has {several(len(totals), 'number')}, for "
            f"{several(len(each), 'ranking')}. Give one for each ranking, in order.",
            "relevant",
        )
    return [_one(*pair, origin) for pair in zip(each, totals)]


def read_ranking(source: Source, origin: Origin) -> tuple[Table, int]:
    first, *rest = read_rankings(source, origin)
    if rest:
        raise InputError("This takes one ranking. Give several only to sweep.", "ranking")
    return first


def _holds_several(given: object) -> bool:
    def is_a_ranking(item: Any) -> bool:
        if isinstance(item, str):
            is_one_mark = item.lower() in _MEANS
            return not is_one_mark and bool(_RUN_TOGETHER.fullmatch(item.replace(",", "")))
        return np.size(item) > 1

    return isinstance(given, list | tuple) and any(map(is_a_ranking, given))


def _one(given: Any, relevant: int | None, origin: Origin) -> tuple[Table, int]:
    """A table in which a better rank is a higher score; and the relevant items never returned."""
    if isinstance(given, str) and _RUN_TOGETHER.fullmatch(given):
        has_nr = "NR" in given.upper().split() and " " in given.strip()
        given = given if has_nr else [*"".join(given.split())]
    marks = [spelling(item).lower() for item in as_array(given, "results").ravel().tolist()]
    for rank, mark in enumerate(marks or [""], 1):
        if mark not in _MEANS:
            shown, fix = (mark, _IF_GRADED) if is_number(mark) else (quoted(mark), _HOW)
            raise InputError(f"{option('ranking')} has {shown} at rank {rank}. {fix}", "ranking")
    labels = np.array([_MEANS[mark] for mark in marks], np.uint8)
    found = int(labels.sum())
    if relevant is not None and relevant < found:
        raise InputError(
            f"{option('relevant')} is {relevant:,}, but the ranking already has "
            f"{several(found, 'relevant item')}. Give the number in all, returned or not.",
            "relevant",
        )
    scores = -np.arange(1.0, len(labels) + 1)
    table = Table(("not relevant", "relevant"), labels, scores=scores, origin=origin)
    if relevant is None:
        table = table.noting(
            f"Took the ranking to hold every relevant item. If there are more than {found:,}, "
            f"give their number with {option('relevant')}."
        )
    return table, (relevant or found) - found
