"""The one way in: whichever input was given becomes a table."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

import numpy as np

from tracer import limits
from tracer.errors import InputError, Note
from tracer.read import slips
from tracer.read.arrays import class_column, score_columns
from tracer.read.examples import find_example
from tracer.read.files import read_file
from tracer.read.headers import Wanted
from tracer.read.table import Table
from tracer.read.typed import typed_pairs, whole_number
from tracer.read.validate import Rows, validated

Place = str | int  # a column's header, or its position from 1


class Source(TypedDict, total=False):
    """The keywords that say where rows come from and how to read them."""

    file: str | os.PathLike[str] | None
    example: str | None
    label_column: Place | None
    prediction_column: Place | None
    score_column: Place | Sequence[Place] | None
    show: Place | Sequence[Place] | None
    header: bool | None
    sheet: str | None
    encoding: str | None
    drop_missing: bool
    ignore_case: bool


_FOR_FILES = ("label_column", "prediction_column", "score_column", "show", "sheet", "encoding")
_INPUTS = "a file, --labels with --predictions or --scores, --counts, or --example"


def read_table(
    labels: object,
    predictions: object,
    scores: object,
    source: Source,
    need_scores: bool = False,
    class_limit: int | None = limits.CLASSES,
) -> Table:
    _check_one_input(source, labels, predictions, scores)
    if (example := source.get("example")) is not None:
        path, origin = find_example(example)
        rows = read_file(path, _wanted(source), need_scores)
        rows.origin, rows.notes, rows.lines = origin, [], None
    elif (file := source.get("file")) is not None:
        settings = source.get("encoding"), source.get("sheet"), source.get("header")
        rows = read_file(Path(file), _wanted(source), need_scores, *settings)
    else:
        rows = _from_lists(labels, predictions, scores)
    drop, ignore_case = source.get("drop_missing", False), source.get("ignore_case", False)
    return validated(rows, drop, ignore_case, class_limit)


def read_counts(counts: object, source: Source, *lists: object) -> list[int]:
    """TP, FP, FN and TN, from `tp=18,fn=2,fp=7,tn=73` or a mapping."""
    _check_one_input(source, *lists, counts=counts)
    names = ("tp", "fp", "fn", "tn")
    given = typed_pairs(counts, "--counts", names)
    cells = [whole_number(given[name], f"{name} in --counts") for name in names]
    if not any(cells):
        raise InputError("All four counts are 0, so the input is empty. Count at least one row.")
    return cells


def _check_one_input(source: Source, *lists: object, counts: object = None) -> None:
    if unknown := source.keys() - Source.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
    stored = sum(source.get(key) is not None for key in ("file", "example"))
    inputs = stored + (counts is not None) + any(given is not None for given in lists)
    if source.get("file") is not None and any(given is not None for given in lists):
        raise InputError(
            "There is more than one input: a file, and typed lists. To choose a file's columns, "
            "use --label-column, --prediction-column and --score-column."
        )
    if inputs != 1:
        problem = "There is more than one input" if inputs else "There is no input"
        raise InputError(f"{problem}. Give one of: {_INPUTS} (try --example spam).")
    for key in _FOR_FILES:
        if not stored and source.get(key) not in (None, ()):
            raise InputError(
                f"--{key.replace('_', '-')} is for files. Leave it out, or give a file."
            )


def _wanted(source: Source) -> Wanted:
    def places(given: Place | Sequence[Place] | None) -> list[str]:
        return [str(p) for p in ([given] if isinstance(given, str | int) else given or [])]

    label, prediction = places(source.get("label_column")), places(source.get("prediction_column"))
    return Wanted(
        label[0] if label else None,
        prediction[0] if prediction else None,
        places(source.get("score_column")),
        places(source.get("show")),
    )


def _from_lists(labels: object, predictions: object, scores: object) -> Rows:
    if labels is None:
        raise InputError("The true labels are missing. Give them with --labels.")
    if predictions is None and scores is None:
        raise InputError("There are only labels. Add --predictions or --scores.")
    notes: list[Note] = []
    sides = {"labels": labels, "predictions": predictions}
    classes = [class_column(data, what, notes) for what, data in sides.items() if data is not None]
    return Rows(classes, [] if scores is None else score_columns(scores), notes)


def scored(table: Table, positive: int, confidence: bool, default_threshold: bool) -> Table:
    """The table with one score per row, for the positive class, and warnings of any slip."""
    scores = table.scores_for(positive)
    predicted = None if table.predictions is None else table.predictions == positive
    if confidence:
        if predicted is None or len(table.classes) > 2 or scores.min() < 0 or scores.max() > 1:
            raise InputError(
                "--confidence needs two classes, scores from 0 to 1, and each row's predicted "
                "class. Give --predictions or --prediction-column beside the scores."
            )
        # Rounded so that 1 - 0.9 ties with 0.1, as it does on paper.
        flipped = np.round(1 - scores, np.finfo(scores.dtype).precision)
        scores, predicted = np.where(predicted, scores, flipped), None
        table = table.noting("Converted confidence: rows predicted negative now score 1 - score.")
    if table.score_classes and positive not in table.score_classes:
        table = table.noting(
            "The score column is named after a class that is not the positive one, so high "
            "scores may mean negative. Check --positive and --score-column.",
            True,
        )
    notes = slips.about_scores(scores, predicted, default_threshold)
    return replace(table, scores=scores, score_classes=(), notes=(*table.notes, *notes))
