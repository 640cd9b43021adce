"""The sections about rows: a step for each row on which the two models differ."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tracer.explain import coverage
from tracer.explain.blocks import Block, Facts, Grid, Panel, Paragraph, Step, Steps
from tracer.explain.compare import sides
from tracer.explain.moves import with_gaps
from tracer.explain.rows import RowView
from tracer.explain.section import Section
from tracer.explain.words import Sentence, Words, is_are, joined, name, noun, say, series
from tracer.explain.working import shown
from tracer.measure.binary import Binary
from tracer.measure.comparison import Change, ChangeStep, Comparison, Model, Pair, Right, table_of
from tracer.measure.rounding import amount_text
from tracer.phrases import several

PHASE = "Where they differ"
_CELL_OF = {Change.FIXED: "second", Change.BROKEN: "first", Change.STILL_WRONG: "neither"}
_AMONG_CLASSES = {
    Change.FIXED: "It stops being an FP for {old}, and for {label} it leaves FN and enters TP.",
    Change.BROKEN: "For {label} it leaves TP and enters FN, and it becomes an FP for {new}.",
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
    agreed = (
        f"The {several(rows - changed, 'row')} on which they agree cannot explain a difference."
    )
    return joined(
        [
            say("{} and {} differ on {} of {}.", first, second, changed, several(rows, "row")),
            agreed * (changed < rows),
            say("Going from {} to {}, {}.", first, second, series(kinds)),
        ]
    )


def input_section(analysis: Comparison, pair: Pair) -> Section:
    table = Panel("Who was right", [sides.who_was_right(analysis, analysis.right)], 6)
    metrics = Panel("To explain", [sides.table_of_changes(analysis, sides.all_lines(analysis))], 6)
    lead = joined([sides.scope(analysis), what_changed(analysis, pair)])
    return Section(
        "input", PHASE, "Two models, the same rows", lead, (), lambda _: [table, metrics]
    )


class Changes:
    def __init__(self, analysis: Comparison, pair: Pair) -> None:
        self.analysis, self.pair, self.names = analysis, pair, sides.names_of(analysis)
        self.tables = table_of(pair.first), table_of(pair.second)
        self.views = [
            RowView(table_of(m), m.rows and m.rows.cut) for m in (pair.first, pair.second)
        ]

    def section(self) -> Section:
        lead = say(
            "We start from the predictions of {} and, a row at a time, put those of {} in their "
            "place.",
            *self.names,
        )
        title = "The rows where they differ"
        return Section("rows", PHASE, title, lead, self._blocks(), steps=self._steps())

    def _said(self, row: int) -> list[Words]:
        classes = (name(table.classes[table.predicted[row]]) for table in self.tables)
        scores = (view.score(row) for view in self.views)
        return [say("{} ({})", c, score) if score else c for c, score in zip(classes, scores)]

    def _listing(self, caption: str, steps: Iterable[ChangeStep]) -> Grid:
        head, align, _ = zip(*self.views[0].identity(0))
        lines = (
            [
                *(value for _, _, value in self.views[0].identity(step.row)),
                *self._said(step.row),
                step.change,
            ]
            for step in steps
        )
        return Grid(caption, [*head, *self.names, "change"], lines, "".join(align) + "lll")

    def _blocks(self) -> Iterator[Block]:
        selection = self.pair.selection
        yield from coverage.what_is_shown(selection, "changed row")
        table = self._listing("The rows where the models differ", self.pair.steps())
        yield Steps((told for _, told in self._narrated()), table)
        yield Paragraph(
            f"The invariant holds: {coverage.where_recounted(selection)}, a separate recount of "
            f"who was right gave the same counts. It ends at {_tally(self.analysis.right)}."
        )

    def _steps(self) -> Iterator[Step]:
        for step, told in self._narrated():
            right = sides.who_was_right(self.analysis, step.right, _CELL_OF[step.change])
            panels = [
                Panel("", [self._listing("This row", [step])], 12),
                Panel("What it does", [_effect(step)], 6),
                Panel(f"Who was right, up to index {step.row}", [right], 6),
            ]
            yield replace(told, body=panels)

    def _narrated(self) -> Iterator[tuple[ChangeStep, Step]]:
        for last, skipped, step in with_gaps(self.pair.steps()):
            gap = (
                _gap(skipped, last.after if last else self.pair.first, step.before)
                if skipped
                else ""
            )
            lead = joined([gap, self._verdict(step)])
            body: list[Block] = [
                self._listing("This row", [step]),
                Facts([("right so far", _tally(step.right))]),
                _effect(step),
            ]
            title = f"Index {step.row} is {step.change}"
            yield step, Step(PHASE, title, lead, body, step.change is Change.BROKEN)

    def _verdict(self, step: ChangeStep) -> Sentence:
        row, (first, second) = step.row, self.names
        label = noun(self.tables[0].classes[self.tables[0].labels[row]])
        old, new = (noun(table.classes[table.predicted[row]]) for table in self.tables)
        said = say("It is {}. Where {} said {}, {} says {}.", label, first, old, second, new)
        if isinstance(self.pair.first, Binary):
            return joined([said, say("The row leaves {} and enters {}.", *self.pair.cells(row))])
        text = _AMONG_CLASSES[step.change]
        return joined([said, say(text, label=label, old=old, new=new)])


def _tally(right: Right) -> str:
    return " ".join(f"{key}={amount_text(count)}" for key, count in right._asdict().items())


def _effect(step: ChangeStep) -> Grid:
    lines = sides.metric_lines(step.before, step.after)
    rows = [[name, shown(a), shown(b), sides.difference(a, b)] for name, a, b in lines]
    return Grid("What this row does", ["metric", "before", "after", "change"], rows, "lrrr")


def _gap(skipped: int, seen: Model, reached: Model) -> Sentence:
    moved = [
        f"{name} ended at {shown(b)} again"
        if shown(a) == shown(b)
        else f"{name} went from {shown(a)} to {shown(b)}"
        for name, a, b in sides.metric_lines(seen, reached)[:4]
    ]
    return say("Over the {} not shown, {}.", several(skipped, "changed row"), series(moved))
