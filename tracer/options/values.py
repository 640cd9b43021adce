"""How each option's value is read from what was typed, and written back."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from tracer import limits
from tracer.count.cells import CELLS
from tracer.count.selection import EVERY_STEP, NO_STEP
from tracer.errors import InputError
from tracer.measure.results import Convention
from tracer.measure.rounding import trimmed
from tracer.options.metrics import metric_key
from tracer.options.typed import one_of, typed_names, typed_number, typed_pairs, whole_number
from tracer.phrases import option, quoted


def read_metrics(value: object, name: str) -> tuple[str, ...]:
    keys = [metric_key(each, name, {"all": ["all"]}) for each in typed_names(value)]
    if not keys:
        raise InputError(
            f"{name} names no metric. Give some, as in {option('metrics', 'recall,f1')}."
        )
    return tuple(dict.fromkeys(keys))


def read_steps(value: object, name: str) -> slice:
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


def read_only(value: object, name: str) -> frozenset[str]:
    chosen = {one_of(each, name, (*CELLS, "errors")) for each in typed_names(value)}
    return frozenset(chosen - {"errors"} | ({"FP", "FN"} if "errors" in chosen else set()))


def read_convention(value: object, name: str) -> Convention:
    return Convention(one_of(str(value).removesuffix(".0"), name, (c.value for c in Convention)))


def read_beta(value: object, name: str) -> Fraction | float:
    return math.inf if str(value) == "inf" else typed_number(value, name, 0, 10**6)


def read_level(value: object, name: str) -> Fraction:
    """0.95, 95% and 95 are one level."""
    text = str(value).strip()
    number = typed_number(text.removesuffix("%"), name)
    level = number / 100 if text.endswith("%") or number >= 50 else number
    if not Fraction(1, 2) <= level <= 1 - Fraction(1, 10**9):
        raise InputError(
            f"{name} is the confidence level, from 0.5 to below 1, and not {quoted(value)}. "
            "The usual one is 0.95."
        )
    return level


def read_costs(value: object, name: str) -> dict[str, Fraction]:
    given = typed_pairs(value, name, [cell.lower() for cell in CELLS], "fp=1,fn=5")
    return {
        cell: typed_number(given[cell.lower()], f"{cell.lower()} in {name}", -(10**18), 10**18)
        for cell in CELLS
        if cell.lower() in given
    }


def _several(value: Any, name: str, most: int) -> list[object]:
    """One number or many: in a list, with commas between, or both."""
    given = [*value] if np.ndim(value) else [value]
    values = [
        each for item in given for each in (typed_names(item) if isinstance(item, str) else [item])
    ]
    whole_number(len(values), f"The number of values in {name}", 1, most)
    return values


def read_thresholds(value: Any, name: str) -> tuple[float, ...]:
    given = _several(value, name, limits.THRESHOLDS)
    return tuple(float(typed_number(each, name, 0, 1)) for each in given)


def read_named_thresholds(value: Any, name: str) -> tuple[float, ...]:
    given = _several(value, name, limits.NAMED_THRESHOLDS)
    return tuple(float(typed_number(each, name)) for each in given)


def one_or_more(value: Any, _: str = "") -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


def read_column(value: object, _: str) -> str:
    """A header, or a position from 1."""
    return str(value)


def read_columns(value: object, _: str) -> tuple[str, ...]:
    return tuple(map(str, one_or_more(value)))


def read_path(value: object, name: str) -> object:
    if not isinstance(value, str | os.PathLike):
        raise InputError(
            f"{name} takes a file's path, not {type(value).__name__}. Give a data frame as the "
            "first argument, with the labels merged in."
        )
    return value


def write_number(value: Fraction | float) -> str:
    return trimmed(value, 100) if isinstance(value, Fraction) else str(value)


def write_costs(costs: Mapping[str, Fraction]) -> str:
    return ",".join(f"{cell.lower()}={write_number(price)}" for cell, price in costs.items())


def read_top(value: object, name: str) -> tuple[str, ...]:
    """Each stays as it was typed, which is how the JSON names it."""
    asked = tuple(dict.fromkeys(str(each).strip() for each in typed_names(value)))
    if not 0 < len(asked) <= limits.TOPS:
        raise InputError(f"{name} takes from 1 to {limits.TOPS} values, such as 100,5%.")
    for text in asked:
        share = re.fullmatch(r"(\d{1,3}(\.\d{1,12})?|\.\d{1,12}) ?%", text, re.A)
        is_a_share = share and 0 < Fraction(share[1]) <= 100
        if not (is_a_share or re.fullmatch(r"[1-9][0-9]{0,17}", text)):
            raise InputError(
                f"{name} has {quoted(text)}. Give a whole number of rows, such as 1000, or a share "
                "up to 100%, such as 5%."
            )
    return asked
