"""The playground's form: each field, the option that it stands for, and where it applies."""

from collections.abc import Mapping
from typing import NamedTuple

from tracer.kinds.kind import Form
from tracer.kinds.table import KINDS
from tracer.options.table import OPTIONS

TABS = {
    "rows": "Two lists", "table": "Table or file", "matrix": "Confusion matrix",
    "facts": "Some facts", "ranking": "Ranking",
}  # fmt: skip
OWN = "own"  # in My code, the choice that is no exercise
OWN_LABELS = {"exercise": "What it works out", "function": "Function to test"}
FORMERLY = {"counts": "facts", "rates": "facts"}  # tabs that links may still name
_EVERY, _ROWS, _CLASSES = " ".join(TABS), "rows table", "rows table matrix"
_UNRANKED = _EVERY.removesuffix(" ranking")
SET_VIEWS = {"multilabel": "Several labels in each row", "entities": "Named entities"}
_COMMANDS = {name: kind.label for name, kind in KINDS.items() if kind.label}
VIEWS = dict(sorted((_COMMANDS | SET_VIEWS).items(), key=lambda view: view[0] == "stream"))
_FOR_SETS = (
    "average", "beta", "zero_division", "label_column", "prediction_column", "by", "show", "header",
    "skip", "encoding", "ignore_case", "weight_column", "ignore_label", "ignore_prediction",
    "wrong_prediction", "map_labels", "map_predictions", "drop_missing", "keep_missing", "verbatim",
    "assume",
)  # fmt: skip
FACTS = {
    "tp": "TP", "fn": "FN", "fp": "FP", "tn": "TN",
    "precision": "Precision (PPV)", "recall": "Recall (sensitivity)", "specificity": "Specificity",
    "accuracy": "Accuracy", "total": "Total", "prevalence": "Prevalence", "npv": "NPV", "f1": "F1",
    "actual_positive": "Actual positives", "actual_negative": "Actual negatives",
    "predicted_positive": "Predicted positives", "predicted_negative": "Predicted negatives",
    "correct": "Correct", "errors": "Errors", "lr_plus": "LR+", "lr_minus": "LR-",
}  # fmt: skip
_WHERE = {
    **dict.fromkeys(("counts", "given", "rates"), "facts"),
    **{"file": "table", "matrix": "matrix", "ranking": "ranking"},
}


class Field(NamedTuple):
    key: str  # the option's keyword
    label: str
    kinds: str  # with spaces between
    views: str = " ".join(VIEWS)
    hint: str = ""
    control: str = "text"  # or lines, tick, choice, several, column, columns or hidden
    choices: Mapping[str, str] = {}


def _field(key: str, tabs: str, control: str = "text", views: str = "") -> Field:
    """An option's field. Unless `views` says less, it is in every view that takes the option."""
    each = OPTIONS[key]
    taking = [name for name in _COMMANDS if key in KINDS[name].options]
    views = views or " ".join([*taking, *(SET_VIEWS if key in _FOR_SETS else ())])
    if control == "text":
        control = "choice" if each.choices else "text" if each.metavar else "tick"
    return Field(key, each.label, tabs, views, each.hint, control, each.choices)


_SCORED = " ".join(view for view in VIEWS if view != "entities")
_ONE_MODEL = " ".join(view for view in VIEWS if view != "compare")
DATA = (
    _field("labels", "rows", "lines", " ".join(VIEWS)),
    _field("predictions", "rows", "lines", " ".join(VIEWS)),
    _field("scores", "rows", "lines", _SCORED),
    Field("table", "Paste your columns", "table", hint="label,prediction", control="lines"),
    _field("matrix", "matrix", "hidden"),
    _field("classes", "matrix", "hidden"),
    _field("ranking", "ranking"),
    _field("relevant", "ranking"),
)
FACT_BOXES = (*(Field(key, name, "facts") for key, name in FACTS.items()), _field("given", "facts"))
COLUMNS = (
    _field("label_column", "table", "column"),
    _field("prediction_column", "table", "column", _ONE_MODEL),
    _field("score_column", "table", "column", "trace sweep calibration stream multilabel"),
    _field("model", "table", "columns"),
    _field("sentence", "table", "column", "entities"),
)
CHOICES = (
    Field("view", "Show", _ROWS, control="choice", choices=VIEWS),
    _field("positive", _UNRANKED),
    _field("threshold", _ROWS, views="trace stream compare multilabel"),
    _field("matrix_rows", "matrix"),
    _field("top", "rows table ranking"),
    _field("bins", _ROWS, views="calibration"),
)
METRIC_CHOICE = _field("metrics", _EVERY, "several")
MORE = (
    _field("average", _CLASSES),
    _field("population", "facts"),
    *(_field(key, _UNRANKED) for key in ("beta", "costs")),
    *(_field(key, _EVERY) for key in ("zero_division", "interval")),
    *(_field(key, _ROWS, views="sweep") for key in ("min_recall", "min_precision")),
    _field("batch_size", _ROWS),
    *(_field(key, "table", "column") for key in ("weight_column", "by", "show")),
    _field("from_logits", _ROWS)._replace(label="Each score is a logit"),
    _field("header", _ROWS),
    *(_field(key, "table") for key in ("skip", "encoding")),
    *(_field(key, _ROWS) for key in ("ignore_label", "ignore_prediction", "wrong_prediction")),
    *(_field(key, _ROWS) for key in ("map_labels", "map_predictions", "confidence")),
    *(_field(key, _ROWS) for key in ("drop_missing", "keep_missing", "ignore_case", "verbatim")),
    _field("assume", _EVERY),
)
FIELDS = {f.key: f for f in (*DATA, *FACT_BOXES, *COLUMNS, *CHOICES, METRIC_CHOICE, *MORE)}


def applying(form: Form) -> tuple[str, str, dict[str, str]]:
    """The kind of input, the view, and the fields that are filled in and apply to both."""
    kind = FORMERLY.get(form.get("kind", ""), form.get("kind", ""))
    kind = kind if kind in TABS else "rows"
    form = {"given": form.get("rates", "")} | form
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


def field_key(key: str) -> str:
    """The field that holds an option."""
    return "threshold" if key == "thresholds" else key


def as_field(key: str, value: object) -> str:
    """An option in the form's words. A student in a browser has no flags."""
    if key in SET_VIEWS:
        return f"{_quoted(FIELDS['view'].label)} set to {_quoted(VIEWS[key])}"
    if key in _WHERE:
        return _quoted(TABS[_WHERE[key]])
    if key == "answers":
        return "your answer"
    if key not in FIELDS and key not in OWN_LABELS:
        return "an option that only the tracer command has"
    named = _quoted(OWN_LABELS.get(key) or FIELDS[key].label)
    if key == "header" and value is not None:
        value = OPTIONS[key].choices["yes" if value else "no"]
    return named if value in (None, True, "CLASS", "COLUMN") else f"{named} set to {value}"


def _quoted(label: str) -> str:
    return f"\N{LEFT DOUBLE QUOTATION MARK}{label}\N{RIGHT DOUBLE QUOTATION MARK}"
