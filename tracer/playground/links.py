"""The form as an example or an analysis would fill it, and a link that fills it so."""

from dataclasses import fields
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from tracer.kinds.kind import Form, Kind
from tracer.options.metrics import find_metric
from tracer.options.source import Source
from tracer.options.table import written
from tracer.options.typed import named_values
from tracer.playground.form import FACTS, FIELDS, SET_VIEWS
from tracer.read.examples import catalogue

_CARRIED = (
    "beta threshold top bins interval min_recall min_precision costs average metrics zero_division"
)
_LISTS = {"label": "labels", "prediction": "predictions", "score": "scores"}


def example_form(name: str) -> Form:
    example = catalogue()[name]
    given, origin = dict(example.input), example.origin
    form = {"example": name, "view": example.command, "positive": origin.positive or ""}
    form["batch_size"] = str(origin.batch_size or "")
    if "file" not in given:
        typed = {key: str(value).strip("[]").replace("; ", "\n") for key, value in given.items()}
        return form | _in_its_tab(typed)
    form["view"] = next((view for view in SET_VIEWS if view in given), example.command)
    text = Path(given["file"]).read_text("utf-8")
    header, *rows = (line.split(",") for line in text.splitlines())
    if {*header} <= _LISTS.keys() and "multilabel" not in given:
        lists = {_LISTS[title]: ", ".join(cells) for title, cells in zip(header, zip(*rows))}
        return form | lists | {"kind": "rows"}
    columns = {"model": ",".join(given.get("model", ())), "by": given.get("by", "")}
    columns["sentence"] = given.get("sentence", "")
    return form | columns | {"kind": "table", "table": text}


def _in_its_tab(typed: Form) -> Form:
    """A fact goes into its own box, if it has one."""
    facts = named_values(typed.get("given") or typed.get("rates") or "")
    keys = [find_metric(name) or name.lower() for name, _ in facts]
    if facts and FACTS.keys() >= {*keys} and "sensitivity" not in dict(facts):
        rest = {key: value for key, value in typed.items() if key not in ("given", "rates")}
        typed = {key: str(value) for key, (_, value) in zip(keys, facts)} | rest
    typed = {"given" if key == "rates" else key: value for key, value in typed.items()}
    return typed | {"kind": FIELDS[next(iter(typed))].kinds.split()[0]}


def _is_as_given(source: Source, example: str) -> bool:
    """Whether no option has changed what the example's rows are."""
    own = Source(**catalogue()[example].input)
    keys = (field.name for field in fields(Source) if field.name not in ("file", "example"))
    return all(value == getattr(own, key) for key in keys if (value := getattr(source, key)))


def link_to_exercise(playground: str, exercise: str, source: str = "") -> str:
    """Opens My code at an exercise, or at a metric's key. Any `source` waits there for Run."""
    form = {"kind": "code", "exercise": exercise} | ({"source": source} if source else {})
    return f"{playground}#{urlencode(form)}"


def link_to(playground: str, made: Kind[Any]) -> str:
    """Empty where the form cannot hold this walkthrough's data, or its way of counting."""
    options, example = made.analysis.options, made.origin.example
    if not (made.view and options.inclusive):
        return ""
    if example and _is_as_given(options.source, example):
        form = {"example": example}
    elif options.source.by is None and (typed := made.form()):
        form = _in_its_tab(typed)
    else:
        return ""
    form |= written(options, _CARRIED) | {"positive": made.positive}
    form["view"] = made.view
    if form.get("kind") == "facts" and len(names := [*(options.classes or ())]) == 2:
        other = names[0] if made.positive == names[1] else names[1]
        form |= {"positive": "", "positive_name": made.positive, "negative_name": str(other)}
    form["at_thresholds"] = ",".join(map(str, options.at_thresholds or ()))
    return f"{playground}#{urlencode({key: value for key, value in form.items() if value})}"
