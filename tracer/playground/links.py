"""The form as an example or an analysis would fill it, and a link that fills it so."""

from dataclasses import fields
from fractions import Fraction
from pathlib import Path
from urllib.parse import urlencode

from tracer.measure.binary import Binary
from tracer.measure.comparison import Comparison
from tracer.measure.multiclass import Multiclass
from tracer.measure.options import Options
from tracer.measure.rounding import amount_text, trimmed
from tracer.measure.sweep import Sweep
from tracer.playground.form import Form
from tracer.read.examples import catalogue
from tracer.read.source import Source
from tracer.read.table import Table
from tracer.read.typed import as_typed_list, named_values
from tracer.read.values.names import score_text

_LINKED = 2_000  # rows; a link to more holds their counts
_LISTS = {"label": "labels", "prediction": "predictions", "score": "scores"}


def example_form(name: str) -> Form:
    example = catalogue()[name]
    given, origin = dict(example.input), example.origin
    form = {"example": name, "view": example.command, "positive": origin.positive or ""}
    form["batch_size"] = str(origin.batch_size or "")
    if "file" not in given:
        typed = {key: str(value).replace("; ", "\n") for key, value in given.items()}
        return form | typed | {"kind": next(iter(given))}
    text = Path(given["file"]).read_text("utf-8")
    header, *rows = (line.split(",") for line in text.splitlines())
    if {*header} <= _LISTS.keys():
        lists = {_LISTS[title]: ", ".join(cells) for title, cells in zip(header, zip(*rows))}
        return form | lists | {"kind": "rows"}
    columns = {"model": ",".join(given.get("model", ())), "by": given.get("by", "")}
    return form | columns | {"kind": "table", "table": text}


def _of_options(options: Options) -> Form:
    numbers = ("beta", "threshold", "interval", "min_recall", "min_precision", "batch_size")
    values = {key: getattr(options, key) for key in numbers}
    prices = (f"{cell.lower()}={amount_text(n)}" for cell, n in (options.costs or {}).items())
    return {
        **{
            k: trimmed(n) if isinstance(n, Fraction) else str(n)
            for k, n in values.items()
            if n is not None
        },
        "costs": ",".join(prices),
        "average": "" if options.average == "binary" else options.average or "",
        "metrics": ",".join(sorted((options.metrics or frozenset[str]()) - {"all"})),
        "zero_division": options.zero_division.value.strip("0"),
    }


def _of_rows(table: Table) -> Form | None:
    scores = table.scores
    if len(table) > _LINKED or table.weights or (scores is not None and scores.ndim > 1):
        return None
    form = {"kind": "rows", "labels": as_typed_list(table.classes[code] for code in table.labels)}
    if scores is not None:
        return form | {"scores": ",".join(map(score_text, scores))}
    return form | {"predictions": as_typed_list(table.classes[code] for code in table.predicted)}


def _of_binary(analysis: Binary) -> Form:
    source, rows = analysis.options.source, analysis.rows
    if source.rates is not None:
        rates = "\n".join(f"{name}={value}" for name, value in named_values(source.rates))
        return {"kind": "rates", "rates": rates, "population": str(source.population or "")}
    cells = {cell.lower(): amount_text(count) for cell, count in analysis.known.items()}
    return (rows and _of_rows(rows.table)) or {"kind": "counts", **cells}


def _of_classes(analysis: Multiclass) -> Form | None:
    if analysis.rows and not analysis.rows.cut and (form := _of_rows(analysis.rows.table)):
        return form
    if len(analysis.classes) > 30:
        return None
    lines = (" ".join(map(amount_text, row)) for row in analysis.confusion.grid())
    return {
        "kind": "matrix",
        "matrix": "\n".join(lines),
        "classes": as_typed_list(analysis.classes),
    }


def _of_sweep(analysis: Sweep) -> Form | None:
    if analysis.ranked:
        letters = "".join("R" if relevant else "N" for relevant in analysis.trace.actual)
        return {"kind": "ranking", "ranking": letters, "relevant": str(analysis.trace.positives)}
    form = _of_rows(analysis.table)
    return form and form | {"view": "sweep"}


def _example_behind(analysis: Binary | Multiclass | Sweep | Comparison) -> str | None:
    """Only while no option has changed what the example's rows are."""
    source, story = analysis.options.source, analysis.origin.story
    name = next((name for name, each in catalogue().items() if each.origin.story == story), None)
    if name is None:
        return None
    own = Source(**catalogue()[name].input)
    keys = (field.name for field in fields(Source) if field.name not in ("file", "example"))
    given = {key: value for key in keys if (value := getattr(source, key))}
    return name if all(value == getattr(own, key) for key, value in given.items()) else None


def link_to(playground: str, subject: object) -> str:
    """Empty where the form cannot hold this walkthrough's data, or its way of counting."""
    if not isinstance(subject, Binary | Multiclass | Sweep | Comparison):
        return ""
    options = subject.options
    if not options.inclusive or (isinstance(subject, Multiclass) and options.classes is not None):
        return ""
    form: Form | None = None
    if example := _example_behind(subject):
        view = {Sweep: "sweep", Comparison: "compare"}.get(type(subject), "trace")
        form = {"example": example, "view": view}
    elif options.source.by is not None:
        return ""
    elif isinstance(subject, Binary):
        form = _of_binary(subject)
    elif isinstance(subject, Multiclass):
        form = _of_classes(subject)
    elif isinstance(subject, Sweep):
        form = _of_sweep(subject)
    if form is None:
        return ""
    form |= _of_options(options) | {"positive": getattr(subject, "positive", "")}
    return f"{playground}#{urlencode({key: value for key, value in form.items() if value})}"
