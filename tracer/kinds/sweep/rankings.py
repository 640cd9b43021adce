"""The walkthrough of several ranked lists: each one's average precision, and their mean."""

from collections.abc import Iterator
from dataclasses import replace

from tracer.explain.section import Section
from tracer.explain.values import Values
from tracer.explain.words import Words
from tracer.kinds.kind import Form, Kind
from tracer.kinds.sweep.analysis import Rankings
from tracer.kinds.sweep.data import rankings_data
from tracer.kinds.sweep.groups import table_section
from tracer.kinds.sweep.queries import query_sections
from tracer.kinds.sweep.ranking import as_typed
from tracer.kinds.sweep.values import rankings_values
from tracer.numbers import Data
from tracer.phrases import several

MAP_TITLE = "Mean average precision (MAP)"


class RankingsKind(Kind[Rankings]):
    view = "sweep"

    def values(self) -> Values:
        return rankings_values(self.analysis)

    def title(self) -> Words:
        return MAP_TITLE

    def facts(self) -> list[Words]:
        return [several(len(self.analysis.groups), "query", "queries")]

    def sections(self) -> Iterator[Section]:
        yield from query_sections(self.analysis)
        yield replace(table_section(self.analysis), name="results", works=["results"], early=False)

    def data(self) -> Data:
        return rankings_data(self.analysis)

    def form(self) -> Form:
        return as_typed(self.analysis.groups.values())
