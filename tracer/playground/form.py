"""The playground's form: each field, the option that it stands for, and where it applies."""

from collections.abc import Mapping
from typing import NamedTuple

from tracer.measure.areas import AREAS
from tracer.measure.averages import AVERAGES
from tracer.measure.registry import METRICS
from tracer.phrases import as_flag

Form = dict[str, str]

KINDS = {
    "rows": "Rows",
    "table": "Table",
    "counts": "Counts",
    "matrix": "Matrix",
    "rates": "Rates",
    "ranking": "Ranking",
}
_EVERY, _ROWS, _CLASSES = " ".join(KINDS), "rows table", "rows table matrix"
VIEWS = {
    "trace": "Row by row",
    "sweep": "Every threshold",
    "stream": "Batch by batch",
    "compare": "Two models",
}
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


DATA = (
    Field("labels", "Labels", "rows", hint="the truth, such as 1,0,1,0", control="lines"),
    Field("predictions", "Predictions", "rows", hint="such as 1,1,0,0", control="lines"),
    Field("scores", "Scores", "rows", hint="if the model gives any: 0.9,0.6", control="lines"),
    Field(
        "table",
        "Columns from a spreadsheet",
        "table",
        control="lines",
        sample="label,prediction\n1,1\n1,0\n0,0\n1,1\n0,1\n1,0\n",
    ),
    Field("tp", "TP", "counts", sample="18"),
    Field("fn", "FN", "counts", sample="2"),
    Field("fp", "FP", "counts", sample="7"),
    Field("tn", "TN", "counts", hint="if known", sample="73"),
    Field("matrix", "The matrix", "matrix", control="lines", sample="5 1 0\n2 2 0\n1 0 1"),
    Field(
        "matrix_rows",
        "Its rows are",
        "matrix",
        control="choice",
        choices={"": "the truth, or as headed", "predicted": "what was predicted"},
    ),
    Field("classes", "Class names", "matrix", hint="such as cat,dog"),
    Field(
        "rates",
        "The rates",
        "rates",
        control="lines",
        sample="sensitivity=90%\nspecificity=95%\nprevalence=1%",
    ),
    Field("population", "Population", "rates", hint="a round one"),
    Field("ranking", "The ranking", "ranking", hint="R is relevant, N is not", sample="RRNRNNRN"),
    Field("relevant", "Relevant in all", "ranking", hint="those returned"),
)
CHOICES = (
    Field("view", "Show", _ROWS, control="choice", choices=VIEWS),
    Field(
        "positive",
        "Positive class",
        _EVERY.replace(" ranking", ""),
        control="choice",
        choices={"": "automatic"},
    ),
    Field("threshold", "Threshold", _ROWS, "trace stream compare", hint="0.5"),
    Field(
        "average",
        "Average",
        _CLASSES,
        "trace sweep compare",
        control="choice",
        choices={"": "automatic", **{kind: kind for kind in AVERAGES}},
    ),
    Field("model", "The two models' columns", "table", "compare", hint="such as old,new"),
)
METRIC_CHOICE = Field(
    "metrics",
    "Metrics",
    _EVERY,
    "trace compare",
    control="several",
    choices={metric.key: metric.name for metric in METRICS},
)
MORE = (
    Field("beta", "Beta", _EVERY.replace(" ranking", ""), "trace sweep compare", "for F-beta"),
    Field("costs", "Costs", _EVERY.replace(" ranking", ""), "trace sweep compare", "fp=1,fn=5"),
    Field(
        "zero_division",
        "0/0 is reported as",
        _EVERY,
        "trace sweep compare",
        control="choice",
        choices={"": "0", "1": "1", "nan": "nan"},
    ),
    Field("interval", "Interval", _EVERY, "trace compare", "such as 0.95"),
    Field("min_recall", "Least recall", _ROWS, "sweep"),
    Field("min_precision", "Least precision", _ROWS, "sweep"),
    Field("batch_size", "Batch size", _ROWS, "stream", "32"),
    Field("label_column", "Label column", "table", hint="by its header"),
    Field("prediction_column", "Prediction column", "table", "trace"),
    Field("score_column", "Score column", "table", "trace sweep stream"),
    Field("weight_column", "Weight column", "table"),
    Field("by", "Group column", "table", "trace"),
    Field("encoding", "Encoding of a file", "table", hint="UTF-8"),
    Field("drop_missing", "Skip rows with a gap", _ROWS, control="tick"),
    Field("ignore_case", "Ignore letter case", _ROWS, control="tick"),
)
FIELDS = {field.key: field for field in (*DATA, *CHOICES, METRIC_CHOICE, *MORE)}
_OTHER_NAMES = {"counts": "Counts", "answers": "Your answer", "thresholds": "Threshold"}


def applying(form: Form) -> tuple[str, str, dict[str, str]]:
    """The kind of input, the command, and the fields that are filled in and apply to both."""
    kind = form["kind"] if form.get("kind") in KINDS else "rows"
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
    label = FIELDS[key].label if key in FIELDS else _OTHER_NAMES.get(key)
    if label is None:
        return f"the tracer command's {as_flag(key, value)}"
    named = f"\N{LEFT DOUBLE QUOTATION MARK}{label}\N{RIGHT DOUBLE QUOTATION MARK}"
    return named if value is None or value is True else f"{named} set to {value}"
