"""--ask: the metrics that a quiz or a sheet asks for, in place of its topic's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tracer.analyse.options import metric_key
from tracer.analyse.sweep import analyse_sweep, sweep_of
from tracer.errors import InputError
from tracer.measure.areas import AREAS
from tracer.measure.averages import AVERAGES
from tracer.measure.binary import Binary
from tracer.measure.multiclass import Multiclass
from tracer.measure.sweep import Sweep
from tracer.phrases import option
from tracer.practice.check import ALSO_ASKED, area_question, question_on
from tracer.practice.questions.question import Question
from tracer.read.typed import typed_names


class Ask(NamedTuple):
    key: str
    average: str = ""

    def __str__(self) -> str:
        return f"{self.average}_{self.key}".lstrip("_")


def parse_asks(value: object) -> list[Ask]:
    asks = []
    for name in () if value is None else typed_names(value) or [""]:
        found = re.fullmatch(rf"({'|'.join(AVERAGES)})[ _-](.+)", str(name).strip().lower())
        average, rest = found.groups() if found else ("", name)
        asks.append(Ask(metric_key(rest, option("ask"), ALSO_ASKED), average))
    return [*dict.fromkeys(asks)]


def topic_for(asks: Sequence[Ask]) -> str | None:
    """The topic whose data these need, if only one has it."""
    if any(ask.key in AREAS for ask in asks):
        return "thresholds"
    return "averages" if any(ask.average for ask in asks) else None


def _swept(analysis: Binary, key: str) -> Sweep:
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
    elif metric and metric.averages:
        for kind in [ask.average] if ask.average else ("macro", "weighted", "micro"):
            yield question_on(
                replace(analysis, options=replace(analysis.options, average=kind)), ask.key
            )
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
