"""How a walkthrough shows its input rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tracer.analysis import Analysis
from tracer.count.selection import NARRATED
from tracer.count.thresholds import Cut
from tracer.explain.blocks import Block, Facts, Grid, Panel, Paragraph
from tracer.explain.section import advice
from tracer.explain.words import Sentence, Words, is_are, joined, name, noun, say, series, styled
from tracer.measure.rounding import ScoreDigits, score_text
from tracer.phrases import several, shortened
from tracer.read.table import Table

Outcome = Callable[[int], Words]  # what the row at an index counts as
WEIGHTED = "each row counts by its weight"


@dataclass(frozen=True)
class RowView:
    table: Table
    cut: Cut | None = None
    outcome: Outcome = lambda _: ""
    heading: str = "cell"  # of the outcomes' column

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

    def identity(self, at: int) -> list[tuple[Words, str, Words]]:
        """The heading, alignment and value of the columns up to the label."""
        table = self.table
        columns: list[tuple[Words, str, Words]] = [("index", "r", str(at))]
        if table.lines is not None:
            columns.append((table.origin.unit, "r", str(table.lines[at])))
        columns += [(styled(title, "data"), "l", _cell(cells[at])) for title, cells in table.shown]
        return [*columns, ("actual", "l", name(table.classes[table.labels[at]]))]

    @property
    def aside(self) -> int:
        """How many columns come before the label."""
        return len(self.identity(0)) - 1

    def _columns(self, at: int) -> list[tuple[Words, str, Words]]:
        table, columns = self.table, self.identity(at)
        if table.scores is not None:
            columns.append(
                ("score" if table.scores.ndim == 1 else "top score", "r", self.score(at))
            )
        if table.predictions is not None:
            columns.append(("predicted", "l", name(table.classes[table.predictions[at]])))
        if table.weights:
            columns.append(("weight", "r", table.weights.amount(table.weights.units[at])))
        return [*columns, (self.heading, "l", self.outcome(at))] if self.heading else columns

    def cells(self, at: int) -> list[Words]:
        return [value for _, _, value in self._columns(at)]

    def grid(self, caption: str, lines: Iterable[Sequence[Words]], *numbers: Words) -> Grid:
        """A table of rows' cells, and then of any columns of numbers."""
        head, align, _ = zip(*self._columns(0))
        aligned = "".join(align) + "r" * len(numbers)
        return Grid(
            caption, [*head, *numbers], lines, aligned, wide=bool(numbers), aside=self.aside
        )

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
        """A row's --show columns, which may be too long for the window."""
        items = [(styled(title, "data"), _cell(cells[at])) for title, cells in self.table.shown]
        return [Panel("", [Facts(items)], 12)] if items else []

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


def _cell(text: str) -> Sentence:
    return styled(shortened(" ".join(text.split()), 200), "data")


def cut_fact(cut: Cut | None) -> Sentence:
    if cut is None:
        return ()
    test = f"score {'>=' if cut.inclusive else '>'} {score_text(cut.threshold)}"
    return say("predicted {} when {}", noun(cut.positive), test)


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
