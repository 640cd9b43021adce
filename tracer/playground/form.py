"""The playground's form: each field, the option that it stands for, and where it applies."""

from collections.abc import Mapping
from typing import NamedTuple

from tracer.kinds.kind import Form
from tracer.kinds.table import KINDS
from tracer.measure.areas import AREAS
from tracer.measure.registry import METRICS
from tracer.options.table import OPTIONS, as_flag

TABS = {
    "rows": "Rows", "table": "Table", "counts": "Counts", "matrix": "Matrix", "rates": "Rates",
    "ranking": "Ranking",
}  # fmt: skip
_EVERY, _ROWS, _CLASSES = " ".join(TABS), "rows table", "rows table matrix"
_UNRANKED = _EVERY.removesuffix(" ranking")
VIEWS = {name: kind.label for name, kind in KINDS.items() if kind.label}
ASKED = {
    **{metric.key: metric.name for metric in METRICS},
    **{cell.lower(): cell for cell in ("TP", "FP", "FN", "TN")},
    **AREAS,
}


class Field(NamedTuple):
    key: str  # the option's keyword
    label: str
    kinds: str  # with spaces between
    views: str = " ".join(VIEWS)
    hint: str = ""
    control: str = "text"  # or lines, tick, choice or several
    choices: Mapping[str, str] = {}
    sample: str = ""


def _field(key: str, tabs: str, control: str = "text", sample: str = "", views: str = "") -> Field:
    """An option's field. Unless `views` says less, it is in every view that takes the option."""
    each = OPTIONS[key]
    views = views or " ".join(name for name in VIEWS if key in KINDS[name].options)
    control = (
        "choice" if each.choices and control == "text" else control if each.metavar else "tick"
    )
    return Field(key, each.label, tabs, views, each.hint, control, each.choices, sample)


_SAMPLE = "label,prediction\n1,1\n1,0\n0,0\n1,1\n0,1\n1,0\n"
DATA = (
    *(
        _field(key, "rows", "lines", views=" ".join(VIEWS))
        for key in ("labels", "predictions", "scores")
    ),
    Field("table", "Columns from a spreadsheet", "table", control="lines", sample=_SAMPLE),
    Field("tp", "TP", "counts", sample="18"),
    Field("fn", "FN", "counts", sample="2"),
    Field("fp", "FP", "counts", sample="7"),
    Field("tn", "TN", "counts", hint="if known", sample="73"),
    _field("matrix", "matrix", "lines", "5 1 0\n2 2 0\n1 0 1"),
    _field("matrix_rows", "matrix"),
    _field("classes", "matrix"),
    _field("rates", "rates", "lines", "sensitivity=90%\nspecificity=95%\nprevalence=1%"),
    _field("given", "rates", "lines"),
    _field("population", "rates"),
    _field("ranking", "ranking", sample="RRNRNNRN"),
    _field("relevant", "ranking"),
)
CHOICES = (
    Field("view", "Show", _ROWS, control="choice", choices=VIEWS),
    _field("positive", _UNRANKED),
    _field("threshold", _ROWS, views="trace stream compare"),
    _field("average", _CLASSES),
    _field("model", "table"),
)
METRIC_CHOICE = _field("metrics", _EVERY, "several")
MORE = (
    *(_field(key, _UNRANKED) for key in ("beta", "costs")),
    *(_field(key, _EVERY) for key in ("zero_division", "interval")),
    *(_field(key, _ROWS, views="sweep") for key in ("min_recall", "min_precision")),
    _field("batch_size", _ROWS),
    _field("label_column", "table"),
    _field("prediction_column", "table", views="trace"),
    *(_field(key, "table") for key in ("score_column", "weight_column", "by", "encoding")),
    *(_field(key, _ROWS) for key in ("ignore_label", "ignore_prediction", "wrong_prediction")),
    *(_field(key, _ROWS) for key in ("drop_missing", "keep_missing", "ignore_case")),
)
FIELDS = {field.key: field for field in (*DATA, *CHOICES, METRIC_CHOICE, *MORE)}


def applying(form: Form) -> tuple[str, str, dict[str, str]]:
    """The kind of input, the command, and the fields that are filled in and apply to both."""
    kind = form["kind"] if form.get("kind") in TABS else "rows"
    view = "sweep" if kind == "ranking" else "trace"
    if kind in _ROWS.split() and form.get("view") in VIEWS:
        view = form["view"]
    filled = {
        key: form[key].strip()
        for key, field in FIELDS.items()
        if form.get(key, "").strip() and kind in field.kinds.split() and view in field.views.split()
    }
    filled.pop("view", None)
    return kind, view, filled


def as_field(key: str, value: object) -> str:
    """An option in the form's words, or else as the command has it."""
    if not (label := OPTIONS[key].label):
        return f"the tracer command's {as_flag(key, value)}"
    named = f"\N{LEFT DOUBLE QUOTATION MARK}{label}\N{RIGHT DOUBLE QUOTATION MARK}"
    return named if value is None or value is True else f"{named} set to {value}"
