"""The walkthrough of several ranked lists: each one's average precision, and their mean."""

from collections.abc import Iterator
from dataclasses import replace

from tracer.explain.blocks import Facts
from tracer.explain.groups import each_group, mean_section
from tracer.explain.section import Section
from tracer.explain.values import Values
from tracer.explain.words import Words
from tracer.explain.working import working
from tracer.kinds.kind import Form, Kind
from tracer.kinds.sweep.analysis import Rankings
from tracer.kinds.sweep.data import rankings_data
from tracer.kinds.sweep.ranking import as_letters, average_precision
from tracer.kinds.sweep.values import rankings_values
from tracer.measure.averages import FEW
from tracer.numbers import Data
from tracer.phrases import several


class RankingsKind(Kind[Rankings]):
    view = "sweep"

    def values(self) -> Values:
        return rankings_values(self.analysis)

    def title(self) -> Words:
        return "Mean average precision (MAP)"

    def facts(self) -> list[Words]:
        return [several(len(self.analysis.groups), "query", "queries")]

    def sections(self) -> Iterator[Section]:
        analysis = self.analysis
        for name, sweep in [*analysis.groups.items()][:FEW]:
            section = average_precision(sweep)
            given = Facts(
                [("ranking", as_letters(sweep)), ("relevant in all", sweep.trace.positives)]
            )
            sums = [working(f"precision at {t.asked}", t.metrics["precision"]) for t in sweep.tops]
            blocks = [given, *section.blocks, *sums]
            yield replace(
                section, phase="Each query", title=f"Query {name}", blocks=blocks, works=()
            )
        yield from (mean_section(analysis, each) for each in analysis.leading)
        yield replace(each_group(analysis), name="results", works=["results"], early=False)

    def data(self) -> Data:
        return rankings_data(self.analysis)

    def form(self) -> Form:
        traces = [sweep.trace for sweep in self.analysis.groups.values()]
        letters = ("".join("R" if each else "N" for each in trace.actual) for trace in traces)
        return {
            "ranking": ";".join(letters),
            "relevant": ";".join(str(t.positives) for t in traces),
        }
