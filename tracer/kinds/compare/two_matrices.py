"""Two models' confusion matrices, as counts or as grids, are each read as `trace` reads one."""

import re
from collections.abc import Mapping
from dataclasses import replace
from numbers import Number
from pathlib import Path
from typing import Any

from tracer.count.cells import CELLS
from tracer.errors import InputError
from tracer.kinds.compare.analysis import ORDER, Unpaired
from tracer.kinds.compare.pair import Predictor
from tracer.kinds.trace.inputs import analyse_trace
from tracer.options.settings import Options
from tracer.phrases import listed, option, quoted
from tracer.read.origin import Origin


def one_for_each(given: Any) -> list[Any]:
    """The inputs in a repeated flag or a list. One matrix, though it is a list too, stays whole."""
    is_a_list = isinstance(given, list | tuple) or getattr(given, "ndim", 0) == 3
    return [*given] if is_a_list and all(map(_is_a_whole_input, given)) else [given]


def _is_a_whole_input(item: Any) -> bool:
    """As against a count, or a row of a matrix."""
    if hasattr(item, "_fields"):
        return True
    if isinstance(item, list | tuple):
        return not any(isinstance(cell, Number | str) for cell in item)
    return not isinstance(item, Number) and getattr(item, "ndim", 2) == 2


def says_who_was_right(counts: object) -> bool:
    """Whether there is one set of counts, which are not the cells of a confusion matrix."""
    first, *others = one_for_each(counts) or [None]
    names = [*first] if isinstance(first, Mapping) else re.findall(r"\w+", str(first))
    return bool(first) and not others and {str(n).upper() for n in names}.isdisjoint(CELLS)


def read_two_matrices(options: Options) -> Unpaired:
    key = "matrix" if options.source.counts is None else "counts"
    given = one_for_each(getattr(options.source, key))
    if len(given) != 2:
        raise InputError(
            f"A comparison needs two confusion matrices, but {option(key)} has {len(given)}. "
            f"Give {option(key)} for each of the two models, the old one first. In Python, give "
            "a list of two.",
            key,
        )
    first, second = (_model(options, key, each, place) for each, place in zip(given, ORDER))
    _refuse_other_classes(first, second)
    stems = [Path(model.origin.title).stem for model in (first, second)]
    names = stems if all(stems) and stems[0] != stems[1] else ORDER
    notes = (
        note._replace(text=f"For {quoted(name)}: {note.text}")
        for name, model in zip(names, (first, second))
        for note in model.origin.notes
    )
    return Unpaired(
        options=options,
        origin=Origin(paths=first.origin.paths + second.origin.paths).noting(*notes),
        size=first.size if first.size == second.size else None,
        weighted=first.weighted or second.weighted,
        names=names,
        first=first,
        second=second,
    )


def _model(options: Options, key: str, given: Any, place: str) -> Predictor:
    try:
        return analyse_trace(replace(options, source=replace(options.source, **{key: given})))
    except InputError as error:
        raise error.within(f"For the {place} model") from None


def _refuse_other_classes(first: Predictor, second: Predictor) -> None:
    old, new = (model.matrix.classes if model.matrix else () for model in (first, second))
    if {*old} != {*new}:
        raise InputError(
            f"The first matrix has the classes {listed(old)}, but the second has {listed(new)}. "
            "Give both matrices the same classes.",
            "matrix",
        )
