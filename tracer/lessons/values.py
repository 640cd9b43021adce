"""A value that a lesson's prose asks for, as `tracer: recall`, from the block above it."""

import re
from dataclasses import replace
from typing import Any

from tracer.errors import InputError
from tracer.explain.values import Values
from tracer.explain.words import count_text
from tracer.explain.working import quotient
from tracer.kinds.kind import Kind
from tracer.options.metrics import spelt
from tracer.phrases import quoted

ASKED = re.compile(r"tracer:\s*(.*)", re.S)


def value_of(asked: str, made: Kind[Any] | None) -> str:
    """`asked` is a name such as macro F1, perhaps followed by the word fraction."""
    # Only the main values. The others need a word on where they are from, such as a threshold.
    values = replace(made.values(), more=tuple) if made else Values()
    if not (made and values.main):
        raise InputError(
            f"There is no block above to take {quoted(asked)} from. Move it below one."
        )
    words = asked.lower().replace("_", " ").split()
    as_fraction = words[-1:] == ["fraction"]
    name, size = "_".join(words[:-1] if as_fraction else words), made.analysis.size
    if name == "rows" and size:
        return count_text(size)
    value = values.written_as(name) or values.written_as(str(spelt(name)))
    if value is None:
        known = [str(each.key) for each in values.main] + (["rows"] if size else [])
        raise InputError(f"The block above has no {quoted(asked)}. Choose from {', '.join(known)}.")
    if value.result.lacks:
        raise InputError(f"The block above does not determine {quoted(asked)}. Ask for another.")
    if not as_fraction or value.result.is_amount:
        return value.text
    if not quotient(value.result):
        raise InputError(f"In {quoted(asked)}, the value is not one fraction. Leave that word out.")
    return quotient(value.result)
