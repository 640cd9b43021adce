"""A filled form becomes the command's options."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from tracer.errors import InputError
from tracer.kinds.kind import Form
from tracer.measure.registry import METRICS
from tracer.options.declaration import Repeated
from tracer.options.table import OPTIONS, parse
from tracer.options.typed import typed_names
from tracer.phrases import option
from tracer.playground.form import FACTS, FIELDS, SET_VIEWS, TICKS, TYPED, applying
from tracer.playground.grid import BLANK
from tracer.read.files.headers import Header
from tracer.read.files.reader import header_of
from tracer.read.summaries.lines import is_a_file
from tracer.read.values.names import evident_pair

Given = dict[str, Any]
TABLE = "table.csv"
_TWO_BY_TWO = re.compile(r"([\d.?]+ [\d.?]+)\n([\d.?]+ [\d.?]+)")  # as the grid writes it
_OPTION_OF = {"at_thresholds": "threshold", "class_list": "classes"}


class UnfinishedError(InputError):
    """The student has only not finished typing."""


def options_of(form: Form, file: str | None) -> tuple[str, Given]:
    """The command and its options. `file` is one that was dropped, in the current folder."""
    kind, view, filled = applying(form)
    given: Given = {key: _value(key, text) for key, text in filled.items()}
    if view == "stream":
        given["thresholds"] = given.pop("threshold", None)
    given = {_OPTION_OF.get(key, key): value for key, value in given.items()}
    if "ticked" in given:
        given["metrics"] = _metrics(given.pop("ticked"), given, view)
    if "average" in given and (view == "sweep" or not given.keys() & {"scores", "threshold"}):
        given.pop("positive", None)
    if view in SET_VIEWS:
        view, given = "trace", given | {view: True}
    if form.get("example"):
        typed = {field.key for field in TYPED}
        return view, {"example": form["example"]} | {k: given[k] for k in given if k not in typed}
    if kind == "facts":
        given = _of_the_facts(given)
    if kind == "matrix" and "matrix" in given:
        given = _of_the_grid(given)
    given = _with_a_second_model(given)
    if kind == "table" and (text := given.pop("table", "")) + (file or ""):
        if not file:
            Path(TABLE).write_text(text + "\n", "utf-8", "replace")
            given.pop("encoding", None)
        given = _with_two_columns(given | {"file": file or TABLE})
    inputs = "labels", "predictions", "scores", "file", "counts", "given", kind
    if not any(map(given.get, inputs)):
        raise UnfinishedError("There is no data yet. Type some, or start from an example.")
    if "labels" in given and not given.keys() & {"predictions", "scores"}:
        raise UnfinishedError("Now type the predictions, or the scores.")
    return view, given


def _value(key: str, text: str) -> object:
    if FIELDS[key].control == "tick" or key == "header":
        return text != "no"
    if key in ("ranking", "relevant"):
        return Repeated(each.strip() for each in text.split(";") if each.strip())
    repeats = key in OPTIONS and OPTIONS[key].repeats
    return typed_names(text) if repeats else text


def _metrics(ticked: str, given: Given, view: str) -> str | None:
    """Those that are ticked, and any whose setting is given, as F-beta's is by a beta."""
    if ticked == "all":
        return ticked
    keys = [key for key in ticked.split(",") if key in TICKS]
    keys += [metric.key for metric in METRICS if metric.setting in given]
    if view == "compare":  # the verdict is about the first, and a tick must not change it
        keys = [*(key for key in ("cost", "fbeta", "f1") if key in keys), *keys]
    return ",".join(dict.fromkeys(keys)) or None


def _with_a_second_model(given: Given) -> Given:
    if second := given.pop("second_matrix", ""):
        first, key = given.pop("matrix", ""), "matrix"
        if is_a_file(second):
            by_name = f"To give TP, FN, FP and TN by name, use {option('counts')}."
            raise InputError(
                f"Type only the numbers, a row on each line. {by_name}", "second_matrix"
            )
    elif second := given.pop("second_counts", ""):
        first, key = given.pop("given", ""), "counts"
    else:
        return given
    if not first:
        raise UnfinishedError("Now fill in the first model's counts.")
    return given | {key: Repeated([first, second])}


def _of_the_facts(given: Given) -> Given:
    positive, negative = given.pop("positive_name", ""), given.pop("negative_name", "")
    if positive or negative:
        names = [positive or f"not {negative}", negative or f"not {positive}"]
        given |= {"classes": json.dumps(names, ensure_ascii=False), "positive": names[0]}
    boxes = [f"{key}={given.pop(key)}" for key in FACTS if key in given]
    facts = ", ".join([*boxes, *filter(None, [given.pop("given", "")])])
    return given | {"given": facts} if facts else given


def _of_the_grid(given: Given) -> Given:
    """In a 2 by 2 grid the first class is positive, unless the names say otherwise."""
    cells, names = given["matrix"].split(), [*map(str, typed_names(given.get("classes", ())))]
    if is_a_file(given["matrix"]):
        raise InputError("Type the matrix's numbers in the grid.")
    if not any(map(str.isalpha, given["matrix"])):
        given.setdefault("matrix_rows", "actual")  # as the grid's axes say
    if _TWO_BY_TWO.fullmatch(given["matrix"]) and not names:
        names = ["positive", "negative"]
        given["classes"] = ",".join(names)
    is_binary = len(names) == 2 and "average" not in given
    if is_binary and not evident_pair(names) and given.get("positive") not in names:
        given["positive"] = names[0]
    if BLANK in cells:
        raise UnfinishedError("Fill in every cell. If you do not know one, use Some facts.")
    return given


def header_for(given: Given) -> Header | None:
    """That of the table, if it can be read."""
    with suppress(InputError):
        reading = {key: given[key] for key in given.keys() & {"header", "skip", "encoding"}}
        return header_of(given["file"], parse(reading).source)
    return None


def _with_two_columns(given: Given) -> Given:
    """Two columns with no header are the labels, and then the model's output."""
    header = header_for(given)
    if header is None or header.present or len(header.names) != 2 or given.get("entities"):
        return given
    if given.keys() & {"label_column", "prediction_column", "score_column", "model"}:
        return given
    output = {"score_column": ["2"]} if header.holds_scores(1) else {"prediction_column": "2"}
    return given | {"label_column": "1", **output}
