"""A case is some data to ask about. Each topic has its questions for a case."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tracer import analyse
from tracer.count.cells import CELLS, recount
from tracer.count.selection import NARRATED, spread
from tracer.count.thresholds import trace_thresholds
from tracer.errors import InputError, several
from tracer.explain import rows
from tracer.explain.blocks import Block, Grid
from tracer.explain.figures import two_by_two
from tracer.explain.multiclass.steps import has_grid, square
from tracer.explain.words import Sentence, Words, joined, name, noun, say
from tracer.explain.working import sides_of
from tracer.measure.analysis import Binary, Multiclass, Sweep
from tracer.measure.averages import FEW
from tracer.measure.metrics import F1, HEADLINE, PRECISION, RECALL
from tracer.practice import choices, numeric
from tracer.practice.generator import Dice, Variant
from tracer.practice.question import Question
from tracer.read.names import score_text
from tracer.read.table import Table


@dataclass(frozen=True, eq=False)
class Case:
    title: Words
    story: Words
    analysis: Binary | Multiclass

    @classmethod
    def of(cls, variant: Variant) -> "Case":
        predictions = None if variant.scores else variant.predictions
        analysis = analyse.trace(
            variant.labels, predictions, scores=variant.scores, positive=variant.positive
        )
        return cls(variant.title, variant.story, analysis)

    @property
    def setting(self) -> Sentence:
        """The story, and what a student must be told to answer."""
        analysis = self.analysis
        if isinstance(analysis, Multiclass):
            return joined([self.story, "Each class is positive in turn."])
        cut = analysis.cut
        rule = cut and say(
            "A row is called {} when its score is {} {}.",
            noun(analysis.positive),
            "at least" if cut.inclusive else "above",
            score_text(cut.threshold),
        )
        return joined(
            [self.story, say("The positive class is {}.", name(analysis.positive)), rule or ""]
        )

    def data(self) -> Block:
        """The rows, or their counts where there are too many rows to read."""
        analysis, table = self.analysis, self.analysis.table
        if isinstance(analysis, Binary):
            if table and len(table) <= NARRATED:
                return listing(table)
            return two_by_two(analysis.counts, sides_of(analysis))
        if has_grid(analysis):
            return square(analysis, analysis.trace.grid(0, len(analysis.table)))
        raise InputError(f"A quiz takes at most {FEW} classes. Choose one with --positive.")


def listing(table: Table, cells: list[Words] | None = None) -> Grid:
    """A row per index, with its cell if any are given. A score stands for its prediction."""
    head, align = rows.row_head(table)
    keep = slice(-1 if table.scores is not None and table.scores.ndim == 1 else None)
    lines = [
        rows.row_cells(table, at)[keep] + ([cells[at]] if cells else []) for at in range(len(table))
    ]
    return Grid("The rows", head[keep] + (["cell"] if cells else []), lines, align[keep] + "l")


def topic_for(analysis: Binary | Multiclass) -> str:
    return "averages" if isinstance(analysis, Multiclass) else "binary"


def quiz_questions(topic: str, case: Case, dice: Dice) -> list[Question]:
    analysis = case.analysis
    if isinstance(analysis, Multiclass):
        if topic != "averages":
            raise analysis.table.ask_for_positive(f"--topic {topic}")
        return list(_averages(analysis, dice))
    ask = {"cells": _cells, "binary": _binary, "guards": _guards, "thresholds": _thresholds}
    if topic not in ask:
        raise InputError("--topic averages uses every class, so leave out --positive.")
    return [question for question in ask[topic](analysis, dice) if question]


def _row_questions(analysis: Binary, dice: Dice) -> list[Question]:
    """One row from each cell that has any."""
    table, trace, found = analysis.table, analysis.trace, []
    if table and trace:
        for code, cell in enumerate(CELLS):
            for at in dice.shuffled(spread(trace.cells == code, 8))[:1]:
                label, prediction = (
                    name(table.classes[s[at]]) for s in (trace.labels, trace.predictions)
                )
                found.append(choices.cell_question(analysis, at, cell, label, prediction))
    return dice.shuffled(found)


def _cells(analysis: Binary, dice: Dice) -> Iterator[Question]:
    if analysis.trace is None:
        raise InputError("--topic cells needs rows, and --counts has none. Use --topic binary.")
    yield from _row_questions(analysis, dice)
    if len(analysis.trace.cells) <= NARRATED:  # beyond that the matrix is shown, with the answers
        yield from (numeric.count_question(analysis, cell) for cell in dice.shuffled(CELLS))


def _binary(analysis: Binary, dice: Dice) -> Iterator[Question | None]:
    yield from _row_questions(analysis, dice)[:1]
    for metric in (PRECISION, RECALL):
        yield choices.denominator_question(analysis, metric)
        yield numeric.metric_question(analysis, metric)
    yield numeric.metric_question(analysis, F1)
    yield choices.new_row_question(analysis, HEADLINE[dice.below(2)], CELLS[dice.below(4)])
    yield choices.cost_question(analysis, bool(dice.below(2)))


def _guards(analysis: Binary, dice: Dice) -> Iterator[Question]:
    for metric in HEADLINE:
        yield choices.guard_question(analysis, metric, analysis.counts)
        yield numeric.metric_question(analysis, metric)
    trace = analysis.trace
    if trace and 1 < len(trace.cells) <= NARRATED and analysis.counts.tp:
        for metric in (PRECISION, RECALL):
            first = 1 + dice.below(min(3, len(trace.cells) - 1))
            when = f" after only the first {several(first, 'row').removeprefix('1 ')}"
            yield choices.guard_question(analysis, metric, trace.counts_at(first), when)


def _averages(analysis: Multiclass, dice: Dice) -> Iterator[Question]:
    yield choices.which_average_question(bool(dice.below(2)))
    yield from average_values(analysis)
    if not analysis.left_out:
        yield choices.micro_question(analysis)


def average_values(analysis: Multiclass) -> Iterator[Question]:
    for kind, metric in (("macro", RECALL), ("weighted", PRECISION), ("macro", F1), ("micro", F1)):
        yield numeric.average_question(analysis, kind, metric)


def _thresholds(analysis: Binary, dice: Dice) -> Iterator[Question | None]:
    yield from threshold_values(analysis, HEADLINE[dice.below(2)] is PRECISION)
    yield choices.always_question()


def threshold_values(analysis: Binary, on_precision: bool = True) -> Iterator[Question | None]:
    table, trace, cut = analysis.table, analysis.trace, analysis.cut
    if not (table and trace and cut):
        raise InputError(
            "--topic thresholds needs one score per row. Give --scores or --score-column."
        )
    for metric in (PRECISION, RECALL):
        question = numeric.metric_question(analysis, metric)
        prompt = f"Work out {metric.name} at the threshold {score_text(cut.threshold)}."
        yield replace(question, prompt=prompt, details={"threshold": float(cut.threshold)})
    if len(table) > NARRATED:  # the scores are not shown, so nothing more can be worked by hand
        return
    actual, scores = trace.labels == trace.positive, table.scores_for(trace.positive)
    higher = sorted({*scores[scores > cut.threshold]})
    if len(higher) > 1:
        raised = cut._replace(threshold=higher[1])
        old, new = score_text(cut.threshold), score_text(raised.threshold)
        event = f"The threshold rises from {old} to {new}."
        after = recount(actual, raised.passes(scores))
        yield choices.direction_question(
            analysis, PRECISION if on_precision else RECALL, event, after
        )
    swept = trace_thresholds(actual, scores, cut.inclusive)
    sweep = Sweep(table, swept, analysis.positive, analysis.negative, analysis.settings)
    yield numeric.area_question(sweep, "roc_auc", float(cut.threshold))
