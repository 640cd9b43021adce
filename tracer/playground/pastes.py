"""What a paste is, and so which fields it belongs in. The ordinary readers are asked in turn."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracer.errors import InputError
from tracer.kinds.kind import Form
from tracer.numbers import Data
from tracer.options.lists import as_typed_list, read_list
from tracer.options.source import Source
from tracer.playground.filling import TABLE, header_for
from tracer.playground.form import COLUMNS, SET_VIEWS
from tracer.playground.grid import MOST, grid_of
from tracer.read.files.words import role_of
from tracer.read.summaries.blocks import UNASKED, find_matrix, has_a_matrix
from tracer.read.summaries.headings import side_of
from tracer.read.summaries.lines import of_text
from tracer.read.summaries.matrix import read_matrix
from tracer.read.values.names import is_fractional, spelling

_LISTS = ("labels", "predictions", "scores")
_NAMED = re.compile(r"(?m)(?:^|(?<=[\])][;,]))(?:>>>)? *([^\W\d][\w. ]{0,40}?) *(?:=|<-|:)")
_ASIDE = re.compile(r"(?m)^ *(?:#|import |from \S+ import |print\(|```).*\n?")
_LONGEST_MATRIX = 20_000  # characters
_MOVED = {
    "rows": "Your paste was read as lists.",
    "table": "Your paste was read as a table.",
    "matrix": "Your paste was read as a confusion matrix.",
}


class Paste(NamedTuple):
    text: str
    box: str  # the field that it was pasted into
    is_alone: bool  # whether the box holds nothing else
    form: Form

    @property
    def lines(self) -> list[str]:
        return [line for line in self.text.split("\n") if line.strip()]

    @property
    def needs_names(self) -> bool:
        """Where bare rows of values may be just what the box takes, only names move a paste."""
        holds_sets = self.form.get("view") in SET_VIEWS
        return self.box != "matrix" and (self.box == "scores" or holds_sets or not self.is_alone)


def placed(paste: Paste) -> Data:
    """The fields that it fills, and a sentence that says so. Nothing, if it is in its place."""
    paste = paste._replace(text=re.sub(r"\r\n?", "\n", paste.text).strip("\n"))
    found = _as_matrix(paste) or _as_named_lists(paste) or _as_table(paste) or _as_two_lines(paste)
    if not found or found["kind"] == paste.box == "table":
        return {}
    return {"fields": found | {"positive": ""}, "moved": _MOVED[found["kind"]]}


def _as_matrix(paste: Paste) -> Form | None:
    if len(paste.text) > _LONGEST_MATRIX:
        return None
    try:
        lines = of_text(paste.text)
        grid = find_matrix(lines, (), UNASKED, "line")
    except InputError:
        return None
    size, counts = len(grid.cells), [count for row in grid.cells for count in row]
    if not 1 < size == len(grid.cells[0]) <= MOST:
        return None
    is_named = bool(grid.down or grid.across)
    if is_named:
        has_both_sides = bool(grid.down and grid.across)
        is_evident = has_a_matrix(lines) or (has_both_sides and max(counts) > size)
        is_meant = is_evident or (paste.box == "matrix" and not _has_roles(grid.across))
    else:
        is_all = len(paste.lines) == size or "[" in paste.text  # a pandas Series has a footer
        are_counts = is_all and max(counts) > 1 and all(count.denominator == 1 for count in counts)
        is_meant = not paste.needs_names and (are_counts or has_a_matrix(lines))
        is_meant |= paste.box == "matrix"
    if not is_meant:
        return None
    return _in_the_grid(paste, None if is_named else _names_for(paste, size))


def _names_for(paste: Paste, size: int) -> list[str]:
    """Python prints its classes in the order 0, 1. Bare counts take the names in the grid."""
    if not re.search(r"\[\s*\[", paste.text):
        with suppress(ValueError, TypeError):
            if len(names := [*map(str, json.loads(paste.form.get("classes", "")))]) == size:
                return names
        if size == 2:
            return ["positive", "negative"]
    return [*map(str, range(size))]


def _in_the_grid(paste: Paste, names: list[str] | None) -> Form:
    """A matrix that brings a question stays as text until the question is answered."""
    found = {"kind": "matrix", "matrix": paste.text, "classes": json.dumps(names) if names else ""}
    keeps_axes = names and paste.box == "matrix" and "[" not in paste.text
    found["matrix_rows"] = paste.form.get("matrix_rows", "") if keeps_axes else ""
    with suppress(InputError):
        grid = grid_of(read_matrix(Source(matrix=paste.text), names, None)[0])
        rows = (" ".join(row).replace(",", "") for row in grid["rows"])
        found |= {"matrix": "\n".join(rows), "classes": json.dumps(grid["names"])}
        found["matrix_rows"] = found["matrix_rows"] or grid["matrix_rows"]
    return found


def _box_named(name: str) -> str | None:
    if role_of(name) == "score":
        return "scores"
    return {"actual": "labels", "predicted": "predictions"}.get(side_of(name) or "")


def _has_roles(headers: list[str]) -> bool:
    boxes = {*map(_box_named, headers)}
    return "labels" in boxes and bool(boxes & {"predictions", "scores"})


def _items(text: str) -> list[object]:
    """Nothing, if the text is no list."""
    with suppress(InputError):
        return [*read_list(text, "list").items]
    return []


def _as_named_lists(paste: Paste) -> Form | None:
    """As in `y_true = [...]` and `y_pred = [...]`, or `Actual: ...` and `Predicted: ...`."""
    before, *parts = _NAMED.split(_ASIDE.sub("", paste.text))
    named = [(name, text.strip().rstrip(";,")) for name, text in zip(parts[::2], parts[1::2])]
    lists = [(name, text) for name, text in named if len(_items(text)) > 1]
    if before.strip() or not lists:
        return None
    if len(lists) == 1:
        box = _box_named(lists[0][0])
        return {"kind": "rows", box: lists[0][1]} if box and paste.box not in _LISTS else None
    return _in_their_boxes(lists)


def _in_their_boxes(lists: list[tuple[str, str]]) -> Form | None:
    """By its name, or else in order. A model's fractions are scores."""
    found: Form = {}
    for name, text in sorted(lists, key=lambda each: _box_named(each[0]) is None):
        box = _box_named(name) or ("predictions" if "labels" in found else "labels")
        if box == "predictions" and any(is_fractional(spelling(item)) for item in _items(text)):
            box = "scores"
        if box in found:
            return None
        found[box] = text
    return {"kind": "rows", **dict.fromkeys(_LISTS, ""), **found}


