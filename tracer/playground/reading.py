"""What was read, in sentences. Beside a sentence are the buttons that read the data another way."""

from collections.abc import Iterator, Sequence

from tracer.explain.words import count_text
from tracer.kinds.kind import Form
from tracer.numbers import Data
from tracer.phrases import quoted, several
from tracer.playground.form import FIELDS, applying
from tracer.read.table import Table

Line = tuple[str, dict[str, Form]]  # a sentence, and the fields that each button sets
_SWAP = "Swap actual and predicted"
_OPPOSITES = (
    ("labels", "predictions"),
    ("map_labels", "map_predictions"),
    ("ignore_label", "ignore_prediction"),
)


def what_was_read(table: Table, form: Form, positive: str, by_score: bool) -> list[Data]:
    """`positive` is empty where the answer has no single positive class.

    `by_score` says that the answer rests on the scores, even if there are predictions too.
    """
    if table.layout:
        sides = _of_a_matrix(table)
        if applying(form).view == "compare":
            sides = f"First model: {sides[0]}", sides[1]
    elif applying(form).kind == "rows":
        sides = _of_lists(table, form, by_score)
    else:
        sides = _of_columns(table, form, by_score)
    return [
        {"text": text, "buttons": [*_usable(buttons, form)]}
        for text, buttons in (sides, _of_the_classes(table, positive))
    ]


def _usable(buttons: dict[str, Form], form: Form) -> Iterator[Data]:
    for text, fields in buttons.items():
        if {key for key in fields if fields[key]} <= applying(form | fields).filled.keys():
            yield {"text": text, "fields": fields}


def _exchanged(form: Form) -> Form:
    """What was given for each side goes to the other side."""
    filled = applying(form).filled
    pairs = [pair for pair in _OPPOSITES if filled.keys() & pair]
    return {a: form.get(b, "") for pair in pairs for a, b in (pair, pair[::-1])}


def _of_a_matrix(table: Table) -> Line:
    assert table.layout and table.weights
    sides = ["actual", "predicted"]
    down, across = sides if table.layout.truth_in_rows else reversed(sides)
    size, total = len(table.classes), table.weights.amount(sum(table.weights.units))
    text = (
        f"A {size} by {size} matrix, with a total of {count_text(total)}. "
        f"Its rows are {down}, and its columns are {across}."
    )
    return text, {_SWAP: {"matrix_rows": across}}


def _of_lists(table: Table, form: Form, by_score: bool) -> Line:
    labels, predictions, scores = (FIELDS[key].label for key in ("labels", "predictions", "scores"))
    text = f"{several(len(table), 'row')}. Actual: {labels}. "
    if form.get("scores", "").strip() and (by_score or table.predictions is None):
        return f"{text}Predicted: from {scores}.", {}
    swap = {} if table.predictions is None else {_SWAP: _exchanged(form)}
    return f"{text}Predicted: {predictions}.", swap


def _of_columns(table: Table, form: Form, by_score: bool) -> Line:
    headers, (labels, predictions, scores) = table.origin.headers, table.origin.taken
    if by_score and scores and not table.models:
        predictions = ()

    def named(places: Sequence[int]) -> str:
        if len(places) > 3:
            return several(len(places), "column")
        titles = (quoted(headers[at]) if headers[at] else str(at + 1) for at in places)
        return f"{'columns' if len(places) > 1 else 'column'} {', '.join(titles)}"

    roles = {"Actual": labels, "Predicted": predictions, "Scores": scores}
    parts = [f"{role}: {named(places)}." for role, places in roles.items() if places]
    text = " ".join([f"{several(len(table), 'row')}.", *parts])
    if table.models or not len(labels) == len(predictions) == 1:
        return text, {}
    swap = {
        "label_column": column_value(headers, predictions[0]),
        "prediction_column": column_value(headers, labels[0]),
    }
    if not any(headers):
        swap["header"] = "no"  # or choosing columns by position would ask about the first row
    return text, {_SWAP: swap | _exchanged(form)}


def column_value(headers: Sequence[str], at: int) -> str:
    """For an option: the column's header if that is enough to find it, or else its position."""
    name = headers[at]
    is_usable = name and "," not in name and headers.count(name) == 1
    return name if is_usable else str(at + 1)


def _of_the_classes(table: Table, positive: str) -> Line:
    others = [name for name in table.real if name != positive] if len(table.real) == 2 else []
    buttons = {f"Make {quoted(n)} positive": {"positive": n, "average": ""} for n in others}
    if positive:
        return f"The positive class is {quoted(positive)}.", buttons
    return (
        f"{several(len(table.real), 'class', 'classes')}, with no single positive class.",
        buttons,
    )
