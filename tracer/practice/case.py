"""A case is some data to ask about, with what a student must be told of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from tracer.count.selection import NARRATED
from tracer.explain.blocks import Block, Facts, Grid, Plot
from tracer.explain.figures import two_by_two
from tracer.explain.rows import Outcome, RowView
from tracer.explain.words import Sentence, Words, joined, name, noun, say, series, so_many
from tracer.explain.working import sides_of
from tracer.kinds.binary.analysis import Binary, BinaryRows
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.classes.matrix import square
from tracer.kinds.given.analysis import from_facts
from tracer.kinds.given.working import as_given
from tracer.kinds.sweep import ranking
from tracer.kinds.sweep.inputs import analyse_sweep
from tracer.kinds.trace.inputs import analyse_trace
from tracer.measure.rounding import score_text
from tracer.options.settings import Options
from tracer.options.source import Source
from tracer.practice import generator
from tracer.practice.generator import Variant
from tracer.practice.pictures import rows_picture, scores_picture
from tracer.practice.puzzles import Puzzle, puzzles
from tracer.practice.screens import Screen, screens

Drawn = Variant | Screen | Puzzle


def drawn(topic: str, seed: int) -> Iterator[Drawn]:
    if topic == "backwards":
        return puzzles(seed)
    return screens(seed) if topic == "screening" else generator.variants(topic, seed)


def input_of(variant: Drawn) -> dict[str, Any]:
    """Its data, by the options that take it."""
    if isinstance(variant, Puzzle):
        return {"given": variant.given}
    if isinstance(variant, Screen):
        return {"rates": variant.rates, "population": variant.population}
    if variant.scores:
        return {"labels": variant.labels, "scores": variant.scores}
    return {"labels": variant.labels, "predictions": variant.predictions}


@dataclass(frozen=True, eq=False)
class Case:
    title: Words
    story: Words
    analysis: Binary | Multiclass

    @classmethod
    def of(cls, variant: Drawn, like: Options | None = None) -> "Case":
        """Generated data, measured by the conventions of `like`."""
        like = like or Options()
        options = Options(
            Source(**input_of(variant)),
            positive=variant.positive,
            zero_division=like.zero_division,
            beta=like.beta,
            costs=like.costs,
        )
        return cls(variant.title, variant.story, analyse_trace(options))

    @property
    def setting(self) -> Sentence:
        return joined([self.story, *_rules(self.analysis)])

    def data(self) -> Block:
        """The rows, or their counts where there are too many rows to read."""
        analysis = self.analysis
        if isinstance(analysis, Binary):
            if given := from_facts(analysis):
                return as_given(given)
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

    def picture(self) -> Plot | None:
        """The rows that `data` lists, unless a dot would hide a weight or a third answer."""
        analysis = self.analysis
        if not isinstance(analysis, Binary) or analysis.options.source.ranking is not None:
            return None
        rows = analysis.rows
        if not rows or len(rows.table) > NARRATED or analysis.weighted or rows.table.wrong:
            return None
        if rows.cut:
            return scores_picture(rows, analysis.positive)
        return rows_picture(rows, sides_of(analysis))


def _rules(analysis: Binary | Multiclass) -> Iterator[Words]:
    """What must be known, beside the data, to work out an answer."""
    if isinstance(analysis, Multiclass):
        yield "Each class is positive in turn."
    elif analysis.options.source.ranking is not None:
        yield "R is relevant. Every item in the list is predicted relevant."
    else:
        yield from _rules_of_two(analysis)
    if analysis.weighted:
        yield "Each row counts by its weight."
    if analysis.rows and analysis.rows.table.wrong:
        table = analysis.rows.table
        wrong = series([name(table.classes[code]) for code in table.wrong], last="or")
        yield say("A prediction of {} always counts as wrong.", wrong)


def _rules_of_two(analysis: Binary) -> Iterator[Words]:
    given = from_facts(analysis)
    if given and given.solution.rounded:
        rates = series([fact.name for fact in given.solution.used if fact.slack])
        yield say(
            "The rates are rounded ({}). Round each count to the nearest whole number.", rates
        )
    if given and given.size and (given.solution.chosen or given.options.source.population):
        sides = sides_of(analysis)
        use = "Take a total of {}." if given.counted == "rows" else "The test is used on {}."
        everyone = so_many(given.size, sides.row, sides.rows)
        yield sides.say(use + " The positive class is {pos}.", everyone)
    elif analysis.positive.casefold() != "positive":
        yield say("The positive class is {}.", name(analysis.positive))
    if cut := analysis.rows and analysis.rows.cut:
        yield say(
            "A row is predicted {} when its score is {} {}.",
            noun(analysis.positive),
            "at least" if cut.inclusive else "above",
            score_text(cut.threshold),
        )


def listing(rows: BinaryRows, cell: Outcome | None = None) -> Grid:
    """A row per index, with a column for its cell if wanted. A score stands for its prediction."""
    table = replace(rows.table, predictions=None) if rows.cut else rows.table
    view = RowView(table, rows.cut, cell) if cell else RowView(table, rows.cut, heading="")
    return view.listing("The rows", range(len(table)))
