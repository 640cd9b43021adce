"""The playground's form: each field, the option that it stands for, and where it applies."""

from collections.abc import Mapping
from typing import NamedTuple

from tracer.kinds.kind import Form
from tracer.kinds.table import KINDS
from tracer.measure.registry import METRICS
from tracer.options.table import OPTIONS

TABS = {
    "rows": "Two lists", "table": "Table or file", "matrix": "Confusion matrix",
    "facts": "Some facts", "ranking": "Ranking",
}  # fmt: skip
OWN = "own"  # in My code, the choice that is no exercise
OWN_LABELS = {"exercise": "What it works out", "function": "Function to test"}
MODELS = ("Old model's column", "New model's column")
NO_FIELD = "an option that only the tracer command has"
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
NAMED_BY_TAB = {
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

    def applies(self, kind: str, view: str) -> bool:
        return kind in self.kinds.split() and view in self.views.split()


def _field(key: str, tabs: str, control: str = "text", views: str = "") -> Field:
    """An option's field. Unless `views` says less, it is in every view that takes the option."""
    each = OPTIONS[key]
    taking = [name for name in _COMMANDS if key in KINDS[name].options]
    views = views or " ".join([*taking, *(SET_VIEWS if key in _FOR_SETS else ())])
    if control == "text" and each.choices:
        control = "choice"
    elif control == "text" and not each.metavar:
        control = "tick"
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
CLASS_NAMES = (
    Field("positive_name", "The positives are", "facts", hint="such as spam"),
    Field("negative_name", "The negatives are", "facts", hint="such as ham"),
)
SECOND_MODEL = (
    Field("second_matrix", "Second model's matrix, in the same order", "matrix",
          hint="90 50\n10 50", control="lines"),
    Field("second_counts", "Second model's counts", "facts", hint="TP 90, FN 50, FP 10, TN 50"),
)  # fmt: skip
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
    Field("at_thresholds", "Thresholds", _ROWS, "sweep", "such as 0.9, 0.5"),
    _field("matrix_rows", "matrix"),
    _field("top", "rows table ranking"),
    _field("bins", _ROWS, views="calibration"),
)
# A link's `metrics` are all that it shows. To those that are `ticked`, a beta adds F-beta.
TICKS = {metric.key: metric.name for metric in METRICS if not metric.setting}
METRIC_CHOICE = (
    _field("metrics", _EVERY, "hidden"),
    _field("metrics", _EVERY, "several")._replace(key="ticked", choices=TICKS),
    *(_field(key, _UNRANKED) for key in ("beta", "costs")),
)
MORE = (
    _field("average", _CLASSES),
    _field("classes", _ROWS)._replace(key="class_list"),
    _field("population", "facts"),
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
TYPED = (*DATA, *FACT_BOXES, *CLASS_NAMES, *SECOND_MODEL)  # an example has its own
FIELDS = {field.key: field for field in (*TYPED, *COLUMNS, *CHOICES, *METRIC_CHOICE, *MORE)}


class Applying(NamedTuple):
    kind: str  # of input: the tab
    view: str
    filled: Form  # the fields that are filled in, and apply to both


def applying(form: Form) -> Applying:
    kind = form["kind"] if form.get("kind") in TABS else "rows"
    view = "sweep" if kind == "ranking" else "trace"
    if kind in _ROWS.split() and form.get("view") in VIEWS:
        view = form["view"]
    if any(each.kinds == kind and form.get(each.key, "").strip() for each in SECOND_MODEL):
        view = "compare"
    filled = {
        key: form[key].strip()
        for key, field in FIELDS.items()
        if form.get(key, "").strip() and field.applies(kind, view)
    }
    filled.pop("view", None)
    return Applying(kind, view, filled)


def field_key(key: str) -> str:
    """The field that holds an option."""
    return "threshold" if key == "thresholds" else key


def as_field(key: str, value: object) -> str:
    """An option in the form's words. A student in a browser has no flags."""
    if key in SET_VIEWS:
        return f"{in_quotes(FIELDS['view'].label)} set to {in_quotes(VIEWS[key])}"
    if key in NAMED_BY_TAB:
        return in_quotes(TABS[NAMED_BY_TAB[key]])
    if key == "answers":
        return "your answer"
    if key == "model":
        return " and ".join(map(in_quotes, MODELS))
    key = field_key(key)
    if key not in FIELDS and key not in OWN_LABELS:
        return NO_FIELD
    named = in_quotes(OWN_LABELS.get(key) or FIELDS[key].label)
    if key == "header" and value is not None:
        value = OPTIONS[key].choices["yes" if value else "no"]
    return named if value in (None, True, "CLASS", "COLUMN") else f"{named} set to {value}"


def in_quotes(label: str) -> str:
    return f"\N{LEFT DOUBLE QUOTATION MARK}{label}\N{RIGHT DOUBLE QUOTATION MARK}"
