"""A value that a lesson's prose asks for, as `tracer: recall`, from the block above it."""

import re
from typing import Any

from tracer.errors import InputError
from tracer.explain.words import count_text
from tracer.explain.working import quotient, shown
from tracer.kinds.kind import Kind
from tracer.measure.results import Result
from tracer.options.metrics import AREA_NAMES, SCORE_NAMES, SET_NAMES, find_metric
from tracer.phrases import quoted

ASKED = re.compile(r"tracer:\s*(.*)", re.S)
_PREFIXES = ("micro", "macro", "weighted", "samples", "first", "second")


def value_of(asked: str, made: Kind[Any] | None) -> str:
    """`asked` is a name such as macro F1, perhaps followed by the word fraction."""
    values = made.values() if made else {}
    if not (made and values):
        raise InputError(
            f"There is no block above to take {quoted(asked)} from. Move it below one."
        )
    if size := made.analysis.size:
        values["rows"] = count_text(size)
    words = asked.lower().replace("_", " ").split()
    as_fraction = words[-1:] == ["fraction"] and bool(words.pop())
    prefixes = [word for word in words[:-1] if word in _PREFIXES]
    name = " ".join(words[len(prefixes) :])
    value = values.get(
        "_".join(
            [
                *prefixes,
                find_metric(name, AREA_NAMES | SCORE_NAMES | SET_NAMES) or name.replace(" ", "_"),
            ]
        )
    )
    if value is None:
        raise InputError(
            f"The block above has no {quoted(asked)}. Choose from {', '.join(values)}."
        )
    text = value if isinstance(value, str) else quotient(value) if as_fraction else shown(value)
    if not text:
        raise InputError(f"In {quoted(asked)}, the value is not one fraction. Leave that word out.")
    if isinstance(value, Result) and value.lacks:
        raise InputError(f"The block above does not determine {quoted(asked)}. Ask for another.")
    return text
