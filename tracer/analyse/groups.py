"""An analysis of rows gains one for each group of them, with the same classes and options."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tracer.count.cells import by_cell, hold
from tracer.measure.averages import pooled
from tracer.measure.binary import Binary
from tracer.measure.multiclass import Multiclass
from tracer.read.table import Table
from tracer.read.values.columns import Codes


def _members(table: Table) -> Iterator[tuple[str, Codes]]:
    if groups := table.groups:
        order = np.argsort(groups.codes, kind="stable")
        starts = groups.codes[order].searchsorted(np.arange(1, len(groups.values)))
        yield from zip(groups.values, np.split(order, starts))


def with_groups(analysis: Binary | Multiclass, table: Table) -> Binary | Multiclass:
    if isinstance(analysis, Binary) and analysis.rows:
        tally = analysis.rows.trace.tally
        groups = {
            name: replace(analysis, size=len(rows), known=by_cell(tally(rows)), rows=None)
            for name, rows in _members(table)
        }
        hold(analysis.counts, pooled([each.counts for each in groups.values()]), "over the groups")
        return replace(analysis, groups=groups)
    assert isinstance(analysis, Multiclass)
    return replace(analysis, groups={name: _part(analysis, rows) for name, rows in _members(table)})


def _part(analysis: Multiclass, rows: Codes) -> Multiclass:
    """A group averages over the classes that it has, as it would in a file of its own."""
    confusion = analysis.confusion.take(rows)
    listed = analysis.listed if analysis.options.classes else confusion.occurring
    return replace(analysis, size=len(rows), confusion=confusion, listed=listed, rows=None)
