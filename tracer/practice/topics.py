"""Each topic, defined once: what a quiz asks about a case, and what a worksheet asks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from tracer.count.cells import CELLS, recount
from tracer.count.selection import NARRATED, spread
from tracer.errors import InputError
from tracer.explain.rows import RowView
from tracer.explain.words import name
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.given.analysis import from_facts
from tracer.kinds.sweep.inputs import analyse_sweep, sweep_of
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.measure.registry import F1, HEADLINE, NPV, PRECISION, RECALL
from tracer.measure.rounding import score_text
from tracer.phrases import option, several
from tracer.practice.asking import asked_questions
from tracer.practice.generator import Dice
from tracer.practice.questions import choices, numeric
from tracer.practice.questions.question import Question

Questions = Iterable[Question | None]
LeadIn = Callable[[Binary, Metric], Question | None]


def _row_questions(analysis: Binary, dice: Dice) -> list[Question]:
    """One row from each cell that has any."""
    rows, found = analysis.rows, []
    if rows is None:
        return []
    for code, cell in enumerate(CELLS):
        for at in dice.shuffled(spread(rows.trace.cells == code, 8))[:1]:
            label = name(rows.table.classes[rows.table.labels[at]])
            said = name(rows.table.classes[rows.table.predicted[at]])
            found.append(choices.cell_question(analysis, at, cell, label, said))
    return dice.shuffled(found)


def _counts(analysis: Binary) -> Iterator[Question]:
    return (numeric.count_question(analysis, cell) for cell in CELLS)


def _cells_quiz(analysis: Binary, dice: Dice) -> Questions:
    if analysis.rows is None:
        raise InputError(
            f"The topic cells needs rows, and this input has none. Use {option('topic', 'binary')}."
        )
    yield from _row_questions(analysis, dice)
    if len(analysis.rows.trace) <= NARRATED:  # beyond that the matrix is shown, with the answers
        yield from dice.shuffled([*_counts(analysis)])


def _binary_quiz(analysis: Binary, dice: Dice) -> Questions:
    if not analysis.cells.keys() >= F1.reads:
        yield from (numeric.metric_question(analysis, metric) for metric in analysis.worked)
        return
    yield from _row_questions(analysis, dice)[:1]
    for metric in (PRECISION, RECALL):
        yield choices.denominator_question(analysis, metric)
        yield numeric.metric_question(analysis, metric)
    yield numeric.metric_question(analysis, F1)
    if analysis.options.source.ranking is not None:
        yield numeric.area_question(analyse_sweep(analysis.options), "average_precision")
    yield choices.new_row_question(analysis, HEADLINE[dice.below(2)], CELLS[dice.below(4)])
    yield choices.cost_question(analysis, bool(dice.below(2)))


def _binary_sheet(analysis: Binary) -> Questions:
    return [*_counts(analysis), *(numeric.metric_question(analysis, m) for m in HEADLINE)]


def _guarded_values(analysis: Binary) -> Questions:
    if not analysis.cells.keys() >= F1.reads:
        raise InputError(f"The topic guards needs counts. Use {option('topic', 'binary')}.")
    for metric in HEADLINE:
        yield choices.guard_question(analysis, metric, analysis.cells)
        yield numeric.metric_question(analysis, metric)


def _guards_quiz(analysis: Binary, dice: Dice) -> Questions:
    yield from _guarded_values(analysis)
    rows = analysis.rows
    if rows and 1 < len(rows.trace) <= NARRATED and analysis.counts.tp:
        for metric in (PRECISION, RECALL):
            first = 1 + dice.below(min(3, len(rows.trace) - 1))
            when = f" after only the first {several(first, 'row') if first > 1 else 'row'}"
            yield choices.guard_question(analysis, metric, rows.trace.tally(slice(first)), when)


def _average_values(analysis: Multiclass) -> Questions:
    for kind, metric in (("macro", RECALL), ("weighted", PRECISION), ("macro", F1), ("micro", F1)):
        yield numeric.average_question(analysis, kind, metric)


def _averages_quiz(analysis: Multiclass, dice: Dice) -> Questions:
    yield choices.which_average_question(bool(dice.below(2)))
    yield from _average_values(analysis)
    if not analysis.left_out:
        yield choices.micro_question(analysis)


def _threshold_values(analysis: Binary, watched: Metric = PRECISION) -> Questions:
    rows = analysis.rows
    if not (rows and rows.cut):
        raise InputError(
            "The topic thresholds needs rows with one score each. Give "
            f"{option('scores')} or {option('score_column')}."
        )
    table, trace, cut = rows.table, rows.trace, rows.cut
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
        as_shown = RowView(table, cut).score(int(np.flatnonzero(scores == higher[1])[0]))
        event = f"The threshold rises from {score_text(cut.threshold)} to {as_shown}."
        after = recount(actual, raised.passes(scores), table.weights)
        yield choices.direction_question(analysis, watched, event, after)
    yield numeric.area_question(sweep_of(table, trace.positive, analysis.options), "roc_auc")


def _thresholds_quiz(analysis: Binary, dice: Dice) -> Questions:
    yield from _threshold_values(analysis, HEADLINE[dice.below(2)])
    yield choices.always_question()


def _screening_values(analysis: Binary) -> Questions:
    if not (from_facts(analysis) and analysis.complete):
        raise InputError(
            f"The topic screening starts from rates. Give {option('rates')} with a prevalence, "
            "or no input."
        )
    yield from (numeric.count_question(analysis, cell) for cell in ("TP", "FN", "TN", "FP"))
    yield from (numeric.metric_question(analysis, metric) for metric in (PRECISION, NPV))


def _screening_quiz(analysis: Binary, _: Dice) -> Questions:
    yield from _screening_values(analysis)
    yield choices.rarer_question(analysis)


def _backwards_quiz(analysis: Binary, _: Dice) -> Questions:
    given = from_facts(analysis)
    if not (given and given.deductions):
        raise InputError(
            "The topic backwards needs facts that give a cell. Give them with "
            f"{option('given')}, or give no input."
        )
    cells = (step.key for step in given.deductions if step.key in CELLS)
    yield from (numeric.count_question(analysis, cell) for cell in cells)
    if F1.key not in given.typed and not analysis.results[F1.key].lacks:
        yield numeric.metric_question(analysis, F1)


def _backwards_sheet(analysis: Binary) -> Questions:
    return [*_counts(analysis), numeric.metric_question(analysis, F1)]


def _led_up_to(analysis: Any, asks: Sequence[Key], lead_in: LeadIn | None) -> Questions:
    """The questions of --ask, each after the one that its topic leads up with."""
    for question in asked_questions(analysis, asks):
        metric = analysis.options.available.get(question.metric or "")
        if lead_in and metric and analysis.cells.keys() >= F1.reads:
            yield lead_in(analysis, metric)
        yield question


def _denominator(analysis: Binary, metric: Metric) -> Question | None:
    has_options = metric in (PRECISION, RECALL)
    return choices.denominator_question(analysis, metric) if has_options else None


def _guard(analysis: Binary, metric: Metric) -> Question | None:
    simple = len(metric.populations) == 1 and not metric.parts
    return choices.guard_question(analysis, metric, analysis.cells) if simple else None


class Topic(NamedTuple):
    quiz: Callable[[Any, Dice], Questions]
    sheet: Callable[[Any], Questions]
    takes: type = Binary
    has_guards: bool = False  # whether its data has empty denominators
    lead_in: LeadIn | None = None
    on_both: bool = False  # whether its questions with options are about precision and recall alone

    def quiz_on(self, analysis: Any, dice: Dice, asks: Sequence[Key]) -> Questions:
        if not asks:
            return self.quiz(analysis, dice)
        if not (self.on_both and {Key("precision"), Key("recall")} <= {*asks}):
            return _led_up_to(analysis, asks, self.lead_in)
        usual = (question for question in self.quiz(analysis, dice) if question)
        kept = [q for q in usual if not q.result or Key(str(q.metric)) in asks]
        rest = [ask for ask in asks if ask.metric not in {question.metric for question in kept}]
        return [*kept, *_led_up_to(analysis, rest, self.lead_in)]

    def sheet_on(self, analysis: Any, asks: Sequence[Key]) -> list[Question]:
        """The counts stay, since the sheet has a matrix to fill in."""
        usual = [question for question in self.sheet(analysis) if question]
        if not asks:
            return usual
        counts = {question.column: question for question in usual if question.is_count}
        asked = _led_up_to(analysis, asks, _guard if self.has_guards else None)
        return [*counts.values(), *(q for q in asked if q and q.column not in counts)]


TOPICS = {
    "cells": Topic(_cells_quiz, _counts),
    "binary": Topic(_binary_quiz, _binary_sheet, lead_in=_denominator, on_both=True),
    "guards": Topic(
        _guards_quiz,
        lambda analysis: [*_counts(analysis), *_guarded_values(analysis)],
        has_guards=True,
        lead_in=_guard,
    ),
    "averages": Topic(_averages_quiz, _average_values, Multiclass),
    "thresholds": Topic(_thresholds_quiz, _threshold_values, on_both=True),
    "screening": Topic(_screening_quiz, _screening_values),
    "backwards": Topic(_backwards_quiz, _backwards_sheet),
}
