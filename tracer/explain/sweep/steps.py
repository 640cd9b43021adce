"""The steps of a sweep: one for each distinct score."""

from collections.abc import Iterator

from tracer.count.cells import CELLS
from tracer.count.thresholds import ThresholdStep
from tracer.errors import several
from tracer.explain import rows
from tracer.explain.blocks import Block, Facts, Grid, Step, Steps, Working
from tracer.explain.words import Sentence, Words, is_are, joined, say, series
from tracer.explain.working import measured, movement, rates, shown, sides_of, tally
from tracer.measure import areas
from tracer.measure.analysis import Sweep
from tracer.measure.metrics import FPR, PRECISION, RECALL
from tracer.measure.results import measure
from tracer.measure.rounding import decimal
from tracer.read.names import score_text

RATES = (PRECISION, RECALL, FPR)


def _turning(analysis: Sweep, step: ThresholdStep) -> Sentence:
    """Which rows turn positive, and which counts move."""
    sides, table = sides_of(analysis), analysis.table
    if not len(step.rows):
        return say("No score is above this one, so no row is positive yet.")
    where = [
        str(at) + ("" if table.lines is None else f" ({table.origin.unit} {table.lines[at]})")
        for at in step.rows[:5]
    ]
    if len(step.rows) > 5:
        where.append(f"{len(step.rows) - 5:,} more")
    gained, alarms = step.after.tp - step.before.tp, step.after.fp - step.before.fp
    who = say(
        "Index {} turns" if len(step.rows) == 1 else "Indices {} tie, and turn",
        series(where),
    )
    if gained and alarms:
        truth = sides.say(
            f"Of these, {gained:,} really {is_are(gained)} {{pos}} "
            f"and {alarms:,} {is_are(alarms)} not"
        )
    else:
        subject = "It really is" if len(step.rows) == 1 else "They really are"
        truth = say("{} {}", subject, sides.pos if gained else sides.neg)
    moves = [f"TP gains {gained:,} from FN"] if gained else []
    moves += [f"FP gains {alarms:,} from TN"] if alarms else []
    return say("{} positive. {}, so {}.", who, truth, series(moves))


def _effect(analysis: Sweep, step: ThresholdStep) -> str:
    if not len(step.rows):
        return ""
    up, right = step.after.tp > step.before.tp, step.after.fp > step.before.fp
    way = "diagonally" if up and right else "up" if up else "right"
    text = f"The ROC curve moves {way}. " if analysis.results["roc_auc"].defined else ""
    before, after = (measured(measure(PRECISION, c)) for c in (step.before, step.after))
    if before is not None and after is not None and after > before:
        return text + "Precision rises, so here the higher threshold had the lower precision."
    return text + movement("Precision", before, after) + "."


def slices(analysis: Sweep, step: ThresholdStep) -> list[Working]:
    """The area that this step adds under each curve."""
    trace, added = analysis.trace, []
    if step.after.fp > step.before.fp and trace.positives:
        added.append(("new ROC area", areas.roc_slice(trace, step.point)))
    if step.after.tp > step.before.tp:
        added.append(("new PR area", areas.pr_slice(trace, step.point)))
    return [Working(name, [area], decimal(area.evaluate())) for name, area in added]


def narrated(analysis: Sweep) -> Iterator[tuple[ThresholdStep, Step]]:
    for gap, step in rows.with_gaps(analysis.trace.steps(analysis.selection), "threshold"):
        lead = joined([gap, _turning(analysis, step), _effect(analysis, step)])
        body: list[Block] = [
            Facts([("before", tally(step.before)), ("after", tally(step.after))]),
            *rates(analysis, RATES, step.after),
            *slices(analysis, step),
        ]
        title = f"Lower the threshold to {score_text(step.threshold)}"
        yield step, Step("Lower the threshold", title, lead, body, step.after.fp > step.before.fp)


def threshold_steps(analysis: Sweep) -> Steps:
    def line(step: ThresholdStep) -> list[Words]:
        results = (measure(m, step.after, analysis.settings.convention) for m in RATES)
        return [
            score_text(step.threshold),
            several(len(step.rows), "row"),
            *step.after,
            *map(shown, results),
        ]

    return Steps(
        (step for _, step in narrated(analysis)),
        Grid(
            "The counts and the curves' points at each threshold",
            ["threshold", "turns", *CELLS, *(metric.name for metric in RATES)],
            map(line, analysis.trace.steps(analysis.selection)),
            "r" * 9,
        ),
    )
