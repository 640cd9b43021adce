"""What a comparison offers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tracer.count.selection import NARRATED, Selection
from tracer.explain.blocks import Block, Panel
from tracer.explain.rows import facts_of
from tracer.explain.section import Section, only_in_full
from tracer.explain.words import Sentence, Words, count_text, joined
from tracer.explain.working import positive_fact
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.compare import sides, tosses
from tracer.kinds.compare.analysis import Comparison, table_of
from tracer.kinds.compare.answer import answer, behind
from tracer.kinds.compare.causes import cause, causes_section
from tracer.kinds.compare.changes import ChangeNarrator, input_section
from tracer.kinds.compare.data import comparison_data
from tracer.kinds.compare.inputs import analyse_comparison
from tracer.kinds.compare.verdict import p_text, verdict
from tracer.kinds.kind import Kind, Values
from tracer.kinds.trace.inputs import kind_of_trace
from tracer.measure.averages import FEW
from tracer.measure.results import Result
from tracer.numbers import Data
from tracer.options.settings import Options
from tracer.read.table import Table
from tracer.render.spreadsheet import Lines, table_lines


def compared(options: Options) -> "ComparisonKind":
    return ComparisonKind(analyse_comparison(options))


class ComparisonKind(Kind[Comparison]):
    view = "compare"

    def title(self) -> Words:
        return "Two models, compared"

    def facts(self) -> list[Words]:
        if not (pair := self.analysis.pair):
            return facts_of(self.analysis)[:1]
        cuts = (model.rows.cut for model in (pair.first, pair.second) if model.rows)
        positive = positive_fact(pair.first.positive) if isinstance(pair.first, Binary) else ""
        return facts_of(self.analysis, positive, cut=next(filter(None, cuts), None))

    def sections(self) -> Iterator[Section]:
        analysis = self.analysis
        if pair := analysis.pair:
            yield input_section(analysis, pair)
            if len(pair.changed):
                yield ChangeNarrator(analysis, pair).each_change()
            yield from causes_section(analysis, pair)
            yield from sides.matrices_section(analysis, pair)
            yield from map(only_in_full, sides.curves_section(analysis, pair))
        yield tosses.test_section(analysis)
        if analysis.options.interval:
            yield sides.intervals(analysis)
        yield sides.results_section(analysis)

    def summary(self) -> Sentence:
        return joined([cause(self.analysis), verdict(self.analysis)])

    @property
    def is_long(self) -> bool:
        """A long file is told briefly too, unless only a few of its rows changed."""
        analysis, changed = self.analysis, self.selection.total if self.selection else 0
        has_many = (analysis.size or 0) > NARRATED and changed > FEW
        return super().is_long or (has_many and analysis.options.steps is None)

    def answer(self) -> Sequence[Block]:
        return answer(self.analysis)

    def behind(self, door: str) -> Panel:
        return super().behind(door) if door == "mcnemar" else behind(self.analysis, door)

    @property
    def selection(self) -> Selection | None:
        return self.analysis.pair and self.analysis.pair.selection

    def missing(self, key: str) -> Exception:
        return KeyError(
            f"A comparison has only 'mcnemar' here. For each model's {key!r}, read "
            ".models[0] and .models[1], under 'metrics' or 'averages'."
        )

    def data(self) -> Data:
        return comparison_data(self.analysis)

    def rows(self) -> Lines:
        """Those on which the models differ."""
        if not (pair := self.analysis.pair):
            return super().rows()

        def said(table: Table) -> Callable[[int], str]:
            return lambda at: table.classes[table.predicted[at]]

        tables = table_of(pair.first), table_of(pair.second)
        more = [*zip(self.analysis.names, map(said, tables)), ("change", pair.change)]
        matches = pair.selection.matches
        rows = pair.changed if matches is None else pair.changed[matches]
        return table_lines(replace(tables[0], predictions=None, scores=None), rows, more)

    def values(self) -> Values:
        analysis, pair = self.analysis, self.analysis.pair
        models: list[Values] = [{"accuracy": each} for each in analysis.accuracies]
        for model, more in zip(models, (pair.first, pair.second) if pair else ()):
            model |= kind_of_trace(more).values()
        for model, sweep in zip(models, pair.sweeps if pair else ()):
            model |= sweep.results
        found: Values = {key: count_text(count) for key, count in analysis.right._asdict().items()}
        if not analysis.weighted:
            found["p"] = p_text(analysis.mcnemar.exact or Fraction())
        if analysis.swaps and analysis.p is not None:
            found["swap_p"] = p_text(analysis.p)
        for order, model in zip(("first", "second"), models):
            found |= {f"{order}_{key}": value for key, value in model.items()}
        return found

    def results(self) -> Mapping[str, Result]:
        return {"mcnemar": self.analysis.mcnemar}
