"""Two models' outputs, or the counts of who was right, become a comparison."""

from dataclasses import replace

import numpy as np

from tracer.analysis import about
from tracer.count.selection import asked_for
from tracer.errors import InputError, InputQuestion
from tracer.kinds.compare.analysis import Comparison, Pair, Predictor, Right, table_of
from tracer.kinds.compare.two_files import read_two_files
from tracer.kinds.sweep.inputs import sweep_of
from tracer.kinds.trace.inputs import by_class, predictions_of
from tracer.measure.averages import AVERAGES
from tracer.options.settings import Options
from tracer.options.source import Source
from tracer.phrases import option, quoted
from tracer.read.examples import opened
from tracer.read.origin import Origin
from tracer.read.rows import read_table
from tracer.read.summaries.counts import read_who_was_right
from tracer.read.table import Table
from tracer.read.values.columns import recode
from tracer.read.values.names import is_number

_ORDER = ("first", "second")


def analyse_comparison(options: Options) -> Comparison:
    source, story = opened(options.source)
    options = replace(options, source=source)
    if source.counts is not None:
        return _of_counts(options)
    table = _with_classes_uncut(_table(source, options.threshold is not None, story))
    if all(model.scores is None for model in table.models):
        _refuse_a_threshold(options, source)
    first, second = _models(table, options)
    pair = Pair(first, second, options)
    if all(model.scores is not None for model in table.models) and first.rows and first.rows.cut:
        positive = table_of(first).classes.index(first.rows.cut.positive)
        sweeps = [sweep_of(table_of(model), positive, options) for model in (first, second)]
        pair = replace(pair, sweeps=sweeps)
    asked_for(options.steps, len(pair.changed))
    names = [model.name for model in table.models]
    notes = tuple(dict.fromkeys(first.origin.notes + second.origin.notes))
    table = replace(table, origin=table.origin._replace(notes=notes))
    right, apart = Right.of(pair.trace.counts), names if names[0] != names[1] else _ORDER
    return Comparison(**about(table, options), names=apart, right=right, pair=pair)


def _refuse_a_threshold(options: Options, source: Source) -> None:
    if options.threshold is not None and source.other_file is not None:
        raise InputError(
            f"{option('threshold')} needs one column of scores in each file. Name it with "
            f"{option('score_column')}, or leave the threshold out.",
            "threshold",
        )
    options.refuse(["threshold"], "Neither model has scores")


def _table(source: Source, need_scores: bool, story: Origin | None) -> Table:
    if source.other_file is not None:
        return read_two_files(source, need_scores)
    has_two = len(source.model) == 2 or (source.first is not None and source.second is not None)
    if not has_two or source.prediction_column or source.score_column:
        raise InputError(
            "A comparison needs two models, the old one first. Give a file for each, or name the "
            f"column of each with {option('model')}; or say who was right with {option('counts')}.",
            "model",
        )
    return read_table(source, need_scores, story)


def _with_classes_uncut(table: Table) -> Table:
    """A threshold has whole numbers read as scores. Those that all name classes are not."""
    codes = {float(name): at for at, name in enumerate(table.classes) if is_number(name)}
    models = []
    for model in table.models:
        if model.scores is not None and np.isin(model.scores, [*codes]).all():
            values, places = np.unique(model.scores, return_inverse=True)
            said = recode(places, [codes[value] for value in values.tolist()])
            model = model._replace(predictions=said, scores=None)
            table = table.noting(
                f"Every value of {quoted(model.name)} is a class, so those are its predictions, "
                "and the threshold does not apply to them."
            )
        models.append(model)
    return replace(table, models=tuple(models))


def _models(table: Table, options: Options) -> list[Predictor]:
    if any(model.scores is not None for model in table.models):  # so that both have one positive
        table, code = table.with_positive(options.positive, "A threshold on scores")
        options = replace(options, positive=table.classes[code])
    elif options.average in AVERAGES:
        reason = f"{option('average', options.average)} uses every class"
        options.refuse(["positive"], reason)
    models = []
    for model in table.models:
        own = replace(table, predictions=model.predictions, scores=model.scores)
        own = replace(own, score_header=model.name)
        try:
            own, cut = predictions_of(own, options, model.scores is not None)
            made, shared = by_class(own, options, cut), table.origin.notes
        except InputQuestion as question:
            raise _for_both(question, table).within(f"For {quoted(model.name)}") from None
        its_own = (
            note._replace(text=f"For {quoted(model.name)}: {note.text}")
            for note in made.origin.notes[len(shared) :]
        )
        models.append(replace(made, origin=made.origin._replace(notes=(*shared, *its_own))))
    return models


def _for_both(question: InputQuestion, table: Table) -> InputQuestion:
    """A threshold for logits or percentages would ruin the other model's probabilities."""
    scores = [model.scores for model in table.models if model.scores is not None]
    if question.option != "threshold" or all(each.min() < 0 or each.max() > 1 for each in scores):
        return question
    otherwise = "One threshold cuts both models, so first give their scores the same scale."
    return InputQuestion(question.evidence, question.doubt, question.choices[-1:], otherwise)


def _of_counts(options: Options) -> Comparison:
    others = ("positive", "average", "classes", "beta", "costs", "threshold", "metrics", "only")
    options.refuse(others, f"{option('counts')} says only who was right")
    counts = read_who_was_right(options.source.counts)
    return Comparison(
        options=options, origin=Origin(), size=sum(counts), names=_ORDER, right=Right(*counts)
    )
