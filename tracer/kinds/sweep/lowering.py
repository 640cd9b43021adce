"""The sections about scores: the input, and a step for each threshold."""

from collections.abc import Iterator

from tracer.count.cells import CELLS, gained
from tracer.count.thresholds import ThresholdStep
from tracer.explain import moves
from tracer.explain.blocks import Block, Facts, Grid, Panel, Paragraph, Step, Working
from tracer.explain.narrator import Narrator, coverage
from tracer.explain.rows import RowView, negatives
from tracer.explain.section import Section
from tracer.explain.words import Sentence, Words, capital, is_are, joined, more, say, series
from tracer.explain.working import rates, shown, sides_of, tally
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.scenery import SweepScenery
from tracer.measure import areas
from tracer.measure.registry import FPR, PRECISION, RECALL
from tracer.measure.results import measure
from tracer.measure.rounding import decimal
from tracer.numbers import Amount
from tracer.phrases import several

RATES = (PRECISION, RECALL, FPR)
PHASE = "Lower the threshold"


def input_section(analysis: Sweep, scenery: SweepScenery) -> Section:
    trace = analysis.trace
    drawn = analysis.options.shows("curves")
    text = (
        "We lower the threshold through the scores, so that more and more rows are predicted {pos}."
    )
    points = (
        "Each threshold gives one point on the ROC (receiver operating characteristic) curve, and "
        "one on the precision-recall curve."
    )
    last = "The curves end with one more point, where every row is positive. The areas include it."
    curves = more(points, "" if trace.inclusive else last)
    goal = joined([sides_of(analysis).say(text), curves if drawn else ""])
    side = "positive" if trace.inclusive else "negative"
    other = "The opposite rule would give the same curves." if drawn else ""
    rule = more(f"A score exactly on the threshold counts as {side}.", other)
    lists = RowView(analysis.table).lists(lambda at: scenery.digits(trace.scores[at]))

    def start() -> Iterator[Step]:
        lead = joined([goal, coverage(analysis.selection, "threshold")])
        panels = scenery.at(0, rates(analysis, RATES, trace.counts(0), skip=2))
        yield Step("Start above every score", lead, panels, moment=0)

    lead = joined([goal, negatives(analysis.table, analysis.positive)])
    blocks = [*lists, Paragraph(rule, "quiet")]
    return Section("input", PHASE, "The data", lead, blocks=blocks, steps=start())


class ThresholdNarrator(Narrator[ThresholdStep]):
    unit = "threshold"

    def __init__(self, analysis: Sweep, scenery: SweepScenery) -> None:
        self.analysis, self.scenery, self.selection = analysis, scenery, analysis.selection
        self.options = analysis.options

    def steps(self) -> Iterator[ThresholdStep]:
        return self.analysis.trace.steps(self.selection)

    def gap(self, skipped: int, last: ThresholdStep | None, step: ThresholdStep) -> Words:
        seen = last.after if last else self.analysis.trace.counts(0)
        return moves.over_a_gap(several(skipped, self.unit), (PRECISION, RECALL), seen, step.before)

    def tell(self, step: ThresholdStep, after_a_gap: bool) -> Step:
        analysis = self.analysis
        lead = joined([_turning(analysis, step), more(_effect(analysis, step, after_a_gap))])
        body: list[Block] = [
            Facts([("before", tally(step.before)), ("after", tally(step.after))]),
            *rates(analysis, RATES, step.after),
            *_slices(analysis, step),
        ]
        title = f"Lower the threshold to {self.scenery.digits(step.threshold)}"
        return Step(title, lead, body, step.after.fp > step.before.fp)

    def panels(self, step: ThresholdStep, told: Step) -> list[Panel]:
        lit = [cell for cell, gain in zip(CELLS, gained(step.before, step.after)) if gain > 0]
        sums = rates(self.analysis, RATES, step.after, skip=2)
        return self.scenery.at(step.point, sums, lit, slices=_slices(self.analysis, step))

    def table(self) -> Grid:
        def line(step: ThresholdStep) -> list[Words]:
            results = (measure(m, step.after, self.analysis.options.zero_division) for m in RATES)
            turns = len(step.rows)
            return [self.scenery.digits(step.threshold), turns, *step.after, *map(shown, results)]

        head = ["threshold", "new rows", *CELLS, *(metric.name for metric in RATES)]
        lines = map(line, self.steps())
        return Grid("The counts and rates at each threshold", head, lines, "r", wide=True)

    def closing(self) -> Iterator[Block]:
        if len(self.selection):
            yield self.invariant("the rows that pass the threshold")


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
    who = sides.say("Index {} is" if rows == 1 else "Indices {} are", series(where))
    hits = int(analysis.trace.actual[step.rows].sum())
    if 0 < hits < rows:
        truth = sides.say("{} of them {} actually {pos}", hits, is_are(hits))
    else:
        truth = say(
            "{} actually {}", "it is" if rows == 1 else "they are", sides.pos if hits else sides.neg
        )
    gain = gained(step.before, step.after)
    changes = [say("{} FN {} TP", gain.tp, _become(gain.tp))] if gain.tp else []
    changes += [say("{} TN {} FP", gain.fp, _become(gain.fp))] if gain.fp else []
    return sides.say("{} now predicted {pos}, and {}, so {}.", who, truth, series(changes))


def _become(count: Amount) -> str:
    return "becomes" if count == 1 else "become"


def _effect(analysis: Sweep, step: ThresholdStep, after_a_gap: bool) -> Sentence:
    if not len(step.rows):
        return ()
    gain = gained(step.before, step.after)
    way = "up" if gain.tp else "right"
    if gain.tp and gain.fp:
        way = "diagonally"
    curve = f"{'From there, the' if after_a_gap else 'The'} ROC curve moves {way}."
    [move] = moves.moves([PRECISION], step.before, step.after)
    surprise = move.way is moves.Way.UP and not after_a_gap
    precision = say(
        "{}, although the threshold fell." if surprise else "{}.",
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
        added.append(("ROC area added", areas.roc_slice(trace, step.point)))
    if step.after.tp > step.before.tp:
        added.append(("PR area added", areas.pr_slice(trace, step.point)))
    return [Working(more(name), [area], decimal(area.evaluate())) for name, area in added]
