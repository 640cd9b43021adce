"""A key becomes the question about its value, for `check`, the playground and --ask."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from tracer.count.selection import NARRATED
from tracer.errors import InputError
from tracer.explain.values import Sort, Value
from tracer.explain.words import plain, series
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.kind import Kind
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.inputs import analyse_sweep, sweep_of
from tracer.kinds.sweep.values import area_value
from tracer.kinds.trace.inputs import kind_of_trace
from tracer.measure.areas import AREAS
from tracer.measure.keys import Key
from tracer.measure.metric import Metric
from tracer.options.metrics import AREA_NAMES, CELL_ALIASES, value_key
from tracer.options.typed import typed_names
from tracer.phrases import option
from tracer.practice.questions import numeric
from tracer.practice.questions.question import Question

ALSO_ASKED = {**CELL_ALIASES, **AREA_NAMES}


def _metric(value: Value) -> Metric:
    metric: Metric = value.about.options.available[value.key.metric]
    return metric


# Each sort of value has its own hints, and its own wrong formulas.
_QUESTIONS: dict[Sort, Callable[[Value], Question]] = {
    "count": lambda v: numeric.count_question(v.about, v.key.metric.upper()),
    "metric": lambda v: numeric.metric_question(v.about, _metric(v)),
    "average": lambda v: numeric.average_question(v.about, v.key.average, _metric(v)),
    "matrix": lambda v: numeric.matrix_question(v.about, _metric(v)),
    "class": numeric.class_question,
    "area": lambda v: numeric.area_question(v.about, v.key.metric),
    "other": numeric.value_question,
}


def question_about(value: Value) -> Question:
    if lacks := value.result.lacks:
        raise InputError(
            f"The input does not determine {value.name}, so no answer can be marked: it needs "
            f"{plain(series(lacks))}. Add what it needs, or ask for another metric."
        )
    question = _QUESTIONS[value.sort](value)
    return question if value.sort == "class" else replace(question, subject=value.name)


def questions_on(kind: Kind[Any], key: Key, typed: str) -> list[Question]:
    """One for each value that the key may mean."""
    kind.analysis.options.need(key.metric, "An answer")
    values = kind.values()
    if meant := values.meant(key):
        return [question_about(value) for value in meant]
    if advice := values.advice(key, typed):
        raise advice
    if alone := values.meant(key._replace(average="")):
        raise InputError(
            f"There is no {key.average} average of {alone[0].name} here. Ask for {key.metric} "
            "alone.",
            "answers",
        )
    raise InputError(f"This input has no {key}. Ask for another value.", "answers")


def parse_asks(value: object) -> list[Key]:
    names = () if value is None else typed_names(value) or [""]
    return [*dict.fromkeys(value_key(name, option("ask"), ALSO_ASKED) for name in names)]


def topic_for(asks: Sequence[Key]) -> str | None:
    """The topic whose data these need, if only one has it."""
    if any(ask.metric in AREAS for ask in asks):
        return "thresholds"
    return "averages" if any(ask.average for ask in asks) else None


def _question_on(analysis: Binary | Multiclass, key: Key) -> Question:
    return questions_on(kind_of_trace(analysis), key, str(key))[0]


def _swept(analysis: Binary, key: str) -> Sweep:
    if analysis.rows and len(analysis.rows.table) > NARRATED:
        raise InputError(
            f"{option('ask')} names {key}, which needs every score in view. A quiz shows at most "
            f"{NARRATED} rows, so give fewer."
        )
    if analysis.options.source.ranking is not None:
        return analyse_sweep(analysis.options)
    if not (analysis.rows and analysis.rows.cut):
        raise InputError(
            f"{option('ask')} names {key}, which needs scores. Use {option('topic', 'thresholds')}."
        )
    return sweep_of(analysis.rows.table, analysis.rows.trace.positive, analysis.options)


def _of_classes(analysis: Multiclass, ask: Key) -> Iterator[Question]:
    metric = analysis.options.available.get(ask.metric)
    if ask.metric in analysis.whole and not ask.average:
        yield _question_on(analysis, ask)
    elif metric and metric.averages and ask.average != "samples":
        for kind in [ask.average] if ask.average else ("macro", "weighted", "micro"):
            yield _question_on(analysis, ask._replace(average=kind))
    else:
        raise InputError(
            f"{option('ask')} names {ask}, which several classes do not have. Ask for one such "
            "as macro_f1, accuracy or kappa."
        )


def asked_questions(analysis: Binary | Multiclass, asks: Sequence[Key]) -> list[Question]:
    found: list[Question] = []
    for ask in asks:
        if isinstance(analysis, Multiclass):
            found += _of_classes(analysis, ask)
        elif ask.average:
            raise InputError(
                f"{option('ask')} names {ask}, which needs several classes. Use "
                f"{option('topic', 'averages')}."
            )
        elif ask.metric in AREAS:
            found.append(question_about(area_value(_swept(analysis, ask.metric), ask)))
        else:
            found.append(_question_on(analysis, ask))
    return [*{question.column: question for question in found}.values()]
