"""The sections about rows: a step for each row on which the two models differ."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tracer import limits
from tracer.explain.blocks import Block, Facts, Grid, Panel, Paragraph, Step
from tracer.explain.moves import we_skip
from tracer.explain.narrator import ALL_ROWS, Narrator, coverage
from tracer.explain.rows import Column, RowView, actual_column, weight_columns
from tracer.explain.section import Section
from tracer.explain.words import (
    Sentence,
    Words,
    door,
    is_are,
    joined,
    more,
    name,
    noun,
    say,
    series,
)
from tracer.explain.working import shown
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.compare import sides
from tracer.kinds.compare.analysis import Comparison
from tracer.kinds.compare.pair import Change, ChangeStep, Pair, Predictor, Right, table_of
from tracer.measure.rounding import amount_text
from tracer.phrases import several

PHASE = "Where they differ"
_CELL_OF = {Change.FIXED: "second", Change.BROKEN: "first", Change.STILL_WRONG: "neither"}
_AMONG_CLASSES = {
    Change.FIXED: "For {label}, it moves from FN to TP. It is no longer an FP for {old}.",
    Change.BROKEN: "For {label}, it moves from TP to FN. It is now an FP for {new}.",
    Change.STILL_WRONG: "It is still an FN for {label}, and its FP moves from {old} to {new}.",
}


def what_changed(analysis: Comparison, pair: Pair) -> Sentence:
    first, second = sides.names_of(analysis)
    changed, rows = len(pair.changed), analysis.size or 0
    if not changed and pair.sweeps:
        text = "At this threshold {} and {} agree on every row. Only their curves can differ."
        return say(text, first, second)
    if not changed:
        return say(
            "{} and {} agree on every row, so there is no difference to explain.", first, second
        )
    kinds = [f"{size:,} {is_are(size)} {kind}" for kind, size in pair.sizes.items() if size]
    differ = say("{} and {} differ on {} of {}.", first, second, changed, several(rows, "row"))
    meaning = "A row is fixed if only {} gets it right, and broken if only {} does."
    return joined([differ, say("Of those, {}.", series(kinds)), more(say(meaning, second, first))])


def input_section(analysis: Comparison, pair: Pair) -> Section:
    table = Panel("Who was right", [sides.who_was_right(analysis, analysis.right)], 6, main=True)
    metrics = Panel("The metrics", [sides.table_of_changes(analysis, sides.all_lines(analysis))], 6)
    shown_here = coverage(pair.selection, "changed row")
    every = (
        say("{}.", door("See the changed rows", ALL_ROWS))
        if shown_here and len(pair.selection) and analysis.options.shows("rows")
        else ""
    )
    lead = joined([sides.scope(analysis), what_changed(analysis, pair), every])
    return Section("input", PHASE, "Two models, the same rows", lead, scenery=[table, metrics])


class ChangeNarrator(Narrator[ChangeStep]):
    unit = "changed row"

    def __init__(self, analysis: Comparison, pair: Pair) -> None:
        self.analysis, self.pair, self.names = analysis, pair, sides.names_of(analysis)
        self.selection, self.options = pair.selection, analysis.options
        self.tables = table_of(pair.first), table_of(pair.second)

    def each_change(self) -> Section:
        text = (
            "We start with the predictions of {}. One row at a time, we change them to those of {}."
        )
        return self.section("rows", PHASE, "The rows where they differ", say(text, *self.names))

    def _view(self, *last: Column) -> RowView:
        said = map(_prediction, self.names, (self.pair.first, self.pair.second))
        return RowView(self.tables[0], own=[actual_column(self.tables[0]), *said, *last])

    def _listing(self, caption: str, rows: Iterable[int]) -> Grid:
        view = self._view(Column("change", "l", lambda row: self.pair.change(row).value))
        return replace(view.listing(caption, rows), wide=True)

    def predictions(self, rows: Iterable[int]) -> Grid:
        """Both models' predictions, for rows that need not have changed."""
        return self._view(*weight_columns(self.tables[0].weights)).listing("The rows", rows)

    def steps(self) -> Iterator[ChangeStep]:
        return self.pair.steps([*self.selection])

    def gap(self, skipped: int, last: ChangeStep | None, step: ChangeStep) -> Words:
        lines = sides.metric_lines(last.after if last else self.pair.first, step.before)
        moved = [
            f"{a.name} went from {shown(a.result)} to {shown(b.result)}"
            for a, b in lines[:4]
            if shown(a.result) != shown(b.result)
        ]
        return we_skip(several(skipped, self.unit), series(moved))

    def tell(self, step: ChangeStep, after_a_gap: bool) -> Step:
        so_far = Facts([("right so far", _tally(step.right))])
        body: list[Block] = [self._listing("This row", [step.row]), so_far, _effect(step)]
        title = f"Index {step.row} is {step.change}"
        return Step(title, self._verdict(step), body, step.change is Change.BROKEN)

    def panels(self, step: ChangeStep, told: Step) -> list[Panel]:
        right = sides.who_was_right(self.analysis, step.right, _CELL_OF[step.change])
        row, _, effect = told.body
        return [
            Panel(f"Who was right, up to index {step.row}", [right], 6, main=True),
            Panel("This row", [row], 6),
            Panel("What this row changes", [effect], 6, extra=True),
        ]

    def table(self) -> Grid:
        places = self.selection.listed
        return self._listing("The rows where the models differ", self.pair.changed[places].tolist())

    @property
    def rows_on_the_page(self) -> list[int]:
        is_sampled = self.selection.reason == "key moments"
        places = slice(limits.TABLE_ROWS) if is_sampled else self.selection.listed
        return [*map(int, self.pair.changed[places])]

    def whole_table(self) -> Grid:
        return self._listing("The rows where the models differ", self.rows_on_the_page)

    def opening(self) -> Iterable[Block]:
        if self.selection.reason != "key moments":
            return super().opening()
        if self.selection.total <= limits.TABLE_ROWS:
            return []
        return [Paragraph(f"These are the first {limits.TABLE_ROWS:,}.", "quiet")]

    def closing(self) -> Iterator[Block]:
        yield self.invariant("who was right so far", _tally(self.analysis.right))

    def _verdict(self, step: ChangeStep) -> Sentence:
        row, (first, second) = step.row, self.names
        label = noun(self.tables[0].classes[self.tables[0].labels[row]])
        old, new = (noun(table.classes[table.predicted[row]]) for table in self.tables)
        text = "The row is actually {}; {} predicts {}, and {} predicts {}."
        said = say(text, label, first, old, second, new)
        if isinstance(self.pair.first, Binary):
            return joined([said, more(say("The row moves from {} to {}.", *self.pair.cells(row)))])
        text = _AMONG_CLASSES[step.change]
        if any(table.predicted[row] in table.wrong for table in self.tables):
            return said
        return joined([said, more(say(text, label=label, old=old, new=new))])


def _prediction(head: Words, model: Predictor) -> Column:
    table = table_of(model)
    score = RowView(table, model.rows and model.rows.cut).score

    def cell(row: int) -> Words:
        said = name(table.classes[table.predicted[row]])
        return said if table.scores is None else say("{} ({})", said, score(row))

    return Column(head, "l", cell)


def _tally(right: Right) -> str:
    return " ".join(f"{key}={amount_text(count)}" for key, count in right._asdict().items())


def _effect(step: ChangeStep) -> Grid:
    lines = sides.metric_lines(step.before, step.after)
    rows = [
        [a.name, shown(a.result), shown(b.result), sides.difference(a.result, b.result)]
        for a, b in lines
    ]
    return Grid("What this row does", ["metric", "before", "after", "change"], rows)
