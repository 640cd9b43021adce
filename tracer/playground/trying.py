"""What runs in the worker of My code. The page ends that worker after each run."""

import json
import pickle
from collections.abc import Callable, Collection, Sequence

from tracer.errors import InputError, InputQuestion
from tracer.exercises.findings import Call, Finding
from tracer.exercises.report import report
from tracer.exercises.running import stopped, too_long
from tracer.exercises.source import examine_source
from tracer.kinds.kind import Form
from tracer.numbers import Data
from tracer.phrases import options_spelt
from tracer.playground.form import OWN, as_field
from tracer.render import html

_FILE = "my_code.py"
_REHEARSAL = {"exercise": "counts", "source": "def counts(labels, predictions"}


def _examined(form: Form, on_call: Callable[[str], object]) -> list[Finding]:
    def tell(call: Call) -> None:
        on_call(pickle.dumps(call).decode("latin-1"))

    source, exercise = form.get("source", ""), form["exercise"]
    if not source.strip():
        raise InputError("There is no code yet. Write a function, and press Run.")
    if exercise != OWN:
        return examine_source(source, _FILE, None, exercise, tell)
    function = form.get("function", "").strip()
    return examine_source(source, _FILE, function or None, form.get("computes") or None, tell)


def _reported(findings: Sequence[Finding], lessons: Collection[str]) -> Data:
    made = report(findings, lessons=lessons)
    return {"passed": made.passed, "page": html.page(made.document())}


def _refusal(error: InputError, exercise: str) -> str:
    """Only code of one's own has the fields that answer a question, and they list the choices."""
    if not isinstance(error, InputQuestion) or not error.choices:
        return str(error)
    if exercise != OWN:
        return f"{error.evidence} Give the name {exercise} to the one that should be tested."
    return f"{error.evidence} {error.doubt} Answer in {as_field(error.option, None)}."


@options_spelt(as_field)
def respond(request: str, on_call: Callable[[str], object]) -> str:
    """JSON in and out. The request has the `form`, and the `lessons` that are beside the page.

    `on_call` is given a record of each call, before it is made. If a call never ends, the page
    sends that record to a new worker, as `overran`. An empty request only loads the templates.
    """
    asked = json.loads(request)
    try:
        if "overran" in asked:
            findings = [stopped(pickle.loads(asked["overran"].encode("latin-1")), too_long())]
        else:
            findings = _examined(asked.get("form", _REHEARSAL), on_call)
        return json.dumps(_reported(findings, asked.get("lessons", ())))
    except InputError as error:
        return json.dumps({"error": _refusal(error, asked["form"]["exercise"])})
