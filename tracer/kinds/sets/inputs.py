"""From the options to the walkthrough of sets."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from tracer.errors import InputError, does_not_apply
from tracer.kinds.sets.analysis import Sets
from tracer.kinds.sets.cells import is_a_set, load
from tracer.kinds.sets.entities import read_entities
from tracer.kinds.sets.kind import SetsKind
from tracer.kinds.sets.labels import read_labels
from tracer.options.settings import Options
from tracer.options.source import SUMMARIES, Source
from tracer.phrases import option
from tracer.read.files.words import role_by_words, usual_role
from tracer.read.origin import Origin
from tracer.read.values.arrays import score_column
from tracer.read.values.columns import Columns
from tracer.read.values.weighing import exact_weights

_WITH_LISTS = (".json", ".jsonl", ".ndjson", ".parquet")
_OF_ONE_CLASS = (
    "weight_column", "ignore_label", "ignore_prediction", "wrong_prediction",
    "keep_missing", "map_labels", "map_predictions", "verbatim",
)  # fmt: skip


def holds_sets(source: Source) -> bool:
    """Whether the labels or the predictions are lists, and not all of just one class."""
    if source.file is None and not source.is_frame:
        labels = source.labels
        is_flat = isinstance(labels, list) and not all(map(is_a_set, labels[:1]))
        return not is_flat and any(map(_has_a_set, (labels, source.predictions)))
    if source.file == "-" or source.inputs[0] in SUMMARIES:
        return False
    with suppress(InputError):
        if source.file and not str(source.file).lower().endswith(_WITH_LISTS):
            return False
        file = load(source.file, source)
        if not (file.typed or file.named):
            return source.truth is not None
        table = file.table()
        roles = [usual_role(name) or role_by_words(name) for name in table.header.names]
        chosen = [table.header.named(n) for n in (*source.label_column, *source.prediction_column)]
        places = [at for at, role in enumerate(roles) if role in ("label", "prediction")]
        return any(
            _has_a_set(table.columns[at])
            for at in (*places, *(at for each in chosen for at in each))
        )
    return False


def _has_a_set(data: Any) -> bool:
    if hasattr(data, "tocsr"):
        return True
    if isinstance(data, str | dict) or not hasattr(data, "__len__"):
        return False
    rows = data.to_numpy() if hasattr(data, "columns") else data
    return getattr(rows, "ndim", 1) in (1, 2) and any(map(_is_several, rows))


def _is_several(row: Any) -> bool:
    if isinstance(row, set | frozenset):
        return True
    if not is_a_set(row) or len(row) == 1:
        return False
    values = row.tolist() if hasattr(row, "tolist") else [*row]
    if any(is_a_set(each) or (isinstance(each, float) and each % 1) for each in values):
        return False
    return not (values.count(1) == 1 and values.count(0) == len(values) - 1)


def of_sets(options: Options, story: Origin | None) -> SetsKind:
    source = options.source
    _refuse_what_does_not_apply(options)
    rows = read_entities(options) if source.entities else read_labels(options)
    if source.by is not None and source.group_column is None:
        rows.extras.groups = source.by
    if source.sample_weight is not None:
        column = score_column(source.sample_weight, "weights")
        rows = replace(rows, weights=exact_weights(Columns([], [column], []), column))
    if story:
        rows.extras.lines = None
    analysis = Sets(
        options=options,
        origin=story or rows.extras.origin,
        size=rows.members.rows,
        rows=rows,
        members=rows.members,
    )
    if unknown := {*(options.metrics or ())} - {"all", *analysis.averaged}:
        raise InputError(
            f"Sets have no {min(unknown)}. Choose from precision, recall, f1, fbeta and jaccard.",
            "metrics",
        )
    groups = rows.extras.grouped(rows.members.rows)
    return SetsKind(analysis.split(groups.values, groups.codes) if groups else analysis)


def _refuse_what_does_not_apply(options: Options) -> None:
    source = options.source
    reason = "Each sentence holds a set" if source.entities else "Each row holds a set"
    if source.inputs[0] in SUMMARIES:
        key = "entities" if source.entities else "multilabel"
        raise does_not_apply(key, f"{option(source.inputs[0])} has no rows", True)
    options.refuse(("positive", "costs", "interval", "confidence"), reason)
    only_for_labels = ("multilabel", "scores", "score_column", "on") if source.entities else ()
    for key in (*_OF_ONE_CLASS, *only_for_labels):
        value = getattr(source, key)
        if value is not getattr(Source, key) and not (isinstance(value, tuple) and not value):
            raise does_not_apply(key, reason, True if value is True else None)
    if source.drop_missing and not source.on:
        raise does_not_apply("drop_missing", "An empty cell is an empty set", True)
    if "TN" in options.only:
        raise InputError(f"With sets, {option('only')} takes TP, FP, FN or errors.", "only")
    if options.average == "binary" or (source.entities and options.average == "samples"):
        raise does_not_apply("average", reason, options.average)
    if source.entities:
        options.refuse(["threshold"], "Tags are not scores")
