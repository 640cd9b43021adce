"""What each command makes of its options. Lessons and the playground run the same table.

All but `trace` are imported when they are used, so that a command starts fast.
"""

from collections.abc import Callable
from typing import Any

from tracer.analyse.options import parse
from tracer.analyse.trace import analyse_trace
from tracer.explain.formulas import FormulaSheet
from tracer.render.output import Subject


def _sweep(**given: Any) -> Subject:
    from tracer.analyse.sweep import analyse_any_sweep

    return analyse_any_sweep(parse("sweep", **given))


def _compare(**given: Any) -> Subject:
    from tracer.analyse.compare import analyse_comparison

    return analyse_comparison(parse("compare", **given))


def _stream(**given: Any) -> Subject:
    from tracer.analyse.stream import analyse_stream

    return analyse_stream(parse("stream", **given))


def _check(answer: list[str], **given: Any) -> Subject:
    from tracer.practice.check import check

    return check(answer, parse("trace", **given))


def _quiz(topic: str | None, seed: object, ask: object = None, **given: Any) -> Subject:
    from tracer.practice.quiz.deck import deck

    return deck(topic, 1 if seed is None else seed, parse("trace", **given), ask)


SUBJECTS: dict[str, Callable[..., Subject]] = {
    "trace": lambda **given: analyse_trace(parse("trace", **given)),
    "sweep": _sweep,
    "compare": _compare,
    "stream": _stream,
    "quiz": _quiz,
    "check": _check,
    "formulas": lambda math=False, **_: FormulaSheet(math),
}
