"""A question about the input, as buttons. Each has the texts that it puts in the form's fields."""

import json
import re
from collections.abc import Mapping
from typing import Any

from tracer.errors import InputQuestion
from tracer.kinds.kind import Form
from tracer.numbers import Data
from tracer.options.typed import write_mapping
from tracer.playground.form import SET_VIEWS, applying, field_key


def buttons(question: InputQuestion, form: Form) -> list[Data]:
    """`record` is what the list of answers says, once the button has been pressed."""
    offered = ((each.text, _fields(each.keywords)) for each in question.choices)
    return [
        {"text": text, "record": f"{question.doubt} {text}.", "fields": fields}
        for text, fields in offered
        if _can_be_set(fields, form)
    ]


def _fields(keywords: Mapping[str, Any]) -> Form:
    return dict(
        ("view", key) if key in SET_VIEWS else (field_key(key), _text(key, value))
        for key, value in keywords.items()
    )


def _text(key: str, value: object) -> str:
    if key == "header":
        return "yes" if value else "no"
    if value is True:
        return "on"
    if isinstance(value, Mapping):
        return write_mapping(value)
    if key == "classes" and isinstance(value, str):
        return value
    names = [*map(str, value)] if isinstance(value, list | tuple) else [str(value)]
    is_a_list = isinstance(value, list | tuple) or key.startswith(("ignore_", "wrong_"))
    if is_a_list and not all(re.fullmatch(r"[\w.+-]+( [\w.+-]+)*", name) for name in names):
        return json.dumps(names, ensure_ascii=False)
    return ",".join(names)


def _can_be_set(fields: Form, form: Form) -> bool:
    _, view, filled = applying(form | fields)
    return fields.keys() - {"view"} <= filled.keys() and fields.get("view", view) == view
