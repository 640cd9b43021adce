"""What was read, in sentences. Beside a sentence are the buttons that read the data another way."""

from collections.abc import Sequence

from tracer.explain.words import count_text
from tracer.kinds.kind import Form
from tracer.numbers import Data
from tracer.phrases import quoted, several
from tracer.playground.form import FIELDS, applying
from tracer.read.table import Table

_OPPOSITES = (
    ("labels", "predictions"),
    ("map_labels", "map_predictions"),
    ("ignore_label", "ignore_prediction"),
)


def what_was_read(table: Table, form: Form, positive: str) -> list[Data]:
    """`positive` is empty where the answer has no single positive class."""
    sides = _of_a_matrix if table.layout else _of_columns if table.origin.taken else _of_lists
    return [sides(table, form), *_of_the_classes(table, positive)]


def _line(text: str, buttons: dict[str, Form]) -> Data:
    return {"text": text, "buttons": [{"text": t, "fields": f} for t, f in buttons.items()]}


def _exchanged(form: Form) -> Form:
    """What was given for each side goes to the other side."""
    filled = applying(form)[2]
    pairs = [pair for pair in _OPPOSITES if filled.keys() & pair]
    return {a: form.get(b, "") for pair in pairs for a, b in (pair, pair[::-1])}


def _of_a_matrix(table: Table, form: Form) -> Data:
    assert table.layout and table.weights
    down, across = ("actual", "predicted")[:: 1 if table.layout.truth_in_rows else -1]
    size, total = len(table.classes), table.weights.amount(sum(table.weights.units))
    text = (
        f"A {size} by {size} matrix, with a total of {count_text(total)}. "
        f"Its rows are {down}, and its columns are {across}."
    )
    return _line(text, {"Swap actual and predicted": {"matrix_rows": across}})


def _of_lists(table: Table, form: Form) -> Data:
    labels, predictions, scores = (FIELDS[key].label for key in ("labels", "predictions", "scores"))
    text = f"{several(len(table), 'row')}. Actual: {labels}. "
    if not form.get("predictions", "").strip():
        return _line(f"{text}Predicted: from {scores}.", {})
    swap = {"Swap actual and predicted": _exchanged(form)}
    return _line(f"{text}Predicted: {predictions}.", {} if table.predictions is None else swap)


def _of_columns(table: Table, form: Form) -> Data:
    if applying(form)[0] == "rows":  # an example's file, which is on view as lists
        return _of_lists(table, form)
    headers = table.origin.headers
    labels, predictions, scores = table.origin.taken

    def named(places: tuple[int, ...]) -> str:
        if len(places) > 3:
            return several(len(places), "column")
        titles = (quoted(headers[at]) if headers[at] else str(at + 1) for at in places)
        return " and ".join(f"column {title}" for title in titles)

    roles = {"Actual": labels, "Predicted": predictions, "Scores": scores}
    parts = [f"{role}: {named(places)}." for role, places in roles.items() if places]
    text = " ".join([f"{several(len(table), 'row')}.", *parts])
    if table.models or not len(labels) == len(predictions) == 1:
        return _line(text, {})
    swap = {
        "label_column": column_value(headers, predictions[0]),
        "prediction_column": column_value(headers, labels[0]),
    }
    if not any(headers):
        swap["header"] = "no"  # or choosing columns by position would ask about the first row
    return _line(text, {"Swap actual and predicted": swap | _exchanged(form)})


def column_value(headers: Sequence[str], at: int) -> str:
    """For an option: the column's header if that is enough to find it, or else its position."""
    name = headers[at]
    is_usable = name and "," not in name and headers.count(name) == 1
    return name if is_usable else str(at + 1)


def _of_the_classes(table: Table, positive: str) -> list[Data]:
    if table.holds_sets:
        return []
    others = [name for name in table.real if name != positive] if len(table.real) == 2 else []
    buttons = {f"Make {quoted(n)} positive": {"positive": n, "average": ""} for n in others}
    if positive:
        return [_line(f"The positive class is {quoted(positive)}.", buttons)]
    classes = several(len(table.real), "class", "classes")
    return [_line(f"{classes}, with no single positive class.", buttons)]
