"""A value that a lesson's prose asks for, as `tracer: recall`, from the block above it."""

import re

from tracer.analyse.options import AREA_NAMES, find_metric
from tracer.errors import InputError
from tracer.explain.compare.tosses import SMALLEST, p_digits
from tracer.explain.words import count_text
from tracer.explain.working import quotient, shown
from tracer.measure.binary import Binary
from tracer.measure.class_sweeps import ClassSweeps
from tracer.measure.comparison import Comparison
from tracer.measure.multiclass import Multiclass
from tracer.measure.results import Result
from tracer.measure.rounding import decimal
from tracer.measure.scores import every_score
from tracer.measure.stream import Stream
from tracer.measure.sweep import Sweep
from tracer.phrases import quoted
from tracer.practice.check import Checked

ASKED = re.compile(r"tracer:\s*(.*)", re.S)
_PREFIXES = ("micro", "macro", "weighted", "first", "second")
_Values = dict[str, Result | str]


def _results(subject: object) -> _Values:
    if isinstance(subject, Binary | Multiclass):
        found: _Values = {key: score.result for key, score in every_score(subject).items()}
        cells = subject.known.items() if isinstance(subject, Binary) else ()
        return {cell.lower(): count_text(count) for cell, count in cells} | found
    if isinstance(subject, Sweep):
        return {**subject.results}
    if isinstance(subject, ClassSweeps):
        averages = subject.averages.items()
        return {f"{kind}_{key}": each for kind, found in averages for key, each in found.items()}
    if isinstance(subject, Comparison):
        return _of_comparison(subject)
    if isinstance(subject, Stream) and len(result := subject.result()) == 1:
        return dict.fromkeys(("result", subject.name), decimal(float(result[0])))
    return {}


def _of_comparison(analysis: Comparison) -> _Values:
    pair = analysis.pair
    models: list[_Values] = [{"accuracy": each} for each in analysis.accuracies]
    for model, more in zip(models, (pair.first, pair.second) if pair else ()):
        model |= _results(more)
    for model, sweep in zip(models, pair.sweeps if pair else ()):
        model |= sweep.results
    found: _Values = {key: count_text(count) for key, count in analysis.right._asdict().items()}
    if not analysis.weighted:
        found["p"] = p_digits(analysis) or f"below {SMALLEST}"
    for order, model in zip(("first", "second"), models):
        found |= {f"{order}_{key}": value for key, value in model.items()}
    return found


def value_of(asked: str, subject: object) -> str:
    """`asked` is a name such as macro F1, perhaps followed by the word fraction."""
    subject = subject.analysis if isinstance(subject, Checked) else subject
    values = _results(subject)
    if not values:
        raise InputError(
            f"There is no block above to take {quoted(asked)} from. Move it below one."
        )
    if size := getattr(subject, "size", None):
        values["rows"] = count_text(size)
    words = asked.lower().replace("_", " ").split()
    as_fraction = words[-1:] == ["fraction"] and bool(words.pop())
    prefixes = [word for word in words[:-1] if word in _PREFIXES]
    name = " ".join(words[len(prefixes) :])
    value = values.get(
        "_".join([*prefixes, find_metric(name, AREA_NAMES) or name.replace(" ", "_")])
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
