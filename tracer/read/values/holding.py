"""The one decision on what a cell holds: a class, a set of labels, or a sequence."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tracer.errors import InputError, InputQuestion, Note, choice
from tracer.numbers import Codes
from tracer.options.source import Source
from tracer.phrases import option
from tracer.read import looks
from tracer.read.values import marks, slips, tags
from tracer.read.values.cell_lists import as_joined, in_lists
from tracer.read.values.columns import ClassColumn, Columns, ListColumn
from tracer.read.values.names import spelling


def decided(columns: Columns, source: Source, names: Sequence[object] | None) -> Source:
    """The source, as `multilabel` if the rows are sets. They may be only if `names` is not None."""
    columns.classes = in_lists(columns.classes, source)
    lists = [side for side in columns.classes if isinstance(side, ListColumn)]
    if source.entities:
        tags.as_tokens(columns)
    if source.entities or not lists:
        return source
    firsts = [replace(c, values=[*map(spelling, c.values[:1000])]) for c in columns.classes]
    slips.refuse_scores_as_classes(firsts)
    if not source.multilabel and (_as_classes(columns) or _as_items(columns, lists, source)):
        return source
    if names is None:
        raise InputError(
            f"The rows of {lists[0].name} are lists, where one class belongs. Only trace and check "
            f"take multilabel rows, as with {option('multilabel', True)}."
        )
    if not source.multilabel and lists[0] is not columns.classes[0]:
        raise InputQuestion(
            "Each row has one label, but a list of predictions.",
            "Does every class in the list count as predicted?",
            [choice("Yes: they are sets of labels", multilabel=True)],
            "If only the first one counts, give that one alone.",
        )
    source = replace(source, multilabel=True)
    sides = _with_gaps_settled(as_joined(columns.classes, source), columns, source)
    marks.as_sets(sides, columns, source, names)
    return source


def _as_classes(columns: Columns) -> bool:
    """Whether every row is a list of one class, or one-hot. If so, it becomes that class."""
    sides, notes = [], []
    for side in columns.classes:
        if isinstance(side, ListColumn):
            if (side.sizes == 1).all() and side.is_ordered and not side.fields:
                notes.append(f"Unwrapped the lists in {side.name}, which each hold one class.")
                side = ClassColumn(side.name, side.values, side.codes)
            elif (hot := _one_hot(side)) is not None and (names := _hot_names(side, columns)):
                how = "header" if names is side.headers else "position"
                notes.append(f"The rows of {side.name} are one-hot; a class is the {how} of its 1.")
                side = ClassColumn(side.name, names, hot).take(np.arange(side.rows))
            else:
                return False
        sides.append(side)
    columns.classes = sides
    columns.notes += map(Note, notes)
    return True


def _hot_names(side: ListColumn, columns: Columns) -> Sequence[object]:
    """The headers, if the other side has them too. There are none if its headers are others."""
    for other in (each for each in columns.classes if each is not side and side.headers):
        if headers := getattr(other, "headers", ()):
            return side.headers if {*headers} & {*side.headers} else []
        if not isinstance(other, ListColumn) and {*other.spelled().values} <= {*side.headers}:
            return side.headers
    return range(side.sizes[0])


def _one_hot(side: ListColumn) -> Codes | None:
    if side.fields or not marks.is_a_matrix(side):
        return None
    is_one = side.having([mark == "1" for mark in marks.marks_of(side)])
    if np.count_nonzero(is_one) != side.rows:
        return None
    places = is_one.reshape(side.rows, -1).argmax(axis=1)
    return places if is_one[np.arange(0, len(is_one), side.sizes[0]) + places].all() else None


def _as_items(columns: Columns, lists: list[ListColumn], source: Source) -> bool:
    """Whether the rows are sequences. If so, each item becomes a row."""
    same_sizes = all(np.array_equal(side.sizes, lists[0].sizes) for side in lists)
    in_step = len(lists) == len(columns.classes) > 1 and same_sizes
    is_wanted = "items" in source.assume
    if source.as_given or (all(map(marks.is_a_matrix, lists)) and not is_wanted):
        return False
    if looks.are_tags({spelling(value) for side in lists for value in side.values}):
        source.ask(
            "The labels look like tags, such as B-PER.",
            "What should be scored?",
            choice("Whole entities", entities=True),
            stands=("items", "Each token by itself"),
        )
        tags.refuse_other_lengths(lists[0].sizes, lists[-1].sizes, columns.where)
    elif not is_wanted:
        candidates = [side for side in lists if in_step or not all(marks.marks_of(side))]
        repeating = next(filter(marks.repeats, candidates), None)
        is_padded = in_step and any(map(slips.PADDING.fullmatch, lists[0].spelled().values))
        if repeating is None and not is_padded:
            return False
        if repeating and not is_padded and not (in_step and repeating is lists[0]):
            sequences = [choice("Sequences: score each item", assume="items")] if in_step else []
            raise InputQuestion(
                f"A row of {repeating.name} repeats an item, as a sequence does.",
                "Are the rows sets or sequences?",
                [choice("Sets: count a repeated label once", multilabel=True), *sequences],
                "" if in_step else "As sequences, the two sides differ in length.",
            )
    if in_step:
        columns.note(
            "The rows are sequences, so each item was counted as a row of its own. To read each "
            f"row as a set, add {option('multilabel', True)}."
        )
        columns.item_by_item(lists)
    return in_step


def _with_gaps_settled(
    sides: list[ListColumn], columns: Columns, source: Source
) -> list[ListColumn]:
    """A line of empty cells is a row of empty sets only where other rows have an empty set."""
    if source.assumes("empty-sets"):
        return [side if side.headers else side.spelled().without({""}) for side in sides]
    if columns.lines is None or not columns.empty:
        return sides
    is_bare = np.isin(columns.lines, columns.empty)
    has_empty_sets = any((side.sizes[~is_bare] == 0).any() for side in sides)
    return sides if has_empty_sets else [side.filled(is_bare, None) for side in sides]
