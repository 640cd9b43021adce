"""A metric's name becomes the question about it, for `check` and for --ask."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tracer.count.selection import NARRATED
from tracer.errors import InputError
from tracer.explain.words import plain, series
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes.analysis import Multiclass
from tracer.kinds.sweep.analysis import Sweep
from tracer.kinds.sweep.inputs import analyse_sweep, sweep_of
from tracer.measure.areas import AREAS
from tracer.measure.averages import AVERAGES
from tracer.options.metrics import AREA_NAMES, CELL_ALIASES, metric_key
from tracer.options.not_offered import not_offered
from tracer.options.typed import typed_names
from tracer.phrases import option
from tracer.practice.questions import numeric
from tracer.practice.questions.question import Question
from tracer.read.table import ask_for_positive

_AVERAGES = (*AVERAGES, "samples")
ALSO_ASKED = {**CELL_ALIASES, **AREA_NAMES}


class Ask(NamedTuple):
    key: str
    average: str = ""

    def __str__(self) -> str:
        return f"{self.average}_{self.key}".lstrip("_")


def parse_ask(name: object, where: str, others: Mapping[str, Sequence[str]] = ALSO_ASKED) -> Ask:
    """A metric, with any average before it or after it: macro_f1, or f1_macro."""
    kinds, text = "|".join(_AVERAGES), str(name).strip().lower()
    found = re.fullmatch(rf"({kinds})[ _-](.+)", text) or re.fullmatch(rf"(.+)[ _-]({kinds})", text)
    if found and not not_offered(text):
        average, rest = sorted(found.groups(), key=lambda part: part not in _AVERAGES)
        return Ask(metric_key(rest, where, others), average)
    return Ask(metric_key(name, where, others))


def parse_asks(value: object) -> list[Ask]:
    names = () if value is None else typed_names(value) or [""]
    return [*dict.fromkeys(parse_ask(name, option("ask")) for name in names)]


def averaged(analysis: Multiclass, kind: str) -> Multiclass:
    return replace(analysis, options=replace(analysis.options, average=kind))


def topic_for(asks: Sequence[Ask]) -> str | None:
    """The topic whose data these need, if only one has it."""
    if any(ask.key in AREAS for ask in asks):
        return "thresholds"
    return "averages" if any(ask.average for ask in asks) else None


def _undetermined(name: str, lacks: Sequence[str]) -> InputError:
    return InputError(
        f"The input does not determine {name}, so no answer can be marked: it needs "
        f"{plain(series(lacks))}. Add what it needs, or ask for another metric."
    )


def area_question(analysis: Sweep, key: str) -> Question:
    if lacks := analysis.results[key].lacks:
        raise _undetermined(AREAS[key], lacks)
    return numeric.area_question(analysis, key)


def question_on(analysis: Binary | Multiclass, key: str) -> Question:
    analysis.options.need(key, "An answer")
    metric = analysis.options.available.get(key)
    if isinstance(analysis, Binary):
        if metric is None:
            if key.upper() not in analysis.cells:
                raise _undetermined(key.upper(), ["more facts"])
            return numeric.count_question(analysis, key.upper())
        if lacks := analysis.results[key].lacks:
            raise _undetermined(metric.name, lacks)
        return numeric.metric_question(analysis, metric)
    if metric and key in analysis.whole:
        return numeric.matrix_question(analysis, metric)
    if metric is None or not metric.averages:
        raise ask_for_positive(key, analysis.classes)
    if key not in analysis.averaged:
        analysis = replace(analysis, options=replace(analysis.options, metrics=(key,)))
    return numeric.average_question(analysis, analysis.kinds[0], metric)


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


def _of_classes(analysis: Multiclass, ask: Ask) -> Iterator[Question]:
    metric = analysis.options.available.get(ask.key)
    if ask.key in analysis.whole and not ask.average:
        yield question_on(analysis, ask.key)
    elif metric and metric.averages and ask.average != "samples":
        for kind in [ask.average] if ask.average else ("macro", "weighted", "micro"):
            yield question_on(averaged(analysis, kind), ask.key)
    else:
        raise InputError(
            f"{option('ask')} names {ask}, which several classes do not have. Ask for one such "
            "as macro_f1, accuracy or kappa."
        )


def asked_questions(analysis: Binary | Multiclass, asks: Sequence[Ask]) -> list[Question]:
    found: list[Question] = []
    for ask in asks:
        if isinstance(analysis, Multiclass):
            found += _of_classes(analysis, ask)
        elif ask.average:
            raise InputError(
                f"{option('ask')} names {ask}, which needs several classes. Use "
                f"{option('topic', 'averages')}."
            )
        elif ask.key in AREAS:
            found.append(area_question(_swept(analysis, ask.key), ask.key))
        else:
            found.append(question_on(analysis, ask.key))
    return [*{question.column: question for question in found}.values()]