def _as_table(paste: Paste) -> Form | None:
    if len(paste.lines) < 2:
        return None
    Path(TABLE).write_text(paste.text + "\n", "utf-8", "replace")
    header = header_for({"file": TABLE})
    if header is None or len(header.names) < 2:
        return None
    if not (_has_roles(header.names) or _are_bare_columns(paste, len(header.names))):
        return None
    columns = dict.fromkeys([*(field.key for field in COLUMNS), "header", "skip"], "")
    return {"kind": "table", "table": paste.text, **columns}


def _are_bare_columns(paste: Paste, width: int) -> bool:
    """And not two long lines, one list that runs over several lines, or a list with an index."""
    if paste.needs_names or (len(paste.lines) == 2 and width > 2) or _runs_on(paste):
        return False
    try:
        found = read_list(paste.text, "list")
    except InputError:
        return True
    return found.keys is None and width <= 3 and len(found.items) == width * len(paste.lines)


def _runs_on(paste: Paste) -> bool:
    return paste.lines[0].rstrip().endswith(",") or paste.text.lstrip().startswith(("[", "("))


def _as_two_lines(paste: Paste) -> Form | None:
    """A list on each line. A spreadsheet's row may start with its name."""
    if len(paste.lines) != 2 or paste.lines[0].rstrip().endswith(","):
        return None
    rows = [*map(_items, paste.lines)]
    if not all(len(row) > 1 and all(isinstance(item, str) for item in row) for row in rows):
        return None
    if _has_roles([str(row[0]) for row in rows]):
        return _in_their_boxes([(str(name), as_typed_list(items)) for name, *items in rows])
    have_brackets = all(line.rstrip().endswith(("]", ")")) for line in paste.lines)
    if paste.needs_names or not (have_brackets or len(rows[0]) == len(rows[1]) > 2):
        return None
    return _in_their_boxes([("", line.strip()) for line in paste.lines])
