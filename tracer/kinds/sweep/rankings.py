"""The walkthrough of several ranked lists: each one's average precision, and their mean."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tracer.errors import InputError
from tracer.explain.blocks import Block, Facts
from tracer.explain.section import Section
from tracer.explain.words import Words, say, series
from tracer.explain.working import shown, tiles, working
from tracer.kinds.kind import Asked, Form, Kind, Values
from tracer.kinds.sweep.analysis import Groups, Rankings
from tracer.kinds.sweep.data import rankings_data
from tracer.kinds.sweep.gains import door_of, name_of
from tracer.kinds.sweep.groups import AP, each_group, mean_name, mean_sections, means_of
from tracer.kinds.sweep.ranking import as_letters, average_precision
from tracer.measure.areas import AREAS
from tracer.measure.averages import FEW
from tracer.measure.results import Result, under_each_convention
from tracer.numbers import Data
from tracer.phrases import several


def mean_to_mark(groups: Groups, key: str, pooled: Mapping[str, Result] | None) -> Asked:
    own = AP if key == "map" else key
    if groups.means[own].lacks:
        raise InputError(f"The input does not determine {name_of(own)}. Ask for another metric.")
    sections = (s for s in mean_sections(groups, pooled) if f"mean-{door_of(own)}" in s.works)
    blocks = [block for section in sections for block in section.blocks]
    name = "MAP" if key == "map" else mean_name(groups, own)
    rivals = {"pooled": pooled[own]} if pooled else {}
    if own == AP and groups.means[AP].guarded:
        rivals |= under_each_convention(groups.mean_average_precision)
    return Asked(key, name, groups.means[own], blocks, rivals)


def mean_values(groups: Groups) -> Values:
    return {"map": groups.means[AP], **{f"mean_{key}": each for key, each in groups.means.items()}}


class RankingsKind(Kind[Rankings]):
    view = "sweep"

    def title(self) -> Words:
        return "Mean average precision (MAP)"

    def facts(self) -> list[Words]:
        return [several(len(self.analysis.groups.sweeps), "query", "queries")]

    def sections(self) -> Iterator[Section]:
        groups = self.analysis.groups
        for name, sweep in [*groups.sweeps.items()][:FEW]:
            section = average_precision(sweep)
            given = Facts(
                [("ranking", as_letters(sweep)), ("relevant in all", sweep.trace.positives)]
            )
            sums = [working(f"precision at {t.asked}", t.metrics["precision"]) for t in sweep.tops]
            blocks = [given, *section.blocks, *sums]
            yield replace(
                section, phase="Each query", title=f"Query {name}", blocks=blocks, works=()
            )
        yield from mean_sections(groups, None)
        yield each_group(groups, None, "results")

    def summary(self) -> Words:
        found = means_of(self.analysis.groups)
        return say("{}.", series([say("{} {}", name, shown(result)) for _, name, result in found]))

    def answer(self) -> Sequence[Block]:
        return tiles(means_of(self.analysis.groups))

    def data(self) -> Data:
        return rankings_data(self.analysis)

    def values(self) -> Values:
        return {**self.analysis.groups.means, **mean_values(self.analysis.groups)}

    def to_mark(self, key: str, average: str) -> Sequence[Asked]:
        return [mean_to_mark(self.analysis.groups, key, None)]

    def form(self) -> Form:
        traces = [sweep.trace for sweep in self.analysis.groups.sweeps.values()]
        letters = ("".join("R" if each else "N" for each in trace.actual) for trace in traces)
        return {
            "ranking": ";".join(letters),
            "relevant": ";".join(str(t.positives) for t in traces),
        }

    def results(self) -> Mapping[str, Result]:
        return {key: self.analysis.groups.means[key] for key in AREAS}
