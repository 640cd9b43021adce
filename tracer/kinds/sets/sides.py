"""One side's sets, from cells of names, lists, an indicator matrix or a score for each label."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracer.count.thresholds import Cut
from tracer.errors import InputError
from tracer.kinds.sets.cells import is_a_set, is_bracketed, unbracketed
from tracer.numbers import Codes, Mask
from tracer.phrases import option, quoted
from tracer.read.values.columns import Cells, ClassCollector, ScoreCollector
from tracer.read.values.names import TRUTH, is_fractional, spelling

Where = Callable[[int], str]  # a row's place, as its owner would look for it


class Side(NamedTuple):
    """Each member of each set, as its row and its place in `names`."""

    names: list[str]
    rows: Codes
    codes: Codes
    size: int
    is_matrix: bool = False  # then `names` are its columns, or their positions
    has_header: bool = False
    as_names: "Side | None" = None  # another reading of rows such as [0, 1]
    cut: bool = False  # whether it came from scores


def as_lists(cells: Cells, separators: str = "|;,") -> list[Any]:
    """The first of the separators that any cell has joins the names in every cell."""
    texts = {cell for cell in cells if isinstance(cell, str)}
    joined = [text for text in texts if not is_bracketed(text.strip())]
    mark = next((mark for mark in separators if any(mark in text for text in joined)), "\0")
    read = {
        text: unbracketed(text.strip()) if is_bracketed(text.strip()) else text.split(mark)
        for text in texts
    }
    read = {text: [] if not text.strip() else found for text, found in read.items()}

    def one(cell: Any) -> Any:
        if isinstance(cell, str):
            return read[cell]
        return (
            cell if isinstance(cell, Mapping) or is_a_set(cell) else [cell][: bool(spelling(cell))]
        )

    return [cell if type(cell) is list else one(cell) for cell in cells]


def of_cells(cells: Cells, what: str, where: Where, cut: Cut | None) -> Side:
    """Equal rows of 0 and 1 are an indicator matrix, and any other rows are names."""
    lists = as_lists(cells)
    if isinstance(lists[0], Mapping) and lists[0]:
        names = [*lists[0]]
        columns = [
            [isinstance(each, Mapping) and each.get(name) for each in lists] for name in names
        ]
        return of_columns([*map(spelling, names)], columns, what, where, cut)
    sizes = np.fromiter(map(len, lists), int, len(lists))
    collector = ClassCollector(f"the {what}")
    if sizes.any():
        collector.add([*chain.from_iterable(lists)])
    column = collector.column()
    names, rows = [*map(spelling, column.values)], np.repeat(np.arange(len(lists)), sizes)
    named = np.array([*map(bool, names)], bool)[column.codes]
    as_names = Side(names, rows[named], column.codes[named], len(lists))
    is_ordered = not isinstance(lists[0], set | frozenset)
    is_binary = all(name.lower() in ("0", "1", "true", "false") for name in names)
    has_scores = cut and any(map(is_fractional, names)) and all(map(_is_a_score, names))
    if not (is_ordered and names and (is_binary or has_scores)):
        return as_names
    repeats = len(np.unique(rows * len(names) + column.codes)) < len(rows)
    if (sizes == sizes[0]).all():
        matrix = of_columns(None, [*zip(*lists)], what, where, cut)
        return matrix if repeats or has_scores else matrix._replace(as_names=as_names)
    if repeats or has_scores:
        odd = int((sizes != sizes[0]).argmax())
        raise InputError(
            f"The {what} have {sizes[0]} values at {where(0)}, but {sizes[odd]} at {where(odd)}. "
            "Give every row a value for each label."
        )
    return as_names


def _is_a_score(name: str) -> bool:
    return is_fractional(name) or bool(re.fullmatch(r"-?\d+", name))


def of_columns(
    names: Sequence[str] | None, columns: Sequence[Cells], what: str, where: Where, cut: Cut | None
) -> Side:
    """A column for each label. With a cut, they may hold scores."""
    titles = [*(names or map(str, range(len(columns))))]
    if len({*titles}) < len(titles):
        raise InputError(f"Two columns of the {what} have one name. Give each label its own.")
    values = np.column_stack([*map(_numbers, columns)])
    return of_array(values, what, where, cut, names, lambda row, at: columns[at][row])


def of_array(
    values: NDArray[Any],
    what: str,
    where: Where,
    cut: Cut | None,
    names: Sequence[str] | None = None,
    as_given: Callable[[int, int], object] | None = None,
) -> Side:
    titles = [*(names or map(str, range(values.shape[1])))]
    marked: Mask = values == 1
    is_binary = np.count_nonzero(marked) == np.count_nonzero(values)
    if not is_binary:
        odd = ~np.isfinite(values) if cut else ~(marked | (values == 0))
        for row, at in np.argwhere(odd)[:1].tolist():
            cell = as_given(row, at) if as_given else values[row, at]
            scores = f", or give scores with {option('scores')}" if what == "predictions" else ""
            raise InputError(
                f"The {what} have {quoted(cell)} for the label {quoted(titles[at])} at "
                f"{where(row)}. Give {'a number' if cut else '0 or 1' + scores}."
            )
    if cut and not is_binary:
        threshold = np.result_type(values, np.float32).type(cut.threshold)
        marked = cut._replace(threshold=threshold).passes(values)
    rows, codes = np.divmod(np.flatnonzero(marked), len(titles))
    return Side(titles, rows, codes, len(values), True, names is not None, cut=not is_binary)


def _numbers(cells: Cells) -> NDArray[Any]:
    if isinstance(cells[0], str) and cells[0].strip().lower() in TRUTH.keys() - {"0", "1"}:
        cells = [TRUTH.get(str(cell).strip().lower(), cell) for cell in cells]
    collector = ScoreCollector("")
    collector.add(cells)
    return collector.column().values
