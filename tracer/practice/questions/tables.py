"""The table of counts behind a question, and the tables that a slip would put in its place."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from tracer.count.cells import Counts, by_cell
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.given.analysis import from_facts
from tracer.measure import averages
from tracer.measure.metric import Metric
from tracer.measure.registry import PRECISION, RECALL
from tracer.measure.results import Convention, Known, Result, measure
from tracer.numbers import Amount

Table = tuple[tuple[Amount, ...], ...]  # a row for each actual class; of two, the positive is first
_MOST_CLASSES = 5  # beyond this, one row has too many places to go


class Source(NamedTuple):
    """How a question's answer comes from a table."""

    table: Table
    is_counted: bool  # from rows, so that one of them can be misplaced
    result: Callable[[Table], Result]
    symbols: Callable[[Table], Known]  # for the formulas of its mistakes


class Altered(NamedTuple):
    """A slip, and the table that it leaves."""

    id: str
    table: Table


def cells_of(table: Table) -> dict[str, Amount]:
    return by_cell(_each_class(table)[0])


def table_of(cells: Known) -> Table:
    return (cells["TP"], cells["FN"]), (cells["FP"], cells["TN"])


@lru_cache(4096)
def _each_class(table: Table) -> list[Counts]:
    everyone, found = sum(map(sum, table)), []
    for at, (row, column) in enumerate(zip(table, zip(*table))):
        tp, actual, called = row[at], sum(row), sum(column)
        found.append(Counts(tp, called - tp, actual - tp, everyone - actual - called + tp))
    return found


@lru_cache(8192)  # tables that differ by a row share most of their classes' counts
def _measured(metric: Metric, counts: Counts, convention: Convention) -> Result:
    return measure(metric, counts, convention)


def _binary_symbols(table: Table) -> Known:
    counts = _each_class(table)[0]
    rates = {"P": PRECISION, "R": RECALL}
    values = {name: _measured(rate, counts, Convention.NAN).exact for name, rate in rates.items()}
    return by_cell(counts) | {name: value for name, value in values.items() if value is not None}


def of_binary(analysis: Binary, asked: Metric | str) -> Source | None:
    """For a metric, or for a cell by its name."""

    def result(table: Table) -> Result:
        if isinstance(asked, str):
            return Result(Fraction(cells_of(table)[asked]), is_amount=True)
        return _measured(asked, _each_class(table)[0], analysis.options.zero_division)

    if not analysis.complete:
        return None
    is_counted = not (from_facts(analysis) or analysis.weighted)
    return Source(table_of(analysis.cells), is_counted, result, _binary_symbols)


@lru_cache(4096)
def _average(kind: str, metric: Metric, convention: Convention, table: Table) -> Result:
    classes = _each_class(table)
    if kind == "micro":
        return _measured(metric, averages.pooled(classes), convention)
    parts = [_measured(metric, counts, convention) for counts in classes]
    weights = [averages.support(counts) if kind == "weighted" else 1 for counts in classes]
    kept = [(weight, part.exact) for weight, part in zip(weights, parts) if part.exact is not None]
    if votes := sum(weight for weight, _ in kept):  # with no working, which would be slow to write
        return Result(Fraction(sum(weight * value for weight, value in kept), votes))
    return averages.average(kind, metric, classes, convention, parts)


def of_classes(analysis: Multiclass, kind: str, metric: Metric) -> Source | None:
    """For an average of this kind, or with no kind for a metric of the whole matrix."""
    convention = analysis.options.zero_division

    def result(table: Table) -> Result:
        if kind:
            return _average(kind, metric, convention, table)
        return averages.overall(metric, _each_class(table), convention)

    def symbols(table: Table) -> Known:
        if not kind:
            return {}
        of_table = partial(_average, convention=convention, table=table)
        results = {other: of_table(other, metric) for other in averages.AVERAGES}
        results |= {"P": of_table(kind, PRECISION), "R": of_table(kind, RECALL)}
        called = [counts.tp + counts.fp for counts in _each_class(table)]
        parts = [_measured(metric, counts, convention) for counts in _each_class(table)]
        results["by_predicted"] = averages.mean(parts, called)
        return {name: each.exact for name, each in results.items() if each.exact is not None}

    if not len(analysis.listed) == len(analysis.classes) <= _MOST_CLASSES:
        return None
    table = tuple(map(tuple, analysis.confusion.grid()))
    return Source(table, analysis.confusion.weights is None, result, symbols)


def _changed(table: Table, changes: dict[tuple[int, int], int]) -> Table:
    return tuple(
        tuple(count + changes.get((row, column), 0) for column, count in enumerate(counts))
        for row, counts in enumerate(table)
    )


def misread(table: Table) -> Iterator[Altered]:
    """The whole table, read in another way."""
    yield Altered("swapped", tuple(zip(*table)))
    if len(table) == 2:
        yield Altered("other-class", tuple(row[::-1] for row in table[::-1]))


def miscounted(table: Table) -> Iterator[Altered]:
    """The table with one row in another cell, counted twice or left out."""
    places = [(row, column) for row in range(len(table)) for column in range(len(table))]
    filled = [(row, column) for row, column in places if table[row][column]]
    for source, target in product(filled, places):
        if source != target:
            yield Altered("misplaced-row", _changed(table, {source: -1, target: 1}))
    for step, where in ((1, places), (-1, filled)):
        yield from (Altered("miscount", _changed(table, {place: step})) for place in where)
