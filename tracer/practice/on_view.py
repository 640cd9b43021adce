"""The values of a walkthrough that is already made, which a student can pick from and check."""

from itertools import takewhile

from tracer.explain.values import Value, Values
from tracer.measure.averages import FEW

_CLASSES = 4 * FEW  # whose own values are offered


def on_view(values: Values) -> list[Value]:
    """Those in the answer come first. What the input does not determine is left out."""
    every = takewhile(lambda value: (value.key.place or 0) < _CLASSES, values)
    found = {value.key: value for value in (*values.answer, *every)}
    return [value for value in found.values() if not value.result.lacks]
