"""Multilabel input, in the shapes that people have it, becomes two sets for each row."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tracer.count.thresholds import Cut
from tracer.errors import InputError
from tracer.kinds.sets.cells import CellTable, is_bracketed, load, unbracketed
from tracer.kinds.sets.members import Members
from tracer.kinds.sets.rows import Extras, SetRows, classes_of
from tracer.kinds.sets.sides import Side, of_array, of_cells, of_columns
from tracer.kinds.sets.two_files import of_two_files
from tracer.numbers import Codes
from tracer.options.settings import Options
from tracer.options.source import Source
from tracer.options.typed import names_a_file
from tracer.phrases import listed, option, quoted, several
from tracer.read import looks
from tracer.read.files.plan import Needs
from tracer.read.files.roles import Planner
from tracer.read.values.columns import Cells
from tracer.read.values.names import is_fractional, spelling
from tracer.read.values.score_classes import class_of, finder, held


def read_labels(options: Options) -> SetRows:
    source = options.source
    cut = Cut(
        "", np.float64(0.5 if options.threshold is None else options.threshold), options.inclusive
    )
    if source.file is None and not source.is_frame:
        (actual, said), extras = _of_lists(source, cut), Extras(groups=source.by)
    elif source.truth is None:
        actual, said, extras = _of_one_table(load(source.file, source).table(), options, cut)
    else:
        actual, said, extras = of_two_files(options, cut)
    if actual.size != said.size:
        raise InputError(
            f"The lengths differ: the labels have {several(actual.size, 'row')} but the "
            f"predictions have {said.size:,}. Give each the same rows."
        )
    if not said.cut:
        options.refuse(["threshold"], "The predictions are sets, and not scores")
    actual, said, options = _alike(actual, said, options)
    classes, places = classes_of([actual.names, said.names], options, extras, actual.is_matrix)
    _doubt(classes, source, extras)

    def keys(side: Side, place: Codes) -> Codes:
        codes = place[side.codes]
        every = (side.rows.astype(np.int64) * len(classes) + codes)[codes >= 0]
        return every if (np.diff(every) > 0).all() else np.unique(every)

    members = Members(keys(actual, places[0]), keys(said, places[1]), actual.size, len(classes))
    return SetRows(classes, members, extras, cut if said.cut else None)


def _doubt(classes: Sequence[str], source: Source, extras: Extras) -> None:
    if looks.are_tags(classes):
        text = f"The labels look like BIO tags. To score entities, add {option('entities', True)}."
        if not source.multilabel:
            raise InputError(text)
        extras.note(text, True)
    known = {*classes}
    for name in classes:
        if len(parts := re.split("[ |;,]+", name)) > 1 and known.issuperset(parts):
            text = f"{quoted(name)} was read as one label. Join labels with |, in every row."
            return extras.note(text, True)


def _alike(actual: Side, said: Side, options: Options) -> tuple[Side, Side, Options]:
    """The two sides with one set of names, where a matrix has only positions."""
    if not (actual.is_matrix and said.is_matrix and len(actual.names) == len(said.names)):
        actual, said = actual.as_names or actual, said.as_names or said
    matrices = [side for side in (actual, said) if side.is_matrix]
    if matrices[1:] and len(actual.names) != len(said.names):
        raise InputError(
            f"The labels have {len(actual.names):,} columns, but the predictions have "
            f"{len(said.names):,}. Give both a column for each label."
        )
    if actual.has_header and said.has_header:
        find = finder(actual.names)
        said = said._replace(names=[class_of(name, find) or name for name in said.names])
        if lone := [name for name in said.names if name not in actual.names]:
            raise InputError(
                f"The predictions have the columns {listed(lone, 5)}, and the labels do not. Give "
                "both the same headers."
            )
    bare = [side for side in matrices if not side.has_header]
    names = next((side.names for side in matrices if side.has_header), None)
    chosen = [*map(spelling, options.classes or ())]
    if bare and not names and len(chosen) == len(bare[0].names) and {*chosen} - {*bare[0].names}:
        names, options = chosen, replace(options, classes=None)
    if names:
        actual, said = (
            s._replace(names=names) if s.is_matrix and not s.has_header else s
            for s in (actual, said)
        )
    elif bare and not {*actual.names, *said.names} <= {*bare[0].names, ""}:
        raise InputError(
            "One side has names, and the other has columns with no names. Name the columns, in "
            f"order, with {option('classes')}."
        )
    return actual, said, options


def typed_rows(text: str) -> Cells:
    """A list of lists, a row on each line, or rows with commas between them."""
    whole = text.strip()
    if (
        re.match(r"[\[(]\s*[\[({'\"]", whole)
        and is_bracketed(whole)
        and not re.search(r"\]\n", whole)
    ):
        return [*unbracketed(whole)]
    return text.strip("\n").split("\n" if "\n" in whole else ",")


def _of_lists(source: Source, cut: Cut) -> tuple[Side, Side]:
    by_score = source.scores is not None
    if source.labels is None or by_score == (source.predictions is not None):
        raise InputError(
            f"Give {option('labels')}, and either {option('predictions')} or {option('scores')}."
        )
    said = (source.scores, "scores", cut) if by_score else (source.predictions, "predictions", None)
    return _of_data(source.labels, "labels", None), _of_data(*said)


def _of_data(data: Any, what: str, cut: Cut | None) -> Side:
    where = "index {}".format
    if hasattr(data, "columns"):
        table = load(None, Source(labels=data)).table()
        names = [*map(spelling, table.header.names)]
        return of_columns(names, table.columns, what, where, cut)
    if hasattr(data, "tocsr"):
        found = data.tocsr().sorted_indices().tocoo()
        if (found.data == 1).all():
            positions = [*map(str, range(found.shape[1]))]
            return Side(positions, found.row.astype(int), found.col, found.shape[0], True)
        data = data.toarray()
    if names_a_file(data) or not hasattr(data, "__iter__") or isinstance(data, dict | set):
        raise InputError(f"The {what} must be a list with a set for each row, not {quoted(data)}.")
    array = np.asarray(data) if len(getattr(data, "shape", ())) > 1 else None
    if array is not None and array.ndim > 2:
        raise InputError(f"The {what} have shape {array.shape}. Give a row for each example.")
    is_numeric = array is not None and array.size and array.dtype.kind in "biuf"
    if array is not None and is_numeric and (cut or 0 <= array.min() <= array.max() <= 1):
        return of_array(array, what, where, cut)
    cells = (
        typed_rows(data)
        if isinstance(data, str)
        else [*(data if array is None else array.tolist())]
    )
    if not cells:
        raise InputError("The input is empty. Give at least one row.")
    side = of_cells(cells, what, where, cut)
    if cut and not side.is_matrix:
        raise InputError("The scores must have a number for each label, in every row.", "scores")
    if not side.is_matrix and any(map(is_fractional, side.names)):
        raise InputError(f"The {what} hold fractions. Give scores with {option('scores')}.")
    return side


def _of_one_table(table: CellTable, options: Options, cut: Cut) -> tuple[Side, Side, Extras]:
    header, extras = table.header, Extras.of(table, options)
    planner = Planner(header, options.source, Needs(scores=options.threshold is not None))
    plan = planner.choose()
    assert plan.label is not None  # the planner refuses a table without labels
    actual = of_cells(table.columns[plan.label], "labels", table.where, None)
    if plan.prediction is not None and not (
        options.threshold is not None and (plan.scores or plan.maybe)
    ):
        used = [plan.prediction]
    else:
        used = plan.scores or planner.scores_among(actual.names)
    if used[1:] or (header.holds_scores(used[0]) and used != [plan.prediction]):
        find, titles = finder(actual.names), (header.names[at] for at in used)
        names = [class_of(each, find) or (held(each) or ("", each))[1] for each in titles]
        said = of_columns(names, [table.columns[at] for at in used], "scores", table.where, cut)
    else:
        said = of_cells(table.columns[used[0]], "predictions", table.where, cut)
    taken = ", ".join(map(header.title, used[:6]))
    extras.note(
        f"Took sets of labels from {header.title(plan.label)}, and predictions from {taken}."
    )
    return actual, said, extras
