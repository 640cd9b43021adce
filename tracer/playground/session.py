"""What runs in the browser: a filled form becomes the command's options, and then its output."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tracer.api.subjects import SUBJECTS
from tracer.errors import InputError
from tracer.kinds.kind import Form
from tracer.options.lists import as_typed_list, read_list
from tracer.options.table import OPTIONS, as_flag, parse, shell_word
from tracer.options.typed import typed_names
from tracer.phrases import options_spelt
from tracer.playground.form import DATA, FIELDS, applying, as_field
from tracer.read.examples import opened
from tracer.read.files.words import role_by_words, usual_role
from tracer.read.rows import read_table
from tracer.read.summaries.lines import is_a_file
from tracer.read.summaries.matrix import read_matrix
from tracer.render import html, output

Given = dict[str, Any]
_TABLE = "table.csv"
_CELLS = ("tp", "fp", "fn", "tn")


def _has_two_bare_columns(text: str) -> bool:
    first = text.partition("\n")[0].split("\t")
    headed = any(
        usual_role(cell) or role_by_words(cell) for cell in first if cell.lower() != "true"
    )
    return len(first) == 2 and not headed


def _pasted(text: str, given: Given) -> Given:
    """A pasted table is read as a file."""
    Path(_TABLE).write_text(text + "\n", "utf-8", "replace")
    given.pop("encoding", None)
    if _has_two_bare_columns(text) and not any("column" in key for key in given):
        given |= {"label_column": "1", "prediction_column": "2"}
    return given | {"file": _TABLE}


def _filled_in(form: Form) -> tuple[str, str, Given]:
    """The kind of input, the command, and each field's value as the command takes it."""
    kind, view, filled = applying(form)
    given: Given = {k: True if FIELDS[k].control == "tick" else v for k, v in filled.items()}
    for key in (
        key for key in given if OPTIONS.get(key) and OPTIONS[key].repeats and key != "metrics"
    ):
        given[key] = typed_names(given[key])
    if view == "stream":
        given["thresholds"] = given.pop("threshold", None)
    if "average" in given and (view == "sweep" or not given.keys() & {"scores", "threshold"}):
        given.pop("positive", None)
    return kind, view, given


def options_of(form: Form, file: str | None) -> tuple[str, Given]:
    """The command and its options. `file` is one that was dropped, in the current folder."""
    kind, view, given = _filled_in(form)
    if form.get("example"):
        typed = {field.key for field in DATA}
        return view, {"example": form["example"]} | {k: given[k] for k in given if k not in typed}
    if kind == "counts":
        cells = (f"{cell}={given.pop(cell)}" for cell in _CELLS if cell in given)
        given["counts"] = ",".join(cells)
    if kind == "table" and (text := given.pop("table", "")) + (file or ""):
        given = given | {"file": file} if file else _pasted(text, given)
    if not any(map(given.get, ("labels", "predictions", "scores", "file", kind))):
        raise InputError("There is no data yet. Type some, or start from an example.")
    if is_a_file(given.get("matrix")):
        raise InputError("Type the matrix's numbers, with each of its rows on a line.")
    return view, given


def command_of(view: str, given: Given) -> str:
    words = ["tracer", view, *([shell_word(given["file"])] if "file" in given else [])]
    for key, value in given.items():
        if key == "matrix":
            value = re.sub(r"\s*\n\s*", " " if value.startswith("[") else ";", value)
        elif key in ("labels", "predictions", "scores") and re.search("[\n\t]", value):
            value = as_typed_list(read_list(value, key, key == "scores").items)
        elif isinstance(value, str):
            value = re.sub(r"\s*\n\s*", " ", value)
        if key != "file" and value is not None:
            words += [
                as_flag(key, each) for each in (value if isinstance(value, list) else [value])
            ]
    return " ".join(words)


def _classes(given: Given) -> Sequence[str]:
    """The classes to choose among, if the input can be read."""
    try:
        options = parse(given)
        source, story = opened(options.source)
        if source.matrix is not None:
            return read_matrix(source, options.classes, story)[0].classes
        return read_table(source).classes
    except InputError:
        return ()


def _field_of(error: InputError) -> str:
    """Empty where the data as a whole is at fault."""
    key = "threshold" if error.option == "thresholds" else error.option
    return key if key in FIELDS else ""


def _checked(form: Form, given: Given) -> Given:
    """The verdict on the student's own answer."""
    if not form.get("answer", "").strip():
        return {}
    usable = {key: given[key] for key in given.keys() - {"thresholds", "interval"}}
    try:
        checked = SUBJECTS["check"].run(answers=[f"{form.get('asked')}={form['answer']}"], **usable)
    except InputError as error:
        return {"unmarked": str(error)}
    return {"verdict": str(html.macros("blocks").several(checked.document().blocks, 1))}


@options_spelt(as_field)
def respond(request: str) -> str:
    """JSON in and out. The request has the `form`, the `format` wanted, and any `file`."""
    asked = json.loads(request)
    form, reply = asked["form"], dict[str, Any]()
    try:
        view, given = options_of(form, asked.get("file"))
        classes = reply["classes"] = _classes(given)[:200]
        if classes and given.get("positive") not in classes:
            given.pop("positive", None)  # it was chosen for data that has since been typed over
        reply["positive"] = given.get("positive", "")
        made = SUBJECTS[view].run(**given)
        with options_spelt(as_flag):  # a frame hides the advice, and a saved page is for anyone
            reply["text"] = "".join(output.parts(made, asked["format"], in_a_file=True))
        reply |= {"command": command_of(view, given), **_checked(form, given)}
    except InputError as error:
        reply |= {"error": str(error).removeprefix(f"{_TABLE}: "), "field": _field_of(error)}
    return json.dumps(reply)
