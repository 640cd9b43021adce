"""What a walkthrough of sets offers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from tracer.count.selection import Selection
from tracer.errors import InputError
from tracer.explain.blocks import Block, Panel, Paragraph
from tracer.explain.code import loop_section
from tracer.explain.groups import groups_section
from tracer.explain.section import Section, only_in_full
from tracer.explain.words import Words, capital, count_text, say, series
from tracer.explain.working import shown, tiles
from tracer.kinds.classes.answer import of_an_average, of_one_class
from tracer.kinds.classes.averages import average_section
from tracer.kinds.kind import Asked, Kind, Values
from tracer.kinds.sets import working
from tracer.kinds.sets.analysis import EXACT_MATCH, Sets
from tracer.kinds.sets.counting import SetNarrator
from tracer.kinds.sets.data import sets_data, sets_lines
from tracer.measure.averages import pooled
from tracer.measure.results import Result, under_each_convention
from tracer.measure.rounding import score_text
from tracer.numbers import Data
from tracer.phrases import several
from tracer.render.spreadsheet import Lines


class SetsKind(Kind[Sets]):
    def title(self) -> Words:
        return "Named entities" if self.analysis.are_entities else "A set of labels for each row"

    def facts(self) -> list[Words]:
        analysis, cut = self.analysis, self.analysis.rows.cut
        what = "type" if analysis.are_entities else "label"
        rule = (
            cut
            and f"predicted when score {'>=' if cut.inclusive else '>'} {score_text(cut.threshold)}"
        )
        return [
            several(analysis.members.rows, analysis.unit),
            f"each {analysis.unit} counts by its weight" if analysis.weighted else "",
            several(len(analysis.names), what),
            rule or "",
        ]

    def sections(self) -> Iterator[Section]:
        analysis, narrator = self.analysis, SetNarrator(self.analysis)
        yield from (
            narrator.input(),
            narrator.section("rows", "Count", f"Count the {analysis.unit}s"),
        )
        yield working.each_class(analysis)
        first, *others = (
            working.samples_section(analysis)
            if kind == "samples"
            else average_section(analysis, kind)
            for kind in analysis.kinds
        )
        yield from (first, *map(only_in_full, others))
        if analysis.are_entities:
            yield working.tokens_section(analysis)
        else:
            yield only_in_full(working.one_grid(analysis))
            yield working.accuracy_section(analysis)
        if analysis.groups:
            yield groups_section(analysis)
        yield working.report_section(analysis)
        yield loop_section("Results", "Every count above comes from this loop.", narrator.loop)

    def summary(self) -> Words:
        values = [f"{each.name} {shown(each.result)}" for each in self.analysis.leading]
        return capital(say("{}.", series(values, 20)))

    def answer(self) -> Sequence[Block]:
        in_all = "In all, by weight" if self.analysis.weighted else "In all"
        counts = say("{}: TP {}, FP {} and FN {}.", in_all, *pooled(self.analysis.counts)[:3])
        return [*tiles((s.key, s.name, s.result) for s in self.analysis.leading), Paragraph(counts)]

    def behind(self, door: str) -> Panel:
        analysis, found = self.analysis, self.analysis.statistics.get(door)
        if found is None:
            return of_one_class(analysis, door)
        if not found.average:
            return Panel(found.metric.title, working.whole_working(analysis, found.metric), 12)
        if found.average != "samples":
            return of_an_average(analysis, found)
        blocks = [
            Paragraph(working.SAMPLES),
            *working.samples_working(analysis, [found.metric]),
        ]
        return Panel("Samples average", blocks, 12)

    @property
    def selection(self) -> Selection:
        return self.analysis.selection

    def data(self) -> Data:
        return sets_data(self.analysis)

    def rows(self) -> Lines:
        return sets_lines(self.analysis)

    def values(self) -> Values:
        cells = dict(zip(("tp", "fp", "fn"), map(count_text, pooled(self.analysis.counts))))
        return {**cells, **{key: each.result for key, each in self.analysis.statistics.items()}}

    def to_mark(self, key: str, average: str) -> Sequence[Asked]:
        analysis, every = self.analysis, self.analysis.statistics
        key = EXACT_MATCH.key if key == "accuracy" else key
        kinds = [average] if average else analysis.kinds
        keys = [key] if key in analysis.results else [f"{kind}_{key}" for kind in kinds]
        if not every.keys() >= {*keys}:
            names = ", ".join([*analysis.averaged, *analysis.results])
            raise InputError(f"These sets have no {keys[0]}. Ask for one of {names}.", "answers")
        return [
            Asked(
                key,
                each.name,
                each.result,
                self.behind(each.key).blocks,
                self._rivals(key, each.average),
                each.average,
            )
            for each in map(every.__getitem__, keys)
        ]

    def _rivals(self, key: str, average: str) -> dict[str, Result]:
        analysis = self.analysis
        if not average:
            return {**analysis.results}
        others = {kind: results[key] for kind, results in analysis.averages.items()}
        others |= {
            name: analysis.averages[average][k] for name, k in (("P", "precision"), ("R", "recall"))
        }
        if others[average].guarded:
            others |= under_each_convention(
                partial(analysis.average, average, analysis.averaged[key])
            )
        if analysis.are_entities:
            others |= analysis.by_token(average, analysis.averaged[key])
        return others

    @property
    def view(self) -> str:
        return "entities" if self.analysis.are_entities else "multilabel"

    def results(self) -> Mapping[str, Result]:
        return self.analysis.results

    def averages(self) -> Mapping[str, Mapping[str, Result]]:
        return self.analysis.averages
