"""The walkthrough of several ranked lists: each one's average precision, and their mean."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tracer.errors import InputError
from tracer.explain.blocks import Block, Facts
from tracer.explain.groups import each_group, mean_name, mean_section
from tracer.explain.section import Section
from tracer.explain.words import Words, say, series
from tracer.explain.working import shown, tiles, working
from tracer.kinds.kind import Asked, Form, Kind, Values
from tracer.kinds.sweep.analysis import Ranked, Rankings, name_of
from tracer.kinds.sweep.data import rankings_data
from tracer.kinds.sweep.groups import AP, means_of
from tracer.kinds.sweep.ranking import as_letters, average_precision
from tracer.measure.areas import AREAS
from tracer.measure.averages import FEW
from tracer.measure.results import Result, under_each_convention
from tracer.numbers import Data
from tracer.phrases import several


def mean_to_mark(analysis: Ranked, key: str, pooled: Mapping[str, Result] | None) -> Asked:
    own = AP if key == "map" else key
    statistic, mean = analysis.statistics[own], analysis.mean_of_groups(own)
    if mean.lacks:
        raise InputError(f"The input does not determine {name_of(own)}. Ask for another metric.")
    name = "MAP" if key == "map" else mean_name(analysis, statistic)
    rivals = {"pooled": pooled[own]} if pooled else {}
    if own == AP and mean.guarded:
        rivals |= under_each_convention(analysis.mean_average_precision)
    return Asked(key, name, mean, [*mean_section(analysis, statistic).blocks], rivals)


def mean_values(analysis: Ranked) -> Values:
    means = {f"mean_{key}": analysis.mean_of_groups(key) for key in analysis.statistics}
    return {"map": analysis.mean_of_groups(AP), **means}


class RankingsKind(Kind[Rankings]):
    view = "sweep"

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

    def summary(self) -> Words:
        found = means_of(self.analysis)
        return say("{}.", series([say("{} {}", name, shown(result)) for _, name, result in found]))

    def answer(self) -> Sequence[Block]:
        return tiles(means_of(self.analysis))

    def data(self) -> Data:
        return rankings_data(self.analysis)

    def values(self) -> Values:
        return {**self.analysis.values, **mean_values(self.analysis)}

    def to_mark(self, key: str, average: str) -> Sequence[Asked]:
        return [mean_to_mark(self.analysis, key, None)]

    def form(self) -> Form:
        traces = [sweep.trace for sweep in self.analysis.groups.values()]
        letters = ("".join("R" if each else "N" for each in trace.actual) for trace in traces)
        return {
            "ranking": ";".join(letters),
            "relevant": ";".join(str(t.positives) for t in traces),
        }

    def results(self) -> Mapping[str, Result]:
        return {key: self.analysis.values[key] for key in AREAS}
