"""A case is some data to ask about, with what a student must be told of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tracer.count.selection import NARRATED
from tracer.explain.blocks import Block, Facts, Grid
from tracer.explain.figures import two_by_two
from tracer.explain.rows import Outcome, RowView
from tracer.explain.words import Sentence, Words, joined, name, noun, say, series, so_many, styled
from tracer.explain.working import sides_of
from tracer.kinds.binary.analysis import Binary, BinaryRows
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.classes.matrix import square
from tracer.kinds.sweep import ranking
from tracer.kinds.sweep.inputs import analyse_sweep
from tracer.kinds.trace.inputs import analyse_trace
from tracer.measure.rounding import score_text
from tracer.options.settings import Options
from tracer.options.source import Source
from tracer.options.typed import named_values
from tracer.practice import generator
from tracer.practice.generator import Variant
from tracer.practice.screens import Screen, screens


def drawn(topic: str, seed: int) -> Iterator[Variant | Screen]:
    return screens(seed) if topic == "screening" else generator.variants(topic, seed)


@dataclass(frozen=True, eq=False)
class Case:
    title: Words
    story: Words
    analysis: Binary | Multiclass

    @classmethod
    def of(cls, variant: Variant | Screen, like: Options | None = None) -> "Case":
        """Generated data, measured by the conventions of `like`."""
        like = like or Options()
        if isinstance(variant, Screen):
            source = Source(rates=variant.rates, population=variant.population)
        else:
            predictions = None if variant.scores else variant.predictions
            source = Source(labels=variant.labels, predictions=predictions, scores=variant.scores)
        options = Options(
            source,
            positive=variant.positive,
            zero_division=like.zero_division,
            beta=like.beta,
            costs=like.costs,
        )
        return cls(variant.title, variant.story, analyse_trace(options))

    @property
    def setting(self) -> Sentence:
        analysis = self.analysis
        weights: Words = "Each row counts by its weight." if analysis.weighted else ""
        table = analysis.rows and analysis.rows.table
        if table and table.wrong:
            wrong = series([name(table.classes[code]) for code in table.wrong], last="or")
            weights = joined([weights, say("A prediction of {} always counts as wrong.", wrong)])
        if isinstance(analysis, Multiclass):
            return joined([self.story, "Each class is positive in turn.", weights])
        if analysis.options.source.ranking is not None:
            return joined(
                [self.story, "R is relevant. Every item in the list is predicted relevant."]
            )
        if analysis.screening:
            sides = sides_of(analysis)
            everyone = so_many(analysis.screening.population, sides.row, sides.rows)
            use = sides.say("The test is used on {}. The positive class is {pos}.", everyone)
            return joined([self.story, use])
        cut = analysis.rows and analysis.rows.cut
        rule = cut and say(
            "A row is predicted {} when its score is {} {}.",
            noun(analysis.positive),
            "at least" if cut.inclusive else "above",
            score_text(cut.threshold),
        )
        named = analysis.positive.casefold() != "positive"
        positive = say("The positive class is {}.", name(analysis.positive)) if named else ""
        return joined([self.story, positive, rule or "", weights])

    def data(self) -> Block:
        """The rows, or their counts where there are too many rows to read."""
        analysis = self.analysis
        if isinstance(analysis, Binary):
            if analysis.options.source.rates is not None:
                given = named_values(analysis.options.source.rates)
                return Facts([(styled(key, "data"), styled(str(n), "data")) for key, n in given])
            if analysis.options.source.ranking is not None:
                ranked = analyse_sweep(analysis.options)
                return Facts(
                    [
                        ("ranking", ranking.as_letters(ranked)),
                        ("relevant in all", ranked.trace.positives),
                    ]
                )
            if analysis.rows and len(analysis.rows.table) <= NARRATED:
                return listing(analysis.rows)
            return two_by_two(analysis.cells, sides_of(analysis))
        return square(analysis)


def listing(rows: BinaryRows, cell: Outcome | None = None) -> Grid:
    """A row per index, with a column for its cell if wanted. A score stands for its prediction."""
    table = replace(rows.table, predictions=None) if rows.cut else rows.table
    view = RowView(table, rows.cut, cell) if cell else RowView(table, rows.cut, heading="")
    return view.listing("The rows", range(len(table)))
