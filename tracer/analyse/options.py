"""Options are parsed here, once, whether they were typed in a command or passed in Python."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from tracer import limits
from tracer.count.cells import CELLS
from tracer.count.selection import EVERY_STEP, NO_STEP
from tracer.errors import InputError
from tracer.measure.averages import AVERAGES
from tracer.measure.options import Options
from tracer.measure.registry import METRICS
from tracer.measure.results import Convention
from tracer.phrases import option, quoted
from tracer.read.source import Source
from tracer.read.typed import one_of, typed_names, typed_number, typed_pairs, whole_number

SECTIONS = {
    "trace": (
        "input",
        "rows",
        "matrix",
        "working",
        "intervals",
        "groups",
        "results",
        "what-if",
        "notes",
    ),
    "compare": ("input", "rows", "matrix", "curves", "working", "intervals", "results"),
    "sweep": ("input", "thresholds", "curves", "working", "choice", "results", "what-if", "notes"),
    "stream": ("input", "batches", "results"),
}
AREA_NAMES = {
    "roc_auc": ("roc_auc", "auc", "auroc", "roc"),
    "average_precision": ("average_precision", "ap", "pr_auc", "auprc"),
}


def _plain(name: object) -> str:
    """Without case or punctuation, but for the sign that tells LR+ from LR-."""
    text = re.sub(r"-$", "minus", str(name).strip().lower().replace("+", "plus"))
    return re.sub(r"[\W_]", "", text).removesuffix("score")


def find_metric(name: object, others: Mapping[str, Iterable[str]] = {}) -> str | None:
    """A metric's key, by any of its names, so that sensitivity means recall."""
    names = {m.key: (m.key, m.name, *m.aliases) for m in METRICS} | dict(others)
    return {_plain(n): key for key, every in names.items() for n in every}.get(_plain(name))


def metric_key(name: object, where: str, others: Mapping[str, Iterable[str]] = {}) -> str:
    if key := find_metric(name, others):
        return key
    if find_metric(name, AREA_NAMES):
        raise InputError(
            f"{quoted(name)} is an area under a curve, which takes every threshold, so {where} "
            "cannot name it. Give the scores to sweep instead."
        )
    keys = ", ".join([*(metric.key for metric in METRICS), *others])
    raise InputError(f"{where} does not know {quoted(name)}. Choose from {keys}.")


def needs_setting(key: str, options: Options, where: str) -> None:
    """F-beta has no value without a beta, nor cost without prices."""
    for metric in METRICS:
        if metric.key == key and key not in options.available:
            example = option(metric.setting, 2 if metric.setting == "beta" else "fp=1,fn=5")
            raise InputError(f"{where} names {key}, which needs an option such as {example}.")


def _metrics(value: object, name: str) -> frozenset[str]:
    keys = frozenset(metric_key(each, name, {"all": ["all"]}) for each in typed_names(value))
    if not keys:
        raise InputError(
            f"{name} names no metric. Give some, as in {option('metrics', 'recall,f1')}."
        )
    return keys


def _steps(value: object, name: str) -> slice:
    if isinstance(value, slice | range):
        value = ":".join("" if n is None else str(n) for n in (value.start, value.stop, value.step))
    text = str(value).replace(" ", "").lower()
    if text in ("all", "none"):
        return EVERY_STEP if text == "all" else NO_STEP
    if re.fullmatch(r"-?\d{1,18}", text):
        return slice(int(text), int(text) + 1 or None)
    if re.fullmatch(r"(-?\d{1,18})?:(-?\d{1,18})?(:([1-9]\d{0,17})?)?", text):
        return slice(*(int(end) if end else None for end in text.split(":")))
    raise InputError(
        f"{name} does not take {quoted(value)}. Give START:STOP, such as 0:10, or all or none."
    )


