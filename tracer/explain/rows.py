"""How a walkthrough shows its input rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracer.analysis import Analysis
from tracer.count.selection import NARRATED
from tracer.count.thresholds import Cut
from tracer.count.weights import Weights
from tracer.explain.blocks import Block, Facts, Grid, Panel, Paragraph
from tracer.explain.section import advice
from tracer.explain.words import Sentence, Words, is_are, joined, name, noun, say, series, styled
from tracer.measure.rounding import ScoreDigits, score_text
from tracer.phrases import several, shortened
from tracer.read.table import Table
from tracer.read.values.columns import Cells

Outcome = Callable[[int], Words]  # what the row at an index counts as
WEIGHTED = "each row counts by its weight"


class Column(NamedTuple):
    head: Words
    align: str
    cell: Callable[[int], Words]  # of the row at an index


def which_row(table: Table) -> list[Column]:
    """The columns that only say which row it is."""
    columns = [Column("index", "r", str)]
    if (lines := table.lines) is not None:
        columns.append(Column(table.origin.unit, "r", lambda at: str(lines[at])))
    return [*columns, *(_shown(title, cells) for title, cells in table.shown)]


def _shown(title: str, cells: Cells) -> Column:
    def cell(at: int) -> Words:
        return styled(shortened(" ".join(cells[at].split()), 200), "data")

    return Column(styled(title, "data"), "l", cell)


def shown_facts(table: Table, at: int) -> list[Block]:
    """A row's --show columns, which may be too long for a table."""
    columns = [_shown(title, cells) for title, cells in table.shown]
    return [Facts([(each.head, each.cell(at)) for each in columns])] if columns else []


def actual_column(table: Table) -> Column:
    return Column("actual", "l", lambda at: name(table.classes[table.labels[at]]))


def weight_columns(weights: Weights | None) -> list[Column]:
    return [Column("weight", "r", lambda at: weights.amount(weights.units[at]))] if weights else []


@dataclass(frozen=True)
class RowView:
    table: Table
    cut: Cut | None = None
    outcome: Outcome = lambda _: ""
    heading: str = "cell"  # of the outcomes' column
    own: Sequence[Column] = ()  # in place of one model's class, score, weight and outcome

    @cached_property
    def _digits(self) -> ScoreDigits:
        scores = self.table.scores if len(self.table) <= NARRATED else None
        near = [] if scores is None else [*scores.ravel()]
        return ScoreDigits(np.unique([*near, *([self.cut.threshold] if self.cut else [])]))

    def score(self, at: int) -> str:
        """A row's score, or its highest."""
        if self.table.scores is None:
            return ""
        score = self.table.scores[at].max()
        return (
            score_text(score) if self.cut and score == self.cut.threshold else self._digits(score)
        )

    def lists(self, score: Callable[[int], str] | None = None) -> Iterator[Block]:
        """The input itself, when it is short enough to read."""
        table, rows = self.table, range(len(self.table))
        if len(table) > NARRATED:
            return
        items: dict[str, Iterable[Words]] = {
            "actual": (name(table.classes[c]) for c in table.labels)
        }
        if table.scores is not None and table.scores.ndim == 1:
            items["scores"] = map(score or self.score, rows)
        elif table.predictions is not None:
            items["predicted"] = (name(table.classes[code]) for code in table.predictions)
        if table.weights:
            items["weights"] = map(table.weights.amount, table.weights.units)
        yield Facts([(what, joined(values, ", ")) for what, values in items.items()])

    def _usual(self) -> Iterator[Column]:
        table = self.table
        yield actual_column(table)
        if table.scores is not None:
            yield Column("score" if table.scores.ndim == 1 else "top score", "r", self.score)
        if table.predictions is not None:
            yield Column("predicted", "l", lambda at: name(table.classes[table.predicted[at]]))
        yield from weight_columns(table.weights)
        if self.heading:
            yield Column(self.heading, "l", self.outcome)

    @cached_property
    def _columns(self) -> list[Column]:
        return [*which_row(self.table), *(self.own or self._usual())]

    def cells(self, at: int) -> list[Words]:
        return [column.cell(at) for column in self._columns]

    def grid(self, caption: str, lines: Iterable[Sequence[Words]], *numbers: Words) -> Grid:
        """A table of rows' cells, and then of any columns of numbers."""
        head = [*(column.head for column in self._columns), *numbers]
        align, aside = "".join(c.align for c in self._columns), len(which_row(self.table))
        return Grid(caption, head, lines, align, wide=bool(numbers), aside=aside)

    def listing(self, caption: str, indices: Iterable[int]) -> Grid:
        return self.grid(caption, [*map(self.cells, indices)])

    def advice_to_show(self) -> Iterator[Block]:
        if self.table.lines is not None and not self.table.shown:
            yield advice("{} adds an id or a text to each row.", "show", "COLUMN")

    def window(self, at: int, done: int) -> Grid:
        """The player's five rows. Those from `done` on have no outcome yet."""
        start = max(0, min(at - 2, len(self.table) - 5))
        bare = replace(
            self,
            table=replace(self.table, shown=()),
            outcome=lambda row: self.outcome(row) if row < done else "",
        )
        grid = bare.listing("The rows", range(start, min(start + 5, len(self.table))))
        return replace(grid, current=at - start if done else None)

    def carried(self, at: int) -> list[Panel]:
        return [Panel("", shown_facts(self.table, at), 12)] if self.table.shown else []

    def comparison(self, at: int) -> Sentence:
        """How this row's score became its prediction."""
        scores, cut = self.table.scores, self.cut
        if scores is None:
            return ()
        if cut is None:
            tied = np.flatnonzero(scores[at] == scores[at].max())
            best, *rest = (noun(self.table.classes[self.table.score_classes[c]]) for c in tied)
            text = "The highest score, {score}, is for {best}."
            if rest:
                text = "The highest score, {score}, is a tie between {tied}. The first of those "
                text += "columns, {best}, is the prediction."
            return say(text, score=self.score(at), best=best, tied=series([best, *rest]))
        threshold = score_text(cut.threshold)
        if scores[at] == cut.threshold:
            side = "positive" if cut.inclusive else "negative"
            return say(
                f"The score is exactly on the threshold {threshold}, so it is predicted {side}."
            )
        side = "above" if scores[at] > cut.threshold else "below"
        return say(f"The score {self.score(at)} is {side} the threshold {threshold}.")


