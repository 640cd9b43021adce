"""What each command makes of its options. Lessons and the playground run the same table."""

from collections.abc import Callable
from typing import Any

from tracer.analyse.compare import analyse_comparison
from tracer.analyse.options import parse
from tracer.analyse.stream import analyse_stream
from tracer.analyse.sweep import analyse_any_sweep
from tracer.analyse.trace import analyse_trace
from tracer.explain.formulas import FormulaSheet
from tracer.render.output import Subject


def _check(answer: list[str], **given: Any) -> Subject:
    from tracer.practice.check import check  # practice loads only when used, so trace starts fast

    return check(answer, parse("trace", **given))


def _quiz(topic: str | None, seed: object, ask: object = None, **given: Any) -> Subject:
    from tracer.practice.quiz.deck import deck

    return deck(topic, 1 if seed is None else seed, parse("trace", **given), ask)


SUBJECTS: dict[str, Callable[..., Subject]] = {
    "trace": lambda **given: analyse_trace(parse("trace", **given)),
    "sweep": lambda **given: analyse_any_sweep(parse("sweep", **given)),
    "compare": lambda **given: analyse_comparison(parse("compare", **given)),
    "stream": lambda **given: analyse_stream(parse("stream", **given)),
    "quiz": _quiz,
    "check": _check,
    "formulas": lambda math=False, **_: FormulaSheet(math),
}