def _only(value: object, name: str) -> frozenset[str]:
    chosen = {one_of(each, name, (*CELLS, "errors")) for each in typed_names(value)}
    return frozenset(chosen - {"errors"} | ({"FP", "FN"} if "errors" in chosen else set()))


def _convention(value: object, name: str) -> Convention:
    return Convention(one_of(str(value).removesuffix(".0"), name, (c.value for c in Convention)))


def _beta(value: object, name: str) -> Fraction | float:
    return math.inf if str(value) == "inf" else typed_number(value, name, 0, 10**6)


def _level(value: object, name: str) -> Fraction:
    """0.95, 95% and 95 are one level."""
    text = str(value).strip()
    number = typed_number(text.removesuffix("%"), name)
    level = number / 100 if text.endswith("%") or number >= 50 else number
    if not Fraction(1, 2) <= level <= 1 - Fraction(1, 10**9):
        raise InputError(
            f"{name} is the interval's level, from 0.5 to below 1, and not {quoted(value)}. "
            "The usual one is 0.95."
        )
    return level


def _costs(value: object, name: str) -> dict[str, Fraction]:
    given = typed_pairs(value, name, [cell.lower() for cell in CELLS], "fp=1,fn=5")
    return {
        cell: typed_number(given[cell.lower()], f"{cell.lower()} in {name}", -(10**18), 10**18)
        for cell in CELLS
        if cell.lower() in given
    }


def _thresholds(value: Any, name: str) -> tuple[float, ...]:
    given = [*value] if np.ndim(value) else [value]
    values = [
        each for item in given for each in (typed_names(item) if isinstance(item, str) else [item])
    ]
    whole_number(len(values), f"The number of values in {name}", 1, limits.THRESHOLDS)
    return tuple(float(typed_number(each, name, 0, 1)) for each in values)


_PARSERS: dict[str, Callable[[Any, str], object]] = {
    "average": partial(one_of, choices=("binary", *AVERAGES)),
    "batch_size": partial(whole_number, least=1),
    "beta": _beta,
    "classes": lambda value, _: tuple(typed_names(value)),
    "costs": _costs,
    "curve": partial(one_of, choices=("ROC", "PR")),
    "interval": _level,
    "metrics": _metrics,
    "min_precision": partial(typed_number, least=0, most=1),
    "min_recall": partial(typed_number, least=0, most=1),
    "num_thresholds": partial(whole_number, least=1, most=limits.THRESHOLDS),
    "only": _only,
    "steps": _steps,
    "threshold": lambda value, name: float(typed_number(value, name)),
    "thresholds": _thresholds,
    "title": lambda value, _: " ".join(str(value).split()),
    "top_k": partial(whole_number, least=1),
    "zero_division": _convention,
}


def _sections(command: str, names: object, brief: object) -> frozenset[str] | None:
    if brief and names is not None:
        raise InputError(
            f"{option('brief')} and {option('sections')} both choose sections. Give one."
        )
    if names is None:
        return frozenset({"matrix", "intervals", "groups", "results"}) if brief else None
    every = typed_names(names) or [""]
    return frozenset(one_of(name, option("sections"), SECTIONS[command]) for name in every)


def parse(command: str, **given: Any) -> Options:
    """An option that is None takes its default."""
    of_source = {field.name for field in fields(Source)}
    sections = _sections(command, given.pop("sections", None), given.get("brief"))
    values = {key: value for key, value in given.items() if value is not None}
    source = Source.of(**{key: values.pop(key) for key in of_source & values.keys()})
    for key in values.keys() & _PARSERS.keys():
        values[key] = _PARSERS[key](values[key], option(key))
    options = Options(source, sections=sections, **values)
    for key in options.metrics or ():
        needs_setting(key, options, option("metrics"))
    return options


def refuse_unused(given: Mapping[str, object], reason: str) -> None:
    """`given` says, for each option's key, whether it was given."""
    for key, value in given.items():
        if value:
            raise InputError(f"{reason}, so {option(key)} does not apply. Leave it out.")
