"""A file for each model becomes one table. The labels are in either file, or in a third."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer import limits
from tracer.errors import InputError, InputQuestion, Note
from tracer.options.source import File, Source
from tracer.phrases import option, quoted, several
from tracer.read.files.matching import match
from tracer.read.files.plan import Needs
from tracer.read.files.reader import read_file
from tracer.read.table import Table
from tracer.read.values.columns import ClassColumn, Columns
from tracer.read.values.names import identity, plain, spelling
from tracer.read.values.validate import validated


def read_two_files(source: Source, need_scores: bool) -> Table:
    files = [source.file or "", source.other_file or ""]
    if "-" in map(str, files):
        raise InputError("With a file for each model, neither can be standard input. Save it.")
    if len(source.model) > 2:
        raise InputError(f"With two files, give {option('model')} at most once for each.", "model")
    truth = None
    if source.truth is not None:
        truth = read_file(
            source.truth, replace(source, skip=None, sheet=None), Needs(outputs=False)
        )
    columns = source.model[:1], source.model[-1:]
    sides = [
        _one_model(file, replace(source, model=own), truth, need_scores)
        for file, own in zip(files, columns)
    ]
    (old, _), (new, _) = sides
    ends = _apart(files)
    names, models = [end.as_posix() for end in ends], _model_names(ends)
    match(old, new, (names[0], names[1]), source)
    if truth is not None:
        match(truth, new, (truth.origin.title, names[1]), source)
        if len(old) != len(new):  # the labels dropped some rows
            match(old, new, (names[0], names[1]), source)
    holders = [truth] if truth else [side for side, has_labels in sides if has_labels]
    if not holders:
        _ask_for_labels(files[0], replace(source, model=columns[0]), need_scores)
        raise InputError(
            f"Neither file has a column of labels. Name it with {option('label_column')}, or give "
            f"a third file with {option('truth')}."
        )
    if len(holders) > 1:
        _refuse_other_labels(old, new, names, source)
    for side, name in zip((old, new), models):
        side.shown = [(_own_title(title, name, source), cells) for title, cells in side.shown]
    merged = _merged(new, [*filter(None, [truth]), old, new], source)
    if source.on:
        text = f"The line numbers and the order of the rows are those of {names[1]}."
        merged.notes.append(Note(text))
    merged.classes, merged.scores, merged.models = [holders[0].classes[0]], [], []
    for (side, has_labels), name in zip(sides, models):
        if side.scores:
            merged.scores += side.scores
        else:
            said = side.classes[1 if has_labels else 0]
            merged.classes.append(replace(said, name=f"{said.name} of {name}"))
        merged.models.append((name, len(side.scores)))
    return validated(merged, source, limits.CLASSES)


def _one_model(
    file: File, source: Source, truth: Columns | None, scores: bool
) -> tuple[Columns, bool]:
    """Its outputs, and whether its labels come before them."""
    source = replace(source, truth=source.truth or file)  # so that it is read as one of two files
    if truth is None:
        try:
            return read_file(file, source, Needs(scores=scores)), True
        except InputError as error:
            if isinstance(error, InputQuestion) and not error.option.endswith("_column"):
                raise
    classes = {*map(spelling, truth.classes[0].values)} if truth else set()
    return read_file(file, source, Needs(labels=False, scores=scores, classes=classes)), False


def _ask_for_labels(file: File, source: Source, scores: bool) -> None:
    """Where no header names the labels, some column may hold them all the same."""
    try:
        read_file(file, replace(source, truth=file), Needs(scores=scores))
    except InputError as error:
        if error.choices:
            raise


def _own_title(title: str, model: str, source: Source) -> str:
    """A column that is shown without being asked for holds the scores of one model."""
    is_asked_for = any(plain(each) == plain(title) or each.isdecimal() for each in source.show)
    return title if is_asked_for else f"{title} ({model})"


def _apart(files: list[File]) -> list[Path]:
    """The shortest end of each path that tells the two apart. A whole path is private."""
    old, new = (Path(file).parts for file in files)
    lengths = range(1, max(len(old), len(new)) + 1)
    length = next((n for n in lengths if old[-n:] != new[-n:]), 1)
    return [Path(*parts[-length:]) for parts in (old, new)]


def _model_names(ends: list[Path]) -> list[str]:
    """The files' names without their endings, or else whatever differs."""
    if ends[0].stem != ends[1].stem or ends[0] == ends[1]:
        return [end.stem for end in ends]
    return [end.parts[0] for end in ends]


def _refuse_other_labels(old: Columns, new: Columns, names: list[str], source: Source) -> None:
    def spelled(column: ClassColumn) -> NDArray[Any]:
        names = [identity(spelling(value), source.ignore_case) for value in column.values]
        return np.array(names)[column.codes]

    first, second = spelled(old.classes[0]), spelled(new.classes[0])
    if len(differ := np.flatnonzero(first != second)):
        at = int(differ[0])
        fix = "Check that both have the same rows"
        fix += "." if source.on else f", or match them by an id with {option('on')}."
        raise InputError(
            f"The labels disagree in {several(len(differ), 'row')}. {names[0]} has "
            f"{quoted(first[at])} at {old.where(at)}, where {names[1]} has {quoted(second[at])} at "
            f"{new.where(at)}. {fix}"
        )


def _merged(new: Columns, every: list[Columns], source: Source) -> Columns:
    """The rows of the new file, with the weights and the shown columns of any file."""
    shown = {title or "id": cells for title, cells in new.ids[: len(source.on)]}
    shown |= {title: cells for each in every for title, cells in each.shown}
    weights = next((each.weights for each in every if each.weights), None)
    absent = [
        name
        for name in source.show
        if plain(name) not in map(plain, shown) and not name.isdecimal()
    ]
    if source.weight_column and not weights:
        absent.append(source.weight_column)
    if absent:
        raise InputError(f"No file has the column {quoted(absent[0])}. Check its name.")
    notes = (
        note._replace(text=f"{each.origin.title}: {note.text}")
        for each in every
        for note in each.notes
    )
    paths = tuple(path for each in every for path in each.origin.paths)
    origin = new.origin._replace(title="", paths=paths)
    return replace(
        new, notes=[*dict.fromkeys(notes)], shown=[*shown.items()], weights=weights, origin=origin
    )
