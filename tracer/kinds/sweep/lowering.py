"""The sections about scores: the input, and a step for each threshold."""

from collections.abc import Iterator

from tracer.count.cells import CELLS, gained
from tracer.count.thresholds import ThresholdStep
from tracer.explain import moves
from tracer.explain.blocks import Block, Facts, Grid, Panel, Paragraph, Step, Working
from tracer.explain.narrator import Narrator, coverage
from tracer.explain.rows import RowView, negatives
from tracer.explain.section import Section
from tracer.explain.words import Sentence, Words, capital, is_are, joined, say, series
from tracer.explain.working import rates, shown, sides_of, tally
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.measure import areas
from tracer.measure.registry import FPR, PRECISION, RECALL
from tracer.measure.results import measure
from tracer.measure.rounding import decimal
from tracer.phrases import several

RATES = (PRECISION, RECALL, FPR)
PHASE = "Lower the threshold"


def input_section(analysis: Sweep, scenery: SweepScenery) -> Section:
    trace = analysis.trace
    last = (
        " The curves end with one more point, below every score, where every row is positive. "
        "The areas include it."
    )
    points = " Every stop gives one point on each curve." + ("" if trace.inclusive else last)
    goal = sides_of(analysis).say(
        "A higher score means more likely {pos}. We start above every score, then lower the "
        "threshold to each one in turn.{}",
        points if analysis.options.shows("curves") else "",
    )
    side = "positive" if trace.inclusive else "negative"
    rule = f"A score exactly on the threshold counts as {side}."
    if analysis.options.shows("curves"):
        rule += (
            " The other rule moves each point to the neighbouring threshold, and changes neither "
            "area."
        )
    lists = RowView(analysis.table).lists(lambda at: scenery.digits(trace.scores[at]))

    def start() -> Iterator[Step]:
        lead = joined([goal, coverage(analysis.selection, "threshold")])
        panels = scenery.at(0, rates(analysis, RATES, trace.counts(0), skip=2))
        yield Step("Start above every score", lead, panels, moment=0)

    lead = joined([goal, negatives(analysis.table, analysis.positive)])
    blocks = [*lists, Paragraph(rule, "quiet")]
    return Section("input", PHASE, "The input and the goal", lead, blocks, steps=start())


class ThresholdNarrator(Narrator[ThresholdStep]):
    unit = "threshold"

    def __init__(self, analysis: Sweep, scenery: SweepScenery) -> None:
        self.analysis, self.scenery, self.selection = analysis, scenery, analysis.selection

    def steps(self) -> Iterator[ThresholdStep]:
        return self.analysis.trace.steps(self.selection)

    def gap(self, skipped: int, last: ThresholdStep | None, step: ThresholdStep) -> Words:
        seen = last.after if last else self.analysis.trace.counts(0)
        return moves.over_a_gap(several(skipped, self.unit), (PRECISION, RECALL), seen, step.before)

    def tell(self, step: ThresholdStep, after_a_gap: bool) -> Step:
        analysis = self.analysis
        lead = joined([_turning(analysis, step), _effect(analysis, step, after_a_gap)])
        body: list[Block] = [
            Facts([("before", tally(step.before)), ("after", tally(step.after))]),
            *rates(analysis, RATES, step.after),
            *_slices(analysis, step),
        ]
        title = f"Lower the threshold to {self.scenery.digits(step.threshold)}"
        return Step(title, lead, body, step.after.fp > step.before.fp)

    def panels(self, step: ThresholdStep, told: Step) -> list[Panel]:
        lit = [cell for cell, more in zip(CELLS, gained(step.before, step.after)) if more > 0]
        sums = rates(self.analysis, RATES, step.after, skip=2) + _slices(self.analysis, step)
        return self.scenery.at(step.point, sums, lit)

    def table(self) -> Grid:
        def line(step: ThresholdStep) -> list[Words]:
            results = (measure(m, step.after, self.analysis.options.zero_division) for m in RATES)
            turns = several(len(step.rows), "row")
            return [self.scenery.digits(step.threshold), turns, *step.after, *map(shown, results)]

        head = ["threshold", "turns", *CELLS, *(metric.name for metric in RATES)]
        return Grid(
            "The counts and rates at each threshold", head, map(line, self.steps()), "r" * 9
        )

    def closing(self) -> Iterator[Block]:
        if len(self.selection):
            yield Paragraph(
                "At every step shown, a recount of the rows that pass gave the same counts."
            )


def _turning(analysis: Sweep, step: ThresholdStep) -> Sentence:
    """Which rows turn positive, and which counts move."""
    sides, table, rows = sides_of(analysis), analysis.table, len(step.rows)
    if not rows:
        return say("No score is above this one, so no row is positive yet.")
    where = [
        str(at) + ("" if table.lines is None else f" ({table.origin.unit} {table.lines[at]})")
        for at in step.rows[:5]
    ]
    where += [f"{rows - 5:,} more"] if rows > 5 else []
    who = say("Index {} turns" if rows == 1 else "Indices {} tie, and turn", series(where))
    hits = int(analysis.trace.actual[step.rows].sum())
    if 0 < hits < rows:
        text = "Of these, {} really {} {pos} and {} {} not"
        truth = sides.say(text, hits, is_are(hits), rows - hits, is_are(rows - hits))
    else:
        subject = "It really is" if rows == 1 else "They really are"
        truth = say("{} {}", subject, sides.pos if hits else sides.neg)
    more = gained(step.before, step.after)
    changes = [say("TP gains {} from FN", more.tp)] if more.tp else []
    changes += [say("FP gains {} from TN", more.fp)] if more.fp else []
    return say("{} positive. {}, so {}.", who, truth, series(changes))


def _effect(analysis: Sweep, step: ThresholdStep, after_a_gap: bool) -> Sentence:
    if not len(step.rows):
        return ()
    more = gained(step.before, step.after)
    way = "diagonally" if more.tp and more.fp else "up" if more.tp else "right"
    curve = f"{'From there the' if after_a_gap else 'The'} ROC curve moves {way}."
    [move] = moves.moves([PRECISION], step.before, step.after)
    surprise = move.way is moves.Way.UP and not after_a_gap
    precision = say(
        "{}, so here the higher threshold had the lower precision." if surprise else "{}.",
        capital(moves.in_one_step([move], after_a_gap)),
    )
    drawn = analysis.results["roc_auc"].defined and analysis.options.shows("curves")
    return joined([curve if drawn else "", precision])


def _slices(analysis: Sweep, step: ThresholdStep) -> list[Working]:
    """The area that this step adds under each curve."""
    if not analysis.options.shows("curves"):
        return []
    trace, added = analysis.trace, []
    if step.after.fp > step.before.fp and trace.positives:
        added.append(("new ROC area", areas.roc_slice(trace, step.point)))
    if step.after.tp > step.before.tp:
        added.append(("new PR area", areas.pr_slice(trace, step.point)))
    return [Working(name, [area], decimal(area.evaluate())) for name, area in added]
