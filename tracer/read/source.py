"""The options that say where an input comes from, and how to read it."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tracer.errors import InputError, Note
from tracer.phrases import option
from tracer.read.typed import one_of, typed_mapping, whole_number

File = str | os.PathLike[str]

_COLUMNS = ("label_column", "prediction_column", "weight_column", "on")
SUMMARIES = ("counts", "matrix", "rates", "ranking")
_FOR_TABLES = (*_COLUMNS, "score_column", "show", "truth", "model")
_FOR_FILES = ("skip", "sheet", "encoding")
_FOR_ROWS = ("sample_weight", "by", "ignore_label", "map_labels", "map_predictions")
_BELONGS_TO = {"matrix_rows": "matrix", "population": "rates", "relevant": "ranking", "on": "truth"}


def _several(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


@dataclass(frozen=True, eq=False)
class Source:
    labels: Any = None
    predictions: Any = None
    scores: Any = None
    sample_weight: Any = None
    first: Any = None  # two models' predictions or scores
    second: Any = None
    by: Any = None  # a column, or each row's group
    file: File | None = None
    example: str | None = None
    counts: object = None
    matrix: Any = None
    matrix_rows: str | None = None
    rates: object = None
    population: int | None = None
    ranking: object = None
    relevant: int | None = None

    label_column: str | None = None  # a header, or a position from 1
    prediction_column: str | None = None
    score_column: tuple[str, ...] = ()
    weight_column: str | None = None
    show: tuple[str, ...] = ()
    model: tuple[str, ...] = ()
    truth: File | None = None
    on: str | None = None
    header: bool | None = None
    skip: int | None = None
    sheet: str | None = None
    encoding: str | None = None

    verbatim: bool = False
    drop_missing: bool = False
    ignore_case: bool = False
    ignore_label: tuple[object, ...] = ()
    map_labels: Mapping[object, object] = field(default_factory=dict)
    map_predictions: Mapping[object, object] = field(default_factory=dict)
    doubts: tuple[Note, ...] = ()  # about the options themselves

    @classmethod
    def of(cls, **given: Any) -> "Source":
        """From values as they were typed or passed."""
        for key, value in given.items():
            if key in ("file", "truth") and not isinstance(value, str | os.PathLike):
                raise InputError(
                    f"{option(key)} takes a file's path, not {type(value).__name__}. Give a data "
                    "frame as the first argument, with the labels merged in."
                )
            if key == "labels" and hasattr(type(value), "collect"):
                raise InputError("The frame is lazy. Collect it first, as with .collect().")
            if key in _COLUMNS or (key == "by" and isinstance(value, int)):
                given[key] = str(value)
            elif key in ("score_column", "show", "model"):
                given[key] = tuple(map(str, _several(value)))
            elif key == "ignore_label":
                given[key] = _several(value)
            elif key in ("map_labels", "map_predictions"):
                given[key] = typed_mapping(value, option(key))
            elif key in ("skip", "population", "relevant"):
                given[key] = whole_number(value, option(key), int(key == "population"), 10**18)
            elif key == "matrix_rows":
                given[key] = one_of(value, option(key), ("actual", "predicted"))
        return cls(**given)

    @property
    def is_frame(self) -> bool:
        alone = self.predictions is None and self.scores is None and self.first is None
        return alone and hasattr(self.labels, "columns")

    @property
    def group_column(self) -> str | None:
        in_a_table = self.file is not None or self.is_frame
        return self.by if in_a_table and isinstance(self.by, str) else None

    @property
    def inputs(self) -> list[str]:
        """The keys of the inputs that were given. The typed lists are one input between them."""
        lists = [
            key for key in ("labels", "predictions", "scores") if getattr(self, key) is not None
        ]
        return [k for k in ("file", "example", *SUMMARIES) if getattr(self, k) is not None] + lists[
            :1
        ]

    def check(self) -> None:
        """There must be one input, and no option that it has no use for."""
        if self.inputs[:1] == ["file"] and self.inputs[-1] in ("labels", "predictions", "scores"):
            raise InputError(
                "There is more than one input: a file, and typed lists. To choose a file's "
                f"columns, use {option('label_column')} and its kin; for labels in a second "
                f"file, {option('truth')}."
            )
        if len(self.inputs) != 1:
            raise InputError(
                f"There is {'more than one' if self.inputs else 'no'} input. Give one of: a file, "
                f"{option('labels')} with {option('predictions')} or {option('scores')}, a summary "
                f"such as {option('counts')}, or {option('example', 'spam')}."
            )
        [kind] = self.inputs
        stored = kind in ("file", "example") or (
            kind == "matrix" and isinstance(self.matrix, str | os.PathLike)
        )
        for key in (*_FOR_TABLES, *_FOR_FILES, *_FOR_ROWS, *_BELONGS_TO):
            value = getattr(self, key)
            if value is None or (isinstance(value, tuple | Mapping) and not value):
                continue
            if key in _BELONGS_TO and getattr(self, _BELONGS_TO[key]) is None:
                raise InputError(
                    f"{option(key)} goes with {option(_BELONGS_TO[key])}. Add that, or leave it "
                    "out."
                )
            if kind in SUMMARIES and key in _FOR_TABLES + _FOR_ROWS:
                raise InputError(
                    f"{option(kind)} has no rows, so {option(key)} does not apply. Leave it out."
                )
            if not stored and (key in _FOR_FILES or (key in _FOR_TABLES and not self.is_frame)):
                raise InputError(f"{option(key)} is for files. Leave it out, or give a file.")
