"""What runs in the browser. It gives the answer first, and the page when that is asked for."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tracer.api.subjects import SUBJECTS
from tracer.errors import InputError, InputQuestion
from tracer.explain.blocks import Document
from tracer.kinds.kind import Form, Kind
from tracer.numbers import Data
from tracer.options.declaration import Repeated
from tracer.options.table import as_flag, parse
from tracer.phrases import options_spelt
from tracer.playground.command import command_of
from tracer.playground.filling import TABLE, Given, UnfinishedError, header_for, options_of
from tracer.playground.form import FACTS, FIELDS, applying, as_field, field_key
from tracer.playground.grid import MOST, grid_of, with_cells_read
from tracer.playground.messages import in_view
from tracer.playground.offering import called_for, ticks
from tracer.playground.pastes import Paste, placed
from tracer.playground.questions import buttons
from tracer.playground.reading import column_value, what_was_read
from tracer.practice.asking import question_about
from tracer.practice.feedback import feedback
from tracer.practice.marking import mark_together
from tracer.practice.on_view import on_view
from tracer.read.examples import opened
from tracer.read.rows import read_table
from tracer.read.summaries.matrix import read_matrix
from tracer.read.table import Table
from tracer.render import html, output

_latest: list[Kind[Any]] = []  # so that the page need not count the rows again


def answer_of(document: Document) -> str:
    return str(html.macros("player").answer(document))


def _is_by_score(view: str, given: Given) -> bool:
    """Whether the answer rests on the scores, even if there are predictions too."""
    asks_for_them = any(map(given.get, ("threshold", "confidence", "score_column")))
    return asks_for_them or view not in ("trace", "compare")


def _table(given: Given, by_score: bool) -> Table | None:
    """The rows or the matrix, if they can be read."""
    with suppress(InputError):
        if isinstance(given.get("matrix"), Repeated):  # two models have the same classes
            given = given | {"matrix": given["matrix"][0]}
        options = parse(given | {"threshold": None})  # a sweep may have several
        source, story = opened(options.source)
        if source.matrix is not None:
            return read_matrix(source, options.classes, story)[0]
        return None if source.multilabel or source.entities else read_table(source, by_score)
    return None


def _columns(given: Given) -> list[tuple[str, str]]:
    """Each column's value for an option, and its name in a list."""
    if "example" in given:
        given = {"file": opened(parse({"example": given["example"]}).source)[0].file}
    header = header_for(given) if given.get("file") else None
    if header is None:
        return []
    columns = []
    for at, name in enumerate(header.names[:500]):
        sample = f"column {at + 1}: {', '.join(header.values(at, 3))[:30]}"
        columns.append((column_value(header.names, at), name or sample))
    return columns


def _found(made: Kind[Any]) -> dict[str, str]:
    """What the empty boxes of facts fill themselves with."""
    values = (each for each in made.values().main if str(each.key) in FACTS)
    return {str(each.key): each.text for each in values if not each.result.lacks}


def _field_of(error: InputError, form: Form) -> str:
    """Empty where the data as a whole is at fault."""
    key = field_key(error.option)
    if key != "given":
        return key if key in FIELDS and FIELDS[key].control != "hidden" else ""
    filled = applying(form).filled
    for box in (each for each in (*FACTS, key) if each in filled):
        try:
            SUBJECTS["trace"].run(given=filled[box] if box == key else f"{box}={filled[box]}")
        except InputError as alone:
            if str(alone) == str(error):
                return box
    return ""


def _checked(form: Form, made: Kind[Any]) -> Data:
    """What can be checked in the analysis on view, and the verdict on the student's answer."""
    values, wanted = made.values(), form.get("asked", "")
    offered = on_view(values)
    reply: Data = {"askable": [(str(each.key), each.label or each.name) for each in offered]}
    if not offered:
        return reply | {"asked": ""}
    # The choice may have been made for other data, which had one class where this has several.
    chosen = values.written_as(wanted) or values.written_as(f"macro_{wanted}")
    value = chosen if chosen and not chosen.result.lacks else offered[0]
    reply["asked"] = str(value.key)
    if not (typed := form.get("answer", "").strip()):
        return reply
    question = question_about(value)
    if question.mark(typed) is None:
        return reply | {"unmarked": question.unreadable}
    blocks = feedback(mark_together([question], [typed])[0])
    return reply | {"verdict": str(html.macros("blocks").several(blocks, 1))}


def _run_unread(view: str, given: Given) -> Kind[Any]:
    """The classes are unknown, so a positive class that was left over must not hide a reading."""
    try:
        return SUBJECTS[view].run(**given)
    except InputQuestion as question:
        if "positive" in given:
            try:
                SUBJECTS[view].run(**given | {"positive": None})
            except InputError as other:
                if len(other.choices) > len(question.choices):
                    raise
        raise


def _analysed(form: Form, file: str | None, reply: Data) -> Kind[Any]:
    view, given = options_of(with_cells_read(form), file)
    by_score = _is_by_score(view, given)
    table = _table(given, by_score)
    classes: Sequence[str] = table.real[:200] if table else ()
    reply |= {"classes": classes, "columns": _columns(given)}
    reply["called_for"] = called_for(given, table, len(reply["columns"]))
    if table and table.layout and len(table.classes) <= MOST:
        reply["grid"] = grid_of(table)
    if classes and given.get("positive") not in classes:
        given.pop("positive", None)  # it was chosen for data that has since been typed over
    if form.get("simple"):
        given["simple"] = True
    made = SUBJECTS[view].run(**given) if table else _run_unread(view, given)
    document = made.document()
    reply |= {"answer": answer_of(document), "notes": [note.text for note in document.notes]}
    reply |= {"command": command_of(view, given), **_checked(form, made)}
    reply |= {"positive": made.positive, "ticks": ticks(made)}
    if table:
        reply["read"] = what_was_read(table, form, made.positive, by_score)
    if applying(form).kind == "facts":
        reply["found"] = _found(made)
    return made


def _stopped(error: InputError, form: Form) -> Data:
    """The message, and a button for each reading if it is a question."""
    text, choices = str(error), []
    if isinstance(error, InputQuestion):
        text, choices = error.text, buttons(error, form)
    return {
        "error": text.removeprefix(f"{TABLE}: "),
        "choices": choices,
        "field": _field_of(error, form),
        "unfinished": isinstance(error, UnfinishedError),
    }


@options_spelt(as_field)
def respond(request: str) -> str:
    """JSON in and out. The request has the `form`, any `file`, and any `format` to give.

    With no form, it asks for the page of the latest answer. With `paste`, it asks only where
    that belongs.
    """
    asked, reply = json.loads(request), dict[str, Any]()
    if "paste" in asked:
        return json.dumps(placed(Paste(**asked["paste"])))
    try:
        if "form" in asked:
            _latest[:] = [_analysed(asked["form"], asked.get("file"), reply)]
        if format := asked.get("format"):
            with options_spelt(as_flag if "form" in asked else as_field):  # a saved page has flags
                reply["text"] = "".join(output.parts(_latest[0], format, in_a_file=True))
    except InputError as error:
        reply |= _stopped(error, asked.get("form", {}))
    return json.dumps(in_view(asked["form"], reply) if "form" in asked else reply)
