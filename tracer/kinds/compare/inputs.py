"""Two models' outputs, or the counts of who was right, become a comparison."""

from dataclasses import replace

import numpy as np

from tracer.analysis import about
from tracer.count.selection import asked_for
from tracer.errors import InputError, InputQuestion
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.compare.analysis import ORDER, Comparison
from tracer.kinds.compare.pair import Pair, Predictor, Right, table_of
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
from tracer.read.table import Outputs, Table
from tracer.read.values.columns import recode
from tracer.read.values.names import is_number


def analyse_comparison(options: Options) -> Comparison:
    source, story = opened(options.source)
    options = replace(options, source=source)
    if source.counts is not None:
        return _of_counts(options)
    table = _with_classes_uncut(_table(source, options.threshold is not None, story))
    if all(model.scores is None for model in table.models):
        _refuse_a_threshold(options, source)
    pair = _with_curves(_pair(table, options), table)
    asked_for(options.steps, len(pair.changed))
    comparison = _comparison(table, pair)
    if not pair.ties:
        return comparison
    other_rule = replace(options, inclusive=not options.inclusive)
    return replace(comparison, by_other_rule=_comparison(table, _pair(table, other_rule)))


def _pair(table: Table, options: Options) -> Pair:
    first, second = _models(table, options)
    return Pair(first, second, options)


def _with_curves(pair: Pair, table: Table) -> Pair:
    """Curves need a positive class, and both models' scores."""
    first = pair.first
    positive = first.positive if isinstance(first, Binary) else None
    if cut := first.rows and first.rows.cut:
        positive = cut.positive
    if positive is None or any(model.scores is None for model in table.models):
        return pair
    code, sweeps = table_of(first).classes.index(positive), []
    for own in map(table_of, (first, pair.second)):
        if own.score_classes and code not in own.score_classes:
            return pair  # only the other model knows this class
        own = replace(own, scores=own.scores_for(code), score_classes=())
        sweeps.append(sweep_of(own, code, pair.options))
    return replace(pair, sweeps=sweeps)


def _comparison(table: Table, pair: Pair) -> Comparison:
    names = [model.name for model in table.models]
    notes = tuple(dict.fromkeys(pair.first.origin.notes + pair.second.origin.notes))
    table = replace(table, origin=table.origin._replace(notes=notes))
    right, apart = Right.of(pair.trace.counts), names if names[0] != names[1] else ORDER
    return Comparison(**about(table, pair.options), names=apart, right=right, pair=pair)


def _refuse_a_threshold(options: Options, source: Source) -> None:
    if options.threshold is not None and source.other_file is not None:
        raise InputError(
            f"{option('threshold')} needs scores in each file. Name their column with "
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
            f"column of each with {option('model')}. For two confusion matrices, give "
            f"{option('counts')} or {option('matrix')} for each.",
            "model",
        )
    return read_table(source, need_scores, story)


def _with_classes_uncut(table: Table) -> Table:
    """A threshold has whole numbers read as scores. Those that all name classes are not."""
    codes = {float(name): at for at, name in enumerate(table.classes) if is_number(name)}
    models = []
    for model in table.models:
        scores = model.scores
        if scores is not None and scores.ndim == 1 and np.isin(scores, [*codes]).all():
            values, places = np.unique(scores, return_inverse=True)
            said = recode(places, [codes[value] for value in values.tolist()])
            model = model._replace(predictions=said, scores=None)
            table = table.noting(
                f"Every value of {quoted(model.name)} is a class, so those are its predictions, "
                "and the threshold does not apply to them."
            )
        models.append(model)
    return replace(table, models=tuple(models))


def _is_cut(model: Outputs, options: Options) -> bool:
    """A score for each class predicts the highest, unless a threshold is given."""
    return model.scores is not None and (model.scores.ndim == 1 or options.threshold is not None)


def _models(table: Table, options: Options) -> list[Predictor]:
    if any(_is_cut(model, options) for model in table.models):  # so that both have one positive
        table, code = table.with_positive(options.positive, "A threshold on scores")
        options = replace(options, positive=table.classes[code])
    elif options.average in AVERAGES:
        reason = f"{option('average', options.average)} uses every class"
        options.refuse(["positive"], reason)
    models = []
    for model in table.models:
        own = replace(table, predictions=model.predictions, scores=model.scores)
        own = replace(own, score_header=model.name, score_classes=model.score_classes)
        try:
            own, cut = predictions_of(own, options, _is_cut(model, options))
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
        options=options, origin=Origin(), size=sum(counts), names=ORDER, right=Right(*counts)
    )