def passing(cut: Cut) -> str:
    return f"score {'>=' if cut.inclusive else '>'} {score_text(cut.threshold)}"


def cut_fact(cut: Cut | None) -> Sentence:
    return say("predicted {} when {}", noun(cut.positive), passing(cut)) if cut else ()


def on_threshold(count: int, indices: Sequence[int], inclusive: bool, other: Words) -> Sentence:
    """The scores exactly on a threshold, and what the other rule gives. Some indices may do."""
    distinct = [*map(str, dict.fromkeys(indices[:50]))]
    among = ", among others" if count > len(indices[:50]) else ""
    place = say(
        " ({} {}{})", "indices" if len(distinct) > 1 else "index", series(distinct, 50), among
    )
    strict, lenient = "negative, as in Keras", "positive, as in scikit-learn's curves"
    rules = (lenient, strict) if inclusive else (strict, lenient)
    text = "{} {} exactly on the threshold{} and counted as {}. If such a score counted as {}, {}."
    scores, where = several(count, "score"), place if distinct else ""
    return say(text, scores, is_are(count), where, *rules, other)


def other_rule(inclusive: bool) -> Paragraph:
    return advice("{} uses that other rule.", "inclusive", not inclusive)


def actual_and_predicted(actual: str, predicted: str) -> Sentence:
    if actual == predicted:
        return say("The actual class and the predicted class are both {}", name(actual))
    return say(
        "The actual class is {} and the predicted class is {}", name(actual), name(predicted)
    )


def negatives(table: Table, positive: str) -> Sentence:
    """Names the negative classes when there are several, so that a misspelt one is seen."""
    others = [name(each) for each in table.real if each not in (positive, table.rest)]
    return say("The classes {} all count as negative.", series(others)) if len(others) > 1 else ()


def facts_of(analysis: Analysis, *own: Words, cut: Cut | None = None) -> list[Words]:
    size = several(analysis.size, "row") if analysis.size else ""
    return [size, WEIGHTED if analysis.weighted else "", *own, cut_fact(cut)]
