"""A message names only fields that are on view. Each is revealed, or the message does without."""

import re

from tracer.kinds.kind import Form
from tracer.numbers import Data
from tracer.playground.form import (
    FIELDS,
    NAMED_BY_TAB,
    NO_FIELD,
    TABS,
    Field,
    applying,
    as_field,
    in_quotes,
)

# Where the first field does not apply, the second may do its job.
_STAND_INS = {
    "threshold": "at_thresholds", "classes": "class_list", "metrics": "ticked",
    "labels": "label_column", "predictions": "prediction_column",
}  # fmt: skip
_ABSENT = "\0"  # a message never holds it, since it is not printable
_ALTERNATIVE = re.compile(rf"{_ABSENT} or |,? or {_ABSENT}( for a file)?")
_CLAUSE = re.compile(rf", (and|or) [^,.{_ABSENT}]*{_ABSENT}[^,.]*")
_TWO_FILES = re.compile("Give a file for each.*")  # the playground takes only one
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z\0\u201c])")


def in_view(form: Form, reply: Data) -> Data:
    """The reply, with its message reworded, and with the fields to reveal as `named`."""
    kind, view, _ = applying(form)
    present = {k: f for k, f in FIELDS.items() if f.applies(kind, view) and f.control != "hidden"}
    if "error" in reply:
        field = reply.get("field", "")
        field = field if field in present else _STAND_INS.get(field, "")
        reply = reply | {"error": _worded(reply["error"], present, kind)}
        reply["field"] = field if field in present else ""
    said = " ".join([reply.get("error", ""), *reply.get("notes", ())])
    named = [k for k, f in present.items() if in_quotes(f.label) in said or k == reply.get("field")]
    return reply | {"named": named}


def _two_models(present: dict[str, Field]) -> str:
    if "model" in present:
        return f"Choose {as_field('model', None)}."
    return f"Under {in_quotes(TABS['table'])}, give the labels and a column for each model."


def _worded(message: str, present: dict[str, Field], kind: str) -> str:
    """Advice that cannot be followed here is left out. The first sentence, the fault, stays."""
    labels = {field.label for field in present.values()}
    absent = [
        key
        for key, field in FIELDS.items()
        if field.label not in labels and key not in NAMED_BY_TAB
    ]
    message = _TWO_FILES.sub(_two_models(present), message).replace(NO_FIELD, _ABSENT)
    for key in absent:
        if stand_in := present.get(_STAND_INS.get(key, "")):
            instead = in_quotes(stand_in.label)
        else:
            instead = "the grid" if (key, kind) == ("classes", "matrix") else _ABSENT
        message = message.replace(as_field(key, None), instead)
    fault, *advice = _SENTENCE_END.split(_CLAUSE.sub("", _ALTERNATIVE.sub("", message)))
    fault = fault.replace(_ABSENT, "an option that is not offered here")
    fault = re.sub("^(the grid|an option)", lambda found: found[0].capitalize(), fault)
    return " ".join([fault, *(sentence for sentence in advice if _ABSENT not in sentence)])
