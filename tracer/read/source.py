"""The one way in: whichever input was given becomes a table."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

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


@dataclass(frozen=True, eq=False)
class Source:
    """Where the input comes from, and how to read it."""

    labels: object = None
    predictions: object = None
    scores: object = None
    counts: object = None
    file: str | os.PathLike[str] | None = None
    example: str | None = None
    label_column: tuple[str, ...] = ()
    prediction_column: tuple[str, ...] = ()
    score_column: tuple[str, ...] = ()
    show: tuple[str, ...] = ()
    header: bool | None = None
    sheet: str | None = None
    encoding: str | None = None
    drop_missing: bool = False
    ignore_case: bool = False
    doubts: tuple[Note, ...] = ()

    @classmethod
    def of(cls, **given: Any) -> "Source":
        for key in given.keys() & _FOR_FILES[:4]:
            one = isinstance(given[key], str | int)
            given[key] = tuple(map(str, [given[key]] if one else given[key]))
        return cls(**given)

    @property
    def is_given(self) -> bool:
        inputs = self.labels, self.predictions, self.scores, self.counts, self.file, self.example
        return any(each is not None for each in inputs)


_FOR_FILES = ("label_column", "prediction_column", "score_column", "show", "sheet", "encoding")
_INPUTS = "a file, --labels with --predictions or --scores, --counts, or --example"


def read_table(
    source: Source, need_scores: bool = False, class_limit: int | None = limits.CLASSES
) -> Table:
    _check_one_input(source)
    label, prediction = (
        next(iter(c), None) for c in (source.label_column, source.prediction_column)
    )
    wanted = Wanted(label, prediction, [*source.score_column], [*source.show])
    if source.example is not None:
        path, origin = find_example(source.example)
        rows = read_file(path, wanted, need_scores)
        rows.origin, rows.notes, rows.lines = origin, [], None
    elif source.file is not None:
        settings = source.encoding, source.sheet, source.header
        rows = read_file(Path(source.file), wanted, need_scores, *settings)
    else:
        rows = _from_lists(source.labels, source.predictions, source.scores)
    return validated(rows, source.drop_missing, source.ignore_case, class_limit)


def read_counts(source: Source) -> dict[str, int]:
    _check_one_input(source)
    names = ("tp", "fp", "fn", "tn")
    given = typed_pairs(source.counts, "--counts", names, "tp=18,fn=2,fp=7,tn=73")
    if len(given) < 4:
        raise InputError("--counts needs each of tp, fp, fn, tn.")
    cells = {name.upper(): whole_number(given[name], f"{name} in --counts") for name in names}
    if not any(cells.values()):
        raise InputError("All four counts are 0, so the input is empty. Count at least one row.")
    return cells


def _check_one_input(source: Source) -> None:
    typed = any(each is not None for each in (source.labels, source.predictions, source.scores))
    stored = (source.file is not None) + (source.example is not None)
    inputs = stored + (source.counts is not None) + typed
    if source.file is not None and typed:
        raise InputError(
            "There is more than one input: a file, and typed lists. To choose a file's columns, "
            "use --label-column, --prediction-column and --score-column."
        )
    if inputs != 1:
        problem = "There is more than one input" if inputs else "There is no input"
        raise InputError(f"{problem}. Give one of: {_INPUTS} (try --example spam).")
    for key in _FOR_FILES:
        if not stored and getattr(source, key):
            raise InputError(
                f"--{key.replace('_', '-')} is for files. Leave it out, or give a file."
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


def scored(table: Table, positive: int, confidence: bool, default_threshold: bool = False) -> Table:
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
    for note in slips.about_scores(scores, predicted, default_threshold):
        table = table.noting(*note)
    return replace(table, scores=scores, score_classes=())
