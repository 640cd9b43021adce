"""Every value of a walkthrough that is already made, as a question, so that it can be checked."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from tracer.count.cells import by_cell
from tracer.explain.working import working
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes.analysis import Multiclass, PerClass
from tracer.kinds.kind import Asked, Kind
from tracer.kinds.sweep.analysis import Sweep
from tracer.measure.areas import AREAS
from tracer.measure.averages import FEW
from tracer.measure.registry import METRICS
from tracer.measure.results import Result
from tracer.measure.rounding import score_text
from tracer.options.metrics import SCORE_NAMES
from tracer.practice.asking import area_question, averaged, question_on
from tracer.practice.questions.numeric import value_question
from tracer.practice.questions.question import Question

_NAMES = {metric.key: metric.name for metric in METRICS} | AREAS | {"map": "MAP", "ece": "ECE"}
_NAMES |= {"brier": "Brier score", "p": "p-value of accuracy", "swap_p": "p-value of the swap test"}


class OnView(NamedTuple):
    name: str
    question: Callable[[], Question]


Found = Iterator[tuple[str, OnView]]


def on_view(kind: Kind[Any]) -> dict[str, OnView]:
    """The values with known mistakes come first, and then any others that it has."""
    found, analysis = dict[str, OnView](), kind.analysis
    if isinstance(analysis, Binary):
        found |= _of_one_class(analysis)
    if isinstance(analysis, PerClass):
        found |= _of_classes(kind, analysis)
    if isinstance(analysis, Sweep):
        found |= _of_a_sweep(analysis)
    return found | {key: each for key, each in _plain_values(kind) if key not in found}


def _of_one_class(analysis: Binary, where: str = "") -> Found:
    metrics = [*analysis.worked, *map(analysis.named, analysis.options.available.values())]
    names = {m.key: m.name for m in metrics if not analysis.results[m.key].lacks}
    for key, name in (names | {cell.lower(): cell for cell in analysis.cells}).items():
        yield key, OnView(name + where, partial(_renamed, analysis, key, where))


def _renamed(analysis: Binary, key: str, where: str) -> Question:
    question = question_on(analysis, key)
    return replace(question, subject=question.subject + where)


def _of_classes(kind: Kind[Any], analysis: PerClass) -> Found:
    for each in (*analysis.leading, *analysis.statistics.values()):

        def question(key: str = each.metric.key, average: str = each.average) -> Question:
            if isinstance(analysis, Multiclass):
                return question_on(averaged(analysis, average) if average else analysis, key)
            return value_question(kind.to_mark(key, average)[0])

        yield each.key, OnView(each.name, question)
    for metric in analysis.worked:
        for at, result in enumerate(analysis.per_class[metric.key][: 4 * FEW]):
            name = f"{metric.name} of class {at + 1}"
            shown = f"{metric.name} of {analysis.names[at]}"
            yield f"{metric.key}-{at}", OnView(shown, partial(_plain, metric.key, name, result))


def _of_a_sweep(analysis: Sweep) -> Found:
    """Its counts are those of the threshold in its answer, or of the whole of a ranking."""
    for key, name in AREAS.items():
        if not analysis.results[key].lacks:
            yield key, OnView(name, partial(area_question, analysis, key))
    point = len(analysis.trace.thresholds) if analysis.ranked else analysis.choices[-1].point
    if point is None:
        return
    cells, threshold = by_cell(analysis.trace.counts(point)), analysis.threshold(point)
    where = " at the chosen threshold" if threshold is None else f" at {score_text(threshold)}"
    if analysis.ranked:
        cells, where = {cell: cells[cell] for cell in ("TP", "FP", "FN")}, f" at {point}"
    options = replace(analysis.options, positive=analysis.positive)
    yield from _of_one_class(Binary.of_cells(cells, options, analysis.origin), where)


def _plain_values(kind: Kind[Any]) -> Found:
    for key, value in kind.values().items():
        if isinstance(value, str):
            try:
                exact = Fraction(value.replace(",", ""))
            except ValueError:
                continue  # such as "below 0.0001"
            value = Result(exact, is_amount="." not in value)
        if not value.lacks:
            yield key, OnView(_name(key), partial(_own_or_plain, kind, key, value))


def _name(key: str) -> str:
    """first_macro_f1 is "first macro F1"."""
    first, _, rest = key.replace("@", "_at_").partition("_")
    return _NAMES.get(key) or (f"{_NAMES.get(first, first)} {_name(rest)}" if rest else key)


def _own_or_plain(kind: Kind[Any], key: str, result: Result) -> Question:
    has_mistakes = key in SCORE_NAMES
    return (
        value_question(kind.to_mark(key, "")[0])
        if has_mistakes
        else _plain(key, _name(key), result)
    )


def _plain(key: str, name: str, result: Result) -> Question:
    question = value_question(Asked(key, name, result, [working(name, result)]))
    return replace(question, wrongs=())
